"""Throws, standings, heats or movements of counters, as a file for other programs."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from functools import lru_cache
from typing import IO, Any

from fritillus_host.event import Event, actions, plays
from fritillus_host.event.movements import movements
from fritillus_host.event.names import Names
from fritillus_host.event.slips import FINAL, SEMI
from fritillus_host.results import spreadsheets
from fritillus_host.results.contest import contest
from fritillus_host.results.names import unit_names
from fritillus_host.results.spreadsheets import Rows, Value
from fritillus_host.results.standings import standings
from fritillus_host.results.workbooks import write_workbook

MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "jsonl": "application/jsonl",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

_THROW_COLUMNS = {
    "time": 20,
    "table": 7,
    "seq": 8,
    "game": 19,
    "player": 26,
    "faces": 11,
    "source": 11,
    "verdict": 46,
    "pot": 6,
    "voided": 8,
    "gain": 6,
    "dice": 6,
    "set_aside": 11,
    "time_is": 10,
    "unit": 18,
    "game_id": 26,
}
_STANDING_COLUMNS = {
    "ranking": 10,
    "place": 7,
    "name": 30,
    "table": 7,
    "counters": 10,
    "wins": 7,
    "games": 7,
    "points": 8,
}
_HEAT_COLUMNS = {
    "heat": 10,
    "table": 7,
    "name": 30,
    "turns": 7,
    "result": 8,
    "points": 8,
    "source": 8,
}
_COUNTER_COLUMNS = {
    "time": 20,
    "table": 7,
    "seq": 8,
    "game": 19,
    "player": 26,
    "counters": 10,
    "cause": 12,
    "detail": 46,
    "player_id": 12,
    "game_id": 26,
}


def write(
    event: Event,
    file: IO[bytes],
    format: str,
    kind: str = "throws",
    separator: str = ",",
    counting: Callable[[Iterable[Any]], Iterable[Any]] = iter,
) -> None:
    """`format` is one of MEDIA_TYPES. A workbook is slow, so its rows pass through `counting`."""
    with event.reading():
        if format == "xlsx":
            rows = _rows(event, kind)
            write_workbook(replace(rows, values=counting(rows.values)), file)
            return
        ending = "\r\n" if format == "csv" else "\n"
        for line in lines(event, format, kind, separator):
            file.write((line[:-1] + ending).encode())


def lines(event: Event, format: str, kind: str = "throws", separator: str = ",") -> Iterator[str]:
    """The same for the two formats that are text, each line ending in a newline."""
    if format == "csv":
        return spreadsheets.csv_lines(_rows(event, kind), separator)
    return spreadsheets.json_lines(_rows(event, kind))


def _rows(event: Event, kind: str) -> Rows:
    """Nothing is read until its rows are asked for."""
    return {
        "throws": Rows("Throws", _THROW_COLUMNS, _throws(event, moves=False)),
        "moves": Rows("Throws", _THROW_COLUMNS | {"move": 12}, _throws(event, moves=True)),
        "standings": Rows("Standings", _STANDING_COLUMNS, _standings(event)),
        "counters": Rows("Counters", _COUNTER_COLUMNS, _counters(event)),
        "heats": Rows("Heats", _HEAT_COLUMNS, _heats(event)),
    }[kind]


def _standings(event: Event) -> Iterator[tuple[Value, ...]]:
    for ranking, rows in zip(("counters", "wins"), standings(event), strict=True):
        for row in rows:
            counters = row.counters if ranking == "counters" else None
            yield ranking, row.place, row.name, row.table, counters, row.wins, row.games, None
    so_far = contest(event)
    for one in so_far.by_points if so_far else ():
        games, points = len(one.heats), round(float(one.points), 2)
        yield "points", one.place, one.name, one.table, None, None, games, points
    for one in so_far.final if so_far else ():
        yield "final", one.place, one.name, one.table, int(one.points), None, None, None


def _heats(event: Event) -> Iterator[tuple[Value, ...]]:
    if so_far := contest(event):
        for one in so_far.scores:
            heat = {FINAL: "final", SEMI: "semi-final"}.get(one.stage) or one.stage
            points = None if one.points is None else round(float(one.points), 2)
            yield heat, one.table, one.person.name, one.turns, one.result, points, one.source


def _counters(event: Event) -> Iterator[tuple[Value, ...]]:
    people_of = lru_cache(maxsize=1)(Names(event).of)
    for play, seat, counters, cause, detail, seq, at in movements(event):
        person = people_of(play)[seat]
        where = _local(at), play.table_number, seq, play.game
        yield *where, person.name, counters, cause, detail, str(person.id), play.uid


def _throws(event: Event, moves: bool) -> Iterator[tuple[Value, ...]]:
    """A table at a time and a game at a time, so that the throws need no sorting."""
    names, units = Names(event), unit_names(event)
    for game in plays.of_this_event(event):
        table, title, aside, uid = game.table_number, game.game, game.set_aside, game.uid
        players = dict(enumerate(person.name for person in names.of(game)))
        for throw in actions.of_game(event, game.id, moves):
            time, time_is = _time(throw)
            faces = throw.faces
            yield (
                time,
                table,
                throw.seq,
                title,
                players.get(throw.seat, "unknown"),
                None if faces is None else list(map(int, faces.split())),
                throw.source,
                f"{throw.name}: {throw.story}",
                throw.pot,
                bool(throw.voided),
                throw.gain,
                throw.dice,
                aside or ("late" if throw.late else ""),
                time_is,
                units[throw.journal],
                uid,
                *([throw.move] if moves else ()),
            )


def _time(throw: actions.Action) -> tuple[datetime | None, str]:
    if throw.at is None:
        return None, "unknown"
    return _local(throw.at), "exact" if throw.exact else "at latest"


def _local(at: float | None) -> datetime | None:
    return None if at is None else datetime.fromtimestamp(at, UTC).astimezone()
