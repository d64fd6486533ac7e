"""Rolling copies of an event's file, in a folder beside it."""

import shutil
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from fritillus_host.messages.errors import Problem

SIDE_FILES = ("-wal", "-shm", "-journal")  # what SQLite keeps beside a file in use
KEPT = 6
EVERY_S = 300.0
_SPARE_COPIES = 3  # a backup must not be what fills the disk


def folder_of(path: Path) -> Path:
    return path.with_name(path.name + ".backups")


def newest_first(path: Path) -> list[Path]:
    """Numbered rather than dated, since the laptop's clock may jump."""
    found = [file for file in folder_of(path).glob("*.db") if file.stem.isdecimal()]
    return sorted(found, key=lambda file: int(file.stem), reverse=True)


def check_room(source: sqlite3.Connection, path: Path) -> None:
    """Make the folder, and raise OSError unless it has room for another copy."""
    folder_of(path).mkdir(exist_ok=True)
    query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    if (
        shutil.disk_usage(folder_of(path)).free
        < _SPARE_COPIES * source.execute(query).fetchone()[0]
    ):
        raise OSError("the disk is nearly full")


def write_copy(source: sqlite3.Connection, target: Path) -> None:
    """A whole and sound event file, synced to the disk."""
    for ending in SIDE_FILES:
        Path(f"{target}{ending}").unlink(missing_ok=True)
    target.unlink(missing_ok=True)
    with closing(sqlite3.connect(target)) as copy:
        copy.execute("PRAGMA fullfsync = ON")
        source.backup(copy)
        if copy.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("the event file is damaged")
        copy.execute("PRAGMA journal_mode = WAL")


def save(source: sqlite3.Connection, path: Path, name: str) -> None:
    """Raises OSError or sqlite3.Error, and then leaves the other backups as they were."""
    check_room(source, path)
    draft = folder_of(path) / "unfinished"
    try:
        write_copy(source, draft)
        draft.replace(draft.with_name(f"{name}.db"))
    finally:
        draft.unlink(missing_ok=True)


def take(source: sqlite3.Connection, path: Path) -> None:
    """The next of the rolling backups, in place of the oldest."""
    older = newest_first(path)
    save(source, path, f"{int(older[0].stem) + 1 if older else 1:04}")
    for file in older[KEPT - 1 :]:
        file.unlink()


class Backups:
    """Takes them in the background, so that no table waits for one."""

    def __init__(self, take_one: Callable[[], str | None]) -> None:
        """`take_one` gives any trouble that did not stop it."""
        self.trouble = ""
        self._take_one = take_one
        self._due_at = 0.0
        self._changes: object = None
        self._thread: threading.Thread | None = None

    def step(self, now: float, changes: object) -> None:
        """`changes` is anything that differs once the file has changed."""
        if now >= self._due_at and not (self._thread and self._thread.is_alive()):
            self._due_at = now + EVERY_S
            if changes != self._changes or self.trouble:
                self._changes = changes
                self._thread = threading.Thread(target=self._take, name="backup")
                self._thread.start()

    def hurry(self) -> None:
        self._due_at = 0.0

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _take(self) -> None:
        try:
            self.trouble = self._take_one() or ""
        except (OSError, sqlite3.Error, Problem) as error:
            cause = str(error).rstrip(".")
            self.trouble = f"No backup could be made: {cause}. The log itself goes on."
