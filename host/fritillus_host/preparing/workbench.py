"""Preparing units for one ball, a job at a time, with how far each board has got."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from typing import NamedTuple

from fritillus_host import preparing
from fritillus_host.event import Event
from fritillus_host.flashing import circuitpython, mpy_cross
from fritillus_host.flashing.install import Identity
from fritillus_host.messages.errors import Problem
from fritillus_host.preparing import Flashed, Plugged, place_of

Changing = Callable[[], AbstractContextManager[Event]]  # opens the ball's file for one change


class Step(NamedTuple):
    """How far one board has got. Without a percentage, it is finished with."""

    name: str
    words: str
    percent: int | None = None
    failed: bool = False


class Workbench:
    def __init__(self) -> None:
        self.steps: dict[str, Step] = {}  # of the latest job, by where each board was plugged in
        self.working = threading.Lock()

    def flash(self, event: Event, changing: Changing, place: str, identity: Identity) -> str:
        with self._job():
            boards, faults = preparing.plugged_in()
            found = [board for board in boards if place_of(board) == place]
            if not found:
                gone = Problem("That board is no longer plugged in. Plug it in again.")
                raise next((fault for fault in faults if place in str(fault)), gone)
            identity = replace(identity, event=event.id, key=event.key)
            return _told(changing, preparing.prepare(found[0], identity, self._progress))

    def flash_all(self, event: Event, changing: Changing) -> str:
        with self._job():
            boards, _ = preparing.plugged_in()
            if not boards:
                raise Problem("No unit is plugged in any longer. Plug them in again.")
            first = Identity(1, False, event.id, event.key)
            outcomes = preparing.prepare_all(boards, first, prepared_tables(event), self._progress)
            for board, outcome in zip(boards, outcomes, strict=True):
                words = _told(changing, outcome) if isinstance(outcome, Flashed) else str(outcome)
                failed = isinstance(outcome, Problem)
                self.steps[place_of(board)] = Step(board.name, words, failed=failed)
        return f"Prepared {sum(isinstance(one, Flashed) for one in outcomes)} of {len(boards)}."

    def install_circuitpython(self, file_name: str) -> None:
        files = [one for one in circuitpython.downloads()[0] if one.path.name == file_name]
        if not files:
            raise Problem("That file is no longer in your Downloads folder. Download it again.")
        with self._job():
            if not (ports := circuitpython.waiting()):
                raise Problem(f"No new board is waiting. {circuitpython.DOWNLOAD_MODE}")
            for port in ports:
                self._install(files[0], port)

    def _install(self, file: circuitpython.Download, port: str) -> None:
        def progress(percent: int) -> None:
            self.steps[port] = Step(file.model.name, "Installing CircuitPython", percent)

        progress(0)
        circuitpython.install(file, port, progress)
        self.steps[port] = Step(file.model.name, f"It has CircuitPython {file.version}.")

    @contextmanager
    def _job(self) -> Iterator[None]:
        with self.working:
            self.steps = {}
            try:
                yield
            except Problem as problem:  # the form that asked has left the page by now
                self.steps[""] = Step("", str(problem), failed=True)
                raise
            finally:
                self.steps = {at: step for at, step in self.steps.items() if step.percent is None}

    def _progress(self, board: Plugged, words: str, percent: int) -> None:
        self.steps[place_of(board)] = Step(board.name, words, percent)


def shared_numbers(event: Event) -> list[int]:
    """Those that more than one unit has."""
    counts = Counter(prepared_tables(event).values())
    return sorted(table for table, units in counts.items() if units > 1)


def prepared_tables(event: Event) -> dict[str, int]:
    made = {chip: words.split() for chip, words in event.prepared_units.items()}
    return {chip: int(words[1]) for chip, words in made.items() if words[0] == "table"}


def noted(event: Event, flashed: Flashed) -> Flashed:
    """Record what the unit now is, and add a warning if another has its number."""
    board, identity = flashed.drive, flashed.identity
    with event.writing():
        event.prepared_units |= {board.chip or str(identity): str(identity)}
        others = set(event.screenless_tables) - {identity.table}
        event.screenless_tables = sorted(
            others | {identity.table} if flashed.screenless else others
        )
    twin = f"Another unit is {identity} already: give one of the two another number."
    return replace(
        flashed, notes=flashed.notes + [twin] * (identity.table in shared_numbers(event))
    )


def _told(changing: Changing, flashed: Flashed) -> str:
    made = f"The {flashed.drive.model.name} is now {flashed.identity}."
    with changing() as event:
        notes = noted(event, flashed).notes
    notes = [one for one in notes if not one.startswith(mpy_cross.SOONER)]  # the page has its link
    return " ".join([made, *notes, flashed.next_step])
