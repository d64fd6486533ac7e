"""A USB hub of virtual units, as the laptop's system would list their drives and ports."""

import threading
import time
from contextlib import contextmanager
from types import SimpleNamespace

from adafruit_board_toolkit import circuitpython_serial

from fritillus_host.flashing import drives, install
from fritillus_host.virtual import ports
from fritillus_host.virtual.unit import VirtualUnit
from tests.support.new_board import new_board


class Hub:
    def __init__(self, folder):
        self.folder = folder
        self.sockets = []  # (unit, its data port, its console)
        self.new_boards = []
        self.lock = threading.Lock()

    def unit(self, board_id, identity):
        """Flashed, and playing, but not yet plugged in."""
        drive = self._drive(board_id)
        install.flash(drives.inspect(drive), identity)
        unit = VirtualUnit(board_id, seed=1, drive=drive)
        unit.power_on()
        return unit

    def plug(self, unit):
        self.sockets.append((unit, ports.open_port(unit.cable), ports.open_port(unit.console)))
        return unit

    def plug_new_board(self, board_id):
        self.new_boards.append(self._drive(board_id))
        return self.new_boards[-1]

    def _drive(self, board_id):
        number = len(list(self.folder.iterdir()))
        return new_board(self.folder / f"UNIT{number}", board_id, "10.3.0", f"C0FFEE{number:06}")

    def drives(self):
        shown = [unit.drive.folder for unit, *_ in self.sockets if "drive" in unit.usb]
        return shown + self.new_boards

    def ports(self, kind):
        return [
            SimpleNamespace(
                device=(data if kind == "data" else console).url,
                product=unit.hardware.board.name,
                serial_number=unit.chip_id.hex().upper(),
            )
            for unit, data, console in self.sockets
            if kind in unit.usb
        ]

    def run(self, stopping):
        while not stopping.is_set():
            for unit, *both in list(self.sockets):
                booting = unit.app is None and not unit.usb
                if booting:
                    time.sleep(0.2)  # off the bus for long enough to be missed
                with self.lock:
                    unit.step(40)
                    for port in both:
                        port.pump()
            time.sleep(0.002)


@contextmanager
def open_hub(folder, monkeypatch):
    folder.mkdir()
    hub, stopping = Hub(folder), threading.Event()
    monkeypatch.setattr(drives, "find", hub.drives)
    monkeypatch.setattr(circuitpython_serial, "data_comports", lambda: hub.ports("data"))
    monkeypatch.setattr(circuitpython_serial, "repl_comports", lambda: hub.ports("console"))
    monkeypatch.setattr(install.os, "fsync", lambda _: None)
    monkeypatch.setattr(install.os, "sync", lambda: None)
    thread = threading.Thread(target=hub.run, args=[stopping])
    thread.start()
    try:
        yield hub
    finally:
        stopping.set()
        thread.join()
        for _, *both in hub.sockets:
            for port in both:
                port.close()
