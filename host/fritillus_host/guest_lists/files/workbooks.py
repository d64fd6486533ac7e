"""What the kinds of workbook share: bounds on time and memory, merged cells, and damage."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from fritillus_host.guest_lists.sheet import LONGEST_CELL, SAVE_AS, BadPlan, Row

MOST_UNPACKED_BYTES = 25_000_000

Merged = dict[int, dict[int, int]]  # each block's last row, by its first row and then its column


@contextmanager
def explaining_damage() -> Iterator[None]:
    try:
        yield
    except BadPlan:
        raise
    except Exception as error:  # the libraries let through whatever a broken file makes them raise
        raise BadPlan(f"it is damaged, has a password, or is no workbook. {SAVE_AS}") from error


def unpacked(data: bytes) -> io.BytesIO:
    """A copy with nothing compressed, so that no part can be larger than it says it is."""
    whole = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(whole, "w") as copy:
        parts = {part.filename: part for part in archive.infolist()}
        if sum(part.file_size for part in parts.values()) > MOST_UNPACKED_BYTES:
            raise BadPlan(
                f"it unpacks to more than {MOST_UNPACKED_BYTES // 10**6} MB. "
                "Copy the names and tables into a new workbook"
            )
        for name, part in parts.items():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("no spreadsheet packs its parts so")
            with archive.open(part) as file:
                content = file.read(part.file_size)
            if name.endswith((".xml", ".rels")) and b"<!ENTITY" in content:
                raise ValueError("entities can grow without limit")
            copy.writestr(name, content)
    return whole


def text_of(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)[:LONGEST_CELL]


def spread(cells: dict[int, str]) -> list[str]:
    return [cells.get(at, "") for at in range(max(cells, default=-1) + 1)]


def unmerged(rows: Iterable[Row], merged: Merged) -> Iterator[Row]:
    """A cell that is merged downwards is repeated in each of its rows that holds anything."""
    carried: dict[int, tuple[str, int]] = {}  # by column: the text, and its last row
    with explaining_damage():
        for row in rows:
            if not any(row.cells):
                continue
            cells = dict(enumerate(row.cells))
            cells |= {at: text for at, (text, last) in carried.items() if last >= row.number}
            for at, last in merged.get(row.number, {}).items():
                if cells.get(at):
                    carried[at] = (cells[at], last)
            yield row._replace(cells=spread(cells))
