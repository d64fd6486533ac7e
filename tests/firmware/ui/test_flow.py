"""The flow as any face meets it: a view, and choices that must answer it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.probes import recorder_of, referee_at
from tests.support.table import seated


def choose(party, choice):
    taken = party.unit.app.flow.choose(party.view.serial, choice)
    party.wait(300)
    return taken


def test_a_choice_that_answers_a_view_that_has_passed_is_refused():
    party = seated()
    flow, serial = party.unit.app.flow, party.view.serial
    assert [flow.choose(serial, "throw"), flow.choose(serial, "throw")] == [True, False]
    party.wait(1000)
    assert not flow.choose(serial, "throw")
    assert party.actions == 1


@pytest.mark.parametrize(
    "choice",
    ["throw", "yes", "undo", "stop", "dice 1 2 3", "dice 1 2 3 5", "move a1", "number ²", "seen"],
)
def test_only_what_a_view_offers_can_be_chosen(choice):
    party = seated(dice="keyed")
    seq = referee_at(party).seq
    assert not choose(party, choice)
    assert referee_at(party).seq == seq


@settings(max_examples=25)
@given(st.lists(st.sampled_from(["dice 2 2 3 3"] * 4 + ["undo"] * 2 + ["away"]), max_size=70))
def test_after_a_restart_just_as_much_can_be_undone_as_before(choices):
    party, depth = seated(dice="keyed"), 0
    for choice in choices:
        if choice == "away":
            recorder_of(party).change({"lead": 0})  # brings checkpoints on sooner
        elif choose(party, choice):
            depth = depth - 1 if choice == "undo" else min(8, depth + 1)
    party.wait(2000)
    party.restart()
    assert sum(choose(party, "undo") for _ in range(9)) == depth


def test_undo_reaches_back_past_a_checkpoint_after_a_restart():
    party = seated(dice="keyed")
    recorder = recorder_of(party)
    for _ in range(40):
        recorder.throw([2, 2, 3, 3], "keyed")
    assert recorder.tidy()
    party.restart()
    assert sum(choose(party, "undo") for _ in range(9)) == 8
    assert party.actions == 32
