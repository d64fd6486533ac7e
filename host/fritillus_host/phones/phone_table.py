"""A table with no unit: a unit's own steward, over a journal in a plain file."""

import threading
from collections.abc import Callable, Mapping
from pathlib import Path

from fritillus.steward import Steward
from fritillus_host.phones.chip import JournalFile, PipeEnd, PlainChip
from fritillus_host.phones.errands import Result
from fritillus_host.phones.page_table import PageTable
from fritillus_host.system.clock import Clock
from fritillus_host.telling.errors import Problem

_MOST_TALKS = 200  # at one go, so that a tap never waits long behind an upload
_RETRY_MS = 1000  # after the disk has failed


class PhoneTable(PageTable):
    """Whoever calls it waits for the disk, so the logger's thread never does."""

    def __init__(
        self,
        path: Path,
        chip_id: bytes,
        settings: Mapping[str, str],
        names: Callable[[], Mapping[int, str]],
        cable: PipeEnd | None = None,
        clock: Clock | None = None,
    ) -> None:
        super().__init__(names)
        self._lock, self._cable, self._closed = threading.Lock(), cable, False
        self._file = JournalFile(path)
        self._start: Callable[[], Steward] = lambda: Steward(
            PlainChip(chip_id, self._file, cable, settings, clock or Clock()), by_page=True
        )
        self._steward = self._start()
        self.tend()

    def tend(self) -> None:
        """Talk to the logger, tidy the journal and follow the clock. Call it often."""
        self._work(self._keep_house)

    def change(self, changes: dict[str, object]) -> None:
        """Change the set-up of a table that has no desk to do it."""

        def change(steward: Steward) -> None:
            if steward.scribe:
                steward.scribe.change(changes)
                steward.flow.changed()

        self._work(change)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._file.close()
        super().close()

    def _keep_house(self, steward: Steward) -> None:
        while steward.review():
            pass
        for _ in range(_MOST_TALKS):
            carried = self._cable and self._cable.carried
            steward.talk()
            if not self._cable or self._cable.carried == carried:
                break

    def _work(self, job: Callable[[Steward], Result], touches: bool = True) -> Result:
        with self._lock:
            if self._closed:
                raise Problem("This table has been switched off. Reload this page.")
            if not self._steward.scribe and self._steward.flow.now_ms() > _RETRY_MS:
                self._steward = self._start()
            steward = self._steward
            try:
                result = job(steward)
                self._publish(steward)
                while steward.flow.busy or steward.flow.now_ms() >= steward.flow.wake_ms:
                    steward.flow.step()
                    self._publish(steward)
            except OSError:
                # What it holds may be ahead of its journal, so it starts again, as a unit would.
                self._steward = self._start()
                self._publish(self._steward)
                raise
            return result
