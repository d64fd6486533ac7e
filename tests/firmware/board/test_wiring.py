"""Pins and lights as settings, parts left out, and parts that misbehave."""

import pytest

from fritillus.board.profiles import CORES3_SE, PROFILES, XIAO
from tests.support.bare_unit import bare_unit
from tests.support.probes import link_of, parts_of
from tests.support.table import seated, switched_on

LEAST = dict.fromkeys([f"{part}_pin" for part in ("knob_a", "knob_b", "knob_push")], "none")
LEAST |= {"sda_pin": "none", "scl_pin": "None", "piezo_pin": "'none'"}


@pytest.mark.parametrize("lights", [8, 12, 37, 60])
def test_a_ring_of_any_size_has_a_light_a_counter_and_keeps_to_the_budget(lights):
    party = seated(ring_lights=lights, brightness=100)
    party.throw(1, 1, 4, 4)
    party.wait(4000)
    assert len(party.unit.leds) == lights
    assert set(party.lit) == {0, 1, 2, 3, round(lights / 3)}  # the pot, and Marcus's turn
    party.throw(1, 2, 3, 4)
    party.menu("This unit", "Self-test")
    party.press()
    party.turn(1)
    party.push()
    party.wait(4000)
    drawn_ma = max(lights + sum(map(sum, leds)) * 20 / 255 for _, leds in party.frames)
    assert drawn_ma <= PROFILES[XIAO].led_budget_ma


@pytest.mark.parametrize(
    ("board", "pins"),
    [
        ("pico2", {"ring_pin": "gp2", "button_pin": "GP16"}),
        ("xiao", {"ring_pin": "D1", "button_pin": "D0"}),
        (CORES3_SE, {"ring_pin": "D9", "button_pin": "D8"}),
    ],
)
def test_the_ring_and_the_button_may_be_on_other_pins(board, pins):
    party = switched_on(board, **pins)
    party.wait(1000)
    party.press()
    assert party.actions == 1
    assert party.lit
    gpio = party.unit.hardware.board.gpios[pins["button_pin"]]
    assert party.unit.hardware.wired_to[gpio] == "button"


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"ring_lights": 7}, "must be 8 to 60"),
        ({"ring_lights": 61}, "must be 8 to 60"),
        ({"ring_lights": "many"}, "must be 8 to 60"),
        ({"ring_pin": "GP25"}, "names no free pin"),
        ({"ring_pin": "GP14"}, "is the pin of the button too"),
        ({"ring_pin": "GP2", "piezo_pin": "GP2"}, "Using the usual pins"),
        ({"knob_b_pin": "GP20"}, "must be next to"),
    ],
)
def test_a_setting_that_makes_no_sense_is_named_and_the_unit_plays(settings, words):
    party = switched_on("pico2", **settings)
    assert party.sees(words)
    party.press()
    party.press()
    assert party.actions == 1


@pytest.mark.parametrize("board", ["xiao", "pico2"])
def test_a_button_and_a_ring_are_enough_to_play_and_to_ask_for_maintenance(board):
    party = switched_on(board, **LEAST)
    party.wait(2000)
    party.press()
    assert (party.actions, link_of(party).troubles) == (1, [])
    assert party.lit
    assert (party.tones, any(party.unit.screen)) == ([], False)
    party.unit.power_on(knob_held=True)
    assert "drive" in party.unit.usb


def test_a_knob_that_rests_on_an_edge_does_not_jitter():
    unit, turns = bare_unit(), []
    for counts in (1, 2, 3, 4, 3, 4, 3, 4, 3, 2, 3, 2, 3, 4, 5, 4, 0):
        unit.hardware.knob_counts = counts
        turns += [value for _, value, _ in parts_of(unit).controls.poll()]
    assert turns == [1, -1]


@pytest.mark.parametrize("board", ["xiao", "pico2", CORES3_SE])
def test_a_stuck_bus_takes_little_from_play_and_is_used_again_once_free(board):
    party = switched_on(board)
    unit, stalled_ms = party.unit, 0
    unit.hardware.bus_stuck = True
    while unit.now_ms < 300_000:
        before_ms = unit.now_ms
        unit.step(250)
        stalled_ms += unit.now_ms - before_ms - 250
    assert stalled_ms < 7000
    assert link_of(unit).troubles == ["screen"]
    party.press()
    assert party.actions == 1
    unit.hardware.bus_stuck = False
    unit.run(300_000, 250)
    assert link_of(unit).troubles == []


def test_tapping_at_start_up_asks_for_maintenance_but_a_glass_on_the_screen_does_not():
    unit = bare_unit(CORES3_SE)
    unit.power_on(knob_held=True)
    assert unit.usb == {"console", "drive"}
    unit.touch((100, 100))
    unit.power_on()
    assert unit.usb == {"data"}


@pytest.mark.parametrize("begun_ms", range(0, 250, 50))
def test_quick_tapping_is_seen_at_whatever_moment_the_look_begins(begun_ms):
    unit = bare_unit(CORES3_SE, on=False)
    unit.step(begun_ms)
    unit.power_on(knob_held=True)
    assert unit.usb == {"console", "drive"}
