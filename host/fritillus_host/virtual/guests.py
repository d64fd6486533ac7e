"""Automatic guests, who play any game through a virtual unit's real button and knob.

They look at the unit's view to know what it is asking, as a person would look at its screen.
"""

from collections.abc import Callable
from random import Random
from typing import Any

from fritillus.ui.knob import BACK, SCORE
from fritillus.ui.view import ENTRY, MOVES, NOTICE, TURN
from fritillus_host.rules import players
from fritillus_host.virtual.unit import VirtualUnit

_TAP_MS = 40  # long enough for the switch's scan, both down and up
_PATIENCE_STEPS = 600
# Even the hastiest guest leaves a table a few passes to tidy its journal and talk to the laptop.
_FEWEST_IDLE_ACTS = 3
_PLAYS_ON = ("throw", "key", "photo", "rematch", "back", "heed")


class Guests:
    """Call `act()` before each step of the unit. Steps may be of any length.

    They throw until `throws` reaches `most_throws`, start rematches, and sit out pauses and power
    cuts. `think_ms` gives how long each waits before a throw or a move.
    """

    def __init__(
        self,
        unit: VirtualUnit,
        rng: Random,
        most_throws: int | None = None,
        think_ms: Callable[[], int] = lambda: 0,
    ) -> None:
        self.unit = unit
        self.rng = rng
        self.most_throws = most_throws
        self.think_ms = think_ms
        self.only_heats = False  # they sit out the intervals
        self.throws = 0  # that the table has stored; in a game without dice, moves
        self._hand = _Hand(unit)
        self._counted: int | None = None  # the seq of the last action looked at
        self._moved = -1
        self._plan: list[int] | str | None = None
        self._ready_ms = self._idle_acts = 0

    @property
    def done(self) -> bool:
        return self.most_throws is not None and self.throws >= self.most_throws

    def act(self) -> None:
        """Do the next bit of input, if it is time for one."""
        table = self.unit.app
        if table is not None:
            self._look(table)
        if self._hand.busy() or table is None or self.done:
            return
        if self._is_busy(table) or (self.only_heats and not table.referee.in_heat):
            return
        self._idle_acts += 1
        if self._idle_acts >= _FEWEST_IDLE_ACTS and self.unit.now_ms >= self._ready_ms:
            self._play(table)

    def _look(self, table: Any) -> None:
        referee = table.referee
        if referee.moved == self._moved:
            return
        self._moved, self._plan, self._idle_acts = referee.moved, None, 0
        self._ready_ms = self.unit.now_ms + self.think_ms()
        last = referee.last
        if self._counted is None:
            self._counted = referee.seq
        elif last and last.seq > self._counted:
            self._counted = last.seq
            self.throws += not isinstance(last.action, str) or not table.flow.tableau.kit.dice

    def _is_busy(self, table: Any) -> bool:
        return bool(table.flow.busy or table.panel.behind)

    def _play(self, table: Any) -> None:
        view = table.flow.view
        if view.kind in (MOVES, ENTRY):
            self._plan = self._plan or players.act(table.referee.game, self.rng)
            self._hand.enter(self._plan)
        elif view.kind == NOTICE and view.entry:  # a photo was declined
            self._hand.tap(self.unit.knob)
        elif view.main == "moves":
            self.unit.turn(1)
        elif view.kind in (TURN, NOTICE) and view.main in _PLAYS_ON:
            self._hand.press()


class RingGuests(Guests):
    """At a table with no screen, where there is nothing to do but press."""

    def _is_busy(self, table: Any) -> bool:
        return bool(table.telling or table.flow.halt or table.unit.now_ms() < table.hands.ready_ms)

    def _play(self, table: Any) -> None:
        self._hand.tap(self.unit.button)


def steer(unit: VirtualUnit, move: str) -> bool:
    """Play a legal move with the knob, stepping the unit. False if the table will not take it."""
    hand, table = _Hand(unit), unit.app
    if table is None or not table.referee.game or move not in table.referee.game.legal():
        return False
    moved = table.referee.moved
    for _ in range(_PATIENCE_STEPS):
        if not hand.busy():
            if unit.app is not table or table.referee.moved != moved:
                last = table.referee.last
                return bool(last and last.seq > moved and last.action == move)
            view = table.flow.view
            if table.flow.busy or table.panel.behind:
                pass
            elif view.kind == MOVES:
                hand.enter(move)
            elif view.main == "moves":
                unit.turn(1)
            else:
                return False
        unit.step(10)
    return False


class _Hand:
    """One gesture at a time, each seen by the table before the next is decided on."""

    def __init__(self, unit: VirtualUnit) -> None:
        self._unit = unit
        self._down: Callable[[bool], None] | None = None
        self._until_ms = 0

    @property
    def rested_ms(self) -> int:
        return self._unit.now_ms - self._until_ms

    def busy(self) -> bool:
        """Carry on with the gesture under way; True until it is over."""
        if self._unit.now_ms < self._until_ms:
            return True
        if self._down is None:
            return False
        self._down(False)
        self._down, self._until_ms = None, self._unit.now_ms + _TAP_MS
        return True

    def tap(self, switch: Callable[[bool], None]) -> None:
        switch(True)
        self._down, self._until_ms = switch, self._unit.now_ms + _TAP_MS

    def press(self) -> None:
        table = self._unit.app
        if table.unit.now_ms() >= table.panel.hands.ready_ms:
            self.tap(self._unit.button)

    def enter(self, action: list[int] | str) -> None:
        """Take one step towards a move, or a throw of real dice."""
        knob = self._unit.app.panel.face.knob
        labels = [label for _, label in knob.items]
        if isinstance(action, str):
            part = next(part for part, moves in knob.groups.items() if action in moves)
            wanted = part if knob.part is None else action if part == knob.part else BACK
        elif knob.die < len(action):
            faces = self._unit.app.referee.game.dice().faces
            wanted = labels[1 + faces.index(action[knob.die])]
        else:
            wanted = SCORE
        if detents := labels.index(wanted) - knob.at:
            self._unit.turn(detents)
        else:
            self.tap(self._unit.knob)
