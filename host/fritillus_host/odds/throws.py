"""The exact chance of each throw, and how lucky it is."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations_with_replacement
from math import factorial, prod

from fritillus.games import Dice, Game, Hand
from fritillus_host.rules.players import weights

Faces = tuple[int, ...]


@dataclass(frozen=True)
class NamedThrow:
    name: str
    does: str
    effect: str
    chance: Fraction
    example: Faces


def every_throw(dice: Dice, bones: bool = False) -> dict[Faces, Fraction]:
    """Each throw, its faces sorted, with its chance."""
    weight = dict(zip(dice.faces, weights(dice, bones), strict=True))
    whole = sum(weight.values()) ** dice.count
    chances = {}
    for faces in combinations_with_replacement(dice.faces, dice.count):
        orders = factorial(dice.count) // prod(map(factorial, Counter(faces).values()))
        chances[faces] = Fraction(orders * prod(weight[face] for face in faces), whole)
    return chances


def dice_of(game: Game) -> Dice | None:
    """The dice of this game, even if it is over or opens with a move."""
    fresh = type(game)(game.players, game.options)
    if moves := fresh.legal():
        fresh.apply(moves[0])
    return fresh.dice()


def named_throws(game: Game, bones: bool = False) -> list[NamedThrow]:
    """The throws that the game names, best first."""
    named: dict[tuple[str, str], NamedThrow] = {}
    for faces, chance, hand in sorted(hands(game, bones), key=lambda throw: -throw[2].worth):
        first = NamedThrow(hand.name, hand.does, hand.effect, Fraction(0), faces)
        so_far = named.get((hand.name, hand.does), first)
        named[hand.name, hand.does] = replace(so_far, chance=so_far.chance + chance)
    return list(named.values())


def totals(game: Game, bones: bool = False) -> dict[int, Fraction]:
    """The chance of each sum of the game's dice; empty if it has none."""
    chances: dict[int, Fraction] = {}
    for faces, chance in _throws_of(game, bones).items():
        chances[sum(faces)] = chances.get(sum(faces), 0) + chance
    return dict(sorted(chances.items()))


def luck_table(game: Game, bones: bool = False) -> dict[Faces, float]:
    """For each throw, the chance of a worse one plus half that of an equal one.

    Luck therefore averages exactly one half in every game. The table is empty where no throw is
    better than another in itself.
    """
    thrown = list(hands(game, bones))
    by_worth: dict[int, Fraction] = {}
    for _, chance, hand in thrown:
        by_worth[hand.worth] = by_worth.get(hand.worth, 0) + chance
    if len(by_worth) < 2:
        return {}
    luck, worse = {}, Fraction(0)
    for worth, chance in sorted(by_worth.items()):
        luck[worth] = float(worse + chance / 2)
        worse += chance
    return {faces: luck[hand.worth] for faces, _, hand in thrown}


def hands(game: Game, bones: bool) -> Iterator[tuple[Faces, Fraction, Hand]]:
    """Each throw that the game names, with its chance."""
    for faces, chance in _throws_of(game, bones).items():
        if hand := game.hand(list(faces)):
            yield faces, chance, hand


def _throws_of(game: Game, bones: bool) -> dict[Faces, Fraction]:
    return every_throw(dice, bones) if (dice := dice_of(game)) else {}
