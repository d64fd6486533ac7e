"""Games and options as people type them."""

import difflib
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from fritillus import catalogue
from fritillus.games import Game, Option, Refused
from fritillus.games.house import RULES
from fritillus_host.messages.errors import Problem, WrongCall
from fritillus_host.rules import house

_LONGEST_NAME = 80


@cache
def find_game(name: str) -> str:
    """The catalogue's name for "Augustus", "Glückshaus" or "capita_aut_navia"."""
    names = catalogue.names()
    spellings = {_bare(known.replace("ue", "u")): known for known in names}
    spellings |= {_bare(known): known for known in names}
    bare = _bare(name[:_LONGEST_NAME])
    if bare in spellings:
        return spellings[bare]
    close = [spelling for spelling in spellings if len(bare) > 2 and bare in spelling]
    close += difflib.get_close_matches(bare, spellings, n=1)
    advice = f"Did you mean {spellings[close[0]]}?" if close else f"Choose from {', '.join(names)}."
    raise WrongCall(f"There is no game called {name[:_LONGEST_NAME]!r}. {advice}")


def parse_options(game: str, settings: Iterable[str], *, files: bool = False) -> dict[str, Any]:
    """Turn ["counters=5", "credit=yes"] into options that the rules accept.

    With `files`, a house game's rules may be given as the path of their file.
    """
    rules = catalogue.load(find_game(game))
    known = {option.name: option for option in rules.choices}
    known["first"] = Option("first", 0, range(rules.seats[-1]))
    options: dict[str, Any] = {}
    for setting in settings:
        name, equals, text = setting.partition("=")
        name = name.strip().lower().replace("-", "_")
        if not equals:
            raise WrongCall(f"Write the option {setting!r} as NAME=VALUE, like counters=5.")
        if name not in known:
            raise WrongCall(f"{rules.title} has no option {name!r}. It has {', '.join(known)}.")
        if known[name] is RULES and (files or text.lstrip().startswith("{")):
            saved = house.options_of(_house_game(text))
            options = saved | options | {name: saved[name]}
            continue
        try:
            options[name] = known[name].read(text)
        except Refused as refusal:
            raise WrongCall(f"{rules.title}: {refusal}.") from None
    trial_game(rules, rules.seats[-1], options)
    return options


def _house_game(text: str) -> house.Rules:
    """The JSON itself, or the path of its file."""
    if not text.lstrip().startswith("{"):
        with open(Path(text.strip()).expanduser(), "rb") as file:
            return house.read(file.read(house.MOST_BYTES + 1), text)
    try:
        return house.read(text.encode(errors="replace"))
    except Problem as problem:
        raise WrongCall(str(problem)) from None


def spell_options(game: Game, options: dict[str, Any]) -> str:
    """ "counters=5, credit=true", with a house game's rules by their title."""
    known = {option.name: option.spell for option in game.choices}
    return ", ".join(f"{name}={known.get(name, str)(value)}" for name, value in options.items())


def for_settings(options: dict[str, Any]) -> str:
    """As FRITILLUS_OPTIONS, which cannot hold a house game's rules."""
    return ", ".join(f"{name}={value}" for name, value in options.items() if name != RULES.name)


def trial_game(rules: type[Game], players: int, options: dict[str, Any] | None = None) -> Game:
    """A new game between nameless players, for asking the rules a question."""
    if players not in rules.seats:
        raise WrongCall(f"{rules.title} is for {rules.seats_allowed()} players, not {players}.")
    try:
        return rules([f"Seat {seat + 1}" for seat in range(players)], options)
    except Refused as refusal:
        raise WrongCall(f"{rules.title}: {refusal}.") from None


def specimen(rules: type[Game], options: dict[str, Any]) -> Game:
    """A table's game among as few as may play it, whoever began. Raises Refused."""
    return rules(["?"] * rules.seats[0], options | {"first": 0})


def _bare(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold().replace("&", "and"))
    return "".join(char for char in letters if char.isalnum())
