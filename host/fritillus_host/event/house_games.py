"""The house games that the organiser has saved in an event, each under its title."""

import json
import unicodedata
from typing import Any

from fritillus.games import Game
from fritillus_host.event.file import Event
from fritillus_host.messages.errors import Problem
from fritillus_host.rules.house import for_units

SETTING = "house_games"
MOST = 30


def saved(event: Event) -> list[dict[str, Any]]:
    """The rules of each, as they were written."""
    games: list[dict[str, Any]] = json.loads(event.get(SETTING) or "[]")
    return games


def title_of(event: Event, game: Game | None) -> str:
    """As the organiser wrote it, since a unit has a house game's title only in ASCII."""
    if game is None:
        return ""
    for rules in saved(event)[::-1] if "rules" in game.options else ():
        if for_units(rules | {"hands": []})["title"] == game.title:
            return str(rules["title"])
    return game.title


def save(event: Event, rules: dict[str, Any]) -> None:
    """In place of any with the same title."""
    with event.writing():
        others = _all_but(event, rules["title"])
        if len(others) >= MOST:
            raise Problem(f"A ball keeps {MOST} house games. Remove one, then save this again.")
        event.set(SETTING, json.dumps([*others, rules]))


def remove(event: Event, title: str) -> None:
    with event.writing():
        event.set(SETTING, json.dumps(_all_but(event, title)))


def _all_but(event: Event, title: str) -> list[dict[str, Any]]:
    return [rules for rules in saved(event) if not same_title(rules["title"], title)]


def same_title(one: str, other: str) -> bool:
    return unicodedata.normalize("NFC", one.strip()) == unicodedata.normalize("NFC", other.strip())
