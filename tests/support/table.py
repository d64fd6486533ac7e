"""One virtual table in a guest's verbs: press, turn, choose, and look at screen and ring."""

from random import Random

import numpy as np

from fritillus.play.dice import BLOCK_BYTES
from fritillus_host.virtual.fingers import guests_at
from fritillus_host.virtual.legible import screen_text
from fritillus_host.virtual.unit import VirtualUnit
from tests.support.probes import game_at, referee_at, view_at

NAMES = ("Livia", "Marcus", "Julia")
STEP_MS = 20


def is_busy(table):
    if hasattr(table, "telling"):
        return table.telling
    return table.panel.behind or table.flow.busy


class Party:
    """Guests round a unit. They act only on its switches, and read only its real screen."""

    def __init__(self, unit, step=None):
        """Pass `step` where the unit is part of a hall, whose clock must move with it."""
        self.unit = unit
        self.step = step or (lambda: unit.step(STEP_MS))
        self.frames = []  # (when in ms, the LEDs) at each change of the ring
        self.tones = []
        self._ring = b""
        self._rng = Random(1)

    @property
    def game(self):
        return game_at(self)

    @property
    def actions(self):
        return referee_at(self).actions

    @property
    def last(self):
        return referee_at(self).last

    @property
    def view(self):
        return view_at(self)

    @property
    def lines(self):
        return screen_text(self.unit.screen)

    def sees(self, words):
        """Whether the screen says this, in small letters or capitals, over any line breaks."""
        return words.lower() in " ".join(self.lines).lower()

    @property
    def lit(self):
        return [led for led, colour in enumerate(self.unit.leds) if any(colour)]

    def wait(self, ms):
        until_ms = self.unit.now_ms + ms
        while self.unit.now_ms < until_ms:
            self._pass()

    def until(self, words, ms=20_000):
        until_ms = self.unit.now_ms + ms
        while self.unit.app.panel.behind or not self.sees(words):
            assert self.unit.now_ms < until_ms, f"never saw {words!r}, but {self.lines}"
            self._pass()

    def _pass(self):
        self.step()
        self._note()

    def _note(self):
        if self._ring != self.unit.hardware.ring_grb:
            self._ring = bytes(self.unit.hardware.ring_grb)
            self.frames.append((self.unit.now_ms, self.unit.leds))
        if self.unit.tone and self.unit.tone not in self.tones[-1:]:
            self.tones.append(self.unit.tone)

    def _tap(self, switch, down_ms, then_ms):
        switch(True)
        self.wait(down_ms)
        switch(False)
        self.wait(then_ms)
        self._look()

    def _look(self):
        while self.unit.app and is_busy(self.unit.app):
            self._pass()

    def jab(self, down_ms=60, up_ms=60):
        """The big button, with no regard for what the table is doing."""
        self.unit.button(True)
        self.wait(down_ms)
        self.unit.button(False)
        self.wait(up_ms)

    def press(self):
        """The big button, after a decent pause."""
        self.wait(700)
        self._tap(self.unit.button, 60, 200)

    def push(self, ms=60):
        self._tap(self.unit.knob, ms, 200)

    def turn(self, detents):
        self.unit.turn(detents)
        self.wait(100)
        self._look()

    def find(self, label):
        """Turn until the screen points at `label`."""
        for _ in range(30):
            if self.sees(">" + label) or self.sees(f"< {label} >"):
                return
            self.turn(1)
        raise AssertionError(f"{label!r} is not on offer")

    def choose(self, *labels):
        for label in labels:
            self.find(label)
            self.push()

    def menu(self, *labels):
        self.push()
        self.choose(*labels)

    def hold(self):
        self.push(2500)

    def load(self, *lots):
        """Make the noise source give these numbers next, in a block that passes its checks."""
        self.unit.noise.script(bytes(lots) + self._rng.randbytes(BLOCK_BYTES - len(lots)))

    def throw(self, *faces):
        self.load(*[self.game.dice().faces.index(face) for face in faces])
        self.press()

    def key(self, *detents):
        """Enter real dice, each so many detents on from blank, and stop short of confirming."""
        for count in detents:
            self.turn(count)
            self.push()

    def play(self, throws, step_ms=100):
        guests = guests_at(self.unit, self._rng, throws)
        for _ in range(400 * throws):
            guests.act()
            if guests.done:
                self.wait(300)
                self._look()
                return
            self.unit.step(step_ms)
            self._note()
        raise AssertionError(f"stuck after {guests.throws} throws at {self.lines}")

    def restart(self):
        self.unit.power_on()
        self.wait(700)

    def lay(self, frame):
        """Put this grey frame under the camera."""
        self.unit.camera = lambda: np.frombuffer(frame, np.uint8).reshape(240, 320)


def switched_on(board="xiao", seed=1, journal_bytes=None, **settings):
    """A unit fresh from flashing; settings are as `game="tali"`."""
    values = {f"FRITILLUS_{name.upper()}": value for name, value in settings.items()}
    sized = {} if journal_bytes is None else {"journal_bytes": journal_bytes}
    party = Party(VirtualUnit(board, values, seed, **sized))
    party.restart()
    return party


def seated(names=NAMES, **settings):
    """A table of named guests, at which the lot has fallen to the first."""
    party = switched_on(seats=len(names), **settings)
    table = party.unit.app
    guests = [[chair + 1, name] for chair, name in enumerate(names)]
    table.recorder.change({"guests": guests})
    while party.game.turn:
        table.recorder.new_game()
    party.wait(3500)
    return party
