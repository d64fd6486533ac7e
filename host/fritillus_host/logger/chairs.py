"""Brings a table's chairs into line with the plan, in steps that cost nobody a counter."""

from typing import Any

from fritillus.games import AWAY, LEFT, PLAYING
from fritillus.play import seating
from fritillus.play.referee import Referee
from fritillus_host.event import Event, guests, plays, seats
from fritillus_host.event.ingest.ledger import referee_of
from fritillus_host.event.journals import journals
from fritillus_host.event.names import Names
from fritillus_host.event.programme import Cut
from fritillus_host.rules.labels import labels
from fritillus_host.rules.room import LONGEST_LABEL

Chairs = list[Any]  # as `Setup.guests`


def planned(event: Event, referee: Referee) -> Chairs:
    """The plan's guests, but for those who left at the table, and with those who joined there."""
    setup = referee.setup
    plan = guests.at_table(event, setup.table)
    chairs: Chairs = [None] * seating.MOST_CHAIRS
    # A first plan replaces a unit's numbered seats. One name alone does not, nor do newcomers.
    in_use = seats.chairs_in_use(event, setup.table)
    few = len(plan) < 2 or (in_use and in_use.isdisjoint((one.seat or 0) - 1 for one in plan))
    if any(guest and guest[0] for guest in setup.guests) or (few and (in_use or referee.actions)):
        for chair, guest in enumerate(setup.guests):
            chairs[chair] = guest if guest and not guest[0] else None
    left = _left(event, referee)
    for one in plan:
        if one.seat and one.id not in left:
            chairs[one.seat - 1] = [one.id, one.label]
    while chairs and chairs[-1] is None:
        chairs.pop()
    return chairs or seating.resized([], len(setup.guests))


def gone_home(event: Event) -> set[int]:
    """Guests of the plan who have been taken off their table at the table itself."""
    latest = {one.table_number: one.id for one in reversed(journals(event))}
    return set().union(*(_left(event, referee_of(event, unit)) for unit in latest.values()))


def left_semi_finals(event: Event) -> set[int]:
    """Guests who were taken off a semi-final at its table."""
    return {
        player[1]
        for referee in (referee_of(event, one.id) for one in journals(event))
        if referee.game and referee.laps and referee.laps.semi
        for player, standing in zip(referee.players, referee.game.standing, strict=True)
        if standing == LEFT
    }


def of_called(names: Names, cut: Cut, table: int) -> list[list[Any]]:
    """By chair: id, label and name. Where a label cannot tell who is meant, their table does."""
    finalists = cut.at(table, names)
    usual = labels({chair: one.name for chair, one in enumerate(finalists.values(), 1)})
    chairs: list[list[Any]] = []
    for (guest, one), label in zip(finalists.items(), usual.values(), strict=True):
        if not one.listed:
            label = one.name.replace("Table ", "T").replace(", Seat", "")
        elif one.shown != one.name:
            by_table = f"{label.split()[0][: LONGEST_LABEL - 5]} T{one.table or 0}"
            label = label if any(by_table == other[1] for other in chairs) else by_table
        chairs.append([guest, label, one.name])
    return chairs


def step_before(event: Event, referee: Referee, chairs: Chairs) -> Chairs | None:
    """A unit gives an unnamed purse to whoever gets its chair, so its owner must be named first."""
    setup, game = referee.setup, referee.game
    play = plays.by_uid(event, referee.start.get("id"))
    if not (game and play and play.actions and play.table_number == setup.table):
        return None
    named = {player[1] for player in referee.players}
    step = list(setup.guests)
    if all(named):
        return None
    for seat, person in enumerate(Names(event).of(play)):
        owner = person.id if person.listed else 0
        chair, guest_id, label = referee.players[seat]
        if guest_id or game.standing[seat] == LEFT or _id_at(step, chair) != 0:
            continue
        heir = _id_at(chairs, chair)
        if owner and owner not in named and heir != owner:
            guest = guests.find(event, owner)
            step[chair] = [owner, (guest and guest.label) or label]
        elif heir and heir != owner:
            step[chair] = None
    return step if step != setup.guests else None


def would_end_game(referee: Referee, chairs: Chairs) -> bool:
    """Whether it leaves a lone player, to whom the rules would give the pot without a throw."""
    if not (referee.game and referee.under_way):
        return False
    named = {player[1] for player in referee.players}
    staying = 0
    for player, standing in zip(referee.players, referee.game.standing, strict=True):
        chair = seating.chair_of(player, chairs)
        if standing in (PLAYING, AWAY) and chair is not None:
            heir = chairs[chair][0]
            staying += heir == player[1] or heir not in named
    return staying < 2


def purse_owed(referee: Referee) -> dict[str, Any] | None:
    """The rules give a guest who comes back a fresh purse. This move makes it their old one."""
    game = referee.game
    if not (game and game.stakes and referee.under_way):
        return None
    latest = {player[1]: seat for seat, player in enumerate(referee.players)}
    for old, (_, guest_id, _) in enumerate(referee.players):
        new, gain = latest[guest_id], game.purses[old] - game.starting_purse
        if guest_id and new != old and game.standing[new] in (PLAYING, AWAY):
            giver, taker = (old, new) if gain > 0 else (new, old)
            payable = game.options.get("credit") or game.purses[giver] >= abs(gain)
            if gain and payable:
                move = {"giver": giver, "taker": taker, "counters": abs(gain)}
                return move | {"game": referee.start["id"], "reason": "back with the same purse"}
    return None


def _left(event: Event, referee: Referee) -> set[int]:
    """The plan's guests whom the table was told of, and no longer has."""
    setup = referee.setup
    *where, stamp = setup.seated or [0]
    known_until = stamp if where == [event.id, setup.table] else 0
    there = guests.seated_since(event, setup.table, known_until)
    there |= {guest[0] for guest in setup.guests if guest}
    return {one.id for one in guests.at_table(event, setup.table)} - there


def _id_at(chairs: Chairs, chair: int) -> int | None:
    return chairs[chair][0] if chair < len(chairs) and chairs[chair] else None
