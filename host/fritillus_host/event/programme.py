"""The programme as the organiser planned it and as far as it has come."""

import json
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from fritillus.play.seating import roman
from fritillus.store import record
from fritillus_host.event import table_settings
from fritillus_host.event.file import Event
from fritillus_host.event.names import Names, Person
from fritillus_host.event.slips import FINAL, Key

TOPIC = "programme"
_PUT_BY, _PAPER_PUT_BY = "programme_put_by", "paper_tables_put_by"


@dataclass(frozen=True)
class Heat:
    game: str
    options: dict[str, Any]
    title: str
    minutes: int
    laps: int


@dataclass(frozen=True)
class Programme:
    id: int
    heats: list[Heat]  # and last, the final
    chairs: int  # in the final
    called: int = 0  # the number of the last heat started, from 1
    rung: int = 0  # and of the last whose bell has been rung
    final_at: int = 0  # its table, once the finalists are named
    last_heat: int = 0  # that was played before they were
    cut: list[int] = field(default_factory=list)  # the finalists' ids, by chair
    absent: list[int] = field(default_factory=list)  # guests who have gone home
    lot: list[int] = field(default_factory=list)  # guests, in the order that settles a tie
    drawn: list[int] = field(default_factory=list)  # those among whom it did settle one
    waived: list[int] = field(default_factory=list)  # another cut, that the organiser declined
    splits_ties: bool = False  # up to format 3, a lot always settled a tie for the last chair

    @property
    def final(self) -> int:
        """Its number."""
        return len(self.heats)

    def stage(self, number: int) -> int:
        return FINAL if number == self.final else number

    def heat(self, stage: int) -> Heat:
        return self.heats[-1 if stage == FINAL else stage - 1]

    def key(self, stage: int, table: int) -> Key:
        return Key(self.id, stage, table)

    def knows(self, key: Key) -> bool:
        """Not what a silent table played by an older plan, or of a final that was moved."""
        if key.stage == FINAL:
            return key == self.key(FINAL, self.final_at)
        last = self.last_heat if self.final_at else self.final - 1
        return key.programme == self.id and key.stage <= last

    def name_of(self, number: int) -> str:
        """By its number or its stage."""
        return "The final" if number in (FINAL, self.final) else f"Heat {roman(number)}"

    def finalists(self, names: Names) -> dict[int, Person]:
        """By the id that each was called under. Two who have been merged since have one chair."""
        people = {names.person(guest).id: guest for guest in reversed(self.cut)}
        return {guest: names.person(guest) for guest in self.cut if guest in people.values()}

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
    return Programme(**values)


def store(event: Event, programme: Programme | None) -> None:
    """Keep it, and tell the tables."""
    with event.writing():
        before = stored(event)
        event.set(TOPIC, json.dumps(asdict(programme)) if programme else None)
        if before and not (programme and programme.id == before.id):
            event.discarded_programmes += [before.id]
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
    return programme and (programme.final_at, programme.cut, begun)


def as_last_told(event: Event, programme_id: int) -> dict[str, Any] | None:
    """As `Programme.for_tables` gave it, from the records of the table that heard most of it."""
    query = "SELECT data FROM records WHERE substr(data, 5, 1) = ? AND instr(data, ?)"
    records = event.column(query, bytes([record.SETUP]), b'"id":%d' % programme_id)
    told = filter(None, (record.decode(data).body["changes"].get(TOPIC) for data in records))
    return max(told, key=lambda one: (one["called"], one["rung"]), default=None)


def put_by(event: Event) -> None:
    """Make way for a demonstration's own programme, until the stage is cleared."""
    with event.writing():
        event.set(_PUT_BY, event.get(TOPIC) or "")
        event.set(_PAPER_PUT_BY, json.dumps(event.paper_tables))
        store(event, None)


def clear_the_stage(event: Event) -> None:
    """What a rehearsal played of the programme ends with it. The plan of it stays."""
    if (own := event.get(_PUT_BY)) is not None:
        with event.writing():
            store(event, None)
            event.set(TOPIC, own or None)
            event.set(_PUT_BY, None)
            event.paper_tables = json.loads(event.get(_PAPER_PUT_BY) or "[]")
    if event.rehearsing and (rehearsed := stored(event)):
        store_afresh(event, rehearsed)


def store_afresh(event: Event, model: Programme) -> None:
    """The same heats and final, with nothing yet played."""
    store(event, Programme(event.restamp(), model.heats, model.chairs))


def advance(event: Event, programme: Programme, **changes: Any) -> Programme:
    store(event, advanced := replace(programme, **changes))
    return advanced
