"""Either screen chip, and taps that come while the touch chip is new or Python is busy."""

import pytest

from fritillus.board.profiles import CORES3, CORES3_SE
from fritillus_host.virtual.chips import Expander
from fritillus_host.virtual.unit import VirtualUnit
from tests.support.bare_unit import KEY
from tests.support.colour import MENU, MIDDLE, seated, switched_on
from tests.support.pace import Pace
from tests.support.probes import link_of, parts_of, referee_at

COLLECTION_MS = 90
NIGHT = (16, 12, 8)


def busy(party, meanwhile=lambda: None):
    """A long pass, in which the firmware asks the touch chip nothing."""
    party.unit.hardware.clock.spend(COLLECTION_MS * 1000)
    meanwhile()
    party.wait(1000)


def tap_unseen(party, place):
    busy(party, lambda: (party.unit.touch(place), party.unit.touch()))


@pytest.mark.parametrize("role", ["table", "bridge"])
@pytest.mark.parametrize("board", [CORES3, CORES3_SE])
@pytest.mark.parametrize("chip", ["ILI9342C", "ILI9342E"])
def test_either_screen_chip_shows_the_right_colours(chip, board, role):
    unit = VirtualUnit(board, {"FRITILLUS_ROLE": role}, seed=1)
    unit.hardware.chips.screen.name = chip
    unit.power_on()
    unit.run(900)
    assert unit.picture.getpixel((0, 0)) == NIGHT


@pytest.mark.parametrize("fault", ["failing_reads", "garbled_reads"])
def test_the_newer_screen_is_set_up_as_soon_as_the_touch_chip_answers(fault):
    unit = VirtualUnit(CORES3_SE, seed=1)
    setattr(unit.hardware.chips.touch, fault, 10_000)
    unit.power_on()
    unit.run(2000)
    assert unit.picture.getpixel((0, 0)) != NIGHT
    assert parts_of(unit).vitals()["screen chip"] == "unknown"
    setattr(unit.hardware.chips.touch, fault, 0)
    unit.run(2000)
    assert unit.picture.getpixel((0, 0)) == NIGHT


def test_a_touch_chip_that_gives_all_ones_until_it_is_touched_is_sound_and_feels_the_first_tap():
    party = switched_on()
    party.wait(5000)
    assert link_of(party).troubles == []
    party.unit.touch(MIDDLE)
    party.wait(500)
    assert party.actions == 1


@pytest.mark.parametrize("after_ms", range(0, 800, 70))
def test_a_tap_throws_once_while_the_link_is_compiled(after_ms):
    unit = VirtualUnit(CORES3_SE, KEY, seed=1)
    with Pace(unit) as pace:
        pace.power_on()
        assert "fritillus.wire" not in unit.modules
        pace.plan_tap(*MIDDLE, after_ms)
        until_ms = unit.now_ms + 2000
        while unit.now_ms < until_ms:
            pace.spend("waiting", 5)
            unit.step(0)
    assert "fritillus.link.exchange" in unit.modules
    assert referee_at(unit).actions == 1


@pytest.mark.parametrize("keeps_place", [True, False])
def test_a_tap_within_a_collection_throws(keeps_place):
    party = seated()
    party.unit.hardware.chips.touch.keeps_place = keeps_place
    for throws in (1, 2):
        tap_unseen(party, MIDDLE)
        party.wait(1000)
        assert party.actions == throws


def test_a_tap_within_a_collection_works_the_key_that_it_fell_on():
    party = seated()
    tap_unseen(party, MENU)
    assert party.sees("Back to play")
    assert party.actions == 0


@pytest.mark.parametrize("keeps_place", [True, False])
def test_a_die_is_entered_only_if_the_chip_can_say_which(keeps_place):
    party = seated(dice="keyed")
    party.unit.hardware.chips.touch.keeps_place = keeps_place
    tap_unseen(party, (100, 200))
    assert sum("d4 2" in line for line in party.lines) == 1 + keeps_place  # and its key


def test_a_late_interrupt_from_a_finger_that_has_left_is_no_second_tap():
    party = seated()
    party.unit.touch(MIDDLE)
    party.wait(1300)
    party.unit.touch()
    party.step()
    busy(party, lambda: party.unit.hardware.chips.expander.change(*Expander.TOUCH))
    assert party.actions == 1


def test_the_expander_s_other_inputs_are_no_tap():
    party = seated()
    busy(party, lambda: party.unit.hardware.chips.expander.change(*Expander.CARD_SLOT))
    assert party.actions == 0


def test_a_tap_on_the_word_starting_throws_nothing():
    unit = VirtualUnit(CORES3_SE, seed=1)
    with Pace(unit) as pace:
        pace.plan_tap(*MIDDLE, 5000)
        assert pace.power_on() > 5500
    unit.run(2000)
    assert referee_at(unit).actions == 0


def test_a_tap_on_a_key_is_timed_from_that_tap():
    party = seated(dice="keyed")
    party.wait(30_000)
    for _ in range(4):
        party.tap(100, 200)
    assert party.actions == 1
    assert party.unit.app.conditions.timing["press to first light"] < 50
