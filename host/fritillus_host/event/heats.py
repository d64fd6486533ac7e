"""The games that are stages of a programme, and how far each has come."""

import json
from typing import NamedTuple

from fritillus.play.referee import Referee
from fritillus_host.event.file import Event
from fritillus_host.event.slips import FINAL, SEMI, Key


class Laps(NamedTuple):
    """The `heat` column of `games`."""

    programme: int
    stage: int
    played: int
    turns: list[int]  # by seat


def column(referee: Referee) -> str | None:
    key, laps = key_at(referee), referee.laps
    return (
        json.dumps(Laps(key.programme, key.stage, laps.played, laps.turns))
        if key and laps
        else None
    )


def key_at(referee: Referee) -> Key | None:
    """Of the slip that a table's game is for."""
    if not (laps := referee.laps):
        return None
    stage = SEMI if laps.semi else FINAL if laps.final else laps.number
    return Key(laps.programme, stage, referee.start["table"])


def key_of(event: Event, game: int) -> Key | None:
    """The same, for a row of `games`."""
    query = "SELECT heat, table_number FROM games WHERE id = ?"
    heat, table = event.db.execute(query, (game,)).fetchone()
    laps = heat and Laps(*json.loads(heat))
    return Key(laps.programme, laps.stage, table) if laps else None
