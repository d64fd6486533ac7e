"""A text file as a sheet, whatever its encoding, line endings and separator."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain

from fritillus_host.guest_lists import headings, tables
from fritillus_host.guest_lists.headings import SEAT, TABLE
from fritillus_host.guest_lists.sheet import MOST_COLUMNS, SAVE_AS, BadPlan, Row, Sheet
from fritillus_host.system.decoding import encoding_of

_SEPARATORS = ",;\t|"
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1a]")  # a few are litter; many mean that it is not text
_OPENING = 20_000  # characters in which the separator is looked for
_END = "\ud800"  # a last row that no file holds: only an open quotation mark can swallow it


def text_sheet(data: bytes, notes: list[str]) -> Sheet:
    encoding = encoding_of(data)
    text = re.sub("\r(\r?\n)?", "\n", data.decode(encoding, "replace")).rstrip("\0\x1a")
    text = text.replace("\N{BYTE ORDER MARK}", "")
    if len(_CONTROLS.findall(text[:_OPENING])) > 2 + len(text[:_OPENING]) // 20:
        raise BadPlan(f"it is neither text nor a workbook. {SAVE_AS}")
    if not encoding.startswith("utf"):
        notes.append("The file is not UTF-8, so it was read as Windows-1252. Check the accents.")
    separator = max(_SEPARATORS, key=lambda one: _fit(text[:_OPENING], one))
    return Sheet(_rows(text, separator), separator=separator)


def _fit(opening: str, separator: str) -> tuple[int, int]:
    """The most headings that this separator finds in one line, then how many lines it parts."""
    best = parted = 0
    for line in opening.split("\n"):
        cells = [cell.strip('" ') for cell in line.split(separator) if cell]
        whole = [cell for cell in cells if not any(other in cell for other in _SEPARATORS)]
        best = max(best, sum(_is_a_heading(cell) for cell in whole))
        parted += separator in line
    return best, parted


def _is_a_heading(cell: str) -> bool:
    return headings.is_plain(cell, *headings.NAMES, TABLE, SEAT) or bool(tables.headed(cell))


def _rows(text: str, separator: str) -> Iterator[Row]:
    lines = chain(io.StringIO(text + "\n"), [_END])
    number = 0
    try:
        for number, cells in enumerate(
            csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
        ):
            if not any(cells):
                continue
            if cells == [_END]:
                return
            if cells[-1].endswith(_END):
                break
            if any(_swallows_rows(cell, separator, len(cells)) for cell in cells if "\n" in cell):
                raise BadPlan(f"row {number} has a stray quotation mark. Close or remove it")
            yield Row(number, cells[:MOST_COLUMNS])
    except csv.Error:
        raise BadPlan(
            f"row {number + 1} has an enormous cell. Shorten it, or close its quotation mark"
        ) from None
    raise BadPlan(f"row {number} opens a quotation mark that is never closed. Close or remove it")


def _swallows_rows(cell: str, separator: str, width: int) -> bool:
    """Two stray quotation marks make one cell of the rows between them."""
    if width < 2:
        return False
    pieces = re.split(f"[\n{separator}]", cell)
    return cell.count(separator) >= width - 1 and any(piece.isdigit() for piece in pieces)
