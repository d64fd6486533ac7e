"""Writing a whole and sound copy of an event's file."""

import shutil
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

SIDE_FILES = ("-wal", "-shm", "-journal")  # what SQLite keeps beside a file in use
_SPARE_COPIES = 3  # a backup must not be what fills the disk
_SCANNER_PAUSES_S = (0.02, 0.1, 0.4)


def backups_of(path: Path) -> Path:
    return path.with_name(path.name + ".backups")


def save(
    source: sqlite3.Connection,
    target: Path,
    synced: bool = True,
    unharmed: Callable[[], bool] = lambda: True,
) -> None:
    """Raises OSError or sqlite3.Error, and then leaves `target` as it was."""
    target.parent.mkdir(exist_ok=True)
    query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    if shutil.disk_usage(target.parent).free < _SPARE_COPIES * source.execute(query).fetchone()[0]:
        raise OSError("the disk is nearly full")
    draft = target.with_name("unfinished")
    try:
        write_copy(source, draft, synced)
        if unharmed():
            _rename(draft, target)
    finally:
        with suppress(PermissionError):
            draft.unlink(missing_ok=True)


def _rename(draft: Path, target: Path) -> None:
    """Windows renames no file that is open, and a virus scanner opens each new one for a moment."""
    for pause_s in _SCANNER_PAUSES_S:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause_s)
    draft.replace(target)


def write_copy(source: sqlite3.Connection, target: Path, synced: bool = True) -> None:
    for ending in (*SIDE_FILES, ""):
        Path(f"{target}{ending}").unlink(missing_ok=True)
    with closing(sqlite3.connect(target)) as copy:
        copy.execute("PRAGMA fullfsync = ON" if synced else "PRAGMA synchronous = OFF")
        source.backup(copy)
        if copy.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            damage = sqlite3.DatabaseError("the copy is damaged")
            damage.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
            raise damage
        copy.execute("PRAGMA journal_mode = WAL")
