"""Each guest's throws against the exact odds of the game and the dice that they were thrown in.

A throw's luck is the chance of a worse throw plus half that of an equal one, so it averages one
half in every game. Its variance is known exactly too, which puts a guest of thirty throws and one
of three hundred on one scale: standard deviations above what was to be expected.
"""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

from fritillus.games import DOG, VENUS, Game
from fritillus_host.event.names import Person
from fritillus_host.odds import throws

FEWEST_THROWS = 10  # below this a total is too far from normal for a percentile to mean much


class Odds:
    """What is to be expected of one throw in one game."""

    def __init__(self, game: Game, bones: bool) -> None:
        luck = throws.luck_table(game, bones)
        self.throws: dict[tuple[int, ...], tuple[float, str]] = {}  # luck and effect, by faces
        self.variance = self.venus = self.dog = 0.0
        for faces, chance, hand in throws.hands(game, bones) if luck else ():
            self.throws[faces] = (luck[faces], hand.effect)
            self.variance += chance * (luck[faces] - 0.5) ** 2
            self.venus += float(chance) * (hand.effect == VENUS)
            self.dog += float(chance) * (hand.effect == DOG)


@dataclass
class Fortune:
    person: Person
    throws: int = 0
    ranked: int = 0  # throws in games where one is better than another
    venuses: int = 0
    dogs: int = 0
    venuses_due: float = 0
    dogs_due: float = 0
    best_gain: int = 0
    _surplus: float = 0
    _variance: float = 0

    def add(self, faces: tuple[int, ...], gain: int, odds: Odds | None) -> None:
        """`faces` are sorted."""
        self.throws += 1
        self.best_gain = max(self.best_gain, gain)
        if odds and faces in odds.throws:
            luck, effect = odds.throws[faces]
            self.ranked += 1
            self.venuses += effect == VENUS
            self.dogs += effect == DOG
            self.venuses_due += odds.venus
            self.dogs_due += odds.dog
            self._surplus += luck - 0.5
            self._variance += odds.variance

    @property
    def deviations(self) -> float | None:
        """None with too few throws to say."""
        return self._surplus / sqrt(self._variance) if self.ranked >= FEWEST_THROWS else None

    @property
    def percentile(self) -> int | None:
        """Of a hundred guests with as many throws, about how many would have had worse."""
        if self.deviations is None:
            return None
        return min(99, max(1, round(100 * NormalDist().cdf(self.deviations))))
