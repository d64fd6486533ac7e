"""Which of a file's sheets hold the plan."""

import re
from collections import defaultdict

from fritillus_host.guest_lists import layouts, names, replies, tables
from fritillus_host.guest_lists.choices import Choices
from fritillus_host.guest_lists.layouts.mentions import Mention
from fritillus_host.guest_lists.layouts.page import Page
from fritillus_host.guest_lists.sheet import MOST_GUESTS, TOO_MANY, BadPlan
from fritillus_host.guest_lists.words import brief, name_key
from fritillus_host.messages.wording import some

_ANOTHER_MATTER = re.compile(r"cater|kitchen|drink|wine|payment|access|transport|taxi", re.I)


def chosen(pages: list[Page], title: str) -> list[Page]:
    named = [page for page in pages if name_key(page.sheet.title) == name_key(title)]
    if title and not named:
        titles = some([brief(page.sheet.title) for page in pages if page.sheet.title], 10)
        others = f"Choose from {titles}" if titles else "Only a workbook has sheets"
        raise BadPlan(f"it has no sheet called {brief(title)}. {others}")
    return named if title else pages


def mentions_on(pages: list[Page], choices: Choices, notes: list[str]) -> list[Mention]:
    """Sheets may share the tables out, or repeat each other, but not contradict each other."""
    read = _read(pages, choices)
    main = max(read, key=lambda page: (not _is_aside(page), len(page.mentions)), default=None)
    kept = [page for page in read if main and not _is_about_the_guests_of(main, page, notes)]
    mentions: list[Mention] = []
    owners: dict[object, tuple[str, list[str]]] = {}  # by table: its sheet's title, and its names
    for page in kept:
        notes += page.notes
        mentions += [one for one in page.mentions if _table(one) not in owners]
        for table, seated in _by_table(page).items():
            title, known = owners.setdefault(table, (page.sheet.title, seated))
            if known != seated:
                raise BadPlan(
                    f'sheets "{title}" and "{page.sheet.title}" seat table {table} differently. '
                    "Say which is the plan, or delete or hide the other"
                )
    if len(pages) > 1 and kept:
        titles = ", ".join(f'"{page.sheet.title}"' for page in kept)
        notes.append(f"Of {len(pages)} sheets, the plan was found on {titles}.")
    return mentions


def _read(pages: list[Page], choices: Choices) -> list[Page]:
    """The pages that mention guests, found in the surest way that finds any."""
    if choices.layout or choices.name_columns:
        return _read_as_chosen(pages, choices)
    for way in layouts.WAYS:
        for page in pages:
            way(page)
            if sum(len(one.mentions) for one in pages) > 10 * MOST_GUESTS:
                raise BadPlan(TOO_MANY)
            if page.mentions and way is layouts.names_alone:
                break
        if read := [page for page in pages if page.mentions]:
            return read
    return []


def _read_as_chosen(pages: list[Page], choices: Choices) -> list[Page]:
    """Columns are those of one sheet: the first that has them."""
    faults = []
    for page in pages:
        try:
            layouts.as_chosen(page, choices)
        except BadPlan as fault:
            faults.append(fault)
        if page.mentions:
            return [page]
    if faults:
        raise faults[0]
    return []


def _is_aside(page: Page) -> bool:
    title = page.sheet.title
    if tables.headed(title):
        return False
    other = replies.heads_another_list(title) or _ANOTHER_MATTER.search(title)
    return bool(other) or names.is_about_food(title)


def _is_about_the_guests_of(main: Page, page: Page, notes: list[str]) -> bool:
    """As a sheet of diets is: it repeats some of the guests, to say something more of them."""
    if page is main:
        return False
    if replies.heads_another_list(page.sheet.title):
        return True
    planned = {name_key(one.name): _table(one) for one in main.mentions}
    repeated = sum(name_key(one.name) in planned for one in page.mentions)
    says_more = len(page.mentions) < len(main.mentions) and set(page.header) - {"", *main.header}
    if not (_is_aside(page) and repeated) and not (says_more and repeated * 2 > len(page.mentions)):
        return False
    odd = [
        one for one in page.mentions if one.table and planned.get(name_key(one.name)) != _table(one)
    ]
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
