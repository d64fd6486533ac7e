"""Which of a file's sheets hold the plan."""

import re
from collections import defaultdict
from collections.abc import Callable

from fritillus_host.guest_lists import layouts, replies, tables
from fritillus_host.guest_lists.choices import Choices
from fritillus_host.guest_lists.layouts.mentions import Mention
from fritillus_host.guest_lists.layouts.page import Page
from fritillus_host.guest_lists.sheet import MOST_GUESTS, TOO_MANY, BadPlan, Unclear
from fritillus_host.guest_lists.words import brief, name_key
from fritillus_host.messages.wording import some

_THE_PLAN = re.compile(r"((seating|table) ?)?plan|seating|tables|guests|guest ?list", re.I)


def chosen(pages: list[Page], title: str) -> list[Page]:
    named = [page for page in pages if name_key(page.sheet.title) == name_key(title)]
    if title and not named:
        titles = some([brief(page.sheet.title) for page in pages if page.sheet.title], 10)
        others = f"Choose from {titles}" if titles else "Only a workbook has sheets"
        raise BadPlan(f"it has no sheet called {brief(title)}. {others}")
    return named if title else pages


def mentions_on(pages: list[Page], choices: Choices, notes: list[str]) -> list[Mention]:
    """Sheets may share the tables out, or repeat each other, but not contradict each other."""
    ways = [layouts.as_chosen] if choices.layout or choices.name_columns else layouts.WAYS
    read = next(filter(None, (_read(pages, way, choices) for way in ways)), [])
    read = [page for page in read if not replies.heads_another_list(page.sheet.title)] or read
    seating = [page for page in read if any(one.table for one in page.mentions)]
    if not read or not seating or layouts.as_chosen in ways:  # columns are those of one sheet
        seating = read[:1]
    main = max(seating, key=_standing, default=None)
    kept = [page for page in seating if main and not _is_about_the_guests_of(main, page, notes)]
    mentions: list[Mention] = []
    owners: dict[object, tuple[str, list[str]]] = {}  # by table: its sheet's title, and its names
    for page in kept:
        notes += page.notes
        mentions += [one for one in page.mentions if _table(one) not in owners]
        for table, seated in _by_table(page).items():
            title, known = owners.setdefault(table, (page.sheet.title, seated))
            if known != seated:
                raise Unclear(
                    f'sheets "{title}" and "{page.sheet.title}" seat table {table} differently'
                )
    if len(pages) > 1 and kept:
        titles = ", ".join(f'"{page.sheet.title}"' for page in kept)
        notes.append(f"Of {len(pages)} sheets, the plan was found on {titles}.")
    return mentions


def _read(pages: list[Page], way: Callable[[Page, Choices], None], choices: Choices) -> list[Page]:
    """A sheet that cannot be read counts only if no other can."""
    faults = []
    for page in (page for page in pages if page.opening):
        try:
            way(page, choices)
        except BadPlan as fault:
            if way in layouts.WAYS[:-1] or page.mentions:
                raise
            faults.append(fault)
        if sum(len(one.mentions) for one in pages) > 10 * MOST_GUESTS:
            raise BadPlan(TOO_MANY)
    read = [page for page in pages if page.mentions]
    has_tables = any(one.table for page in read for one in page.mentions)
    if faults and not (read if way is layouts.as_chosen else has_tables):
        raise faults[0]
    return read


def _standing(page: Page) -> tuple[bool, int]:
    return bool(_THE_PLAN.fullmatch(page.sheet.title)), len(page.mentions)


def _is_about_the_guests_of(main: Page, page: Page, notes: list[str]) -> bool:
    """As a sheet of diets is: it repeats some of the guests, to say something more of them."""
    planned = {name_key(one.name): _table(one) for one in main.mentions}
    repeated = sum(name_key(one.name) in planned for one in page.mentions)
    if page is main or repeated * 2 <= len(page.mentions):
        return False
    odd = [o for o in page.mentions if o.table and planned.get(name_key(o.name)) != _table(o)]
    says_more = set(page.header) - {"", *main.header}
    is_lesser = _standing(page) < _standing(main)
    if not is_lesser or not (says_more or 1 < len(page.mentions) <= len(main.mentions) / 2):
        if odd and not _by_table(page).keys() & _by_table(main).keys():
            raise Unclear(f'sheets "{main.sheet.title}" and "{page.sheet.title}" disagree')
        return False
    if odd:
        who = some([brief(one.name) for one in odd], 10)
        notes.append(f'Sheet "{page.sheet.title}" was passed over, but differs about {who}.')
    return True


def _table(one: Mention) -> object:
    return tables.number_in(one.table) or name_key(one.table)


def _by_table(page: Page) -> dict[object, list[str]]:
    seated = defaultdict(list)
    for one in page.mentions:
        if one.table and not one.left_out:
            seated[_table(one)].append(one.name)
    return {table: sorted(listed) for table, listed in seated.items()}
