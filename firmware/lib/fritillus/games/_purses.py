"""Games played for counters, which only ever move from one purse, or the pot, to another."""

from fritillus.games._game import OUT, PLAYING, Game, Hand, Option, Refused, Verdict

POT = -1  # stands for the pot wherever a seat could
MOST = 9999  # counters or rounds: four digits fit the screen
WHOLE_POT = 1000  # the worth of a hand that takes it all


def counters_option(default: int) -> Option:
    return Option("counters", default, range(1, MOST + 1))


class PurseGame(Game):
    lends = True  # in a heat a purse may go below zero, though the game has no option for that

    def takes_pot(self, faces: list[int]) -> bool:
        """Whether these sorted faces take it all. A heat then plays on for such a throw."""
        hand = self.hand(faces)
        return hand is not None and hand.worth == WHOLE_POT

    def adjust(self, giver: int, taker: int, counters: int) -> None:
        if giver == taker or min(giver, taker) < POT or max(giver, taker) >= len(self.players):
            raise Refused("counters move between two different purses, or a purse and the pot")
        if counters < 1:
            raise Refused("move at least one counter")
        held = self._affordable(giver, counters)
        if held < counters:
            holder = "the pot" if giver == POT else self.players[giver]
            raise Refused(f"cannot move {counters}: {holder} has only {held}")
        self._pass(giver, taker, counters)
        if taker != POT and self.standing[taker] == OUT:
            self.standing[taker] = PLAYING  # it was the mistake that put them out
        self._recount()
        if self.turn is None:
            self.winners = self._richest()
        self._carry_on()

    def _recount(self) -> None:
        """Follow up a change in the purses or the pot, even one made by `adjust`."""

    def _on_credit(self) -> bool:
        return bool(self.options.get("credit"))

    def _affordable(self, giver: int, counters: int) -> int:
        if giver == POT:
            return min(counters, self.pot)
        return counters if self._on_credit() else min(counters, self.purses[giver])

    def _pass(self, giver: int, taker: int, counters: int) -> int:
        """Move as many of these counters as the giver can afford, and say how many."""
        counters = self._affordable(giver, counters)
        if giver == POT:
            self.pot -= counters
        else:
            self.purses[giver] -= counters
        if taker == POT:
            self.pot += counters
        else:
            self.purses[taker] += counters
        return counters

    def _settle_with_pot(self, seat: int, hand: Hand) -> Verdict:
        """For games in which a hand's worth is what it takes from the pot, or pays if negative."""
        if hand.worth == WHOLE_POT:
            taken = self._pass(POT, seat, self.pot)
            deed = f"takes the pot of {taken}" if taken else "finds the pot empty"
        elif hand.worth > 0:
            deed = f"takes {self._pass(POT, seat, hand.worth) or 'nothing'}"
        else:
            deed = f"pays {self._pass(seat, POT, -hand.worth) or 'nothing'}"
        return Verdict(hand.name, f"{self.players[seat]} {deed}", hand.effect)

    def _put_out(self, seats: list[int], verdict: Verdict) -> None:
        """Those of these seats whose purses are empty go out, which may end the game."""
        if self._on_credit():
            return
        for seat in seats:
            if not self.purses[seat]:
                self.standing[seat] = OUT
                verdict.out.append(seat)
                verdict.story += f"; {self.players[seat]} is out"
        if verdict.out and len(self._still_in()) < 2:
            self._end_alone()

    def _end_alone(self) -> None:
        """The last player left takes the pot."""
        self._end(self._still_in())
        for seat in self.winners:
            self._pass(POT, seat, self.pot)

    def _seats_after(self, seat: int) -> list[int]:
        """Every other seat, in the order of play."""
        return list(range(seat + 1, len(self.players))) + list(range(seat))

    def _pass_lead(self, seat: int) -> None:
        """Give the turn to the next seat still in, or stop if the lead has been round the table."""
        for other in self._seats_after(seat):
            if other == self.options["first"]:
                break
            if other in self._still_in():
                self.turn = other
                return
        self.stop()
