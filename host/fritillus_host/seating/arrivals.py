"""Whether a name that a file brings to a table is someone who has played there without one."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from fritillus_host.event import Event, seats
from fritillus_host.event.guests import Guest
from fritillus_host.event.names import Person
from fritillus_host.guest_lists.draft import Entry
from fritillus_host.messages.wording import some
from fritillus_host.seating.people import unnamed
from fritillus_host.seating.seats import SEATS

NOBODY = 0  # the answer that a guest is none of those offered


class Arrival(NamedTuple):
    guest: Guest
    might_be: list[Person]
    same: int | None  # the answer, once there is one

    @property
    def note(self) -> str:
        """For a command, which cannot ask."""
        if same := [one.name for one in self.might_be if one.id == self.same]:
            return f"{self.guest.name} is taken to be {same[0]}, and keeps that score."
        others = some([f'"{one.name}"' for one in self.might_be], len(SEATS))
        return (
            f"{self.guest.name} is taken as a newcomer, and not as {others}. "
            "If that is wrong, merge them at the desk."
        )


def arrivals(
    event: Event, seated: dict[Entry, Guest], before: dict[int, Guest], answers: Mapping[int, int]
) -> list[Arrival]:
    """`answers` go by the guests' ids. Changes the seats in `seated` to suit them."""
    people = defaultdict(list)
    for person in unnamed(event):
        people[person.table].append(person)
    found = []
    for table in sorted(people.keys() & {entry.table for entry in seated}, key=lambda at: at or 0):
        here = {entry: guest for entry, guest in seated.items() if guest.table == table}
        new = [
            one for one in here.values() if one.id not in before or before[one.id].table != table
        ]
        first = not any(one.table == table for one in before.values())
        asked = _ask(event, table or 0, new, people[table], answers, first)
        seated |= _reseated(event, table or 0, here, asked)
        found += asked
    return found


def _ask(
    event: Event,
    table: int,
    new: list[Guest],
    people: list[Person],
    answers: Mapping[int, int],
    first: bool,
) -> list[Arrival]:
    """Unless the organiser says not, someone yet to play is whoever has played in their seat."""
    stand_ins, in_use = seats.stand_ins(event, table), seats.chairs_in_use(event, table)
    offered, played = {one.id for one in people}, seats.who_played(event)
    given = {one.id: answers[one.id] for one in new if answers.get(one.id) in {*offered, NOBODY}}
    for one in new:
        chair = (one.seat or 0) - 1
        likely = (first or chair in in_use) and one.id not in played
        if likely and one.id not in given and stand_ins.get(chair) in offered - {*given.values()}:
            given[one.id] = stand_ins[chair]
    left = offered - set(given.values())
    return [Arrival(one, people, given.get(one.id, None if left else NOBODY)) for one in new]


def _reseated(
    event: Event, table: int, here: dict[Entry, Guest], asked: list[Arrival]
) -> dict[Entry, Guest]:
    """Whoever is still playing keeps their chair, and no newcomer takes it."""
    seat_of = {guest: chair + 1 for chair, guest in seats.stand_ins(event, table).items()}
    named = {one.guest.id: seat_of[one.same] for one in asked if one.same in seat_of}
    in_use = seats.chairs_in_use(event, table)
    own = {one.id: one.seat for one in here.values()}
    fixed = {one: seat for one, seat in named.items() if seat - 1 in in_use or seat == own[one]}
    arriving = {one.guest.id for one in asked}
    free = [seat for seat in SEATS if seat not in {*own.values(), *seat_of.values()}]
    free += [seat for seat in SEATS if seat not in {*own.values(), *fixed.values(), *free}]
    for guest, seat in own.items():
        taken = seat in (seat_of if guest in arriving else fixed).values()
        if guest in fixed:
            own[guest] = fixed[guest]
        elif taken and free:
            own[guest] = free.pop(0)
    if len(set(own.values())) < len(own):  # a full table has no seat to spare
        return here
    return {entry: guest._replace(seat=own[guest.id]) for entry, guest in here.items()}
