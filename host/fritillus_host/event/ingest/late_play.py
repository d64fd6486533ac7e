"""Play after the finish. It is stored like any other, but the results stay as they stood.

The finish is fixed as a *deadline* on each unit's own clock, so that the laptop's cannot move it.
From a journal's first late record on, only the desk's corrections count, and the rest of a heat
that was under way. A boot that the laptop never heard has no deadline: its play counts, and is a
*doubt* until the organiser has spoken.
"""

import json
from contextlib import suppress
from typing import NamedTuple

from fritillus.play.referee import Referee
from fritillus.store import record as kinds
from fritillus.store.record import Record
from fritillus_host.event import journals
from fritillus_host.event.file import Event
from fritillus_host.event.ingest import filing
from fritillus_host.event.ingest.audit import NONSENSE

_HEARING_MS = 5000  # a table that is in reach stops within this, and plays fairly until it does
_NEVER_MS = 2**32
_ALTER_RESULT = (*kinds.ACTIONS, kinds.VOID, kinds.STAND, kinds.JOIN, kinds.START)


class Doubt(NamedTuple):
    """Play between two restarts of a unit, which may have come after the finish."""

    journal: int
    boot: int
    table_number: int
    actions: int


def review(event: Event, journal: int) -> None:
    """Bring one journal's rows of `overtime` up to date with its records and its boots."""
    if (closing_at := event.closing_at) is None:
        return
    event.db.execute(
        """INSERT OR IGNORE INTO deadlines (name, boot, deadline_ms)
           SELECT name, boot, 1000 * (? - began_at) FROM boots JOIN journals ON id = journal
           WHERE journal = ? AND exact""",
        (closing_at, journal),
    )
    event.db.execute("DELETE FROM overtime WHERE journal = ?", (journal,))
    timely, late = _around_the_finish(event, journal)
    if not any(record.kind in _ALTER_RESULT for record in late):
        return
    referee = Referee()
    for record in timely:
        follow(referee, record)
    for record in late:
        follow(referee, record, late=True)
        if record.kind == kinds.START:
            with suppress(*NONSENSE):
                _store(event, journal, record.body["start"]["id"], {"seq": late[0].seq})
    if (game := referee.game) and not referee.laps:
        if game.turn is not None:
            game.stop()
        row = {"purses": json.dumps(game.purses), "winners": json.dumps(game.winners)}
        stood: dict[str, object] = {**row, "seq": late[0].seq, "actions": referee.actions}
        _store(event, journal, referee.start["id"], stood)


def review_all(event: Event) -> None:
    event.db.execute("DELETE FROM overtime")
    for journal in event.column("SELECT id FROM journals"):
        review(event, journal)
    filing.follow_all(event)


def set_finish(event: Event, closing_at: float | None) -> None:
    event.closing_at, event.given_up = closing_at, []
    event.db.execute("DELETE FROM deadlines")
    # What is in the log already is in time, even if a clock has dated it in the future.
    event.db.execute(
        """INSERT INTO deadlines (name, boot, deadline_ms)
           SELECT name, boot, uptime_ms FROM boots JOIN journals ON id = journal
           WHERE exact AND began_at + uptime_ms / 1000.0 > ?""",
        (closing_at,),
    )
    review_all(event)


def follow(referee: Referee, record: Record, late: bool = False) -> None:
    """Enter a record as far as it counts. After nonsense, wait for the next whole state."""
    try:
        if not late or _corrects(referee, record) or (referee.in_heat and not record.holds_game):
            referee.enter(record)
    except NONSENSE:
        if not late:
            referee.clear()


def first_late(event: Event, journal: int) -> int | None:
    """The seq from which this journal's play does not count."""
    seq: int | None = event.scalar("SELECT min(seq) FROM overtime WHERE journal = ?", journal)
    return seq


def doubts(event: Event) -> list[Doubt]:
    source = """(
        SELECT boots.journal, boots.boot, journals.table_number, (
            SELECT count(*) FROM plays JOIN deeds ON deeds.game = plays.id
            WHERE plays.journal = boots.journal AND set_aside = '' AND NOT late AND NOT voided
                AND deeds.journal = boots.journal AND deeds.boot = boots.boot
                AND coalesce(at > ?, 1)) AS actions
        FROM boots JOIN journals ON id = journal
        WHERE NOT exact AND (name, boot) NOT IN (SELECT name, boot FROM deadlines)
            AND coalesce(began_at + uptime_ms / 1000.0 > ?, 1)
    ) WHERE actions ORDER BY table_number, journal, boot"""
    closing_at = event.closing_at
    if closing_at is None or closing_at > event.clock.wall():
        return []
    return list(event.rows(Doubt, source, closing_at, closing_at))


def settle(event: Event, doubt: Doubt, in_time: bool) -> None:
    name = journals.name_of(event, doubt.journal)
    row = {"name": name, "boot": doubt.boot, "deadline_ms": _NEVER_MS if in_time else -1}
    event.insert("deadlines", row)
    review(event, doubt.journal)
    filing.follow_all(event, doubt.table_number)


def late_actions(event: Event) -> dict[int, int]:
    """By table: how many throws and moves came after the finish."""
    query = """SELECT table_number, count(*) FROM overtime JOIN plays ON plays.id = overtime.game
               JOIN deeds ON deeds.game = plays.id
               WHERE late AND set_aside IN ('', 'late') GROUP BY 1 ORDER BY 1"""
    return dict(event.db.execute(query).fetchall())


def _around_the_finish(event: Event, journal: int) -> tuple[list[Record], list[Record]]:
    """The records from the last whole state before the finish; and those after the finish."""
    deadline = event.db.execute(
        """SELECT boot, deadline_ms FROM boots JOIN journals ON id = journal
           JOIN deadlines USING (name, boot)
           WHERE journal = ? AND uptime_ms > deadline_ms ORDER BY boot""",
        (journal,),
    ).fetchone()
    if deadline is None:
        return [], []
    boot, deadline_ms = deadline
    records: list[Record] = []
    cut = 0  # how many, from the latest back, are late
    for record in journals.records(event, journal, "DESC"):
        records.append(record)
        if (record.boot, record.uptime_ms) > (boot, deadline_ms):
            cut = len(records)
        elif record.holds_game:
            break
    records.reverse()
    cut = len(records) - cut
    for at, record in enumerate(records[cut:], cut):
        if (record.boot, record.uptime_ms) > (boot, deadline_ms + _HEARING_MS):
            break
        if _closes(record):
            cut = at
            break
    return records[:cut], records[cut:]


def _corrects(referee: Referee, record: Record) -> bool:
    """Whether it is the desk's doing, to the game as it stood at the finish."""
    body = record.body
    if record.kind not in (kinds.ADJUST, kinds.VOID) or "order" not in body:
        return record.kind == kinds.TAKEOVER
    return bool(body["game"] == referee.start.get("id") and body.get("keep", 0) <= referee.actions)


def _closes(record: Record) -> bool:
    changes = record.body.get("changes")
    return isinstance(changes, dict) and bool(changes.get("closed"))


def _store(event: Event, journal: int, uid: str, stood: dict[str, object]) -> None:
    """Unless a spare has the game now, and its journal decides."""
    if game := event.scalar("SELECT id FROM games WHERE uid = ? AND journal = ?", uid, journal):
        event.insert("overtime", {"game": game, "journal": journal} | stood, "REPLACE")
