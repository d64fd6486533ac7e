"""Games in which a round is one throw each, and the throws are compared when it ends.

Who is due is fixed by a round's first throw, so a guest who joins plays from the next round.
Whoever is absent at their turn misses the round. A throw made before going away still counts;
one made before leaving does not, because that purse is frozen.
"""

from fritillus.games._game import LEFT, PLAYING, Verdict
from fritillus.games._purses import PurseGame


def strength(faces: list[int]) -> int:
    """Orders sorted throws by sum, then largest group, then that group's face, then second pair."""
    alike, face = max([(faces.count(face), face) for face in faces])
    return 1000 * sum(faces) + 100 * alike + 10 * face - len(set(faces))


class RoundGame(PurseGame):
    fields = PurseGame.fields + ("rounds_played", "scores", "due")

    def _begin(self) -> None:
        self.rounds_played = 0
        self.scores: list[list[int]] = []  # [seat, score], in throwing order
        self.due: list[int] = []  # the seats to throw after the one whose turn it is

    def _settle_round(self, scores: list[list[int]], verdict: Verdict) -> None:
        """Compare a round's scores, of which there is at least one, and add to the verdict."""
        raise NotImplementedError

    def _score(self, seat: int, score: int, verdict: Verdict, ends_round: bool = False) -> Verdict:
        if not self.scores:
            self.due = self._seats_after(seat)
        self.scores.append([seat, score])
        if ends_round or not self._call_next():
            self._end_round(seat, verdict)
        return verdict

    def _skip(self, seat: int) -> Verdict | None:
        if not self.scores:
            return super()._skip(seat)
        if self._call_next():
            return None
        verdict = Verdict("Round over", f"no throw from {self.players[seat]}")
        self._end_round(seat, verdict)
        return verdict

    def _call_next(self) -> bool:
        while self.due:
            self.turn = self.due.pop(0)
            if self.standing[self.turn] == PLAYING:
                return True
        return False

    def _end_round(self, last: int, verdict: Verdict) -> None:
        scores = [entry for entry in self.scores if self.standing[entry[0]] != LEFT]
        self.scores, self.due = [], []
        self.rounds_played += 1
        if scores:
            self._settle_round(scores, verdict)
        if self.turn is None:
            return
        if self.rounds_played == self.options.get("rounds"):
            self.stop()
        else:
            self.turn = self._after(last)
