"""The programme as the organiser planned it and as far as it has come."""

import json
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from fritillus.play.seating import roman
from fritillus.store import record
from fritillus_host.event import table_settings
from fritillus_host.event.file import Event
from fritillus_host.event.names import Names, Person
from fritillus_host.event.slips import FINAL, SEMI, Key

TOPIC = "programme"
_PUT_BY, _PAPER_PUT_BY = "programme_put_by", "paper_tables_put_by"


@dataclass(frozen=True)
class Heat:
    game: str
    options: dict[str, Any]
    title: str
    minutes: int
    laps: int
    last_word: bool = False  # it plays on until the pot is won


@dataclass(frozen=True)
class Cut:
    """The guests who were called to the semi-finals or the final."""

    stage: int
    tables: list[int]
    guests: list[list[int]]  # for each table, their ids by chair
    drawn: list[int] = field(default_factory=list)  # those among whom the lot settled a tie
    waived: list[int] = field(default_factory=list)  # another cut, that the organiser declined

    def at(self, table: int, names: Names) -> dict[int, Person]:
        """By the id that each was called under. Two who have been merged since have one chair."""
        called = dict(zip(self.tables, self.guests, strict=True)).get(table, [])
        people = {names.person(guest).id: guest for guest in reversed(called)}
        return {guest: names.person(guest) for guest in called if guest in people.values()}

    def seating(self, names: Names) -> dict[int, list[Person]]:
        return {table: list(self.at(table, names).values()) for table in self.tables}

    def people(self, names: Names) -> list[Person]:
        return [one for seated in self.seating(names).values() for one in seated]

    @property
    def who(self) -> str:
        return guests_of(self.stage)


def guests_of(stage: int) -> str:
    return "semi-finalists" if stage == SEMI else "finalists"


@dataclass(frozen=True)
class Programme:
    id: int
    heats: list[Heat]  # then any semi-finals, and last the final; a stage's number counts from 1
    chairs: int  # in the final
    semi_finals: bool = False
    called: int = 0  # the number of the last stage started
    rung: int = 0  # and of the last whose bell has been rung
    cuts: list[Cut] = field(default_factory=list)  # so far
    last_heat: int = 0  # that was played before the first of them
    absent: list[int] = field(default_factory=list)  # guests who have gone home
    lot: list[int] = field(default_factory=list)  # guests, in the order that settles a tie
    splits_ties: bool = False  # up to format 3, a lot always settled a tie for the last chair

    @property
    def final(self) -> int:
        """Its number."""
        return len(self.heats)

    @property
    def heat_count(self) -> int:
        return self.final - 1 - self.semi_finals

    @property
    def cut(self) -> Cut | None:
        """The latest."""
        return self.cuts[-1] if self.cuts else None

    @property
    def next_cut(self) -> int | None:
        """The stage whose guests are the next to be named."""
        return (*[SEMI] * self.semi_finals, FINAL, None)[len(self.cuts)]

    @property
    def is_calling(self) -> bool:
        """Guests have been named, and their stage has yet to be started."""
        return bool(self.cut and self.called < self.number(self.cut.stage))

    @property
    def final_at(self) -> int:
        """Its table, once the finalists are named."""
        return next(iter(self.tables_of(FINAL)), 0)

    def tables_of(self, stage: int) -> list[int]:
        return next((one.tables for one in self.cuts if one.stage == stage), [])

    def stage(self, number: int) -> int:
        return number if number <= self.heat_count else number - self.final

    def number(self, stage: int) -> int:
        return stage if stage > FINAL else self.final + stage

    def heat(self, stage: int) -> Heat:
        return self.heats[self.number(stage) - 1]

    def key(self, stage: int, table: int) -> Key:
        return Key(self.id, stage, table)

    def knows(self, key: Key) -> bool:
        """Not what a silent table played by an older plan, or of a final that was moved."""
        if key.programme != self.id or not key.is_heat:
            return key.programme == self.id and key.table in self.tables_of(key.stage)
        return key.stage <= (self.last_heat if self.cuts else self.heat_count)

    def name_of(self, number: int) -> str:
        """By its number or its stage."""
        stage = self.stage(number)
        return {FINAL: "The final", SEMI: "The semi-finals"}.get(stage) or f"Heat {roman(stage)}"

    def for_tables(self) -> dict[str, Any]:
        """See `fritillus.play.programme`."""
        games: list[list[Any]] = []
        for heat in self.heats:
            if [heat.game, heat.options] not in games:
                games.append([heat.game, heat.options])
        heats = [[games.index([heat.game, heat.options]), heat.laps] for heat in self.heats]
        told = {"id": self.id, "games": games, "heats": heats, "called": self.called}
        told |= {"rung": self.rung, "final_at": self.final_at}
        if pot := {games.index([one.game, one.options]) for one in self.heats if one.last_word}:
            told["pot"] = sorted(pot)
        return told | ({"semis": self.tables_of(SEMI)} if self.semi_finals else {})


def stored(event: Event) -> Programme | None:
    if not (saved := event.get(TOPIC)):
        return None
    values = json.loads(saved)
    values["heats"] = [Heat(**heat) for heat in values["heats"]]
    values["cuts"] = [Cut(**cut) for cut in values.get("cuts", ())]
    return Programme(**values)


def store(event: Event, programme: Programme | None) -> None:
    """Keep it, and tell the tables."""
    with event.writing():
        before = stored(event)
        event.set(TOPIC, json.dumps(asdict(programme)) if programme else None)
        if before and not (programme and programme.id == before.id):
            event.discarded_programmes += [before.id]
        # First, so that those who are called are seated before their stage can begin.
        if _seating(before) != _seating(programme):
            for table in sorted({*borrowed(before), *borrowed(programme)}):
                table_settings.announce_guests(event, table)
        table_settings.put(
            event, table_settings.ALL, TOPIC, {TOPIC: programme and programme.for_tables()}
        )


def _seating(programme: Programme | None) -> object:
    """A stage's start seats them once more, in case anyone has sat down among them."""
    return programme and (cut := programme.cut) and (cut.tables, cut.guests, programme.is_calling)


def borrowed(programme: Programme | None) -> list[int]:
    """The tables to which guests were last called."""
    return programme.cut.tables if programme and programme.cut else []


def as_last_told(event: Event, programme_id: int) -> dict[str, Any] | None:
    """As `Programme.for_tables` gave it, from the records of the table that heard most of it."""
    query = "SELECT data FROM records WHERE substr(data, 5, 1) = ? AND instr(data, ?)"
    records = event.column(query, bytes([record.SETUP]), b'"id":%d' % programme_id)
    told = filter(None, (record.decode(data).body["changes"].get(TOPIC) for data in records))
    return max(told, key=lambda one: (one["called"], one["rung"]), default=None)


def put_by(event: Event) -> None:
    """Make way for a demonstration's own programme, until the rehearsal ends."""
    with event.writing():
        event.set(_PUT_BY, event.get(TOPIC) or "")
        event.set(_PAPER_PUT_BY, json.dumps(event.paper_tables))
        store(event, None)


def end_rehearsal(event: Event) -> None:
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
    store(event, Programme(event.restamp(), model.heats, model.chairs, model.semi_finals))


def advance(event: Event, programme: Programme, **changes: Any) -> Programme:
    store(event, advanced := replace(programme, **changes))
    return advanced
