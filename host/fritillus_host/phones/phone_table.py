"""A table with no unit: a unit's own core, over a journal in a plain file."""

import threading
from collections.abc import Callable, Mapping
from pathlib import Path

from fritillus.table_core import TableCore
from fritillus_host.messages.errors import Problem
from fritillus_host.phones.chip import JournalFile, PipeEnd, PlainChip
from fritillus_host.phones.errands import Result
from fritillus_host.phones.page_table import PageTable
from fritillus_host.system.clock import Clock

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
        self._start: Callable[[], TableCore] = lambda: TableCore(
            PlainChip(chip_id, self._file, cable, settings, clock or Clock()), by_page=True
        )
        self._core = self._start()
        self.tend()

    def tend(self) -> None:
        """Talk to the logger, tidy the journal and follow the clock. Call it often."""
        self._work(self._keep_house)

    def change(self, changes: dict[str, object]) -> None:
        """Change the set-up of a table that has no desk to do it."""

        def change(core: TableCore) -> None:
            if core.recorder:
                core.recorder.change(changes)
                core.flow.changed()

        self._work(change)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._file.close()
        super().close()

    def _keep_house(self, core: TableCore) -> None:
        while core.review():
            pass
        for _ in range(_MOST_TALKS):
            carried = self._cable and self._cable.carried
            core.talk()
            if not self._cable or self._cable.carried == carried:
                break

    def _work(self, job: Callable[[TableCore], Result], touches: bool = True) -> Result:
        with self._lock:
            if self._closed:
                raise Problem("This table has been switched off. Reload this page.")
            if not self._core.recorder and self._core.flow.now_ms() > _RETRY_MS:
                self._core = self._start()
            core = self._core
            try:
                result = job(core)
                self._publish(core)
                while core.flow.busy or core.flow.now_ms() >= core.flow.wake_ms:
                    core.flow.step()
                    self._publish(core)
            except OSError:
                # What it holds may be ahead of its journal, so it starts again, as a unit would.
                self._core = self._start()
                self._publish(self._core)
                raise
            return result
