"""Tali: four knucklebones, ranked like poker hands. A purse holds its player's score."""

from fritillus.games import DOG, GAIN, LOSS, MOST, PLAIN, VENUS, Dice, Hand, Option, Verdict
from fritillus.games._rounds import RoundGame, strength

_DICE = Dice(4, "long")

# Lowest first.
_CLASSES = (
    ("Dogs", "ranks last", DOG),
    ("Vultures", "beats only Dogs", LOSS),
    ("Plain throw", "beats Vultures", PLAIN),
    ("Senio", "beats plain throws", GAIN),
    ("Venus", "beats everything", VENUS),
)


def _class_of(faces: list[int]) -> int:
    kinds = len(set(faces))
    if kinds == 1:
        return 0 if faces[0] == 1 else 1
    if kinds == 4:
        return 4
    return 3 if 6 in faces else 2


def _rank_all() -> dict[tuple[int, ...], Hand]:
    throws: list[list[int]] = [[]]
    for _ in range(_DICE.count):
        throws = [t + [face] for t in throws for face in _DICE.faces if not t or face >= t[-1]]
    hands = {}
    ranked = sorted([(_class_of(faces), strength(faces), faces) for faces in throws])
    for place, (rank, _, faces) in enumerate(ranked):
        name, does, effect = _CLASSES[rank]
        hands[tuple(faces)] = Hand(name, does, place, effect)
    return hands


_HANDS = _rank_all()


class Tali(RoundGame):
    title = "Tali"
    heats = True
    stakes = False
    choices = (
        Option("rounds", 5, range(1, MOST + 1)),
        Option("scoring", "rounds", ("rounds", "total")),
    )

    def dice(self) -> Dice | None:
        return None if self.turn is None else _DICE

    def hand(self, faces: list[int]) -> Hand:
        return _HANDS[tuple(faces)]

    def marked(self, faces: list[int]) -> list[int]:
        return [6] if _class_of(faces) == 3 else faces

    def sized(self, size: int) -> dict[str, int]:
        return {"rounds": size}

    def rules(self) -> list[str]:
        if self.options["scoring"] == "total":
            scoring = "Each throw scores its place in that order, from 0 for Dogs to 34 for Venus."
        else:
            scoring = "The best throw of each round scores 1; equal best throws all score."
        return [
            "A round is one throw each of four knucklebones.",
            "Venus (1, 3, 4, 6) is best, then Senio (a six, not all alike), then plain throws.",
            "Vultures (all alike) come below those, and Dogs (four ones) last.",
            "Within a class the higher sum wins, then more alike, then the higher group.",
            scoring,
            f"After round {self.options['rounds']}, the highest score wins.",
        ]

    def _throw(self, seat: int, faces: list[int]) -> Verdict:
        hand = self.hand(faces)
        if self.options["scoring"] == "total":
            self.purses[seat] += hand.worth
            story = f"{self.players[seat]} scores {hand.worth}"
        else:
            story = f"sum {sum(faces)} for {self.players[seat]}"
        return self._score(seat, hand.worth, Verdict(hand.name, story, hand.effect))

    def _settle_round(self, scores: list[list[int]], verdict: Verdict) -> None:
        if self.options["scoring"] == "rounds":
            best = max([score for _, score in scores])
            takers = [seat for seat, score in scores if score == best]
            for seat in takers:
                self.purses[seat] += 1
            verdict.story += "; round to " + " and ".join([self.players[seat] for seat in takers])


GAME = Tali
