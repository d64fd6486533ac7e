"""Letters, shapes and colours on a `parts.Lcd`.

Whatever draws is a generator, which yields when a pass has no room for its next stroke. A glyph
has a byte a pixel, from 0 for clear to 3 for solid, and is tinted for the ground that it lies on.

art.bin has four bytes for the length of its index, then the index, and then the pixels. The index
has a line for each font: its name, and each glyph's name and place in hex, all parted by tabs.
A glyph is looked up only when it is first wanted, since parsing them all takes a board 0.4 s.
"""

import struct
from array import array
from binascii import unhexlify

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from fritillus.parts import Lcd

    Work = Iterator[None]
    Box = tuple[int, int, int, int]  # left, top, width, height
    Glyph = tuple[int, ...]

WIDTH, HEIGHT = 320, 240
NIGHT, SMOKE, WALL, ROSE, GOLD, SAND, IVORY, LAUREL, BLUE = range(9)
_RGB = (0x120C0A, 0x3A2C24, 0x7C1A12, 0xF0604C, 0xF2C255, 0xBFAA84, 0xFBF3DF, 0x4A7A30, 0x3878C8)

TINY, SMALL, MEDIUM, LARGE, SHAPES = "tiny", "small", "medium", "large", "shapes"
LINE = {TINY: 12, SMALL: 22, MEDIUM: 30, LARGE: 42}
LEFT, CENTRE, RIGHT = range(3)
MARGIN = 5
PLACE, _PLACE_DIGITS = "<IbbBBB", 18  # where its pixels begin, left, top, width, height, advance

# Effort is a board's time in microseconds, estimated.
SHORT_PASS, LONG_PASS = 10_000, 18_000
_A_CALL = 1300
_A_LOOK_UP = 700
_A_ROW = 200  # to send
_FEWEST_ROWS = 8  # that are worth a call to send
_GLINT = (24, 30)  # the rows that light up the moment that a touch is felt


def _inks(ink: int, ground: int) -> int:
    return ink * len(_RGB) + ground


def mixed(ink: int, ground: int, level: int) -> int:
    """As `parts.Lcd` takes it. Neither byte is ever as low as a glyph's levels."""
    red, green, blue = [
        ((_RGB[ink] >> shift & 255) * level + (_RGB[ground] >> shift & 255) * (3 - level)) // 3
        for shift in (16, 8, 0)
    ]
    return ((green | 4) >> 2 & 7) << 13 | blue >> 3 << 8 | red >> 3 << 3 | green >> 5


_SOLID = [mixed(colour, colour, 3) for colour in range(len(_RGB))]


class Canvas:
    def __init__(self, lcd: "Lcd") -> None:
        self.effort, self.allowed = 0, SHORT_PASS  # so far in this pass, and in all
        self.spellings: list[tuple[str, str]] = []  # plain words, and with their accents
        self._lcd = lcd
        index = lcd.art(4, int.from_bytes(lcd.art(0, 4), "little"))
        self._pixels_at = 4 + len(index)
        self._index = {line[: line.find(b"\t")].decode(): line for line in index.split(b"\n")}
        self._fonts: "dict[str, dict[str, Glyph]]" = {font: {} for font in self._index}
        self._shades: dict[int, list[bytes]] = {}  # the two bytes for each of a glyph's levels
        self._tinted: "dict[int, array[int]]" = {}
        self._top, self._bottom = 0, 0  # the rows that are drawn but not yet sent
        self.glinting = False
        self._measured = ("", "", 0)  # words are mostly measured just before they are drawn

    def lacks(self, effort: int) -> bool:
        """True if the pass should end before this, which then counts against the next."""
        spent, self.effort = self.effort, self.effort + effort
        if spent and self.effort > self.allowed:
            self.effort = effort
            return True
        return False

    def fill(self, box: "Box", colour: int) -> "Work":
        x, y, width, height = box
        if self.lacks(_A_CALL + width * height // 3):
            yield
        self._lcd.fill(x, y, x + width, y + height, _SOLID[colour])

    def drawn(self, top: int, bottom: int) -> "Work":
        """These rows are to be sent. They wait for any more cells that lie beside them."""
        if top >= self._bottom or bottom <= self._top:
            yield from self.send()
            self._top, self._bottom = top, bottom
        else:
            self._top, self._bottom = min(top, self._top), max(bottom, self._bottom)

    def send(self) -> "Work":
        while self._top < self._bottom:
            if self.lacks(_A_CALL + _FEWEST_ROWS * _A_ROW):
                yield
            more = (self.allowed - self.effort) // _A_ROW
            end = min(self._bottom, self._top + _FEWEST_ROWS + more)
            self._lcd.send(self._top, end)
            self.effort += (end - self._top - _FEWEST_ROWS) * _A_ROW
            self._top = end
        self._top = self._bottom = 0

    def glint(self) -> None:
        if not self.glinting:
            self.glinting = True
            self._lcd.flash(_GLINT[0], _GLINT[1])

    def end_glint(self) -> "Work":
        if self.glinting:
            yield from self.drawn(_GLINT[0], _GLINT[1])
            yield from self.send()
            self.glinting = False

    def shape(self, name: str, x: int, y: int, ink: int, ground: int) -> "Work":
        """With its middle at x and y."""
        self.effort += _A_CALL
        return self._stamp(SHAPES, (name,), x, y, _inks(ink, ground))

    def text(
        self, box: "Box", font: str, words: str, ink: int, ground: int, align: int = CENTRE
    ) -> "Work":
        """One line, midway down the box and cut short to fit it."""
        x, y, room, height = box
        margin = 0 if font == TINY else MARGIN
        room -= 2 * margin
        width = self.width(font, words)
        while width > room and len(words) > 1:
            words = words[: min(len(words) - 2, len(words) * room // width)].rstrip() + "\u2026"
            width = self.width(font, words)
        x += margin + (room - width) * align // 2
        y += (height - LINE[font]) // 2
        self.effort += 2 * _A_CALL
        return self._stamp(font, words, x, y, _inks(ink, ground))

    def width(self, font: str, words: str) -> int:
        if words != self._measured[1] or font != self._measured[0]:
            glyphs, width = self._fonts[font], 0
            for letter in words:
                width += (glyphs.get(letter) or self._look_up(font, letter))[5]
            self._measured = font, words, width
            self.effort += 200 * len(words)
        return self._measured[2]

    def fits(self, font: str, words: str, room: int) -> bool:
        return self.width(font, words) <= room - 2 * MARGIN

    def wrap(self, font: str, words: str, room: int) -> list[str]:
        lines: list[str] = []
        space, left = self.width(font, " "), 0
        for word in words.split():
            width = self.width(font, word)
            if space + width <= left:
                lines[-1] += " " + word
                left -= space + width
            else:
                lines.append(word)
                left = room - 2 * MARGIN - width
            self.effort += 200
        return lines

    def spelt(self, words: str) -> str:
        """A game knows only plain names and words, which get their accents back here."""
        if not self.spellings:
            return words
        return _respelt(words, [pair for pair in self.spellings if pair[0] in words])

    def _look_up(self, font: str, name: str) -> "Glyph":
        line, key = self._index[font], b"\t" + name.encode() + b"\t"
        at = line.find(key) + len(key)
        if at < len(key):
            glyph = self._look_up(font, "?")
        else:
            glyph = struct.unpack(PLACE, unhexlify(line[at : at + _PLACE_DIGITS]))
        self._fonts[font][name] = glyph
        self.effort += _A_LOOK_UP
        return glyph

    def _tint(self, glyph: "Glyph", inks: int) -> "array[int]":
        start, _, _, width, height, _ = glyph
        pixels = self._lcd.art(self._pixels_at + start, width * height)
        if inks not in self._shades:
            ink, ground = divmod(inks, len(_RGB))
            colours = [0] + [mixed(ink, ground, level) for level in (1, 2, 3)]
            self._shades[inks] = [colour.to_bytes(2, "little") for colour in colours]
        clear, faint, strong, solid = self._shades[inks]
        pixels = pixels.replace(b"\0", clear).replace(b"\1", faint)
        pixels = pixels.replace(b"\2", strong).replace(b"\3", solid)
        tinted = self._tinted[start << 8 | inks] = array("H", pixels)
        return tinted

    def _stamp(self, font: str, names: "Iterable[str]", x: int, y: int, inks: int) -> "Work":
        glyphs, tinted, stamp = self._fonts[font], self._tinted, self._lcd.stamp
        for name in names:
            glyph = glyphs.get(name) or self._look_up(font, name)
            start, left, top, width, height, advance = glyph
            if width:
                pixels, area = tinted.get(start << 8 | inks), width * height
                if self.lacks(_A_CALL + area // 2 + (0 if pixels else _A_CALL + 5 * area)):
                    yield
                pixels = pixels or self._tint(glyph, inks)
                stamp(pixels, x + left, y + top, x + left + width, y + top + height)
            x += advance


def _respelt(words: str, spellings: list[tuple[str, str]]) -> str:
    """Longer names come first, and no name is looked for within another."""
    if not spellings:
        return words
    plain, accented = spellings[0]
    at = words.find(plain)
    while at >= 0:
        before, after = words[:at], words[at + len(plain) :]
        if not (before[-1:].isalpha() or after[:1].isalpha()):
            return _respelt(before, spellings[1:]) + accented + _respelt(after, spellings)
        at = words.find(plain, at + 1)
    return _respelt(words, spellings[1:])
