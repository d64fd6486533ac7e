"""What else comes down on a screen that lies on a dinner table, and a touch chip's own faults."""

from random import Random

import pytest

from fritillus.ui.view import TURN
from tests.support.colour import MENU, MIDDLE, seated
from tests.support.probes import link_of


def rest(party, ms, *points):
    party.unit.touch(*points)
    party.wait(ms)


@pytest.mark.parametrize("points", [[MIDDLE], [MENU], [MENU, (60, 200)], [(60, 60), (250, 200)]])
def test_a_glass_plays_one_throw_at_most_and_is_asked_to_leave(points):
    party = seated()
    rest(party, 10_000, *points)
    assert party.actions == (points == [MIDDLE])
    assert party.sees("Clear the screen")
    rest(party, 2500)
    assert party.sees("Tap to throw")
    assert not party.sees("Clear the screen")
    before = party.actions
    party.press()
    assert party.actions == before + 1


@pytest.mark.parametrize("place", [MIDDLE, MENU])
def test_a_touch_is_answered_by_a_glint_that_leaves_nothing_behind(place):
    party = seated()
    party.unit.touch(place)
    party.unit.run(20, 5)
    assert party.unit.picture.getpixel((5, 26)) == (248, 252, 248)
    rest(party, 1500)
    assert party.unit.picture.getpixel((5, 26)) == party.unit.picture.getpixel((5, 31))


@pytest.mark.parametrize("dice", ["generated", "keyed"])
@pytest.mark.parametrize("seed", range(2))
def test_a_sleeve_that_drags_and_flickers_plays_one_throw_at_most_and_opens_no_menu(seed, dice):
    party, rng = seated(dice=dice), Random(seed)

    def somewhere():
        return rng.choice([MENU, (60, 200), (rng.randrange(320), rng.randrange(240))])

    for _ in range(40):
        for _ in range(rng.randint(1, 5)):
            rest(party, rng.randint(20, 300), *[somewhere() for _ in range(rng.choice((1, 1, 2)))])
        rest(party, rng.randint(20, 900))
        assert party.view.kind in (TURN, "entry")
    assert party.actions <= 1


@pytest.mark.parametrize(("dice", "place"), [("generated", MIDDLE), ("keyed", (150, 200))])
def test_drumming_fingers_throw_once(dice, place):
    party = seated(dice=dice)
    for _ in range(40):
        rest(party, 60, place)
        rest(party, 140)
    assert party.actions == 1


def test_a_wet_patch_that_flickers_on_the_menu_s_corner_opens_nothing():
    party = seated()
    for _ in range(20):
        rest(party, 100, MENU)
        rest(party, 600)
        assert party.view.kind == TURN
    assert party.actions == 0


def test_the_way_to_the_menu_closes_by_itself():
    party = seated()
    party.tap(*MENU)
    assert party.sees("Back to play")
    party.until("Tap to throw", 5000)


@pytest.mark.parametrize("fault", ["failing_reads", "garbled_reads"])
def test_failed_reads_are_ridden_out_and_a_dead_chip_is_reported(fault):
    party = seated()
    chip = party.unit.hardware.chips.touch
    setattr(chip, fault, 5)
    party.press()
    assert (party.actions, link_of(party).troubles) == (1, [])
    setattr(chip, fault, 10_000)
    party.wait(3000)
    assert (party.actions, link_of(party).troubles) == (1, ["screen"])
    setattr(chip, fault, 0)
    party.wait(3000)
    party.press()
    assert (party.actions, link_of(party).troubles) == (2, [])
