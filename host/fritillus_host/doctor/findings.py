"""An examination's results in words. Each line says whether something is wrong."""

import sys
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import psutil
from serial.tools.list_ports import comports

from fritillus import __version__
from fritillus.wire import frames
from fritillus_host.doctor.examination import Examination, Patient
from fritillus_host.flashing import drives
from fritillus_host.logger import channel
from fritillus_host.logger.health import TROUBLES, firmware_advice
from fritillus_host.logger.serial_ports import shared
from fritillus_host.logger.sessions import Overheard

VITALS = {
    "circuitpython": "CircuitPython {}",
    "celsius": "{} °C",
    "heap free": "{} bytes of heap free",
    "reset": "last started by {}",
    "start ms": "ready in {} ms",
    "screen chip": "screen chip {}",
    "touch firmware": "touch firmware {}",
}
_RULE = "70-fritillus.rules"
_RULES_FOLDER = Path("/etc/udev/rules.d")
_TOO_HOT_C = 75  # inside the chip; estimated from the 65 at which a XIAO's surroundings may be


class Line(NamedTuple):
    text: str
    wrong: bool = False


def of_laptop() -> Iterator[Line]:
    ports = [port for port in comports() if port.vid is not None]
    yield Line(f"Fritillus {__version__}. USB serial ports: {len(ports) or 'none'}.")
    for port in ports:
        yield Line(f"  {port.device}  {port.description}")
    for drive in drives.find():
        yield Line(f"  {drive} is a board's drive: a bridge, or a unit that is not in play mode.")
        slips = drives.outgrown(drive) + drives.ignored_settings(drive)
        yield from (Line(f"    {slip}", True) for slip in slips)
    if sys.platform == "linux" and _runs("ModemManager") and not (_RULES_FOLDER / _RULE).exists():
        rule = files(__package__).joinpath(_RULE)
        yield Line(
            "ModemManager is running. It holds each new port for half a minute and types modem "
            f'commands at it. To stop that, run `sudo cp "{rule}" {_RULES_FOLDER}` and plug the '
            "units in again."
        )


def of_units(examination: Examination, troubles: dict[str, str]) -> Iterator[Line]:
    sessions, patients = examination.sessions, list(examination.patients.values())
    yield from (Line(trouble, True) for trouble in troubles.values())
    for seen in sessions.other_versions.values():
        yield Line(
            f"{seen.port} speaks protocol version {seen.version}, not {frames.VERSION}. Update "
            "Fritillus, then flash the unit again.",
            True,
        )
    for seen in sessions.bridges.values():
        yield from _of_bridge(seen)
    if sessions.foreign_units:
        yield Line("Tables were heard by radio. To examine them too, give --event with their file.")
    for name, wire in examination.wires.items():
        if wire.heard_at is None:
            cure = "Another program may have it open: close that. If not, restart it, or flash it."
            yield Line(f"{name} says nothing that a unit would. {cure}", True)
        elif not (patients or sessions.bridges or sessions.other_versions):
            yield Line(f"Only part of what a unit says arrived. {shared(name)}", True)
    for patient in sorted(patients, key=lambda one: one.status.table if one.status else 0):
        yield from _of_table(patient)
    if not (examination.wires or troubles):
        yield Line(
            "No unit was found. Use a cable that carries data, not only power, and switch the unit "
            "on without holding its knob or button. A new board needs `fritillus flash` first.",
            True,
        )


def _of_bridge(seen: Overheard) -> Iterator[Line]:
    hello = seen.hello
    if hello is None or hello.role != "bridge":
        yield Line(
            f"Bridge on {seen.port}: its radio does not work; use a board that has one.", True
        )
        return
    tuned = hello.channel or channel.USUAL
    yield Line(f"Bridge on {seen.port}: its radio works, on channel {tuned}.")
    if heard := channel.survey(hello):
        yield Line(f"  {heard}")
    if better := channel.quieter(hello):
        yield Line(f"  If tables are slow to be heard, run `fritillus channel EVENT {better}`.")


def _of_table(patient: Patient) -> Iterator[Line]:
    caller, table = patient.caller, patient.status and patient.status.table
    hello, route = caller.hello, caller.route
    yield Line("")
    yield Line(
        f"{f'Table {table}' if table else 'Spare unit'}, by {route.carrier} on "
        f"{route.wire.port.name}: {hello.board}, Fritillus {hello.version}, unit {caller.name[:16]}"
    )
    if advice := firmware_advice(hello.version):
        yield Line(f"  {advice}", True)
    if not patient.results:
        yield Line("  No self-test came. Run the doctor again while nobody is playing.", True)
        yield Line(f"  {shared(route.wire.port.name)}")
        return
    for part, result in sorted(patient.results.items()):
        yield Line(f"  {part:<8} {result}", str(result).startswith("failed"))
    if "memory" in patient.results:
        yield Line(f"  {TROUBLES['memory']}")
    elif any(part.endswith("_PIN") for part in patient.results):
        yield Line("  Prepare it again, with the pins that its ring and button are wired to.")
    elif patient.results.get("screen") == "not fitted":
        yield Line("  If its ring stays dark, or a press does nothing, check that part's pin.")
    elif any(result == "not checked" for result in patient.results.values()):
        yield Line("  For the parts that need eyes and ears, choose Self-test in the unit's menu.")
    yield from _of_chip(patient.vitals)
    for wait, ms in sorted(patient.timing.items()):
        yield Line(f"  {wait}: {ms} ms at worst, by the unit's own clock")
    if not patient.timing:
        yield Line("  No timings yet. Throw a few times, then run the doctor again.")


def _of_chip(vitals: dict[str, Any]) -> Iterator[Line]:
    told = [words.format(vitals[name]) for name, words in VITALS.items() if name in vitals]
    if told:
        yield Line(f"  {'chip':<8} {', '.join(told)}")
    celsius = vitals.get("celsius")
    if isinstance(celsius, int) and celsius >= _TOO_HOT_C:
        yield Line("  The chip is too hot. Fit its heat sink, and uncover the case's slots.", True)
    if vitals.get("reset") == "brownout":
        yield Line("  Its supply sagged. Use a power bank, a USB 3 socket or a powered hub.", True)


def _runs(program: str) -> bool:
    return any(process.info["name"] == program for process in psutil.process_iter(["name"]))
