"""Twins: a double takes the pot, and any other throw feeds it."""

from fritillus.games import GAIN, LOSS, WHOLE_POT, Dice, Hand, PurseGame, Verdict, counters_option

_DICE = Dice(2, "d6")


class Twins(PurseGame):
    title = "Twins"
    story = "We made this game up as an example. No Roman played it."
    heats = True
    choices = (counters_option(3),)

    def dice(self) -> Dice | None:
        return None if self.turn is None else _DICE

    def hand(self, faces: list[int]) -> Hand:
        if faces[0] == faces[1]:
            return Hand("Twins", "take the pot", WHOLE_POT, GAIN)
        return Hand("Strangers", "pay 1", -1, LOSS)

    def rules(self) -> list[str]:
        return ["A double takes the pot; anything else pays one.", "The last player left wins."]

    def _throw(self, seat: int, faces: list[int]) -> Verdict:
        verdict = self._settle_with_pot(seat, self.hand(faces))
        self.turn = self._after(seat)
        self._put_out([seat], verdict)
        return verdict


GAME = Twins
