"""Where a new plan and the desk disagree: the desk's own changes stand, unless overruled."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from fritillus_host.event.guests import Guest
from fritillus_host.event.last_plan import Planned
from fritillus_host.guest_lists.draft import Entry
from fritillus_host.guest_lists.words import name_key

_ALIKE = 0.8  # of two spellings that may be one name


class Question(NamedTuple):
    """Something that the organiser may turn the other way."""

    key: str
    words: str  # what will happen
    other_way: str  # the button


class Arbiter:
    def __init__(self, planned: dict[int, Planned], turned: Collection[str]) -> None:
        self._planned = planned
        self._turned = turned
        self.questions: list[Question] = []

    def respelt(self, new: list[Entry], missing: list[Guest]) -> Iterator[tuple[Entry, Guest]]:
        """A new spelling is a new guest unless the organiser says not, since a score goes too."""
        at_tables: dict[int | None, dict[str, Guest]] = {}
        for guest in missing:
            at_tables.setdefault(guest.table, {})[name_key(guest.name)] = guest
        for entry in new:
            others = at_tables.get(entry.table, {})
            for alike in get_close_matches(name_key(entry.name), list(others), 1, _ALIKE):
                guest = others.pop(alike)
                key = f"same-{guest.id}"
                if key in self._turned:
                    words = f"{guest.name} is renamed {entry.name}, and keeps their score."
                    self.questions.append(Question(key, words, "Two guests"))
                    yield entry, guest
                else:
                    words = f"{entry.name} is taken as a new guest, and not as {guest.name}."
                    self.questions.append(Question(key, words, "The same guest"))

    def amended(self, entry: Entry, guest: Guest) -> Entry | None:
        """The entry as the desk would have it: none, for a guest whom it unseated."""
        was = self._planned.get(guest.id)
        if was and was.name != guest.name != entry.name:
            did = f"{was.name} was renamed {guest.name} at the desk"
            if self._keeps(f"name-{guest.id}", did, f"the file has {entry.name}"):
                entry = entry._replace(name=guest.name)
        moved = (guest.table, guest.seat) != (was[1:] if was else (None, None))
        if not moved or (entry.table, entry.seat or guest.seat) == (guest.table, guest.seat):
            return entry
        same_table = entry.table == guest.table
        there = f"seat {guest.seat}" if same_table else f"table {guest.table}"
        did = f"{guest.name} was {f'given {there}' if guest.table else 'unseated'} at the desk"
        file_has = f"seat {entry.seat}" if same_table else f"table {entry.table}"
        if not self._keeps(f"seat-{guest.id}", did, f"the file has {file_has}"):
            return entry
        return entry._replace(table=guest.table, seat=None) if guest.table else None

    def late_guest(self, guest: Guest) -> Entry | None:
        """For a seated guest whom the file does not have."""
        did = f"{guest.name} was added to table {guest.table} at the desk"
        if guest.id in self._planned or not guest.table:
            return None
        if not self._keeps(f"late-{guest.id}", did, "the file does not have them"):
            return None
        return Entry(guest.name, guest.table, None, guest.name, f"late-{guest.id}")

    def stays_removed(self, entry: Entry, guest_id: int) -> bool:
        did = f"{entry.name} was deleted, or merged with another guest, at the desk"
        return self._keeps(f"gone-{guest_id}", did, f"the file has them at table {entry.table}")

    def _keeps(self, key: str, did: str, file_says: str) -> bool:
        keeps = key not in self._turned
        words = f"{did}; {file_says}. {'The desk' if keeps else 'The file'} is followed."
        self.questions.append(Question(key, words, f"Follow the {'file' if keeps else 'desk'}"))
        return keeps
