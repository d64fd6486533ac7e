"""From what the sheets mention, and the organiser's amendments, to a plan's entries."""

import hashlib
import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise

from fritillus.play.seating import MOST_CHAIRS, MOST_TABLES
from fritillus_host.guest_lists import names, words
from fritillus_host.guest_lists.choices import Amendment
from fritillus_host.guest_lists.draft import Entry, LeftOut, Plan, Remark
from fritillus_host.guest_lists.layouts.mentions import Mention
from fritillus_host.guest_lists.tables import Numbering
from fritillus_host.guest_lists.words import brief, name_key
from fritillus_host.messages.wording import some


def enter(plan: Plan, mentions: list[Mention]) -> None:
    _drop_bare_numbers(mentions)
    _seat_as_numbered(mentions)
    listed = Counter(name_key(one.name) for one in mentions)
    choices = plan.choices = replace(plan.choices, amendments=_give_keys(plan, mentions, listed))
    for one in mentions:
        plan.cells[one.key] = "\n".join(one.party) or one.name
        if one.key in choices.amendments:
            _amend(one, choices.amendments[one.key])
        elif not one.left_out:
            _gather(one, listed, plan)
        if one.left_out:
            plan.left_out.append(LeftOut(one.name, one.where, one.left_out, one.key))
    coming = [one for one in mentions if not one.left_out]
    wanted = {one.table for one in coming if not one.sent_to}
    numbering = Numbering(one.table for one in mentions if one.table in wanted)
    plan.table_names, plan.unnumbered = numbering.names, numbering.given
    for one in coming:
        if not (one.table or one.sent_to or one.fault):
            plan.waiting[one.key] = one.party
            one.seat = one.seat if one.key in choices.amendments else ""
            one.sent_to = choices.shared.get(one.key)
        _enter(plan, one, one.sent_to or numbering.numbers.get(one.table))
    _note_stragglers(plan, coming)


def _give_keys(plan: Plan, mentions: list[Mention], listed: Counter[str]) -> dict[str, Amendment]:
    """An amendment follows a name to another row or table, but not if they have since declined."""
    amendments = dict(plan.choices.amendments)
    by_name = {key.split("-")[0]: key for key in amendments}
    seen: Counter[str] = Counter()
    for one in mentions:
        name, table = (_digest(name_key(text)) for text in (one.name, one.table + one.left_out))
        seen[name + table] += 1
        one.key = f"{name}-{table}-{seen[name + table]}"
        unique = listed[name_key(one.name)] == 1 and not names.is_placeholder(one.name)
        if unique and not one.left_out and name in by_name and one.key not in amendments:
            amendments[one.key] = amendments.pop(by_name[name])
    return amendments


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _drop_bare_numbers(mentions: list[Mention]) -> None:
    """ "1 Livia" is numbered only where the others are: one guest may be "50 Cent"."""
    found = [re.fullmatch(r"(\d{1,3}) (\D+)", one.name) for one in mentions]
    if len(found) > 1 and all(found):
        for one, parts in zip(mentions, filter(None, found), strict=True):
            one.name, one.numbered = parts[2], int(parts[1])


def _seat_as_numbered(mentions: list[Mention]) -> None:
    """Numbers beside a table's names are its seats if they start from one, and could be."""
    tables = defaultdict(list)
    for one in mentions:
        tables[one.table].append(one)
    for table, listed in tables.items():
        numbers = {one.numbered or 0 for one in listed}
        single = not any(
            one.seat or len(names.party(one.name)) > 1 for one in listed if one.numbered
        )
        fitting = len(numbers) == len(listed) and min(numbers) == 1 and max(numbers) <= MOST_CHAIRS
        if table and single and fitting:
            for one in listed:
                one.seat = str(one.numbered)


def _amend(one: Mention, amendment: Amendment) -> None:
    """The organiser has looked at this cell, so nothing about it is in doubt any more."""
    one.party, one.fault, one.doubts, one.set_apart = list(amendment.names), "", [], False
    one.left_out = "" if amendment.names else "as you chose"
    if amendment.table:
        one.sent_to, one.seat = amendment.table, ""
    if amendment.seat is not None:
        one.seat = str(amendment.seat or "")


def _gather(one: Mention, listed: Counter[str], plan: Plan) -> None:
    """Settles who comes in this cell's name. Whoever has a row of their own comes by that."""
    party = []
    for name in one.party or [one.name]:
        if names.is_placeholder(name):
            plan.left_out.append(LeftOut(name, one.where, "only a placeholder", one.key))
            continue
        several = [name] if one.seat or len(name) > words.LONGEST_NAME else names.party(name)
        if several[1:] and name_key(several[0]) not in listed:
            one.doubt(f"was given {len(several)} chairs: {some(several, MOST_CHAIRS)}")
            party += several
        else:
            party.append(name)
            if names.may_be_several(name):
                one.doubt("was given one chair, but may be more than one guest")
    if brought := [name for name in one.companions if name_key(name) not in listed]:
        one.doubt(f"brings {some(brought, MOST_CHAIRS)}, from the column {one.companion_column}")
    one.party = party + brought


def _enter(plan: Plan, one: Mention, table: int | None) -> None:
    seat = words.seat(one.seat) if one.seat else None
    if any(len(name) > words.LONGEST_NAME for name in one.party):
        one.refuse(f"has a name of over {words.LONGEST_NAME} characters. Shorten it")
    if table is None and not one.table:
        one.refuse(f"gives {brief(one.name)} no table. Add one, or remove the row")
    elif table is None:
        one.refuse(_not_a_number(one.table, "table", MOST_TABLES))
    if one.seat and not 1 <= (seat or 0) <= MOST_CHAIRS:
        one.refuse(_not_a_number(one.seat, "seat", MOST_CHAIRS))
    if one.fault or table is None:
        plan.faults.append(Remark(one.fault, one.key))
        return
    plan.doubts += [Remark(doubt, one.key) for doubt in one.doubts]
    for at, name in enumerate(one.party):
        entry = Entry(name, table, None if at else seat, one.where, one.key, bool(one.sent_to))
        plan.entries.append(entry)


def _not_a_number(cell: str, what: str, most: int) -> str:
    return f"has {brief(cell)} for the {what}. Write one number from 1 to {most}, such as 7 or VII"


def _note_stragglers(plan: Plan, coming: list[Mention]) -> None:
    """What follows a blank row at the foot of a plan may be no guest, however like a name it is."""
    tables = {entry.key: entry.table for entry in plan.entries}
    for before, one in pairwise(coming):
        if one.set_apart and one.key in tables and before.table == one.table == coming[-1].table:
            taken = f"was taken as a guest of table {tables[one.key]}"
            words = f"{brief(one.name)} ({one.where}) follows a blank row, and {taken}."
            plan.doubts.append(Remark(words, one.key))
