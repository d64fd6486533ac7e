"""Sends the journal's slots in order, a window at a time, and goes back when answers stop.

Silence may mean that the air is full, which sending again makes worse. So each time a table goes
back it sends a single frame and doubles its patience, and only answers wear that down again.
"""

from fritillus.wire import frames, messages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fritillus.link.call import Call
    from fritillus.store.journal import Journal

_LEAST_PATIENCE_MS = 750
_MOST_PATIENCE_MS = 6000


class Upload:
    def __init__(self, journal: "Journal") -> None:
        self._journal = journal
        self._progress_ms = 0
        self.restart()

    def restart(self) -> None:
        """Send nothing until the laptop says what it lacks: it may have lost its file."""
        self._wanted: int | None = None
        self._next = 0
        self._patience_ms = _LEAST_PATIENCE_MS
        self._doubtful = False

    def acknowledge(self, stored: int, wanted: int, now_ms: int, steers: bool) -> None:
        """Any carrier's word frees space, but only the one in use says what to send."""
        self._journal.release(stored)
        if steers and wanted != self._wanted:
            waited_ms = 0 if self._doubtful or self._wanted is None else now_ms - self._progress_ms
            if self._wanted is None or not self._wanted < wanted < self._next:
                self._next = wanted
            # Four times as long as this answer took, or a quarter less than before.
            self._bide(max(4 * waited_ms, self._patience_ms * 3 // 4))
            self._wanted, self._progress_ms, self._doubtful = wanted, now_ms, False
        elif steers:  # the laptop hears us, so the frame was lost and not crowded out
            self._bide(self._patience_ms // 2)

    def step(self, call: "Call", now_ms: int) -> bool:
        """Send one frame if one is due."""
        journal = self._journal
        if self._wanted is None or self._wanted >= journal.head:
            return False
        first = max(self._wanted, journal.oldest)
        if self._next <= first:
            self._progress_ms = now_ms  # nothing is awaited
        elif now_ms - self._progress_ms > call.scatter(self._patience_ms):
            self._next, self._progress_ms, self._doubtful = first, now_ms, True
            self._bide(2 * self._patience_ms)
        start = max(self._next, first)
        end = min(start + messages.SLOTS_A_FRAME, journal.head)
        window = messages.SLOTS_A_FRAME if self._doubtful else call.carrier.window_slots
        if start >= end or end - first > window:
            return False
        slots = [journal.slot(position) for position in range(start, end)]
        if call.send(frames.SLOTS, messages.pack_slots(journal.oldest, start, slots)):
            self._next = end
        return True

    def _bide(self, patience_ms: int) -> None:
        self._patience_ms = max(_LEAST_PATIENCE_MS, min(patience_ms, _MOST_PATIENCE_MS))
