"""The programme as the organiser planned it and as far as it has come."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from fritillus.play.seating import roman
from fritillus_host.event import heats as played
from fritillus_host.event import table_settings
from fritillus_host.event.file import Event
from fritillus_host.event.plays import Play

TOPIC = "programme"
_PUT_BY = "programme_put_by"


@dataclass(frozen=True)
class Heat:
    game: str
    options: dict[str, Any]
    title: str
    minutes: int
    laps: int


@dataclass(frozen=True)
class Candidate:
    """A guest as they stood when the finalists were named."""

    key: str
    name: str
    label: str  # for a unit's screen
    table: int | None
    points: str  # an exact fraction

    @property
    def guest(self) -> int:
        """Their id, or 0 for one whom no plan names."""
        return int(self.key) if self.key.isdigit() else 0


@dataclass(frozen=True)
class Programme:
    id: int
    heats: list[Heat]  # and last, the final
    chairs: int  # in the final
    called: int = 0  # the number of the last heat started, from 1
    rung: int = 0  # and of the last whose bell has been rung
    final_at: int = 0  # its table, once the finalists are named
    candidates: list[Candidate] = field(default_factory=list)  # best first, ties by lot
    absent: list[str] = field(default_factory=list)  # their keys

    @property
    def final(self) -> int:
        """Its number."""
        return len(self.heats)

    @property
    def present(self) -> list[Candidate]:
        return [one for one in self.candidates if one.key not in self.absent]

    @property
    def finalists(self) -> list[Candidate]:
        """By chair."""
        return self.present[: self.chairs]

    @property
    def by_lot(self) -> list[Candidate]:
        """Those among whom a lot decided the last chair, in the order drawn."""
        last, beyond = self.finalists[-1:], self.present[self.chairs : self.chairs + 1]
        tied = beyond and beyond[0].points == last[0].points
        return [one for one in self.present if tied and one.points == last[0].points]

    def name_of(self, number: int) -> str:
        return "The final" if number == self.final else f"Heat {roman(number)}"

    def for_tables(self) -> dict[str, Any]:
        """See `fritillus.play.programme`."""
        games: list[list[Any]] = []
        for heat in self.heats:
            if [heat.game, heat.options] not in games:
                games.append([heat.game, heat.options])
        heats = [[games.index([heat.game, heat.options]), heat.laps] for heat in self.heats]
        progress = {"called": self.called, "rung": self.rung, "final_at": self.final_at}
        return {"id": self.id, "games": games, "heats": heats, **progress}


def stored(event: Event) -> Programme | None:
    if not (saved := event.get(TOPIC)):
        return None
    values = json.loads(saved)
    values["heats"] = [Heat(**heat) for heat in values["heats"]]
    values["candidates"] = [Candidate(**one) for one in values["candidates"]]
    return Programme(**values)


def store(event: Event, programme: Programme | None) -> None:
    """Keep it, and tell the tables."""
    with event.writing():
        before = stored(event)
        event.set(TOPIC, json.dumps(asdict(programme)) if programme else None)
        # First, so that the finalists are seated before the final can begin.
        if _seating(before) != _seating(programme):
            for table in {one.final_at for one in (before, programme) if one} - {0}:
                table_settings.announce_guests(event, table)
        table_settings.put(
            event, table_settings.ALL, TOPIC, {TOPIC: programme and programme.for_tables()}
        )


def _seating(programme: Programme | None) -> object:
    """The final's start seats them once more, in case anyone has sat down among them."""
    begun = programme and programme.called == programme.final
    return programme and (programme.final_at, programme.finalists, begun)


def finalists_at(event: Event, table: int) -> list[Candidate]:
    """None, unless that is the final's table."""
    programme = stored(event)
    return programme.finalists if programme and programme.final_at == table else []


def plays_of(event: Event, programme: Programme) -> Iterator[tuple[Play, played.Laps]]:
    """Without what a silent table played by an older plan, or of a final that was moved."""
    for play, laps in played.counted(event, programme.id):
        if laps.number != played.FINAL and laps.number < programme.final:
            yield play, laps
        elif laps.number == played.FINAL and play.table_number == programme.final_at:
            yield play, laps._replace(number=programme.final)


def put_by(event: Event) -> None:
    """Make way for a demonstration's own programme, until the stage is cleared."""
    with event.writing():
        event.set(_PUT_BY, event.get(TOPIC) or "")
        store(event, None)


def clear_the_stage(event: Event) -> None:
    """What a rehearsal played of the programme ends with it. The plan of it stays."""
    if (own := event.get(_PUT_BY)) is not None:
        with event.writing():
            store(event, None)
            event.set(TOPIC, own or None)
            event.set(_PUT_BY, None)
    if event.rehearsing and (rehearsed := stored(event)):
        store_afresh(event, rehearsed)


def store_afresh(event: Event, model: Programme) -> None:
    """The same heats and final, with nothing yet played."""
    store(event, Programme(table_settings.stamp(event), model.heats, model.chairs))


def advance(event: Event, programme: Programme, **changes: Any) -> Programme:
    store(event, advanced := replace(programme, **changes))
    return advanced
