"""A virtual unit: boot.py and code.py, unchanged, with its controls, lights and faults to hand."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PIL import Image

from fritillus.store import journal
from fritillus_host.flashing.settings_file import Values
from fritillus_host.virtual.boards import BOARDS, BY_ID, Board
from fritillus_host.virtual.drive import Drive
from fritillus_host.virtual.halts import Misuse, PowerCut, Reset
from fritillus_host.virtual.hardware import CameraFeed, Hardware
from fritillus_host.virtual.interpreter import Interpreter
from fritillus_host.virtual.radio import Air
from fritillus_host.virtual.standins.usb import start_usb

# A long step stands for many passes of the loop, so the watchdog sees no more of it than this.
_LONGEST_PASS_US = 40_000


class InjectedCrash(Exception):
    pass


class VirtualUnit:
    """Starts switched off, with its cable unplugged.

    An exception in the firmware is listed in `crashes` and raised to the caller, so that no test
    can miss it. With `survive_crashes` it is only listed, and the unit recovers as a board would.
    """

    def __init__(
        self,
        board: str | Board = "xiao",
        settings: Values | None = None,
        seed: int | str | None = None,
        chip_id: bytes | None = None,
        drive: Path | None = None,
        air: Air | None = None,
        *,
        survive_crashes: bool = False,
        journal_bytes: int = journal.FILE_BYTES,
    ) -> None:
        facts = board if isinstance(board, Board) else BOARDS.get(board) or BY_ID[board]
        self.drive = Drive(drive, settings or {}, journal_bytes, facts)
        self.hardware = hardware = Hardware(facts, self.drive, seed, chip_id, air or Air())
        self.drive.introduce(hardware.board, hardware.chip_id)
        self.chip_id = hardware.chip_id
        self.address = hardware.address  # on the air
        self.cable = hardware.cable
        self.console = hardware.repl.cable
        self.flash = hardware.flash
        self.noise = hardware.noise
        self.crashes = hardware.crashes
        self.survive_crashes = survive_crashes
        self.powered = False
        self.boots = 0
        self.app: Any = None  # the running Table or Bridge
        self.modules: dict[str, Any] = {}  # this unit's own copies of the firmware's modules
        self._clock = hardware.clock
        self._next: Callable[[], None] | None = None  # a pass, a restart, or nothing at all
        self._crashes_seen = 0

    # Power and time

    def power_on(self, knob_held: bool = False) -> None:
        """Start from cold, even if it was on. Afterwards no hand is on the controls.

        With no knob to hold, `knob_held` holds the button, or keeps tapping the screen.
        """
        self.power_off()
        self.powered = True
        self.hardware.wire_up()
        self.button(knob_held and "knob_push" not in self.hardware.wired_to.values())
        self.knob(knob_held)
        self.hardware.chips.touch.tapping = knob_held
        self._attempt(self._boot)
        if knob_held:
            self.hardware.chips.touch.tapping = False
            self.touch()
        self.button(False)
        self.knob(False)

    def power_off(self) -> None:
        self._stop("POWER_ON", "NONE")
        self.powered = False
        self._next = None
        self.hardware.panel.lose_power()
        self.hardware.ring_grb = bytes(len(self.hardware.ring_grb))

    @property
    def now_ms(self) -> int:
        """Since the unit was made. Erases, bus transfers and sleeps add to it, as steps do."""
        return self._clock.now_us // 1000

    def step(self, ms: int = 10) -> None:
        """Advance the clock, then make one pass of the firmware's loop."""
        clock = self._clock
        us = ms * 1000
        clock.now_us += us
        clock.unfed_us += us if us < _LONGEST_PASS_US or not self._next else _LONGEST_PASS_US
        if clock.unfed_us > clock.watchdog_us > 0:
            self._restart("WATCHDOG", "NONE")
        if self.console.to_unit:
            self._attempt(self._serve_console)
        elif self._next:
            self._attempt(self._next)

    def step_to(self, when_ms: int) -> None:
        """Keep time with a hall: one pass at `when_ms`, or none if the unit is busy until then."""
        if when_ms > self.now_ms:
            self.step(when_ms - self.now_ms)

    def run(self, ms: int, step_ms: int = 10) -> None:
        until_ms = self.now_ms + ms
        while self.now_ms < until_ms:
            self.step(min(step_ms, until_ms - self.now_ms))

    # A guest's hands

    def button(self, down: bool) -> None:
        self.hardware.switch("button", down)

    def knob(self, down: bool) -> None:
        self.hardware.switch("knob_push", down)

    def turn(self, detents: int) -> None:
        """Clockwise is positive. The firmware sees it at its next pass."""
        self.hardware.knob_counts += 4 * detents

    def press(self, ms: int = 60) -> None:
        """Press the throw button and let go."""
        self._tap(self.button, ms)

    def push(self, ms: int = 60) -> None:
        """Push the knob and let go."""
        self._tap(self.knob, ms)

    def hold(self, ms: int = 3000) -> None:
        """Keep the knob down, then let go."""
        self._tap(self.knob, ms)

    def touch(self, *points: tuple[int, int]) -> None:
        """Where a colour screen is being touched from now on: nowhere, to let go."""
        self.hardware.chips.touch.touch(list(points))

    def tap(self, x: int, y: int, ms: int = 60) -> None:
        self._tap(lambda down: self.touch(*[(x, y)] * down), ms)

    def _tap(self, switch: Callable[[bool], None], ms: int) -> None:
        switch(True)
        self.run(ms, step_ms=20)
        switch(False)
        self.step(20)

    # What the guest sees and hears

    @property
    def leds(self) -> list[tuple[int, int, int]]:
        grb = self.hardware.ring_grb
        return list(zip(grb[1::3], grb[0::3], grb[2::3], strict=True))

    @property
    def screen(self) -> bytes:
        """8 pages of 128 column bytes, low bit on top; all dark while it is off or missing."""
        return self.hardware.panel.pixels

    @property
    def picture(self) -> Image.Image:
        """What a colour screen shows: pale, if its chip lacks its own voltages and gamma."""
        picture, right = self.hardware.picture, self.hardware.chips.screen.set_up
        return Image.fromarray(picture.copy() if right else picture // 2 + 128)

    @property
    def tone(self) -> int:
        return self.hardware.tone

    @property
    def usb(self) -> set[str]:
        """Which of "console", "data" and "drive" a laptop would find."""
        return set(self.hardware.usb) if self.hardware.usb_started else set()

    @property
    def i2c_ms(self) -> float:
        return self.hardware.panel.bus_us / 1000

    @property
    def camera(self) -> CameraFeed | None:
        """Gives the scene as it is now, as grey pixels of any size. None is a dead camera."""
        return self.hardware.camera

    @camera.setter
    def camera(self, feed: CameraFeed | None) -> None:
        self.hardware.camera = feed

    # Faults

    def attach_screen(self, attached: bool) -> None:
        self.hardware.panel.attach(attached)

    def cut_power_at(self, step: int, damage: str | None = None) -> None:
        """Lose power in the nth flash step from now, leaving one of `flash.DAMAGE`."""
        self.flash.cut_power_at(step, damage)

    def brownout(self) -> None:
        if self.powered:
            self._restart("BROWNOUT", "BROWNOUT" if self.hardware.board.esp32 else "NONE")

    def safe_mode(self, reason: str = "HARD_FAULT") -> None:
        if self.powered:
            self._restart("SOFTWARE", reason)

    def crash(self, message: str = "injected") -> None:
        """Make the next pass raise an exception that the table does not catch."""

        def fail() -> None:
            raise InjectedCrash(message)

        if self.app is not None:
            self.app.step = fail

    def hang(self) -> None:
        """Stop the loop, as an endless one inside it would, until the watchdog bites."""
        if self.app is not None:
            self._next = None

    def garble_radio(self) -> None:
        """Bring on the read bug: every read fails until the ESPNow object is made anew."""
        if self.hardware.espnow is not None:
            self.hardware.espnow.garble()

    def jam_radio(self) -> None:
        """Nothing more is sent, or reported on, until the ESPNow object is made anew."""
        if self.hardware.espnow is not None:
            self.hardware.espnow.jam()

    # CircuitPython's part, from its main.c

    def _boot(self) -> None:
        hardware = self.hardware
        self.boots += 1
        self._next = None
        self._clock.restart()
        if hardware.safe_mode == "NONE":
            self._run_early("boot.py")
        elif hardware.safe_mode != "USER":
            self._run_early("safemode.py")
        start_usb(hardware)
        if hardware.safe_mode == "NONE":
            interpreter = Interpreter(hardware)
            self.modules = interpreter.modules
            runner = interpreter.run("code.py").runner
            self.app, self._next = runner.app, runner.step

    def _serve_console(self) -> None:
        def interrupt() -> None:
            self.app = self._next = None
            self.hardware.release()

        self.drive.read_again()
        self.hardware.repl.step(self._next is not None, interrupt, Interpreter(self.hardware).enter)

    def _run_early(self, path: str) -> None:
        printed = len(self.hardware.console)
        try:
            Interpreter(self.hardware).run(path)
        except Exception as error:
            self.crashes.append(error)
        if path == "boot.py" and len(self.hardware.console) > printed:
            raise Misuse("printing in boot.py rewrites boot_out.txt, next to code.py")
        self.hardware.release()

    def _attempt(self, work: Callable[[], None]) -> None:
        try:
            work()
        except PowerCut:
            self.power_off()
        except Reset as reset:
            self._restart(reset.reason, reset.safe_mode)
        except Exception as error:  # code.py has ended; an armed watchdog stays armed
            self.crashes.append(error)
            self.app = self._next = None
            self.hardware.release()
        if len(self.crashes) > self._crashes_seen:
            fresh, self._crashes_seen = self.crashes[self._crashes_seen :], len(self.crashes)
            if not (self.survive_crashes or isinstance(fresh[0], InjectedCrash)):
                raise fresh[0]

    def _restart(self, reason: str, safe_mode: str) -> None:
        """The start itself is left to the next step, so that a boot loop cannot trap the caller."""
        self._stop(reason, safe_mode)
        self._next = self._boot

    def _stop(self, reason: str, safe_mode: str) -> None:
        self.app = None
        self.hardware.reset(reason, safe_mode)
