"""A heat: a game for counters or a score, played for a number of laps instead of to its own end.

The whole heat is one game, so a void, a takeover or a checkpoint needs to know nothing of heats.
Purses run on from its first throw to its last. Where the rules would end the game, the next begins
at once, and what a guest holds then counts as a fresh purse: see `floors`.

Stored heats must replay as they were played, so each later rule is switched on by the terms.
"""

from fritillus.games._game import AWAY, LEFT, PLAYING, Game, Verdict
from fritillus.games._purses import POT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def had_enough(turns: int, played: int) -> bool:
    """To score, a guest must have had a turn in at least half of the laps played."""
    return turns > 0 and 2 * turns >= played


class Laps:
    """How far a heat has come. A lap is one turn for each guest present."""

    def __init__(self, terms: "dict[str, Any]", seats: int) -> None:
        self.programme: int = terms["programme"]
        self.number: int = terms["number"]
        self.final: bool = terms["final"]  # or a semi-final: a tie for first plays on
        self.semi = "semi" in terms
        self.limit: int = terms["laps"]
        self.extra: list[int] = [terms["pot"]] if "pot" in terms else []  # see `for_the_pot`
        self.done = 0
        self.under_way = self.rung = False  # the lap; the bell
        self.turns = [0] * seats
        self.floors = [0] * seats  # the purse at which a seat has nothing left in this game

    @property
    def played(self) -> int:
        return self.done + self.under_way

    @property
    def left(self) -> int:
        """With the one under way. A final that is tied has one more."""
        return max(1, self.limit - self.done)

    @property
    def for_the_pot(self) -> bool:
        """The laps are done, and play goes on until the pot is won, for at most `extra` more."""
        return bool(self.extra) and self.done >= self.limit

    def scorers(self) -> list[int]:
        return [seat for seat, turns in enumerate(self.turns) if had_enough(turns, self.played)]

    def state(self) -> "list[Any]":
        state = [self.limit, self.done, self.under_way, self.rung, self.turns, self.floors]
        return state + list(self.extra)

    def restore(self, state: "list[Any]") -> None:
        self.limit, self.done, self.under_way, self.rung, self.turns, self.floors = state[:6]
        self.extra = state[6:]


def in_heat(rules: "Any", terms: "dict[str, Any]") -> "type[Game]":
    """These rules, which must be a `PurseGame`'s, under the terms of a game's start."""

    class Heat(rules):  # type: ignore[misc]
        turn: int | None

        def __init__(self, players: list[str], options: "dict[str, Any] | None" = None) -> None:
            self.laps, self._spent = Laps(terms, len(players)), False
            super().__init__(players, options)

        def state(self) -> "list[Any]":
            state: list[Any] = super().state()
            return state + [self.laps.state()]

        def restore(self, state: "list[Any]") -> None:
            super().restore(state[:-1])
            self.laps.restore(state[-1])

        def rules(self) -> list[str]:
            lines = list(super().rules())[:-1]
            if self.stakes and not self.options.get("credit"):
                lines.append("If you run out of counters, play on and owe them.")
            if "pot" in terms:
                lines.append(f"End on a won pot: play up to {terms['pot']} laps more for it.")
            return lines + [f"After {terms['laps']} turns each, whoever has gained most is first."]

        def apply(self, action: "list[int] | str") -> Verdict:
            seat, laps = self.turn, self.laps
            verdict: Verdict = super().apply(action)
            won = laps.for_the_pot and isinstance(action, list) and self.takes_pot(sorted(action))
            laps.under_way, laps.extra = True, [] if won else laps.extra
            if won and not self._is_tied():
                self._finish()
            if seat is not None and self.turn != seat:
                laps.turns[seat] += 1
            if self._go_on(seat):
                verdict.story += "; a new game begins"
            return verdict

        def join(self, player: str) -> Verdict | None:
            seat, laps = self.turn, self.laps
            verdict: Verdict | None = super().join(player)
            laps.turns, laps.floors = laps.turns + [0], laps.floors + [0]
            self._go_on(seat)
            return verdict

        def stand(self, seat: int, standing: int) -> Verdict | None:
            turn = self.turn
            verdict: Verdict | None = super().stand(seat, standing)
            self._go_on(turn)
            self._end_if_due()
            return verdict

        def adjust(self, giver: int, taker: int, counters: int) -> None:
            super().adjust(giver, taker, counters)
            if self.turn is None:
                self.winners = self._leaders()
            self._go_on(self.turn)

        def ring(self, laps: int) -> None:
            """The bell: play no more than so many laps."""
            self.laps.limit, self.laps.rung = min(self.laps.limit, laps), True
            self.laps.extra = []
            self._end_if_due()

        def stop(self) -> None:
            self._live_turn()
            self._finish()

        def _go_on(self, before: int | None) -> bool:
            """Count a lap if the turn has come round. True if a new game has begun."""
            laps, turn, first = self.laps, self.turn, self.options["first"]
            spent, self._spent = self._spent, False
            if turn is None or before is None:
                return False
            if laps.under_way and (turn < first, turn) < (before < first, before):
                laps.done, laps.under_way = laps.done + 1, False
                self._end_if_due()
            if not spent or self.turn is None:
                return False
            for seat, standing in enumerate(self.standing):
                laps.floors[seat] = self.purses[seat] - self.starting_purse
                if standing == PLAYING:
                    self._welcome(seat)
            return True

        def _end_if_due(self) -> None:
            laps = self.laps
            due = laps.done >= laps.limit and not laps.under_way
            if due and laps.extra:
                over = laps.done - laps.limit
                laps.extra = laps.extra if over < laps.extra[0] and (over or self.pot) else []
            complete = due and not (laps.extra or self._is_tied())
            # After the bell, a lap that waits for a guest at the bar would hold up the whole hall.
            if self.turn is not None and (complete or (laps.rung and self.waiting)):
                self._finish()

        def _is_tied(self) -> bool:
            return self.laps.final and len([one for one in self._leaders() if self._is_in(one)]) > 1

        def _is_in(self, seat: int) -> bool:
            """Whether a tie with this seat is played on."""
            standing = self.standing[seat]
            return bool(standing != LEFT and (standing != AWAY or terms.get("away_ties")))

        def _leaders(self) -> list[int]:
            seats = self.laps.scorers()
            most = max([self.purses[seat] for seat in seats] or [0])
            return [seat for seat in seats if self.purses[seat] == most]

        def _finish(self) -> None:
            """Payments stand, an open round is not settled, and the pot belongs to nobody."""
            self.winners, self.turn = self._leaders(), None

        def _end(self, winners: list[int]) -> None:
            self._spent = True

        def _end_alone(self) -> None:
            self._finish()

        def _on_credit(self) -> bool:
            return bool(self.options.get("credit", self.stakes and self.lends))

        def _affordable(self, giver: int, counters: int) -> int:
            if giver == POT or self._on_credit():
                return int(super()._affordable(giver, counters))
            floor = self.laps.floors[giver] if giver < len(self.laps.floors) else 0
            return min(counters, int(self.purses[giver]) - floor)

    return Heat
