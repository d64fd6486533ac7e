"""Puts an event together in memory from whatever is sound.

The newest sound backup comes first. The shadow adds what has happened since, and so does whatever
can still be read of the damaged file. The tables hold the rest, and send it when the logger asks.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from fritillus_host.event import boots
from fritillus_host.event.file import FAULTS, Event, connect, read_alone
from fritillus_host.event.ingest import late_play
from fritillus_host.event.ingest.audit import Audit
from fritillus_host.event.ingest.ledger import Ledger
from fritillus_host.event.keeping import backups, shadow
from fritillus_host.messages.errors import Problem

_UNSENT = "the log was rebuilt before the table answered; check it, and ask again if need be"


class _Remains:
    """A copy of the event that may be damaged anywhere, or in an older format."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.all_read = True  # by the last query
        with suppress(*FAULTS):
            db.execute("PRAGMA writable_schema = ON")  # lets SQLite read a file cut short
        meta = dict(map(tuple, self.rows("SELECT name, value FROM meta")))
        self.id = meta.get("id")
        self.stamp = meta["stamp"] if isinstance(meta.get("stamp"), int) else 0

    def rows(self, query: str, *values: object) -> Iterator[Any]:
        """As many as can be read before the damage."""
        self.all_read = False
        with suppress(*FAULTS):
            yield from self._db.execute(query, values)
            self.all_read = True

    @property
    def sound(self) -> bool:
        return [row[0] for row in self.rows("PRAGMA quick_check(1)")] == ["ok"]


def salvage(path: Path, shadow_db: sqlite3.Connection | None = None) -> Event:
    """`shadow_db` is the running logger's; without it, the one left on the disk is read."""
    with ExitStack() as stack:

        def remains_at(file: Path) -> _Remains | None:
            with suppress(*FAULTS):
                if file.is_file() and file.stat().st_size:
                    return _Remains(stack.enter_context(closing(connect(file))))
            return None

        recent = _Remains(shadow_db) if shadow_db else remains_at(shadow.place_of(path))
        recent = recent if recent and recent.id and recent.sound else None
        wreck = remains_at(path)
        if wreck and recent and wreck.id != recent.id:
            wreck = None  # another event's file, or past reading
        sources = [source for source in (wreck, recent) if source]
        event = _from_backup(path, sources[-1].id if sources else None)
        _put_together(event, sources, recent)
        return event


def scored_anew(sound: Event) -> Event:
    """A copy in memory, in which all that follows from the records is worked out again."""
    event, source = Event.in_memory(sound.path), _Remains(sound.db)
    _put_together(event, [source], source)
    return event


def _put_together(event: Event, sources: list[_Remains], recent: _Remains | None) -> None:
    # Anything read from a wreck may be garbled, so the shadow is preferred unless it is older.
    witnesses = [recent] if recent and recent.stamp >= sources[0].stamp else sources
    with event.writing():
        for source in reversed(witnesses):
            _take_decisions(source, event)
        for source in witnesses:
            _take_notes(source, event)
        if not recent:  # such an order may since have been withdrawn
            event.db.execute("UPDATE orders SET answer = ? WHERE answer IS NULL", (_UNSENT,))
        for source in reversed(sources):
            _take_records(source, event, trusted=source is recent)
        for source in witnesses:
            for (uid,) in source.rows("SELECT uid FROM games WHERE claimed"):
                event.db.execute("UPDATE games SET claimed = 1 WHERE uid = ?", (uid,))
        _aim_voids(event)
        late_play.review_all(event)


def _from_backup(path: Path, event_id: str | None) -> Event:
    for backup in backups.newest_first(path):
        with suppress(Problem, *FAULTS), closing(read_alone(backup)) as db:
            event = Event.in_memory(path, db)
            event.check()
            if event_id in (None, event.id):
                return event
    return Event.in_memory(path)


def _take_decisions(source: _Remains, event: Event) -> None:
    if source.stamp < event.stamp:
        return
    opened_at = event.opened_at
    for table in shadow.decisions(event):
        rows = list(source.rows(f"SELECT * FROM {table}"))
        if source.all_read and table != "meta":
            event.db.execute(f"DELETE FROM {table}")
        for row in rows:
            with suppress(*FAULTS):
                event.insert(table, dict(row), "REPLACE")
    if event.opened_at != opened_at:
        boots.forget_opening(event)


def _ledgers(source: _Remains, event: Event) -> Iterator[tuple[Any, Ledger]]:
    """Each journal's row there, and its ledger here."""
    for row in source.rows("SELECT * FROM journals ORDER BY id"):
        yield row, Ledger(event, str(row["name"]), bool(row["rehearsal"]))


def _take_notes(source: _Remains, event: Event) -> None:
    """What only the laptop knew of each unit: its times, its photos and its orders."""
    same_opening = [event.opened_at] == [
        value for (value,) in source.rows("SELECT value FROM meta WHERE name = 'opened_at'")
    ]
    for journal, ledger in _ledgers(source, event):
        there, here = journal["id"], {"journal": ledger.id}
        if isinstance(journal["heard_at"], float) and isinstance(journal["table_seq"], int):
            ledger.note_heard(journal["heard_at"], journal["table_seq"])
        query = "SELECT boot, began_at, opened_ms FROM boots WHERE journal = ? AND exact"
        for boot, began_at, opened_ms in source.rows(query, there):
            if isinstance(boot, int) and isinstance(began_at, float):
                boots.note_heard(event, ledger.id, boot, began_at)
                if same_opening and isinstance(opened_ms, float):
                    boots.note_opening(event, ledger.id, boot, opened_ms)
        for photo in source.rows("SELECT * FROM photos WHERE journal = ?", there):
            event.insert("photos", dict(photo) | here, "INSERT OR IGNORE")
        query = "SELECT * FROM orders WHERE journal = ? AND typeof(id) = 'integer' ORDER BY rowid"
        for order in source.rows(query, there):
            event.insert("orders", dict(order) | here, "INSERT OR IGNORE")
            # Never back to pending, or the table would carry it out twice.
            update = "UPDATE orders SET answer = coalesce(?, answer) WHERE id = ?"
            event.db.execute(update, (order["answer"], order["id"]))


def _take_records(source: _Remains, event: Event, trusted: bool) -> None:
    """If not `trusted`, only those that follow on and agree with the rules."""
    query = "SELECT slot, data FROM records WHERE journal = ? AND slot > ? ORDER BY slot"
    for journal, ledger in _ledgers(source, event):
        trial = Audit(event, ledger.id, ledger.audit.save())
        for slot, data in source.rows(query, journal["id"], ledger.stored):
            if not (isinstance(slot, int) and slot > ledger.stored and isinstance(data, bytes)):
                break
            if not trusted:
                trial.enter(slot, data)
                if trial.findings:
                    break
            ledger.add(slot, data)
        ledger.save()


def _aim_voids(event: Event) -> None:
    """A pending void names its throw by a row of `actions`, and those have been numbered anew."""
    event.db.execute(
        """UPDATE orders SET body = json_replace(body, '$.action', (
               SELECT max(actions.id) FROM actions JOIN games ON games.id = actions.game
               WHERE uid = json_extract(body, '$.game')
                   AND number = json_extract(body, '$.keep') + 1))
           WHERE answer IS NULL AND json_valid(body)"""
    )
