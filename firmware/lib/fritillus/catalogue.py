"""Finds games by name, and loads one only when it is chosen: a board is slow to compile."""

import os
import sys

from fritillus import games
from fritillus.games import Game, Refused
from fritillus.unloading import unload

# The ball's own menu. Every other module in `games` comes under "More games".
MAIN: tuple[str, ...] = ("augustus", "augustus-extended", "jactus", "tali", "capita-aut-navia")
# Listed, since a unit that cannot play them may lack the memory to load one and ask it.
WITH_MOVES = "calculi capita-aut-navia duodecim-scripta hazard hounds-and-jackals latrunculi tabula"
NO_MOVES = "has moves to choose, and this unit has no screen"
_left_out: list[str] = []
_in_play: str | None = None  # None on a laptop, which has room for every game
_HELPERS = ["_grid", "_house_form", "_house_rules", "_race", "_tables"]  # only games import these
OWN: "dict[str, type[Game]]" = {}  # on a laptop, the user's games; a unit has them in `games`


def keep_few_loaded() -> None:
    """For a unit, whose heap holds the game in play and one other, from now on."""
    global _in_play
    _in_play = ""


def leave_out_moves() -> None:
    """For a unit with no screen, from now on."""
    global MAIN
    _left_out[:] = WITH_MOVES.split()
    MAIN = tuple([name for name in MAIN if name not in _left_out])


def names() -> list[str]:
    folder = games.__file__[: games.__file__.rfind("__init__") - 1]
    found = {
        file.split(".")[0].replace("_", "-")
        for file in os.listdir(folder)
        if file.split(".")[1:] in (["py"], ["mpy"]) and file[0] not in "_."
    }
    found.update(OWN)
    return list(MAIN) + sorted(found - set(MAIN) - set(_left_out))


def load(name: str) -> "type[Game]":
    if name in OWN:
        return OWN[name]
    if name in _left_out:
        raise Refused(f"{name} {NO_MOVES}")
    if name not in MAIN and name not in names():
        raise Refused(f"there is no game called {name!r}; choose from " + ", ".join(names()))
    if _module(name) not in sys.modules:
        _forget_others()
    game: type[Game] = __import__(_module(name), None, None, ("GAME",)).GAME
    if _left_out and game.has_moves:  # one of the user's own
        _left_out.append(name)
        return load(name)
    return game


def load_as_begun(name: str, revision: int, digest: str) -> "type[Game]":
    """The rules for a game that began under these. A later revision still knows the earlier."""
    global _in_play
    if _in_play not in (None, name):
        _in_play = name
        _forget_others()
    rules = load(name)
    if revision > rules.revision:
        raise Refused(f"these rules of {rules.title} are from a newer Fritillus")
    if revision == rules.revision and digest not in ("", rules.digest):
        raise Refused(f"the rules of {rules.title} have changed since this game began")
    return rules


def _module(name: str) -> str:
    return "fritillus.games." + name.replace("-", "_")


def _forget_others() -> None:
    """A game that is wanted later is loaded again."""
    if _in_play is not None:
        unload(*[_module(name) for name in names() + _HELPERS if name != _in_play])
