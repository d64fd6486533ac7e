"""Which column of a list holds what: by its heading, its contents, or the organiser's word."""

from collections import defaultdict
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from fritillus.play.seating import MOST_CHAIRS
from fritillus_host.guest_lists import headings, names, replies, tables, words
from fritillus_host.guest_lists.choices import Choices
from fritillus_host.guest_lists.headings import (
    COMPANION,
    FIRST,
    LAST,
    NAME,
    NAMES,
    PARTY,
    PLAIN,
    SEAT,
    TABLE,
    TABLE_NAME,
    WEAK,
)
from fritillus_host.guest_lists.layouts.mentions import Line
from fritillus_host.guest_lists.sheet import MOST_COLUMNS, BadPlan, letter
from fritillus_host.guest_lists.words import brief

SAMPLE = 50  # lines in which a header is looked for, and by which a column is judged
_ONE_EACH = (*NAMES, TABLE, TABLE_NAME, SEAT)


@dataclass
class Columns:
    header: list[str] = field(default_factory=list)
    at: dict[str, int] = field(default_factory=dict)  # by what they hold
    others: dict[int, str] = field(default_factory=dict)  # replies, companions and the like
    rivals: dict[str, int] = field(default_factory=dict)  # headed as surely as the one in `at`
    guessed: bool = False

    @property
    def has_names(self) -> bool:
        return any(holds in self.at for holds in NAMES)

    def heading(self, at: int) -> str:
        return self.header[at] if at < len(self.header) else ""

    def title(self, at: int) -> str:
        return brief(self.heading(at)) if self.heading(at) else f"column {letter(at)}"


def is_header(line: Line, plainly: bool) -> bool:
    """Whether it heads a column of names."""
    found = {at: one for at, cell in line.filled.items() if (one := headings.meaning(cell))}
    if plainly:
        found = {at: one for at, one in found.items() if one.sureness == PLAIN}
    a_summary = any(line.at(at + 1).isdigit() for at in found)  # "Guests, 96, Tables, 16"
    return any(one.holds in NAMES for one in found.values()) and not a_summary


def headed(header: Line, below: Sequence[Line]) -> Columns:
    columns = Columns(header.cells)
    candidates = defaultdict(list)
    for at, cell in header.filled.items():
        if found := headings.meaning(cell):
            candidates[found.holds].append((found.sureness, at))
    if len(candidates[NAME]) > 1:  # "Guests" may count a party, and "Guest" say yes or no
        for one in candidates[NAME][:]:
            if _mostly(below, one[1], str.isdigit) or _mostly(below, one[1], _is_yes_or_no):
                candidates[NAME].remove(one)
                columns.others[one[1]] = PARTY if _mostly(below, one[1], str.isdigit) else COMPANION
    surest = {holds: min(candidates[holds], default=(WEAK + 1,))[0] for holds in NAMES}
    halves = max(surest[FIRST], surest[LAST])  # "Your first name" belongs with "Surname"
    needed = {NAME: min(surest.values())}
    needed[FIRST] = needed[LAST] = halves if halves < min(surest[NAME], WEAK) else needed[NAME]
    for holds, found_at in candidates.items():
        if holds not in _ONE_EACH:
            columns.others |= {at: holds for _, at in found_at}
            continue
        fitting = [one for one in sorted(found_at) if _fits(holds, *one, needed, below)]
        if fitting:
            (sureness, columns.at[holds]), *rest = fitting
            columns.guessed |= sureness != PLAIN
            if rest and rest[0][0] == PLAIN:
                columns.rivals[holds] = rest[0][1]
    if TABLE_NAME in columns.at and TABLE not in columns.at:
        columns.at[TABLE] = columns.at.pop(TABLE_NAME)
    columns.rivals.pop(TABLE_NAME, None)
    return columns


def _fits(
    holds: str, sureness: int, at: int, needed: dict[str, int], below: Sequence[Line]
) -> bool:
    if sureness == PLAIN:
        return True
    if holds == SEAT:  # a "Place" may be a town
        return _mostly(below, at, lambda cell: 1 <= (words.seat(cell) or 0) <= MOST_CHAIRS)
    if holds == TABLE:
        return _mostly(below, at, lambda cell: tables.written(cell) is not None)
    return sureness <= needed[holds]


def _guess(lines: Sequence[Line], columns: Columns) -> None:
    """Fills in the names and the tables from what the cells hold, as far as that is plain."""
    width = max((len(line.cells) for line in lines), default=0)
    taken = {*columns.at.values(), *columns.others}
    free = {}  # the cells of each column that is unexplained, and mostly filled
    for at in range(width):
        cells = [line.at(at) for line in lines if line.at(at)]
        if at not in taken and len(cells) * 2 > len(lines):
            free[at] = cells
    if not columns.has_names:
        columns.at |= _likely_names(lines, free)
    if TABLE not in columns.at and not columns.header:
        columns.at |= _likely_tables(lines, free, columns.at.values())
    columns.guessed = True


def _likely_names(lines: Sequence[Line], free: dict[int, list[str]]) -> dict[str, int]:
    varied = [at for at, cells in free.items() if len(set(cells)) * 2 > len(cells)]
    texts = [at for at in varied if _mostly(lines, at, _is_a_name)]
    if not texts:
        return {}
    first = texts[0]
    halves = first + 1 in texts and _mostly(lines, first, lambda cell: " " not in cell)
    return {FIRST: first, LAST: first + 1} if halves else {NAME: first}


def _likely_tables(
    lines: Sequence[Line], free: dict[int, list[str]], taken: Container[int]
) -> dict[str, int]:
    """With the seats, if they stand beside them."""
    shared = [at for at, cells in free.items() if len(set(cells)) < len(cells) and at not in taken]
    numbers = [at for at in free if _mostly(lines, at, tables.number_in)]
    # A table's guests tend to stand together, and a column of ones counts tickets.
    likely = sorted(
        (at for at in numbers if at in shared or _mostly(lines, at, tables.headed)),
        key=lambda at: (len(set(free[at])) == 1, _is_scattered(free[at])),
    )
    if not numbers and len(free) == 2:
        likely = [at for at in shared if not any(map(names.is_about_food, free[at]))]
    if not likely:
        return {}
    table = likely[0]
    seats = [at for at in numbers if abs(at - table) == 1 and _are_seats(lines, table, at)]
    return {TABLE: table, SEAT: seats[-1]} if seats else {TABLE: table}


def chosen(choices: Choices, lines: Sequence[Line]) -> tuple[Columns, int]:
    """The organiser's columns, with the rest worked out; and how many lines precede the guests."""
    said = {NAME: choices.names, LAST: choices.surnames, TABLE: choices.tables, SEAT: choices.seats}
    said = {holds: words.name_key(words.tidy(text)) for holds, text in said.items() if text}
    top = _header_among(lines, set(said.values()))
    columns = Columns() if top is None else headed(lines[top], lines[top + 1 :])
    start = _first_wide(lines) if top is None else top + 1
    known = {letter(at).lower(): at for at in range(MOST_COLUMNS)}
    known |= {words.name_key(cell): at for at, cell in enumerate(columns.header) if cell}
    if missing := [text for text in said.values() if text not in known]:
        raise BadPlan(
            f"it has no column headed {brief(missing[0])}. Give a heading, or a letter such as B"
        )
    at = {holds: known[text] for holds, text in said.items()}
    replaced = {*at, *(NAMES if NAME in at else ())}
    kept = {h: c for h, c in columns.at.items() if h not in replaced and c not in at.values()}
    columns.at = kept | at
    columns.others = {c: holds for c, holds in columns.others.items() if c not in at.values()}
    columns.rivals = {holds: c for holds, c in columns.rivals.items() if holds in kept}
    _guess(lines[start:], columns)
    if top is None and lines and _heads_tables(lines[start:], columns.at.get(TABLE)):
        columns.header, start = lines[start].cells, start + 1
    return columns, start


def _first_wide(lines: Sequence[Line]) -> int:
    """The first line that is no title."""
    return next((at for at, line in enumerate(lines) if len(line.filled) > 1), 0)


def _header_among(lines: Sequence[Line], said: set[str]) -> int | None:
    for at, line in enumerate(lines):
        if said & {words.name_key(cell) for cell in line.cells if len(cell) > 1}:
            return at
    for at, line in enumerate(lines[: _first_wide(lines) + 1]):
        if any(headings.is_plain(cell, *NAMES, TABLE) for cell in line.cells):
            return at
    return next((at for at, line in enumerate(lines) if is_header(line, plainly=True)), None)


def _heads_tables(lines: Sequence[Line], at: int | None) -> bool:
    """Whether the first line has a heading of the organiser's own above the tables."""
    first, *rest = (line.at(at) for line in lines)
    return bool(first) and tables.number_in(first) is None and first not in rest


def _mostly(lines: Sequence[Line], at: int, test: Callable[[str], object]) -> bool:
    cells = [cell for line in lines[:SAMPLE] if (cell := line.at(at))]
    return sum(bool(test(cell)) for cell in cells) * 2 > len(cells)


def _is_yes_or_no(cell: str) -> bool:
    return replies.is_yes(cell) or replies.is_no(cell)


def _is_a_name(cell: str) -> bool:
    other = tables.number_in(cell) or names.is_about_food(cell) or headings.is_plain(cell, SEAT)
    return names.looks_like_one(cell) and not other


def _is_scattered(cells: list[str]) -> bool:
    return len(list(groupby(cells))) > len(set(cells))


def _are_seats(lines: Sequence[Line], table: int, at: int) -> bool:
    chairs = [(line.at(table), words.seat(line.at(at)) or 0) for line in lines if line.at(at)]
    running = len({seat for _, seat in chairs}) == len(chairs)  # the list's own numbering
    fitting = all(1 <= seat <= MOST_CHAIRS for _, seat in chairs)
    return fitting and not running and len(set(chairs)) == len(chairs)
