"""A short soak, and proof that it can fail."""

import re
from dataclasses import replace

import pytest

from fritillus_host.ball import typing_in
from fritillus_host.event import orders
from fritillus_host.event.ingest import filing
from fritillus_host.hall import scoreboard
from fritillus_host.logger.station import Station
from fritillus_host.results import cut, heats
from tests.soak.evening import Evening, cut_at_every_step

EVERYTHING = {
    "podiums called final, by the final",
    "of them after semi-finals",
    "slips typed in for a table on paper",
    "slips amended for a table on paper",
    "phones that stood in",
    "spares that stood in",
}


def hold(folder, seed, faults):
    evening = Evening(folder, seed)
    evening.run(faults)
    return evening


def test_an_evening_of_faults_loses_nothing_and_crowns_the_right_guest(tmp_path):
    evening = Evening(tmp_path, 1)
    evening.run(faults=150, until=lambda tally: tally.keys() >= EVERYTHING)
    assert evening.tally.keys() >= EVERYTHING
    assert len(evening.witness.shown) > 150
    assert len(evening.faults.struck) >= 12
    assert len({name for name, *_ in evening.witness.shown}) >= 6


def test_a_seed_repeats_byte_for_byte(tmp_path):
    first, second = (hold(tmp_path, 2, faults=12) for _ in range(2))
    assert first.log == second.log != []


@pytest.mark.parametrize("board", ["xiao", "pico2", "m5stack_cores3_se", "raspberry_pi_pico"])
def test_a_cut_at_every_flash_step_loses_nothing(tmp_path, board):
    assert cut_at_every_step(tmp_path, board, throws=4) >= 16


def test_a_journal_without_its_mirror_is_caught(tmp_path):
    def remove_mirror(ball):
        for place in ball.hall.tables:
            path, files = "lib/fritillus/store/journal.py", place.unit.drive.files
            files[path], found = re.subn(rb"\(first,2\*first\+.*\)", b"(first,first)", files[path])
            assert found == 1
            place.unit.power_on()

    with pytest.raises(
        AssertionError, match=r"guests saw|not on the disk|has lost records"
    ) as raised:
        Evening(tmp_path, 3, remove_mirror).run(faults=400)
    assert raised.value.__notes__[0].startswith("Seed 3.")


def test_acknowledging_before_the_commit_is_caught(tmp_path, monkeypatch):
    store = Station.store

    def hasty(station, *arguments):
        store(station, *arguments)
        callers = list(station._owed.values())
        station.acknowledge()
        for caller in callers:
            caller.route.wire.flush()

    monkeypatch.setattr(Station, "store", hasty)
    with pytest.raises(AssertionError, match="not on the disk"):
        hold(tmp_path, 4, faults=2000)


def spoil(monkeypatch, owner, name, change):
    """What that function gives goes through `change` first."""
    sound = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments: change(sound(*arguments)))


def a_counter_more(version):
    return replace(version, lines=[one._replace(result=one.result + 1) for one in version.lines])


def reversed_names(podium):
    names = [one.name for one in reversed(podium.leaders)]
    leaders = [one._replace(name=name) for one, name in zip(podium.leaders, names, strict=True)]
    return podium._replace(leaders=leaders)


SABOTAGE = {
    "a table's slip": (filing, "_version", a_counter_more, "the slip of stage .* is wrong"),
    "a paper slip": (
        typing_in,
        "_line",
        lambda one: one._replace(result=one.result + 1),
        "slip of",
    ),
    "points": (heats, "points_for", lambda points: points[::-1], "points are wrong|best by points"),
    "the cut": (cut, "_winners", lambda _: set(), "not the semi-finals' winners"),
    "the podium": (scoreboard, "podium", reversed_names, "the podium's step"),
    "a takeover": (orders, "handover", lambda body: body | {"seq": 1}, "stand-in lacks throws"),
}


@pytest.mark.parametrize("what", SABOTAGE)
def test_a_wrong_result_is_caught(tmp_path, monkeypatch, what):
    *harm, complaint = SABOTAGE[what]
    spoil(monkeypatch, *harm)
    with pytest.raises(AssertionError, match=complaint):
        hold(tmp_path, 1, faults=2000)


def test_a_podium_that_is_called_final_too_soon_is_caught(tmp_path, monkeypatch):
    spoil(monkeypatch, scoreboard, "unsettled", lambda _: [])
    with pytest.raises(AssertionError, match=r"still playing|has not played"):
        hold(tmp_path, 1, faults=3)  # so the ball is finished in mid-heat
