"""Records that reach the rules otherwise than from a table: from a copy, or a second time."""

import sqlite3
from collections.abc import Sequence

from fritillus_host.event import journals
from fritillus_host.event.file import Event
from fritillus_host.event.ingest import late_play
from fritillus_host.event.ingest.ledger import Ledger
from fritillus_host.event.journals import Stored

_WORKED_OUT = ("games", "actions", "takeovers", "replacements", "flags")


def add_records(
    event: Event, name: str, records: Sequence[Stored], rehearsal: bool = False
) -> int | None:
    """Those of a journal that the file lacks. Gives how many, or None if the two disagree."""
    row = event.db.execute("SELECT id, stored FROM journals WHERE name = ?", (name,)).fetchone()
    journal, end = row or (0, 0)
    known = dict(journals.stored(event.db, journal, records[0][0] if records else end))
    if any(known.get(slot) != data for slot, data in records if slot <= end):
        return None
    if lacking := [(slot, data) for slot, data in records if slot > end]:
        with event.writing():
            ledger = Ledger(event, name, rehearsal)
            for slot, data in lacking:
                ledger.add(slot, data)
            ledger.save()
    return len(lacking)


def add_records_of(copy: sqlite3.Connection, event: Event) -> int:
    """Whatever a copy of the same event has beyond the file's. Gives how many."""
    if copy.execute("SELECT value FROM meta WHERE name = 'id'").fetchone()[0] != event.id:
        return 0
    query = "SELECT name, (SELECT max(slot) FROM records WHERE journal = id) FROM journals"
    ends, added = dict(event.db.execute(query).fetchall()), 0
    for journal, name in copy.execute("SELECT id, name FROM journals WHERE NOT rehearsal"):
        if records := journals.stored(copy, journal, ends.get(name) or 0):
            added += add_records(event, name, records) or 0
    return added


def score_anew(event: Event) -> None:
    """Work out again all that follows from the records."""
    with event.writing():
        claimed = event.db.execute("SELECT uid FROM games WHERE claimed").fetchall()
        for table in _WORKED_OUT:
            event.db.execute(f"DELETE FROM {table}")
        event.db.execute("UPDATE journals SET audit = NULL")
        for name in event.column("SELECT name FROM journals ORDER BY id"):
            ledger = Ledger(event, name)
            for slot, data in journals.stored(event.db, ledger.id):
                ledger.score(slot, data)
            ledger.save(with_slips=False)  # a game that was taken over is not yet whole
        event.db.executemany("UPDATE games SET claimed = 1 WHERE uid = ?", claimed)
        # A pending void names its throw by a row of `actions`, and those have new numbers.
        event.db.execute(
            """UPDATE orders SET body = json_replace(body, '$.action', (
                   SELECT max(actions.id) FROM actions JOIN games ON games.id = actions.game
                   WHERE uid = json_extract(body, '$.game')
                       AND number = json_extract(body, '$.keep') + 1))
               WHERE answer IS NULL AND json_valid(body)"""
        )
        late_play.review_all(event)
