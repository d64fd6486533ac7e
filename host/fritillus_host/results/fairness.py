"""Did each set of dice fall as it should?

Each unit's faces from each source get Pearson's chi-squared test. Among sixteen fair tables one
would usually fail a test at 5%, so Holm's method adjusts for the number of tests: the chance that
an evening of fair dice has any of them called uneven is at most FALSE_ALARMS.
"""

from collections import Counter
from dataclasses import dataclass, field
from math import ceil

from mpmath import gammainc

from fritillus import sources
from fritillus.games import Dice
from fritillus_host.rules.players import weights

FALSE_ALARMS = 0.05
FEWEST_THROWS = 30
FEWEST_EXPECTED = 10  # of the rarest face; with fewer the test's tail is not to be trusted

FAIR, UNEVEN, LIKE_BONES, TOO_FEW = "fair", "uneven", "like bones", "too few"


@dataclass
class Sample:
    """All the dice of one kind that one unit had from one source."""

    table: int
    unit: str
    source: str
    kind: str
    throws: int = 0
    faces: Counter[int] = field(default_factory=Counter)

    def add(self, faces: tuple[int, ...]) -> None:
        self.throws += 1
        self.faces.update(faces)

    @property
    def imitates_bones(self) -> bool:
        return sources.named(self.source).bones

    @property
    def expected(self) -> dict[int, float]:
        dice = Dice(1, self.kind)
        shares = weights(dice, bones=self.imitates_bones)
        each = self.faces.total() / sum(shares)
        return {face: each * share for face, share in zip(dice.faces, shares, strict=True)}

    @property
    def throws_needed(self) -> int:
        rarest_a_throw = min(self.expected.values()) / self.throws
        return max(FEWEST_THROWS, ceil(round(FEWEST_EXPECTED / rarest_a_throw, 6)))


@dataclass(frozen=True)
class Judgement:
    sample: Sample
    verdict: str
    p: float | None = None  # the chance of faces so uneven from sound dice
    adjusted_p: float | None = None  # the same, allowing for all the evening's tests


def judge(samples: list[Sample]) -> list[Judgement]:
    """A finding for each sample, in their order."""
    findings = [Judgement(sample, TOO_FEW) for sample in samples]
    tested = [at for at, sample in enumerate(samples) if sample.throws >= sample.throws_needed]
    adjusted = 0.0
    for rank, (p, at) in enumerate(sorted((_p_value(samples[at]), at) for at in tested)):
        adjusted = max(adjusted, min(1, (len(tested) - rank) * p))
        verdict = FAIR if adjusted > FALSE_ALARMS else _how_uneven(samples[at])
        findings[at] = Judgement(samples[at], verdict, p, adjusted)
    return findings


def _p_value(sample: Sample) -> float:
    expected = sample.expected
    statistic = sum((sample.faces[face] - due) ** 2 / due for face, due in expected.items())
    return float(gammainc((len(expected) - 1) / 2, statistic / 2, regularized=True))


def _how_uneven(sample: Sample) -> str:
    """A unit cannot know whether real four-sided dice are knucklebones, and no two bones fall
    alike. What all have in common is that both narrow sides are far rarer than both broad ones.
    """
    counts = [sample.faces[face] for face in sample.expected]
    if sources.named(sample.source).real and len(counts) == 4:
        narrow, broad = counts[::3], counts[1:3]
        if 1.5 * max(narrow) < min(broad):
            return LIKE_BONES
    return UNEVEN
