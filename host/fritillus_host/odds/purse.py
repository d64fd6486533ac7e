"""How many real counters a guest needs, to get through a heat without running out."""

import json
from functools import lru_cache
from itertools import combinations_with_replacement
from random import Random
from typing import Any

from fritillus import catalogue
from fritillus.games import Game, PurseGame
from fritillus.games._heat import in_heat
from fritillus.play.programme import POT_LAPS
from fritillus_host.odds.throws import dice_of
from fritillus_host.rules import players

_SHARE = 0.006  # of the simulated guests may run out, which keeps the true share under 1%
_GUESTS, _FEWEST_GUESTS = 6000, 24
_EFFORT = 60_000  # throws; the logger shares this processor


def pot_has_last_word(game: Game) -> bool:
    """Of a new game: whether its pot starts empty, and some throw takes it all."""
    if not (isinstance(game, PurseGame) and game.stakes and (dice := dice_of(game))) or game.pot:
        return False
    throws = combinations_with_replacement(dice.faces, dice.count)
    return any(game.takes_pot(list(faces)) for faces in throws)


def enough(name: str, options: dict[str, Any], laps: int, guests: int, last_word: bool) -> int:
    """The purse that under 1% of guests will exhaust, or 0 if the game has none to choose."""
    rules = catalogue.load(name)
    most = next((one.choices[-1] for one in rules.choices if one.name == "counters"), 0)
    if not (rules.stakes and most):
        return 0
    rich = json.dumps(options | {"counters": most})
    return int(min(most, _simulated(name, rich, laps, guests, last_word)))


@lru_cache(maxsize=64)
def _simulated(name: str, options: str, laps: int, guests: int, last_word: bool) -> int:
    terms = {"programme": 0, "number": 1, "laps": laps, "final": False}
    rules = in_heat(catalogue.load(name), terms | ({"pot": POT_LAPS} if last_word else {}))
    rng, throws, deepest = Random(0), 0, list[int]()
    while len(deepest) < _GUESTS and (throws < _EFFORT or len(deepest) < _FEWEST_GUESTS):
        game = rules(["?"] * guests, json.loads(options))
        lowest = list(game.purses)
        while game.turn is not None and throws < 10 * _EFFORT:
            game.apply(players.act(game, rng))
            lowest, throws = list(map(min, lowest, game.purses)), throws + 1
        deepest += [game.starting_purse - purse for purse in lowest]
    deepest.sort(reverse=True)
    # Long heats leave time for few trials, whose worst says less about the worst there can be.
    margin = 1 if len(deepest) > 2000 else 1.1 if len(deepest) > 400 else 1.3
    return round(margin * deepest[int(_SHARE * len(deepest))]) + 1
