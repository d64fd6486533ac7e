"""Reads the words and dice back from a screen's bytes, for tests and for people who cannot see."""

import re
from functools import cache

from fritillus.games import Dice
from fritillus.oled import faces
from fritillus.oled.alphabets import LARGE, SMALL, TALL
from fritillus.oled.screen import KEY, PAGES, WIDTH

Drawing = tuple[bytes, ...]  # a strip for each page it covers

_INK = re.compile(rb"[^\0]+")
_SPACE_COLUMNS = 3


def screen_text(frame: bytes | bytearray) -> list[str]:
    """The screen's lines from the top down, dice as "[1] [4]" and roundels as "(X)".

    Large capitals come on the line of their upper half. Boards and ornaments are left out.
    """
    strips = [bytearray(frame[page * WIDTH : (page + 1) * WIDTH]) for page in range(PAGES)]
    lines = []
    for page in range(PAGES):
        found = [
            mark for height in (3, 2, 1) for mark in _lift(strips[page : page + height], height)
        ]
        line = _spaced(sorted(found))
        # A board's stones and rules can happen to look like letters; real text leaves no other ink.
        if line and not any(strips[page]):
            lines.append(line)
    return lines


def _lift(strips: list[bytearray], height: int) -> list[tuple[int, int, str]]:
    """Find the known drawings that are `height` pages high, and rub them out."""
    if len(strips) < height or not any(strips[0]):
        return []
    ink = 0
    for strip in strips:
        ink |= int.from_bytes(strip)
    found = []
    for run in _INK.finditer(ink.to_bytes(WIDTH)):
        left, right = run.span()
        meaning = _meanings().get(tuple(bytes(strip[left:right]) for strip in strips))
        if meaning:
            found.append((left, right, meaning))
            for strip in strips:
                strip[left:right] = bytes(right - left)
    return found


def _spaced(marks: list[tuple[int, int, str]]) -> str:
    line, edge = "", 0
    for left, right, meaning in marks:
        apart = left - edge >= _SPACE_COLUMNS or len(meaning) > 1
        line += " " * apart + meaning
        edge = right
    return " ".join(line.split())


@cache
def _meanings() -> dict[Drawing, str]:
    known: dict[Drawing, str] = {(SMALL.write(one)[:-1],): one for one in SMALL.glyphs}
    for capitals in (LARGE, TALL):
        known |= {
            (capitals.write(one)[:-1], capitals.write(one, 1)[:-1]): one for one in capitals.glyphs
        }
    known[(KEY.rstrip(b"\0"),)] = " "
    known |= {tuple(faces.roundel(letter)): f"({letter})" for letter in "XVI"}
    for kind in ("d4", "long", "d6", "coin"):
        for face in (0, *Dice(1, kind).faces):
            for crowded in (False, True):
                known[tuple(faces.die(kind, face, crowded))] = f"[{face or '?'}]"
                if face:
                    known[tuple(faces.outline(kind, face, crowded))] = f"[{face}]"
    return known
