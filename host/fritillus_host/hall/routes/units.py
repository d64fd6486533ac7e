"""Prepare units: flashing the boards that are plugged in, from the start page."""

from contextlib import nullcontext
from itertools import count

from starlette.responses import Response

from fritillus.board.profiles import LIGHTS
from fritillus_host import preparing
from fritillus_host.event import Event
from fritillus_host.flashing import circuitpython, drives, install, mpy_cross
from fritillus_host.flashing.pins import Pins
from fritillus_host.hall.routes.calls import Call, Routes, starter
from fritillus_host.hall.routes.start import chosen_ball
from fritillus_host.preparing import place_of
from fritillus_host.preparing.workbench import Changing, shared_numbers

routes = Routes(starter)


@routes.page("/start/balls/{ball}/units")
def units(call: Call) -> Response:
    with Event.open(chosen_ball(call)) as event:
        name, prepared, shared = event.name, event.prepared_units, shared_numbers(event)
    busy = call.site.workbench.working.locked()
    boards, faults = ([], []) if busy else preparing.plugged_in()
    fresh = [] if busy else circuitpython.waiting()
    files, unusable = circuitpython.downloads() if fresh else ([], [])
    return call.page(
        "start_units.html",
        name=name,
        boards={place_of(board): board for board in boards},
        faults=[str(problem) for problem in faults + unusable],
        prepared=prepared,
        shared=shared,
        next_table=next(n for n in count(1) if f"table {n}" not in prepared.values()),
        steps=list(call.site.workbench.steps.values()),
        busy=busy,
        fresh=fresh,
        files=files,
        advice=drives,
        circuitpython=circuitpython,
        compilers=[path.name for path in mpy_cross.candidates()],
        compiler_page=mpy_cross.PAGE,
    )


@routes.control("/start/balls/{ball}/flash")
def flash(call: Call) -> str:
    role = call.text("role")
    table = call.table() if role not in ("spare", "bridge") else install.SPARE
    lights = call.optional("lights", LIGHTS[0], LIGHTS[-1])
    pins = Pins.typed(call.text("ring"), call.text("button"), lights)
    identity = install.Identity(table, role == "bridge", pins=pins)
    with Event.open(chosen_ball(call)) as event:
        changing, place = _changing(call, event), call.text("drive")
        return call.site.workbench.flash(event, changing, place, identity)


@routes.control("/start/balls/{ball}/flash-all")
def flash_all(call: Call) -> str:
    with Event.open(chosen_ball(call)) as event:
        return call.site.workbench.flash_all(event, _changing(call, event))


@routes.control("/start/balls/{ball}/circuitpython")
def install_circuitpython(call: Call) -> str:
    call.site.workbench.install_circuitpython(call.text("file"))
    return (
        "CircuitPython is installed. Each board appears here in a moment; if not, press its reset."
    )


def _changing(call: Call, event: Event) -> Changing:
    """A running ball must make the change itself, or a rebuild of its file would lose it."""
    ball = call.site.ball
    if ball and ball.service.logger.event.path.resolve() == event.path.resolve():
        return ball.changing
    return lambda: nullcontext(event)
