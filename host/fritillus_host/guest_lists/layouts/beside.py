"""What the rest of a guest's row says: whether they are coming, and whom they bring."""

import re

from fritillus_host.guest_lists import names, replies
from fritillus_host.guest_lists.headings import COMPANION, PARTY, REMARK, REPLY, WITHDRAWN
from fritillus_host.guest_lists.layouts.columns import Columns
from fritillus_host.guest_lists.layouts.mentions import Line, Mention
from fritillus_host.guest_lists.words import brief

_YES_AND = re.compile(r"^(?i:yes) ?[,:\u2013-] (?=[A-Z]\w+( [A-Z]\S+)*$)")  # "Yes - Finn Dale"


def heed(one: Mention, line: Line, columns: Columns) -> None:
    for at, cell in line.filled.items():
        holds = columns.others.get(at)
        if holds or at not in columns.at.values():
            _heed(one, cell, holds or ("" if columns.heading(at) else REMARK), columns.title(at))
    _add_companions(one, line, columns)


def _heed(one: Mention, cell: str, holds: str, title: str) -> None:
    agreed = replies.is_yes(cell) or re.match(r"\d+[-./]\d+[-./]", cell)  # or says on which day
    if (holds == REPLY and replies.is_no(cell)) or (holds == WITHDRAWN and agreed):
        one.leave_out(f"{brief(cell)} under {title}")
    elif holds == REMARK or (holds == WITHDRAWN and replies.says_gone(cell)):
        one.heed(cell)
    elif holds == PARTY and cell.isdecimal() and cell != "1":
        one.doubt(f"has {cell[:9]} under {title}, which was not taken as a number of chairs")
    elif (
        (holds == REPLY and (replies.is_unsure(cell) or replies.may_be_no(cell)))
        or (holds == WITHDRAWN and not replies.is_no(cell))
        or (not holds and replies.says_gone(cell))
    ):
        one.doubt(f"is seated, though it says {brief(cell)} under {title}")


def _add_companions(one: Mention, line: Line, columns: Columns) -> None:
    """One column may say yes or no, and others give the name, whole or in halves."""
    cells = {at: cell for at, cell in line.filled.items() if columns.others.get(at) == COMPANION}
    noes = {at for at, cell in cells.items() if replies.is_no(cell) or cell.lower() == "none"}
    named: list[str] = []
    unnamed = 0
    for at in sorted(cells.keys() - noes):
        cell, title = _YES_AND.sub("", cells[at]).lstrip("+"), columns.title(at)
        unusable = noes or at in line.row.struck or at in line.row.formulas
        if not named:
            one.companion_column = title
        if not unusable and (replies.is_yes(cell) or names.is_placeholder(cell)):
            unnamed = int(cell) if cell.isdecimal() and len(cell) == 1 else 1
        elif unusable or replies.is_unsure(cell) or not names.looks_like_one(cell):
            one.doubt(f"has {brief(cell)} under {title}, who was given no chair")
        elif named and any(half in title.lower() for half in ("last", "surname")):
            named[-1] += f" {cell}"
        else:
            named += [name for listed in names.listed_in(cell) for name in names.party(listed)]
    one.companions = named or names.guests_of(one.name, unnamed)
