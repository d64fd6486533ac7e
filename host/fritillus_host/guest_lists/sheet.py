"""What every kind of file comes down to: sheets of numbered rows of text."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from fritillus_host.messages.errors import Problem

LONGEST_CELL = 1000  # in a workbook, one long string can be shared by every cell
MOST_BYTES = 5_000_000
MOST_COLUMNS = 100  # those further right are not looked at
MOST_GUESTS = 10_000
MOST_ROWS = 25_000  # that are not blank; room for headings and empty seats among the guests
SAVE_AS = "Save it as an Excel workbook (.xlsx) or as CSV UTF-8"
TOO_MANY = f"it has more than {MOST_GUESTS:,} guests, which is the limit. Check that it is the plan"


class BadPlan(Problem):
    """The file cannot be taken as a seating plan."""


class Unclear(BadPlan):
    """The file can be read in more than one way, so the organiser must choose."""


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]
    hidden: bool = False
    struck: Collection[int] = ()  # columns, from 0
    formulas: Collection[int] = ()  # columns whose formula has no value, and is given as typed


@dataclass(frozen=True)
class Sheet:
    rows: Iterable[Row]  # blank ones may be left out
    title: str = ""
    separator: str = ""  # between the cells of a text file
    height: int = 0  # it has at least so many rows that are not blank, as is known unread

    def where(self, row: int) -> str:
        return f'sheet "{self.title}", row {row}' if self.title else f"row {row}"


def letter(column: int) -> str:
    """A spreadsheet's name for a column that is counted from 0."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
