"""The cut: who goes through to the final, and how that differs from those who were called."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from fritillus.play.seating import MOST_CHAIRS
from fritillus_host.event import Event, guests
from fritillus_host.event.names import Person
from fritillus_host.results.contest import Contest


class Cut(NamedTuple):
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


def cut(contest: Contest, without: Collection[int], kept: Sequence[int] = ()) -> Cut:
    """Those who are `kept` have their chairs, and the best of the rest get the others."""
    programme, names = contest.programme, contest.names
    lot = {names.person(guest).id: at for at, guest in enumerate(programme.lot)}
    ranked = [one for one in contest.by_points if one.heats and one.id not in kept]
    ranked.sort(key=lambda one: (one.place, lot.get(one.id, len(lot))))
    present = [one for one in ranked if one.id not in without]
    free = max(0, programme.chairs - len(kept))
    last = max((one.place for one in present[:free]), default=0)
    through = [one for one in present if one.place <= last]
    room = free if programme.splits_ties else MOST_CHAIRS - len(kept)
    drawn = [one.id for one in through if one.place == last and len(through) > room]
    passed = [one for one in ranked if one.id in without and one.place <= last]
    chosen = [*kept, *(one.id for one in through[:room])]
    return Cut(chosen, drawn, [names.person(one.id, one.table) for one in passed])


def difference(event: Event, contest: Contest) -> Difference | None:
    """Between the finalists and the cut as it would be now. None if they are the same."""
    called, without = [one.id for one in contest.finalists], away(event, contest)
    if contest.final_has_begun:
        without -= set(called)  # they may go home once they have played
    due = cut(contest, without).guests if called else []
    if set(due) == set(called):
        return None
    return Difference(
        [contest.names.person(guest) for guest in due if guest not in called],
        [one for one in contest.finalists if one.id not in due],
    )


def open_question(event: Event, contest: Contest) -> Difference | None:
    """The same, while the organiser has yet to call the cut again or let it stand."""
    if contest.final_has_begun or not (differs := difference(event, contest)):
        return None
    waived = {contest.names.person(guest).id for guest in contest.programme.waived}
    return None if waived == set(cut(contest, away(event, contest)).guests) else differs
