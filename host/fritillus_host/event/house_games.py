"""The house games that the organiser has saved in an event, each under its title."""

import json
import unicodedata
from typing import Any

from fritillus.games import Game
from fritillus_host.event.file import Event
from fritillus_host.messages.errors import Problem
from fritillus_host.rules.house_words import HouseWords

SETTING = "house_games"
MOST = 30


def saved(event: Event) -> list[dict[str, Any]]:
    """The rules of each, as they were written."""
    games: list[dict[str, Any]] = json.loads(event.get(SETTING) or "[]")
    return games


def words_of(event: Event, options: dict[str, Any]) -> HouseWords:
    return HouseWords(options, saved(event) if "rules" in options else [])


def title_of(event: Event, game: Game | None) -> str:
    return words_of(event, game.options)(game.title) if game else ""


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
