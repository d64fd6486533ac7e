"""Jactus, a modern game in the Roman manner: five dice draw on the pot until it is empty."""

from fritillus.games import (
    DOG,
    GAIN,
    MOST,
    POT,
    VENUS,
    WHOLE_POT,
    Dice,
    Hand,
    Option,
    PurseGame,
    Refused,
    Verdict,
    counters_option,
)

_DICE = Dice(5, "d6")


class Jactus(PurseGame):
    title = "Jactus"
    heats, lends = True, False
    choices = (
        counters_option(5),
        Option("ante", 2, range(1, MOST + 1)),
        Option("five_ones", "wins", ("wins", "dog")),
    )

    def _begin(self) -> None:
        if self.options["ante"] > self.starting_purse:
            ante = self.options["ante"]
            raise Refused(f"ante ({ante}) must not be more than counters ({self.starting_purse})")
        for seat in range(len(self.players)):
            self._welcome(seat)

    def _welcome(self, seat: int) -> None:
        self._pass(seat, POT, self.options["ante"])

    def dice(self) -> Dice | None:
        return None if self.turn is None else _DICE

    def hand(self, faces: list[int]) -> Hand:
        # In sorted faces, any group of three or more covers the middle one.
        alike, ones = faces.count(faces[2]), faces.count(1)
        if alike == 5 and (not ones or self.options["five_ones"] == "wins"):
            return Hand("Five alike", "take the pot", WHOLE_POT, VENUS)
        if ones >= 3:
            return Hand("Dog", "pay 1", -1, DOG)
        if alike == 4:
            return Hand("Four alike", "take 2", 2, GAIN)
        if alike == 3:
            return Hand("Three alike", "take 1", 1, GAIN)
        if len(set(faces)) == 5:
            return Hand("Venus", "take 1", 1, VENUS)
        return Hand("Plain throw", "nothing moves", 0)

    def marked(self, faces: list[int]) -> list[int]:
        return faces if len(set(faces)) == 5 else faces[2:3]

    def sized(self, size: int) -> dict[str, int]:
        return {"counters": self.starting_purse - self.options["ante"] + size, "ante": size}

    def rules(self) -> list[str]:
        ones = "even five ones" if self.options["five_ones"] == "wins" else "except five ones"
        return [
            f"Start with {self.starting_purse} each, and put {self.options['ante']} in the pot.",
            "Take turns to throw five dice. The first line that fits decides.",
            f"Five alike, {ones}: take the pot.",
            "The dog, three ones or more: pay one.",
            "Four alike: take two.",
            "Three alike, or five different (Venus): take one.",
            "The richest wins once the pot runs out.",
        ]

    def _throw(self, seat: int, faces: list[int]) -> Verdict:
        verdict = self._settle_with_pot(seat, self.hand(faces))
        self.turn = self._after(seat)
        self._recount()
        return verdict

    def _recount(self) -> None:
        if not self.pot:
            self._end(self._richest())


GAME = Jactus
