"""A table as its page works it. Each view has a name, and a choice counts only if it gives it.

So however late, often or out of order taps arrive, a view is answered at most once.
"""

import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from fritillus.table_core import TableCore
from fritillus.ui.view import View
from fritillus_host.messages.errors import Problem
from fritillus_host.phones import showing, snapshots
from fritillus_host.phones.errands import Result
from fritillus_host.rules.house import Rules

Parts = dict[str, Any]


class Passed(Problem):
    def __init__(self) -> None:
        super().__init__("The table had already moved on, so that tap did nothing.")


class Outlet(Protocol):
    def publish(self, parts: Mapping[str, object]) -> None: ...

    def close(self) -> None: ...


class PageTable:
    """For any thread. A subclass says how one of them gets at the table's core."""

    automatic = False  # made-up guests are playing
    house_games: Sequence[Rules] = ()  # as they were typed

    def __init__(self, names: Callable[[], Mapping[int, str]]) -> None:
        self._names = names
        self._outlet: Outlet | None = None
        self._view: View | None = None
        self._run, self._views = secrets.token_hex(4), 0  # together, the name of the view
        self._shown: object = None
        self._parts: Parts = {}

    def _work(self, job: Callable[[TableCore], Result], touches: bool = True) -> Result:
        """Do it while nothing else uses the core, see it through, and `_publish`."""
        raise NotImplementedError

    def outlet(self, make: Callable[[], Outlet]) -> Any:
        """The table's feed, which is made for its first watcher."""

        def watch(core: TableCore) -> Outlet:
            if not self._outlet:
                self._outlet, self._shown = make(), None
            return self._outlet

        return self._work(watch, touches=False)

    def choose(self, view: str, choice: str) -> Parts:
        """Gives what the page should show now."""
        if not self._work(lambda core: core.flow.choose(self._serial(core, view), choice)):
            raise Passed
        return self._parts

    def join(self, view: str, seat: Callable[[], object]) -> Parts:
        """Leave the menu for play, and `seat` a guest, if that view offers them a chair."""

        def leave_the_menu(core: TableCore) -> bool:
            flow, laps = core.flow, core.referee.laps
            if laps and laps.final and core.referee.in_heat:
                raise Problem("Nobody joins the final.")
            return flow.view.offers("join") and flow.choose(self._serial(core, view), "back")

        if not self._work(leave_the_menu):
            raise Passed
        seat()
        return self._parts

    def photograph(self, view: str, file: bytes) -> Parts:
        asking, name = self._work(lambda _: (self._view, self._name))
        if view != name:
            raise Passed
        if not (asking and asking.entry and asking.main == "photo"):
            raise Problem("This table is not waiting for a photo. Follow its screen.")
        sighting = snapshots.sighting_in(file, asking.entry[0], asking.entry[2])
        if not self._work(lambda one: one.flow.photographed(self._serial(one, name), sighting)):
            raise Passed
        return self._parts

    def close(self) -> None:
        if outlet := self._outlet:
            outlet.close()

    @property
    def _name(self) -> str:
        return f"{self._run}-{self._views}"

    def _serial(self, core: TableCore, name: str) -> int:
        view = core.flow.view
        return view.serial if view is self._view and name == self._name else -1

    def _publish(self, core: TableCore) -> None:
        flow, names, saved = core.flow, self._names(), self.house_games
        if not flow.busy and self._shown != (
            shown := (flow.view, flow.view.serial, names, saved, self.automatic)
        ):
            self._views += flow.view is not self._view
            self._view, self._shown = flow.view, shown
            parts = showing.parts(core, names, saved)
            parts["view"] |= {"id": self._name, "automatic": self.automatic, "cue": flow.cue[0]}
            self._parts = parts
            if outlet := self._outlet:
                outlet.publish(parts)
