"""Guests at a colour unit, who touch it and read it."""

import struct
from functools import cache
from itertools import groupby, product

import numpy as np

from fritillus.board.profiles import CORES3_SE
from fritillus.colour import canvas
from fritillus_host.flashing import bundle
from fritillus_host.virtual.unit import VirtualUnit
from tests.support.probes import recorder_of
from tests.support.table import NAMES, Party

MIDDLE, MENU = (160, 100), (290, 12)


@cache
def art():
    """Each glyph's font and name, its left, top, width and advance, and its pixels."""
    data = bundle.contents()["lib/fritillus/colour/art.bin"]
    end, found = 4 + int.from_bytes(data[:4], "little"), []
    for line in data[4:end].decode().split("\n"):
        font, *fields = line.split("\t")
        for name, place in zip(fields[::2], fields[1::2], strict=True):
            at, left, top, width, height, advance = struct.unpack("<IbbBBB", bytes.fromhex(place))
            pixels = data[end + at : end + at + width * height]
            found.append((font, name, left, top, width, advance, pixels))
    return found


@cache
def glyphs():
    """By width and pixels: the font, the name, and the left, top and advance."""
    return {
        (width, pixels): (font, name, left, top, advance)
        for font, name, left, top, width, advance, pixels in reversed(art())
    }


@cache
def _glyph(width, tinted):
    """The one that gives these pixels, in some ink on some ground."""
    pixels = np.frombuffer(tinted, np.uint16).tolist()
    for ink, ground in product(range(canvas.BLUE + 1), repeat=2):
        levels = {0: 0} | {canvas.mixed(ink, ground, level): level for level in (1, 2, 3)}
        if found := glyphs().get((width, bytes(levels.get(pixel, 4) for pixel in pixels))):
            return found
    raise AssertionError("that is no glyph")


def _as_sent(picture):
    red, green, blue = picture.astype(np.uint16).transpose(2, 0, 1)
    return (red << 8 | green << 3 | blue >> 3).byteswap()


class Reader:
    """Reads a glyph only if its pixels are on the screen itself, where it was once drawn."""

    def __init__(self, unit):
        self.unit, self._boots, self._stamps = unit, 0, {}
        self.watch()

    def watch(self):
        """Call it before each step."""
        if self.unit.app and self.unit.boots != self._boots:
            self._boots, self._stamps = self.unit.boots, {}
            lcd = self.unit.modules["fritillus.board.lcd"].Lcd
            stamp = lcd.stamp

            def noted(this, pixels, *box):
                self._stamps[box, id(pixels)] = pixels
                stamp(this, pixels, *box)

            lcd.stamp = noted

    @property
    def phrases(self):
        """(words, font, x, y) for each run of letters, and for each shape, from the top down."""
        seen, sent = [], _as_sent(self.unit.hardware.picture)
        for ((left, top, right, bottom), _), pixels in self._stamps.items():
            drawn = np.asarray(pixels).reshape(bottom - top, right - left)
            there = (sent[top:bottom, left:right] == drawn)[drawn > 0]
            if (
                np.count_nonzero(there) > 0.85 * there.size
            ):  # a letter's neighbours may overlap it a little
                font, name, dx, dy, advance = _glyph(right - left, pixels.tobytes())
                holes = sent[top:bottom, left:right][drawn == 0]
                a_die = font == canvas.SHAPES and name[-1].isdigit()
                if not a_die or (there.all() and (holes == holes[0]).all()):
                    seen.append((top - dy, font, left - dx, name, advance))
        found = []
        for (y, font), letters in groupby(sorted(seen), key=lambda one: one[:2]):
            edge = -99
            for _, _, x, name, advance in letters:
                if font == canvas.SHAPES or x - edge > canvas.LINE[font] // 2:
                    found.append([f"[{name}]" if font == canvas.SHAPES else name, font, x, y])
                else:
                    found[-1][0] += " " * (x > edge) + name
                edge = x + advance
        return found


class Touchers(Party):
    def __init__(self, unit, step=None):
        super().__init__(unit, step)
        self.reader = Reader(unit)

    def _pass(self):
        self.reader.watch()
        super()._pass()

    def restart(self):
        super().restart()
        self._look()

    @property
    def phrases(self):
        return self.reader.phrases

    @property
    def lines(self):
        return [words for words, *_ in self.phrases if words != "[bead]"]

    def tap(self, x, y, ms=60, after_ms=350):
        self._tap(lambda down: self.unit.touch(*[(x, y)] * down), ms, after_ms)

    def press(self):
        self.wait(700)
        self.tap(*MIDDLE)

    def place_of(self, label):
        """The lowest place on the screen that says this."""
        found = [one for one in self.phrases if one[0].lower() == label.lower()]
        return found and (found[-1][2] + 4, found[-1][3] + 8)

    def choose(self, *labels):
        for label in labels:
            for _ in range(4):
                if place := self.place_of(label):
                    break
                assert self.place_of("[right]"), f"{label!r} is not among {self.lines}"
                self.tap(*self.place_of("[right]"))
            assert place, f"{label!r} is not on offer"
            self.tap(*place)

    def menu(self, *labels):
        self.wait(400)
        self.tap(*MENU)
        self.choose("Menu", *labels)

    def hold(self):
        self.tap(*self.place_of("Hold for yes"), 2500)


def switched_on(board=CORES3_SE, seed=1, **settings):
    values = {f"FRITILLUS_{name.upper()}": value for name, value in settings.items()}
    party = Touchers(VirtualUnit(board, values, seed))
    party.restart()
    return party


def seated(names=NAMES, **settings):
    """A table of named guests, at which the lot has fallen to the first."""
    party = switched_on(seats=len(names), **settings)
    recorder = recorder_of(party)
    recorder.change({"guests": [[chair + 1, name] for chair, name in enumerate(names)]})
    while party.game.turn:
        recorder.new_game()
        party.step()
    party.wait(2500)
    return party
