"""Rows as an xlsx workbook: a bold, frozen header, and cells of text, numbers and times."""

from datetime import datetime
from itertools import chain, islice
from typing import IO

from fritillus_host.results.spreadsheets import Rows, printable

_SHEET_ROWS = 1_048_575  # all that Excel has beneath a header
_OPTIONS = {"constant_memory": True, "default_date_format": "yyyy-mm-dd h:mm:ss"}


def write_workbook(rows: Rows, file: IO[bytes]) -> None:
    from xlsxwriter import Workbook  # slow to load, and only this format needs it

    values = iter(rows.values)
    with Workbook(file, _OPTIONS) as book:
        while (first := list(islice(values, 1))) or not book.worksheets():
            sheet = book.add_worksheet(f"{rows.title}{len(book.worksheets()) or ''}")
            sheet.freeze_panes("A2")
            sheet.write_row(0, 0, list(rows.columns), book.add_format({"bold": True}))
            for column, width in enumerate(rows.columns.values()):
                sheet.set_column(column, column, width)
            for row, cells in enumerate(islice(chain(first, values), _SHEET_ROWS), 1):
                for column, value in enumerate(cells):
                    # `write` would take some text for a formula or a link.
                    if isinstance(value, str | list):
                        if text := _text(value):
                            sheet.write_string(row, column, text)
                    elif isinstance(value, datetime):
                        sheet.write_datetime(row, column, value.replace(tzinfo=None, microsecond=0))
                    elif value is not None:
                        sheet.write(row, column, value)


def _text(value: str | list[int]) -> str:
    return printable(value) if isinstance(value, str) else " ".join(map(str, value))
