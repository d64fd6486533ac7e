"""The games that are heats, and how far each has come."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from fritillus.play.referee import Referee
from fritillus_host.event.file import Event
from fritillus_host.event.plays import Play

FINAL = 0  # it has no fixed number, since the plan may lose a heat


class Laps(NamedTuple):
    """The `heat` column of `games`."""

    programme: int
    number: int  # or FINAL
    played: int
    turns: list[int]  # by seat


def column(referee: Referee) -> str | None:
    if not (laps := referee.laps):
        return None
    number = FINAL if laps.final else laps.number
    return json.dumps(Laps(laps.programme, number, laps.played, laps.turns))


def counted(event: Event, programme: int) -> Iterator[tuple[Play, Laps]]:
    """In the order in which they reached the log."""
    query = f"""SELECT heat, {", ".join(Play._fields)} FROM heats
                WHERE set_aside = '' AND actions ORDER BY id"""
    for heat, *play in event.db.execute(query):
        if (laps := Laps(*json.loads(heat))).programme == programme:
            yield Play(*play), laps


def mark(event: Event) -> tuple[object, ...]:
    """Stays the same while nothing arrives but throws that neither begin nor end a heat."""
    query = """SELECT count(*), count(turn),
                   (SELECT sum(seq) FROM journals) - (SELECT coalesce(max(id), 0) FROM actions)
               FROM heats WHERE set_aside = '' AND actions"""
    return event.stamp, *event.db.execute(query).fetchone()
