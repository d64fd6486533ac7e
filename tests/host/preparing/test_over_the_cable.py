"""Updating units that are in play, with no hand on them."""

import sys
import time

import pytest

from fritillus import __version__
from fritillus.board.profiles import CORES3_SE, PICO2_W, XIAO
from fritillus_host import cli, preparing
from fritillus_host.event import Event
from fritillus_host.flashing.install import Identity
from fritillus_host.preparing import cables
from tests.support.hall import Ball
from tests.support.hub import open_hub
from tests.support.probes import journal_of
from tests.support.table import Party


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with open_hub(tmp_path / "hub", monkeypatch) as hub:
        yield hub


@pytest.fixture
def flash(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["fritillus", "flash", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return ended.value.code, *capsys.readouterr()

    return run


def playing(unit):
    deadline = time.monotonic() + 30
    while not (unit.app and unit.usb == {"data"}):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return unit.app


@pytest.mark.parametrize("board", [CORES3_SE, XIAO, PICO2_W])
def test_a_playing_unit_is_updated_and_rekeyed_and_keeps_its_unsent_throws(
    hub, flash, tmp_path, board
):
    unit = hub.unit(board, Identity(3))
    Party(unit).play(3)
    before = journal_of(unit)
    outdated = unit.drive.folder / "lib/fritillus/hands.py"
    current = outdated.read_bytes()
    outdated.write_bytes(current + b"# older\n")
    hub.plug(unit)
    status, out, err = flash("--table", 9, "--event", tmp_path / "ball.db")
    assert (status, out.endswith("is now table 9.\n")) == (0, True)
    assert "It has restarted" in err
    table = playing(unit)
    assert unit.drive.files["lib/fritillus/hands.py"] == current
    assert (table.referee.setup.table, table.recorder.journal.id) == (9, before.id)
    assert table.recorder.journal.oldest == 0 < before.head <= table.recorder.journal.head
    with Event.open(tmp_path / "ball.db") as event:
        assert unit.drive.setting("FRITILLUS_KEY") == event.key


def test_a_unit_of_another_version_is_prepared_and_its_unsent_throws_are_then_logged(
    hub, flash, tmp_path
):
    unit = hub.unit(XIAO, Identity(3))
    (unit.drive.folder / "lib/fritillus/__init__.py").write_text('__version__ = "1.1.0"')
    unit.drive.read_again()
    unit.power_on()
    Party(unit).play(3)
    assert unit.modules["fritillus"].__version__ == "1.1.0"
    hub.plug(unit)
    assert flash("--table", 3)[0] == 0
    playing(unit)
    assert unit.modules["fritillus"].__version__ == __version__
    ball = Ball(tmp_path / "ball.db")
    table = ball.table(3, keyed=False)
    table.unit.power_off()
    table.unit.flash.poke(0, unit.flash.peek())
    table.unit.power_on()
    ball.settle()
    assert (len(ball.throws()), ball.faults) == (3, [])
    ball.stop_logger()


def test_a_hubful_keeps_its_numbers_and_new_boards_and_twins_take_free_ones(hub):
    units = [hub.plug(hub.unit(CORES3_SE, Identity(table))) for table in (1, 1, 4, 0)]
    hub.plug_new_board(CORES3_SE)
    steps = []
    outcomes = preparing.prepare_all(
        preparing.plugged_in()[0], Identity(1), {"elsewhere": 2}, lambda *step: steps.append(step)
    )
    assert [(one.identity.table, one.restarted) for one in outcomes] == [
        (3, False),
        *[(table, True) for table in (1, 5, 4, 0)],
    ]
    assert [playing(unit).referee.setup.table for unit in units] == [1, 5, 4, 0]
    assert len({unit for unit, _, percent in steps if 0 < percent < 100}) == 5


def test_a_unit_that_cannot_restart_itself_is_named_and_holds_up_no_other(hub, flash, monkeypatch):
    monkeypatch.setattr(cables, "ANSWER_S", 3)
    old = hub.unit(XIAO, Identity(1))
    old.app.core.maintain = None  # it passes over the request
    hub.plug(old)
    hub.plug(hub.unit(XIAO, Identity(2)))
    assert "Several units" in flash("--table", 1)[2]
    status, out, err = flash("--all")
    assert (status, out.count("is now"), "is now table 2" in out) == (1, 1, True)
    assert "did not restart when asked. If a unit does not appear, unplug it" in err
    assert old.boots == 1


def test_the_radio_cannot_ask_and_a_unit_left_in_maintenance_plays_when_it_next_has_power(tmp_path):
    ball = Ball(tmp_path / "ball.db")
    ball.bridge()
    place = ball.table(cable=False)

    def ask():
        ball.settle()
        ball.station(place).caller(ball.hall.steady()).tell({"is": "maintenance"})
        ball.run(3)

    ask()
    assert place.unit.boots == 1
    ball.plug(place)
    ball.run(5)
    ask()
    assert place.unit.usb == {"console", "drive"}
    place.unit.power_on()
    assert place.unit.usb == {"data"}
    ball.stop_logger()
