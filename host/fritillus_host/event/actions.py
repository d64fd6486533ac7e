"""Reading the throws and moves. `ingest/ledger.py` writes them."""

from collections.abc import Iterator
from typing import NamedTuple

from fritillus_host.event.file import Event

_THROWN = "faces IS NOT NULL AND NOT voided"
_OF_UID = "game = (SELECT id FROM games WHERE uid = ?)"


class Action(NamedTuple):
    """A throw or a move, as logged. The first migration explains the columns."""

    id: int
    game: int
    number: int
    journal: int
    seq: int
    seat: int
    dice: str | None
    faces: str | None
    move: str | None
    source: str
    name: str
    story: str
    gain: int
    pot: int
    voided: bool
    late: bool  # made after the finish
    at: float | None
    exact: bool  # if not, `at` is the latest that it can have been


class Throw(NamedTuple):
    """As little of an `Action` as statistics need, since they read every one."""

    journal: int
    seat: int
    dice: str | None
    faces: str
    source: str
    effect: str
    gain: int
    pot: int
    at: float | None
    exact: bool


def find(event: Event, action: int) -> Action | None:
    return next(event.rows(Action, "deeds WHERE id = ?", action), None)


def of_game(event: Event, game: int, moves: bool) -> Iterator[Action]:
    """Voided ones too."""
    wanted = "game = ? AND (faces IS NOT NULL OR ?)"
    return event.rows(Action, f"deeds WHERE {wanted} ORDER BY id", game, moves)


def throws_of(event: Event, game: int) -> Iterator[Throw]:
    """Those that count."""
    return event.rows(Throw, f"deeds WHERE game = ? AND {_THROWN} AND NOT late ORDER BY id", game)


def last_throw(event: Event, uid: str | None) -> Action | None:
    source = f"deeds WHERE {_OF_UID} AND {_THROWN} ORDER BY id DESC LIMIT 1"
    return next(event.rows(Action, source, uid), None)


def latest_at(event: Event, table: int, before: int, most: int) -> list[Action]:
    """Latest first."""
    ids = """SELECT id FROM actions
             WHERE id < ? AND game IN (SELECT id FROM games WHERE table_number = ?)
             ORDER BY id DESC LIMIT ?"""
    source = f"deeds WHERE id IN ({ids}) ORDER BY id DESC"
    return list(event.rows(Action, source, before, table, most))


def with_effect(event: Event, effect: str, after: int, since: float) -> list[Action]:
    """Throws that arrived after row `after`, and were made after the time `since`."""
    source = f"deeds WHERE id > ? AND effect = ? AND {_THROWN} AND at > ? ORDER BY id"
    return list(event.rows(Action, source, after, effect, since))


def newest(event: Event) -> int:
    return int(event.scalar("SELECT max(id) FROM actions") or 0)


def is_voided(event: Event, action: int) -> bool:
    return bool(event.scalar("SELECT voided FROM actions WHERE id = ?", action))


def counts(event: Event, action: int) -> bool:
    query = """SELECT 1 FROM deeds JOIN plays ON plays.id = deeds.game
               WHERE deeds.id = ? AND NOT voided AND NOT late AND set_aside = '' """
    return bool(event.scalar(query, action))


def count_all(event: Event) -> tuple[int, int]:
    """Throws, and moves."""
    throws, moves = event.db.execute("SELECT count(faces), count(move) FROM actions").fetchone()
    return throws, moves


def count_throws_from(event: Event, action: Action) -> int:
    """This one and those after it in its game."""
    query = f"SELECT count(*) FROM actions WHERE game = ? AND id >= ? AND {_THROWN}"
    return int(event.scalar(query, action.game, action.id))


def count_voided_throws(event: Event) -> int:
    query = """SELECT count(*) FROM plays JOIN deeds ON deeds.game = plays.id
               WHERE set_aside = '' AND voided AND NOT late AND faces IS NOT NULL"""
    return int(event.scalar(query))


def since_opening(event: Event, uid: str, last: int, opened_at: float) -> list[float]:
    """How many seconds after the ball's opening a game's first and `last` actions were made."""
    since = "coalesce((uptime_ms - opened_ms) / 1000.0, at - ?)"
    query = f"SELECT {since} FROM deeds WHERE {_OF_UID} AND number IN (1, ?) AND NOT voided"
    return [seconds for seconds in event.column(query, opened_at, uid, last) if seconds is not None]
