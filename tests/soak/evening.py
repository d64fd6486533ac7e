"""One seeded evening of real firmware and the real logger, with faults and a busy desk."""

import random
from collections import Counter
from contextlib import contextmanager, suppress
from itertools import count
from unittest import mock

from fritillus.board.profiles import CORES3_SE, PICO
from fritillus_host.ball import finalists
from fritillus_host.ball.desk import slips
from fritillus_host.messages.errors import Problem
from fritillus_host.phones import phone_table
from tests.soak.desk import GAMES, meddle, seat_guests
from tests.soak.faults import Faults
from tests.soak.laptop import Laptop
from tests.soak.notebook import Notebook
from tests.soak.organiser import Organiser
from tests.soak.phone import Phone
from tests.soak.stand_ins import StandIns
from tests.soak.witness import Witness
from tests.support.hall import Ball

SLOTS = 400  # so that journals wrap, and fill, within an evening
FAULT_CHANCE = 0.06  # in each tenth of a second
_UNITS = {1: ("pico2", True), 2: ("xiao", True), 3: ("xiao", False), 4: (CORES3_SE, False)}
_UNITS |= {5: (PICO, True), 0: ("xiao", False)}  # by table: the board, and whether it has a cable
_PHONE, _WITH_DEVICE = 6, range(1, 7)


class Evening:
    def __init__(self, folder, seed, tamper=lambda ball: None):
        self.seed = seed
        self._path = folder / f"evening {seed}.db"
        self._tamper = tamper

    def run(self, faults, until=lambda tally: True):
        """At least so many faults, and up to ten times more while `until` does not hold."""
        with _seeded(self.seed, self._path, Laptop) as ball:
            self._lay(ball, rng := random.Random(self.seed))
            self._tamper(ball)
            self.faults = Faults(ball, rng)
            self.faults.on_logger_start = self.witness.check_acknowledgements
            self._stand_ins = StandIns(ball, rng, self.faults, self._notebook, _WITH_DEVICE)
            while (struck := self.faults.struck.total()) < 10 * faults and (
                struck < faults or not until(self.tally)
            ):
                if rng.random() < FAULT_CHANCE:
                    self.faults.strike()
                self._step()
                if ball.hall.now_ms % 1000 == 0:
                    self._stand_ins.step()
                    self._attend_the_desk(rng)
            self._wind_up()
            self.witness.check_evening()
            self._notebook.check_dice(self.witness.shown)
            self.log = [tuple(row) for row in ball.event.db.execute("SELECT * FROM records")]

    @property
    def tally(self):
        """Of what was done and checked."""
        stand_ins = Counter(
            "spares that stood in" if name in self._places else "phones that stood in"
            for name in self._notebook.takeovers
        )
        return self._organiser.done + stand_ins + Counter({"throws shown": len(self.witness.shown)})

    def _lay(self, ball, rng):
        ball.bridge()
        for number, (board, cable) in _UNITS.items():
            settings = {"game": rng.choice(GAMES), "dice": "keyed" if number == 2 else "generated"}
            place = ball.table(
                number, board=board, cable=cable, slots=SLOTS, survive_crashes=True, **settings
            )
            ball.hall.seat_guests(place, 0)
        self._ball, self._notebook, self.witness = ball, Notebook(), Witness(ball)
        self._places = {ball.name_of(place): place for place in ball.hall.tables}
        self._phones = [Phone(ball, one, rng, self.witness.shown) for one in _WITH_DEVICE]
        self._organiser = Organiser(ball, rng, self._notebook)
        seat_guests(ball)
        ball.desk.tables.start_phone(_PHONE, instead_of_unit=False)
        ball.settle()
        ball.look_at_units()
        slips.play_on_paper(ball.desk, 0, True)
        self._watch()

    def _step(self):
        self.faults.step()
        self._watch()
        for phone in self._phones:
            if phone.view and self._ball.hall.playing:
                phone.play()

    def _watch(self):
        self.witness.watch()
        for name, place in self._places.items():
            if recorder := place.unit.app and place.unit.app.recorder:
                self._notebook.read(name, recorder.journal, recorder.journal.head)
        for phone in self._phones:
            phone.open_page()
            # A phone's record exists, and may be shown, only once the laptop has stored it.
            station = phone.recorder and self._ball.logger.stations.get(phone.name)
            if station and station.ledger:
                self._notebook.read(phone.name, phone.recorder.journal, station.ledger.stored)

    def _attend_the_desk(self, rng):
        ball = self._ball
        if ball.can_store:
            with suppress(Problem):
                meddle(ball, rng) if rng.random() < 0.12 else self._organiser.step()
        if ball.logger:
            self._organiser.check_podium()

    def _wind_up(self):
        ball = self._ball
        ball.hall.playing = False
        self.faults.calm(self._step)
        for _ in range(45):  # the longest pause before a restart, and the watchdog's
            self._rest(1)
            if all(place.unit.app for place in ball.hall.tables):
                break
        for _ in range(2):  # what tables send last may put a slip in doubt
            for _ in range(120):
                with suppress(Problem):
                    if self._organiser.wind_up():
                        break
                self._rest(1)
            else:
                raise AssertionError("the podium is never called final")
            ball.settle()
            self._watch()

    def _rest(self, seconds):
        for _ in range(10 * seconds):
            self._step()


def cut_at_every_step(folder, board, throws, damage=None):
    """Play the same opening again and again, losing power one flash step later each time."""
    for step in count(1):
        with _seeded(step, folder / "cut.db", Ball) as ball:
            place = ball.table(board=board, cable=False, slots=SLOTS)
            unit, witness = place.unit, Witness(ball)
            unit.power_off()
            unit.flash.poke(0, bytes(unit.flash.size))
            unit.cut_power_at(step, damage)
            unit.power_on()
            guests = ball.hall.seat_guests(place, throws)
            while unit.powered and not guests.done:
                ball.hall.step(250)
                witness.watch()
            if unit.powered:
                break
            unit.power_on()
            ball.plug(place)
            ball.play(1)
            ball.settle()
            witness.check_evening()
    return step - 1


@contextmanager
def _seeded(seed, path, kind):
    """Even the laptop's nonces and ids follow from the seed, so a failure can be run again."""
    rng = random.Random(seed)
    draws = {"token_bytes": rng.randbytes, "randbelow": rng.randrange, "randbits": rng.getrandbits}
    with (
        mock.patch.multiple("secrets", **draws),
        mock.patch("time.time", return_value=1.8e9),
        mock.patch("os.urandom", rng.randbytes),
        mock.patch.object(finalists, "Random", return_value=rng),
        mock.patch.object(phone_table, "PATIENCE_S", 0),  # the logger has no thread of its own
    ):
        path.unlink(missing_ok=True)
        ball = kind(path, seed)
        try:
            yield ball
        except BaseException as error:
            error.add_note(f"Seed {seed}. Again: python -m tests.soak --seed {seed} --faults 1")
            raise
        finally:
            ball.stop_logger()
