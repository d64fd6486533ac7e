"""A second copy of all that a rebuild needs, kept seconds behind the event file.

It starts as a copy of the whole file. After that it follows what the organiser decides and what
the units send, but not the games and throws that are worked out from those.
"""

from collections.abc import Iterable
from pathlib import Path

from fritillus_host.event.file import Event, connect
from fritillus_host.event.keeping import backups

_ABOUT_UNITS = ("journals", "boots", "orders")
_EVER_GROWING = ("records", "photos")
_WORKED_OUT = ("games", "actions", "takeovers", "flags", "overtime")


def place_of(path: Path) -> Path:
    return backups.folder_of(path) / "shadow.db"


def decisions(event: Event) -> list[str]:
    """The tables that hold the organiser's decisions. A new table is taken for one of them."""
    tables = event.column("SELECT name FROM sqlite_master WHERE type = 'table'")
    return [name for name in tables if name not in (*_ABOUT_UNITS, *_EVER_GROWING, *_WORKED_OUT)]


class Shadow:
    """For any thread, one at a time. Raises OSError or sqlite3.Error, and is then of no use."""

    def __init__(self, event: Event, lasting: bool) -> None:
        """One that is not `lasting` is a temporary file."""
        self._place = place_of(event.path) if lasting else None
        if self._place:
            self._place.unlink(missing_ok=True)
            backups.check_room(event.db, event.path)
        self.db = connect(self._place or "", check_same_thread=False)
        self.db.execute("PRAGMA synchronous = OFF")
        event.db.backup(self.db)
        self.db.execute("PRAGMA journal_mode = MEMORY")

    @property
    def gone(self) -> bool:
        return self._place is not None and not self._place.exists()

    def follow(self, event: Event) -> None:
        with event.reading(), self.db:
            self.db.execute("BEGIN")
            had = dict(self.db.execute("SELECT id, stored FROM journals").fetchall())
            for journal, stored in event.db.execute("SELECT id, stored FROM journals").fetchall():
                if stored > (slot := had.get(journal, 0)):
                    self._copy(event, "records", "journal = ? AND slot > ?", (journal, slot))
            (photo,) = self.db.execute("SELECT coalesce(max(rowid), 0) FROM photos").fetchone()
            self._copy(event, "photos", "rowid > ?", (photo,), "rowid, *")
            self._copy(event, "games", "claimed")
            for table in (*decisions(event), *_ABOUT_UNITS):
                self.db.execute(f"DELETE FROM {table}")
                self._copy(event, table)

    def agrees_with(self, event: Event) -> bool:
        """Whether that file has every record here, and the same guests unless they were changed."""
        stamp, guests = "SELECT value FROM meta WHERE name = 'stamp'", "SELECT * FROM guests"
        same = [
            self.db.execute(query).fetchall() == event.db.execute(query).fetchall()
            for query in (stamp, guests)
        ]
        if same == [True, False]:
            return False
        query = "SELECT data FROM records WHERE journal = ? AND slot = ?"
        records = self.db.execute("SELECT journal, slot, data FROM records")
        return all(event.scalar(query, journal, slot) == data for journal, slot, data in records)

    def _copy(
        self,
        event: Event,
        table: str,
        where: str = "1",
        values: Iterable[int] = (),
        columns: str = "*",
    ) -> None:
        rows = event.db.execute(f"SELECT {columns} FROM {table} WHERE {where}", tuple(values))
        names = [column[0] for column in rows.description]
        marks = ", ".join("?" * len(names))
        self.db.executemany(f"REPLACE INTO {table} ({', '.join(names)}) VALUES ({marks})", rows)
