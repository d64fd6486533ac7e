"""The seating plan, one guest's place in it, and who is the same person as whom."""

from typing import NamedTuple

from fritillus_host import seating
from fritillus_host.ball.running import Ball
from fritillus_host.event import Event, seats
from fritillus_host.event.names import Names, Person
from fritillus_host.messages.errors import Problem
from fritillus_host.results.contest import contest

NEWCOMER = 0  # the answer that someone is none of those offered


class Shown(NamedTuple):
    """A guest as the organiser saw them, perhaps some time ago."""

    name: str
    table: int | None


def might_be(event: Event, name: str, table: int, guest_id: int | None) -> list[Person]:
    """Whom to ask about before seating someone: a new guest, or the one with this id."""
    unnamed = [one for one in seating.unnamed(event) if one.table == table]
    if guest_id is None:
        names = Names(event)
        return [names.person(one.id) for one in seating.namesakes(event, name)] + unnamed
    if seating.find_guest(event, guest_id).table == table:
        return []
    stand_ins = seats.stand_ins(event, table)
    playing = {stand_ins.get(chair) for chair in seats.chairs_in_use(event, table)}
    return [one for one in unnamed if one.id in playing]


def add_guest(
    ball: Ball, name: str, table: int, seat: int | None = None, same: int | None = None
) -> str:
    """`same` is the organiser's answer to `might_be`."""
    with ball.changing() as event:
        if same and Names(event).person(same).listed:
            return _whereabouts(seating.move(event, same, table, seat))
        return _whereabouts(_seat(event, seating.enrol(event, name), table, seat, same))


def add_late_guest(ball: Ball, name: str, table: int) -> None:
    """Typed at a table, whose card may move nobody from another. The desk can merge namesakes."""
    with ball.changing() as event:
        if any(one.table == table for one in seating.namesakes(event, name)):
            raise Problem(f"{name} has a seat here already. If you are another, add an initial.")
        _seat(event, seating.enrol(event, name), table, None, NEWCOMER)


def change_guest(
    ball: Ball,
    guest_id: int,
    name: str,
    table: int | None = None,
    seat: int | None = None,
    same: int | None = None,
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


def merge(ball: Ball, guest_id: int, other: int) -> str:
    with ball.changing() as event:
        so_far = contest(event)
        finalists = {one.id for one in so_far.called} if so_far else set()
        if (
            so_far
            and not so_far.cut_is_open
            and guest_id != other
            and {guest_id, other} <= finalists
        ):
            raise Problem("Both have a chair in the final, or a semi-final: they are two guests.")
        if not Names(event).person(other).listed:
            guest = seating.name_unnamed(event, other, guest_id)
        else:
            guest = seating.merge(event, guest_id, other)
    return f"They are one guest now, with one score. {_whereabouts(guest)}"


def name_unnamed(ball: Ball, unnamed: int, name: str) -> str:
    with ball.changing() as event:
        if seating.namesakes(event, name):
            raise Problem("A guest has that name. Choose them from the list, or add an initial.")
        guest = seating.name_unnamed(event, unnamed, seating.enrol(event, name).id)
    return _whereabouts(guest)


def delete(ball: Ball, guest_id: int) -> str:
    with ball.changing() as event:
        return f"{seating.delete(event, guest_id).name} is off the guest list."


def _seat(
    event: Event, guest: seating.Guest, table: int, seat: int | None, same: int | None
) -> seating.Guest:
    if same == NEWCOMER:
        if seat and seat - 1 in seats.chairs_in_use(event, table):
            raise Problem(f"Someone is playing in seat {seat}. Cancel, and leave the seat blank.")
    elif same:
        guest = seating.name_unnamed(event, same, guest.id)
    return seating.move(event, guest.id, table, seat)


def _whereabouts(guest: seating.Guest) -> str:
    where = f"has seat {guest.seat} at table {guest.table}" if guest.table else "has no seat"
    return f"{guest.name} {where}."
