"""A game of the society's own making: its hands, and what each does, are the option `rules`."""

from fritillus.games import (
    DOG,
    GAIN,
    LOSS,
    MOST,
    PLAIN,
    PLAYING,
    POT,
    VENUS,
    WHOLE_POT,
    Dice,
    Hand,
    Option,
    PurseGame,
    Verdict,
    counters_option,
)
from fritillus.games._house_rules import RulesOption, first_fit, hands_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

EXAMPLE: "dict[str, Any]" = {
    "title": "Saturn's Due",
    "dice": 4,
    "die": "d4",
    "hands": [
        {"name": "Venus", "when": {"alike": 1}, "do": "take_pot"},
        {"name": "Dogs", "when": {"faces": [1, 1]}, "do": "pay", "amount": 3, "forfeit": "Bark"},
        {"name": "High", "when": {"sum": [13, 16]}, "do": "collect", "amount": 1, "again": True},
        {"name": "Plain", "when": {}, "do": "pay", "amount": 1},
    ],
}
RULES = RulesOption("rules", EXAMPLE)
_NO_HAND: "dict[str, Any]" = {"name": "Plain throw", "do": "nothing"}

# A deed's words, and its worth for each counter. Luck is reckoned for a table of six.
_DEEDS = {
    "pay": ("pay {}", -1),
    "take": ("take {}", 1),
    "collect": ("collect {} from each", 5),
    "treat": ("give {} to each", -5),
    "take_pot": ("take the pot", 0),
    "nothing": ("nothing moves", 0),
}


def _named(hand: "dict[str, Any]") -> Hand:
    words, rate = _DEEDS[hand["do"]]
    amount = hand.get("amount", 0)
    does = words.format(amount) + (", throw again" if hand.get("again") else "")
    ill = DOG if 1 in hand.get("when", {}).get("faces", ()) else LOSS
    effect = GAIN if rate > 0 else ill if rate else PLAIN
    named = Hand(hand["name"], does, min(rate * amount, WHOLE_POT - 1), effect)
    if hand["do"] == "take_pot":
        named.worth, named.effect = WHOLE_POT, VENUS
    if hand.get("forfeit"):
        named.forfeit = hand["forfeit"]
        named.does += "; forfeit: " + named.forfeit
    return named


def _condition(when: "dict[str, Any]", dice: Dice) -> str:
    """Empty if the dice can make none of its sums."""
    parts = []
    if when.get("faces"):
        parts.append("with " + " ".join([str(face) for face in when["faces"]]))
    if "alike" in when:
        parts.append("all different" if when["alike"] == 1 else f"just {when['alike']} alike")
    if "sum" in when:
        least = max(when["sum"][0], dice.count)
        most = min(when["sum"][1], dice.count * dice.faces[-1])
        if least > most:
            return ""
        parts.append(f"sum {least}" if least == most else f"sum {least} to {most}")
    return ", ".join(parts) or "any other throw"


class House(PurseGame):
    title = "House game"
    heats = True
    choices = (
        RULES,
        counters_option(10),
        Option("credit", False, (False, True)),
        Option("rounds", 0, range(MOST + 1)),
    )
    fields = PurseGame.fields + ("rounds_played",)

    def _begin(self) -> None:
        rules = self.options["rules"]
        self.title, self._hands = rules["title"], hands_of(rules)
        self._dice = Dice(rules["dice"], rules["die"])
        self.rounds_played = 0

    def dice(self) -> Dice | None:
        return None if self.turn is None else self._dice

    def hand(self, faces: list[int]) -> Hand:
        return _named(first_fit(self._hands, faces) or _NO_HAND)

    def marked(self, faces: list[int]) -> list[int]:
        when = (first_fit(self._hands, faces) or _NO_HAND).get("when", {})
        alike = [face for face in faces if faces.count(face) == when.get("alike")]
        return faces if "sum" in when else alike + list(when.get("faces", ())) or faces

    def sized(self, size: int) -> dict[str, int]:
        from fritillus.games import augustus  # not above, since play has no need of it

        return {augustus.length_option(self.options): size}

    def rules(self) -> list[str]:
        from fritillus.games import augustus

        count, sides = self._dice.count, len(self._dice.faces)
        dice = f"{count} dice" if count > 1 else "one die"
        lines = [f"Take turns to throw {dice} of {sides} sides. The first line that fits decides."]
        for hand in self._hands:
            if when := _condition(hand.get("when", {}), self._dice):
                line = f"{hand['name']} ({when}): {_named(hand).does}"
                lines.append(line if line[-1] in ".!?" else line + ".")
        if self.options["rounds"]:
            lines.append("A round ends when the pot is taken.")
        return lines + augustus.ending_rules(self.options, "when your turn ends")

    def _throw(self, seat: int, faces: list[int]) -> Verdict:
        hand = first_fit(self._hands, faces) or _NO_HAND
        deed = self._do(seat, hand["do"], hand.get("amount", 0))
        verdict = Verdict(hand["name"], f"{self.players[seat]} {deed}", _named(hand).effect)
        if hand.get("forfeit"):
            verdict.story += "; forfeit: " + hand["forfeit"]
        if not hand.get("again"):
            self.turn = self._after(seat)
            self._put_out([seat], verdict)
        if hand["do"] == "take_pot":
            self.rounds_played += 1
            if self.rounds_played == self.options["rounds"]:
                self._end(self._richest())
        if self.turn == seat:
            verdict.story += "; throw again"
        return verdict

    def _do(self, seat: int, deed: str, amount: int) -> str:
        """Move the counters, and say what the thrower did."""
        if deed == "collect":
            collected = sum([self._pass(other, seat, amount) for other in self._present(seat)])
            return f"collects {collected or 'nothing'}"
        if deed == "treat":
            given = sum([self._pass(seat, other, amount) for other in self._present(seat)])
            return f"hands out {given or 'nothing'}"
        if deed == "take_pot":
            taken = self._pass(POT, seat, self.pot)
            return f"takes the pot of {taken}" if taken else "finds the pot empty"
        if deed == "take":
            return f"takes {self._pass(POT, seat, amount) or 'nothing'}"
        return f"pays {self._pass(seat, POT, amount if deed == 'pay' else 0) or 'nothing'}"

    def _present(self, seat: int) -> list[int]:
        return [other for other in self._seats_after(seat) if self.standing[other] == PLAYING]


GAME = House
