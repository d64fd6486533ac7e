"""Summit: everyone throws once, and the highest throw takes a counter from each of the rest."""

from fritillus.games import Dice, Option, RoundGame, Verdict, counters_option

_DICE = Dice(3, "d6")


class Summit(RoundGame):
    title = "Summit"
    heats = True
    choices = (counters_option(10), Option("rounds", 5, range(100)))  # 0 is no limit

    def dice(self) -> Dice | None:
        return None if self.turn is None else _DICE

    def rules(self) -> list[str]:
        return [
            "A round is one throw each. Everyone pays one to the highest sum, unless that is tied.",
            "After the last round, the richest wins.",
        ]

    def _throw(self, seat: int, faces: list[int]) -> Verdict:
        verdict = Verdict(f"Sum {sum(faces)}", f"{self.players[seat]} stands")
        return self._score(seat, sum(faces), verdict)

    def _settle_round(self, scores: list[list[int]], verdict: Verdict) -> None:
        best = max([score for _, score in scores])
        tops = [seat for seat, score in scores if score == best]
        if len(tops) == 1:
            taken = sum([self._pass(seat, tops[0], 1) for seat, score in scores if score < best])
            verdict.story += f"; {self.players[tops[0]]} takes {taken}"


GAME = Summit
