"""The throw button, on the few boards whose CircuitPython has no `keypad` to watch it."""

import digitalio

from fritillus.board.clock import Clock
from fritillus.board.wiring import fitted, pin


class Button:
    def __init__(self, clock: Clock) -> None:
        self._clock, self._down = clock, False
        self._switch = digitalio.DigitalInOut(pin("button")) if fitted("button") else None
        if self._switch:
            self._switch.switch_to_input(pull=digitalio.Pull.UP)

    def poll(self) -> list[tuple[str, int, int]]:
        if not self._switch or self._down != self._switch.value:
            return []
        self._down = not self._down
        return [("button", int(self._down), self._clock.now_ms())]
