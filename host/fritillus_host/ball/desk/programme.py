"""The programme at the desk."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from fritillus import catalogue
from fritillus_host.ball import finalists
from fritillus_host.ball import programme as conduct
from fritillus_host.ball.running import Ball
from fritillus_host.event import Event, house_games, table_settings
from fritillus_host.event import programme as programmes
from fritillus_host.event.slips import SEMI
from fritillus_host.messages.errors import Problem
from fritillus_host.messages.wording import counted, some, tables
from fritillus_host.results import cut
from fritillus_host.results.contest import tables_in_the_hall
from fritillus_host.rules import house

_HOUSE = "house:"


def games_on_offer(event: Event) -> dict[str, tuple[str, dict[str, Any], str]]:
    """By what a form calls each: the game, any options chosen for all tables, and its title."""
    asked = table_settings.asked_of(event, table_settings.ALL)
    chosen = {asked.get("game"): asked.get("options")}
    offered = {
        game: (game, chosen.get(game) or {}, catalogue.load(game).title)
        for game in conduct.games()
        if game != house.GAME
    }
    for rules in house_games.saved(event):
        title = rules["title"]
        offered[_HOUSE + title] = (
            house.GAME,
            house.options_of(rules | house.for_units(rules)),
            title,
        )
    return offered


def plan(
    ball: Ball, wanted: Sequence[tuple[str, int]], chairs: int, semi_finals: bool = False
) -> str:
    """`wanted` has a game and its minutes for each heat, and last for the final."""
    with ball.open() as event:
        offered, sizes = games_on_offer(event), [conduct.usual_table(event)] * (len(wanted) - 1)
    planned = []
    for (name, minutes), players in zip(wanted, [*sizes, max(2, chairs)], strict=True):
        if name not in offered:
            raise Problem("One of those games cannot be played in a heat. Reload the desk.")
        game, options, title = offered[name]
        heat = conduct.heat_of(game, options, minutes, conduct.laps_in(minutes, players))
        heat = replace(heat, title=title)  # a house game's own is in ASCII
        planned.append(conduct.with_purse(heat, players))
    with ball.changing() as event:
        conduct.plan(event, planned, chairs, semi_finals)
    heats = counted(len(wanted) - 1, "heat") + ", semi-finals" * semi_finals
    return f"Planned: {heats} and a final. The tables are being told."


def plan_the_usual(ball: Ball) -> str:
    with ball.open() as event:
        if programmes.stored(event):
            return "This ball has a programme already."
        sizes = [conduct.usual_table(event)] * conduct.USUAL_HEATS + [conduct.USUAL_CHAIRS]
        semi_finals = conduct.offers_semi_finals(event)
    wanted = [(catalogue.MAIN[0], conduct.minutes_for(conduct.USUAL_LAPS, size)) for size in sizes]
    return plan(ball, wanted, conduct.USUAL_CHAIRS, semi_finals)


def discard(ball: Ball) -> str:
    with ball.changing() as event:
        programmes.store(event, None)
    return "The programme is discarded. Its throws are kept, and the ball ranks by counters."


def start(ball: Ball, number: int) -> str:
    with ball.changing() as event:
        programme = conduct.start(event, number)
    verb = "have" if programme.stage(number) == SEMI else "has"
    return f"{programme.name_of(number)} {verb} begun."


def ring(ball: Ball, number: int) -> str:
    with ball.changing() as event:
        conduct.ring(event, number)
    return "The bell is rung. Each table finishes the lap that it is on."


def name_finalists(ball: Ball, at: Sequence[int], without: Sequence[int] = ()) -> str:
    with ball.changing() as event:
        _check_in_the_hall(event, at)
        finalists.name(event, at, without)
        return _called(event)


def name_finalists_again(ball: Ball) -> str:
    with ball.changing() as event:
        finalists.name_again(event)
        return _called(event)


def let_finalists_stand(ball: Ball) -> str:
    with ball.changing() as event:
        finalists.let_stand(event)
    return "The guests stand as they were called. The report will say so."


def move_final(ball: Ball, to: Sequence[int]) -> str:
    with ball.changing() as event:
        _check_in_the_hall(event, to)
        finalists.move(event, to)
    return f"The {'semi-finals are' if to[1:] else 'final is'} now at {tables(list(to), 12)}."


def mark_absent(ball: Ball, guest: int) -> str:
    with ball.changing() as event:
        before = conduct.under_way(event).called
        if guest not in [one.id for one in before]:
            raise Problem("That guest is not a finalist now. Look at the finalists again.")
        finalists.mark_absent(event, guest)
        called = [one.shown for one in conduct.under_way(event).called if one not in before]
    return f"The chair goes to {some(called, 12)}." if called else "It goes on without them."


def mark_present(ball: Ball, guest: int) -> str:
    with ball.changing() as event:
        finalists.mark_present(event, guest)
        return _called(event)


def _called(event: Event) -> str:
    so_far = conduct.under_way(event)
    latest = so_far.programme.cuts[-1]
    said = f"The {latest.who} are on the scoreboard. Call them to {tables(latest.tables, 12)}."
    if passed := [one.shown for one in cut.passed_over(event, so_far)]:
        said += f" Passed over, as unseated or gone home: {some(passed, 12)}."
    return said


def _check_in_the_hall(event: Event, chosen: Sequence[int]) -> None:
    if strange := set(chosen) - tables_in_the_hall(event):
        raise Problem(f"Table {min(strange)} has no guests, unit or phone. Choose another.")
