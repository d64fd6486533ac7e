"""An OpenDocument spreadsheet's visible sheets.

No library tells what is hidden, struck out or merged in one, so its XML is read here.
"""

import io
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

from fritillus_host.guest_lists.files.workbooks import Merged, spread, text_of, unmerged
from fritillus_host.guest_lists.sheet import MOST_COLUMNS, MOST_ROWS, BadPlan, Row, Sheet

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}"
    for part in ("office", "style", "table", "text")
)
_GAPS = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}


def sheets(file: io.BytesIO) -> list[Sheet]:
    content = fromstring(zipfile.ZipFile(file).read("content.xml"))
    struck = _styles(content, f"{_STYLE}text-line-through-style", "solid")
    hidden = _styles(content, f"{_TABLE}display", "false")
    found, room = [], MOST_ROWS * MOST_COLUMNS
    for page in content.iterfind(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table"):
        if page.get(f"{_TABLE}style-name") in hidden:
            continue
        merged: Merged = {}
        rows = list(_rows(page, struck, merged))
        if (room := room - sum(len(row.cells) * times for row, times in rows)) < 0:
            raise BadPlan("it has too many cells. Copy the names and tables into a new workbook")
        each = (row._replace(number=row.number + at) for row, times in rows for at in range(times))
        height = sum(times for _, times in rows)
        found.append(Sheet(unmerged(each, merged), page.get(f"{_TABLE}name", ""), height=height))
    return found


def _styles(content: Element, attribute: str, value: str) -> set[str]:
    styles = content.iter(f"{_STYLE}style")
    fitting = (one for one in styles if any(part.get(attribute) == value for part in one))
    return {one.get(f"{_STYLE}name", "") for one in fitting}


def _rows(page: Element, styles: set[str], merged: Merged) -> Iterator[tuple[Row, int]]:
    """Each that holds anything, and how often it is repeated. Fills in `merged`."""
    # LibreOffice leaves a cell's style to its column, where most of the column shares it.
    default = f"{_TABLE}default-cell-style-name"
    columns = _across(list(page.iter(f"{_TABLE}table-column")))
    defaults = {at: one.get(default) for one, ats in columns for at in ats}
    number = 1
    for row in page.iter(f"{_TABLE}table-row"):
        texts: dict[int, str] = {}
        struck, formulas = set[int](), set[int]()
        for cell, ats in _across(list(row)):
            if text := _text(cell):
                texts |= dict.fromkeys(ats, text)
                own = cell.get(f"{_TABLE}style-name") or defaults.get(ats.start)
                if styles & {own, *(span.get(f"{_TEXT}style-name") for span in cell.iter())}:
                    struck.update(ats)
                if cell.get(f"{_TABLE}formula") and not len(cell):
                    formulas.update(ats)
                if (spanned := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
                    merged.setdefault(number, {})[ats.start] = number + spanned - 1
        times = max(1, int(row.get(f"{_TABLE}number-rows-repeated", 1)))
        if texts:
            hidden = row.get(f"{_TABLE}visibility", "visible") != "visible"
            yield Row(number, spread(texts), hidden, struck, formulas), times
        number += times


def _across(cells: list[Element]) -> Iterator[tuple[Element, range]]:
    """Each with its columns, since a cell may say that it is repeated any number of times."""
    at = 0
    for cell in cells:
        times = max(1, int(cell.get(f"{_TABLE}number-columns-repeated", 1)))
        if columns := range(at, min(at := at + times, MOST_COLUMNS)):
            yield cell, columns


def _text(cell: Element) -> str:
    if (formula := cell.get(f"{_TABLE}formula")) and not len(cell):
        return text_of(formula.removeprefix("of:"))
    if number := cell.get(f"{_OFFICE}value"):
        return text_of(float(number))
    for part in cell.iter():
        part.text = _GAPS.get(part.tag, part.text)
    shown = "\n".join("".join(line.itertext()) for line in cell.iterfind(f"{_TEXT}p"))
    return text_of(cell.get(f"{_OFFICE}boolean-value") or shown)
