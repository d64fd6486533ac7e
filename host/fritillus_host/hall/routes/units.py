"""Prepare units: flashing the boards that are plugged in, from the start page."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

from starlette.responses import Response

from fritillus_host import preparing
from fritillus_host.event import Event, shelf
from fritillus_host.flashing import circuitpython, drives, install
from fritillus_host.hall.routes.calls import Call, Routes, starter
from fritillus_host.hall.routes.start import chosen_ball
from fritillus_host.preparing import Flashed, Plugged, place_of
from fritillus_host.system import home
from fritillus_host.telling.errors import Problem

routes = Routes(starter)


@dataclass(frozen=True)
class Step:
    """How far one board has got. Without a percentage, it is finished with."""

    name: str
    words: str
    percent: int | None = None
    failed: bool = False


_flashing = threading.Lock()
_steps: dict[str, Step] = {}  # of the latest job, by where each board was plugged in


@routes.page("/start/balls/{ball}/units")
def units(call: Call) -> Response:
    path = chosen_ball(call, home.balls())
    with Event.open(path) as event:
        prepared, shared = event.prepared_units, _shared(event)
    busy = _flashing.locked()
    boards, faults = ([], []) if busy else preparing.plugged_in()
    fresh = [] if busy else circuitpython.waiting()
    files, unusable = circuitpython.downloads() if fresh else ([], [])
    return call.page(
        "start_units.html",
        ball=shelf.summary(path),
        boards={place_of(board): board for board in boards},
        faults=[str(problem) for problem in faults + unusable],
        prepared=prepared,
        shared=shared,
        next_table=next(n for n in count(1) if f"table {n}" not in prepared.values()),
        steps=list(_steps.values()),
        busy=busy,
        fresh=fresh,
        files=files,
        advice=drives,
        circuitpython=circuitpython,
    )


@routes.control("/start/balls/{ball}/flash")
def flash(call: Call) -> str:
    role = call.text("role")
    table = call.table() if role not in ("spare", "bridge") else install.SPARE
    with _job(), Event.open(chosen_ball(call, home.balls())) as event:
        boards, faults = preparing.plugged_in()
        found = [board for board in boards if place_of(board) == call.text("drive")]
        if not found:
            gone = Problem("That board is no longer plugged in. Plug it in again.")
            raise next((fault for fault in faults if call.text("drive") in str(fault)), gone)
        identity = install.Identity(table, role == "bridge", event.id, event.key)
        return _note(event, preparing.prepare(found[0], identity, _progress))


@routes.control("/start/balls/{ball}/flash-all")
def flash_all(call: Call) -> str:
    with _job(), Event.open(chosen_ball(call, home.balls())) as event:
        boards, _ = preparing.plugged_in()
        if not boards:
            raise Problem("No unit is plugged in any longer. Plug them in again.")
        first = install.Identity(1, False, event.id, event.key)
        outcomes = preparing.prepare_all(boards, first, _tables(event), _progress)
        for board, outcome in zip(boards, outcomes, strict=True):
            words = _note(event, outcome) if isinstance(outcome, Flashed) else str(outcome)
            _steps[place_of(board)] = Step(
                board.model.name, words, None, isinstance(outcome, Problem)
            )
    done = sum(isinstance(outcome, Flashed) for outcome in outcomes)
    return f"Prepared {done} of {len(boards)}."


@routes.control("/start/balls/{ball}/circuitpython")
def install_circuitpython(call: Call) -> str:
    files = [one for one in circuitpython.downloads()[0] if one.path.name == call.text("file")]
    if not files:
        raise Problem("That file is no longer in your Downloads folder. Download it again.")
    with _job():
        ports = circuitpython.waiting()
        if not ports:
            raise Problem(f"No new board is waiting. {circuitpython.DOWNLOAD_MODE}")
        for port in ports:
            _install(files[0], port)
    return (
        "CircuitPython is installed. Each board appears here in a moment; if not, press its reset."
    )


def _install(file: circuitpython.Download, port: str) -> None:
    def progress(percent: int) -> None:
        _steps[port] = Step(file.model.name, "Installing CircuitPython", percent)

    progress(0)
    circuitpython.install(file, port, progress)
    _steps[port] = Step(file.model.name, f"It has CircuitPython {file.version}.")


@contextmanager
def _job() -> Iterator[None]:
    with _flashing:
        _steps.clear()
        try:
            yield
        except Problem as problem:  # the form that asked has left the page by now
            _steps[""] = Step("", str(problem), failed=True)
            raise
        finally:
            for place in [place for place, step in _steps.items() if step.percent is not None]:
                del _steps[place]


def _progress(board: Plugged, words: str, percent: int) -> None:
    _steps[place_of(board)] = Step(board.model.name, words, percent)


def _tables(event: Event) -> dict[str, int]:
    made = {chip: words.split() for chip, words in event.prepared_units.items()}
    return {chip: int(words[1]) for chip, words in made.items() if words[0] == "table"}


def _shared(event: Event) -> list[int]:
    """The numbers that more than one unit has."""
    counts = Counter(_tables(event).values())
    return sorted(table for table, units in counts.items() if units > 1)


def _note(event: Event, flashed: Flashed) -> str:
    board, identity = flashed.drive, flashed.identity
    with event.writing():
        event.prepared_units |= {board.chip or str(identity): str(identity)}
    twin = f"Another unit is {identity} already: give one of the two another number."
    notes = flashed.notes + [twin] * (identity.table in _shared(event))
    return " ".join([f"The {board.model.name} is now {identity}.", *notes, flashed.next_step])
