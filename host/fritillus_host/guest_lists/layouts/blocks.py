"""A table to a column: names beneath "Table 1", "Table 2" and so on, anywhere on the sheet."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from fritillus_host.guest_lists import headings, names, tables, words
from fritillus_host.guest_lists.headings import NAME, SEAT, TABLE
from fritillus_host.guest_lists.layouts import shapes
from fritillus_host.guest_lists.layouts.mentions import Beneath, Line, Mention, mention
from fritillus_host.guest_lists.sheet import MOST_COLUMNS, MOST_GUESTS, TOO_MANY, BadPlan
from fritillus_host.guest_lists.words import brief

Heads = Callable[[Line], dict[int, str]]  # the tables' headings in a line, by column

_FIGURE = re.compile(
    r"(seat |chair |#)?\d[\d.,e+]*[):]?|\d+ ?/ ?\d+|=(count|sum).*|(?-i:[IVX]+)", re.I
)


@dataclass
class _Block:
    table: str
    heading: Line
    columns: range  # from its heading to the next
    margin: int  # the columns before this are left of every table
    lines: list[Line] = field(default_factory=list)


def worded(line: Line) -> dict[int, str]:
    return {at: cell for at, cell in line.filled.items() if tables.headed(cell)}


def bare(lines: Sequence[Line], surely: bool) -> Heads | None:
    """Headings such as "Jupiter" or "7": single words, with nothing but whole names beneath."""

    def heads(line: Line) -> dict[int, str]:
        cells = {
            at: cell for at, cell in line.filled.items() if not headings.is_plain(cell, SEAT, TABLE)
        }
        single = all(surely or " " not in cell or cell[-1] == ":" for cell in cells.values())
        opens = line.after_blank or line is lines[0]
        alike = len({cell.isdigit() for cell in cells.values()}) == 1  # not "Livia, 1"
        return (
            cells if opens and single and alike and all(map(tables.written, cells.values())) else {}
        )

    if surely:
        return heads
    titles = [cell for line in lines for cell in heads(line).values()]
    found = [_names_under(block) for block in _blocks(lines, heads)[0]]
    differ = shapes.variety(name for listed in found for name in listed) > 0.8
    plain = len(titles) > 1 and differ and all(map(shapes.are_whole, found))
    return heads if plain and not any(headings.meaning(t) or t.islower() for t in titles) else None


def is_figure(cell: str) -> bool:
    """A seat's number or a count."""
    return bool(_FIGURE.fullmatch(cell)) or names.is_total(cell)


def read(lines: Sequence[Line], heads: Heads) -> list[Mention]:
    if sum(len(line.filled) for line in lines) > 5 * MOST_GUESTS:  # with seats, meals and such
        raise BadPlan(TOO_MANY)
    blocks, strays = _blocks(lines, heads)
    beside = [cell for block in blocks for cell in _beside(block)]
    remarks = _are_remarks(beside, [name for block in blocks for name in _names_under(block)])
    return [one for block in blocks for one in _guests(block, remarks)] + strays


def _blocks(lines: Sequence[Line], heads: Heads) -> tuple[list[_Block], list[Mention]]:
    """And whatever stands to the left of them all."""
    blocks: list[_Block] = []
    above: dict[int, _Block] = {}  # by column
    strays = []
    for line in lines:
        if found := heads(line):
            if len(found) > 1:  # a new tier, beside any table that is still running on
                above = {at: old for at, old in above.items() if _is_text(line.at(at))}
            starts = sorted({*above, *found})
            for at, cell in found.items():
                stop = next((start for start in starts if start > at), MOST_COLUMNS)
                blocks.append(block := _Block(cell, line, range(at, stop), starts[0]))
                above[at] = block
        for at, stop in pairwise([*sorted(above), MOST_COLUMNS]):
            if at not in found and any(line.cells[at:stop]):
                above[at].lines.append(line._replace(cells=line.cells[:stop]))
        if above and not found:
            margin = line.cells[: min(above)]
            strays += [_stray(line, at) for at, cell in enumerate(margin) if _is_text(cell)]
    return blocks, strays


def _is_text(cell: str) -> bool:
    return bool(cell) and not is_figure(cell) and not headings.is_plain(cell, SEAT)


def _texts(block: _Block, line: Line) -> dict[int, str]:
    return {at: cell for at, cell in line.filled.items() if at in block.columns and _is_text(cell)}


def _names_at(block: _Block) -> int:
    return min((at for line in block.lines for at in _texts(block, line)), default=0)


def _beside(block: _Block) -> list[str]:
    """What stands beside the names, in columns that have no heading."""
    first = _names_at(block)
    cells = (cell for line in block.lines for cell in _texts(block, line).items())
    return [cell for at, cell in cells if at != first and not _is_text(block.heading.at(at))]


def _names_under(block: _Block) -> list[str]:
    first = _names_at(block)
    return [_texts(block, line).get(first, "") for line in block.lines]


def _are_remarks(cells: list[str], guests: list[str]) -> bool:
    """Meals and the like repeat, or are less like names than the guests are."""
    small = sum(cell[:5].islower() for cell in cells) * 3 >= len(cells)
    lesser = shapes.are_whole(guests) and not shapes.are_whole(cells)
    return small or lesser or shapes.variety(cells) <= 0.5


def _guests(block: _Block, remarks: bool) -> Iterator[Mention]:
    first, beneath = _names_at(block), Beneath()
    seats = _seats_at(block, first)
    for line in block.lines:
        texts = _texts(block, line)
        if line is block.lines[0] and headings.is_plain(line.at(first), NAME):
            continue
        if name := texts.pop(first, ""):
            one = mention(line, [first], name, block.table)
            one.numbered = one.numbered or words.seat(line.at(seats))
            if headings.is_plain(block.heading.at(seats), SEAT) and words.seat(line.at(seats)):
                one.seat = line.at(seats)
            one.check_is_one(line.row.cells[first])
            for cell in texts.values():
                one.heed(cell)
            if beneath.admits(one, line.after_blank):
                yield one
        for at, cell in () if remarks else texts.items():
            if _is_text(block.heading.at(at)):
                continue
            if " " in cell and (" " in name or not name) and names.looks_like_one(cell):
                neighbour = mention(line, [at], cell.removeprefix("and "), block.table)
                neighbour.doubt(
                    f"stands beside the names under {brief(block.table)}, and joins them"
                )
                yield neighbour
            else:
                yield _stray(line, at)


def _seats_at(block: _Block, first: int) -> int | None:
    """The column that may number this table's seats: its own, or one that all tables share."""
    headed = [at for at, cell in block.heading.filled.items() if headings.is_plain(cell, SEAT)]
    if headed and headed[0] > block.margin:
        return next((at for at in headed if at in block.columns), None)
    if headed:
        return max(at for at in headed if at <= max(first, headed[0]))
    if first > block.columns.start:
        return first - 1
    return block.margin - 1 if block.margin else None


def _stray(line: Line, at: int) -> Mention:
    one = mention(line, [at], line.cells[at])
    one.refuse(
        f"has {brief(one.name)}, which is not a name beneath a table's heading. "
        'Add a header row, with "Name" and "Table" above their columns'
    )
    return one
