"""Whole copies of an event's file, numbered, in a folder of backups.

The highest number is the newest. It is taken afresh again and again, and every five minutes it is
left as it stands and the next number begins. Numbers, unlike dates, survive a jump of the clock.
"""

import sqlite3
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from fritillus_host.event.file import Event, is_damage
from fritillus_host.event.keeping.copying import save

SHADOW = "shadow.db"  # where format 3 kept its newest copy, with results that are out of date
KEPT = 6
NUMBER_LASTS_S = 300.0
_BYTES_A_SECOND = 4_000_000  # on average, so that a great hall's file is copied less often


def newest_first(folder: Path) -> list[Path]:
    found = [file for file in folder.glob("*.db") if file.stem.isdecimal()]
    return sorted(found, key=lambda file: int(file.stem), reverse=True)


class Snapshots:
    """One folder's. For any thread."""

    def __init__(
        self,
        folder: Path,
        every_s: float,
        synced: bool = False,
        belongs: Callable[[], bool] = lambda: True,
    ) -> None:
        """A stick needs its copies `synced`, and a check that the disk in its place `belongs`."""
        self.folder, self._belongs = folder, belongs
        self.trouble = ""  # why the last one failed
        self._every_s, self._synced = every_s, synced
        self._turn = threading.Lock()
        self._newest: Path | None = None
        self._version: object = None
        self._due_at = self._numbered_at = 0.0

    @property
    def newest(self) -> Path | None:
        """Of those taken since the start."""
        return self._newest if self._newest and self._newest.exists() else None

    def due(self, now: float, version: object) -> bool:
        """`version` differs whenever the event does. True is said once, so take one then."""
        if now < self._due_at and self.newest:
            return False
        size = self.newest.stat().st_size if self.newest and not self.trouble else 0
        if size and version == self._version:
            return False
        self._due_at, self._version = now + max(self._every_s, size / _BYTES_A_SECOND), version
        return True

    def take(self, event: Event, unharmed: Callable[[], bool] = lambda: True) -> None:
        """It is kept only if the event's file proves `unharmed` afterwards."""
        with self._turn:
            now = event.clock.steady()
            try:
                if not self._belongs():
                    raise FileNotFoundError
                if not self._newest or now >= self._numbered_at + NUMBER_LASTS_S:
                    self._newest = self._next_number(now)
                try:
                    save(event.db, self._newest, self._synced, unharmed)
                except PermissionError:  # another program holds that one open, as Windows allows
                    self._newest = self._next_number(now)
                    save(event.db, self._newest, self._synced, unharmed)
                for file in (*newest_first(self.folder)[KEPT:], *self.folder.glob(SHADOW)):
                    with suppress(PermissionError):
                        file.unlink()
                self.trouble = ""
            except FileNotFoundError:
                self.trouble = "it is not there"
            except (OSError, sqlite3.Error) as error:
                self.trouble = str(getattr(error, "strerror", None) or error).lower()
                if is_damage(error):
                    raise

    def _next_number(self, now: float) -> Path:
        self._numbered_at = now
        last = max((int(file.stem) for file in newest_first(self.folder)), default=0)
        return self.folder / f"{last + 1:04}.db"
