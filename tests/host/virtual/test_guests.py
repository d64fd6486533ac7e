from random import Random

import pytest

from fritillus_host.virtual.guests import Guests, steer
from tests.support.probes import referee_at
from tests.support.table import seated, switched_on


def run(unit, guests, steps, step_ms):
    for _ in range(steps):
        guests.act()
        unit.step(step_ms)


@pytest.mark.parametrize("step_ms", [15, 250, 2000])
def test_guests_stop_after_exactly_so_many_throws_at_any_pace(step_ms):
    party = switched_on(options="credit=yes")
    guests = Guests(party.unit, Random(1), 12)
    run(party.unit, guests, 1200, step_ms)
    assert guests.done
    assert party.actions == 12


def test_guests_start_rematches():
    party = switched_on(seats=2, counters=1)
    first = referee_at(party).start["id"]
    party.play(10)
    assert referee_at(party).start["id"] != first


def test_guests_count_only_stored_throws_through_power_cuts():
    party, rng = switched_on(options="credit=yes"), Random(3)
    unit, guests = party.unit, Guests(party.unit, rng, 25)
    while not guests.done:
        unit.cut_power_at(rng.randint(1, 12))
        run(unit, guests, 120, 100)
        unit.flash.cancel_cut()
        unit.power_on()
    run(unit, guests, 100, 100)
    assert unit.boots > 5
    assert party.actions == 25


def test_steering_plays_the_move_from_wherever_the_knob_was_left():
    party = seated(["Livia", "Marcus"], game="latrunculi")
    party.choose("c1")
    assert steer(party.unit, "a1-a4")
    assert party.last.action == "a1-a4"


def test_steering_an_illegal_move_changes_nothing():
    party = seated(["Livia", "Marcus"], game="latrunculi")
    assert not steer(party.unit, "a1-b2")
    assert party.actions == 0
