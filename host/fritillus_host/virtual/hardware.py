"""Everything in a virtual unit that outlasts a restart. The stand-ins are views of this."""

import os
import random
from collections.abc import Callable
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from fritillus.board.profiles import Wiring, profile_of
from fritillus_host.virtual.boards import Board
from fritillus_host.virtual.cable import Cable
from fritillus_host.virtual.chips import Chips
from fritillus_host.virtual.clock import UnitClock
from fritillus_host.virtual.console import Console
from fritillus_host.virtual.drive import Drive
from fritillus_host.virtual.flash import Flash
from fritillus_host.virtual.panel import Panel
from fritillus_host.virtual.radio import Air

CameraFeed = Callable[[], NDArray[np.uint8] | None]
COLOUR_WIDTH, COLOUR_HEIGHT = 320, 240


class KeyScanner(Protocol):
    """The firmware's `keypad.Keys`, while it has one."""

    def scan_until_now(self) -> None: ...

    def wake(self) -> None: ...


class Transceiver(Protocol):
    """The firmware's `espnow.ESPNow`, while it has one."""

    def garble(self) -> None: ...

    def jam(self) -> None: ...


class Noise:
    """What os.urandom gives: scripted bytes first, then a stuck byte or the source itself."""

    def __init__(self, source: Callable[[int], bytes]) -> None:
        self.stuck: int | None = None
        self._source = source
        self._script = b""

    def script(self, data: bytes) -> None:
        self._script += data

    def take(self, count: int) -> bytes:
        data, self._script = self._script[:count], self._script[count:]
        count -= len(data)
        return data + (self._source(count) if self.stuck is None else bytes([self.stuck]) * count)


class Hardware:
    def __init__(
        self, board: Board, drive: Drive, seed: int | str | None, chip_id: bytes | None, air: Air
    ) -> None:
        def stream(purpose: str) -> random.Random:
            """One for each purpose, so that injecting a fault does not change the dice."""
            return random.Random(None if seed is None else f"{seed} {purpose}")

        self.board = board
        self.drive = drive
        self.air = air
        self.chip_id = chip_id or drive.known_chip_id() or stream("id").randbytes(board.uid_bytes)
        self.address = self.chip_id[-6:].rjust(6, b"\0")
        self.profile = profile_of(board.id, board.esp32)
        self.clock = UnitClock()
        self.noise = Noise(os.urandom if seed is None else stream("noise").randbytes)
        size = drive.journal_bytes
        self.flash = Flash(
            self.clock,
            stream("flash"),
            size,
            cached=not board.esp32,
            path=drive.journal_path if size else None,
        )
        self.nvm = bytearray(b"\0" if board.esp32 else b"\xff") * board.nvm_bytes
        self.nvm_writes = 0
        self.cable = Cable(board.usb_buffer_bytes)
        self.panel = Panel()
        self.camera: CameraFeed | None = None
        self.sensor = "OV3660"
        self.celsius = 45.0  # of the chip
        self.closed = {"button": False, "knob_push": False}
        self.knob_counts = 0  # four to a detent
        self.bus_stuck = False
        self.chips = Chips(self.clock, board.battery)
        self.picture = np.zeros((COLOUR_HEIGHT * self.profile.colour, COLOUR_WIDTH, 3), np.uint8)
        self.repl = Console(board.usb_buffer_bytes)
        self.wire_up()
        self.console: list[str] = []
        self.crashes: list[BaseException] = []
        self.keys: KeyScanner | None = None
        self.espnow: Transceiver | None = None
        self.reset("POWER_ON", "NONE")

    def wire_up(self) -> None:
        """A virtual unit is built as its settings say."""
        wiring = Wiring(self.profile, self.drive.setting, self.board.gpios.__contains__)
        self.wired_to = {self.board.gpios[name]: part for part, name in wiring.pins.items()}
        self.ring_grb = bytes(3 * wiring.lights)
        self.screenless = wiring.screenless

    def reset(self, reason: str, safe_mode: str) -> None:
        self.compiled: list[tuple[str, int]] = []  # each file since this start, and its size
        self.reset_reason = reason
        self.safe_mode = safe_mode
        self.autoreload = True
        self.usb = {"console", "drive", "hid"} | (set() if self.board.esp32 else {"midi"})
        self.usb_started = False
        self.cable.offer(False)
        self.repl.offer(False)
        self.chips.restart()
        self.picture[:] = 0
        self.clock.restart()
        self.flash.restart()
        self.release()

    def release(self) -> None:
        """What CircuitPython undoes after each of boot.py, safemode.py and code.py."""
        self.claimed: set[int] = set()
        self.tone = 0
        self.keys = self.espnow = None
        self.wifi_on = False
        self.wifi_sleeps = True
        self.air.leave(self.address)

    def switch(self, part: str, closed: bool) -> None:
        if self.keys:
            self.keys.scan_until_now()
        self.closed[part] = closed
        if self.keys:
            self.keys.wake()
