"""Restarting a unit over its cable: into maintenance by its data port, and back by its console."""

import os
import re
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from adafruit_board_toolkit import circuitpython_serial

from fritillus_host.flashing import boot_out, drives
from fritillus_host.logger.serial_ports import SerialPort, explain
from fritillus_host.logger.sessions import Sessions
from fritillus_host.logger.wires import Wire
from fritillus_host.messages.errors import Problem
from fritillus_host.system.clock import Clock

ANSWER_S = 8  # for a unit to answer, and then to obey
RESTART_S = 45  # for it to start, and for the laptop to mount its drive
_ASK_EVERY_S, _LOOK_EVERY_S = 0.5, 0.05
_RESET = b"import microcontroller; microcontroller.reset()\r"


@dataclass(frozen=True)
class Playing:
    """A unit that shows its data port, and so hides its drive."""

    port: str
    name: str  # the board's, as USB gives it
    chip_id: bytes


def playing() -> list[Playing]:
    """Nothing is opened, so this may be asked at any time."""
    with_drives = {boot_out.chip_id(path) for path in drives.find()}  # bridges show both
    return [
        Playing(port, name, chip_id)
        for port, name, chip_id in _ports(console=False)
        if chip_id not in with_drives
    ]


def into_maintenance(unit: Playing, check: Callable[[str], None]) -> drives.BoardDrive:
    """Its journal is not touched, so throws that it has not sent yet wait for the logger.

    `check` is given its board id first, and may refuse before the unit is taken out of play.
    """
    with closing(_open(unit.port)) as port:
        _ask(unit, port, check)
    if not _until(lambda: bool(_drive_of(unit.chip_id)), RESTART_S):
        raise Problem(
            f"The {unit.name} on {unit.port} restarted, but its drive did not appear. Open "
            "the drive called CIRCUITPY in your file manager, and try again."
        )
    return drives.inspect(_drive_of(unit.chip_id)[0])


def into_play(drive: drives.BoardDrive) -> bool:
    """False if it has no console here, or would not restart: a person must then replug it."""
    if not (consoles := _consoles_of(drive)):
        return False
    if sys.platform != "win32":  # each file is on the board already, but a deletion may not be
        os.sync()
    with suppress(Problem), closing(_open(consoles[0])) as port:
        heard = bytearray()

        def prompted() -> bool:
            heard.extend(port.read(4096))
            if heard.endswith(b">>> "):
                return True
            port.write(b"\x03\r")  # stop code.py, and then press a key
            time.sleep(_ASK_EVERY_S)
            return False

        if _until(prompted, RESTART_S):
            port.write(_RESET)
            return _until(lambda: port.failed or consoles[0] not in _consoles_of(drive), ANSWER_S)
    return False


def _ask(unit: Playing, port: SerialPort, check: Callable[[str], None]) -> None:
    """Until the unit drops its port."""
    wire, sessions = Wire(port), Sessions(lambda _: None)
    began = asked = time.monotonic()
    first: float | None = None
    while not port.failed and unit in playing():
        now = time.monotonic()
        for caller, _ in sessions.hear(wire, now):
            if first is None or now - asked > _ASK_EVERY_S:
                check(caller.hello.board)
                first, asked = first or now, now
                caller.tell({"is": "maintenance"})
        wire.flush()
        if first and now - first > ANSWER_S:
            raise Problem(
                f"The {unit.name} on {unit.port} did not restart when asked. {drives.BY_HAND}"
            )
        if not first and now - began > RESTART_S:
            raise Problem(f"The {unit.name} on {unit.port} does not answer. {drives.BY_HAND}")
        time.sleep(_LOOK_EVERY_S)


def _open(name: str) -> SerialPort:
    try:
        return SerialPort(name, Clock())
    except (OSError, ValueError) as error:
        raise Problem(f"{explain(name, error)} A ball that is running must be stopped.") from error


def _ports(*, console: bool) -> list[tuple[str, str, bytes]]:
    """Each one's name, its board's, and the chip id that CircuitPython gives as serial number."""
    lister = circuitpython_serial.repl_comports if console else circuitpython_serial.data_comports
    found = []
    with suppress(OSError, TypeError, ValueError):  # a board was pulled out during the scan
        for port in lister():
            chip = re.fullmatch(r"(?:[\dA-Fa-f]{2})+", port.serial_number or "")
            if chip:
                found.append((port.device, port.product or "unit", bytes.fromhex(chip[0])))
    return found


def _consoles_of(drive: drives.BoardDrive) -> list[str]:
    return [name for name, _, chip_id in _ports(console=True) if chip_id == drive.chip_id]


def _drive_of(chip_id: bytes) -> list[Path]:
    return [path for path in drives.find() if boot_out.chip_id(path) == chip_id]


def _until(done: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not done():
        if time.monotonic() > deadline:
            return False
        time.sleep(_LOOK_EVERY_S)
    return True
