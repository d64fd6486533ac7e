"""Rows as CSV or JSON lines, a row at a time, with users' text kept as text."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import chain

from fritillus_host.messages.terminal import plain

Value = str | int | float | bool | list[int] | datetime | None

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
    return _FORMULA[separator].sub("'", printable(text))


def printable(text: str) -> str:
    return text if text.isprintable() else _NOT_IN_XML.sub(" ", plain(text))
