"""Finding the guests on a sheet, however it is laid out."""

import re
from collections.abc import Sequence
from dataclasses import replace

from fritillus_host.guest_lists import headings, names, tables
from fritillus_host.guest_lists.choices import Choices
from fritillus_host.guest_lists.headings import NAME, TABLE, TABLE_NAME
from fritillus_host.guest_lists.layouts import blocks, columns, lists, rows, shapes
from fritillus_host.guest_lists.layouts.columns import Columns
from fritillus_host.guest_lists.layouts.mentions import Line
from fritillus_host.guest_lists.layouts.page import Page
from fritillus_host.guest_lists.sheet import Unclear
from fritillus_host.guest_lists.words import brief

_TABLE_AFTER = re.compile(r"(.+?)(?: [-\u2013\u2014] |: | \(| )((?:table )?\d{1,3})\)?", re.I)


def as_chosen(page: Page, choices: Choices) -> None:
    if choices.layout == "rows":
        page.keep(rows.headed(page.lines) or rows.read(page.lines, surely=True))
    elif choices.layout == "columns":
        heads = None if _titles(page) else blocks.bare(page.lines, surely=True)
        page.keep(blocks.read(page.lines, heads or blocks.worded))
    else:
        _read_columns(page, choices)


def by_plain_headings(page: Page, _: Choices) -> None:
    if rows.headed(page.opening) is not None:
        page.keep(rows.headed(page.lines) or ())
    else:
        _by_headings(page, plainly=True, titled=any(map(tables.number_in, _titles(page))))


def by_wordy_headings(page: Page, _: Choices) -> None:
    """A form's questions, and tables that have only names."""
    _by_headings(page, plainly=False, titled=len(_titles(page)) > 1 and not _are_numbered(page))


def by_shape(page: Page, choices: Choices) -> None:
    """With no heading for the tables, or none that is understood."""
    if any(columns.is_header(line, plainly=False) for line in page.opening[:3]):
        _read_columns(page, choices)
    elif _find_tables_in_words(page):
        by_plain_headings(page, choices)
    elif heads := blocks.bare(page.opening, surely=False):
        page.notes.append("The word above each group of names was taken as its table.")
        page.keep(blocks.read(page.lines, heads))
    elif rows.fits(page.opening):
        page.notes.append("Each row was taken as a table, followed by its guests.")
        page.keep(rows.read(page.lines))
    elif _has_only_names(page) and not tables.headed(page.sheet.title):
        _read_names(page, choices)
    else:
        _read_columns(page, choices)
    if page.mentions[2:] and not page.header and not (first := page.mentions[0]).table:
        shorter = " " not in first.name and all(" " in one.name for one in page.mentions[1:])
        if shorter or len(page.opening[0].filled) > 1 or "," in first.name:
            first.doubt("is taken as a guest. Leave it out if it is a heading")


WAYS = (by_plain_headings, by_wordy_headings, by_shape)  # the surest first


def _by_headings(page: Page, plainly: bool, titled: bool) -> None:
    opening = page.opening
    headers = [at for at, line in enumerate(opening) if columns.is_header(line, plainly)]
    whole = [at for at in headers if _heads_tables(opening, at, plainly)]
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


def _titles(page: Page) -> list[str]:
    return [cell for line in page.opening for cell in blocks.worded(line).values()]


def _are_numbered(page: Page) -> bool:
    """In "Ann Table, 1" the table is the number."""
    return all(any(map(str.isdigit, line.cells)) for line in page.opening)


def _heads_tables(lines: Sequence[Line], top: int, plainly: bool) -> bool:
    at = columns.headed(lines[top], lines[top + 1 :]).at.get(TABLE)
    return headings.is_plain(lines[top].at(at), TABLE, TABLE_NAME) if plainly else at is not None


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
    page.notes += found.notes(lines[start : start + columns.SAMPLE])


def _read_columns(page: Page, choices: Choices) -> None:
    """Without a sure header, what looks like a title may be a guest who has no table."""
    found, start = columns.chosen(choices, page.lines)
    if found.has_names:
        _read_list(page, found, page.lines, start)
        for line in () if any(map(headings.meaning, found.header)) else page.lines[:start]:
            said = brief(", ".join(line.filled.values()))
            page.notes.append(f"{said} ({line.where}) was taken as a heading, and not as a guest.")


def _has_only_names(page: Page) -> bool:
    """One to a line, several with commas between them, or as "Drusilla, Livia"."""
    filled = [list(line.filled.values()) for line in page.opening]
    if sum(len(cells) == 1 for cells in filled) * 2 > len(filled):
        return True
    wide = [cells for cells in filled if cells[1:]]
    across = list(zip(*wide, strict=False))
    halves = max(map(len, wide)) == 2 and not any(map(shapes.are_whole, across))
    several = all(map(shapes.are_whole, across)) or len(wide) == 1
    named = all(shapes.is_a_name(cell) for cells in wide for cell in cells)
    written = page.sheet.separator == "," or (page.sheet.separator == ";" and several)
    return written and named and shapes.variety(across[-1]) > 0.7 and (halves or several)


def _read_names(page: Page, choices: Choices) -> None:
    abreast = [one for one in page.opening if len(one.filled) > 1 and shapes.are_whole(one.cells)]
    if abreast[1:] and not choices.share:
        raise Unclear("its rows or its columns may be tables, or all in it may be guests")
    if (between := page.sheet.separator) in (",", ";"):
        page.rewrite(lambda line: [f"{between} ".join(line.filled.values())])
    _read_list(page, Columns(at={NAME: min(page.opening[-1].filled)}), page.lines, 0)
    page.mentions = [
        replace(one, name=name, doubts=one.doubts[:])
        for one in page.mentions
        for name in names.listed_in(one.name)
    ]
    for one in page.mentions:
        if re.search(r"@|:|\d\d", one.name):
            one.doubt("is taken as a guest, but does not look like a name")


def _find_tables_in_words(page: Page) -> bool:
    """Rewrites "Livia - 1" as two cells, and "Pöytä 1" as "Table 1". True for tables' headings."""
    if sum(bool(_table_after(line)) for line in page.opening) > 0.7 * len(page.opening):
        page.rewrite(lambda line: _table_after(line) or line.cells)
    elif said := shapes.table_word(page.lines):
        page.notes.append(f"{brief(min(said))} and the like were taken as tables.")
        page.rewrite(lambda line: [said.get(cell, cell) for cell in line.row.cells])
        return shapes.variety(_titles(page)) == 1
    return False


def _table_after(line: Line) -> list[str] | None:
    filled = list(line.filled.values())
    found = _TABLE_AFTER.fullmatch(filled[0]) if len(filled) == 1 else None
    return found and [found[1], found[2]]
