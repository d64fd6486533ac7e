"""The heats' points, the standings that they add up to, and the final's podium."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from fritillus.games._heat import had_enough
from fritillus_host.event import Event
from fritillus_host.event.heats import Laps
from fritillus_host.event.plays import Play
from fritillus_host.event.programme import Programme, plays_of
from fritillus_host.results.names import Names, Person, placed, stranger


class Score(NamedTuple):
    """One guest at one table in one heat."""

    heat: int
    table: int
    person: Person
    turns: int
    result: int  # counters won or lost, or in Tali the score
    over: bool  # at this table
    scores: bool = False  # they had enough turns, and company
    points: Fraction | None = None  # None in the final, and until it is over


class Ranked(NamedTuple):
    place: int
    key: str
    name: str
    table: int | None
    points: Fraction  # in the final, the result
    heats: dict[int, Fraction]  # the points of each heat in which they scored


def points_for(results: Sequence[int]) -> list[Fraction]:
    """Every table averages 50, whatever its size, game or speed."""
    halves = [sum(2 * (other < one) + (other == one) for other in results) for one in results]
    return [Fraction(50 * half, len(results)) for half in halves]


def finalists(event: Event, programme: Programme, names: Names) -> list[Person]:
    """By chair, and as they are known now: one may have been named or renamed since the call."""
    known = {}
    for play, laps in plays_of(event, programme) if programme.final_at else ():
        for (chair, guest, _), person in zip(json.loads(play.players), names.of(play), strict=True):
            if laps.number < programme.final:
                known[str(guest) if guest else stranger(play.table_number, chair).key] = person
    return [known.get(one.key, Person(one.key, one.name, one.table)) for one in programme.finalists]


def scores(event: Event, programme: Programme, names: Names, chairs: list[Person]) -> list[Score]:
    """By heat and table. `chairs` are the `finalists`."""
    tables = []
    for play, laps in plays_of(event, programme):
        unnamed = chairs if laps.number == programme.final else []
        tables.append((laps.played, list(_seated(play, laps, names, unnamed))))
    # A guest who moves in mid-heat scores once: where they had most turns, or else first.
    best: dict[tuple[int, str], Score] = {}
    for played, seated in tables:
        for one in seated:
            known = best.get((one.heat, one.person.key))
            if had_enough(one.turns, played) and (not known or one.turns > known.turns):
                best[one.heat, one.person.key] = one
    found = []
    for _, seated in tables:
        scorers = [one for one in seated if best.get((one.heat, one.person.key)) is one]
        if len(scorers) == 1 and scorers[0].heat < programme.final:
            scorers = []
        points = dict(zip(scorers, points_for([one.result for one in scorers]), strict=True))
        for one in seated:
            given = points.get(one, Fraction()) if one.over and one.heat < programme.final else None
            found.append(one._replace(scores=one in points, points=given))
    return sorted(found, key=lambda one: (one.heat, one.table))


def _seated(play: Play, laps: Laps, names: Names, chairs: list[Person]) -> Iterator[Score]:
    """`chairs` say who a unit's unnamed guests are, which in the final is no matter of the plan."""
    people = [
        chairs[chair] if not guest and chair < len(chairs) else person
        for (chair, guest, _), person in zip(json.loads(play.players), names.of(play), strict=True)
    ]
    turns, results = Counter[Person](), Counter[Person]()  # one who comes back has two seats
    for person, had, purse in zip(people, laps.turns, json.loads(play.purses), strict=True):
        turns[person] += had
        results[person] += purse - play.starting_purse
    for person in turns:
        over = play.turn is None
        yield Score(laps.number, play.table_number, person, turns[person], results[person], over)


def by_points(all_scores: Iterable[Score]) -> list[Ranked]:
    people: dict[str, Person] = {}
    scored: dict[str, dict[int, Fraction]] = defaultdict(dict)
    for one in all_scores:
        if one.points is not None:
            people[one.person.key] = one.person
            if one.scores:
                scored[one.person.key][one.heat] = one.points
    totals = {person: sum(scored[key].values(), Fraction()) for key, person in people.items()}
    return [Ranked(place, *who, totals[who], scored[who.key]) for place, who in placed(totals)]


def in_final(programme: Programme, all_scores: Iterable[Score]) -> list[Ranked]:
    """Empty until the final is over."""
    final = [one for one in all_scores if one.heat == programme.final and one.over and one.scores]
    results = {one.person: Fraction(one.result) for one in final}
    return [Ranked(place, *who, results[who], {}) for place, who in placed(results)]
