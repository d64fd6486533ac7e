"""Game sheets: a game as JSON, scored by the rules that the tables use."""

import difflib
import json
import textwrap
from collections import Counter
from typing import Any

from fritillus import catalogue
from fritillus.games import Game, Refused, Verdict
from fritillus.games.house import RULES
from fritillus_host.messages.errors import Problem
from fritillus_host.rules import house
from fritillus_host.rules.choices import find_game
from fritillus_host.rules.numbers import whole
from fritillus_host.rules.sheet_files import BadSheet

_KEYS = ("game", "players", "options", "actions")

Action = list[int] | str


def score(line: str) -> tuple[Game, list[tuple[Action, Verdict]]]:
    """Play a sheet through. Raises BadSheet, which counts actions from 1."""
    sheet = _parse(line)
    try:
        rules = catalogue.load(find_game(sheet["game"]))
        game = rules(sheet["players"], _options(rules, sheet.get("options") or {}))
    except (Problem, Refused, RecursionError) as refusal:
        raise BadSheet(refusal) from None
    played = []
    for number, written in enumerate(sheet.get("actions") or [], 1):
        try:
            action = _action(written)
            played.append((action, game.apply(action)))
        except Refused as refusal:
            raise BadSheet(f"action {number}, {_brief(written)}: {refusal}") from None
    return game, played


def result(game: Game) -> dict[str, Any]:
    answer = {"purses": game.purses, "pot": game.pot, "turn": game.turn, "winners": game.winners}
    return answer | {"legal": game.legal()} if game.has_moves else answer


def _parse(line: str) -> dict[str, Any]:
    try:
        sheet = json.loads(line, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        reason = f"{error.msg.removesuffix(' at')} at column {error.colno}"
        raise BadSheet(
            f"not JSON ({reason}); write a sheet to a line, or an array of them"
        ) from None
    except (RecursionError, ValueError):
        raise BadSheet("the line is nested too deeply, or holds an enormous number") from None
    if not isinstance(sheet, dict):
        raise BadSheet('a sheet looks like {"game": ..., "players": [...], "actions": [...]}')
    _check_keys(sheet)
    return sheet


def _options(rules: type[Game], written: dict[str, Any]) -> dict[str, Any]:
    known = {option.name: option for option in rules.choices}
    if known.get("rules") is RULES and isinstance(written.get("rules"), dict):
        saved = house.options_of(written["rules"])
        written = saved | written | {"rules": saved["rules"]}
    options = {}
    for name, value in written.items():
        if name not in known or type(known[name].default) is int:
            value = whole(value)
        elif known[name] is RULES:
            value = house.as_meant(value)
        options[name] = known[name].read(value) if name in known and type(value) is str else value
    return options


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries = dict(pairs)
    if len(entries) < len(pairs):
        repeated = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise BadSheet(f"{_brief(repeated)} is given twice; keep one")
    return entries


def _check_keys(sheet: dict[str, Any]) -> None:
    # Other keys are the writer's own notes, but a misspelt "options" would change the result.
    others = {key.lower(): key for key in sheet if key not in _KEYS and len(key) < 20}
    for key in _KEYS:
        if key not in sheet and (close := difflib.get_close_matches(key, others, 1, 0.75)):
            raise BadSheet(f'{_brief(others[close[0]])} should be spelt "{key}"')
    players = sheet.get("players")
    if not isinstance(sheet.get("game"), str):
        raise BadSheet('"game" must be the name of a game, such as "augustus"')
    if not isinstance(players, list) or not all(isinstance(name, str) for name in players):
        raise BadSheet('"players" must be a list of names, such as ["Livia", "Marcus"]')
    if not isinstance(sheet.get("options"), dict | None):
        raise BadSheet('"options" must be an object, such as {"counters": 5}')
    if not isinstance(sheet.get("actions"), list | None):
        raise BadSheet('"actions" must be a list of throws and moves, such as [[1, 2, 4, 4]]')


def _action(written: object) -> Action:
    if isinstance(written, str):
        return written.strip().lower()
    if isinstance(written, list):
        faces = [face if type(face) is int else whole(face) for face in written]
        if all(type(face) is int for face in faces):
            return faces
    raise Refused("a throw is a list of whole numbers, and a move is a string")


def _brief(value: object) -> str:
    try:
        return textwrap.shorten(json.dumps(value)[:200], 50, placeholder="...")
    except RecursionError:
        return "..."
