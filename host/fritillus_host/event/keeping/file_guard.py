"""Looks after the event file while a logger runs, whatever people and programs do to it.

It takes a snapshot after each change at the desk and every few seconds of play, and notices a file
that is damaged, deleted, moved or replaced. It then writes the event out again: from the logger's
own connection if that is still sound, and otherwise from the newest snapshot.
"""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from fritillus_host.event.file import FAULTS, Damaged, Event, NotAnEvent, disk_trouble, is_damage
from fritillus_host.event.ingest import replaying
from fritillus_host.event.journals import Stored
from fritillus_host.event.keeping import recovery
from fritillus_host.event.keeping.copying import backups_of
from fritillus_host.event.keeping.flusher import Flusher, flushing
from fritillus_host.event.keeping.lock import LoggerLock
from fritillus_host.event.keeping.snapshots import Snapshots
from fritillus_host.event.keeping.watch import Watch, has_all_of
from fritillus_host.messages.errors import Problem
from fritillus_host.messages.terminal import say

LOGGER_WAIT_S = 0.25  # for the write lock: enough for the desk, and tables are still heard
SAVE_EVERY_S = 3.0
SECOND_EVERY_S = 30.0  # a USB stick is slow, and wears out
_SAVE_EVERY_WRITES = 20_000  # sooner while tables catch up, or the log would grow huge
_CHECKPOINT_RETRY_S = 0.1
_REBUILD_RETRY_S = 2.0
_PATIENCE_S = 10.0  # of a page, for a rebuild
_REBUILDING = "The event file is being rebuilt. Nothing was changed; try again in a moment."


class FileGuard:
    """`open`, `changing` and `back_up_to` are for any thread. The rest is for the logger's.

    `event` stays the same object through a rebuild, with a new connection inside it.
    """

    def __init__(self, event: Event, lock: LoggerLock, own: Snapshots, threaded: bool) -> None:
        """With `threaded`, the logger waits for neither the disk nor a snapshot."""
        self.event = event
        self.flusher: Flusher | None = None
        self.rebuilds = 0  # a connection that is older than the last is to the wrong file
        self.trouble = ""  # why it is not yet rebuilt; meanwhile nothing may be stored
        self.held: dict[str, list[Stored]] = {}  # phones' journals by name, for a rebuild
        self._file = event.path.resolve()
        self._lock = lock
        self._threaded = threaded
        self._own, self._id = own, event.id
        self._second = None if event.rehearsing else self._second_in(event.second_folder)
        self._copying: dict[Snapshots, threading.Thread] = {}
        self._turn = threading.Condition()  # held to open, commit to, examine or swap the file
        self._flushing = ExitStack()
        self._doubted = False
        self._fate = ""  # what befell the file, while the event is in memory only
        self._notice = ""
        self._saved: tuple[int, int] = (0, 0)
        self._owed: int | None = None  # the writes that the next checkpoint is to cover
        self._save_at = self._checkpoint_at = self._retry_at = 0.0
        self._settle_in()

    @property
    def notices(self) -> Iterator[str]:
        if self._notice:
            yield self._notice
        if self._own.trouble:
            yield f"No backup could be made: {self._own.trouble}. The log itself goes on."
        yield from self._second_notice()

    @contextmanager
    def open(self) -> Iterator[Event]:
        """A connection for the calling thread."""
        try:
            with self._turn:
                if not self._turn.wait_for(self._in_order, _PATIENCE_S):
                    raise Problem(_REBUILDING)
                event = Event.open(self._file, clock=self.event.clock)
                event.path = self.event.path
            with ExitStack() as turn, event:
                try:
                    yield event
                finally:  # the last connection to close deletes the log, which may be a new one's
                    turn.enter_context(self._turn)
        except (Damaged, NotAnEvent) as error:
            self._doubted = True
            raise Problem(_REBUILDING) from error

    @contextmanager
    def changing(self) -> Iterator[Event]:
        """One transaction, which is in a snapshot as well by the time it ends."""
        with ExitStack() as stack:
            with self._turn:
                event, rebuilds = stack.enter_context(self.open()), self.rebuilds
            with event.writing():
                yield event
                stack.enter_context(self._turn)
                if rebuilds != self.rebuilds or not self._in_order():
                    raise Problem(_REBUILDING)
        self._take(self._own)
        with self._turn:
            if rebuilds != self.rebuilds or not self._in_order():
                raise Problem("The event file was harmed just then. Check that change soon.")

    def back_up_to(self, folder: str) -> None:
        """Keep snapshots in a second folder too, or with none given, no longer."""
        if second := self._second_in(folder):
            try:
                second.folder.mkdir(exist_ok=True)
            except OSError as error:
                second.trouble = str(error.strerror).lower()
            else:
                self._take(second)
            if second.trouble:
                raise Problem(f"No backup can go in {folder}: {second.trouble}. Choose another.")
        with self.changing() as event:
            event.second_folder = folder
        self._second = second

    def excuses(self, error: Exception) -> bool:
        """Whether the state of the file explains this error. The next `tend` sees to it."""
        with self._turn:
            self._doubted |= is_damage(error)
            return bool(disk_trouble(error)) or not self._in_order()

    def tend(self, now: float) -> bool:
        """Call before each step of the logger. True if the connection is a new one."""
        # A page that is committing has just looked at the file, and must not hold up a throw.
        if not self._turn.acquire(blocking=False):
            return False
        try:
            before = self.event.db
            if not self._in_order() and now >= self._retry_at:
                self._mend(now)
                self._turn.notify_all()
            if not (self.trouble or self._doubted):
                self._save_if_due(now)
        finally:
            self._turn.release()
        if not self._threaded:
            self.wait_for_snapshots()
        return self.event.db is not before

    def wait_for_snapshots(self) -> None:
        while self._copying:
            self._copying.popitem()[1].join()

    def close(self) -> None:
        self._retry_at = 0.0
        self.tend(0.0)
        self.wait_for_snapshots()
        for folder in filter(None, () if self.trouble else (self._own, self._second)):
            self._take(folder)
        for notice in self._second_notice():
            say(notice)
        self._flushing.close()
        if self.trouble:
            raise Problem(
                f"Stopped, but {self.trouble}. Put the disk right and log {self.event.path} "
                "again: the backups and the tables hold the evening."
            )

    def _second_in(self, folder: str) -> Snapshots | None:
        """The id keeps two balls of one name apart on one stick."""
        namesake = Path(folder, f"{self.event.path.stem} {self._id}.db")

        def is_the_chosen_disk() -> bool:
            # Windows gives a stick's letter to whatever is plugged in next, such as the bridge.
            return any(Path(folder).glob(backups_of(Path(f"* {self._id}.db")).name))

        if not folder:
            return None
        return Snapshots(backups_of(namesake), SECOND_EVERY_S, True, is_the_chosen_disk)

    def _second_notice(self) -> Iterator[str]:
        if (second := self._second) and second.trouble:
            yield (
                f"No second backup could be made in {second.folder.parent}: {second.trouble}. "
                "Plug the stick in, or choose another folder under Society. The log and its own "
                "backups go on."
            )

    def _in_order(self) -> bool:
        return not (self.trouble or self._doubted) and self._watch.undisturbed()

    def _settle_in(self) -> None:
        """On a connection that has just been opened."""
        self._watch = Watch(self.event, self._file)
        self.flusher = None
        with suppress(sqlite3.OperationalError):
            self.event.wait_for_locks(0)
            self._watch.seal()
            self._watch.checkpoint()
        self.event.wait_for_locks(LOGGER_WAIT_S)
        if self._threaded:
            self.flusher = self._flushing.enter_context(flushing(self.event))
        self._saved, self._owed, self._save_at = (0, 0), None, 0.0

    # While all is well

    def _save_if_due(self, now: float) -> None:
        event = self.event
        try:
            if now >= self._save_at or event.writes - self._saved[0] > _SAVE_EVERY_WRITES:
                self._save_at = now + SAVE_EVERY_S
                self._save(now)
            # Once the flusher has done the waiting, and never into a disk that has stalled.
            synced = self.flusher.safe if self.flusher else event.writes
            if self._owed is not None and synced >= self._owed and now >= self._checkpoint_at:
                self._checkpoint_at = now + SAVE_EVERY_S  # if it fails
                self._owed = None if self._watch.checkpoint() else self._owed
                self._checkpoint_at = now + _CHECKPOINT_RETRY_S
        except FAULTS as error:  # of a full disk, the logger tells
            self._doubted |= is_damage(error)

    def _save(self, now: float) -> None:
        event = self.event
        if (event.writes, event.outside_writes) != self._saved:
            if not self._watch.sealed():  # some disks keep a file's time only to two seconds
                self._doubted = True
                return
            with suppress(sqlite3.OperationalError):
                self._watch.seal()
            self._saved, self._owed = (event.writes, event.outside_writes), event.writes
        for folder in filter(None, (self._own, self._second)):
            busy = folder in self._copying and self._copying[folder].is_alive()
            if not busy and folder.due(now, (self.rebuilds, self._saved)):
                self._copying[folder] = threading.Thread(target=self._take, args=[folder])
                self._copying[folder].start()

    def _take(self, folder: Snapshots) -> None:
        """In any thread that does not hold the turn."""

        def unharmed() -> bool:
            with self._turn:
                self._doubted |= rebuilds == self.rebuilds and not self._watch.sealed()
                return rebuilds == self.rebuilds and self._in_order()

        with suppress(Problem), ExitStack() as stack:
            with self._turn:
                if not self._in_order():
                    return
                event, rebuilds = stack.enter_context(self.open()), self.rebuilds
            folder.take(event, unharmed)

    # When it is not

    def _mend(self, now: float) -> None:
        try:
            if not self._fate:
                moved = self._watch.moved()
                if not moved and self._is_sound():
                    self._watch.accept()
                    self.trouble, self._doubted = "", False
                    return
                self._take_into_memory(moved)
            self._write_out()
        except (OSError, *FAULTS, Problem) as error:
            self._retry_at = now + _REBUILD_RETRY_S
            cause = str(getattr(error, "strerror", None) or error).rstrip(".")
            self.trouble = f"the event file cannot be rebuilt ({cause})"

    def _is_sound(self) -> bool:
        """By a connection of its own, since the logger's remembers pages as they were."""
        with suppress(Problem, *FAULTS):
            if self._watch.sealed():
                with Event.open(self._file) as fresh, fresh.reading():
                    fresh.check()
                    return not self._own.newest or has_all_of(fresh, self._own.newest)
        return False

    def _take_into_memory(self, moved: bool) -> None:
        event, copy = self.event, None
        if moved:  # what the logger has open is whole, wherever it is now
            with suppress(Problem, *FAULTS):
                whole = Event.in_memory(event.path, event.db)
                whole.check()
                copy = whole
        fate = recovery.REPLACED if copy else recovery.DAMAGED
        sound = recovery.sound_copies(event.path, self._own.folder)
        if not (copy := copy or next((one for one in sound if one.id == self._id), None)):
            raise Problem("it is damaged, and has no sound backup")
        for name, records in list(self.held.items()):
            replaying.add_records(copy, name, records[:], copy.rehearsing)
        self._flushing.close()
        event.close()
        event.db, self.flusher, self._fate = copy.db, None, fate
        self.rebuilds += 1

    def _write_out(self) -> None:
        event = self.event
        self._file.parent.mkdir(parents=True, exist_ok=True)
        self._lock.take()
        self._notice = recovery.put_back(event, self._file, self._fate)
        reopened = Event.open(self._file)
        event.close()
        event.db = reopened.db
        self.trouble, self._fate, self._doubted = "", "", False
        self._settle_in()
