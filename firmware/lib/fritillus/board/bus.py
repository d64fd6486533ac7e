"""Keeps a stuck I2C bus from holding up play.

No timeout can be set: each call on such a bus waits a second or two before it fails.
"""

from fritillus.board.clock import Clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_STUCK_MS = 200
_FIRST_REST_MS, _LONGEST_REST_MS = 30_000, 960_000


class Fuse:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._rest_ms = _FIRST_REST_MS
        self._until_ms = 0

    def attempt(self, work: "Callable[[], object]") -> bool:
        """False if it failed, or was not tried. Each slow failure earns a longer rest."""
        began_ms = self._clock.now_ms()
        if began_ms < self._until_ms:
            return False
        try:
            work()
            return True
        except (OSError, RuntimeError, ValueError):  # no answer; no pull-ups; no such chip
            now_ms = self._clock.now_ms()
            if now_ms - began_ms >= _STUCK_MS:
                self._until_ms = now_ms + self._rest_ms
                self._rest_ms = min(2 * self._rest_ms, _LONGEST_REST_MS)
            return False
