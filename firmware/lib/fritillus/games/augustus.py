"""The emperor's own game: dogs and sixes feed the pot, and Venus takes it.

After Suetonius, Divus Augustus 71, as filled in by the article "Gamble Like Augustus".
"""

from fritillus.games import (
    DOG,
    LOSS,
    MOST,
    PLAIN,
    VENUS,
    WHOLE_POT,
    Dice,
    Hand,
    Option,
    PurseGame,
    Verdict,
    counters_option,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CHOICES = (
    counters_option(10),
    Option("faces", "modern", ("modern", "ancient")),
    Option("credit", False, (False, True)),
    Option("rounds", 0, range(MOST + 1)),
)
DICE = {"modern": Dice(4, "d4"), "ancient": Dice(4, "long")}
_NUMBERS = ("no", "one", "two", "three", "four")


def _paying(dogs: int, sixes: int) -> Hand:
    if not dogs + sixes:
        return Hand("Safe", "pay nothing", 0, PLAIN)
    named = [
        one if count == 1 else f"{_NUMBERS[count]} {many}"
        for count, one, many in ((dogs, "dog", "dogs"), (sixes, "six", "sixes"))
        if count
    ]
    name = " and ".join(named)
    owed = dogs + sixes
    return Hand(name[0].upper() + name[1:], f"pay {owed}", -owed, DOG if dogs else LOSS)


_VENUS = Hand("Venus", "take the pot", WHOLE_POT, VENUS)
_HANDS = [[_paying(dogs, sixes) for sixes in range(5 - dogs)] for dogs in range(5)]


def hand_of(faces: list[int], dice: Dice) -> Hand:
    return _VENUS if len(set(faces)) == 4 else _HANDS[faces.count(1)][faces.count(dice.faces[-1])]


def marked(faces: list[int], dice: Dice) -> list[int]:
    return faces if len(set(faces)) == 4 else [1, dice.faces[-1]]


def length_option(options: "dict[str, Any]") -> str:
    return "rounds" if options["credit"] or options["rounds"] else "counters"


def throw_rules(dice: Dice) -> list[str]:
    return [
        "Take turns to throw four dice.",
        f"Pay a counter into the pot for each dog (a 1) and each six (a {dice.faces[-1]}).",
        "Four different faces are Venus: pay nothing, take the whole pot and end the round.",
    ]


def ending_rules(options: "dict[str, Any]", when: str) -> list[str]:
    lines = [f"Everyone starts with {options['counters']} in their purse."]
    if options["credit"]:
        lines.append("Remittam libenter: you may play on in debt, and nobody goes out.")
    else:
        lines.append(f"If your purse is empty {when}, you are out.")
        lines.append("Outlast the rest to win the game and pot.")
    if options["rounds"]:
        lines.append(f"After round {options['rounds']}, the richest wins.")
    elif options["credit"]:
        lines.append("When you stop the game, the richest wins.")
    return lines


class Augustus(PurseGame):
    title = "Augustus"
    heats = True
    choices = CHOICES
    fields = PurseGame.fields + ("rounds_played",)

    def _begin(self) -> None:
        self.rounds_played = 0

    def dice(self) -> Dice | None:
        return None if self.turn is None else DICE[self.options["faces"]]

    def hand(self, faces: list[int]) -> Hand:
        return hand_of(faces, DICE[self.options["faces"]])

    def marked(self, faces: list[int]) -> list[int]:
        return marked(faces, DICE[self.options["faces"]])

    def sized(self, size: int) -> dict[str, int]:
        return {length_option(self.options): size}

    def rules(self) -> list[str]:
        dice = DICE[self.options["faces"]]
        return throw_rules(dice) + ending_rules(self.options, "after your throw")

    def _throw(self, seat: int, faces: list[int]) -> Verdict:
        hand = self.hand(faces)
        verdict = self._settle_with_pot(seat, hand)
        self.turn = self._after(seat)
        self._put_out([seat], verdict)
        if hand.effect == VENUS:
            self.rounds_played += 1
            if self.rounds_played == self.options["rounds"]:
                self._end(self._richest())
        return verdict


GAME = Augustus
