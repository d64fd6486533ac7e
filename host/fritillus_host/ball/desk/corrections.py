"""Corrections to one game. `game` is the uid of the one that the organiser was looking at."""

from fritillus_host.ball.desk import SENT
from fritillus_host.ball.running import Ball
from fritillus_host.event import Event, orders
from fritillus_host.event.ingest.ledger import referee_of
from fritillus_host.messages.errors import Problem


def void(ball: Ball, action: int, reason: str, shown: int | None = None) -> str:
    with ball.changing() as event:
        orders.void(event, action, reason, shown)
    return SENT


def adjust(
    ball: Ball, journal: int, game: str, giver: int, taker: int, counters: int, reason: str
) -> str:
    with ball.changing() as event:
        _check_still_playing(ball, event, journal, game)
        orders.adjust(event, journal, giver, taker, counters, reason)
    return SENT


def stop_game(ball: Ball, journal: int, game: str) -> str:
    with ball.changing() as event:
        _check_still_playing(ball, event, journal, game)
        orders.stop_game(event, journal)
    return SENT


def withdraw(ball: Ball, order: int) -> str:
    with ball.changing() as event:
        orders.withdraw(event, order)
    return "Withdrawn, unless the table had it already."


def _check_still_playing(ball: Ball, event: Event, journal: int, game: str) -> None:
    ball.unit(journal)
    if referee_of(event, journal).start.get("id") != game:
        raise Problem("That table has gone on to another game. Look at it again first.")
