"""keypad, rotaryio and countio."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from types import SimpleNamespace

from fritillus_host.virtual.boards import EXPANDER_GPIO
from fritillus_host.virtual.halts import Misuse
from fritillus_host.virtual.standins.pins import Pin, PinUser, Pull


@dataclass(frozen=True, slots=True)
class Event:
    key_number: int
    pressed: bool
    timestamp: int


class EventQueue:
    __slots__ = ("_events", "_keys", "_most", "_overflowed")

    def __init__(self, keys: "Keys", most: int) -> None:
        self._keys, self._most = keys, most
        self._events: deque[Event] = deque()
        self._overflowed = False

    @property
    def overflowed(self) -> bool:
        return self._overflowed

    def get(self) -> Event | None:
        if self._keys._unsettled:
            self._keys.scan_until_now()
        return self._events.popleft() if self._events else None

    def clear(self) -> None:
        self._events.clear()
        self._overflowed = False

    def _record(self, event: Event) -> None:
        if len(self._events) < self._most:
            self._events.append(event)
        else:
            self._overflowed = True


class Keys(PinUser):
    """The background scan is caught up on when it matters, and only while a key is changing."""

    __slots__ = ("_counters", "_interval_us", "_scan_us", "_threshold", "_unsettled", "events")

    def __init__(
        self,
        pins: Sequence[Pin],
        *,
        value_when_pressed: bool,
        pull: bool = True,
        interval: float = 0.02,
        max_events: int = 64,
        debounce_threshold: int = 1,
    ) -> None:
        if not 1 <= debounce_threshold <= 127:
            raise ValueError("debounce_threshold must be 1-127")
        if value_when_pressed or not pull:
            raise Misuse("the switches close to ground, and need the pull-ups")
        super().__init__(*pins)
        self.events = EventQueue(self, max_events)
        self._interval_us = max(1, int(interval * 1024)) * 1_000_000 // 1024
        self._threshold = debounce_threshold
        self._hardware.keys = self
        self.reset()

    def reset(self) -> None:
        self._check()
        self._counters = [-self._threshold] * len(self._parts)
        self._scan_us = self._hardware.clock.now_us
        self._unsettled = True

    def wake(self) -> None:
        behind_us = self._hardware.clock.now_us - self._scan_us
        if behind_us >= 0:
            self._scan_us += (behind_us // self._interval_us + 1) * self._interval_us
        self._unsettled = True

    def scan_until_now(self) -> None:
        while self._unsettled and self._scan_us <= self._hardware.clock.now_us:
            moved = [self._debounce(key) for key in range(len(self._parts))]
            self._unsettled = any(moved)
            self._scan_us += self._interval_us

    def _debounce(self, key: int) -> bool:
        pressed = self._hardware.closed.get(self._parts[key], False)
        goal = self._threshold if pressed else -self._threshold
        if self._counters[key] == goal:
            return False
        self._counters[key] += 1 if pressed else -1
        if self._counters[key] == 0:
            self._counters[key] = goal
            self.events._record(Event(key, pressed, self._hardware.clock.ticks_ms(self._scan_us)))
        return True


class IncrementalEncoder(PinUser):
    __slots__ = ("_divisor", "_sense", "_zero")

    def __init__(self, pin_a: Pin, pin_b: Pin, divisor: int = 4) -> None:
        super().__init__(pin_a, pin_b)
        if not self._hardware.board.esp32 and abs(self._gpios[0] - self._gpios[1]) != 1:
            self.deinit()
            raise RuntimeError("Pins must be sequential GPIO pins")
        senses = {"knob_a knob_b": 1, "knob_b knob_a": -1}
        self._sense = senses.get(" ".join(self._parts), 0)
        self._zero, self._divisor = self._hardware.knob_counts, divisor

    @property
    def position(self) -> int:
        self._check()
        # As an ESP32 does it, with no hysteresis. An RP2 has some, but not with a divisor of 1.
        return int((self._hardware.knob_counts - self._zero) * self._sense / self._divisor)


class Counter(PinUser):
    __slots__ = ("_zero",)

    def __init__(self, pin: Pin, *, pull: Pull | None = None) -> None:
        super().__init__(pin)
        if self._gpios != [EXPANDER_GPIO] or pull is not Pull.UP:
            raise Misuse("only the expander's interrupt is modelled, and it needs the pull-up")
        self._zero = self._hardware.chips.expander.interrupts

    @property
    def count(self) -> int:
        return self._hardware.chips.expander.interrupts - self._zero


MODULES = {
    "countio": SimpleNamespace(Counter=Counter),
    "keypad": SimpleNamespace(Keys=Keys),
    "rotaryio": SimpleNamespace(IncrementalEncoder=IncrementalEncoder),
}
