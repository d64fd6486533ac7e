"""The end of the ball: how long is left, who stands on the podium, and who is still to be heard."""

import math
from collections.abc import Iterator
from itertools import groupby

from fritillus_host.event import Event
from fritillus_host.logger.health import HallHealth
from fritillus_host.logger.service import Service
from fritillus_host.messages.wording import counted
from fritillus_host.results.contest import contest
from fritillus_host.results.podium import Leader, podium, unsettled
from fritillus_host.results.standings import standings

PODIUM_PLACES = 3
_LINES = 5
_STRAGGLERS_S = 30


def seconds_left(event: Event) -> int | None:
    """None while no finish has been called; 0 once the ball is over."""
    closing_at = event.closing_at
    return None if closing_at is None else max(0, math.ceil(closing_at - event.clock.wall()))


def unheard(event: Event, health: HallHealth) -> list[int]:
    """Tables that may hold throws which the standings lack. Ask once the ball is over."""
    closing_at = event.closing_at or 0
    silent = {
        unit.table
        for unit in health.units
        if not unit.on_paper and ("closing" in unit.pending or (unit.heard_at or 0) < closing_at)
    }
    sending = {unit.table for unit in health.units if unit.unsent}
    given_up = set(event.given_up) - {unit.table for unit in health.units if unit.carrier}
    return sorted((silent | sending) - given_up - {0})


def steps(ranking: list[Leader]) -> list[list[Leader]]:
    """The guests on each step of the podium, highest first. Those who tie share one."""
    placed = [one for one in ranking if one.place <= PODIUM_PLACES]
    return [list(tied) for _, tied in groupby(placed, lambda one: one.place)]


def run_to_the_end(service: Service) -> bool:
    """Until the ball is over and every table heard, or given up on. False if stopped sooner."""
    event = service.logger.event
    while not service.stopping.wait(service.idle_wait_s):
        health = service.health
        service.step()
        if service.health is not health and seconds_left(event) == 0:
            late = event.clock.wall() > (event.closing_at or 0) + _STRAGGLERS_S
            if late or not unheard(event, service.health):
                return True
    return False


def top_lines(event: Event) -> Iterator[str]:
    """The head of the standings, for a terminal."""
    by_counters, by_wins = ranked = standings(event)
    if (so_far := contest(event)) and so_far.by_points:
        yield "The podium:"
        for leader in podium(ranked, so_far).leaders[:_LINES]:
            place, name, table, figure, gloss = leader
            yield f"{place:3}. {name} (table {table}): {figure} {gloss}"
        yield from (f"Not final. {one.words}" for one in unsettled(event, so_far))
        return
    for title, ranking in (("Most counters won", by_counters), ("Most wins", by_wins)):
        if ranking:
            yield f"{title}:"
        for one in ranking[:_LINES]:
            score = f"{one.counters:+,}" if ranking is by_counters else counted(one.wins, "win")
            yield f"{one.place:3}. {one.name} (table {one.table}): {score}"
