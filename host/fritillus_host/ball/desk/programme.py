"""The programme at the desk."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from fritillus import catalogue
from fritillus_host.ball import programme as conduct
from fritillus_host.ball.running import Ball
from fritillus_host.event import Event, house_games, table_settings
from fritillus_host.event import programme as programmes
from fritillus_host.messages.errors import Problem
from fritillus_host.messages.wording import counted
from fritillus_host.rules import house

_HOUSE = "house:"


def games_on_offer(event: Event) -> dict[str, tuple[str, dict[str, Any], str]]:
    """By what a form calls each: the game, any options chosen for all tables, and its title."""
    asked = table_settings.asked_of(event, table_settings.ALL)
    chosen = {asked.get("game"): asked.get("options")}
    offered = {
        game: (game, chosen.get(game) or {}, catalogue.load(game).title)
        for game in conduct.GAMES
        if game != house.GAME
    }
    for rules in house_games.saved(event):
        title = rules["title"]
        offered[_HOUSE + title] = house.GAME, {"rules": house.for_units(rules)}, title
    return offered


def plan(ball: Ball, wanted: Sequence[tuple[str, int]], chairs: int) -> str:
    """`wanted` has a game and its minutes for each heat, and last for the final."""
    with ball.changing() as event:
        offered, sizes = games_on_offer(event), [conduct.usual_table(event)] * (len(wanted) - 1)
        planned = []
        for (name, minutes), players in zip(wanted, [*sizes, max(2, chairs)], strict=True):
            if name not in offered:
                raise Problem("One of those games cannot be played in a heat. Reload the desk.")
            game, options, title = offered[name]
            heat = conduct.heat_of(game, options, minutes, conduct.laps_in(minutes, players))
            planned.append(replace(heat, title=title))  # a house game's own is in ASCII
        conduct.plan(event, planned, chairs)
    return f"Planned: {counted(len(wanted) - 1, 'heat')} and a final. The tables are being told."


def plan_the_usual(ball: Ball) -> str:
    with ball.open() as event:
        if programmes.stored(event):
            return "This ball has a programme already."
    heats = [(conduct.GAMES[0], conduct.USUAL_MINUTES)] * conduct.USUAL_HEATS
    return plan(
        ball, [*heats, (conduct.GAMES[0], conduct.USUAL_FINAL_MINUTES)], conduct.USUAL_CHAIRS
    )


def discard(ball: Ball) -> str:
    with ball.changing() as event:
        programmes.store(event, None)
    return "The programme is discarded. Its throws are kept, and the ball ranks by counters."


def start(ball: Ball, number: int) -> str:
    with ball.changing() as event:
        return f"{conduct.start(event, number).name_of(number)} has begun."


def ring(ball: Ball, number: int) -> str:
    with ball.changing() as event:
        programme = conduct.planned(event)
        if number == programme.final and not conduct.final_has_a_throw(event, programme):
            raise Problem("Nobody has thrown in the final yet, so the bell would crown no one.")
        conduct.ring(event, number)
    return "The bell is rung. Each table finishes the lap that it is on."


def name_finalists(ball: Ball, table: int, without: Sequence[int] = ()) -> str:
    _check_able(ball, table)
    with ball.changing() as event:
        programme = conduct.name_finalists(event, table, without)
    return f"The finalists are on the scoreboard. Call them to table {programme.final_at}."


def move_final(ball: Ball, table: int) -> str:
    _check_able(ball, table)
    with ball.changing() as event:
        conduct.reseat_final(event, table=table)
    return f"The final is now at table {table}."


def mark_absent(ball: Ball, key: str) -> str:
    with ball.changing() as event:
        before = conduct.planned(event).finalists
        called = [
            one for one in conduct.reseat_final(event, absent=key).finalists if one not in before
        ]
    return f"The chair goes to {called[0].name}." if called else "The final goes on without them."


def _check_able(ball: Ball, table: int) -> None:
    if not any(unit.table == table and unit.journal for unit in ball.units):
        raise Problem(f"Table {table} has no unit or phone. Choose a table that has played.")
