"""Tells whether the file at an event's path is still the one that the logger has open, unharmed.

Only the logger's checkpoints write to the main file, so any other change to it is foreign.
"""

import os
from contextlib import closing, suppress
from pathlib import Path

from fritillus_host.event.file import FAULTS, Event, read_alone

_SEAL = "seal"  # in `meta`: rises before each checkpoint, so that an older copy shows


class Watch:
    def __init__(self, event: Event, file: Path) -> None:
        self._event, self._id, self._file = event, event.id, file
        self._names = (str(file), f"{file}-wal", f"{file}-shm")
        self._seal = self._saved_seal = 0
        self._seen = self._look()

    def moved(self) -> bool:
        """Whether the file or its log has been deleted, moved or renamed over."""
        return [one[:2] for one in self._look()] != [one[:2] for one in self._seen]

    def undisturbed(self) -> bool:
        main, log, index = self._look()
        was_main, was_log, was_index = self._seen
        if (main, log[:2], index[:2]) != (was_main, was_log[:2], was_index[:2]):
            return False
        if log[2] < was_log[2]:  # a log grows, but is not cut short while it is in use
            return False
        self._seen[1] = log
        return True

    def accept(self) -> None:
        """The file has been looked at and is in order: watch from here on."""
        for at, (now, was) in enumerate(zip(self._look(), self._seen, strict=True)):
            if now[:2] == was[:2]:
                self._seen[at] = now

    def seal(self) -> None:
        seal = int(self._event.get(_SEAL) or 0) + 1
        self._event.set(_SEAL, seal)
        self._seal = seal

    def checkpoint(self) -> bool:
        """Copy the log into the main file. False if a reader has held part of it back."""
        try:
            busy, frames, copied = self._event.db.execute("PRAGMA wal_checkpoint").fetchone()
        finally:
            self.accept()
        if not busy and frames == copied:
            self._saved_seal = self._seal
        return not busy and frames == copied

    def sealed(self) -> bool:
        """Whether the main file is this event's, and as new as the last checkpoint left it."""
        if not self._saved_seal:
            return True
        try:
            with closing(read_alone(self._file)) as db:
                db.execute("PRAGMA writable_schema = ON")  # reads a file in mid-checkpoint too
                query = "SELECT name, value FROM meta WHERE name IN ('id', ?)"
                meta = dict(db.execute(query, (_SEAL,)).fetchall())
        except FAULTS:
            return False
        return meta.get("id") == self._id and meta.get(_SEAL, 0) >= self._saved_seal

    def _look(self) -> list[tuple[int, int, int, int]]:
        return [_state_of(name) for name in self._names]


def has_all_of(event: Event, snapshot: Path) -> bool:
    """Whether a file has that snapshot's records, and its guests unless the desk changed them."""
    stamp, guests = "SELECT value FROM meta WHERE name = 'stamp'", "SELECT * FROM guests"
    record = "SELECT data FROM records WHERE journal = ? AND slot = ?"
    with suppress(*FAULTS), closing(read_alone(snapshot)) as db:
        same_stamp, same_guests = (
            db.execute(query).fetchall() == event.db.execute(query).fetchall()
            for query in (stamp, guests)
        )
        return (same_guests or not same_stamp) and all(
            event.scalar(record, journal, slot) == data
            for journal, slot, data in db.execute("SELECT journal, slot, data FROM records")
        )
    return True  # a snapshot that cannot be read says nothing against the file


def _state_of(name: str) -> tuple[int, int, int, int]:
    try:
        state = os.stat(name)
    except OSError:
        return 0, 0, 0, 0
    return state.st_dev, state.st_ino, state.st_size, state.st_mtime_ns
