"""What a sheet holds, by a rule that needs no language.

Names are many and differ, and tables are few and repeat. Where that leaves more than one
reading, the organiser is asked.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from fritillus.play.seating import MOST_CHAIRS
from fritillus_host.guest_lists import names, tables, words
from fritillus_host.guest_lists.headings import FIRST, LAST, NAME, SEAT, TABLE
from fritillus_host.guest_lists.layouts.mentions import Line
from fritillus_host.guest_lists.sheet import Unclear

Cells = dict[int, list[str]]  # by column, with one for each line

WHICH_TABLES = "it is not clear which of its columns, if any, holds the tables"

_COUNTED = re.compile(r"([^\d@]{0,15}?)(\d{1,3})([^\d@]{0,15})")


def by_column(lines: Sequence[Line]) -> Cells:
    """Those that are mostly filled."""
    filled = Counter(at for line in lines for at in line.filled)
    wanted = sorted(at for at, count in filled.items() if count * 2 > len(lines))
    return {at: [line.at(at) for line in lines] for at in wanted}


def mostly(cells: Iterable[str], test: Callable[[str], object]) -> bool:
    passed = [bool(test(cell)) for cell in cells if cell]
    return sum(passed) * 2 > len(passed)


def are_whole(cells: Iterable[str]) -> bool:
    return mostly(cells, lambda cell: " " in cell and names.looks_like_one(cell))


def variety(cells: Iterable[str]) -> float:
    """1 where they all differ."""
    filled = list(filter(None, cells))
    return len(set(filled)) / len(filled) if filled else 0


def is_header(first: Line, below: Sequence[Line]) -> bool:
    """A header has words above numbers and addresses, or else a new word above a few old ones."""
    columns = [(first.at(at), cells) for at, cells in by_column(below).items() if first.at(at)]
    if worded := [not _is_data(top) for top, cells in columns if mostly(cells, _is_data)]:
        return sum(worded) * 2 > len(worded)
    return any(top not in cells for top, cells in columns if repeats(cells))


def table_word(lines: Sequence[Line]) -> dict[str, str]:
    """Cells such as "Pöytä 2", as "Table 2": one word with a few numbers, among many names."""
    cells = {cell for line in lines for cell in line.cells}
    counted: dict[str, dict[str, str]] = defaultdict(dict)
    for found in filter(None, map(_COUNTED.fullmatch, cells)):
        if any(map(str.isalpha, found[0])) and not tables.number_in(found[0]):
            counted[f"{found[1]}#{found[3]}".strip(":").lower()][found[0]] = f"Table {found[2]}"
    said = max(counted.values(), key=len, default={})
    found_in = [at for at, line in enumerate(lines) for cell in line.cells if cell in said]
    if not 1 < len(said) <= sum(map(names.looks_like_one, cells - said.keys())) / 2:
        return {}
    # Each heads some guests, unless it repeats. Tickets' references and "Child 2" do neither.
    heads = all(len(lines[at].filled) > 1 or at + 1 not in found_in for at in found_in)
    opens = found_in[0] < 3 and all(len(line.filled) == 1 for line in lines[: found_in[0]])
    return said if (heads and opens) or len(said) < 0.7 * len(found_in) else {}


def names_among(columns: Cells, headed: bool) -> dict[str, int]:
    worded = [at for at, cells in columns.items() if mostly(cells, is_a_name)]
    differing = [at for at in worded if variety(columns[at]) > 0.5]
    if not differing:
        return {}
    first = differing[0]
    whole = are_whole(columns[first])
    found = {FIRST: first, LAST: first + 1} if first + 1 in differing and not whole else {}
    for at in differing[1:]:
        explained = at in found.values() or all(map(str.__contains__, columns[first], columns[at]))
        if (headed and not explained) or (are_whole(columns[at]) and columns[at] != columns[first]):
            raise Unclear("more than one of its columns may hold the names")
    return found or {NAME: first}


def tables_among(columns: Cells, headed: bool) -> dict[str, int]:
    """With the seats. Under a heading that is not understood, only a plain case is taken."""
    fitting = [at for at, cells in columns.items() if mostly(cells, tables.headed)] or [
        at for at, cells in columns.items() if _may_be_tables(cells)
    ]
    fitting = [at for at in fitting if len(set(columns[at])) > 1] or fitting * (not headed)
    numbers = [at for at in fitting if mostly(columns[at], tables.number_in)]
    together = [at for at in fitting if _stand_together(columns[at])]
    if not headed and numbers and (set(numbers) & set(together) or not together):
        fitting = numbers
    seats = {
        table: [at for at in columns if at != table and _are_seats(columns[table], columns[at])]
        for table in fitting
    }
    seated = [at for at in numbers if at in together and {at, *seats[at]} >= set(fitting)]
    fitting = seated if len(seated) == 1 else fitting
    if not fitting:
        return {}
    table, *others = fitting
    if others or (headed and not count_tables(columns[table])):
        raise Unclear(WHICH_TABLES)
    beside = [at for at in seats[table] if abs(at - table) == 1]
    return {TABLE: table, SEAT: beside[-1]} if beside else {TABLE: table}


def count_tables(cells: list[str]) -> bool:
    """Unlike ages or numbers of tickets, tables count from 1 and are filled much alike."""
    sizes = Counter(tables.number_in(cell) or 0 for cell in cells if cell)
    least, most = min(sizes.values()), max(sizes.values())
    alike = 1 < least <= most <= MOST_CHAIRS and (most < 2 * least or _stand_together(cells))
    counted = min(sizes) == 1 < max(sizes) <= 2 * len(sizes)
    return mostly(cells, tables.headed) or (alike and counted)


def _is_data(cell: str) -> bool:
    return bool(re.search(r"[\d@]", cell) or tables.number_in(cell) or tables.headed(cell))


def is_a_name(cell: str) -> bool:
    return names.looks_like_one(cell) and not tables.number_in(cell)


def repeats(cells: list[str]) -> bool:
    return variety(cells) < 0.7


def _may_be_tables(cells: list[str]) -> bool:
    if mostly(cells, tables.number_in):
        return variety(cells) < 1
    guests = Counter(filter(None, cells))
    return mostly(cells, tables.written) and repeats(cells) and min(guests.values()) <= MOST_CHAIRS


def _stand_together(cells: list[str]) -> bool:
    return len(list(groupby(filter(None, cells)))) == len(set(cells) - {""})


def _are_seats(at_tables: list[str], cells: list[str]) -> bool:
    """The list's own numbering never repeats."""
    chairs = [
        (at, words.seat(cell) or 0) for at, cell in zip(at_tables, cells, strict=True) if cell
    ]
    fitting = all(1 <= seat <= MOST_CHAIRS for _, seat in chairs)
    return fitting and variety(cells) < 1 and len(set(chairs)) == len(chairs)
