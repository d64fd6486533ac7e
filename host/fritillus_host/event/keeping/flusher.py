"""Waits for the disk in a thread of its own, so that the logger and the pages need not.

With `synchronous=FULL`, a commit appends to SQLite's write-ahead log and then syncs that file,
which a busy disk can drag out to half a second. Here the commit only appends, and the same sync
follows at once. The logger must acknowledge no change that `safe` does not yet cover.
"""

import errno
import os
import sqlite3
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from fritillus_host.event.file import Event

STALLED = "the disk is not answering"
_STALLED_S = 5.0  # before tables give up on the laptop, and would be blamed for their silence
_RETRY_S = 1.0


class Flusher:
    """Changes are counted as the event's `writes`."""

    def __init__(self, event: Event, log: int) -> None:
        self.safe = -1  # not 0: a killed logger may have left commits that were never synced
        self._event, self._log = event, log
        self._written = -1
        self._failure = ""  # set by the thread, which then rests until `_mend` has cleared it
        self._retry_at = 0.0
        self._progress = (-2, 0.0)  # what was safe, and since when more has been waiting
        self._due, self._stopping = threading.Event(), False

    def catch_up(self, written: int, now: float) -> str:
        """Call from the event's thread, between transactions. Says what is wrong, if anything."""
        if self._failure and now >= self._retry_at:
            self._retry_at = now + _RETRY_S
            self._mend(written)
        if self.safe >= self._written or self.safe != self._progress[0]:
            self._progress = (self.safe, now)
        if written != self._written:
            self._written = written
            self._due.set()
        return self._failure or (STALLED if now - self._progress[1] > _STALLED_S else "")

    def stop(self) -> None:
        self._stopping = True
        self._due.set()

    def run(self) -> None:
        while self._due.wait():
            self._due.clear()
            if self._stopping:
                return
            if not self._failure:
                self._flush(self._written)

    def _flush(self, written: int) -> None:
        try:
            sync(self._log)
            self.safe = written
        except OSError as error:
            self._failure = error.strerror or str(error)

    def _mend(self, written: int) -> None:
        """After a failed sync the system may pass the next without writing what it dropped, so
        the whole log is copied into the main file afresh."""
        with suppress(sqlite3.OperationalError):
            hindered = self._event.scalar("PRAGMA wal_checkpoint(TRUNCATE)")
            if not hindered:
                self.safe, self._failure = written, ""


@contextmanager
def flushing(event: Event) -> Iterator[Flusher | None]:
    """For the rest of the connection's life. Gives None for a file without a log to open, whose
    commits go on waiting for the disk."""
    with ExitStack() as stack:
        log = None
        if event.scalar("PRAGMA journal_mode") == "wal":
            with suppress(OSError, sqlite3.OperationalError):
                name = event.scalar("SELECT file FROM pragma_database_list")
                # SQLite's locks are on its other two files, so closing this one releases none.
                log = stack.enter_context(open(f"{name}-wal", "r+b", buffering=0))
        if log is None:
            yield None
            return
        flusher = Flusher(event, log.fileno())
        thread = threading.Thread(target=flusher.run, name="flusher", daemon=True)
        thread.start()
        stack.callback(thread.join)
        stack.callback(flusher.stop)
        event.db.execute("PRAGMA synchronous = NORMAL")
        yield flusher


def sync(descriptor: int) -> None:
    if sys.platform == "darwin":  # where a plain sync stops at the disk's cache
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in (errno.ENOTSUP, errno.EINVAL, errno.ENOTTY):
                raise
    os.fsync(descriptor)
