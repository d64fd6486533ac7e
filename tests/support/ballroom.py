"""Flashed folders, booted as virtual units behind real ports, and playing on by themselves."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from random import Random

from fritillus_host.rehearsal.stage import camera_over_tray
from fritillus_host.virtual.hall import VirtualHall
from fritillus_host.virtual.ports import open_port
from tests.support.installed import PATIENCE_S
from tests.support.probes import game_at, journal_of, referee_at

_STEP_S = 0.01
_PACE = 3  # times faster than life, or the rings and screens would take minutes to tell it all
_SITTING_DOWN_MS = 6000


class Ballroom(ExitStack):
    """It has a thread of its own, since a browser is being driven meanwhile.

    Its clock runs fast, so the times in the log are wrong. Its radio is always poor, and a unit
    that loses power gets it back at once.
    """

    def __init__(self, seed, usb):
        """A port is linked into the folder `usb` when it is plugged in."""
        super().__init__()
        self.hall = VirtualHall(seed)
        self.hall.air.loss, self.hall.air.repeats, self.hall.air.reordering = 0.1, 0.05, 0.05
        self.units = {}  # by table
        self.guests = {}
        self.still = threading.Lock()  # hold it to touch a unit
        self._rng = Random(seed)
        self._usb = usb

    def add_table(self, number, drive, board, cabled=False):
        """Its guests wait to be asked. A spare is added as the table that it is to take over."""
        with self.still:
            place = self.hall.add_table({}, board=board, drive=drive)
            place.unit.camera = camera_over_tray(place.unit, Random(self._rng.random()))
            self.guests[number] = self.hall.seat_guests(place, throws=0)
            self.units[number] = place.unit
            if cabled:
                self._plug(place)

    def add_bridge(self, drive, board):
        self._plug(self.hall.add_bridge(board=board, drive=drive))

    def start(self):
        stopping = threading.Event()
        self._running = self.enter_context(ThreadPoolExecutor(1)).submit(self._run, stopping)
        self.callback(stopping.set)

    def sit_down(self):
        """A throw in the very second of the ball's opening may be dated before it."""
        seated_ms = self.hall.now_ms + _SITTING_DOWN_MS
        self._until(lambda: self.hall.now_ms >= seated_ms)

    def play(self, throws):
        """Until each table has thrown so often in all."""
        for guests in self.guests.values():
            guests.most_throws = throws
        self._until(lambda: all(guests.done for guests in self.guests.values()))

    def play_heats(self, *tables, throws=None):
        """These tables play each heat that reaches them, for at most so many more throws."""
        with self.still:
            for guests in map(self.guests.get, tables):
                guests.only_heats, guests.most_throws = True, throws and guests.throws + throws

    def kill(self, table):
        """Its unit dies for good, once its guests have stopped and the laptop has heard all."""
        self._until(lambda: self.guests[table].done)
        self.wait_until_logged()
        with self.still:
            self.units.pop(table).power_off()

    def wait_for_heat(self, number, over=False):
        """Until every unit has begun it or, with `over`, played it out."""

        def reached(unit):
            referee = unit.app and referee_at(unit)
            begun = referee and referee.laps and referee.laps.number == number
            return begun and not (over and referee.in_heat)

        self._until(lambda: all(map(reached, self.units.values())))

    def results(self, table):
        """What each guest has won in this game, by the name on the unit."""
        won = [purse - self.starting_purse(table) for purse in self.purses(table)]
        return dict(zip(game_at(self.units[table]).players, won, strict=True))

    def starting_purse(self, table):
        return game_at(self.units[table]).starting_purse

    def purses(self, table):
        unit = self.units[table]
        return self._until(lambda: unit.app and list(game_at(unit).purses))

    def wait_until_logged(self):
        def logged(unit):
            return unit.app and journal_of(unit).released == journal_of(unit).head

        self._until(lambda: all(map(logged, self.units.values())))

    def _until(self, look):
        given_up_at = time.monotonic() + PATIENCE_S
        while time.monotonic() < given_up_at:
            assert not self._running.done(), self._running.result()
            with self.still:
                if seen := look():
                    return seen
            time.sleep(_STEP_S)
        raise AssertionError("waited in vain")

    def _plug(self, place):
        port = open_port(place.unit.cable)
        self.callback(port.close)
        place.pump = port.pump
        (self._usb / place.unit.chip_id.hex()).symlink_to(port.url)

    def _run(self, stopping):
        began_at = time.monotonic()
        while not stopping.wait(_STEP_S):
            with self.still:
                for unit in self.units.values():
                    if not unit.powered:
                        unit.power_on()
                due_ms = int((time.monotonic() - began_at) * 1000 * _PACE)
                self.hall.step(due_ms - self.hall.now_ms)
