"""Who leads the ball. Every page and paper that crowns anyone goes by this."""

from typing import NamedTuple

from fritillus_host.messages.wording import counted, signed
from fritillus_host.results.contest import Contest
from fritillus_host.results.standings import Standings


class Leader(NamedTuple):
    place: int
    name: str
    table: int | None
    figure: str  # what put them there
    gloss: str = ""  # of a figure that is a bare number


def leaders(standings: Standings, contest: Contest | None) -> list[Leader]:
    """By the final, or else by points, or else by counters, or else by wins."""
    if contest and contest.final:
        return [
            Leader(one.place, one.name, one.table, signed(int(one.points)), "in the final")
            for one in contest.final
        ]
    if contest and contest.by_points:
        return [
            Leader(one.place, one.name, one.table, f"{float(one.points):.1f}", "points")
            for one in contest.by_points
        ]
    return [
        Leader(one.place, one.name, one.table, signed(one.counters), "in counters")
        for one in standings.by_counters
    ] or [
        Leader(one.place, one.name, one.table, counted(one.wins, "win"))
        for one in standings.by_wins
        if one.wins
    ]
