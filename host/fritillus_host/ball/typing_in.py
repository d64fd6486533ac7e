"""A slip as the organiser types it: each guest's counters at the end, and the pot."""

from collections.abc import Mapping
from dataclasses import dataclass

from fritillus import catalogue
from fritillus.games import Refused
from fritillus_host.event import Event, guests, slips
from fritillus_host.event.names import Person
from fritillus_host.event.slips import DESK, DOUBT, IN, PAPER, TIE, Line, Slip, Version
from fritillus_host.messages.errors import Problem
from fritillus_host.messages.wording import counted
from fritillus_host.results import heats
from fritillus_host.results.contest import Contest
from fritillus_host.rules.choices import specimen


@dataclass(frozen=True)
class Stakes:
    purse: int  # that each guest begins with
    counters: bool  # if not, the numbers are scores

    def mismatch(self, version: Version) -> str:
        """How the numbers fail to add up, if they do."""
        extra = sum(line.result for line in version.lines) + (version.pot or 0)
        if not (self.counters and extra) or (version.pot is None and extra < 0):
            return ""
        how = "more" if extra > 0 else "fewer"
        return f"That is {counted(abs(extra), 'counter')} {how} than were dealt."


def stakes_of(contest: Contest, stage: int) -> Stakes:
    heat = contest.programme.heat(stage)
    try:
        game = specimen(catalogue.load(heat.game), heat.options)
    except Refused:  # a game of the user's own, which this laptop now lacks
        return Stakes(heat.options.get("counters", 0), "counters" in heat.options)
    return Stakes(game.starting_purse, game.stakes)


def is_amendment(slip: Slip) -> bool:
    """Whether typing would replace a result. A tie on paper is played on, and typed again."""
    now = slip.now
    return now.state == IN or (now.state == DOUBT and now.source != PAPER)


def guests_on(event: Event, contest: Contest, slip: Slip) -> dict[Person, Line | None]:
    """Those whom it has, and then whoever else is expected at its table."""
    _, stage, table = slip.key
    seated = (contest.names.person(one.id) for one in guests.at_table(event, table))
    cut = next((one for one in contest.programme.cuts if one.stage == stage), None)
    expected = cut.at(table, contest.names).values() if cut else seated
    lines: dict[Person, Line | None] = {**heats.lines_of(slip.now, contest.names, table)}
    known = {one.id for one in lines}
    return lines | {one: None for one in expected if one.id not in known}


def type_in(
    event: Event,
    contest: Contest,
    slip: Slip,
    counters: Mapping[int, int],
    pot: int | None,
    reason: str = "",
) -> Version:
    """`counters` is by the guests' ids, and leaves out whoever did not play."""
    _, stage, table = slip.key
    if len(counters) < (2 if slip.key.is_heat else 1):
        raise Problem("Give a number for each guest who played. If nobody did, scratch the slip.")
    amends, purse = is_amendment(slip), stakes_of(contest, stage).purse
    if amends and not reason:
        raise Problem("Give a reason for the change. It is kept with the slip.")
    before = heats.lines_of(slip.now, contest.names, table) if amends else {}
    had = {person.id: line for person, line in before.items()}
    lines = [_line(guest, end - purse, had.get(guest), slip.now) for guest, end in counters.items()]
    results = [line.result for line in lines if heats.can_score(line, slip.now)]
    tied = not slip.key.is_heat and results.count(max(results, default=0)) > 1
    version = Version(
        state=DOUBT if tied else IN,
        note=TIE if tied else "",
        source=DESK if amends else PAPER,
        laps=slip.now.laps if amends else 0,
        lines=lines,
        pot=pot,
        by_desk=True,
        reason=reason,
    )
    slips.add(event, slip.key, version)
    return version


def _line(guest: int, result: int, had: Line | None, before: Version) -> Line:
    """One who had too few turns to score does score, if the organiser changes their number."""
    if had and (had.result == result or heats.can_score(had, before)):
        return had._replace(guest=guest, result=result)
    return Line(guest, None, result)
