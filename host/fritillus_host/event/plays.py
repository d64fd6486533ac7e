"""Reading the games that were played. `ingest/games.py` writes them."""

from collections.abc import Iterator
from typing import NamedTuple

from fritillus_host.event.file import Event

_PLAYS = "plays LEFT JOIN seats USING (uid)"
_COUNTS = "set_aside = '' AND actions > 0"

# All that can change which games count, or whose they are, with no new record in their journal.
_GROUND = (
    "SELECT name, value FROM meta WHERE name IN ('id', 'opened_at', 'stamp')",
    "SELECT event FROM kin",
    "SELECT id FROM games WHERE claimed",
    "SELECT EXISTS (SELECT 1 FROM journals WHERE NOT rehearsal)",
    "SELECT id, name, table_number, seat FROM guests",
)
# A takeover changes a dead journal's number of games; a late hearing changes its boots' times.
_MARKS = """
    SELECT id, stored, seq, (SELECT count(*) FROM games WHERE journal = journals.id),
        (SELECT total(began_at) + total(opened_ms) FROM boots WHERE journal = journals.id)
    FROM journals"""


class Play(NamedTuple):
    """One game as it was played: a row of `plays`. Lists and options are JSON."""

    id: int
    uid: str
    journal: int
    table_number: int
    game: str
    revision: int
    options: str
    players: str
    stakes: bool
    starting_purse: int
    purses: str
    winners: str
    turn: int | None
    actions: int
    told: int  # the stamp of the last list of guests that its unit had
    first_action_at: float | None
    set_aside: str  # why it does not count, or nothing
    guests: str | None  # by seat, once anyone has played: see `seats`


def find(event: Event, play: int) -> Play:
    return next(event.rows(Play, f"{_PLAYS} WHERE id = ?", play))


def by_uid(event: Event, uid: str | None) -> Play | None:
    return next(event.rows(Play, f"{_PLAYS} WHERE uid = ?", uid), None)


def played_at(event: Event, table: int) -> Iterator[Play]:
    """Those that are set aside too."""
    return event.rows(Play, f"{_PLAYS} WHERE table_number = ? AND actions", table)


def last_at(event: Event, table: int) -> Play | None:
    source = f"{_PLAYS} WHERE table_number = ? AND {_COUNTS} ORDER BY id DESC LIMIT 1"
    return next(event.rows(Play, source, table), None)


def counted(event: Event) -> Iterator[Play]:
    return event.rows(Play, f"{_PLAYS} WHERE {_COUNTS} ORDER BY table_number, id")


def counted_on(event: Event, journal: int) -> Iterator[Play]:
    return event.rows(Play, f"{_PLAYS} WHERE journal = ? AND {_COUNTS}", journal)


def of_this_event(event: Event) -> Iterator[Play]:
    """Those that are set aside too."""
    return event.rows(Play, f"{_PLAYS} WHERE set_aside != 'other event' ORDER BY table_number, id")


def is_unfinished(event: Event, journal: int, uid: str | None) -> bool:
    query = f"SELECT 1 FROM plays WHERE journal = ? AND uid = ? AND turn IS NOT NULL AND {_COUNTS}"
    return bool(event.scalar(query, journal, uid))


def any_on(event: Event, journal: int) -> bool:
    return bool(event.scalar(f"SELECT 1 FROM plays WHERE journal = ? AND {_COUNTS}", journal))


def count(event: Event) -> int:
    return int(event.scalar(f"SELECT count(*) FROM plays WHERE {_COUNTS}"))


def tables_that_played(event: Event) -> set[int]:
    return set(event.column(f"SELECT DISTINCT table_number FROM plays WHERE {_COUNTS}"))


def first_ended_at(event: Event) -> float | None:
    at: float | None = event.scalar(f"SELECT min(last_action_at) FROM plays WHERE {_COUNTS}")
    return at


def count_unfinished(event: Event) -> int:
    return int(event.scalar(f"SELECT count(*) FROM plays WHERE {_COUNTS} AND turn IS NOT NULL"))


def count_set_aside(event: Event) -> dict[str, int]:
    """By reason."""
    query = "SELECT set_aside, count(*) FROM plays WHERE set_aside != '' AND actions GROUP BY 1"
    return dict(event.db.execute(query).fetchall())


def ground(event: Event) -> object:
    """Differs whenever any unit's games may have to be added up again."""
    return [tuple(row) for query in _GROUND for row in event.db.execute(query)]


def marks(event: Event) -> dict[int, object]:
    """By journal: differs whenever that one's games may have to be added up again."""
    return {row[0]: tuple(row) for row in event.db.execute(_MARKS)}
