"""One seeded evening of real firmware and the real logger, with faults and a busy desk."""

import random
from contextlib import contextmanager
from itertools import count
from unittest import mock

from fritillus.board.profiles import CORES3_SE, PICO
from tests.soak.desk import GAMES, meddle
from tests.soak.faults import Faults
from tests.soak.phone import Phone
from tests.soak.witness import Witness
from tests.support.hall import Ball

SLOTS = 400  # so that journals wrap, and fill, within an evening
FAULT_CHANCE = 0.06  # in each tenth of a second


class Evening:
    def __init__(self, folder, seed, tamper=lambda ball: None):
        self.seed = seed
        self._path = folder / f"evening {seed}.db"
        self._tamper = tamper

    def run(self, faults):
        rng = random.Random(self.seed)
        with _seeded(self.seed, self._path) as ball:
            self._lay(ball, rng)
            self._tamper(ball)
            phone = Phone(ball, len(ball.hall.tables) + 1, rng)
            self.witness = Witness(ball)
            self.faults = Faults(ball, rng)
            self.faults.on_logger_start = self.witness.check_acknowledgements
            while self.faults.struck.total() < faults:
                if rng.random() < FAULT_CHANCE:
                    self.faults.strike()
                if rng.random() < 0.015:
                    meddle(ball, rng)
                self.faults.step()
                phone.step()
                self.witness.watch()
            ball.hall.playing = False
            self.faults.calm()
            for _ in range(450):  # the longest pause before a restart, and the watchdog's
                phone.step(playing=False)
                ball.step()
            self.witness.shown |= phone.shown
            phone.switch_off()
            ball.settle()
            self.witness.check_evening()
            self.log = [tuple(row) for row in ball.event.db.execute("SELECT * FROM records")]

    def _lay(self, ball, rng):
        ball.bridge()
        carriers = [("pico2", True), ("xiao", True), ("xiao", False), (CORES3_SE, False)]
        carriers.append((PICO, True))
        for number, (board, cable) in enumerate(carriers, 1):
            settings = {"game": rng.choice(GAMES), "dice": "keyed" if number == 2 else "generated"}
            place = ball.table(
                number, board=board, cable=cable, slots=SLOTS, survive_crashes=True, **settings
            )
            ball.hall.seat_guests(place)


def cut_at_every_step(folder, board, throws, damage=None):
    """Play the same opening again and again, losing power one flash step later each time."""
    for step in count(1):
        with _seeded(step, folder / "cut.db") as ball:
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
def _seeded(seed, path):
    """Even the laptop's nonces and ids follow from the seed, so a failure can be run again."""
    rng = random.Random(seed)
    draws = {"token_bytes": rng.randbytes, "randbelow": rng.randrange}
    with (
        mock.patch.multiple("secrets", **draws),
        mock.patch("time.time", return_value=1.8e9),
        mock.patch("os.urandom", rng.randbytes),
    ):
        path.unlink(missing_ok=True)
        ball = Ball(path, seed)
        try:
            yield ball
        except BaseException as error:
            error.add_note(f"Seed {seed}. Again: python -m tests.soak --seed {seed} --faults 1")
            raise
        finally:
            ball.stop_logger()
