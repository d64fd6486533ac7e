"""Changes to one guest at a time."""

import hashlib
import json
from collections.abc import Container, Iterable
from itertools import count

from fritillus.play.seating import MOST_CHAIRS, MOST_TABLES
from fritillus_host.event import Event, guests, last_plan, plays, programme, seats, table_settings
from fritillus_host.event.guests import Guest
from fritillus_host.guest_lists import words
from fritillus_host.messages.errors import Problem
from fritillus_host.rules.labels import labels

SEATS = range(1, MOST_CHAIRS + 1)


def add_guest(event: Event, name: str, table: int, seat_number: int | None = None) -> Guest:
    """Seat someone new, even if another guest has that name."""
    with event.writing():
        return move(event, enrol(event, name).id, table, seat_number)


def enrol(event: Event, name: str) -> Guest:
    """Someone new, as yet without a seat."""
    name = _checked(name)
    last_plan.before_a_change(event)
    guest = Guest(id_for(name, guests.ids(event)), name, "", None, None)
    guests.store(event, guest)
    return guest


def move(event: Event, guest_id: int, table: int, seat_number: int | None = None) -> Guest:
    """Move a guest, or bring one back. With no seat they keep theirs, or take the first free."""
    if not 1 <= table <= MOST_TABLES:
        raise Problem(f"There is no table {table}. Choose from 1 to {MOST_TABLES}.")
    with event.writing():
        guest = find_guest(event, guest_id)
        if seat_number is None and guest.table == table:
            seat_number = guest.seat
        seat = _free_seat(event, guest, table, seat_number)
        return _change(event, guest, guest._replace(table=table, seat=seat), event.restamp())


def unseat(event: Event, guest_id: int) -> Guest:
    """The guest keeps their place in the standings."""
    with event.writing():
        guest = find_guest(event, guest_id)
        return _change(event, guest, guest._replace(table=None, seat=None))


def rename(event: Event, guest_id: int, name: str) -> Guest:
    """The same guest under another name, in past games too."""
    with event.writing():
        guest = find_guest(event, guest_id)
        return _change(event, guest, guest._replace(name=_checked(name)))


def _change(event: Event, was: Guest, guest: Guest, stamp: int | None = None) -> Guest:
    last_plan.before_a_change(event)
    guests.store(event, guest, stamp)
    tell_tables(event, (was.table, guest.table))
    return find_guest(event, guest.id)


def id_for(name: str, taken: Container[int] = ()) -> int:
    """From the name alone, so that the same plan gives the same ids on another laptop."""
    digests = (hashlib.sha256(f"{at} {words.name_key(name)}".encode()).digest() for at in count())
    ids = (int.from_bytes(digest[:8]) % seats.MOST_ID + 1 for digest in digests)
    return next(guest_id for guest_id in ids if guest_id not in taken)


def tell_tables(event: Event, tables: Iterable[int | None], from_file: bool = False) -> None:
    """Label the guests of these tables afresh, and have them sent to the units."""
    changed: dict[int, list[Guest]] = {table: [] for table in tables if table}
    for guest in guests.guests(event):
        if guest.table in changed:
            changed[guest.table].append(guest)
    for table, seated in sorted(changed.items()):
        fresh = labels({guest.seat or 0: guest.name for guest in seated}, _leaving(event, table))
        for guest in seated:
            if guest.label != (label := fresh[guest.seat or 0]):
                guests.store(event, guest._replace(label=label))
        holders = {(guest.seat or 0) - 1: guest.id for guest in seated}
        seats.note_plan(event, table, holders, from_file)
        table_settings.announce_guests(event, table)
    for table in programme.borrowed(programme.stored(event)):
        table_settings.announce_guests(event, table)


def _leaving(event: Event, table: int) -> set[str]:
    """The labels of guests who are in the table's game, but no longer at the table."""
    seated, play = {one.id for one in guests.at_table(event, table)}, plays.last_at(event, table)
    players = json.loads(play.players) if play and play.turn is not None else []
    return {label for _, guest, label in players if guest and guest not in seated}


def find_guest(event: Event, guest_id: int) -> Guest:
    if 1 <= guest_id <= seats.MOST_ID and (guest := guests.find(event, guest_id)):
        return guest
    raise Problem("That guest is not in the seating plan. Choose one from the list.")


def _free_seat(event: Event, guest: Guest, table: int, wanted: int | None) -> int:
    taken = {one.seat: one.name for one in guests.at_table(event, table) if one.id != guest.id}
    free = [number for number in SEATS if number not in taken]
    if not free:
        raise Problem(f"Table {table} is full, with {MOST_CHAIRS} guests. Choose another.")
    if wanted in free:
        return wanted
    in_use = seats.chairs_in_use(event, table)
    empty = [number for number in free if number - 1 not in in_use]
    if not empty:
        raise Problem(f"Table {table} is full, with guests who have no name yet. Choose another.")
    if wanted is None:
        return empty[0]
    cause = f"{taken[wanted]} has" if wanted in taken else "There is no"
    raise Problem(f"{cause} seat {wanted} at table {table}. Seat {empty[0]} is free.")


def _checked(name: str) -> str:
    name = words.tidy(name)
    if not 1 <= len(name) <= words.LONGEST_NAME:
        raise Problem(f"A name has 1 to {words.LONGEST_NAME} characters. Type it again.")
    return name
