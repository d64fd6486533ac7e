"""What the file knows of each unit's journal, and of the faults found in it."""

import hashlib
import sqlite3
from collections.abc import Iterator
from typing import Literal, NamedTuple

from fritillus.store.record import Record, decode
from fritillus.wire.frames import unit_id
from fritillus_host.event.file import Event
from fritillus_host.event.ingest.audit import BRANCH, GAP, Finding

Stored = tuple[int, bytes]  # the position after a record's last slot, and its bytes


class Journal(NamedTuple):
    id: int
    name: str  # chip id, a hyphen, journal id
    rehearsal: bool
    table_number: int
    seq: int  # of the last record stored
    table_seq: int  # of the last that the unit said it had
    heard_at: float | None


def journals(event: Event) -> list[Journal]:
    """Real units before a rehearsal's, and the latest heard first."""
    return list(event.rows(Journal, "journals ORDER BY rehearsal, heard_at DESC"))


def name_of(event: Event, journal: int) -> str | None:
    name: str | None = event.scalar("SELECT name FROM journals WHERE id = ?", journal)
    return name


def name_for(chip_id: bytes, journal_id: int) -> str:
    return f"{unit_id(chip_id).hex()}-{journal_id:08x}"


def phone_chip(event_id: str, table: int) -> bytes:
    """The chip id under which that table's phone is logged."""
    return hashlib.sha256(f"phone {event_id} {table}".encode()).digest()[:6]


def last_of_chip(event: Event, chip_id: bytes) -> tuple[int, list[Stored]] | None:
    """The id and the records of the journal that this chip wrote in last."""
    query = "SELECT id, name FROM journals WHERE name LIKE ? ORDER BY id DESC"
    row = event.db.execute(query, (f"{chip_id.hex()}%",)).fetchone()
    return (int(row["name"][-8:], 16), stored(event.db, row["id"])) if row else None


def stored(db: sqlite3.Connection, journal: int, from_slot: int = 0) -> list[Stored]:
    query = "SELECT slot, data FROM records WHERE journal = ? AND slot >= ? ORDER BY slot"
    return [(slot, data) for slot, data in db.execute(query, (journal, from_slot))]


def records(event: Event, journal: int, order: Literal["ASC", "DESC"] = "ASC") -> Iterator[Record]:
    """Those that can be read. The audit tells of the rest."""
    query = f"SELECT data FROM records WHERE journal = ? ORDER BY slot {order}"
    for (data,) in event.db.execute(query, (journal,)):
        try:
            yield decode(data)
        except ValueError:
            continue


def any_real(event: Event) -> bool:
    return bool(event.scalar("SELECT 1 FROM journals WHERE NOT rehearsal"))


def findings(event: Event, journal: int) -> list[Finding]:
    return list(event.rows(Finding, "flags WHERE journal = ? ORDER BY rowid", journal))


def flag(event: Event, journal: int, finding: Finding) -> None:
    event.insert("flags", {"journal": journal, **finding._asdict()})


def faulty_tables(event: Event) -> list[int]:
    """Those with a gap or a disagreement."""
    query = "SELECT table_number FROM flags JOIN journals ON id = journal WHERE kind != ?"
    return event.column(query, BRANCH)


def excused(event: Event, journal: int, finding: Finding) -> bool:
    """It concerns an earlier event: a takeover there, or first records written over there."""
    if finding.kind == BRANCH:
        query = """SELECT set_aside FROM takeovers JOIN journals ON name = dead
                   JOIN plays ON plays.uid = takeovers.uid || '/' || dead
                   WHERE journals.id = ? AND takeovers.seq + 1 = ?"""
        return bool(event.scalar(query, journal, finding.seq) == "other event")
    if (finding.seq, finding.kind) != (1, GAP):
        return False
    query = "SELECT set_aside FROM plays WHERE journal = ? ORDER BY id LIMIT 1"
    return bool(event.scalar(query, journal) == "other event")
