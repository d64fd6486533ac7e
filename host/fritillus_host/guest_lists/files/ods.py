"""An OpenDocument spreadsheet's visible sheets.

calamine gives the values. It tells nothing of hidden, struck-out or merged cells, and fills
whatever area a file declares, so the file's outline is looked over first.
"""

import io
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, fromstring

from python_calamine import CalamineSheet, CalamineWorkbook

from fritillus_host.guest_lists.files.workbooks import Merged, spread, text_of, unmerged
from fritillus_host.guest_lists.sheet import MOST_COLUMNS, MOST_ROWS, BadPlan, Row, Sheet

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}"
    for part in ("office", "style", "table", "text")
)
_MOST_CELLS = MOST_ROWS * MOST_COLUMNS
_MOST_CHARACTERS = 50_000_000  # a cell may say that it is repeated any number of times


@dataclass
class _Outline:
    filled: set[int] = field(default_factory=set)
    hidden: set[int] = field(default_factory=set)
    struck: dict[int, set[int]] = field(default_factory=dict)
    formulas: dict[int, dict[int, str]] = field(default_factory=dict)
    merged: Merged = field(default_factory=dict)


def sheets(file: io.BytesIO) -> list[Sheet]:
    content = fromstring(zipfile.ZipFile(file).read("content.xml"))
    pages = content.findall(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table")
    _check_size(content)
    struck = _styles(content, f"{_STYLE}text-line-through-style", "solid")
    hidden = _styles(content, f"{_TABLE}display", "false")
    book = CalamineWorkbook.from_filelike(io.BytesIO(file.getvalue()))
    found = []
    for page in pages:
        if page.get(f"{_TABLE}style-name") not in hidden:
            title, outline = page.get(f"{_TABLE}name", ""), _outline(page, struck)
            rows = _rows(book.get_sheet_by_name(title), outline)
            found.append(Sheet(unmerged(rows, outline.merged), title, height=len(outline.filled)))
    return found


def _rows(page: CalamineSheet, outline: _Outline) -> Iterator[Row]:
    for number, values in enumerate(page.to_python(skip_empty_area=False), 1):
        formulas = outline.formulas.get(number, {})
        cells = dict(enumerate(map(text_of, values[:MOST_COLUMNS]))) | formulas
        hidden, struck = number in outline.hidden, outline.struck.get(number, ())
        yield Row(number, spread(cells), hidden, struck, formulas)


def _styles(content: Element, attribute: str, value: str) -> set[str]:
    return {
        style.get(f"{_STYLE}name", "")
        for style in content.iter(f"{_STYLE}style")
        if any(part.get(attribute) == value for part in style)
    }


def _cells(page: Element) -> Iterator[tuple[Element, range, Element, range]]:
    """Each cell that holds anything, after its row: with the rows from 1 and columns from 0."""
    rows = range(1)
    for row in page.iter(f"{_TABLE}table-row"):
        rows, columns = _next(rows, row.get(f"{_TABLE}number-rows-repeated")), range(0)
        for cell in row:
            columns = _next(columns, cell.get(f"{_TABLE}number-columns-repeated"))
            if len(cell) or any(name.startswith((_OFFICE, f"{_TABLE}f")) for name in cell.attrib):
                yield row, rows, cell, columns


def _next(last: range, repeated: str | None) -> range:
    return range(last.stop, last.stop + max(1, int(repeated or 1)))


def _check_size(content: Element) -> None:
    area = 0
    characters = sum(abs(int(gap.get(f"{_TEXT}c", 1))) for gap in content.iter(f"{_TEXT}s"))
    for page in content.iter(f"{_TABLE}table"):
        height = width = 0
        for _, rows, cell, columns in _cells(page):
            height, width = rows.stop, max(width, columns.stop)
            texts = [*cell.itertext(), *cell.attrib.values()]
            characters += len(rows) * len(columns) * sum(map(len, texts))
        area += height * width
    if area > _MOST_CELLS or characters > _MOST_CHARACTERS:
        raise BadPlan("it has too many cells. Copy the names and tables into a new workbook")


def _outline(page: Element, struck: set[str]) -> _Outline:
    outline = _Outline()
    defaults = _column_styles(page)
    for row, rows, cell, columns in _cells(page):
        if len(outline.filled) > MOST_ROWS + 1:  # the rest will never be read
            break
        if (at := columns.start) >= MOST_COLUMNS:
            continue
        if cell.findtext(f"{_TEXT}p"):
            outline.filled.update(rows)
        if row.get(f"{_TABLE}visibility", "visible") != "visible":
            outline.hidden.update(rows)
        styles = {span.get(f"{_TEXT}style-name") for span in cell.iter(f"{_TEXT}span")}
        styles.add(cell.get(f"{_TABLE}style-name") or defaults.get(at))
        if styles & struck:
            outline.struck.setdefault(rows.start, set()).update(columns[:MOST_COLUMNS])
        if (spanned := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
            outline.merged.setdefault(rows.start, {})[at] = rows.start + spanned - 1
        if (formula := cell.get(f"{_TABLE}formula")) and not len(cell):
            outline.formulas.setdefault(rows.start, {})[at] = text_of(formula.removeprefix("of:"))
    return outline


def _column_styles(page: Element) -> dict[int, str | None]:
    """LibreOffice leaves a cell's style to its column, where most of the column shares it."""
    styles: list[str | None] = []
    for column in page.iter(f"{_TABLE}table-column"):
        times = min(int(column.get(f"{_TABLE}number-columns-repeated", 1)), MOST_COLUMNS)
        styles += [column.get(f"{_TABLE}default-cell-style-name")] * times
        del styles[MOST_COLUMNS:]
    return dict(enumerate(styles))
