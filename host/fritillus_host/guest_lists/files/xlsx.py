"""An Excel workbook's visible sheets."""

import html
import io
import re
import warnings
from collections.abc import Iterator
from typing import Any, cast
from xml.etree.ElementTree import fromstring

from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import coordinate_to_tuple, range_boundaries
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from fritillus_host.guest_lists.files.workbooks import Merged, spread, text_of, unmerged
from fritillus_host.guest_lists.sheet import MOST_COLUMNS, MOST_ROWS, Row, Sheet

# openpyxl tells of neither in a read-only sheet, and reads any other kind without bounds.
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
_FORMULA = re.compile(
    rb'<c r="([A-Z]{1,3}\d{1,7})"(?: s="\d+")?(?: t="n")?><f\b[^<>]*?(?:/>|>([^<]*)</f>)'
    rb"(?:<v ?/>|<v>(0?)</v>)?</c>"
)
_VALUE = re.compile(rb'(t="s"[^<>]*>)?<[vt]>([^<]+)')
_MAIN = f"{{{SHEET_MAIN_NS}}}"


class _Reader(ExcelReader):
    package: Any
    shared_strings: list[Any]

    def read_strings(self) -> None:
        """openpyxl makes objects of every string, which takes seconds. Few have any styling."""
        if part := self.package.find(SHARED_STRINGS):
            strings: Any = fromstring(self.archive.read(part.PartName[1:]))
            for one in strings.iter(f"{_MAIN}si"):
                text = one.findtext(f"{_MAIN}t", "").replace("x005F_", "")
                self.shared_strings.append(text or CellRichText.from_tree(one))


def sheets(file: io.BytesIO) -> list[Sheet]:
    with warnings.catch_warnings(action="ignore"):  # of styles and the like
        reader = _Reader(file, read_only=True, data_only=True)
        reader.read()
    archive, book = reader.archive, cast(Any, reader.wb)
    # Programs that cannot calculate store 0, and ask whatever opens the file to do it.
    stale = any(
        b'fullCalcOnLoad="1"' in archive.read(part)
        for part in archive.namelist()
        if part.endswith("workbook.xml")
    )
    fonts = {at for at, font in enumerate(book._fonts) if font.strike}
    struck = {at for at, style in enumerate(book._cell_styles) if style.fontId in fonts}
    found = []
    for page in book.worksheets:
        if page.sheet_state == "visible":
            xml = archive.read(page._worksheet_path)
            rows = _rows(_parser(page, xml), struck, _formulas(xml, stale))
            height = _height(xml, reader.shared_strings)
            found.append(Sheet(unmerged(rows, _merged(xml)), page.title, height=height))
    return found


def _parser(page: Any, xml: bytes) -> Any:
    """What a read-only sheet uses itself. It alone knows which rows are hidden."""
    dates = page.parent._date_formats
    return WorkSheetParser(
        io.BytesIO(xml), page._shared_strings, data_only=True, date_formats=dates, rich_text=True
    )


def _rows(parser: Any, styles: set[int], formulas: dict[int, dict[int, str]]) -> Iterator[Row]:
    for number, cells in parser.parse():
        texts: dict[int, str] = {}
        struck = set()
        for cell in cells:
            if cell["value"] is not None and (at := cell["column"] - 1) < MOST_COLUMNS:
                standing = _standing(cell["value"], cell["style_id"] in styles)
                texts[at] = standing or text_of(cell["value"])
                struck |= set() if standing else {at}
        texts |= formulas.get(number, {})
        hidden = parser.row_dimensions.pop(str(number), {}).get("hidden") in ("1", "true")
        yield Row(number, spread(texts), hidden, struck, formulas.get(number, ()))


def _height(xml: bytes, strings: list[Any]) -> int:
    """Rows with a value that is no empty string, counted far more quickly than they are parsed."""
    blank = {b"%d" % at for at, text in enumerate(strings) if not text}
    firsts = (_VALUE.search(row) for row in xml.split(b"</row>", 2 * MOST_ROWS))
    return sum(not (found[1] and found[2] in blank) for found in firsts if found)


def _standing(value: object, struck: bool) -> str:
    """What is not struck out: one name may be, with another typed after it."""
    runs = value if isinstance(value, CellRichText) else [value]
    kept = [run for run in runs if not (run.font.strike if isinstance(run, TextBlock) else struck)]
    return text_of("".join(map(text_of, kept))).strip(" ")


def _merged(xml: bytes) -> Merged:
    blocks: Merged = {}
    for found in _MERGED.finditer(xml):
        left, top, _, bottom = range_boundaries(found[1].decode())
        if left and top and bottom and bottom > top and left <= MOST_COLUMNS:
            blocks.setdefault(top, {})[left - 1] = bottom
    return blocks


def _formulas(xml: bytes, stale: bool) -> dict[int, dict[int, str]]:
    """Formulas with no stored result, as typed. Read as blanks, they would lose guests."""
    formulas: dict[int, dict[int, str]] = {}
    for found in _FORMULA.finditer(xml):
        row, column = coordinate_to_tuple(found[1].decode())
        if column <= MOST_COLUMNS and (stale or not found[3]):
            typed = html.unescape((found[2] or found[1]).decode())
            formulas.setdefault(row, {})[column - 1] = text_of(f"={typed}")
    return formulas
