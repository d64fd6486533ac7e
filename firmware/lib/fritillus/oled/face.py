"""The screen and its knob. A frame goes out in stages, each too short to hold up a press."""

from fritillus.oled import faces, leaves
from fritillus.oled.screen import PAGES, WIDTH, Frame
from fritillus.ui.knob import Knob, knob_for
from fritillus.ui.scene import NEVER
from fritillus.ui.view import CONFIRM, MOVES, TURN, View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from fritillus.oled.position import Position
    from fritillus.parts import Screen
    from fritillus.play.setup import Setup
    from fritillus.ui.tableau import Tableau

VERDICT_MS, LEAF_MS = 4000, 6000
_TICK_MS = 100
# The driver sends only the pages that differ, and all eight would take it 23 ms.
_HALF, _QUARTER = WIDTH * PAGES // 2, WIDTH * PAGES // 4


class Face:
    def __init__(self, screen: "Screen") -> None:
        self.behind = False  # there is work to do before the screen is up to date
        self.shown_seq = 0  # of the stored action whose verdict is on the screen, if one is
        self.wake_ms = NEVER
        self.knob = Knob(View("", ""))
        self._screen, self._frame = screen, Frame()
        self._sent = bytearray(self._frame.pixels)
        self._sent_bytes = self._opened_ms = 0
        self._stale = self._under_way = self._unhurried = False
        self._kit: object = None
        self._position: "Position | None" = None

    def follow(self, setup: "Setup") -> None:
        pass  # it has one brightness, and no accents

    def poll(self, now_ms: int) -> list[tuple[str, int, int]]:
        return []

    def show(self, view: View, now_ms: int) -> bool:
        """False if it is the view that it has, with a new warning."""
        new = view is not self.knob.view
        if new:
            self.stop()
            self.knob, self._opened_ms = knob_for(view), now_ms
            self._unhurried = view.kind == MOVES  # a move may be chosen while it is being sent
        if view.tableau and view.tableau.kit is not self._kit:
            self._set_out(view.tableau)
        self._redraw()
        return new

    def stop(self) -> None:
        """Give up the frame under way."""
        self.behind = self._stale = self._under_way = False
        self.wake_ms = NEVER

    def heed(self, control: str, value: int) -> str:
        knob = self.knob
        if control == "turn":
            choice = knob.turn(value)
        else:
            choice = knob.press() if control == "button" else knob.push()
        if not choice:
            self._redraw()
        return choice

    def wake(self, now_ms: int, held_ms: int) -> str:
        """Turn a leaf, or see how long the knob has been held."""
        knob, self.wake_ms = self.knob, NEVER
        if knob.view.kind == TURN:
            knob.at += 1
        else:
            before, knob.at = knob.at, min(held_ms, now_ms - self._opened_ms)
            if knob.at >= leaves.HOLD_MS:
                return "yes"
            if knob.at == before:
                self.wake_ms = now_ms + _TICK_MS
                return ""
        self._redraw()
        return ""

    def paint(self, now_ms: int) -> bool:
        """Do one stage; True if it was the last of a frame."""
        frame = self._frame
        if not self._under_way:
            self._stale, self._under_way, self._sent_bytes = False, True, 0
            frame.clear()
            self._drawer()(frame, self.knob, self._position)
        elif frame.later:
            frame.later.pop(0)()
        else:
            self._send(frame, now_ms)
        self.behind = self._stale or self._under_way
        return not self._under_way

    def troubles(self) -> list[str]:
        return [] if self._screen.show(self._sent) else ["screen"]

    def _redraw(self) -> None:
        """A frame under way is finished first, or a spinning knob would freeze the screen."""
        self.behind = self._stale = True

    def _drawer(self) -> "Callable[[Frame, Knob, Position | None], None]":
        if self.knob.view.kind == TURN:
            return leaves.draw
        from fritillus.oled import pages

        return pages.draw

    def _send(self, frame: Frame, now_ms: int) -> None:
        start, kind = self._sent_bytes, self.knob.view.kind
        self._sent_bytes = end = start + (_QUARTER if self._unhurried else _HALF)
        self._sent[start:end] = memoryview(frame.pixels)[start:end]
        self._screen.show(self._sent)
        self._under_way = frame.pixels != self._sent
        self.shown_seq = 0 if self._under_way else frame.seq
        if kind == TURN and not self._under_way:
            # A press may come at any moment now, and should find only a short pass in its way.
            self._unhurried = True
            self.wake_ms = now_ms + (VERDICT_MS if frame.seq else LEAF_MS)
        elif kind == CONFIRM:
            self.wake_ms = now_ms + _TICK_MS

    def _set_out(self, tableau: "Tableau") -> None:
        """Make a game's drawings once, so that nobody's turn waits for them."""
        self._kit, self._position, frame = tableau.kit, None, Frame()
        dice, layout = tableau.kit.dice, tableau.kit.layout
        faces.forget()
        if dice:
            for face in dice.faces:
                faces.row(frame, dice.kind, [face] * dice.count)
                faces.outline(dice.kind, face, dice.count > 5)
        if layout:
            from fritillus.oled.position import Position

            self._position = Position(layout)
            self._position.draw(frame, tableau)
            frame.finish()
