"""The seating plan, one guest's place in it, and who is the same person as whom.

A person is named by their `Person.key`: a guest's id, or a stranger's table and chair.
"""

from typing import NamedTuple

from fritillus_host import seating
from fritillus_host.ball.running import Ball
from fritillus_host.event import Event, sitters
from fritillus_host.messages.errors import Problem
from fritillus_host.results.names import Person, stranger

NEWCOMER = "new"  # the answer that someone is none of those offered


class Shown(NamedTuple):
    """A guest as the organiser saw them, perhaps some time ago."""

    name: str
    table: int | None


def might_be(event: Event, name: str, table: int, guest_id: int | None) -> list[Person]:
    """Whom to ask about before seating someone: a new guest, or the one with this id."""
    unnamed = {chair for at, chair in sitters.strangers(event) if at == table}
    if guest_id is None:
        alike = [Person(str(one.id), one.name, one.table) for one in seating.namesakes(event, name)]
    elif seating.find_guest(event, guest_id).table == table:
        return []
    else:
        alike, unnamed = [], unnamed & sitters.chairs_in_use(event, table)
    return alike + [stranger(table, chair) for chair in sorted(unnamed)]


def add_guest(ball: Ball, name: str, table: int, seat: int | None = None, same: str = "") -> str:
    """`same` is the organiser's answer to `might_be`."""
    with ball.changing() as event:
        guest = (
            seating.find_guest(event, _id_in(same))
            if same.isdigit()
            else seating.enrol(event, name)
        )
        return _whereabouts(_seat(event, guest, table, seat, "" if same.isdigit() else same))


def change_guest(
    ball: Ball,
    guest_id: int,
    name: str,
    table: int | None = None,
    seat: int | None = None,
    same: str = "",
    shown: Shown | None = None,
) -> str:
    """Whatever is still as it was `shown` is left alone, since it may have changed meanwhile."""
    with ball.changing() as event:
        guest = seating.find_guest(event, guest_id)
        if not shown or name != shown.name:
            guest = seating.rename(event, guest_id, name)
        if shown and table == shown.table != guest.table:
            if seat:
                raise Problem(f"{_whereabouts(guest)} That is new: cancel, and look again.")
            table = None
        # Seating them afresh would call back a guest who has left at the table.
        if table and (table, seat or guest.seat) != (guest.table, guest.seat):
            guest = _seat(event, guest, table, seat, same)
    return _whereabouts(guest)


def unseat(ball: Ball, guest_id: int) -> str:
    with ball.changing() as event:
        return f"{seating.unseat(event, guest_id).name} is unseated, and keeps their score."


def merge(ball: Ball, guest_id: int, other: str) -> str:
    with ball.changing() as event:
        if other.isdigit():
            guest = seating.merge(event, guest_id, _id_in(other))
        else:
            guest = seating.name_stranger(event, *_stranger_in(event, other), guest_id)
    return f"They are one guest now, with one score. {_whereabouts(guest)}"


def name_stranger(ball: Ball, key: str, name: str) -> str:
    with ball.changing() as event:
        if seating.namesakes(event, name):
            raise Problem("A guest has that name. Choose them from the list, or add an initial.")
        guest = seating.name_stranger(
            event, *_stranger_in(event, key), seating.enrol(event, name).id
        )
    return _whereabouts(guest)


def delete(ball: Ball, guest_id: int) -> str:
    with ball.changing() as event:
        return f"{seating.delete(event, guest_id).name} is off the guest list."


def strangers(event: Event) -> list[Person]:
    return [stranger(*place) for place in sorted(sitters.strangers(event))]


def _seat(
    event: Event, guest: seating.Guest, table: int, seat: int | None, same: str
) -> seating.Guest:
    if same == NEWCOMER:
        if seat and seat - 1 in sitters.chairs_in_use(event, table):
            raise Problem(f"Someone is playing in seat {seat}. Cancel, and leave the seat blank.")
    elif same:
        guest = seating.name_stranger(event, *_stranger_in(event, same), guest.id)
    return seating.move(event, guest.id, table, seat)


def _id_in(key: str) -> int:
    return int(key) if key.isascii() and len(key) <= 10 else 0


def _stranger_in(event: Event, key: str) -> tuple[int, int]:
    for place in sitters.strangers(event):
        if stranger(*place).key == key:
            return place
    raise Problem("That seat has been given a name already. Cancel, and look again.")


def _whereabouts(guest: seating.Guest) -> str:
    where = f"has seat {guest.seat} at table {guest.table}" if guest.table else "has no seat"
    return f"{guest.name} {where}."
