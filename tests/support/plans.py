"""Guest lists as files, and what is read from them."""

import io

import openpyxl
import pytest
from openpyxl.styles import Font

from fritillus_host import seating
from fritillus_host.guest_lists import Choices
from fritillus_host.guest_lists.reading import refuse_faults
from fritillus_host.messages.errors import Problem

SIX = {
    "L": ("Livia Drusilla", 1),
    "M": ("Marcus Agrippa", 1),
    "Z": ("Zoë Brontë", 1),
    "T": ("Titus Flavius", 2),
    "C": ("Cornelia Scipio", 2),
    "S": ("Seán O'Neill", 2),
}


def sketch(text):
    """ "$L,1/$M,1": a slash ends a line, and $L is Livia."""
    for initial, (name, _) in SIX.items():
        text = text.replace(f"${initial}", name)
    return text.replace("/", "\n")


def cells(text):
    return [
        [int(cell) if cell.isdigit() else cell or None for cell in line.split(",")]
        for line in sketch(text).split("\n")
    ]


def plan_of(data, choices=None):
    data = data.encode() if isinstance(data, str) else data
    plan = seating.read_as(None, data, choices or Choices())
    refuse_faults(plan, "The file")
    return plan


def read(data, choices=None):
    return [(entry.name, entry.table) for entry in plan_of(data, choices).entries]


def told(data):
    return " ".join(plan_of(data).notes)


def refusal(data, choices=None):
    with pytest.raises(Problem) as caught:
        read(data, choices)
    return str(caught.value)


def workbook(*, merge=(), hide=(), hide_rows=(), strike=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title.replace("_", " "))
        for row in rows:
            sheet.append(row)
        for area in merge:
            sheet.merge_cells(area)
        for row in hide_rows:
            sheet.row_dimensions[row].hidden = True
        for cell in strike:
            sheet[cell].font = Font(strike=True)
        sheet.sheet_state = "hidden" if title in hide else "visible"
    book.save(file := io.BytesIO())
    return file.getvalue()
