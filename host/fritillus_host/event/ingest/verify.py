"""Replays every record from the beginning, and holds the file's results against the replay."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from sqlite3 import Row

from fritillus.store import record as kinds
from fritillus_host.event import heats
from fritillus_host.event.file import Event
from fritillus_host.event.ingest.audit import BRANCH, Audit, Scored, missing
from fritillus_host.event.journals import excused, findings
from fritillus_host.messages.wording import counted

_GAME_COLUMNS = "purses, pot, turn, winners, actions, heat"
_LEAVE_A_GAME = (kinds.START, kinds.STOP, kinds.VOID, kinds.TAKEOVER)

_Results = dict[str, tuple[int, tuple[object, ...]]]  # by uid: its last seq, and those columns


@dataclass
class Report:
    journals: int = 0
    records: int = 0
    throws: int = 0
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # worth knowing, but nothing is wrong


def verify(event: Event) -> Report:
    report = Report()
    with event.reading():
        event.check()
        for journal in event.db.execute("SELECT * FROM journals ORDER BY table_number").fetchall():
            who = f"Table {journal['table_number']} (unit {journal['name']})"
            report.journals += 1
            report.faults += [f"{who}: {text}" for text in _faults(event, journal, report)]
            report.notes += [f"{who}: {text}" for text in _notes(event, journal)]
        report.faults += _void_faults(event)
    return report


def _faults(event: Event, journal: Row, report: Report) -> Iterator[str]:
    audit = Audit(event, journal["id"])
    query = "SELECT slot, data FROM records WHERE journal = ? ORDER BY slot"
    logged = _logged_actions(event, journal["id"])
    row = next(logged, None)
    results: _Results = {}
    for slot, data in event.db.execute(query, (journal["id"],)):
        if kinds.kind_of(data) in _LEAVE_A_GAME:
            results |= _result(audit)
        record, action = audit.enter(slot, data)
        report.records += 1
        if action is None:
            continue
        report.throws += record.kind == kinds.THROW
        while row and row.seq < record.seq:
            if not audit.astray:
                yield f"the log has an action {row.seq} that is in no record"
            row = next(logged, None)
        if row is None or row.seq > record.seq:
            yield f"record {record.seq} is missing from the list of throws and moves"
            continue
        # Wording may improve from one release to the next; what happened may not.
        if not audit.astray and row._replace(name=action.name, story=action.story) != action:
            yield f"the log's account of record {record.seq} differs from the replay"
        row = next(logged, None)
    yield from _result_faults(event, journal["id"], results | _result(audit))
    if audit.referee.seq < journal["seq"]:
        yield missing(audit.referee.seq + 1, journal["seq"])
    elif row:
        yield f"the log has an action {row.seq} that is in no record"
    for finding in audit.findings:
        if not excused(event, journal["id"], finding):
            yield finding.text


def _logged_actions(event: Event, journal: int) -> Iterator[Scored]:
    query = f"""SELECT {", ".join(Scored._fields)} FROM actions
                WHERE game IN (SELECT id FROM games WHERE journal = :journal
                               UNION SELECT games.id FROM games JOIN takeovers USING (uid))
                    AND journal = :journal ORDER BY id"""
    return map(Scored._make, event.db.execute(query, {"journal": journal}))


def _result(audit: Audit) -> _Results:
    referee, game = audit.referee, audit.referee.game
    if game is None or audit.astray:
        return {}
    replayed = (json.dumps(game.purses), game.pot, game.turn, json.dumps(game.winners))
    return {referee.start["id"]: (referee.seq, (*replayed, referee.actions, heats.column(referee)))}


def _result_faults(event: Event, journal: int, results: _Results) -> Iterator[str]:
    """The purses in `games` are what the standings add up. Test games are not added."""
    query = f"SELECT journal, aside, {_GAME_COLUMNS} FROM games WHERE uid = ?"
    for uid, (seq, expected) in results.items():
        row = event.db.execute(query, (uid,)).fetchone()
        if row is None or (row[0] == journal and row[1] != "test" and row[2:] != expected):
            yield f"the log's result of the game up to record {seq} differs from the replay"


def _void_faults(event: Event) -> Iterator[str]:
    """A game's actions that were not voided are exactly those that its state counts."""
    rows = event.db.execute(
        """SELECT table_number, uid FROM games JOIN actions ON actions.game = games.id
           WHERE aside = '' AND games.journal NOT IN (SELECT journal FROM flags)
               AND uid NOT IN (SELECT uid FROM takeovers)
           GROUP BY games.id HAVING sum(NOT voided) != games.actions"""
    )
    for table, uid in rows:
        yield f"Table {table} (game {uid}): the throws marked as voided do not match the records"


def _notes(event: Event, journal: Row) -> Iterator[str]:
    if (unsent := journal["table_seq"] - journal["seq"]) > 0:
        more = counted(unsent, "more record")
        yield f"the unit still had {more}; plug it in and run `fritillus log`"
    for finding in findings(event, journal["id"]):
        if finding.kind == BRANCH and not excused(event, journal["id"], finding):
            yield finding.text
