"""Turns what merry hands do to the switches into deliberate presses, pushes and turns."""

from fritillus.ui import QUIET_MS

BOUNCE_MS = 30
_AT_ONCE = ("turn", "key")  # these have no down and up


class Hands:
    def __init__(self, now_ms: int, used: set[str]) -> None:
        self._used = used  # the controls that have worked since the start
        self.pressed_ms = 0  # when the last press, tap or turn that counted began
        # A switch that is already down at power-up is reported as a press.
        self.ready_ms = now_ms + QUIET_MS
        self._changed_ms = {"button": 0, "knob": now_ms + QUIET_MS}
        self._down_ms: dict[str, int] = {}
        self._wary = True

    def guard(self, until_ms: int) -> None:
        """Take no press of the button until then, nor after it until the button has rested."""
        self._wary = True
        self.ready_ms = max(self.ready_ms, until_ms)

    def counts(self, switch: str, down: int, when_ms: int, busy: bool) -> bool:
        """Take in one event of `parts.Controls`; True if it is a turn, or a press that is meant."""
        meant = not busy if switch in _AT_ONCE else self._pressed(switch, down, when_ms, busy)
        if meant:
            self._used.add(switch)
            self.pressed_ms = when_ms
        if meant and switch != "button":  # someone is working the knob, so the next press is meant
            self._wary, self.ready_ms = False, 0
        return meant

    def _pressed(self, switch: str, down: int, when_ms: int, busy: bool) -> bool:
        meant = bool(down) and not busy and when_ms - self._changed_ms[switch] >= BOUNCE_MS
        self._changed_ms[switch] = when_ms
        self._down_ms.pop(switch, None)
        if switch == "button" and self._wary:
            meant = meant and when_ms >= self.ready_ms
            self._wary = not meant
            if self._wary:
                self.ready_ms = max(self.ready_ms, when_ms + QUIET_MS)
        if meant:
            self._down_ms[switch] = when_ms
        return meant

    def held_ms(self, now_ms: int) -> int:
        """How long the button or the knob has been kept down."""
        return now_ms - min(self._down_ms.values()) if self._down_ms else 0
