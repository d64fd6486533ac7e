"""The event file's tables, as numbered steps: a file in format N has had the first N.

To change the tables, add the next `NNN_what.sql` here and run `python -m tests.samples.make`.
Never edit a step that has been released.
"""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

from fritillus_host.event.migrations import to_slips

STEPS = sorted(Path(__file__).parent.glob("[0-9]*.sql"))
_THEN = {"004_seats_and_slips": to_slips.fill_in}  # what SQL alone cannot do plainly


def latest() -> int:
    return len(STEPS)


def format_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def apply(db: sqlite3.Connection) -> None:
    """Take the steps that this file lacks. Call inside a transaction."""
    for step in STEPS[format_of(db) :]:
        for statement in _statements(step.read_text("utf-8")):
            db.execute(statement)
        if then := _THEN.get(step.stem):
            then(db)
    db.execute(f"PRAGMA user_version = {latest()}")


def _statements(script: str) -> Iterator[str]:
    """One at a time, since `executescript` would end the transaction."""
    statement = ""
    for piece in script.split(";"):
        statement += piece + ";"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement
