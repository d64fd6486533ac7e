"""The ring, judged by the bytes that reach its LEDs."""

import pytest

from fritillus.board.profiles import PICO2, PROFILES, XIAO
from fritillus.signals.effects import EFFECTS
from fritillus.store.record import ADJUST
from tests.support.probes import recorder_of
from tests.support.table import seated, switched_on

# WCAG 2 counts a flash as a pair of opposing changes of a tenth of full brightness or more.
NOTICEABLE = 0.1


def milliamps(leds):
    return sum(1 + sum(colour) * 20 / 255 for colour in leds)


def most_flashes_a_second(frames):
    """The worst of any one LED. Brightness is its strongest colour, so red counts in full."""
    full = max(max(colour) for _, leds in frames for colour in leds)
    worst = 0
    for led in range(len(frames[0][1])):
        turns, rising, extreme = [], None, max(frames[0][1][led])
        for when_ms, leds in frames:
            level = max(leds[led])
            if abs(level - extreme) >= NOTICEABLE * full and (level > extreme) != rising:
                turns.append(when_ms)
                rising, extreme = level > extreme, level
            elif rising is not None:
                extreme = max(extreme, level) if rising else min(extreme, level)
        for at, start in enumerate(turns):
            worst = max(worst, sum(when < start + 1000 for when in turns[at : at + 20]) / 2)
    return worst


def effect_frames(name, board="xiao"):
    party = seated(board=board, brightness=100)
    table = party.unit.app
    party.frames.clear()
    table.panel.lights.play(name, table.unit.now_ms(), 0)
    party.wait(min(EFFECTS[name][1], 4000))
    return party.frames


def test_the_flash_counter_catches_a_strobe():
    strobe = [(125 * step, [(255 * (step % 2), 0, 0)] * 24) for step in range(20)]
    assert most_flashes_a_second(strobe) == 4


def test_the_pot_is_one_light_a_counter_and_the_pointer_is_at_the_seat():
    party = seated()
    party.throw(2, 4, 4, 4)
    party.wait(1500)
    assert party.lit == [0, 1, 2, 8]
    party.throw(2, 2, 4, 4)
    party.wait(1500)
    assert party.lit == [0, 1, 2, 3, 4, 16]


def test_the_pointer_follows_chairs_when_only_some_guests_play():
    party = seated(["Livia", "Marcus", "Julia", "Titus"], game="capita-aut-navia")
    party.choose("capita")
    party.throw(1)
    party.wait(1500)
    assert party.lit == [6]


def test_a_pot_of_65_is_a_third_lap_in_a_new_colour_and_brighter_than_the_second():
    party = seated(counters=70)
    party.throw(2, 2, 3, 3)
    recorder_of(party).write(ADJUST, {"giver": 0, "taker": -1, "counters": 65})
    party.wait(2500)
    third, second = party.unit.leds[0], party.unit.leds[23]
    counters = [colour for led, colour in enumerate(party.unit.leds) if led != 8]
    assert counters == [third] * 16 + [second] * 7
    assert [level > 0 for level in third] != [level > 0 for level in second]
    assert max(third) > 3 * max(second)


@pytest.mark.parametrize("pot", [0, 5, 24, 65])
def test_the_pointer_is_as_bright_whatever_the_pot(pot):
    party = seated(counters=70)
    party.throw(2, 2, 3, 3)
    if pot:
        recorder_of(party).write(ADJUST, {"giver": 0, "taker": -1, "counters": pot})
    party.wait(4000)
    assert max(leds[8] for _, leds in party.frames[-16:]) == (152, 152, 152)
    assert max(milliamps(leds) for _, leds in party.frames) <= PROFILES[XIAO].led_budget_ma


def test_the_pointer_moves_so_that_it_is_not_told_from_a_counter_by_colour_alone():
    party = seated()
    party.throw(4, 4, 4, 4)
    party.wait(2000)
    party.frames.clear()
    party.wait(2000)
    moving = [led for led in range(24) if len({leds[led] for _, leds in party.frames}) > 1]
    assert moving == [8]


def test_an_idle_table_glows_until_it_is_touched():
    party = seated()
    party.wait(31_000)
    assert len(party.lit) == 24
    party.turn(1)
    party.wait(200)
    assert len(party.lit) <= 1


def test_venus_dogs_going_out_and_winning_differ_even_without_colour():
    def outline(names, *faces, counters=10):
        party = seated(names, counters=counters)
        party.throw(*faces)
        party.wait(500)
        levels = [max(colour) for colour in party.unit.leds]
        return [level > max(levels) / 2 for level in levels]

    trio = ["Livia", "Marcus", "Julia"]
    outlines = [
        outline(trio, 1, 2, 3, 4),
        outline(trio, 1, 2, 2, 2),
        outline(trio, 1, 2, 2, 2, counters=1),
        outline(trio[:2], 1, 2, 2, 2, counters=1),
        outline(trio, 2, 2, 2, 4),
    ]
    for at, one in enumerate(outlines):
        for other in outlines[:at]:
            assert sum(a != b for a, b in zip(one, other, strict=True)) >= 6


@pytest.mark.parametrize("name", EFFECTS)
def test_each_effect_keeps_to_the_current_budget_and_under_three_flashes_a_second(name):
    frames = effect_frames(name)
    assert max(milliamps(leds) for _, leds in frames) <= PROFILES[XIAO].led_budget_ma
    assert most_flashes_a_second(frames) <= 3


def test_a_board_with_more_current_to_spare_uses_it_and_no_more():
    brightest = max(milliamps(leds) for _, leds in effect_frames("lamp", "pico2"))
    assert 0.9 * PROFILES[PICO2].led_budget_ma < brightest <= PROFILES[PICO2].led_budget_ma


@pytest.mark.parametrize(
    "settings",
    [{"counters": 6}, {"game": "tabula"}, {"game": "jactus", "dice": "keyed"}],
    ids=["augustus", "tabula", "keyed"],
)
def test_the_hastiest_play_never_flashes_more_than_three_times_a_second(settings):
    party = switched_on(brightness=100, **settings)
    party.play(40, step_ms=20)
    assert len(party.frames) > 200
    assert most_flashes_a_second(party.frames) <= 3
    assert max(milliamps(leds) for _, leds in party.frames) <= PROFILES[XIAO].led_budget_ma
