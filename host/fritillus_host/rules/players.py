"""Automatic players and seeded dice, for rehearsals and simulations."""

from random import Random

from fritillus.games import Dice, Game
from fritillus.play.dice import BONE_SIDES

BONE_WEIGHTS = tuple(BONE_SIDES.count(side) for side in sorted(set(BONE_SIDES)))


def weights(dice: Dice, bones: bool = False) -> tuple[int, ...]:
    """How likely each face is. Only four-sided dice can imitate bones."""
    return BONE_WEIGHTS if bones and len(dice.faces) == 4 else (1,) * len(dice.faces)


def roll(dice: Dice, rng: Random, bones: bool = False) -> list[int]:
    return rng.choices(dice.faces, weights(dice, bones) if bones else None, k=dice.count)


def act(game: Game, rng: Random, bones: bool = False) -> list[int] | str:
    """Whichever is due, a throw or a move."""
    dice = game.dice()
    return roll(dice, rng, bones) if dice else rng.choice(game.hint())
