"""Which guest each entry of a plan is, and which seat they get."""

from collections import Counter, defaultdict
from collections.abc import Callable

from fritillus_host.event import Event, last_plan, seats
from fritillus_host.event.guests import Guest, aliases, guests
from fritillus_host.guest_lists.draft import Entry
from fritillus_host.guest_lists.sheet import BadPlan
from fritillus_host.guest_lists.words import name_key
from fritillus_host.seating.seats import SEATS, id_for

# Which of several namesakes a row means, from the surest sign to the weakest.
_SIGNS: tuple[Callable[[Guest, Entry], bool], ...] = (
    lambda guest, entry: (guest.table, guest.seat) == (entry.table, entry.seat),
    lambda guest, entry: guest.table == entry.table,
    lambda guest, entry: guest.table is not None,
    lambda guest, entry: True,
)


def recognise(event: Event, entries: list[Entry], before: dict[int, Guest]) -> dict[Entry, Guest]:
    namesakes = defaultdict(list)
    for guest in before.values():
        namesakes[name_key(guest.name)].append(guest)
    known: dict[Entry, Guest] = {}
    played = seats.who_played(event)
    for sign in _SIGNS:
        for entry in entries:
            left = [] if entry in known else namesakes[name_key(entry.name)]
            fitting = [guest for guest in left if sign(guest, entry)]
            if len(fitting) > 1 and any(guest.id in played for guest in fitting):
                raise BadPlan(
                    f'{entry.where} moves "{entry.name}", but '
                    f"{len(fitting)} guests have that name, and it decides whose score moves. "
                    "Move or rename them at the desk first"
                )
            if fitting:
                known[entry] = fitting[0]
                left.remove(fitting[0])
    # A guest who was renamed or merged at the desk still has the id of the name in the file.
    unclaimed = {guest.id: guest for left in namesakes.values() for guest in left}
    merged = aliases(event)
    filed = {name_key(one.name): guest for guest, one in last_plan.planned(event).items()}
    for entry in entries:
        own = id_for(entry.name)
        if entry not in known and (guest_id := merged.get(own, own)) in unclaimed:
            known[entry] = unclaimed.pop(guest_id)
    for entry in entries:
        if entry not in known and (guest_id := filed.get(name_key(entry.name), 0)) in unclaimed:
            known[entry] = unclaimed.pop(guest_id)
    return known


def to_avoid(
    event: Event, entries: list[Entry], known: dict[Entry, Guest]
) -> dict[Entry, set[int]]:
    """A table's first plan names those who play there. Anyone later must not take their chairs."""
    in_use = {table: seats.chairs_in_use(event, table) for table in {one.table for one in entries}}
    planned = Counter(guest.table for guest in guests(event))
    played = seats.who_played(event)
    return {
        entry: in_use[entry.table]
        for entry in entries
        if planned[entry.table] > 1 or (entry in known and known[entry].id in played)
    }


def seated(
    entries: list[Entry], known: dict[Entry, Guest], taken: set[int], avoid: dict[Entry, set[int]]
) -> dict[Entry, Guest]:
    """Seats go as the file says, then to those who had them, and the rest in order."""
    chairs = {(entry.table, entry.seat): entry for entry in entries if entry.seat}
    waiting = []
    for entry in (entry for entry in entries if not entry.seat):
        was = known.get(entry)
        if was and was.seat and was.table == entry.table and (was.table, was.seat) not in chairs:
            chairs[entry.table, was.seat] = entry
        else:
            waiting.append(entry)
    for entry in waiting:
        free = [seat for seat in SEATS if (entry.table, seat) not in chairs]
        empty = [seat for seat in free if seat - 1 not in avoid.get(entry, ())]
        chairs[entry.table, (empty or free)[0]] = entry
    placed = {}
    for (table, seat), entry in sorted(chairs.items()):
        guest = known.get(entry) or Guest(id_for(entry.name, taken), "", "", None, None)
        taken.add(guest.id)
        placed[entry] = guest._replace(name=entry.name, table=table, seat=seat)
    return placed
