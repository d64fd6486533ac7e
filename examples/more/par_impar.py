"""Par impar: call odd or even, and then throw one die."""

from fritillus.games import GAIN, LOSS, Dice, Hand, PurseGame, Refused, Verdict, counters_option

_DIE = Dice(1, "d6")
_CALLS = ("even", "odd")
_RIGHT, _WRONG = Hand("Well called", "take 1", 1, GAIN), Hand("Miscalled", "pay 2", -2, LOSS)


class ParImpar(PurseGame):
    title = "Par impar"
    heats = True
    has_moves = True
    choices = (counters_option(6),)
    fields = PurseGame.fields + ("call",)

    def _begin(self) -> None:
        self.call = ""

    def dice(self) -> Dice | None:
        return _DIE if self.call and self.turn is not None else None

    def legal(self) -> list[str]:
        return [] if self.call or self.turn is None else list(_CALLS)

    def prompt(self) -> str:
        return "" if self.call else "call odd or even"

    def rules(self) -> list[str]:
        return ["Call odd or even, and throw: take 1 if right, else pay 2.", "The last left wins."]

    def _move(self, seat: int, move: str) -> Verdict:
        if move not in _CALLS:
            raise Refused("call odd or even")
        self.call = move
        return Verdict("A call", f"{self.players[seat]} calls {move}")

    def _throw(self, seat: int, faces: list[int]) -> Verdict:
        right = self.call == _CALLS[faces[0] % 2]
        verdict = self._settle_with_pot(seat, _RIGHT if right else _WRONG)
        self.call, self.turn = "", self._after(seat)
        self._put_out([seat], verdict)
        return verdict

    def _skip(self, seat: int) -> Verdict | None:
        self.call = ""  # the next guest makes their own
        return super()._skip(seat)


GAME = ParImpar
