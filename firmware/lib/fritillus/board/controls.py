"""The throw button and the knob, which CircuitPython watches in the background."""

import keypad

from fritillus.board.clock import Clock
from fritillus.board.wiring import WIRING, fitted, pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rotaryio import IncrementalEncoder

_SWITCHES = (("button", "button"), ("knob", "knob_push"))
_COUNTS_A_DETENT = 4


class Controls:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._names = [name for name, part in _SWITCHES if fitted(part)]
        self._keys: keypad.Keys | None = None
        if self._names:
            # Three scans 2 ms apart outvote contact bounce, and take 6 ms to the default scan's 20.
            self._keys = keypad.Keys(
                [pin(part) for _, part in _SWITCHES if fitted(part)],
                value_when_pressed=False,
                pull=True,
                interval=0.002,
                debounce_threshold=3,
            )
        self._encoder: IncrementalEncoder | None = None
        self._count = 0  # at the detent that was last reported
        if fitted("knob_a", "knob_b"):
            import rotaryio

            try:
                # An ESP32 would only divide its count, and a knob that rests on an edge jitter.
                self._encoder = rotaryio.IncrementalEncoder(pin("knob_a"), pin("knob_b"), divisor=1)
            except (RuntimeError, ValueError):
                WIRING.refuse("knob_b", "must be next to the knob's A pin. The knob is off.")

    def poll(self) -> list[tuple[str, int, int]]:
        events, keys = [], self._keys
        while keys and (event := keys.events.get()):
            when_ms = self._clock.when_ms(event.timestamp)
            events.append((self._names[event.key_number], int(event.pressed), when_ms))
        if events and keys and keys.events.overflowed:
            # A lost release would look like a hold. Keys still down are reported afresh.
            events += [(name, 0, self._clock.now_ms()) for name in self._names]
            keys.events.clear()
            keys.reset()
        counts = self._encoder.position - self._count if self._encoder else 0
        if abs(counts) >= _COUNTS_A_DETENT - 1:  # nearly there: going back then takes two counts
            detents = (abs(counts) + 1) // _COUNTS_A_DETENT * (1 if counts > 0 else -1)
            self._count += detents * _COUNTS_A_DETENT
            events.append(("turn", detents, self._clock.now_ms()))
        return events
