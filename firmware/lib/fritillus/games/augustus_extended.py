"""Augustus with the extra rules of "Gamble Like Augustus": each round has a best and a worst."""

from fritillus.games import POT, VENUS, Dice, Hand, Verdict, augustus
from fritillus.games._rounds import RoundGame, strength

_VENUS_STRENGTH = 20_000  # above four sixes


def _modern(faces: list[int], dice: Dice) -> list[int]:
    return faces if dice.kind == "d4" else [dice.faces.index(face) + 1 for face in faces]


class AugustusExtended(RoundGame):
    title = "Augustus extended"
    heats = True
    choices = augustus.CHOICES

    def dice(self) -> Dice | None:
        return None if self.turn is None else augustus.DICE[self.options["faces"]]

    def hand(self, faces: list[int]) -> Hand:
        return augustus.hand_of(faces, augustus.DICE[self.options["faces"]])

    def marked(self, faces: list[int]) -> list[int]:
        return augustus.marked(faces, augustus.DICE[self.options["faces"]])

    def sized(self, size: int) -> dict[str, int]:
        return {augustus.length_option(self.options): size}

    def rules(self) -> list[str]:
        ancient = self.options["faces"] == "ancient"
        counting = ", counting 1, 3, 4, 6 as 1, 2, 3, 4" if ancient else ""
        return (
            augustus.throw_rules(augustus.DICE[self.options["faces"]])
            + [
                f"A round is one throw each. Venus ranks highest, then the sum{counting}.",
                "On equal sums, more alike wins, then the higher group, then a second pair.",
                "The round's lowest throw pays one more, unless it held a dog.",
                "Then the highest takes two, unless it was Venus.",
            ]
            + augustus.ending_rules(self.options, "when a round is settled")
        )

    def _throw(self, seat: int, faces: list[int]) -> Verdict:
        hand = self.hand(faces)
        verdict = self._settle_with_pot(seat, hand)
        if hand.effect == VENUS:
            return self._score(seat, 2 * _VENUS_STRENGTH, verdict, ends_round=True)
        faces = _modern(faces, augustus.DICE[self.options["faces"]])
        verdict.story = f"sum {sum(faces)}, {verdict.story}"
        # Equal strengths are the same throw, so an odd score can mark a dog and keep the order.
        return self._score(seat, 2 * strength(faces) + (faces[0] == 1), verdict)

    def _settle_round(self, scores: list[list[int]], verdict: Verdict) -> None:
        lowest = min([score for _, score in scores])
        highest = max([score for _, score in scores])
        if lowest != highest and not lowest % 2:
            for seat, score in scores:
                if score == lowest and self._pass(seat, POT, 1):
                    verdict.story += f"; low {self.players[seat]} -1"
        if highest != 2 * _VENUS_STRENGTH:
            for seat, score in scores:
                if score == highest and self.pot:
                    verdict.story += f"; top {self.players[seat]} +{self._pass(POT, seat, 2)}"
        self._put_out([seat for seat, _ in scores], verdict)


GAME = AugustusExtended
