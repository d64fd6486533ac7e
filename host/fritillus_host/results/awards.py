"""The evening's prizes. Ties share them, and one that nobody earned is not given."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fritillus_host.messages.wording import counted
from fritillus_host.results.contest import Contest
from fritillus_host.results.luck import Fortune
from fritillus_host.results.standings import Standings


class Award(NamedTuple):
    title: str
    reason: str
    names: list[str]
    feat: str


def awards(
    standings: Standings, fortunes: list[Fortune], contest: Contest | None
) -> Iterator[Award]:
    # With heats, the ball has a better winner than whoever threw most often.
    richest = "Rich as Crassus" if contest and contest.by_points else "Saturnalicius princeps"
    won = [(row.counters, row.shown) for row in standings.by_counters]
    wins = [(row.wins, row.shown) for row in standings.by_wins]
    lost = [(-counters, name) for counters, name in won]

    def each(feat: str) -> list[tuple[int, str]]:
        return [(getattr(fortune, feat), fortune.person.shown) for fortune in fortunes]

    for title, reason, scores, unit in (
        (richest, "most counters won", won, ("counter",)),
        ("Victor ludorum", "most wins without counters", wins, ("win",)),
        ("Beloved of Venus", "most Venus throws", each("venuses"), ("Venus", "Venuses")),
        ("The hand of Midas", "most won at one throw", each("best_gain"), ("counter",)),
        ("Keeper of the dogs", "most throws with a dog", each("dogs"), ("throw",)),
        ("Generous as Augustus", "most counters given up", lost, ("counter",)),
    ):
        best, names = _best(scores)
        if names:
            yield Award(title, reason, names, counted(int(best), *unit))
    best, names = _best([(fortune.deviations or 0, fortune.person.shown) for fortune in fortunes])
    if names:
        percentile = max(fortune.percentile or 0 for fortune in fortunes)
        yield Award("Fortuna's darling", "best dice", names, f"luckier than {percentile} in 100")


def _best(scores: Sequence[tuple[float, str]]) -> tuple[float, list[str]]:
    best = max((score for score, _ in scores), default=0)
    return best, sorted(name for score, name in scores if score == best > 0)
