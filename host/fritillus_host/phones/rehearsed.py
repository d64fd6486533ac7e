"""A rehearsal's virtual unit, worked from a page while its made-up guests stand back."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from fritillus.table_core import TableCore
from fritillus_host.messages.errors import Problem
from fritillus_host.phones.errands import Errands, Result
from fritillus_host.phones.page_table import PageTable

if TYPE_CHECKING:
    from fritillus_host.virtual.hall import Place

STAND_BACK_MS = 60_000


class RehearsedTable(PageTable):
    def __init__(
        self, place: "Place", errands: Errands, names: Callable[[], Mapping[int, str]]
    ) -> None:
        super().__init__(names)
        self._place, self._errands, self._guests = place, errands, place.guests
        self._touched_ms = 0
        self.automatic = place.guests is not None

    def step(self) -> None:
        """In the logger's thread, which runs the unit."""
        unit = self._place.unit
        if unit.now_ms - self._touched_ms > STAND_BACK_MS:
            self._place.guests = self._guests
        self.automatic = self._place.guests is not None
        if unit.app:
            self._publish(unit.app.core)

    def _work(self, job: Callable[[TableCore], Result], touches: bool = True) -> Result:
        def errand() -> Result:
            unit = self._place.unit
            if touches:
                self._touched_ms, self._place.guests = unit.now_ms, None
                unit.button(False)
                unit.knob(False)
            if not unit.app:
                raise Problem("This table's unit is restarting. Try again in a moment.")
            return job(unit.app.core)

        return self._errands.run(errand)
