import pytest

from tests.support import colour, table
from tests.support.probes import recorder_of

NAMES = [f"Wilhelmina{letter}" for letter in "ABCDEFGHIJKL"]


@pytest.mark.parametrize("face", [table, colour])
def test_a_long_call_turns_its_leaves_until_guests_put_it_away(face):
    party = face.seated()
    guests = [[max(at, 5), at, name] for at, name in enumerate(reversed(NAMES), -3)]
    recorder_of(party).change({"call": ["The semi-finals", "A note.", guests]})
    party.unit.app.flow.reconsider(False)
    read = ""
    for _ in range(8):
        party.wait(4000)
        read += " ".join(party.lines) + " "
    assert all(words in read for words in [*NAMES, "A note.", "table 8"])
    party.choose("Go on") if face is colour else party.press()
    assert (party.view.main, party.actions) == ("throw", 0)
