"""Finding the guests on a sheet, however it is laid out."""

import re
from collections.abc import Sequence
from dataclasses import replace

from fritillus_host.guest_lists import headings, names, tables
from fritillus_host.guest_lists.choices import Choices
from fritillus_host.guest_lists.headings import NAME, NAMES, TABLE, TABLE_NAME
from fritillus_host.guest_lists.layouts import blocks, columns, lists, rows
from fritillus_host.guest_lists.layouts.columns import SAMPLE, Columns
from fritillus_host.guest_lists.layouts.mentions import Line
from fritillus_host.guest_lists.layouts.page import Page
from fritillus_host.guest_lists.words import brief

_TABLE_AFTER = re.compile(r"(.+?)(?: [-\u2013\u2014] |: | \(| )((?:table )?\d{1,3})\)?", re.I)


def as_chosen(page: Page, choices: Choices) -> None:
    if choices.layout == "rows":
        page.keep(rows.headed(page.lines) or rows.read(page.lines, surely=True))
    elif choices.layout == "columns":
        worded = any(map(blocks.worded, page.opening))
        heads = None if worded else blocks.bare(page.lines, surely=True)
        page.keep(blocks.read(page.lines, heads or blocks.worded))
    elif page.opening:
        found, start = columns.chosen(choices, page.opening)
        _read_guessed(page, found, page.lines, start)


def by_plain_headings(page: Page) -> None:
    numbered = any(tables.number_in(cell) for cell in _titles(page))
    if rows.headed(page.opening) is not None:
        page.keep(rows.headed(page.lines) or ())
    else:
        _by_headings(page, plainly=True, titled=numbered)


def by_wordy_headings(page: Page) -> None:
    """A form's questions, and tables that have only names."""
    _by_headings(page, plainly=False, titled=len(_titles(page)) > 1)


def _by_headings(page: Page, plainly: bool, titled: bool) -> None:
    opening = page.opening
    headers = [at for at, line in enumerate(opening) if _is_header(line, plainly)]
    whole = [at for at in headers if TABLE in _columns_at(opening, at, plainly).at]
    if whole:
        _read_lists(page, whole[0])
    elif headers and (
        tables.headed(page.sheet.title) or (titled and _over_lists(page, headers[0]))
    ):
        _read_lists(page, headers[0])
    elif titled and rows.fits(opening):
        page.keep(rows.read(page.lines))
    elif titled and not _each_has_a_table(opening):
        page.keep(blocks.read(page.lines, blocks.worded))


def by_contents(page: Page) -> None:
    """With no headings to go by."""
    opening = page.opening
    headed = any(_is_header(line, plainly=False) for line in opening[:3])
    if not headed and (heads := blocks.bare(opening, surely=False)):
        page.notes.append("The word above each group of names was taken as its table.")
        page.keep(blocks.read(page.lines, heads))
    elif not headed and rows.fits(opening):
        page.notes.append("Each row was taken as a table, followed by its guests.")
        page.keep(rows.read(page.lines))
    else:
        if sum(bool(_table_after(line)) for line in opening) > 0.7 * len(opening):
            page.lines[:] = [_table_after(line) or line for line in page.lines]
            opening = page.lines[:SAMPLE]
        found, start = columns.chosen(Choices(), opening)
        understood = not found.header or _is_known(found.header)
        has_tables = TABLE in found.at or tables.headed(page.sheet.title)
        if found.has_names and understood and has_tables:
            _read_guessed(page, found, page.lines, start)


def names_alone(page: Page) -> None:
    """The last resort: guests who have no tables yet."""
    found, start = columns.chosen(Choices(), page.opening)
    if not found.header and page.opening and len(page.opening[0].filled) == 1:
        start = 0
        if sum(len(line.filled) == 1 for line in page.opening) * 2 > len(page.opening):
            found = Columns(at={NAME: min(page.opening[-1].filled)})
    if found.has_names and TABLE not in found.at:
        lines = page.lines
        if page.sheet.separator == "," and not found.header:  # "Drusilla, Livia", or several
            found, lines = Columns(at={NAME: 0}), [_whole(line) for line in lines]
        _read_guessed(page, found, lines, start)
        if not found.header:
            page.mentions = [
                replace(one, key=f"{one.key}, {at}", name=name, doubts=one.doubts[:])
                for one in page.mentions
                for at, name in enumerate(names.listed_in(one.name))
            ]


WAYS = (by_plain_headings, by_wordy_headings, by_contents, names_alone)  # the surest first


def _titles(page: Page) -> list[str]:
    return [cell for line in page.opening for cell in blocks.worded(line).values()]


def _is_header(line: Line, plainly: bool) -> bool:
    """A title or a guest's row may have the word "name" in it too."""
    wordy = len(line.filled) > 1 and not any(map(tables.number_in, line.cells))
    return columns.is_header(line, plainly=True) or (
        not plainly and wordy and columns.is_header(line, plainly=False)
    )


def _columns_at(lines: Sequence[Line], top: int, plainly: bool) -> Columns:
    found = columns.headed(lines[top], lines[top + 1 :])
    unsure = plainly and not headings.is_plain(
        lines[top].at(found.at.get(TABLE)), TABLE, TABLE_NAME
    )
    return Columns() if unsure else found


def _over_lists(page: Page, top: int) -> bool:
    """Whether each table's heading has a list beneath it, with the header that is at `top`."""
    abreast = max(len(blocks.worded(line)) for line in page.opening)
    return abreast <= len(lists.side_by_side(page.opening[top], page.opening))


def _each_has_a_table(lines: Sequence[Line]) -> bool:
    """As in "Livia, Table 1"."""
    paired = [line for line in lines if len(blocks.worded(line)) == 1 < len(line.filled)]
    return len(paired) > 0.7 * len(lines)


def _read_lists(page: Page, top: int) -> None:
    for strip in lists.side_by_side(page.lines[top], page.lines):
        lines = [lists.within(line, strip) for line in page.lines]
        _read_list(page, columns.headed(lines[top], lines[top + 1 :]), lines, top + 1)
    page.header = page.lines[top].cells


def _read_list(page: Page, found: Columns, lines: Sequence[Line], start: int) -> None:
    page.header = found.header
    page.keep(lists.List(page.sheet, found, page.notes).read(lines, start))
    if found.guessed and page.mentions:
        order = [holds for holds in (*NAMES, TABLE, TABLE_NAME, headings.SEAT) if holds in found.at]
        taken = ", ".join(f"{found.title(found.at[holds])} as the {holds}" for holds in order)
        page.notes.append(f"Took {taken}.")


def _is_known(header: list[str]) -> bool:
    return any(headings.is_plain(cell, *NAMES, TABLE) for cell in header)


def _read_guessed(page: Page, found: Columns, lines: Sequence[Line], start: int) -> None:
    """Without a sure header, what looks like a title may be a guest who has no table."""
    _read_list(page, found, lines, start)
    for line in () if _is_known(found.header) else page.lines[:start]:
        said = brief(", ".join(line.filled.values()))
        page.notes.append(f"{said} ({line.where}) was taken as a heading, and not as a guest.")


def _table_after(line: Line) -> Line | None:
    """ "Livia Drusilla - Table 1" as two cells."""
    filled = list(line.filled.values())
    found = _TABLE_AFTER.fullmatch(filled[0]) if len(filled) == 1 else None
    return found and _rewritten(line, [found[1], found[2]])


def _whole(line: Line) -> Line:
    return _rewritten(line, [", ".join(line.filled.values())])


def _rewritten(line: Line, cells: list[str]) -> Line:
    return line._replace(cells=cells, row=line.row._replace(cells=cells))
