"""One running logger, and all that is kept for it while it runs."""

import threading
from typing import TYPE_CHECKING

from fritillus_host.ball.access import Keys
from fritillus_host.logger.health import UnitHealth
from fritillus_host.logger.service import Service
from fritillus_host.messages.errors import Problem
from fritillus_host.phones.tables import PageTables
from fritillus_host.results.standings import Scorekeeper, Standings

if TYPE_CHECKING:
    from fritillus_host.rehearsal import Rehearsal


class Ball:
    """Made and closed in the logger's thread, and used from any."""

    def __init__(self, service: Service, rehearsal: "Rehearsal | None" = None) -> None:
        self.service = service
        self.name = service.logger.event.name
        self.rehearsing = rehearsal is not None
        self.keys = Keys(service.logger.event)
        self.tables = PageTables(service, rehearsal)
        self.open = service.guard.open  # the event file, to read
        self.changing = service.guard.changing  # the event file, for one transaction
        self._scorekeeper, self._adding_up = Scorekeeper(), threading.Lock()

    def close(self) -> None:
        self.tables.close()

    @property
    def units(self) -> list[UnitHealth]:
        return [self.tables.with_its_phone(unit) for unit in self.service.health.units]

    def unit(self, journal: int) -> UnitHealth:
        for unit in self.units:
            if unit.journal == journal:
                return unit
        raise Problem("That unit is no longer in the hall. Reload the desk.")

    def standings(self) -> Standings:
        """However many ask, only what has changed is added up again."""
        with self._adding_up, self.open() as event:
            return self._scorekeeper.standings(event)

    def table_path(self, number: int) -> str:
        """The end of the address on a table's card."""
        return f"/table/{number}/{self.keys.table(number)}/"
