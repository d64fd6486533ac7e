"""From slips to points, the standings that they add up to, and the order of the final."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from math import inf
from typing import NamedTuple

from fritillus.games._heat import had_enough
from fritillus_host.event.names import Names, Person
from fritillus_host.event.slips import FINAL, IN, Line, Slip, Version
from fritillus_host.results.names import placed


class Score(NamedTuple):
    """One guest on one slip."""

    stage: int
    table: int
    person: Person
    turns: int | None  # None on paper
    result: int  # counters won or lost, or in Tali the score
    source: str
    scores: bool  # the slip is in, and they had enough turns, and company
    points: Fraction | None  # None after the heats, and unless the slip is in


class Ranked(NamedTuple):
    place: int
    id: int
    name: str
    table: int | None
    shown: str
    points: Fraction  # in the final, the result
    heats: dict[int, Fraction]  # the points of each heat in which they scored


def points_for(results: Sequence[int]) -> list[Fraction]:
    """Every table averages 50, whatever its size, game or speed."""
    halves = [sum(2 * (other < one) + (other == one) for other in results) for one in results]
    return [_share(half, len(results)) for half in halves]


@lru_cache(maxsize=512)
def _share(halves: int, guests: int) -> Fraction:
    return Fraction(50 * halves, guests)


def lines_of(version: Version, names: Names, table: int) -> dict[Person, Line]:
    """One who left and came back has had two seats, and so have two guests who were merged."""
    lines: dict[Person, Line] = {}
    for line in version.lines:
        person = names.person(line.guest, table)
        if had := lines.get(person):
            turns = None if had.turns is None or line.turns is None else had.turns + line.turns
            line = had._replace(turns=turns, result=had.result + line.result)
        lines[person] = line
    return lines


def can_score(line: Line, version: Version) -> bool:
    return line.turns is None or had_enough(line.turns, version.laps)


def scores(slips: Sequence[Slip], names: Names) -> list[Score]:
    """Of one stage, by table. Give the slips in the order in which they were begun."""
    tables = [(one.key, one.now, lines_of(one.now, names, one.key.table)) for one in slips]
    # A guest who moves in mid-heat scores once: where they had most turns, or else first.
    best: dict[int, tuple[tuple[float, int], int]] = {}
    for key, now, lines in tables:
        for person, line in lines.items():
            claim = (inf if line.turns is None else line.turns, -line.first)
            counts = now.state == IN and can_score(line, now)
            if counts and (person.id not in best or claim > best[person.id][0]):
                best[person.id] = claim, key.table
    found = []
    for (_, stage, table), now, lines in sorted(tables, key=lambda one: one[0]):
        scorers = [one for one in lines if one.id in best and best[one.id][1] == table]
        if len(scorers) == 1 and stage > FINAL:
            scorers = []
        points = dict(zip(scorers, points_for([lines[one].result for one in scorers]), strict=True))
        for person, line in lines.items():
            given = points.get(person, _share(0, 1)) if now.state == IN and stage > FINAL else None
            about = line.turns, line.result, now.source, person in points, given
            found.append(Score(stage, table, person, *about))
    return found


def by_points(all_scores: Iterable[Score]) -> list[Ranked]:
    people: dict[int, Person] = {}
    scored: dict[int, dict[int, Fraction]] = defaultdict(dict)
    for one in all_scores:
        if one.points is not None:
            people[one.person.id] = one.person
            if one.scores:
                scored[one.person.id][one.stage] = one.points
    totals = {person: sum(scored[key].values(), Fraction()) for key, person in people.items()}
    return [Ranked(place, *who[:4], totals[who], scored[who.id]) for place, who in placed(totals)]


def lines_of_ranking(ranked: Sequence[Ranked], most: int) -> list[Ranked]:
    """The first so many. A tie that has no room gets one line, and is never cut in two."""
    lines: list[Ranked] = []
    for _, group in groupby(ranked, lambda one: one.place):
        tied = list(group)
        fits = len(tied) <= max(1, most - len(lines))
        lines += tied if fits else [tied[0]._replace(shown=f"{len(tied)} guests")]
    return lines[:most]


def in_final(all_scores: Iterable[Score]) -> list[Ranked]:
    """Empty until its slip is in."""
    final = [one for one in all_scores if one.stage == FINAL and one.scores]
    results = {one.person: Fraction(one.result) for one in final}
    return [Ranked(place, *who[:4], results[who], {}) for place, who in placed(results)]


def winners(all_scores: Iterable[Score], stage: int) -> dict[int, list[Score]]:
    """By table, for those whose slips are in."""
    tables: dict[int, list[Score]] = defaultdict(list)
    for one in all_scores:
        if one.stage == stage and one.scores:
            tables[one.table].append(one)
    best = {table: max(one.result for one in scored) for table, scored in tables.items()}
    return {table: [one for one in tables[table] if one.result == best[table]] for table in best}
