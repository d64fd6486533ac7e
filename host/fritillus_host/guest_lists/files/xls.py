"""The visible sheets of a workbook from Excel 97 to 2003."""

import io
from collections.abc import Iterator
from graphlib import TopologicalSorter
from typing import Any

import xlrd
from xlrd.compdoc import CompDoc

from fritillus_host.guest_lists.files.workbooks import Merged, text_of, unmerged
from fritillus_host.guest_lists.sheet import MOST_COLUMNS, Row, Sheet


def sheets(data: bytes) -> list[Sheet]:
    _check_chains(data)
    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    styles = enumerate(book.xf_list)
    struck = {at for at, style in styles if book.font_list[style.font_index].struck_out}
    shown = [page for page in book.sheets() if not page.visibility]
    return [
        Sheet(unmerged(_rows(page, struck), _merged(page)), page.name, height=_height(page))
        for page in shown
    ]


def _check_chains(data: bytes) -> None:
    """Damage may close a chain of short sectors into a ring, which xlrd follows for ever."""
    following = CompDoc(data, logfile=io.StringIO()).SSAT
    TopologicalSorter({at: [then] for at, then in enumerate(following)}).prepare()


def _rows(page: Any, styles: set[int]) -> Iterator[Row]:
    for index in range(page.nrows):
        cells = page.row_slice(index, 0, min(page.row_len(index), MOST_COLUMNS))
        hidden = index in page.rowinfo_map and bool(page.rowinfo_map[index].hidden)
        struck = {at for at, cell in enumerate(cells) if cell.xf_index in styles}
        yield Row(index + 1, [_text(cell) for cell in cells], hidden, struck)


def _height(page: Any) -> int:
    return sum(any(page.row_values(index, 0, MOST_COLUMNS)) for index in range(page.nrows))


def _text(cell: Any) -> str:
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code[cell.value])
    return text_of(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)


def _merged(page: Any) -> Merged:
    blocks: Merged = {}
    for top, below, left, _ in page.merged_cells:
        blocks.setdefault(top + 1, {})[left] = below
    return blocks
