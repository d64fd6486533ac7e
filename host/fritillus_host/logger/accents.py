"""What a colour screen is told of its house games' accents. No other unit spends memory on them."""

import json
from functools import lru_cache
from typing import Any

from fritillus.games import Refused
from fritillus.play.referee import Referee
from fritillus.play.setup import Setup
from fritillus.store.record import to_json
from fritillus_host.event import Event, house_games
from fritillus_host.messages.errors import Problem
from fritillus_host.rules import house, house_words, room


def wanted(event: Event, referee: Referee, changes: dict[str, Any]) -> dict[str, str]:
    """Once these changes are made, which may take some of their room."""
    setup = Setup(referee.setup.stored | changes)
    in_play = [[referee.start["game"], referee.start["options"]]] if referee.game else []
    games = [*in_play, [setup.game, setup.options], *(setup.programme or {}).get("games", ())]
    rules = [options["rules"] for game, options in games if _is_house(game, options)]
    if not rules:
        return {}
    names = len(to_json(setup.stored.get("spelt", [])))
    held = [setup.game, setup.options, setup.programme, in_play]
    return _fitted(json.dumps([rules, held, names, house_games.saved(event)]))


def _is_house(game: str, options: dict[str, Any]) -> bool:
    return game == house.GAME and "rules" in options


@lru_cache(maxsize=64)
def _fitted(facts: str) -> dict[str, str]:
    """They take what the rules leave, and what the guests' names leave of their own room."""
    rules, held, names, saved = json.loads(facts)
    try:
        spare = max(0, room.spare(*held))
    except (Refused, Problem):  # beside a game that this laptop lacks
        spare = 0
    return house_words.accents(rules, saved, spare + room.SPELT_BYTES - names)
