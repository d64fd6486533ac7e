"""Rows as an xlsx workbook: a bold, frozen header, and cells of text, numbers and times.

It is written here because the libraries in pure Python take three to six times as long, and those
that are compiled would take the install past its size. The parts are those of ECMA-376.
"""

import io
import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from functools import lru_cache
from html import escape
from itertools import chain, islice
from string import ascii_uppercase
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from fritillus_host.results.spreadsheets import Rows, Value, printable

_SHEET_ROWS = 1_048_575  # all that Excel has beneath a header
_DAY_ZERO, _DAY = datetime(1899, 12, 30), timedelta(days=1)
_CHARACTER_CODE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")  # Excel would show _x0041_ as A

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_SPREADSHEET = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_RELS = "application/vnd.openxmlformats-package.relationships+xml"
# Style 1 is the header's, and style 2 a time's.
_STYLES = f"""<styleSheet {_MAIN}>
<numFmts><numFmt numFmtId="164" formatCode="yyyy-mm-dd h:mm:ss"/></numFmts>
<fonts><font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills><fill><patternFill/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs>
<cellXfs><xf numFmtId="0" fontId="0" xfId="0"/><xf numFmtId="0" fontId="1" xfId="0" applyFont="1"/>
<xf numFmtId="164" fontId="0" xfId="0" applyNumberFormat="1"/></cellXfs>
<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>"""


def write_workbook(rows: Rows, file: IO[bytes]) -> None:
    values, titles = iter(rows.values), list[str]()
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as book:
        while (first := list(islice(values, 1))) or not titles:
            titles.append(f"{rows.title}{len(titles) or ''}")
            part = book.open(f"xl/worksheets/sheet{len(titles)}.xml", "w")
            with io.TextIOWrapper(part, "utf-8") as sheet:
                sheet.writelines(_sheet(rows.columns, islice(chain(first, values), _SHEET_ROWS)))
        for name, xml in _other_parts(titles).items():
            book.writestr(name, xml)


def _sheet(columns: dict[str, int], values: Iterable[tuple[Value, ...]]) -> Iterator[str]:
    yield f'<worksheet {_MAIN}><sheetViews><sheetView workbookViewId="0">'
    yield '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
    yield "</sheetView></sheetViews><cols>"
    for at, width in enumerate(columns.values(), 1):
        yield f'<col min="{at}" max="{at}" width="{width}" customWidth="1"/>'
    yield "</cols><sheetData>"
    cells = "".join(f'<c r="{ascii_uppercase[at]}{{0}}"{{{at + 1}}}' for at in range(len(columns)))
    row = f'<row r="{{0}}">{cells}</row>'.format
    yield row(1, *(f' s="1"{_text(name)}' for name in columns))
    for number, one in enumerate(values, 2):
        yield row(str(number), *map(_cell, one))
    yield "</sheetData></worksheet>"


def _cell(value: Value) -> str:
    """All that follows a cell's address."""
    if isinstance(value, str):
        return _text(value)
    if isinstance(value, bool):
        return f' t="b"><v>{value:d}</v></c>'
    if isinstance(value, datetime):
        days = (value.replace(tzinfo=None, microsecond=0) - _DAY_ZERO) / _DAY
        return f' s="2"><v>{days}</v></c>'
    if isinstance(value, list):
        return _text(" ".join(map(str, value)))
    return "/>" if value is None else f"><v>{value}</v></c>"


@lru_cache(maxsize=4096)
def _text(text: str) -> str:
    """An inline string is never taken for a formula, a number or an error."""
    xml = _CHARACTER_CODE.sub("_x005F_", escape(printable(text), quote=False))
    return f' t="inlineStr"><is><t xml:space="preserve">{xml}</t></is></c>' if text else "/>"


def _other_parts(titles: list[str]) -> dict[str, str]:
    parts = [("worksheet", f"worksheets/sheet{at + 1}.xml") for at in range(len(titles))]
    parts.append(("styles", "styles.xml"))
    types = "".join(
        f'<Override PartName="/xl/{name}" ContentType="{_SPREADSHEET}.{kind}+xml"/>'
        for kind, name in [("sheet.main", "workbook.xml"), *parts]
    )
    sheets = "".join(
        f'<sheet name="{title}" sheetId="{at}" r:id="rId{at}"/>'
        for at, title in enumerate(titles, 1)
    )
    return {
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        f'<Default Extension="rels" ContentType="{_RELS}"/>{types}</Types>',
        "_rels/.rels": _relationships([("officeDocument", "xl/workbook.xml")]),
        "xl/_rels/workbook.xml.rels": _relationships(parts),
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_RELATIONS}">'
        f"<bookViews><workbookView/></bookViews><sheets>{sheets}</sheets></workbook>",
        "xl/styles.xml": _STYLES,
    }


def _relationships(parts: list[tuple[str, str]]) -> str:
    listed = "".join(
        f'<Relationship Id="rId{at}" Type="{_RELATIONS}/{kind}" Target="{name}"/>'
        for at, (kind, name) in enumerate(parts, 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{listed}</Relationships>'
