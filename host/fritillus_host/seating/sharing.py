"""Tables for the guests to whom a list gives none. Whoever has one already keeps it."""

import heapq
import math
from collections import Counter, defaultdict
from itertools import count, islice

from fritillus.play.seating import MOST_CHAIRS, MOST_TABLES
from fritillus_host.event import Event, last_plan
from fritillus_host.event.guests import guests
from fritillus_host.guest_lists import Plan
from fritillus_host.guest_lists.words import name_key


class Sharing:
    def __init__(self, plan: Plan, event: Event | None) -> None:
        """With no event, nobody has a table yet."""
        self._parties = plan.waiting
        self._others = Counter(
            entry.table for entry in plan.entries if entry.key not in plan.waiting
        )
        self._staying: dict[str, int] = {}  # tables, by the party's key
        if event:
            self._find_the_seated(plan, event)

    def _find_the_seated(self, plan: Plan, event: Event) -> None:
        planned = last_plan.planned(event)
        left = {guest.id: guest for guest in guests(event, unseated=True)}
        called = defaultdict(list)
        for guest_id, one in left.items():
            called[name_key(one.name)].append(guest_id)
        for guest_id, filed in planned.items():
            called[name_key(filed.name)].append(guest_id)
        for key, party in self._parties.items():
            ids = (one for name in (*party, plan.cells[key]) for one in called[name_key(name)])
            if guest := left.pop(next((one for one in ids if one in left), 0), None):
                was = planned[guest.id].table if guest.id in planned else None
                # The desk may have moved one of a party, and the others do not follow.
                if table := (was or guest.table) if party[1:] else (guest.table or was):
                    self._staying[key] = table
        self._others.update(
            one.table for one in left.values() if one.table and one.id not in planned
        )

    def tables_needed(self, usual: int) -> int:
        """A few newcomers join the tables that there are."""
        in_use = {*self._staying.values(), *self._others}
        new = sum(len(party) for key, party in self._parties.items() if key not in self._staying)
        more = new // usual if self._staying else math.ceil(new / usual) - len(in_use)
        least = math.ceil(self._everyone / MOST_CHAIRS)
        return min(max(len(in_use) + max(more, 0), least), MOST_TABLES)

    def over(self, tables: int, evening_out: bool) -> dict[str, int]:
        """By the party's key. In the list's order, so that neighbours in it sit together."""
        seated, placed = self._others.copy(), {}
        most = math.ceil(self._everyone / tables)
        for key, table in self._staying.items():
            size = len(self._parties[key])
            if not evening_out or (table <= tables and seated[table] + size <= most):
                placed[key] = table
                seated[table] += size
        in_use = set(seated) if placed and not evening_out else set()
        unused = (table for table in count(1) if table not in in_use)
        numbers = sorted([*in_use, *islice(unused, max(0, tables - len(in_use)))])
        waiting = {key: len(party) for key, party in self._parties.items() if key not in placed}
        room = dict.fromkeys(numbers, 0)
        emptiest = sorted((seated[table], table) for table in numbers)
        for _ in range(sum(waiting.values())):
            size, table = emptiest[0]
            heapq.heapreplace(emptiest, (size + 1, table))
            room[table] += 1
        for key, size in sorted(waiting.items(), key=lambda party: party[1] == 1):
            fitting = (table for table, chairs in room.items() if chairs >= size)
            placed[key] = next(fitting, None) or max(room, key=room.__getitem__)
            room[placed[key]] -= size
        return placed

    @property
    def _everyone(self) -> int:
        return self._others.total() + sum(map(len, self._parties.values()))
