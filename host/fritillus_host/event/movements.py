"""Every change in a purse, in the games that count, found by replaying the records."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from fritillus.play.referee import Referee
from fritillus.store import record as kinds
from fritillus_host.event import plays
from fritillus_host.event.file import Event
from fritillus_host.event.ingest import late_play
from fritillus_host.event.journals import Journal, journals, records
from fritillus_host.event.plays import Play

_CAUSES = {
    kinds.START: "start",
    kinds.THROW: "throw",
    kinds.MOVE: "move",
    kinds.JOIN: "joining",
    kinds.STAND: "leaving",
    kinds.STOP: "stop",
    kinds.VOID: "void",
    kinds.ADJUST: "adjustment",
}


class Movement(NamedTuple):
    play: Play
    seat: int
    counters: int  # into that seat's purse
    cause: str
    detail: str = ""  # the verdict, or the desk's reason
    seq: int | None = None
    at: float | None = None


def movements(event: Event) -> Iterator[Movement]:
    """For each seat they add up to its gain. What lost records would explain comes last."""
    counted = {play.uid: play for play in plays.counted(event) if play.stakes}
    explained: dict[tuple[str, int], int] = defaultdict(int)
    for journal in sorted(journals(event), key=lambda one: (one.table_number, one.id)):
        for movement in _replayed(event, journal, counted):
            explained[movement.play.uid, movement.seat] += movement.counters
            yield movement
    for play in counted.values():
        for seat, purse in enumerate(json.loads(play.purses)):
            if rest := purse - play.starting_purse - explained[play.uid, seat]:
                yield Movement(play, seat, rest, "gap", "records are missing from the log")


def _replayed(event: Event, journal: Journal, counted: dict[str, Play]) -> Iterator[Movement]:
    db, referee, late_from = event.db, Referee(), late_play.first_late(event, journal.id)
    began = dict(db.execute("SELECT boot, began_at FROM boots WHERE journal = ?", (journal.id,)))
    taken = dict(db.execute("SELECT uid, seq FROM takeovers WHERE dead = ?", (journal.name,)))
    purses: dict[str, list[int]] = {}  # by uid, since a void can go back to an earlier game
    for record in records(event, journal.id):
        if referee.game:
            purses[referee.start["id"]] = referee.game.purses[:]
        late_play.follow(referee, record, late_from is not None and record.seq >= late_from)
        game, play = referee.game, counted.get(referee.start.get("id", ""))
        if not (game and play and referee.seq == record.seq and record.kind in _CAUSES):
            continue
        if record.seq > taken.get(play.uid, record.seq):
            continue
        before = purses.get(play.uid, [])
        before += [game.starting_purse] * (len(game.purses) - len(before))
        for seat, (now, then) in enumerate(zip(game.purses, before, strict=False)):
            if now != then:
                began_at = began.get(record.boot)
                at = began_at and began_at + record.uptime_ms / 1000
                told = referee.last.verdict if record.is_action and referee.last else None
                detail = str(told or record.body.get("reason", ""))
                yield Movement(play, seat, now - then, _CAUSES[record.kind], detail, record.seq, at)
