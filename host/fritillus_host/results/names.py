"""Who the players of a game are, by their full names."""

import json
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from fritillus.play.seating import NUMERALS
from fritillus_host.event import Event
from fritillus_host.event.guests import guests
from fritillus_host.event.journals import journals
from fritillus_host.event.plays import Play
from fritillus_host.event.sitters import Sitters


class Person(NamedTuple):
    key: str  # the same in all of a guest's games, at whichever table
    name: str
    table: int | None  # where the plan seats them, or else where they played


class Names:
    """The people in each game, as the file had them when this was made."""

    def __init__(self, event: Event) -> None:
        self._sitters = Sitters(event)
        self._guests = {guest.id: guest for guest in guests(event, unseated=True)}

    def of(self, play: Play) -> list[Person]:
        """By seat. `event.sitters` has the rules."""
        table, people = play.table_number, []
        seats = zip(self._sitters.of(play), json.loads(play.players), strict=True)
        for guest_id, (chair, _, label) in seats:
            if guest := self._guests.get(guest_id):
                people.append(Person(str(guest.id), guest.name, guest.table or table))
            else:
                people.append(
                    Person(str(guest_id), label, table) if guest_id else stranger(table, chair)
                )
        return people

    def in_seat(self, play: Play, seat: int) -> str:
        people = self.of(play)
        return people[seat].name if seat < len(people) else "A guest"


def stranger(table: int, chair: int) -> Person:
    numeral = NUMERALS[chair] if 0 <= chair < len(NUMERALS) else chair + 1
    where = f"Table {table}" if table else "Spare"
    return Person(f"{table}/{chair}", f"{where}, Seat {numeral}", table)


def placed(scores: Mapping[Person, int | Fraction]) -> Iterator[tuple[int, Person]]:
    """Best first. Equal scores share a place, and the next places are skipped."""
    ordered = sorted(scores, key=lambda one: (-scores[one], one.name.casefold(), one.key))
    places: dict[int | Fraction, int] = {}
    for at, person in enumerate(ordered, 1):
        yield places.setdefault(scores[person], at), person


def unit_names(event: Event) -> dict[int, str]:
    """Each journal's unit, by its chip id. A unit that was flashed anew has several journals."""
    return {journal.id: journal.name.partition("-")[0] for journal in journals(event)}
