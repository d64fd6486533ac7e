"""Sets a virtual hall up in front of a real logger, and plays it: in real time, or flat out."""

import math
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random

import numpy

from fritillus import sources
from fritillus.board.profiles import PROFILES
from fritillus_host import guest_lists, seating
from fritillus_host.event.guests import at_table
from fritillus_host.event.journals import journals
from fritillus_host.logger.service import Service, open_service
from fritillus_host.messages.errors import Problem
from fritillus_host.messages.wording import tables
from fritillus_host.rehearsal.mishaps import Mishaps
from fritillus_host.rehearsal.scenario import Scenario, roman_guests
from fritillus_host.rules import players
from fritillus_host.virtual import ports, scenes
from fritillus_host.virtual.hall import Place, VirtualHall, plug_in_memory
from fritillus_host.virtual.hardware import CameraFeed
from fritillus_host.virtual.unit import VirtualUnit

_MOST_CABLES = 32  # a larger hall goes by radio, as a real one would
_TABLES_A_BRIDGE = 40
_THINK_MS = (2_500, 7_000)
_BRISK_MS = (900, 2_200)  # so that a whole programme fits a short demonstration
_FAST_STEP_MS = 100
_LIVE_WAIT_S = 0.015
_LONGEST_STEP_MS = 250  # after the laptop has slept, the hall does not race to catch up
_PATIENCE_S = 600  # of the hall's time


@contextmanager
def rehearse(path: Path, scenario: Scenario) -> Iterator["Rehearsal"]:
    """In real time, step the rehearsal's `service`; flat out, call `play_out()`."""
    fresh, urls = not path.exists(), list[str]()
    hall = VirtualHall()
    clock = hall if scenario.flat_out else None
    with ExitStack() as stack:
        service = stack.enter_context(
            open_service(path, find=lambda: urls, clock=clock, rehearsal=True)
        )
        event = service.logger.event
        if scenario.seed is not None:
            # A second rehearsal in one file needs units of its own.
            hall.seed(f"{scenario.seed}/{len(journals(event))}")
        if fresh:
            romans = roman_guests(scenario.table_numbers(event))
            seating.import_plan(event, guest_lists.read_plan(romans.encode(), "romans.csv"))
        scenario.set_tables(event)

        def plug(place: Place) -> None:
            port = ports.open_port(place.unit.cable)
            stack.callback(port.close)
            place.pump = port.pump
            urls.append(port.url)

        yield Rehearsal(service, hall, scenario, plug)


class Rehearsal:
    def __init__(
        self,
        service: Service,
        hall: VirtualHall,
        scenario: Scenario,
        plug: Callable[[Place], None],
    ) -> None:
        self.service = service
        self.hall = hall
        self.places: dict[int, Place] = {}  # by table number
        self._scenario = scenario
        self._build(plug)
        self.mishaps = Mishaps(hall, Random(scenario.seed)) if scenario.faults else None
        hall.playing = False  # until every table has heard of its guests, so that a seed repeats
        if not scenario.flat_out:
            self._stepped_at = service.logger.event.clock.steady()
            service.each_step.append(self._keep_time)
            service.idle_wait_s = _LIVE_WAIT_S

    @property
    def throws(self) -> int:
        return sum(place.guests.throws for place in self.hall.tables if place.guests)

    @property
    def all_logged(self) -> bool:
        kept = [place.unit.app and place.unit.app.recorder.journal for place in self.hall.tables]
        return all(journal and journal.released == journal.head for journal in kept)

    def play_out(
        self, progress: Callable[[], None] = lambda: None, over: Callable[[], bool] | None = None
    ) -> None:
        """Until it is `over`, or else every table has thrown its share; and the log has it all."""
        hall, service = self.hall, self.service
        throws, moved_at = -1, 0.0
        while not service.stopping.is_set():
            for _ in range(10):
                self._step(_FAST_STEP_MS)
                service.step()
            progress()
            if self.throws != throws:
                throws, moved_at = self.throws, hall.steady()
            if (over or self._all_thrown)() and self.all_logged:
                return
            if hall.steady() - moved_at > _PATIENCE_S:
                reason = " ".join(service.health.notices) or "Is play paused or finished in it?"
                raise Problem(f"The rehearsal in {service.path} has come to a halt. {reason}")

    def _all_thrown(self) -> bool:
        return all(place.guests and place.guests.done for place in self.hall.tables)

    def _keep_time(self) -> None:
        now = self.service.logger.event.clock.steady()
        if ms := int((now - self._stepped_at) * 1000):
            self._stepped_at += ms / 1000
            self._step(min(ms, _LONGEST_STEP_MS))

    def _step(self, ms: int) -> None:
        hall = self.hall
        if not hall.playing:
            ready = sum(unit.ready and not unit.on_paper for unit in self.service.health.units)
            hall.playing = ready >= len(hall.tables)
        if self.mishaps:
            self.mishaps.step()
        hall.step(ms)

    def _build(self, plug: Callable[[Place], None]) -> None:
        scenario, hall, logger = self._scenario, self.hall, self.service.logger
        numbers = scenario.table_numbers(logger.event)
        with_units = max(0, len(numbers) - scenario.paper)
        numbers, self.on_paper = numbers[:with_units], numbers[with_units:]
        if nameless := [one for one in self.on_paper if len(at_table(logger.event, one)) < 2]:
            raise Problem(f"A table on paper needs two guests. Seat some at {tables(nameless)}.")
        large = len(numbers) > _MOST_CABLES
        connect = (lambda place: logger.attach(plug_in_memory(place))) if large else plug
        by_radio, has_radio = 0, PROFILES[scenario.board].radio
        think_ms = (0, 0) if scenario.flat_out else _BRISK_MS if scenario.heats else _THINK_MS
        for number in numbers:
            settings = scenario.settings(logger.event, number)
            place = self.places[number] = hall.add_table(settings, board=scenario.board)
            guests = hall.seat_guests(place, scenario.throws, think_ms)
            guests.only_heats = bool(scenario.heats)
            if settings["FRITILLUS_DICE"] == sources.PHOTO.name:
                place.unit.camera = camera_over_tray(place.unit, Random(guests.rng.random()))
            if has_radio and (large or scenario.radio or (scenario.mixed and number % 2 == 0)):
                by_radio += 1
            else:
                connect(place)
        for _ in range(math.ceil(by_radio / _TABLES_A_BRIDGE)):
            connect(hall.add_bridge(board=scenario.board))
        hall.spread_over_bridges()


def camera_over_tray(unit: VirtualUnit, rng: Random) -> CameraFeed:
    """A camera's view of real dice, thrown afresh for each turn."""
    shown: dict[int, numpy.ndarray] = {}

    def look() -> numpy.ndarray:
        referee = unit.app.referee
        if referee.moved not in shown:
            shown.clear()
            dice = referee.game and referee.game.dice()
            faces, kind = (players.roll(dice, rng), dice.kind) if dice else ([], "d6")
            pixels = scenes.frame(faces, kind, rng.getrandbits(32), 320, 240)
            shown[referee.moved] = numpy.frombuffer(pixels, numpy.uint8).reshape(240, 320)
        return shown[referee.moved]

    return look
