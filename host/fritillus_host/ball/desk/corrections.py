"""Corrections to one game. `game` is the uid of the one that the organiser was looking at."""

from fritillus_host.ball.desk import SENT
from fritillus_host.ball.running import Ball
from fritillus_host.event import Event, actions, heats, orders, plays, programme, slips
from fritillus_host.event.ingest.ledger import referee_of
from fritillus_host.messages.errors import Problem

_AMEND = "Amend its slip instead."


def void(ball: Ball, action: int, reason: str, shown: int | None = None) -> str:
    with ball.changing() as event:
        check_voidable(event, action)
        orders.void(event, action, reason, shown)
    return SENT


def adjust(
    ball: Ball, journal: int, game: str, giver: int, taker: int, counters: int, reason: str
) -> str:
    with ball.changing() as event:
        _check_still_playing(ball, event, journal, game)
        if slip := _slip_of(event, heats.key_at(referee_of(event, journal))):
            _check_follows(slip, game)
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


def slip_of_action(event: Event, action: int) -> slips.Slip | None:
    """If that throw was made in a stage of this ball's programme."""
    if not (thrown := actions.find(event, action)) or plays.find(event, thrown.game).set_aside:
        return None
    return _slip_of(event, heats.key_of(event, thrown.game))


def check_voidable(event: Event, action: int) -> None:
    """A void reopens a slip, until the table throws again or the cut is called."""
    if (slip := slip_of_action(event, action)) and (thrown := actions.find(event, action)):
        _check_follows(slip, plays.find(event, thrown.game).uid)
        planned = programme.stored(event)
        if planned and planned.cut and slip.key.stage != planned.cut.stage:
            raise Problem(f"The {planned.cut.who} have been named, so that stage is over. {_AMEND}")
        orders.voidable(event, action, _AMEND)


def _slip_of(event: Event, key: slips.Key | None) -> slips.Slip | None:
    planned = programme.stored(event)
    return slips.find(event, key) if key and planned and planned.knows(key) else None


def _check_follows(slip: slips.Slip, game: str) -> None:
    if slip.now.state != slips.AWAITED and not (slip.follows_table and slip.now.play == game):
        raise Problem(f"That game no longer gives this table's result. {_AMEND}")


def _check_still_playing(ball: Ball, event: Event, journal: int, game: str) -> None:
    ball.unit(journal)
    if referee_of(event, journal).start.get("id") != game:
        raise Problem("That table has gone on to another game. Look at it again first.")
