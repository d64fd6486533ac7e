"""Release 1's requests below a table's address, which work a button and a knob and read a screen.

They are served by a unit's own panel, over parts that are only attributes.
"""

import base64
from collections import deque
from typing import TYPE_CHECKING

from fritillus.oled.face import Face
from fritillus.panel import Panel
from fritillus.table_core import TableCore
from fritillus.ui.view import CONFIRM
from fritillus_host.messages.errors import Problem
from fritillus_host.virtual.legible import screen_text

if TYPE_CHECKING:
    from fritillus import parts

_MOST_GESTURES = 32
_REST_MS = 50  # the network can bunch a press and its release closer than a bounce
_LONG_AGO_MS = 10_000  # a panel takes no press in its first moments


class Switches:
    led_budget_ma = 100

    def __init__(self, core: TableCore) -> None:
        self.core = core
        self._ring, self._screen = _Ring(), _Screen()
        self.controls: parts.Controls = self
        self.piezo: parts.Piezo = self
        self.ring: parts.Ring = self._ring
        self.absent: list[str] = []
        self._gestures: deque[tuple[str, int | str]] = deque()
        self._events: list[tuple[str, int, int]] = []
        self._ready_ms = self._hertz = 0
        self._now_ms = core.flow.now_ms() - _LONG_AGO_MS
        self._panel = Panel(self, core)
        self._paint()

    def queue(self, control: str, value: int | str) -> None:
        """A "button" or "knob" goes down (1) or up (0), a "turn" of detents, or a "move"."""
        if len(self._gestures) >= _MOST_GESTURES:
            raise Problem("The table is still working through earlier presses. Wait a moment.")
        self._gestures.append((control, value))

    def step(self) -> None:
        panel, flow = self._panel, self.core.flow
        now_ms = self._now_ms = self.core.flow.now_ms()
        # A hold counts only when its release arrives, since that may have been lost.
        holding = flow.view.kind == CONFIRM
        if self._gestures and now_ms >= self._ready_ms and not flow.busy:
            (control, value), self._ready_ms = self._gestures.popleft(), now_ms + _REST_MS
            if isinstance(value, str):
                flow.choose(flow.view.serial, "moves")
                flow.choose(flow.view.serial, f"move {value}")
            else:
                if holding and not value:
                    panel.wake(now_ms)
                self._events.append((control, value, now_ms))
        elif now_ms >= panel.face.wake_ms and not holding:
            panel.wake(now_ms)
        panel.heed(now_ms)
        self._paint()
        panel.sounds.release(now_ms)
        if now_ms >= panel.lights.due_ms:
            panel.lights.step(now_ms)

    def showing(self) -> dict[str, object]:
        view = self.core.flow.view
        return {
            "ring": self._ring.frame.hex(),
            "tone": self._hertz,
            "screen": base64.b64encode(self._screen.frame).decode(),
            "words": "\n".join(screen_text(self._screen.frame)),
            "moves": list(view.moves),
            "camera": view.main == "photo",
        }

    def _paint(self) -> None:
        while self._panel.behind:
            self._panel.paint(self._now_ms)

    # What a panel asks of a unit

    def face(self) -> Face:
        return Face(self._screen)

    def now_ms(self) -> int:
        return self._now_ms

    def poll(self) -> list[tuple[str, int, int]]:
        events, self._events = self._events, []
        return events

    def tone(self, hertz: int) -> None:
        self._hertz = hertz


class _Ring:
    lights = 24
    frame = bytes(72)

    def show(self, frame: bytes | bytearray) -> None:
        self.frame = bytes(frame)


class _Screen:
    frame = bytes(1024)

    def show(self, frame: bytes | bytearray) -> bool:
        self.frame = bytes(frame)
        return True
