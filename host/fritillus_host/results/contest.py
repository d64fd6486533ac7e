"""The programme's outcome so far, read from its slips for whatever shows it."""

from dataclasses import dataclass

from fritillus_host.event import Event, guests, slips
from fritillus_host.event import programme as programmes
from fritillus_host.event.journals import journals
from fritillus_host.event.names import Names, Person
from fritillus_host.event.programme import Programme
from fritillus_host.event.slips import AWAITED, FINAL, SCRATCHED, SEMI, Slip
from fritillus_host.results import heats
from fritillus_host.results.heats import Ranked, Score


@dataclass(frozen=True)
class Contest:
    programme: Programme
    names: Names
    stages: dict[int, list[Slip]]  # those that the desk or any table has begun, each by table
    unknown: list[Slip]  # of stages that this programme does not have
    scores: list[Score]
    by_points: list[Ranked]
    final: list[Ranked]  # once its slip is in

    @property
    def heat(self) -> int:
        """The last heat that has been begun, or 0."""
        return max([0, *self.stages])

    @property
    def latest(self) -> int | None:
        """The last stage that the desk has started."""
        begun = [one for one in self.stages if self.programme.number(one) <= self.programme.called]
        return max(begun, key=self.programme.number, default=None)

    @property
    def called(self) -> list[Person]:
        """By the latest cut."""
        return self.programme.cut.people(self.names) if self.programme.cut else []

    @property
    def finalists(self) -> list[Person]:
        return self.called if self.programme.final_at else []

    @property
    def final_slip(self) -> Slip | None:
        return self.stages[FINAL][0] if FINAL in self.stages else None

    @property
    def semi_finals(self) -> list[Score]:
        return [one for one in self.scores if one.stage == SEMI and one.scores]

    def has_begun(self, stage: int) -> bool:
        """It has a throw, or the organiser has given a result."""
        return any(slip.now.state != AWAITED for slip in self.stages.get(stage, ()))

    @property
    def cut_is_open(self) -> bool:
        """Guests have been called, and may still be changed."""
        return bool(self.programme.cut and not self.has_begun(self.programme.cut.stage))

    def holding_up(self, stage: int) -> list[Slip]:
        """Those for which the cut before that stage must wait."""
        number = self.programme.number
        return [one for one in self.unsettled if number(one.key.stage) < number(stage)]

    @property
    def unsettled(self) -> list[Slip]:
        return [slip for stage in self.stages.values() for slip in stage if not slip.settled]

    @property
    def awaited(self) -> list[int]:
        """The tables that may still change the points."""
        return sorted({one.key.table for one in self.unsettled if one.key.is_heat})

    @property
    def scratched(self) -> dict[int, list[int]]:
        """Tables, by stage."""
        found = {
            stage: [one.key.table for one in slips if one.now.state == SCRATCHED]
            for stage, slips in self.stages.items()
        }
        return {stage: tables for stage, tables in found.items() if tables}


def contest(event: Event, names: Names | None = None) -> Contest | None:
    """None for a ball with no programme."""
    with event.reading():
        if not (programme := programmes.stored(event)):
            return None
        names, hall = names or Names(event), tables_in_the_hall(event)
        stored = slips.of_programme(event, programme.id)
    known = [one for one in stored if programme.knows(one.key)]
    stages = _stages(programme, known, hall)
    scores = [one for stage in stages.values() for one in heats.scores(stage, names)]
    by_table = {stage: sorted(found, key=lambda one: one.key) for stage, found in stages.items()}
    unknown = [one for one in stored if not programme.knows(one.key)]
    ranked = heats.by_points(scores), heats.in_final(scores)
    return Contest(programme, names, by_table, unknown, scores, *ranked)


def tables_in_the_hall(event: Event) -> set[int]:
    """Those that have guests, a unit or a phone."""
    known = journals(event)  # a real unit makes a rehearsal's forgotten
    units = {one.table_number for one in known if one.rehearsal == known[0].rehearsal}
    return (units | set(guests.tables(event))) - {0}


def _stages(programme: Programme, known: list[Slip], hall: set[int]) -> dict[int, list[Slip]]:
    """Until the desk moves on from a heat, it awaits a slip from every table in the hall."""
    played = [one.key.stage for one in known if one.state not in (AWAITED, SCRATCHED)]
    called = programme.last_heat if programme.cuts else programme.called
    wanted = {
        stage: hall if stage >= called and not programme.cuts else set()
        for stage in range(1, max([called, *played]) + 1)
    }
    for cut in programme.cuts:
        started = programme.called >= programme.number(cut.stage)
        if started or any(one.key.stage == cut.stage for one in known):
            wanted[cut.stage] = set(cut.tables)
    stages = {stage: [one for one in known if one.key.stage == stage] for stage in wanted}
    for stage, found in stages.items():
        missing = wanted[stage] - {one.key.table for one in found}
        found += [Slip(programme.key(stage, table)) for table in missing]
    return stages
