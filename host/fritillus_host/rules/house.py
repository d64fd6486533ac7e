"""House games as the organiser writes them, and as units get them."""

import json
import unicodedata
from collections.abc import Iterable
from typing import Any

from fritillus.games import Refused
from fritillus.games._house_form import (
    COUNTED_DEEDS,
    HAND_KEYS,
    LONGEST_FORFEIT,
    LONGEST_NAME,
)
from fritillus.games._house_rules import hands_of
from fritillus.games.house import EXAMPLE, RULES, House
from fritillus_host.messages.errors import Problem
from fritillus_host.rules.numbers import whole
from fritillus_host.system.decoding import encoding_of

GAME = "house"
MOST_BYTES = 100_000  # of a file

Rules = dict[str, Any]  # as they are saved, they may also hold any of the `STAKES`

STAKES = {option.name: option for option in House.choices if option is not RULES}

EXAMPLES: tuple[Rules, ...] = (
    EXAMPLE,
    {
        "title": "Lord of Misrule",
        "dice": 2,
        "die": "d6",
        "hands": [
            {
                "name": "King",
                "when": {"sum": [12, 12]},
                "do": "take_pot",
                "forfeit": "Give an order",
            },
            {
                "name": "Fool",
                "when": {"sum": [2, 3]},
                "do": "treat",
                "amount": 1,
                "forfeit": "Sing",
            },
            {"name": "Twins", "when": {"alike": 2}, "do": "take", "amount": 2, "again": True},
            {"name": "Tribute", "when": {}, "do": "pay", "amount": 1},
        ],
    },
    {
        "title": "Put and Take",
        "dice": 1,
        "die": "d6",
        "hands": [
            {"name": "Take all", "when": {"faces": [6]}, "do": "take_pot"},
            {"name": "Take one", "when": {"faces": [5]}, "do": "take", "amount": 1},
            {"name": "Put two", "when": {"sum": [1, 3]}, "do": "pay", "amount": 2},
        ],
    },
)

_UNSAID: dict[str, Any] = {"when": {}, "amount": 0, "again": False, "forfeit": ""}


def read(data: bytes, name: str = "That") -> Rules:
    """From a file, or from the desk's form."""
    if len(data) > MOST_BYTES:
        raise Problem(f"{name} is too large to be a house game. Choose one saved at the desk.")
    text = data.decode(encoding_of(data), "replace")
    try:
        written = json.loads(text)
    except (ValueError, RecursionError) as fault:
        if isinstance(fault, json.JSONDecodeError) and '"hands"' in text:
            raise Problem(
                f"{name} is damaged near line {fault.lineno}, letter {fault.colno}. "
                "Look there for a missing comma, bracket or quotation mark, or save it again."
            ) from None
        written = None
    if not isinstance(written, dict) or not written.keys() & {"hands", "die"}:
        raise Problem(f"{name} is not a house game. Choose a file that House games has saved.")
    try:
        options = options_of(as_meant(written))
        for option in House.choices:
            option.check(options.get(option.name, option.default))
    except Refused as refusal:
        raise Problem(f"{name} cannot be played: {refusal}.") from None
    return written_out(options.pop("rules")) | options


def options_of(rules: Rules) -> dict[str, Any]:
    """The game's options: the rules themselves, and whatever stakes were saved with them."""
    stakes = {name: rules[name] for name in STAKES if name in rules}
    return {"rules": {name: part for name, part in rules.items() if name not in stakes}} | stakes


def as_meant(value: Any, key: str = "rules") -> Any:
    """Rules with 2 for 2.0 or "2", and "d6" for "D6". What is wrong in them stays wrong."""
    if isinstance(value, dict) and key in ("rules", "hands", "when"):
        return {name: as_meant(part, name) for name, part in value.items()}
    if isinstance(value, list) and key in ("hands", "faces", "sum"):
        return [part if isinstance(part, list) else as_meant(part, key) for part in value]
    if key in ("die", "do") and isinstance(value, str):
        return value.strip().lower()
    if key in ("title", "name", "forfeit") and isinstance(value, str):
        return unicodedata.normalize("NFC", value.strip())  # a Mac may store accents apart
    return whole(value) if key in ("dice", "amount", "alike", "faces", "sum", *STAKES) else value


def written_out(rules: Rules) -> Rules:
    """With each hand as an object, though it came from a unit."""
    return rules | {"hands": hands_of(rules)}


def for_units(rules: Rules) -> Rules:
    """In ASCII, and with each hand as a list, which takes half the room."""
    hands = [_packed(hand, f"Hand {at}") for at, hand in enumerate(hands_of(rules), 1)]
    title = in_ascii(rules["title"], LONGEST_NAME) or "House game"
    return {**options_of(rules)["rules"], "title": title, "hands": hands}


def as_written(options: dict[str, Any], saved: Iterable[Rules]) -> dict[str, Any]:
    """A table's options with the accents put back, if its rules are among those `saved`."""
    for rules in saved:
        if for_units(rules) == options.get("rules"):
            return options | {"rules": options_of(rules)["rules"]}
    return options


def in_ascii(text: str, longest: int | None = None, but: str = "") -> str:
    """`but` for those letters, which are kept."""
    from anyascii import anyascii  # slow to load

    # anyascii would spell an emoji out, as ":game_die:".
    letters = "".join(" " if unicodedata.category(char) == "So" else char for char in text)
    spelt = "".join(char if char in but else anyascii(char) for char in letters)
    return " ".join(spelt.split())[:longest].rstrip()


def _packed(hand: dict[str, Any], nameless: str) -> list[Any]:
    hand = _UNSAID | hand
    hand["name"] = in_ascii(hand["name"], LONGEST_NAME) or nameless
    hand["forfeit"] = in_ascii(hand["forfeit"], LONGEST_FORFEIT)
    hand["amount"] *= hand["do"] in COUNTED_DEEDS
    values = [hand[key] for key in HAND_KEYS]
    while not values[-1]:
        values.pop()
    return values
