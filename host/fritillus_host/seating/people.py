"""One person, one guest: joining two that are the same, and removing one who never came."""

from fritillus_host.event import Event, guests, last_plan, seats
from fritillus_host.event.guests import Guest
from fritillus_host.event.names import Names, Person
from fritillus_host.guest_lists.words import name_key, tidy
from fritillus_host.messages.errors import Problem
from fritillus_host.seating.seats import SEATS, find_guest, move, tell_tables


def namesakes(event: Event, name: str) -> list[Guest]:
    key = name_key(tidy(name))
    return [guest for guest in guests.guests(event, unseated=True) if name_key(guest.name) == key]


def merge(event: Event, guest_id: int, other_id: int) -> Guest:
    """Both scores, under the first one's name. They keep the first one's seat, or the other's."""
    with event.writing():
        guest, other = find_guest(event, guest_id), find_guest(event, other_id)
        if guest.id == other.id:
            raise Problem("That is the same guest already. Choose another.")
        # The id that a unit knows is the one to keep, so that its game goes on undisturbed.
        kept, gone = (guest, other) if guest.table else (other, guest)
        last_plan.before_a_change(event)
        guests.remove(event, gone.id, same_as=kept.id)
        guests.store(event, kept._replace(name=guest.name))
        event.restamp()
        tell_tables(event, (kept.table, gone.table))
        return find_guest(event, kept.id)


def unnamed(event: Event) -> list[Person]:
    """Those who have a score, but only a stand-in name."""
    unlisted = {one for one in Names(event).everyone().values() if not one.listed}
    played = seats.who_played(event) if unlisted else set()
    found = [one for one in unlisted if one.id in played]
    return sorted(found, key=lambda one: (one.table or 0, one.name))


def name_unnamed(event: Event, unnamed_id: int, guest_id: int) -> Guest:
    """The guest gets what was won under that stand-in name; and the chair, if still in it."""
    with event.writing():
        guest = find_guest(event, guest_id)
        if not (met := guests.merge_unlisted(event, unnamed_id, guest.id)):
            raise Problem("That seat has been given a name already. Reload the page.")
        table, chair = met
        event.restamp()
        tell_tables(event, ())
        if chair is None or chair not in seats.chairs_in_use(event, table):
            return guest
        _vacate(event, table, chair + 1, guest)
        return move(event, guest.id, table, chair + 1)


def delete(event: Event, guest_id: int) -> Guest:
    with event.writing():
        guest = find_guest(event, guest_id)
        if guest.id in seats.who_played(event):
            raise Problem(f"{guest.name} has played, and so has a score. Unseat or merge them.")
        last_plan.before_a_change(event)
        ids = [guest.id, *(old for old, now in guests.aliases(event).items() if now == guest.id)]
        guests.remove(event, guest.id)
        event.restamp()
        tell_tables(event, (guest.table,))
        seats.forget(event, ids)
        return guest


def _vacate(event: Event, table: int, seat: int, newcomer: Guest) -> None:
    """The plan may still keep the chair for a guest who has left it. They are not called back."""
    seated = {guest.seat: guest for guest in guests.at_table(event, table)}
    if (absent := seated.get(seat)) and absent.id != newcomer.id:
        in_use = seats.chairs_in_use(event, table)
        free = next((at for at in SEATS if at not in seated and at - 1 not in in_use), None)
        guests.store(event, absent._replace(table=free and table, seat=free))
