"""A unit at a table: one loop that reads the controls and then does a single chore.

A board is slow, so no pass does two of these: answer a press, paint part of the screen, step the
flow, light the ring, tidy the journal, talk to the laptop.
"""

from fritillus import catalogue
from fritillus.panel import Panel
from fritillus.table_core import TableCore
from fritillus.unloading import unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from fritillus.parts import Unit

REVIEW_MS = 1000
_PARTS_A_PASS = 16  # of a photo: no press is awaited, and a close-up is over 300 parts


class Table:
    def __init__(self, unit: "Unit", maintain: "Callable[[], None] | None" = None) -> None:
        """`maintain` restarts the unit with its drive on offer, when the laptop asks."""
        catalogue.keep_few_loaded()
        self.unit = unit
        self.core = core = TableCore(unit, complaints=unit.complaints)
        unload("fritillus.settings")
        core.maintain = maintain
        self.flow, self.link = core.flow, core.link
        self.recorder, self.referee = core.recorder, core.referee
        self.conditions = core.conditions
        self.panel = Panel(unit, core)
        self._links_turn = False
        self._owed = False  # a pass between frames, or a spinning knob would starve ring and link
        self._review_ms = 0

    def step(self) -> bool:
        """True if the pass had more to do than keep house."""
        panel, flow, now_ms = self.panel, self.flow, self.unit.now_ms()
        if panel.heed(now_ms):
            return True
        if self._owed:
            self._owed = False
            self._keep_house(now_ms)
        elif panel.behind:
            self._owed = panel.paint(now_ms)
            if self._owed:
                self._review_ms = min(self._review_ms, now_ms)
        elif now_ms >= flow.wake_ms:
            flow.step()
            for _ in range(_PARTS_A_PASS if flow.listening else 0):
                if flow.listening:
                    self.core.talk()
        elif now_ms >= panel.face.wake_ms:
            panel.wake(now_ms)
        else:
            self._keep_house(now_ms)
            return False
        return True

    def _keep_house(self, now_ms: int) -> None:
        """The link has every other turn, however seldom the passes come."""
        lights = self.panel.lights
        review_due = now_ms >= self._review_ms and not self.panel.sounds.playing
        if self.flow.busy:
            lights.step(now_ms)
        elif self._links_turn or not (review_due or now_ms >= lights.due_ms):
            self._links_turn = False
            self.core.talk()
        elif review_due and self._review_ms < lights.due_ms:
            self._links_turn = True
            self._review(now_ms)
        else:
            self._links_turn = True
            lights.step(now_ms)

    def _review(self, now_ms: int) -> None:
        """Comes just after a verdict, when a flash write can hold up nobody's press."""
        if not self.core.review():
            self._review_ms = now_ms + REVIEW_MS
            self.panel.sounds.release(now_ms)
        troubles = self.panel.face.troubles()
        for part in ("screen", "battery"):
            self.conditions.trouble(part, part in troubles)
