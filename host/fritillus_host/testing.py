"""Helpers for testing a game with pytest. They need none of Fritillus's dependencies."""

import os
from collections import Counter
from collections.abc import Callable, Hashable
from itertools import product
from pathlib import Path
from typing import Any, TypeVar

from fritillus import catalogue
from fritillus.games import Dice, Game, Verdict
from fritillus_host.checking import faults_of
from fritillus_host.checking.evenings import GUESTS
from fritillus_host.rules import own_games

__all__ = ["GUESTS", "check", "faces", "load", "play", "start", "tally"]

Outcome = TypeVar("Outcome", bound=Hashable)


def check(path: str | os.PathLike[str]) -> None:
    """As `fritillus check`. Raises AssertionError, which names every fault."""
    __tracebackhide__ = True
    if faults := faults_of(Path(path)):
        raise AssertionError("\n".join(faults))


def load(path: str | os.PathLike[str]) -> type[Game]:
    """The game in that file."""
    return own_games.load(Path(path))


def start(game: str | type[Game], players: int = 2, **options: Any) -> Game:
    """A new game among the first of `GUESTS`. A name may be of a game in FRITILLUS_GAMES."""
    if isinstance(game, str):
        if game not in catalogue.names() and (unfit := own_games.from_environment()):
            raise unfit[0]
        game = catalogue.load(game)
    return game(GUESTS[:players], options)


def faces(digits: str) -> list[int]:
    return [int(digit) for digit in digits]


def play(game: Game, actions: str) -> Verdict:
    """In "1244 2233", each word is a throw if one is due, else a move. Gives the last verdict."""
    return [game.apply(faces(word) if game.dice() else word) for word in actions.split()][-1]


def tally(dice: Dice, outcome: Callable[[list[int]], Outcome]) -> Counter[Outcome]:
    """How many of all the throws, in every order, have each outcome."""
    return Counter(outcome(list(throw)) for throw in product(dice.faces, repeat=dice.count))
