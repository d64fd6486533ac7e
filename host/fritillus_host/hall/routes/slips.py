"""One slip at the desk: looking at it, and typing it in."""

import re
from functools import partial
from typing import Any

from starlette.responses import Response

from fritillus_host.ball import typing_in
from fritillus_host.ball.desk import slips as desk
from fritillus_host.event import actions
from fritillus_host.event.slips import SEMI
from fritillus_host.hall.routes.calls import Call, Routes, organiser
from fritillus_host.messages.errors import Problem
from fritillus_host.results import heats
from fritillus_host.results.contest import Contest

routes = Routes(organiser)

SPARE_LINES = 2
_MOST = 999_999


def slip_values(call: Call, so_far: Contest, stage: int) -> dict[str, Any]:
    """For the macros of `slip_parts.html`, which take it as `form`."""
    form = {
        "contest": so_far,
        "stakes": typing_in.stakes_of(so_far, stage),
        "guests_on": partial(typing_in.guests_on, call.event, so_far),
        "lines_of": lambda version: heats.lines_of(version, so_far.names, 0),
        "can_score": heats.can_score,
        "is_amendment": typing_in.is_amendment,
        "spare_lines": range(SPARE_LINES),
        "most": _MOST,
    }
    devices = {unit.table for unit in call.ball.units if unit.journal}
    return {"stage": stage, "form": form, "devices": devices}


def slip_question(call: Call, stage: int, table: int, why: str = "") -> Response:
    so_far, slip = desk.find(call.event, stage, table)
    play = next((one.play for one in reversed(slip.versions) if one.play), None)
    last = actions.last_throw(call.event, play)
    values = slip_values(call, so_far, stage)
    return call.page("ask/slip.html", slip=slip, last=last, why=why, **values)


@routes.page("/desk/ask/slip")
def ask_slip(call: Call) -> Response:
    return slip_question(call, call.number("stage", SEMI), call.table())


@routes.control("/desk/do/type-slip")
def type_slip(call: Call) -> str:
    counters = {}
    for field in call.fields:
        kind, _, guest = field.partition("-")
        if kind == "guest" and guest.isdecimal() and call.text(field):
            counters[int(guest)] = _counters(call, field)
    spare = []
    for line in range(SPARE_LINES):
        name, typed = call.text(f"name-{line}"), call.text(f"spare-{line}")
        if bool(name) != bool(typed):
            raise Problem("A spare line needs both a name and a number. Fill in or clear both.")
        spare += [(name, _counters(call, f"spare-{line}"))] if name else []
    pot = _counters(call, "pot") if call.text("pot") else None
    slip = call.number("stage", SEMI), call.table(), call.optional("shown")
    return desk.type_in(call.ball, *slip, counters, spare, pot, call.text("reason"))


def _counters(call: Call, field: str) -> int:
    typed = call.text(field).replace("\N{MINUS SIGN}", "-")
    if re.fullmatch("[-+]?[0-9]{1,6}", typed):
        return int(typed)
    raise Problem(
        f'"{typed[:20]}" is no number of counters. Type a whole number, such as 12 or -3.'
    )
