"""A short soak, and proof that it can fail."""

import re

import pytest

from fritillus_host.ball import programme
from fritillus_host.logger.station import Station
from tests.soak.evening import Evening, cut_at_every_step


def test_an_evening_of_faults_loses_nothing(tmp_path):
    def call_a_heat(ball):  # so short an evening might pass without one
        programme.plan(ball.event, [programme.heat_of("augustus", {}, 1, 2)] * 3, 4)
        programme.start(ball.event, 1)

    evening = Evening(tmp_path, 1, call_a_heat)
    evening.run(faults=120)
    assert len(evening.witness.shown) > 150
    assert len(evening.faults.struck) >= 12
    assert len({name for name, *_ in evening.witness.shown}) == 6
    assert any(b'"heat"' in row[-1] for row in evening.log)


def test_a_seed_repeats_byte_for_byte(tmp_path):
    first, second = Evening(tmp_path, seed=2), Evening(tmp_path, seed=2)
    first.run(faults=12)
    second.run(faults=12)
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

    with pytest.raises(AssertionError, match=r"guests saw|not on the disk|still not so") as raised:
        Evening(tmp_path, 3, remove_mirror).run(faults=40)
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
        Evening(tmp_path, 4).run(faults=200)
