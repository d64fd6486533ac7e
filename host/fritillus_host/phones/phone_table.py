"""A table with no unit: a unit's own core, on the laptop. It shows nothing until that is stored."""

import threading
from collections.abc import Callable, Mapping
from typing import Any

from fritillus.play.orders import obey
from fritillus.play.seating import MOST_CHAIRS
from fritillus.store import record
from fritillus.store.journal import Journal
from fritillus.table_core import TableCore
from fritillus_host.messages.errors import Problem
from fritillus_host.phones.chip import PlainChip
from fritillus_host.phones.errands import Result
from fritillus_host.phones.page_table import PageTable

PATIENCE_S = 3.0  # of a tap, for the logger
_MOST_TALKS = 200  # at one go, so that a tap never waits long behind an upload
_RETRY_MS = 1000  # after the disk has failed


class PhoneTable(PageTable):
    def __init__(
        self,
        chip: PlainChip,
        names: Callable[[], Mapping[int, str]],
        journal: Journal | None = None,
    ) -> None:
        """With a `journal`, the logger stores its records. Otherwise the chip's flash does."""
        super().__init__(names)
        self._turn, self._closed = threading.Condition(), False
        self._cable, self._journal = chip.pipe, journal
        self._start: Callable[[], TableCore] = lambda: TableCore(chip, True, journal=journal)
        self._core, self._retry_ms = self._start(), _RETRY_MS
        self.tend()

    def tend(self) -> None:
        """Talk to the logger, tidy the journal and follow the clock. Call it often."""
        self._work(self._keep_house, touches=False)

    def change(self, changes: dict[str, object]) -> None:
        """Change the set-up of a table that has no desk to do it."""

        def change(core: TableCore) -> None:
            if core.recorder:
                core.recorder.change(changes)
                core.flow.changed()

        self._work(change)

    def seat(self, guest: int, labels: Mapping[int, str]) -> None:
        """Add a guest to a table that has no desk. A namesake may lengthen another's label."""
        seated: list[Any] = [
            one and [one[0], labels.get(one[0], one[1])] for one in self._core.referee.setup.guests
        ]
        chair = [*seated, None].index(None)
        if chair >= MOST_CHAIRS:
            raise Problem(f"The table is full: it seats {MOST_CHAIRS}.")
        seated[chair : chair + 1] = [[guest, labels[guest]]]
        self.change({"guests": seated})

    def take_over(self, handover: dict[str, Any]) -> None:
        """Go on from another unit's last record."""

        def take_over(core: TableCore) -> None:
            assert core.recorder
            if core.referee.under_way:
                core.recorder.stop()
            order = {"id": 0, "seen": core.referee.seq, "kind": record.TAKEOVER, "body": handover}
            obey(core.recorder, order)
            core.flow.changed()

        self._work(take_over, touches=False)

    def wait_until_stored(self) -> None:
        self._work(lambda _: None)

    def close(self) -> None:
        with self._turn:
            self._closed = True
        super().close()

    def _stored(self) -> bool:
        return not self._journal or self._journal.released == self._journal.head

    def _keep_house(self, core: TableCore) -> None:
        while core.review():
            pass
        self._talk(core)

    def _talk(self, core: TableCore) -> None:
        for _ in range(_MOST_TALKS):
            carried = self._cable and self._cable.carried
            core.talk()
            if not self._cable or self._cable.carried == carried:
                break

    def _publish(self, core: TableCore) -> None:
        if self._stored():
            super()._publish(core)
            self._turn.notify_all()

    def _work(self, job: Callable[[TableCore], Result], touches: bool = True) -> Result:
        with self._turn:
            if self._closed:
                raise Problem("This table has been switched off. Reload this page.")
            if not self._core.recorder and self._core.flow.now_ms() > self._retry_ms:
                self._restart()
            core = self._core
            try:
                result = job(core)
                self._publish(core)
                while core.flow.busy or core.flow.now_ms() >= core.flow.wake_ms:
                    core.flow.step()
                    self._publish(core)
            except OSError:
                # What it holds may be ahead of its journal, so it starts again, as a unit would.
                self._restart()
                raise
            if touches and not self._stored():
                self._talk(core)
                if not self._turn.wait(PATIENCE_S):
                    raise Problem(
                        "The laptop cannot store that just now, so the table waits. "
                        "Tell the organiser, whose desk says why."
                    )
            return result

    def _restart(self) -> None:
        self._core = self._start()
        self._retry_ms = self._core.flow.now_ms() + _RETRY_MS
        self._publish(self._core)
