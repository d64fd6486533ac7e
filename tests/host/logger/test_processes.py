"""`fritillus log` as a real process, on real ptys and sockets."""

import os
import sys
from contextlib import suppress

import pytest

from fritillus_host.event import Event
from fritillus_host.event.ingest.verify import verify
from fritillus_host.messages.errors import Problem
from fritillus_host.virtual import ports
from tests.support.ports import WiredHall
from tests.support.probes import journal_of
from tests.support.running import snapshots_of


@pytest.fixture
def wired():
    with WiredHall() as hall:
        yield hall


def log(wired, path, *urls):
    return wired.start(
        "log", path, "--no-browser", "--http-port=0", *[f"--port={url}" for url in urls]
    )


def verified_throws(path):
    with Event.open(path) as event:
        report = verify(event)
    assert report.faults == []
    return report.throws


def test_a_logger_killed_in_full_flow_resumes_and_every_throw_is_logged_once(wired, tmp_path):
    path = tmp_path / "ball.db"
    (one, pty), two = wired.table(1), wired.hall.add_table({"FRITILLUS_TABLE": 2})
    urls = pty, wired.plug(two, ports.SocketPort)
    guests = [wired.hall.seat_guests(place) for place in (one, two)]
    journal = journal_of(one)

    def in_full_flow():
        logger, head = log(wired, path, *urls), journal.head
        wired.until(lambda: journal.released > head + 10)
        return logger

    for _ in range(2):
        logger = in_full_flow()
        logger.kill()
        logger.wait()
    logger = in_full_flow()  # so that it surely holds the lock before a second one is started
    wired.hall.playing = False
    wired.hall.step(1000)
    wired.until(wired.all_acknowledged)

    status, _, said = wired.finish(log(wired, path))
    assert (status, said.count("\n")) == (1, 1)
    assert "already logging" in said
    if sys.platform != "win32":
        status, _, said = wired.finish(log(wired, tmp_path / "other.db", pty))
        assert (status, "Another program has" in said) == (1, True)

    logger.terminate()
    status, _, said = wired.finish(logger)
    assert "Traceback" not in said
    assert status == 0 or sys.platform == "win32"
    for party in guests:
        party.most_throws = 0
        party.act()
    assert verified_throws(path) == sum(party.throws for party in guests)
    assert snapshots_of(path)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows moves no open file")
def test_a_logger_in_full_flow_outlasts_what_is_done_to_its_file(wired, tmp_path):
    path, old = tmp_path / "ball.db", tmp_path / "old.db"
    table, pty = wired.table(1)
    guests, journal = wired.hall.seat_guests(table), journal_of(table)
    logger = log(wired, path, pty)
    for mishap in (
        lambda: old.write_bytes(path.read_bytes()),
        lambda: path.write_bytes(old.read_bytes()),
        lambda: old.replace(path),
        path.unlink,
        lambda: None,
    ):
        wired.until(lambda head=journal.head: journal.released > head + 10)
        mishap()
    guests.most_throws = 0
    guests.act()
    wired.hall.step(1000)
    wired.until(wired.all_acknowledged)

    def copy_is_up_to_date():
        old.write_bytes(path.read_bytes())
        with suppress(Problem), Event.open(old) as event:  # it may be copied in mid-checkpoint
            return verify(event).throws == guests.throws
        return False

    wired.until(copy_is_up_to_date, pause_s=0.2)
    logger.terminate()
    status, _, said = wired.finish(logger)
    assert (status, "Traceback" in said, "It was rebuilt" in said) == (0, False, True)
    assert verified_throws(path) == guests.throws


@pytest.mark.parametrize("name", ["/dev/ttyNOWHERE", "nonsense://port", os.devnull])
def test_a_mistyped_port_gets_one_line_and_makes_no_file(wired, tmp_path, name):
    status, out, said = wired.finish(log(wired, tmp_path / "ball.db", name))
    assert (status, out, said.count("\n")) == (1, "", 1)
    assert name in said
    assert "fritillus doctor" in said
    assert list(tmp_path.iterdir()) == []
