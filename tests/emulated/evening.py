"""An evening on the emulated Pico, judged by its ring's wire and by a real logger's file."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from unittest import mock

from fritillus.board.profiles import PICO
from fritillus.screenless.table import HOLD_MS
from fritillus.ui import BEFORE_REMATCH_MS, GUARD_MS, QUIET_MS
from fritillus_host import cli
from fritillus_host.ball import programme
from fritillus_host.doctor.examination import Examination
from fritillus_host.event import Event, orders, table_settings
from fritillus_host.event.ingest.ledger import referee_of
from fritillus_host.event.ingest.verify import verify
from fritillus_host.flashing import boot_out, mpy_cross, settings_file
from fritillus_host.logger.serial_ports import SerialPort
from fritillus_host.messages.errors import Problem
from fritillus_host.rules import room
from fritillus_host.system.clock import Clock
from tests.emulated.pico import BUTTON_GPIO, RING_GPIO
from tests.host.rules.test_room import GUESTS, largest, wordy
from tests.support import ring
from tests.support.scripted import seat_guests

_SLOWDOWN = 4  # while nothing is being timed: it spares the computer an idle loop's instructions
_STACK = "CIRCUITPY_PYSTACK_SIZE"


class Evening:
    def __init__(self, pico, folder):
        self.pico, self._folder, self._path = pico, folder, folder / "ball.db"
        self.shown = []  # the dice of each throw, as the ring told them
        self.waits_ms = []  # from each press to the first light of its verdict
        self.first_throw = []  # the frames of the first that moves counters

    def prepare(self, compiler="none"):
        """CircuitPython makes the drive, and `fritillus flash` fills it: as a rule, with source."""
        pico = self.pico
        pico.run(6000)
        pico.power_off()
        with pico.drive() as drive:
            self.image = boot_out.read(drive)
            if self.image.board_id != PICO:
                raise Problem(f"That image is for the {self.image.name}. Use the Pico's.")
            pins = f"--ring-pin=GP{RING_GPIO}", f"--button-pin=GP{BUTTON_GPIO}"
            sys.argv[1:] = ["flash", "--table=1", f"--drive={drive}", *pins]
            with suppress(SystemExit), mock.patch.dict(os.environ, {mpy_cross.VARIABLE: compiler}):
                cli.main()

    def hold_back_heap(self, count):
        """CircuitPython's stack is cut from the heap, and nothing uses what is added to it."""
        self.pico.power_off()
        with self.pico.drive() as drive:
            text = (drive / "settings.toml").read_bytes()
            size = int(settings_file.read(text)[_STACK]) + count
            (drive / "settings.toml").write_bytes(settings_file.update(text, {_STACK: size}))

    @contextmanager
    def logging(self):
        options = "--no-browser", "--http-port=0", f"--port={self.pico.port.url}"
        command = [sys.executable, "-m", "fritillus_host", "log", self._path, *options]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as logger:
            try:
                assert b"Logging to" in logger.stderr.readline()
                with Event.open(self._path) as self.event:
                    yield
            finally:
                logger.terminate()
                logger.communicate()

    # A guest

    def switch_on(self):
        """Until the glow has filled the ring and gone out, and the button is heeded."""
        pico = self.pico
        pico.step()
        self._until(lambda: len(pico.frames) > 2 and not any(pico.frames[-1][1][-1]), slowdown=1)
        pico.run(QUIET_MS)
        if self.shown:
            self._until(lambda: self._at_rest(0))
            assert ring.dice(pico.frames) == self.shown[-1], "the last throw was not told again"
            pico.run(GUARD_MS + 100, _SLOWDOWN)

    def throw(self, cut=0):
        """With `cut`, power fails in that erase from now. Gives the time of the first light."""
        pico, start = self.pico, len(self.pico.frames)
        pressed_ms, pico.button = pico.now_ms, True
        pico.step(cut=cut)
        while pico.powered and pico.now_ms < pressed_ms + 400:
            pico.button = pico.now_ms < pressed_ms + 60
            pico.step()
        pico.button = False
        if pico.powered:
            self._until(lambda: self._at_rest(start))
        frames = pico.frames[start:]
        if not pico.powered:  # a page that is up when power fails has been seen all the same
            frames = [*frames, (pico.now_ms + 1000, [(0, 0, 0)] * 24)]
        pages = ring.dice_pages(frames)
        assert pages or cut, "a press brought no throw"
        if pages:
            self.shown.append(ring.dice(frames))
            self.waits_ms.append(pages[0][0] - pressed_ms)
            self.first_throw = self.first_throw or (frames if ring.counters(frames) else [])
        if pico.powered:
            pico.run(GUARD_MS + 20 * len(self.shown), _SLOWDOWN)  # so that presses fall unevenly
        return pages and pages[0][0]

    def cut_power(self, erase):
        """In the first erase, guests see nothing; in the second, the throw."""
        self.throw(cut=erase)
        assert not self.pico.powered
        self.switch_on()

    def hold(self):
        self.pico.button = True
        self.pico.run(HOLD_MS + 500, _SLOWDOWN)
        self.pico.button = False

    def see_a_heat(self, on):
        self._until(lambda: ring.shows_a_heat(self.pico.frames[-1][1]) == on)
        self.pico.run(GUARD_MS, _SLOWDOWN)

    def _at_rest(self, start):
        """A telling sends a frame only when it changes, and rests on its pages."""
        frames = self.pico.frames[start:]
        recent = [when_ms for when_ms, _ in frames if when_ms > self.pico.now_ms - 900]
        return ring.dice_pages(frames) and len(recent) > 3 and recent[-1] - recent[0] > 700

    # The organiser

    @property
    def referee(self):
        return referee_of(self.event, self.event.scalar("SELECT max(id) FROM journals"))

    def seat_twelve(self):
        self.settle()
        seat_guests(self.event, "Name,Table\n" + "".join(f"{name},1\n" for name in GUESTS))
        self._until(lambda: len(self.referee.setup.guests) == len(GUESTS))

    def change_game(self, game):
        """A house game is the largest that the desk allows."""
        self.settle()
        with self.event.writing():
            table_settings.choose_game(self.event, 1, game, largest() if game == "house" else {})
        self._until(lambda: self.referee.setup.game == game)
        if self.referee.under_way:
            with self.event.writing():
                orders.stop_game(self.event, self.event.scalar("SELECT max(id) FROM journals"))
            self._until(lambda: not self.referee.under_way)
        self.pico.run(1000, _SLOWDOWN)  # the unit may begin the next game by itself
        if self.referee.game.turn is None:
            self.pico.run(BEFORE_REMATCH_MS, _SLOWDOWN)
            self.pico.button = True
            self.pico.run(100)
            self.pico.button = False
        self._until(lambda: self.referee.start["game"] == game and not self.referee.actions)
        self.pico.run(1000, _SLOWDOWN)

    def call_heats(self, *games):
        with self.event.writing():
            options = {"house": room.fitted("house", wordy(0))}
            heats = [programme.heat_of(game, options.get(game, {}), 1, 1) for game in games]
            programme.plan(self.event, heats, 4)
            programme.start(self.event, 1)
        self._until(lambda: self.referee.in_heat)

    def settle(self):
        query = "SELECT count(*) FROM actions"
        self._until(lambda: self.event.scalar(query) >= len(self.shown))

    def check_log(self):
        self.settle()
        logged = self.event.column("SELECT faces FROM actions ORDER BY seq")
        assert [sorted(map(int, faces.split())) for faces in logged] == self.shown
        assert verify(self.event).faults == []

    def examine(self):
        """As `fritillus doctor` would. No logger may have the port."""
        examination, port = Examination({}), SerialPort(self.pico.port.url, Clock())
        examination.attach(port)
        self._until(lambda: examination.step(time.monotonic()) or examination.complete)
        port.close()
        (patient,) = examination.patients.values()
        return patient

    def _until(self, done, slowdown=_SLOWDOWN):
        deadline_ms = self.pico.now_ms + 45_000
        while not done():
            assert self.pico.now_ms < deadline_ms, f"stuck, with {self.pico.frames[-1]}"
            self.pico.run(20 if slowdown == 1 else 100, slowdown)
