"""Finds the game sheets in a file: one to a line, or in an array, or spread over several lines."""

import io
import json
import re
from collections.abc import Iterator
from typing import TextIO

from fritillus_host.messages.errors import Problem
from fritillus_host.system.decoding import encoding_of

LONGEST_LINE = 4_000_000  # characters of one sheet: about 280,000 throws
_MOST_SKIPPED = 3  # times as much again, in search of the end of a line that is too long
_LONGEST_REASON = 300
_TOO_LONG = f"the sheet is longer than {LONGEST_LINE:,} characters; split the game up"

_ARRAY = re.compile(r"\[\s*([{\]]|$)")
_BLANK = re.compile(r"[\s,\ufeff]*")
_DECODER = json.JSONDecoder()


class BadSheet(Problem):
    def __init__(self, reason: object) -> None:
        text = str(reason)
        super().__init__(text if len(text) <= _LONGEST_REASON else text[:_LONGEST_REASON] + "...")


Found = Iterator[tuple[int, str | BadSheet]]  # by the line on which each begins, from 1


def sheets_in(file: io.BufferedReader) -> Found:
    """A line is answered before the next is read. Memory holds a few times the limit at most."""
    text = io.TextIOWrapper(file, encoding_of(file.peek()), "replace")
    number = 0
    while line := text.readline(LONGEST_LINE + 1):
        number += 1
        sheet = line.lstrip("\ufeff").strip()
        too_long = len(line.removesuffix("\n")) > LONGEST_LINE
        if _ARRAY.match(sheet) or (sheet == "{" and not too_long):
            yield from _Document(text, line, number).sheets()
            return
        if too_long:
            yield number, BadSheet(_TOO_LONG)
            rest = (text.readline(LONGEST_LINE) for _ in range(_MOST_SKIPPED))
            if not any(part.endswith("\n") or not part for part in rest):
                raise Problem(f"Line {number} seems to have no end, so the rest was not read.")
        elif sheet:
            yield number, sheet


class _Document:
    """The rest of a file in which a line is not a sheet."""

    def __init__(self, text: TextIO, opening: str, number: int) -> None:
        self._text, self._held, self._at, self._number = text, opening, 0, number

    def sheets(self) -> Found:
        inside = False
        while mark := self._next_mark():
            if mark == ("]" if inside else "["):
                inside = not inside
                self._take(self._at + 1)
            elif isinstance(end := self._end_of_sheet(inside), BadSheet):
                yield self._number, end
                return
            else:
                yield self._number, self._take(end)
        if inside:
            yield self._number, BadSheet("the array has no closing ]; is the file cut short?")

    def _next_mark(self) -> str:
        """Pass what is blank, and have a whole sheet in hand."""
        while True:
            short = len(self._held) - self._at <= LONGEST_LINE
            if short and (more := self._text.read(2 * LONGEST_LINE)):
                self._held, self._at = self._held[self._at :] + more, 0
            blank = _BLANK.match(self._held, self._at)
            if not (blank and self._take(blank.end())):
                return self._held[self._at : self._at + 1]

    def _end_of_sheet(self, inside: bool) -> int | BadSheet:
        """Outside an array, what is not JSON ends with its line, and the next is tried afresh."""
        try:
            end = _DECODER.raw_decode(self._held, self._at)[1]
        except (RecursionError, ValueError) as error:
            end = self._held.find("\n", self._at) + 1 or len(self._held)
            at = getattr(error, "pos", self._at)
            if at - self._at > LONGEST_LINE:
                return BadSheet(_TOO_LONG)
            if inside:
                line = self._number + self._held.count("\n", self._at, at)
                reason = str(getattr(error, "msg", "too large a value")).removesuffix(" at")
                return BadSheet(f"not JSON ({reason} on line {line}), so the rest was not read")
        return end if end - self._at <= LONGEST_LINE else BadSheet(_TOO_LONG)

    def _take(self, end: int) -> str:
        taken, self._at = self._held[self._at : end], end
        self._number += taken.count("\n")
        return taken
