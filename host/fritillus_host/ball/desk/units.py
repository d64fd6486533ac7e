"""The units in the hall, each named by its journal, and the games that they bring with them."""

from fritillus_host.ball import finish
from fritillus_host.ball.desk import SENT
from fritillus_host.ball.running import Ball
from fritillus_host.event import Event, orders, other_events
from fritillus_host.event.ingest.ledger import referee_of
from fritillus_host.logger import channel
from fritillus_host.messages.errors import Problem


def blink(ball: Ball, journal: int) -> str:
    unit = ball.unit(journal)
    if not unit.carrier:
        raise Problem("That unit is silent, so it cannot be told. Check its power.")
    ball.service.logger.ask(unit.name, {"is": "blink"})
    return "Look for the blinking ring."


def move_radio(ball: Ball, number: int) -> str:
    with ball.changing() as event:
        channel.choose(event, number)
    return f"The radio is moving to channel {number}. The tables follow within half a minute."


def renumber(ball: Ball, journal: int, table: int) -> str:
    """A spare that is given a dead unit's number goes on from that unit's last record."""
    _check_movable(ball, journal)
    there = [unit for unit in ball.units if table and unit.table == table]
    dead = there[0].journal if len(there) == 1 and not there[0].carrier else None
    with ball.changing() as event:
        if dead and not ball.unit(journal).table and not _is_over(event, dead):
            orders.take_over(event, journal, dead)
        else:
            orders.renumber(event, journal, table)
    return SENT


def take_over(ball: Ball, journal: int, dead: int) -> str:
    if ball.unit(journal).can_take_over != dead:
        _check_movable(ball, journal)
    if any(unit.carrier and unit.journal == dead for unit in ball.units):
        raise Problem("That table's own unit is answering again, so it needs no spare.")
    with ball.changing() as event:
        if _is_over(event, dead):
            raise Problem("The ball is over, so there is no game to go on with.")
        orders.take_over(event, journal, dead)
    return SENT


def stop_phone(ball: Ball, table: int) -> str:
    ball.tables.stop_phone(table)
    return "Switched off. Its game is kept, and its QR code starts it again."


def claim(ball: Ball, journal: int, boot: int) -> str:
    with ball.changing() as event:
        other_events.claim(event, journal, boot)
    return "Those games count now."


def adopt(ball: Ball, other_event: str) -> str:
    with ball.changing() as event:
        if other_event not in {sitting.event for sitting in other_events.sittings(event)}:
            raise Problem("No games of that event are waiting. Reload the desk.")
        other_events.adopt(event, other_event)
    return "All of that event's games count here now."


def _is_over(event: Event, journal: int) -> bool:
    """A heat that is under way at the finish still completes its lap."""
    return finish.seconds_left(event) == 0 and not referee_of(event, journal).in_heat


def _check_movable(ball: Ball, journal: int) -> None:
    if ball.tables.is_phone(ball.unit(journal)):
        raise Problem("A phone's table keeps its number. Use the other table's own QR code.")
