"""A table to a row: its number or name, and then its guests."""

import re
from collections.abc import Iterator, Sequence

from fritillus_host.guest_lists import headings, names, tables, words
from fritillus_host.guest_lists.headings import NAMES, TABLE, TABLE_NAME
from fritillus_host.guest_lists.layouts import shapes
from fritillus_host.guest_lists.layouts.blocks import is_figure
from fritillus_host.guest_lists.layouts.columns import SAMPLE
from fritillus_host.guest_lists.layouts.mentions import Beneath, Line, Mention, mention
from fritillus_host.guest_lists.sheet import MOST_COLUMNS, Unclear

_RUN_ON = re.compile(r"(.+?)(?::| [-\u2013\u2014]) (.+)")  # "Table 1: Livia"


def headed(lines: Sequence[Line]) -> Iterator[Mention] | None:
    """Under "Table, Seat 1, Seat 2", or under "Table, Guests" with the names running on."""
    for top, header in enumerate(lines[:SAMPLE]):
        cells, below = header.filled, lines[top + 1 :]
        table_at = [at for at, cell in cells.items() if headings.is_plain(cell, TABLE, TABLE_NAME)]
        if not table_at or not any(line.at(table_at[0]) for line in below[:SAMPLE]):
            continue
        seats = {at: headings.numbered(cell) for at, cell in cells.items()}
        guests = {at: seat for at, seat in seats.items() if seat is not None}
        plain = [at for at, cell in cells.items() if headings.is_plain(cell, *NAMES)]
        last = max(cells)
        if (
            plain == [last]
            and cells[last].lower().endswith("s")
            and _each_once(below, table_at[0])
            and _mostly_names([cell for line in below for cell in line.cells[last + 1 :] if cell])
        ):
            guests = dict.fromkeys(range(last, MOST_COLUMNS), "")
        elif len(table_at) == 1 < len(plain) and len({cells[at] for at in plain}) == 1:
            guests = dict.fromkeys(plain, "")
        elif len(guests) < 2 or (
            plain and not (all(guests.values()) and _each_once(below, table_at[0]))
        ):
            return None
        else:
            table_at += [at for at in plain if cells[at].lower() == "name"]  # the table's
        return _headed(below, table_at, guests)
    return None


def _each_once(lines: Sequence[Line], table_at: int) -> bool:
    written = [line.at(table_at) for line in lines if line.at(table_at)]
    return len(set(written)) == len(written)


def _headed(
    lines: Sequence[Line], table_at: list[int], guests: dict[int, str]
) -> Iterator[Mention]:
    for line in lines:
        table, name = line.at(table_at[0]), line.at(table_at[-1])
        if names.is_total(table) or headings.is_plain(table, TABLE, TABLE_NAME):
            continue
        if name and name != table and (number := tables.number_in(table) or tables.number_in(name)):
            table = f"Table {number}: {table if tables.number_in(name) else name}"
        for at, cell in line.filled.items():
            if at in guests and not is_figure(cell):
                one = mention(line, [at], cell, table)
                one.seat = guests[at]
                one.check_is_one(line.row.cells[at])
                yield one


def fits(lines: Sequence[Line]) -> bool:
    """With no header: whether lines open with a table, each its own, and go on with names."""
    parted = [_parted(line) for line in lines]
    first = next((at for at, (table, guests) in enumerate(parted) if table and guests), None)
    if first is None or any(tables.headed(table) for table, _ in parted[:first]):
        return False
    if any(tables.headed(cell) for _, guests in parted for cell in guests.values()):
        return False
    opened = [table for table, _ in parted[first:] if table]
    cells = [
        name
        for _, guests in parted[first:]
        for cell in guests.values()
        for name in names.listed_in(cell)
    ]
    column = min(lines[first].filled)
    under = sum(bool(line.at(column)) for line in lines[first:])
    alike = len({tables.number_in(table) is None for table in opened}) == 1
    whole = all(shapes.are_whole(guests.values()) for table, guests in parted if table and guests)
    bare = alike and whole and _mostly_names([c for one in lines for c in one.cells[column + 1 :]])
    headed = any(len(line.filled) > 1 for line in lines[:first])
    return (
        len(set(opened)) == len(opened) > under * 0.7
        and len(cells) > len(opened)
        and _mostly_names(cells)
        and (all(map(tables.headed, opened)) or (bare and not headed))
    )


def read(lines: Sequence[Line], surely: bool = False) -> Iterator[Mention]:
    """A line with no table of its own carries on the one above."""
    if not surely and _may_be_notes(lines[:SAMPLE]):
        raise Unclear("what follows each name may be more guests, or a note about that one")
    table, beneath = "", Beneath()
    for line in lines:
        own, guests = _parted(line)
        if surely and not own and len(guests) > 1 and line.cells[0]:
            own = guests.pop(0)
        if own and guests:
            table, beneath = own, Beneath()
        elif own and not tables.headed(own):
            guests = line.filled
        if not table or names.is_total(own):
            continue
        for at, cell in guests.items():
            one = mention(line, [at], words.tidy(cell), table)
            if len(listed := names.listed_in(cell)) > 1:
                one.party = listed
            if own == table or beneath.admits(one, line.after_blank):
                yield one


def _may_be_notes(lines: Sequence[Line]) -> bool:
    """As in "Table 1, Livia Drusilla, Vegan": each row has a whole name, and a word or two."""
    rows = [list(line.filled.values()) for line in lines]
    rows = [cells for table, *cells in rows if cells and not _RUN_ON.fullmatch(table)]
    after = [cell for cells in rows for cell in cells[1:] if not names.is_placeholder(cell)]
    short = all(len(cells) <= 3 and shapes.are_whole(cells[:1]) for cells in rows)
    return short and shapes.mostly(after, lambda cell: " " not in cell and shapes.is_a_name(cell))


def _parted(line: Line) -> tuple[str, dict[int, str]]:
    """The table that a line opens with, if any, and its other cells as they are written."""
    (at, first), *_ = line.filled.items()
    rest = {
        c: line.row.cells[c] for c, cell in line.filled.items() if c > at and not is_figure(cell)
    }
    found = _RUN_ON.fullmatch(first)
    if found and tables.written(found[1]):
        listed = len(names.listed_in(found[2])) > 1 or len(names.party(found[2])) > 1
        wordy = all(" " in cell for cell in rest.values())
        if listed or (rest and (" " in found[2] or not wordy)):
            return found[1], {at: found[2]} | rest
    if names.is_total(first) or (tables.written(first) and not _is_whole_name(first)):
        return first, rest
    return "", {at: first} | rest


def _is_whole_name(cell: str) -> bool:
    return " " in cell and not tables.headed(cell) and not tables.number_in(cell)


def _mostly_names(cells: list[str]) -> bool:
    """Names differ, where meals and the like repeat."""
    filled = [cell for cell in cells if cell and not names.is_placeholder(cell)]
    return len(set(filter(names.looks_like_one, filled))) > 0.7 * len(filled)
