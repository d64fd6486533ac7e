"""An evening of steps that a seed draws, each at one table, with a notebook of who won what."""

import os
from collections import Counter
from itertools import count
from random import Random

from fritillus_host import seating
from fritillus_host.messages.errors import Problem
from tests.support.reckoner import Reckoner

_NOBODY = seating.Guest(0, "Nobody", "", None, None)


def seeds(usual):
    return range(int(os.environ.get("FRITILLUS_EVENINGS", usual)))


class RandomEvening:
    """A step is a method that `weights` names.

    A person is a guest's id, or (table, chair, which of that chair's strangers).
    """

    def __init__(self, ball, seed, weights):
        self.ball, self.rng, self.book = ball, Random(seed), Reckoner()
        self.units = {}  # by table; None for a phone
        self.unplugged, self.over = set(), False
        self.names = (f"Guest{number}" for number in count())
        self._weights, self._strangers = weights, Counter()

    def step(self):
        self.number = self.rng.choice(list(self.units))
        (name,) = self.rng.choices(list(self._weights), self._weights.values())
        print(name, self.number)
        try:
            getattr(self, name)()
        except (Problem, ValueError) as refusal:  # which must then change no score
            # A unit imports the rules for itself, so its Refused is not ours.
            if not isinstance(refusal, Problem) and type(refusal).__name__ != "Refused":
                raise
        self.sync()

    def sync(self):
        reached = [unit for at, unit in self.units.items() if unit and at not in self.unplugged]
        for _ in range(2):
            self.watch(lambda: all(map(self.ball.in_step, reached)))

    def wait(self, seconds):
        end = self.ball.hall.steady() + seconds
        self.watch(lambda: self.ball.hall.steady() >= end)

    def watch(self, until):
        for step in range(1200):
            self.observe()
            if step >= 4 and until():
                return
            self.ball.step()
        raise AssertionError("the tables do not catch up")

    def observe(self):
        """Called whenever time has passed."""

    def recorder_at(self, number):
        unit = self.units[number]
        core = unit.unit.app.core if unit else self.ball.evening.tables.table(number)._core
        return core.recorder

    @property
    def recorder(self):
        return self.recorder_at(self.number)

    @property
    def referee(self):
        return self.recorder.referee

    @property
    def in_reach(self):
        return self.number not in self.unplugged

    def person(self, seat):
        chair, guest, _ = self.referee.players[seat]
        return guest or (self.number, chair, self._strangers[self.number, chair])

    def identify(self, table, chair, guest):
        """That chair's stranger turns out to be this guest."""
        self.book.merge((table, chair, self._strangers[table, chair]), guest)
        self._strangers[table, chair] += 1

    def guest(self):
        return self.rng.choice(seating.guests(self.ball.event, unseated=True) or [_NOBODY])

    def note_merge(self, pair):
        left = {guest.id for guest in seating.guests(self.ball.event, unseated=True)}
        self.book.merge(*sorted(pair, key=left.__contains__))

    def pull_or_plug_cable(self):
        if place := self.units[self.number]:
            place.unit.cable.unplug() if self.in_reach else place.unit.cable.plug()
            self.unplugged ^= {self.number}
            self.wait(6)

    def cut_power(self):
        if (place := self.units[self.number]) and self.in_reach:
            place.unit.power_off()
            place.unit.power_on()
