"""A cell's text: tidied, quoted, or read as a number."""

import re
import unicodedata

from fritillus_host.messages.terminal import plain

LONGEST_NAME = 200
LONGEST_LABEL = 80  # of a table or a seat

NUMBER = (
    r"(?:(?:no|nr|number)\b\.?|#)? ?"
    r"(?:(?P<digits>\d{1,9}(?:[.,]\d*)?(?:e\+?\d\d?)?)|(?P<roman>[ivxlcdm]+)\.?)"
)
_SEAT = re.compile(rf"(?:seat|chair|place|s)? ?{NUMBER}\)?", re.IGNORECASE)
_SPREADSHEET_TEXT = re.compile(r"""^'|^="|"$""")  # '7 and ="7" keep a number as text

_ROMAN = re.compile("(cm|cd|d?c{0,4})(xc|xl|l?x{0,4})(ix|iv|v?i{0,4})")
_LETTERS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1000}

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff\ufffe\uffff"))


def tidy(text: str) -> str:
    """One line, singly spaced, with nothing in it that a terminal or a page would act on."""
    if not text.isprintable():
        text = plain(_COLOUR_CODE.sub("", text).translate(_INVISIBLE))
    return unicodedata.normalize("NFC", " ".join(text.split()))


def brief(text: str) -> str:
    """Quoted, and short enough for a message."""
    return f'"{text}"' if len(text) <= 40 else f'"{text[:37]}..."'


def name_key(name: str) -> str:
    """Equal for spellings of a name that differ only in case or in the style of an apostrophe."""
    return name.casefold().replace("\u2019", "'")


def label(cell: str) -> str:
    """A table's or a seat's cell, with one form of each digit and numeral."""
    return _SPREADSHEET_TEXT.sub("", unicodedata.normalize("NFKC", tidy(cell)))


def seat(cell: str) -> int | None:
    """A seat's number, however it is written."""
    return value(_SEAT.fullmatch(label(cell))) if len(cell) <= LONGEST_LABEL else None


def value(found: re.Match[str] | None) -> int | None:
    """Of a match that holds `NUMBER`."""
    if not found:
        return None
    if found["roman"]:
        return _from_roman(found["roman"].lower())
    number = float(found["digits"].replace(",", "."))
    return int(number) if number.is_integer() else None


def _from_roman(numeral: str) -> int | None:
    if not _ROMAN.fullmatch(numeral):
        return None
    values = [_LETTERS[letter] for letter in numeral]
    following = [*values[1:], 0]
    return sum(-one if one < then else one for one, then in zip(values, following, strict=True))
