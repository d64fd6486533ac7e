"""Which column of a list holds what: by its heading, its shape, or the organiser's word."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median_high

from fritillus.play.seating import MOST_CHAIRS
from fritillus_host.guest_lists import headings, replies, tables, words
from fritillus_host.guest_lists.choices import NONE, Choices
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
from fritillus_host.guest_lists.layouts import shapes
from fritillus_host.guest_lists.layouts.mentions import Line
from fritillus_host.guest_lists.sheet import MOST_COLUMNS, BadPlan, Unclear, letter
from fritillus_host.guest_lists.words import brief
from fritillus_host.messages.wording import some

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

    def notes(self, lines: Sequence[Line]) -> list[str]:
        """A column that is not understood may be the one that says who is coming."""
        taken = [f"{self.title(self.at[h])} as the {h}" for h in _ONE_EACH if h in self.at]
        unread = {at: cells for at, cells in self.free(lines).items() if shapes.repeats(cells)}
        titles = some([self.title(at) for at in unread], 8) if unread else ""
        noes = any(replies.is_no(cell) for cells in unread.values() for cell in set(cells))
        told = [f"Took {', '.join(taken)}."] * self.guessed
        return told + [f"Nothing was read from {titles}."] * bool(noes or (told and unread))

    def free(self, lines: Sequence[Line]) -> shapes.Cells:
        used = {*self.at.values(), *self.others}
        return {at: cells for at, cells in shapes.by_column(lines).items() if at not in used}


def is_header(line: Line, plainly: bool) -> bool:
    """Whether it heads names. A title or a guest's row may have the word "name" in it too."""
    found = {at: one for at, cell in line.filled.items() if (one := headings.meaning(cell))}
    alone = len(line.filled) == 1 and line.row.number > 1
    if plainly or alone or any(map(tables.number_in, line.cells)):
        found = {at: one for at, one in found.items() if one.sureness == PLAIN}
    a_summary = any(line.at(at + 1).isdigit() for at in found)  # "Guests, 96, Tables, 16"
    return any(one.holds in NAMES for one in found.values()) and not a_summary


def headed(header: Line, below: Sequence[Line]) -> Columns:
    columns = Columns(header.cells)
    cells = {at: [line.at(at) for line in below[:SAMPLE]] for at in header.filled}
    candidates = defaultdict(list)
    for at, cell in header.filled.items():
        if (found := headings.meaning(cell)) and _fits(*found, cells[at]):
            candidates[found.holds].append((found.sureness, at))
    for one in candidates[NAME][:] if candidates[NAME][1:] else ():
        # "Guests" may count a party, and "Guest" say yes or no.
        counts = shapes.mostly(cells[one[1]], str.isdigit)
        if counts or shapes.mostly(cells[one[1]], lambda c: replies.is_yes(c) or replies.is_no(c)):
            candidates[NAME].remove(one)
            columns.others[one[1]] = PARTY if counts else COMPANION
    if any(shapes.are_whole(cells[at]) for at in cells if not headings.meaning(header.at(at))):
        candidates[NAME] = [one for one in candidates[NAME] if one[0] != WEAK]  # a buyer's
    surest = {holds: min(candidates[holds], default=(WEAK + 1,))[0] for holds in NAMES}
    halves = max(surest[FIRST], surest[LAST])  # "Your first name" belongs with "Surname"
    needed = {NAME: min(surest.values())}
    needed[FIRST] = needed[LAST] = halves if halves < min(surest[NAME], WEAK) else needed[NAME]
    for holds, found_at in candidates.items():
        if holds not in _ONE_EACH:
            columns.others |= {at: holds for _, at in found_at}
            continue
        fitting = [one for one in sorted(found_at) if one[0] <= needed.get(holds, WEAK)]
        if holds == NAME:  # whoever bought several tickets is repeated
            fitting.sort(key=lambda one: (one[0], one[0] and -shapes.variety(cells[one[1]])))
        if fitting:
            (sureness, columns.at[holds]), *rest = fitting
            columns.guessed |= sureness != PLAIN
            if rest and rest[0][0] == PLAIN:
                columns.rivals[holds] = rest[0][1]
    if TABLE_NAME in columns.at and TABLE not in columns.at:
        columns.at[TABLE] = columns.at.pop(TABLE_NAME)
    columns.rivals.pop(TABLE_NAME, None)
    return columns


def _fits(holds: str, sureness: int, cells: list[str]) -> bool:
    """A "Place" may be a town, and a "Tier name" is nobody's."""
    if sureness == PLAIN:
        return True
    if holds == SEAT:
        return shapes.mostly(cells, lambda cell: 1 <= (words.seat(cell) or 0) <= MOST_CHAIRS)
    if holds == TABLE:
        return shapes.mostly(cells, tables.written)
    return holds != NAME or shapes.variety(cells) > 0.5


def chosen(choices: Choices, lines: Sequence[Line]) -> tuple[Columns, int]:
    """The organiser's columns, with the rest worked out; and how many lines precede the guests."""
    said = {NAME: choices.names, LAST: choices.surnames, TABLE: choices.tables, SEAT: choices.seats}
    said = {holds: words.name_key(words.tidy(text)) for holds, text in said.items() if text}
    columns, start = _header_among(lines[:SAMPLE], set(said.values()))
    known = {letter(at).lower(): at for at in range(MOST_COLUMNS)} | {NONE: MOST_COLUMNS}
    known |= {words.name_key(cell): at for at, cell in enumerate(columns.header) if cell}
    if missing := [text for text in said.values() if text not in known]:
        raise BadPlan(
            f"it has no column headed {brief(missing[0])}. Give a heading, or a letter such as B"
        )
    at = {holds: known[text] for holds, text in said.items()}
    replaced = {*at, *(NAMES if NAME in at else ())}
    kept = {h: c for h, c in columns.at.items() if h not in replaced and c not in at.values()}
    understood = bool(columns.at)
    columns.at = kept | at
    columns.others = {c: holds for c, holds in columns.others.items() if c not in at.values()}
    columns.rivals = {holds: c for holds, c in columns.rivals.items() if holds in kept}
    _complete(columns, lines[start:], understood, bool(choices.share))
    columns.at = {holds: c for holds, c in columns.at.items() if c < MOST_COLUMNS}
    return columns, start


def _complete(columns: Columns, lines: Sequence[Line], understood: bool, sharing: bool) -> None:
    """Fills in the names and the tables by the shape of the columns that are unexplained."""
    headed, columns.guessed = bool(columns.header), True
    if by_shape := not columns.at.keys() & {NAME, FIRST}:
        columns.at |= shapes.names_among(columns.free(lines), headed)
    if columns.has_names and TABLE not in columns.at and not (headed and sharing):
        free = columns.free(lines)
        if sharing:  # some guests have no table, so words that everyone has are something else
            free = {at: c for at, c in free.items() if "" in c or tables.number_in(c[0])}
        if not understood:
            columns.at |= shapes.tables_among(free, headed)
        elif any(map(shapes.count_tables, free.values())):
            raise Unclear(shapes.WHICH_TABLES)
    if by_shape and (at := columns.at.get(NAME)) is not None:
        beside = shapes.mostly(columns.free(lines).get(at + 1, ()), shapes.is_a_name)
        if beside and not shapes.are_whole(line.at(at) for line in lines):
            raise Unclear(f"it is not clear whether {columns.title(at + 1)} holds surnames")


def _header_among(lines: Sequence[Line], said: set[str]) -> tuple[Columns, int]:
    """What the header says, if there is one, and where the guests begin."""
    usual = max(1, median_high(len(line.filled) for line in lines) / 2)
    wide = next((at for at, line in enumerate(lines) if len(line.filled) > usual), 0)
    numbered = list(enumerate(lines))
    tops = [at for at, line in numbered if said & {words.name_key(c) for c in line.cells if c[1:]}]
    tops += [at for at, line in numbered[wide : wide + 1] if is_header(line, plainly=False)]
    tops += [at for at, line in numbered if is_header(line, plainly=True)]
    tops += [at for at, line in numbered[: wide + 3] if is_header(line, plainly=False)]
    if not tops and not shapes.is_header(lines[wide], lines[wide + 1 :]):
        return Columns(), wide
    top = (tops or [wide])[0]
    return headed(lines[top], lines[top + 1 :]), top + 1
