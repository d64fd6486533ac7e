"""Whether a plan's entries make sense together."""

import re
from collections import Counter, defaultdict
from difflib import get_close_matches

from fritillus.play.seating import MOST_CHAIRS
from fritillus_host.guest_lists.draft import Entry, LeftOut, Plan, Remark
from fritillus_host.guest_lists.words import brief, name_key
from fritillus_host.messages.wording import some

_MOST_NAMESAKES = 200  # telling them apart takes time that grows as their square
_FAR = 5  # a longer gap between tables' numbers may be a slip of the finger


def check(plan: Plan) -> None:
    _drop_repeats(plan)
    _count_namesakes(plan)
    check_seats(plan)
    _doubt_spellings(plan)
    _doubt_far_tables(plan)


def _drop_repeats(plan: Plan) -> None:
    """Namesakes in different seats are two guests, and in the same seat one."""
    kept = []
    seen: dict[tuple[str, int], dict[int | None, Entry]] = defaultdict(dict)
    for entry in plan.entries:
        seats = seen[name_key(entry.name), entry.table]
        if seats and (entry.seat is None or None in seats):
            words = (
                f'{next(iter(seats.values())).where} and {entry.where} both put "{entry.name}" at '
                f"table {entry.table}. Remove one, or give two guests each a seat or an initial"
            )
            plan.faults.append(Remark(words, entry.key))
        elif entry.seat in seats:
            why = f"a repeat of {seats[entry.seat].where}"
            plan.left_out.append(LeftOut(entry.name, entry.where, why, entry.key))
        else:
            seats[entry.seat] = entry
            kept.append(entry)
    plan.entries = kept


def _count_namesakes(plan: Plan) -> None:
    counts = Counter(name_key(entry.name) for entry in plan.entries)
    for entry in plan.entries:
        count = counts.pop(name_key(entry.name), 0)
        listed = f'"{entry.name}" is listed {count:,} times'
        if count > _MOST_NAMESAKES:
            words = f"{listed}, from {entry.where} on. Leave the name blank where a seat is empty"
            plan.faults.append(Remark(words))
        elif count > 1:
            plan.doubts.append(Remark(f"{listed}, and taken as {count} guests.", entry.key))


def check_seats(plan: Plan) -> None:
    for table, seated in plan.tables.items():
        if len(seated) > MOST_CHAIRS:
            words = (
                f"{seated[MOST_CHAIRS].where} is one guest too many for table {table}: it has "
                f"{len(seated)}, and a table seats {MOST_CHAIRS}. Move some to another"
            )
            plan.faults.append(Remark(words, seated[MOST_CHAIRS].key))
        taken: dict[int, Entry] = {}
        for entry in seated:
            if entry.seat and taken.setdefault(entry.seat, entry) is not entry:
                words = (
                    f"{taken[entry.seat].where} and {entry.where} both take seat {entry.seat} of "
                    f"table {table}. Change one"
                )
                plan.faults.append(Remark(words, entry.key))


def _doubt_spellings(plan: Plan) -> None:
    """ "Jupitor" for "Jupiter", and a guest whose surname is Table."""
    named = {
        plan.table_names[at]: seated for at, seated in plan.tables.items() if at in plan.unnumbered
    }
    fuller = [name for name, seated in named.items() if len(seated) > 1]
    for name, (guest, *others) in named.items():
        if re.fullmatch(r"(?!top|head|high|the )\w+ table", name, re.IGNORECASE):
            plan.doubts.append(Remark(f"{brief(name)} was taken as a table, and not as a guest."))
        for alike in () if others else get_close_matches(name, fuller, 1):
            alone = f"{brief(guest.name)} ({guest.where}) is alone at {brief(name)}"
            words = f"{alone}, which is much like {brief(alike)}."
            plan.doubts.append(Remark(words, guest.key))


def _doubt_far_tables(plan: Plan) -> None:
    """61 for 16."""
    runs: list[list[Entry]] = []
    for table, seated in plan.tables.items():
        if not runs or table - runs[-1][-1].table > _FAR:
            runs.append([])
        runs[-1] += seated
    longest = max(map(len, runs), default=0)
    for run in runs:
        numbers = sorted({entry.table for entry in run})
        if len(numbers) <= 2 and len(run) * 2 <= longest:
            for table in numbers:
                seated = [entry for entry in run if entry.table == table]
                who = some([f"{brief(entry.name)} ({entry.where})" for entry in seated], 3)
                words = f"Table {table} is far from the other tables' numbers. Check it for {who}."
                plan.doubts.append(Remark(words, seated[0].key))
