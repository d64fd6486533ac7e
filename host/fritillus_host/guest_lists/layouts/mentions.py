"""What every layout is read from, and what it is read into."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from fritillus_host.guest_lists import names, replies
from fritillus_host.guest_lists.sheet import Row
from fritillus_host.guest_lists.words import brief

NO_VALUE = "a formula with no value. Open the file in a spreadsheet program, and save it again"

_A_TABLE = re.compile(r"\b(tables?|tisch)\b", re.IGNORECASE)
_GARBLED = re.compile("\ufffd|â€|Ã[\xa1-\xbf]|[\xc0-\xff]{5}")
_REFERS = re.compile(r"\b[A-Z]{1,3}\$?[1-9]|[A-Z]:\$?[A-Z]|\[")
_ASIDE = re.compile(r"(?:[(\[]| [-\u2013\u2014] )([^()\[\]]+)[)\]]?$")


class Line(NamedTuple):
    """A row that holds something."""

    row: Row
    cells: list[str]  # each on one line, and empty if it held only a dash or the like
    where: str  # "row 7"
    after_blank: bool

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> dict[int, str]:
        return {at: cell for at, cell in enumerate(self.cells) if cell}


@dataclass
class Mention:
    """A cell that stands where a guest's name would, with all that the sheet says of it."""

    where: str
    name: str
    table: str = ""  # as written, like the seat
    seat: str = ""
    numbered: int | None = None  # in a list, which may or may not count the seats
    key: str = ""  # which the organiser's amendments go by
    party: list[str] = field(default_factory=list)  # the guests, if the cell lists several
    companions: list[str] = field(default_factory=list)  # from a plus-one column
    companion_column: str = ""
    set_apart: bool = False  # by a blank row, from the guests whose table they are given
    sent_to: int | None = None  # by the organiser, in place of the table
    left_out: str = ""  # why
    fault: str = ""
    doubts: list[str] = field(default_factory=list)

    def leave_out(self, why: str) -> None:
        self.left_out = self.left_out or why

    def refuse(self, fault: str) -> None:
        self.fault = self.fault or f"{self.where} {fault}"

    def doubt(self, words: str) -> None:
        self.doubts.append(f"{brief(self.name)} ({self.where}) {words}.")

    def heed(self, remark: str) -> None:
        """Something that is written beside the name."""
        if replies.says_gone(remark):
            self.leave_out(f"marked {brief(remark)}")
        elif replies.hints_gone(remark):
            self.doubt(f"is seated, though the row says {brief(remark)}")

    def check_is_one(self, written: str) -> None:
        if names.is_wrapped_party(written):
            self.refuse_as_several()

    def refuse_as_several(self) -> None:
        self.refuse(
            "seems to have several names in one cell. "
            "Give each guest a row, with the name on one line"
        )


class Beneath:
    """The cells beneath a table's heading or first guest, which need not all be its guests."""

    def __init__(self) -> None:
        self.other_list = ""  # the heading of a waiting list or the like, once one has begun

    def admits(self, one: Mention, after_blank: bool) -> bool:
        """False for a cell that only heads another list."""
        one.set_apart = after_blank
        heads = replies.heads_another_list(one.name)
        if heads and (after_blank or one.name.endswith(":")):
            self.other_list = one.name
            return False
        if self.other_list:
            one.leave_out(f"listed under {brief(self.other_list)}")
        elif _A_TABLE.search(one.name):
            one.refuse(
                f"has {brief(one.name)}, which does not name one table. "
                'Write it as "Table 7" or "Table 7: Olympus", or remove the row'
            )
        elif heads or (after_blank and names.is_footer(one.name)):
            one.refuse(
                f"has {brief(one.name)}, which does not look like a guest of the table above. "
                "Remove the row, and any names under it that have no table"
            )
        return True


def mention(line: Line, columns: Sequence[int], text: str, table: str = "") -> Mention:
    """`text` is the name that these columns of the line hold."""
    name, numbered = names.unlisted(text)
    one = Mention(line.where, name or text, table, "", numbered)
    if line.row.hidden:
        one.leave_out("in a hidden row")
    if any(at in line.row.struck for at in columns):
        one.leave_out("struck out")
    if not name or names.is_placeholder(name):
        one.leave_out("only a placeholder")
    if names.is_total(name):
        one.leave_out("a total")
    if any(at in line.row.formulas for at in columns):
        if _REFERS.search(name):
            one.refuse(f"has {NO_VALUE}")
        one.doubt(f"is taken as a name, but may be {NO_VALUE}")
    if names.is_failed_formula(name):
        one.refuse(f"has {name[:40]}, a formula's error, for a name. Type the name in")
    if _GARBLED.search(name):
        one.refuse(f"has {brief(name)}, which is garbled. Retype it, or save the file as UTF-8")
    if aside := _ASIDE.search(name):
        one.heed(aside[1])
    if name.endswith("?") or re.search(r"\b(tb[acd]|maybe)\b", name, re.IGNORECASE):
        one.doubt("is seated, but may not be settled")
    return one
