"""The course of the evening. A `table` of `table_settings.ALL` means every table."""

from collections.abc import Iterable
from typing import Any

from fritillus import sources
from fritillus_host.ball import finish as finishing
from fritillus_host.ball.running import Ball
from fritillus_host.event import Event, guests, programme, table_settings
from fritillus_host.event.ingest import late_play
from fritillus_host.messages.errors import Problem
from fritillus_host.messages.wording import counted
from fritillus_host.odds import outlook
from fritillus_host.rules import choices, room


def open_ball(ball: Ball) -> str:
    with ball.changing() as event:
        # A second press, from a second phone perhaps, would set real play aside.
        if event.opened_at is not None:
            return "The ball is open already."
        if (planned := programme.stored(event)) and planned.called:
            raise Problem(
                "Opening the ball now would set a heat aside. "
                "If that heat was a test, first discard the programme."
            )
        table_settings.open_ball(event)
    return "The ball is open. Io Saturnalia!"


def unopen_ball(ball: Ball) -> str:
    with ball.changing() as event:
        table_settings.unopen_ball(event)
    return "The games from before the opening count again."


def finish(ball: Ball, minutes: int) -> str:
    with ball.changing() as event:
        # A second press would move the finish, and let late throws in.
        if finishing.seconds_left(event) == 0:
            return "The ball is over already."
        table_settings.finish_in(event, minutes * 60)
    return f"The ball finishes in {counted(minutes, 'minute')}." if minutes else "The ball is over."


def play_on(ball: Ball) -> str:
    with ball.changing() as event:
        table_settings.play_on(event)
    return "The finish is called off."


def give_up_on(ball: Ball, table: int) -> str:
    """Until the finish is called off. Whatever the table does send still counts."""
    with ball.changing() as event:
        event.given_up += [table]
    return f"The podium no longer waits for table {table}."


def settle_doubt(ball: Ball, journal: int, boot: int, in_time: bool) -> str:
    with ball.changing() as event:
        asked = [
            one for one in late_play.doubts(event) if (one.journal, one.boot) == (journal, boot)
        ]
        if not asked:
            raise Problem("That has been answered already. Reload the desk.")
        late_play.settle(event, asked[0], in_time)
        event.restamp()
    return "Those throws count." if in_time else "Those throws are set aside."


def pause(ball: Ball, table: int, paused: bool) -> str:
    with ball.changing() as event:
        table_settings.pause(event, table, paused)
    return "Pausing play." if paused else "Play goes on."


def lock_menus(ball: Ball, table: int, locked: bool) -> str:
    with ball.changing() as event:
        table_settings.lock_menus(event, table, locked)
    return "Locking the menus." if locked else "Unlocking the menus."


def choose_game(
    ball: Ball, table: int, game: str, options: Iterable[str] = (), source: str = ""
) -> str:
    """`options` are typed, as "counters=5". With no `source`, the dice stay as they are."""
    game = choices.find_game(game)
    parsed = choices.parse_options(game, options)
    if source and source not in sources.NAMES:
        raise Problem(f"Dice are one of these: {', '.join(sources.NAMES)}.")
    with ball.changing() as event:
        table_settings.choose_game(event, table, game, fitted(event, table, game, parsed))
        if source:
            table_settings.put(event, table, "source", {"source": source})
    return "Chosen. A table in the middle of a game finishes that first."


def fitted(event: Event, table: int, game: str, options: dict[str, Any]) -> dict[str, Any]:
    """The options as units are to get them. Raises Problem if a table has no room for them."""
    return room.fitted(game, options, table_settings.asked_of(event, table).get("programme"))


def outlook_at(event: Event, table: int, game: str, options: dict[str, Any]) -> outlook.Outlook:
    """For as many guests as the plan has at that table, or at a middling one."""
    size = len(guests.at_table(event, table)) if table else guests.usual_size(event)
    return outlook.outlook(game, options, size or outlook.USUAL_TABLE)


def admit_phones(ball: Ball, admitted: bool) -> str:
    with ball.changing() as event:
        event.phones_admitted = admitted
    return "Phones may join." if admitted else "Only this laptop can reach the pages now."
