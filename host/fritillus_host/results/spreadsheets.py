"""Rows as CSV, JSON lines or a workbook, a row at a time, with users' text kept as text."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import chain
from typing import IO, Any

from fritillus_host.messages.terminal import plain

Value = str | int | float | bool | list[int] | datetime | None

_SHEET_ROWS = 1_048_575  # all that Excel has beneath a header
# A spreadsheet that expects the other separator starts a cell after each of those in the text.
# There a dash after a space is left alone, since names have it: "Lee, -Jr".
_SIGN = "[=+@\uff1d\uff0b\uff20]"
_FORMULA = {
    separator: re.compile(rf'^(?=[\s"]*(-|{_SIGN}))|(?<={other})(?="*-|[\s"]*{_SIGN})')
    for separator, other in (",;", ";,")
}
_NOT_IN_XML = re.compile("[\ufffe\uffff]")


@dataclass(frozen=True)
class Rows:
    title: str
    columns: dict[str, int]  # each with its width in characters
    values: Iterable[tuple[Value, ...]]


def csv_lines(rows: Rows, separator: str = ",") -> Iterator[str]:
    """Without the byte-order mark, Excel would take the accents for another code page's."""
    line = io.StringIO()
    line.write("\ufeff")
    writer = csv.writer(line, delimiter=separator, lineterminator="\n")
    for values in chain([tuple(rows.columns)], rows.values):
        writer.writerow([_csv_cell(value, separator) for value in values])
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def json_lines(rows: Rows) -> Iterator[str]:
    encode = json.JSONEncoder(default=lambda time: time.isoformat(timespec="milliseconds")).encode
    for values in rows.values:
        yield encode(dict(zip(rows.columns, values, strict=True))) + "\n"


def write_workbook(rows: Rows, file: IO[bytes]) -> None:
    from openpyxl import Workbook  # slow to load, and only this format needs it
    from openpyxl.cell import WriteOnlyCell

    def cell(value: Value) -> object:
        if isinstance(value, datetime):
            return value.replace(tzinfo=None, microsecond=0)
        if isinstance(value, list):
            return " ".join(map(str, value))
        if not isinstance(value, str):
            return value
        text = _printable(value)
        if not text.startswith(("=", "#")):
            return text or None
        forced = WriteOnlyCell(sheet, text)
        forced.data_type = "s"  # openpyxl took it for a formula or an error
        return forced

    book = Workbook(write_only=True)
    sheet = _add_sheet(book, rows)
    for count, values in enumerate(rows.values):
        if count and count % _SHEET_ROWS == 0:
            sheet = _add_sheet(book, rows)
        sheet.append([cell(value) for value in values])
    book.save(file)


def _add_sheet(book: Any, rows: Rows) -> Any:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    sheet = book.create_sheet(rows.title)
    sheet.freeze_panes = "A2"
    header = []
    for number, (name, width) in enumerate(rows.columns.items(), 1):
        sheet.column_dimensions[get_column_letter(number)].width = width
        header.append(WriteOnlyCell(sheet, name))
        header[-1].font = Font(name="Calibri", size=11, bold=True)
    sheet.append(header)
    return sheet


def _csv_cell(value: Value, separator: str) -> object:
    if isinstance(value, str):
        return _defused(value, separator)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float) and separator == ";":
        return str(value).replace(".", ",")
    if isinstance(value, list):
        return " ".join(map(str, value))
    if isinstance(value, datetime):
        return value.replace(tzinfo=None).isoformat(" ", "seconds")
    return value


@lru_cache(maxsize=4096)
def _defused(text: str, separator: str) -> str:
    """CSV cannot mark a cell as text, but a leading apostrophe stops it being a formula."""
    return _FORMULA[separator].sub("'", _printable(text))


def _printable(text: str) -> str:
    return text if text.isprintable() else _NOT_IN_XML.sub(" ", plain(text))
