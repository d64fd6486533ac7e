"""Guests by their full names, and told apart where two have the same."""

import json
from collections import Counter
from typing import NamedTuple

from fritillus_host.event import guests
from fritillus_host.event.file import Event
from fritillus_host.event.plays import Play


class Person(NamedTuple):
    id: int
    name: str
    table: int | None  # where the plan seats them, or else where they played
    shown: str  # the name, with whatever tells it from a namesake's
    listed: bool  # if not, the name is a stand-in


class Names:
    """As the file had them when this was made."""

    def __init__(self, event: Event) -> None:
        self._aliases = guests.aliases(event)
        query = "SELECT id, name, coalesce(table_number, met_table), seat, listed FROM guests"
        rows = event.db.execute(query).fetchall()
        alike = Counter(name.casefold() for _, name, _, _, listed in rows if listed)
        together = Counter((name.casefold(), table) for _, name, table, *_ in rows)
        self._people = {}
        for guest, name, table, seat, listed in rows:
            where = f"table {table}" if table else "no seat"
            where += f", seat {seat}" if seat and together[name.casefold(), table] > 1 else ""
            shown = f"{name} ({where})" if listed and alike[name.casefold()] > 1 else name
            self._people[guest] = Person(guest, name, table, shown, bool(listed))

    def everyone(self) -> dict[int, Person]:
        """By every id that a unit may know them by."""
        return self._people | {old: self.person(old) for old in self._aliases}

    def person(self, guest: int, played_at: int | None = None, label: str = "A guest") -> Person:
        guest = self._aliases.get(guest, guest)
        person = self._people.get(guest) or Person(guest, label, None, label, True)
        return person if person.table else person._replace(table=played_at)

    def of(self, play: Play) -> list[Person]:
        """By seat."""
        seated = dict(enumerate(json.loads(play.guests or "[]")))
        return [
            self.person(seated.get(seat, guest), play.table_number, label)
            for seat, (_, guest, label) in enumerate(json.loads(play.players))
        ]

    def in_seat(self, play: Play, seat: int) -> str:
        people = self.of(play)
        return people[seat].shown if seat < len(people) else "A guest"
