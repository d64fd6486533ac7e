"""A house game's rules as data: what makes them sound, and which hand a throw is."""

import json

from fritillus.games._game import Dice, Option, Refused
from fritillus.games._house_form import (
    DIE_KINDS,
    HAND_KEYS,
    LONGEST_NAME,
    MOST_DICE,
    MOST_HANDS,
    check_hand,
    check_keys,
    check_number,
    check_text,
    check_word,
    is_text,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class RulesOption(Option):
    """An option that is written and not picked, so it has no `choices`."""

    def __init__(self, name: str, default: "dict[str, Any]") -> None:
        super().__init__(name, default, ())

    def check(self, value: "Any") -> None:
        check_keys("the rules", value, ("title", "dice", "die", "hands"))
        check_text("the title", value.get("title"), 1, LONGEST_NAME)
        check_number("the number of dice", value.get("dice"), 1, MOST_DICE)
        check_word("the die", value.get("die"), DIE_KINDS)
        dice, hands = Dice(value["dice"], value["die"]), value.get("hands")
        if not isinstance(hands, list) or len(hands) > MOST_HANDS:
            raise Refused(f"the hands must be a list of at most {MOST_HANDS}")
        hands = hands_of(value)
        for at, hand in enumerate(hands):
            try:
                check_hand(hand, dice)
            except Refused as refusal:
                raise Refused(f"{called(at, hand)}: {refusal}")
        if not _some_throw_ends_a_turn(hands, dice):
            again = [called(at, hand) for at, hand in enumerate(hands) if hand.get("again")]
            raise Refused("every throw gives another, so no turn would end: " + ", ".join(again))

    def read(self, text: str) -> "Any":
        try:
            value = json.loads(text)
        except (ValueError, RuntimeError) as fault:  # the second for nesting too deep
            raise Refused(f"{self.name} must be {self.allowed()}, in JSON ({fault})")
        self.check(value)
        return value

    def allowed(self) -> str:
        return "a house game from the desk"

    def spell(self, value: "Any") -> str:
        return str(value["title"])


def hands_of(rules: "dict[str, Any]") -> "list[dict[str, Any]]":
    """To save room, a unit is sent each hand as a list, in the order of `HAND_KEYS`."""
    return [
        dict(zip(HAND_KEYS, hand))
        if isinstance(hand, list) and len(hand) <= len(HAND_KEYS)
        else hand
        for hand in rules["hands"]
    ]


def called(at: int, hand: "Any") -> str:
    """How a message names a hand: "hand 2 (Dogs)"."""
    name = hand.get("name", "") if isinstance(hand, dict) else ""
    if is_text(name) and name.strip():
        return f"hand {at + 1} ({name[: 2 * LONGEST_NAME]})"
    return f"hand {at + 1}"


def first_fit(hands: "list[dict[str, Any]]", faces: list[int]) -> "dict[str, Any]":
    """The hand that decides this throw; empty if there is none."""
    for hand in hands:
        if fits(hand, faces):
            return hand
    return {}


def fits(hand: "dict[str, Any]", faces: list[int]) -> bool:
    when = hand.get("when", {})
    wanted = when.get("faces", ())
    for face in wanted:
        if faces.count(face) < wanted.count(face):
            return False
    if "alike" in when and when["alike"] != max(map(faces.count, faces)):
        return False
    return "sum" not in when or bool(when["sum"][0] <= sum(faces) <= when["sum"][1])


def _some_throw_ends_a_turn(hands: "list[dict[str, Any]]", dice: Dice) -> bool:
    """Goes through the sorted throws, and as a rule is done at the first."""
    faces = [1] * dice.count
    while first_fit(hands, faces).get("again"):
        rising = dice.count - 1 - faces.count(dice.faces[-1])
        if rising < 0:
            return False
        faces = faces[:rising] + [faces[rising] + 1] * (dice.count - rising)
    return True
