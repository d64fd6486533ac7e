"""A guest to a row.

Each guest's table is in their row, or is given once above: in the first row of its guests, in a
row of its own, or as the sheet's title. Lists may stand side by side.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from fritillus_host.guest_lists import headings, names, replies, tables
from fritillus_host.guest_lists.headings import NAME, NAMES, SEAT, TABLE, TABLE_NAME
from fritillus_host.guest_lists.layouts import beside
from fritillus_host.guest_lists.layouts.columns import SAMPLE, Columns, headed, is_header
from fritillus_host.guest_lists.layouts.mentions import NO_VALUE, Beneath, Line, Mention, mention
from fritillus_host.guest_lists.sheet import MOST_COLUMNS, Sheet, Unclear
from fritillus_host.guest_lists.words import brief


def side_by_side(header: Line, lines: Sequence[Line]) -> list[range]:
    """The columns of each list, where a header repeats itself across the sheet."""
    groups: list[dict[str, int]] = [{}]
    for at, cell in header.filled.items():
        for holds in (*NAMES, TABLE, SEAT):
            if headings.is_plain(cell, holds):
                if holds in groups[-1]:
                    groups.append({})
                groups[-1][holds] = at
    alike = len({tuple(header.cells[at].lower() for at in one.values()) for one in groups}) == 1
    if not all(one.keys() & NAMES and (alike or TABLE in one) for one in groups):
        return [range(MOST_COLUMNS)]
    above = [line for line in lines[:SAMPLE] if line.row.number < header.row.number]
    titles = [at for line in above for at, cell in line.filled.items() if tables.headed(cell)]
    starts = [
        min([*right.values(), *(at for at in titles if at > max(left.values()))])
        for left, right in pairwise(groups)
    ]
    return [range(start, stop) for start, stop in pairwise([0, *starts, MOST_COLUMNS])]


def within(line: Line, strip: range) -> Line:
    return line._replace(cells=[""] * strip.start + line.cells[strip.start : strip.stop])


class List:
    def __init__(self, sheet: Sheet, columns: Columns, notes: list[str]) -> None:
        self._sheet = sheet
        self._notes = notes
        self._columns = columns
        self._table = sheet.title if tables.headed(sheet.title) and TABLE not in columns.at else ""
        self._table_is_a_guests = False  # and so may be theirs alone
        self._beneath = Beneath()
        self._mentions: list[Mention] = []
        self._written: Counter[str] = Counter()  # how many guests have each table in their own row
        self._followers: list[Mention] = []  # guests given the table of the guest above

    def read(self, lines: Sequence[Line], start: int) -> Iterator[Mention]:
        """The guests begin at `start`. Above it, only a table's heading counts."""
        self._check_rivals(lines[start - 1] if start else None)
        for at, line in enumerate(lines):
            if not any(line.cells) or self._take_heading(line) or at < start:
                continue
            if not self._take_header(line, lines[at + 1 : at + SAMPLE]):
                yield from self._guest_in(line)
        self._check_followers()
        self._check_parties()

    def _check_rivals(self, header: Line | None) -> None:
        columns = self._columns
        for holds, at in columns.rivals.items():
            raise Unclear(
                f"{header.where if header else 'it'} has two columns for the {holds}, "
                f"{columns.title(columns.at[holds])} and {columns.title(at)}"
            )

    def _take_header(self, line: Line, below: Sequence[Line]) -> bool:
        if line.cells == self._columns.header:
            return True
        plain = [cell for cell in line.cells if headings.is_plain(cell, *NAMES, TABLE, SEAT)]
        if len(plain) < 2 or not is_header(line, plainly=True):  # a guest may be called "Guest"
            return False
        columns = headed(line, below)
        if TABLE in self._columns.at and TABLE not in columns.at:
            return False
        self._columns = columns
        self._check_rivals(line)
        return True

    def _take_heading(self, line: Line) -> bool:
        filled = list(line.filled.values())
        alone = all(cell.isdigit() or names.is_total(cell) for cell in filled[1:])
        heading = line.at(self._columns.at.get(NAME))
        if alone and not tables.headed(heading):
            heading = filled[0]
            if filled[1:] and heading == line.at(self._columns.at.get(TABLE)):
                return False
        table = tables.headed(heading)
        if not table or (table.number is None and not alone):
            return False
        if table.number is None and filled[1:] and TABLE in self._columns.at:
            return False  # a guest called "Ann Table"
        self._table, self._table_is_a_guests, self._beneath = heading, False, Beneath()
        return True

    def _guest_in(self, line: Line) -> Iterator[Mention]:
        at = self._columns.at
        table = self._table_in(line)
        one = self._named_in(line)
        if names.is_total(table):
            self._notes.append(f"Left out as a total: {line.where}.")
            return
        if table and not (one and one.left_out == "a total"):
            self._table, self._table_is_a_guests = table, bool(one)
            if line.after_blank:
                self._beneath = Beneath()
        if not one:
            return
        # A dash or "n/a" for the table says that there is none, where a blank says "as above".
        dashed = TABLE in at and "".join(line.row.cells[at[TABLE] : at[TABLE] + 1]).strip()
        one.table = table or ("" if dashed else self._table)
        one.seat = line.at(at.get(SEAT))
        if table:
            self._written[table] += 1
            self._check_table(one, line)
        elif not self._beneath.admits(one, line.after_blank):
            return
        elif self._table_is_a_guests and not dashed:
            self._followers.append(one)
        beside.heed(one, line, self._columns)
        self._check_cell(one, line)
        self._mentions.append(one)
        yield one

    def _table_in(self, line: Line) -> str:
        table, name = (line.at(self._columns.at.get(holds)) for holds in (TABLE, TABLE_NAME))
        number = tables.number_in(table)
        if name and number is not None and tables.number_in(name) is None:
            return f"Table {number}: {name[: tables.LONGEST_NAME]}"
        return table or name

    def _named_in(self, line: Line) -> Mention | None:
        at = {holds: self._columns.at.get(holds) for holds in NAMES}
        if at[NAME] in line.row.formulas and all(column is not None for column in at.values()):
            at[NAME] = None  # it only joins the other two
        name = names.full_name(*map(line.at, at.values()))
        used = [column for column in at.values() if column is not None and line.at(column)]
        return mention(line, used, name) if name else None

    def _check_table(self, one: Mention, line: Line) -> None:
        at = self._columns.at.get(TABLE)
        if self._beneath.other_list:
            one.leave_out(f"listed under {brief(self._beneath.other_list)}")
        if replies.says_gone(one.table):
            one.heed(one.table)
        if at in line.row.formulas or self._columns.at.get(SEAT) in line.row.formulas:
            one.refuse(f"has {NO_VALUE}")
        if at in line.row.struck:
            one.doubt("is seated, though the table is struck out")

    def _check_cell(self, one: Mention, line: Line) -> None:
        """Under "Guests" or "Names", one cell may hold a whole table."""
        header, at = self._columns.header, self._columns.at.get(NAME)
        if self._sheet.separator and header and any(line.cells[len(header) :]):
            one.refuse(
                f"has more cells than the header. If a name holds {self._sheet.separator!r}, "
                "put it in quotation marks"
            )
        if at is None or not line.at(at) or one.seat:  # a seat is one guest's, however it wraps
            return
        listed = names.listed_in(line.row.cells[at])
        is_plural = self._columns.heading(at).lower().endswith("s")
        if is_plural and len(listed) > 1 and line.at(at).endswith(one.name):
            one.party = listed
        else:
            one.check_is_one(line.row.cells[at])

    def _check_parties(self) -> None:
        """Where a table has other rows too, a cell's lines may as well be one wrapped name."""
        rows = Counter(one.table for one in self._mentions)
        for one in self._mentions:
            if one.party and rows[one.table] > 1:
                if len(one.party) > 2 or "," not in one.name:  # else "de Vere, Ann Marie"
                    one.refuse_as_several()
                one.party = []
        if first := next((one for one in self._mentions if one.party), None):
            self._notes.append(f"Each name in a cell was taken as a guest, from {first.where} on.")

    def _check_followers(self) -> None:
        """A blank means "as above" only in a plan that never writes a table twice."""
        followers = [one for one in self._followers if not one.left_out]
        if followers and max(self._written.values()) > 1:
            for one in followers:
                one.table = ""
        elif followers:
            where = followers[0].where
            self._notes.append(f"Guests with a blank table took the one above, from {where} on.")
