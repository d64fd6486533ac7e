"""Long evenings for benchmarks, made quickly: the real recorder, with no screen or guests.

These are a load for the logger. Whatever tests a table's behaviour uses `VirtualUnit`.
"""

import random
from types import SimpleNamespace

from fritillus.play import programme
from fritillus.play.recorder import Recorder
from fritillus.store import journal
from fritillus_host.rules import players


class Flash:
    def __init__(self, size):
        self.size, self.content = size, bytearray(size)

    def read(self, at, count):
        return bytes(self.content[at : at + count])

    def write(self, at, sectors):
        self.content[at : at + len(sectors)] = sectors


class Clerk:
    """A table's recorder on plain memory. Its uptime goes on by five seconds a throw."""

    def __init__(self, number, event="", game="augustus", guests=None, slots=None, told=None):
        self.rng, self.uptime_ms = random.Random(number), 0
        self.flash = Flash(journal.file_bytes(slots) if slots else journal.FILE_BYTES)
        self.unit = SimpleNamespace(
            chip_id=number.to_bytes(6), board="memory", reset_cause="power on",
            random=self.rng.randbytes, now_ms=lambda: self.uptime_ms,
        )  # fmt: skip
        self.settings = {"table": number, "event": event, "game": game, "options": {}}
        self.settings |= {"seats": 6, "source": "generated"}
        self.restart()
        if guests:
            self.recorder.change({"guests": guests})
        if told:
            self.recorder.change({"programme": told})

    def restart(self):
        self.recorder = Recorder(
            self.unit, journal.Journal(self.flash, self.unit.random), self.settings
        )
        self.tidy()

    def tidy(self):
        while self.recorder.tidy():
            pass

    def throw(self):
        recorder = self.recorder
        if recorder.referee.game.turn is None:
            recorder.new_game(programme.upcoming(recorder.referee.setup))
        self.uptime_ms += 5000
        recorder.throw(players.roll(recorder.referee.game.dice(), self.rng), "generated")
        self.tidy()

    def play(self, throws):
        for _ in range(throws):
            self.throw()
        return self

    def fill(self):
        while self.recorder.percent_full < 99:
            self.throw()
        return self
