"""Automatic guests at a touch screen, who find the key that they want and tap it."""

from collections.abc import Callable
from random import Random
from typing import Any

from fritillus.colour.canvas import WIDTH
from fritillus.ui.view import MOVES, NOTICE
from fritillus_host.rules import players
from fritillus_host.virtual.guests import Guests, RingGuests
from fritillus_host.virtual.unit import VirtualUnit

_MIDDLE = (WIDTH // 2, 100)


def guests_at(
    unit: VirtualUnit,
    rng: Random,
    most_throws: int | None = None,
    think_ms: Callable[[], int] = lambda: 0,
) -> Guests:
    """Whichever guests can work this unit."""
    hardware = unit.hardware
    kind = TouchGuests if hardware.profile.colour else RingGuests if hardware.screenless else Guests
    return kind(unit, rng, most_throws, think_ms)


class TouchGuests(Guests):
    _missed = 0  # taps on the board that did not bring the move wanted

    def _play(self, table: Any) -> None:
        view, page = table.flow.view, table.panel.face.page
        if view.entry and self._hand.rested_ms < page.pause_ms:
            return
        if view.kind == MOVES or view.entry:
            if self._plan is None:
                self._plan, self._missed = players.act(table.referee.game, self.rng), 0
            if isinstance(self._plan, str):
                self._move(page, self._plan)
            else:
                face = table.referee.game.dice().faces.index(self._plan[len(page.marks)])
                self._tap_key(page, f".mark {view.entry[1][face]}")
        elif view.kind == NOTICE and view.main == "back":
            self._tap_key(page, "back")
        elif page.whole and table.unit.now_ms() >= table.panel.hands.ready_ms:
            self._tap(*_MIDDLE)

    def _move(self, page: Any, move: str) -> None:
        """The piece, then where it goes, then the key; or failing that, the arrow."""
        if self._tap_key(page, "move " + move):
            return
        places = move.split("-")
        chosen = page.view.moves[page.at].split("-")[0] if getattr(page, "at", -1) >= 0 else ""
        box = hasattr(page, "box") and page.box(places[-1] if chosen == places[0] else places[0])
        self._missed += 1
        if box and self._missed < 4:
            self._tap(box[0] + box[2] // 2, box[1] + box[3] // 2)
        else:
            self._tap_key(page, ".turn 1")

    def _tap_key(self, page: Any, wanted: str) -> bool:
        for (x, y, width, height), action in page.keys:
            if action == wanted:
                self._tap(x + width // 2, y + height // 2)
                return True
        return False

    def _tap(self, x: int, y: int) -> None:
        self._hand.tap(lambda down: self.unit.touch(*[(x, y)] * down))
