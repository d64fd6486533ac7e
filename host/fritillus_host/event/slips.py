"""Slips: one table's result in one stage, with every version that it has had.

A table fills its own in, through `ingest/filing.py`. Once a slip is in, only the organiser changes
it. A play that comes after that is kept beside it as an *other*, and puts it in doubt until the
organiser has looked.
"""

import json
from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from fritillus_host.event.file import Event

# A heat's stage is its number. These two have none that is fixed, since the plan may lose a heat.
SEMI, FINAL = -1, 0
AWAITED, PLAYING, DOUBT, IN, SCRATCHED = "awaited", "playing", "doubt", "in", "scratched"
OTHER = "other"
UNIT, PHONE, PAPER, DESK = "unit", "phone", "paper", "desk"
SHORT, STOPPED, TIE, REPLACED, DICE = "short", "stopped", "tie", "replaced", "dice"


class Key(NamedTuple):
    programme: int
    stage: int
    table: int

    @property
    def is_heat(self) -> bool:
        """If not, it gives no points, its guests come from a cut, and a tie for first plays on."""
        return self.stage > FINAL


class Line(NamedTuple):
    guest: int
    turns: int | None  # None on paper
    result: int  # counters won or lost, or in Tali the score
    first: int = 0  # the number of their first throw


@dataclass(frozen=True)
class Version:
    """A row of `slips`. Its migration explains the columns."""

    state: str = AWAITED
    note: str = ""
    source: str = ""
    play: str | None = None
    actions: int = 0
    laps: int = 0
    lines: list[Line] = field(default_factory=list)
    pot: int | None = None
    by_desk: bool = False
    reason: str = ""
    at: float = 0.0
    id: int = 0

    @property
    def results(self) -> list[tuple[int, int]]:
        return [(line.guest, line.result) for line in self.lines]


@dataclass(frozen=True)
class Slip:
    key: Key
    rows: list[Version] = field(default_factory=list)  # oldest first

    @property
    def versions(self) -> list[Version]:
        return [one for one in self.rows if one.state != OTHER]

    @property
    def now(self) -> Version:
        return (self.versions or [Version()])[-1]

    @property
    def others(self) -> list[Version]:
        """Those that the organiser has yet to look at."""
        seen = max((one.id for one in self.rows if one.by_desk), default=0)
        return [one for one in self.rows if one.state == OTHER and one.id > seen]

    @property
    def state(self) -> str:
        """As the desk shows it. Whether it counts is for `now` to say."""
        return DOUBT if self.others else self.now.state

    @property
    def settled(self) -> bool:
        return self.state in (IN, SCRATCHED)

    @property
    def follows_table(self) -> bool:
        """Whether its result is that of a table's game, which a void can still change."""
        return self.now.source in (UNIT, PHONE) and self.now.state != SCRATCHED

    @property
    def mark(self) -> int:
        """Differs whenever it has changed, but for a throw in a game that goes on."""
        return self.rows[-1].id if self.rows else 0


def find(event: Event, key: Key) -> Slip:
    found = _read(event, "programme = ? AND stage = ? AND table_number = ?", *key)
    return found[0] if found else Slip(key)


def of_programme(event: Event, programme: int) -> list[Slip]:
    """In the order in which they were begun."""
    return _read(event, "programme = ?", programme)


def of_other_programmes(event: Event, known: list[int]) -> list[Slip]:
    return _read(event, "programme NOT IN (SELECT value FROM json_each(?))", json.dumps(known))


def mark(event: Event) -> tuple[object, ...]:
    """As `Slip.mark`, for them all."""
    return tuple(event.db.execute("SELECT count(*), max(id) FROM slips").fetchone())


def add(event: Event, key: Key, version: Version) -> None:
    where = {"programme": key.programme, "stage": key.stage, "table_number": key.table}
    event.insert("slips", where | _row(event, version))


def decide(event: Event, slip: Slip, reason: str = "", **changes: Any) -> None:
    """The organiser's word, which also answers whatever had put it in doubt."""
    add(event, slip.key, replace(slip.now, by_desk=True, reason=reason, **changes))


def rewrite(event: Event, row: int, version: Version) -> None:
    """Only for a game that goes on."""
    event.update("slips", row, _row(event, version))


def remove(event: Event, row: int) -> None:
    """Only for another play that has been set aside."""
    event.db.execute("DELETE FROM slips WHERE id = ?", (row,))


def _row(event: Event, version: Version) -> dict[str, object]:
    row = vars(version) | {"lines": json.dumps(version.lines), "at": event.clock.wall()}
    del row["id"]
    return row


def _read(event: Event, where: str, *values: object) -> list[Slip]:
    rows = defaultdict(list)
    for row in map(
        dict, event.db.execute(f"SELECT * FROM slips WHERE {where} ORDER BY id", values)
    ):
        key = Key(row.pop("programme"), row.pop("stage"), row.pop("table_number"))
        row["lines"] = [Line(*line) for line in json.loads(row["lines"])]
        rows[key].append(Version(**row))
    return [Slip(key, versions) for key, versions in rows.items()]
