"""Real serial ports: finds them, holds them exclusively, and opens them again for ever."""

import errno
import os
import queue
import re
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Protocol

import serial

from fritillus_host.logger.wires import Port, Wire
from fritillus_host.messages.errors import Problem
from fritillus_host.system.clock import Clock

_CHIP_ID = re.compile(r"[\dA-F]{12}([\dA-F]{4})?")  # an ESP32's or an RP2's, as a USB serial number
SCAN_EVERY_S = 2.0
_SILENT_S = 12.0  # a port that slept with the laptop stays open but says nothing
_WRITE_S = 2.0
_MOST_WRITES = 64
_BAUD = 115_200  # USB ignores it, but for 1200, which would start the bootloader

_PORT_ERRORS: tuple[type[Exception], ...] = (OSError, ValueError)
if sys.platform != "win32":
    import termios

    _PORT_ERRORS += (termios.error,)  # pyserial lets it out if a board is pulled while it opens


class Switchboard(Protocol):
    """Whatever listens on the ports: the logger, or the doctor."""

    wires: dict[str, Wire]

    def attach(self, port: Port) -> None: ...

    def detach(self, name: str) -> None: ...


class SerialPort:
    """Writes go through a thread, so that a unit that has stopped reading holds up no other."""

    def __init__(self, name: str, clock: Clock) -> None:
        self.name = name
        self.failed = False
        self.robbed = False  # of bytes that had arrived: by another reader, or a pulled plug
        self.opened_at = clock.steady()
        self._serial = serial.serial_for_url(
            name, _BAUD, timeout=0, write_timeout=_WRITE_S, exclusive=True
        )
        self._outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._writer = threading.Thread(target=self._write_all, name=name, daemon=True)
        self._writer.start()

    def read(self, most: int) -> bytes:
        try:
            return self._serial.read(most)
        except _PORT_ERRORS as error:
            self.robbed |= "multiple access" in str(error)
            self.failed = True
            return b""

    def write(self, data: bytes) -> None:
        if data and self._outbox.qsize() < _MOST_WRITES:
            self._outbox.put(data)

    def close(self) -> None:
        self.failed = True
        self._outbox.put(b"")
        with suppress(AttributeError, *_PORT_ERRORS):  # a socket has no such call
            self._serial.cancel_write()
        self._writer.join(2 * _WRITE_S)
        with suppress(*_PORT_ERRORS):
            self._serial.close()

    def _write_all(self) -> None:
        while (data := self._outbox.get()) and not self.failed:
            try:
                self._serial.write(data)
            except serial.SerialTimeoutException:
                continue  # whatever was lost will be asked for again
            except _PORT_ERRORS:
                self.failed = True


def find_boards() -> list[str]:
    """The data port of every CircuitPython board. A handshake then says which are ours.

    Where the system gives a port no interface name, a serial number like CircuitPython's stands in
    for it. Another device comes to no harm: nothing is written until a frame is heard from it.
    """
    from adafruit_board_toolkit import circuitpython_serial
    from serial.tools.list_ports import comports

    try:
        named = {port.device: str(port.interface) for port in circuitpython_serial.comports()}
        nameless = [port for port in comports() if not (port.interface or port.device in named)]
    except (OSError, TypeError, ValueError):
        return []  # a board was pulled out in the middle of the scan
    data = [device for device, interface in named.items() if " CDC2 " in interface]
    return data + [port.device for port in nameless if _CHIP_ID.fullmatch(port.serial_number or "")]


class Scanner:
    """Keeps open the named ports, or with none named, all that `find` turns up."""

    def __init__(
        self,
        board: Switchboard,
        clock: Clock,
        named: Iterable[str] = (),
        find: Callable[[], list[str]] = find_boards,
    ) -> None:
        self.troubles: dict[str, str] = {}  # why a port will not open, and what to do
        self._board = board
        self._clock = clock
        self._named = list(dict.fromkeys(named))
        self._find = find
        self._open: dict[str, SerialPort] = {}
        self._scan_at = 0.0

    def step(self) -> None:
        now = self._clock.steady()
        if now < self._scan_at:
            return
        self._scan_at, robbed = now + SCAN_EVERY_S, self.robbed
        for name, port in list(self._open.items()):
            heard_at = self._board.wires[name].heard_at or port.opened_at
            if port.failed or now - heard_at > _SILENT_S:
                self._close(name)
        self.troubles = {}
        for name in self._named or self._find():
            if name not in self._open:
                self._connect(name)
        self.troubles |= {name: shared(name) for name in robbed if name in self._open}

    @property
    def robbed(self) -> list[str]:
        return [name for name, port in self._open.items() if port.robbed]

    def close(self) -> None:
        for name in list(self._open):
            self._close(name)

    def _connect(self, name: str) -> None:
        try:
            self._open[name] = SerialPort(name, self._clock)
        except _PORT_ERRORS as error:
            self.troubles[name] = explain(name, error)
        else:
            self._board.attach(self._open[name])

    def _close(self, name: str) -> None:
        self._board.detach(name)
        self._open.pop(name).close()


def check_named(names: Iterable[str]) -> None:
    """Refuse at once if no port that the user named will open: that is a slip of the finger.

    One missing among several may just not be plugged in yet, and is looked for all evening.
    """
    troubles = []
    for name in names:
        try:
            SerialPort(name, Clock()).close()
        except _PORT_ERRORS as error:
            troubles.append(explain(name, error))
        else:
            return
    if troubles:
        raise Problem(troubles[0])


def shared(name: str) -> str:
    return f"Another program may be reading {name}. Close any serial monitor, Mu or Thonny."


def explain(name: str, error: Exception) -> str:
    # On Windows pyserial keeps only the text of the error, and "denied" there means "in use".
    code, text = getattr(error, "errno", None), str(error)
    if code in (errno.EAGAIN, errno.EBUSY) or "PermissionError" in text:
        return f"Another program has {name} open. Close it (an editor, or a second logger)."
    if code == errno.EACCES:
        return f"Permission denied on {name}. {_permission_cure(name)}"
    if code == errno.ENOENT or "FileNotFoundError" in text:
        return f"There is no port {name}. Check the cable; `fritillus doctor` lists the ports."
    why = os.strerror(code) if code else text
    return f"Cannot open {name} as a port: {why}. `fritillus doctor` lists the ports."


def _permission_cure(name: str) -> str:
    if sys.platform == "linux":
        import grp

        with suppress(OSError, KeyError):
            group = grp.getgrgid(os.stat(name).st_gid).gr_name
            return f"Run `sudo usermod -aG {group} $USER`, then log out and in again."
    return "Ask the laptop's owner to let you use serial ports."
