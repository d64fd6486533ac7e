"""The cut before a stage: who goes through, and how that differs from those who were called.

Some go through as winners: to the semi-finals those of the last heat, and to the final those of
the semi-finals. Any chairs that are left go by points.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from fritillus.play.seating import MOST_CHAIRS
from fritillus_host.event import Event, guests
from fritillus_host.event.names import Person
from fritillus_host.event.programme import Cut
from fritillus_host.event.slips import SEMI
from fritillus_host.results import heats
from fritillus_host.results.contest import Contest

SEMI_FINAL_CHAIRS = 6  # at each table, before ties


class Due(NamedTuple):
    guests: list[int]  # best first
    drawn: list[int]  # those among whom the lot settled a tie, in its order
    passed_over: list[Person]  # who would have gone through, had they been here


class Difference(NamedTuple):
    due: list[Person]  # who would go through now, and were not called
    not_due: list[Person]


def away(event: Event, contest: Contest) -> set[int]:
    """Guests who are unseated or have gone home."""
    absent = {contest.names.person(guest).id for guest in contest.programme.absent}
    return absent | guests.without_a_seat(event)


def due(contest: Contest, stage: int, without: Collection[int], kept: Sequence[int] = ()) -> Due:
    """Those who are `kept` have their chairs, and the best of the rest get the others."""
    programme, names = contest.programme, contest.names
    winners = _winners(contest, stage, without)
    wanted, tables = len(winners.difference(without)), 1
    if stage == SEMI:
        wanted, tables = max(wanted, SEMI_FINAL_CHAIRS * programme.chairs), programme.chairs
    elif wanted < 2:
        wanted = programme.chairs
    lot = {names.person(guest).id: at for at, guest in enumerate(programme.lot)}
    places = {one.id: one.place for one in contest.by_points if one.heats}
    places |= dict.fromkeys(sorted(winners - places.keys()), len(contest.by_points) + 1)
    claim = {guest: (guest not in winners, place) for guest, place in places.items()}
    ranked = [guest for guest in claim if guest not in kept]
    ranked.sort(key=lambda guest: (claim[guest], lot.get(guest, len(lot))))
    present = [guest for guest in ranked if guest not in without]
    free = max(0, wanted - len(kept))
    last = max((claim[guest] for guest in present[:free]), default=(False, 0))
    through = [guest for guest in present if claim[guest] <= last]
    room = free if programme.splits_ties and not winners else MOST_CHAIRS * tables - len(kept)
    split = 0 < room < len(through) and claim[through[room]] == claim[through[room - 1]]
    drawn = [guest for guest in through if split and claim[guest] == claim[through[room]]]
    passed = [one for one in ranked if one in without and (claim[one] <= last or one in winners)]
    chosen = sorted(through[:room], key=places.__getitem__)
    return Due([*kept, *chosen], drawn, [names.person(guest) for guest in passed])


def _winners(contest: Contest, stage: int, without: Collection[int]) -> set[int]:
    """If a semi-final's winner has gone home, its runner-up is one too."""
    if stage == SEMI:
        found = [heats.winners(contest.scores, contest.programme.last_heat)]
    else:
        here = [one for one in contest.scores if one.person.id not in without]
        found = [heats.winners(scores, SEMI) for scores in (contest.scores, here)]
    return {one.person.id for tables in found for table in tables.values() for one in table}


def passed_over(event: Event, contest: Contest) -> list[Person]:
    """By the latest cut."""
    cut = contest.programme.cut
    return due(contest, cut.stage, away(event, contest)).passed_over if cut else []


def difference(event: Event, contest: Contest, cut: Cut) -> Difference | None:
    """Between those who were called and the cut as it would be now. None if they are the same."""
    people, without = cut.people(contest.names), away(event, contest)
    called = {one.id for one in people}
    if contest.has_begun(cut.stage):
        without -= called  # they may go home once they have played
    now = due(contest, cut.stage, without).guests
    if set(now) == called:
        return None
    return Difference(
        [contest.names.person(guest) for guest in now if guest not in called],
        [one for one in people if one.id not in now],
    )


def open_question(event: Event, contest: Contest) -> Difference | None:
    """The same for the latest, while the organiser has yet to call it again or let it stand."""
    cut = contest.programme.cut
    if not (cut and contest.cut_is_open and (differs := difference(event, contest, cut))):
        return None
    waived = {contest.names.person(guest).id for guest in cut.waived}
    return None if waived == set(due(contest, cut.stage, away(event, contest)).guests) else differs
