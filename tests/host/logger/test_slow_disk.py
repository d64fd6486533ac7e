"""A throw is shown as soon as it is committed, and acknowledged only once the disk has it."""

import errno
import os
import threading
import time
from contextlib import ExitStack

import pytest

from fritillus_host.event import Event
from fritillus_host.event.keeping import flusher
from fritillus_host.logger.core import Logger
from fritillus_host.logger.service import open_service
from tests.support.probes import journal_of, link_of


class Disk:
    """Stands between the flusher and the system, to stall or fail its syncs."""

    def __init__(self):
        self.turning = threading.Event()
        self.turning.set()
        self.failures = 0
        self.synced = []

    def sync(self, descriptor):
        assert self.turning.wait(60)
        if self.failures:
            self.failures -= 1
            raise OSError(errno.EIO, "Input/output error")
        self.synced.append(os.fstat(descriptor))


@pytest.fixture
def disk(monkeypatch):
    disk = Disk()
    monkeypatch.setattr(flusher, "sync", disk.sync)
    return disk


def in_real_time(ball, condition):
    """The flusher's thread does not run on the hall's clock."""
    ball.until(lambda: time.sleep(0.005) or condition(), seconds=600)


def is_safe(ball, flushed):
    return flushed.safe == ball.event.db.total_changes


def acknowledged(table):
    journal = journal_of(table)
    return journal.released == journal.head


@pytest.fixture
def table(ball, disk):
    table = ball.table()
    ball.settle()
    with flusher.flushing(ball.event) as flushed:
        ball.logger = Logger(ball.event, flusher=flushed)
        ball.plug(table)
        in_real_time(ball, lambda: ball.in_step(table) and is_safe(ball, flushed))
        yield table
        disk.turning.set()


def press(ball, table):
    table.unit.press()
    ball.run(2)


def test_a_stalled_disk_delays_the_acknowledgement_but_not_the_pages(ball, disk, table):
    told = []
    ball.logger.listeners.append(told.append)
    released = journal_of(table).released
    disk.turning.clear()
    press(ball, table)
    press(ball, table)
    with Event.open(ball.path) as pages:
        assert pages.scalar("SELECT count(*) FROM actions") == 2
    assert told.count({1}) >= 2
    assert journal_of(table).released == released

    disk.turning.set()
    in_real_time(ball, lambda: acknowledged(table))
    assert (len(ball.throws()), ball.faults) == (2, [])


def test_what_is_synced_is_the_log_that_holds_the_commits(ball, disk, table):
    assert os.path.samestat(disk.synced[-1], os.stat(f"{ball.path}-wal"))
    assert disk.synced[-1].st_size


def test_a_long_stall_is_blamed_on_the_disk(ball, disk, table):
    ball.run(20)
    assert ball.notices == ""
    disk.turning.clear()
    press(ball, table)
    ball.run(5)
    assert "the disk is not answering" in ball.notices
    ball.run(30)
    assert ball.health(table).advice == []


def test_a_sync_covers_only_what_was_written_before_it_began(ball, monkeypatch):
    began, finish = threading.Semaphore(0), threading.Semaphore(0)
    monkeypatch.setattr(flusher, "sync", lambda _: (began.release(), finish.acquire(timeout=60)))
    with flusher.flushing(ball.event) as flushed:
        flushed.catch_up(1, now=0)
        assert began.acquire(timeout=60)
        flushed.catch_up(2, now=0)
        finish.release()
        assert began.acquire(timeout=60)
        assert flushed.safe == 1
        finish.release()
    assert flushed.safe == 2


def test_a_restarted_service_says_nothing_until_the_last_ones_commits_are_synced(ball, disk):
    table = ball.table()
    ball.stop_logger()
    disk.turning.clear()
    with open_service(ball.path, find=list) as service, ExitStack() as stack:
        stack.callback(disk.turning.set)
        ball.logger = service.logger
        ball.plug(table)
        ball.run(5)
        assert not link_of(table).carrier
        disk.turning.set()
        in_real_time(ball, lambda: link_of(table).carrier)


def test_after_a_failed_sync_nothing_is_acknowledged_until_it_is_written_afresh(ball, disk, table):
    released = journal_of(table).released
    with Event.open(ball.path) as other, other.reading():
        other.get("name")  # an open view keeps the log from being emptied
        disk.failures = 1
        press(ball, table)
        in_real_time(ball, lambda: "Input/output error. Check that the disk" in ball.notices)
        press(ball, table)
        assert journal_of(table).released == released
    in_real_time(ball, lambda: acknowledged(table) and not ball.notices)
    assert (len(ball.throws()), ball.faults) == (2, [])


def test_the_real_sync_reaches_the_system_and_reports_its_errors():
    with pytest.raises(OSError, match="Bad file descriptor"):
        flusher.sync(2**20)


def test_a_file_without_a_log_goes_on_waiting_for_the_disk_in_each_commit(tmp_path):
    with Event.open(tmp_path / "ball.db", create=True) as event:
        event.db.execute("PRAGMA journal_mode = DELETE")
        with flusher.flushing(event) as flushed:
            assert (flushed, event.scalar("PRAGMA synchronous")) == (None, 2)
