"""A sheet as it is read. Only its opening is, unless that looks like a plan."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import islice

from fritillus_host.guest_lists import words
from fritillus_host.guest_lists.layouts.columns import SAMPLE
from fritillus_host.guest_lists.layouts.mentions import Line, Mention
from fritillus_host.guest_lists.sheet import (
    LONGEST_CELL,
    MOST_GUESTS,
    MOST_ROWS,
    TOO_MANY,
    BadPlan,
    Sheet,
)

_NOTHING = re.compile(r"[-\u2013\u2014_=. •◦▪●·\uf0b7]*|:-+:?|-+:|```\w*|n/a", re.IGNORECASE)
_TOO_LONG = (
    f"it has over {MOST_ROWS:,} rows, and no plan has more than {MOST_GUESTS:,} guests. "
    "Keep only the plan"
)


class Page:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.mentions: list[Mention] = []
        self.notes: list[str] = []
        self.header: list[str] = []
        self._unread = _lines_of(sheet)
        self.opening = list(islice(self._unread, SAMPLE))

    @cached_property
    def lines(self) -> list[Line]:
        if self.sheet.height > MOST_ROWS + 1:  # one is the header
            raise BadPlan(_TOO_LONG)
        return [*self.opening, *self._unread]

    def rewrite(self, cells_of: Callable[[Line], list[str]]) -> None:
        rows = [line.row._replace(cells=cells_of(line)) for line in self.lines]
        self.lines = list(_lines_of(replace(self.sheet, rows=rows)))
        self.opening = self.lines[:SAMPLE]

    def keep(self, mentions: Iterable[Mention]) -> None:
        """Stops at once when there are too many."""
        guests = sum(not one.left_out for one in self.mentions)
        for one in mentions:
            self.mentions.append(one)
            guests += not one.left_out
            if guests > MOST_GUESTS or len(self.mentions) > MOST_ROWS:
                raise BadPlan(TOO_MANY)


def _lines_of(sheet: Sheet) -> Iterator[Line]:
    last_filled = 0
    for count, row in enumerate(sheet.rows):
        if count > MOST_ROWS:
            raise BadPlan(_TOO_LONG)
        row = row._replace(cells=[cell[:LONGEST_CELL] for cell in row.cells])
        cells = list(map(_content, row.cells))
        if any(cells):
            yield Line(row, cells, sheet.where(row.number), row.number > last_filled + 1)
            last_filled = row.number


@lru_cache(maxsize=4096)  # most of a wide sheet's cells repeat
def _content(cell: str) -> str:
    text = words.tidy(cell)
    return "" if _NOTHING.fullmatch(text) else text
