"""The desk's call to the semi-finals or the final."""

from fritillus.ui.view import NOTICE, View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def called(call: "list[Any]") -> View:
    """Who is called to the next stage, and where. See `Setup.call`."""
    stage, note, guests = call
    tables: list[int] = []
    for table, _, _ in guests:
        if table not in tables:
            tables.append(table)
    lines = [
        ", ".join([label for at, _, label in guests if at == table]) + f": to table {table}"
        for table in tables
    ]
    return View(NOTICE, stage, [note] * bool(note) + lines, [("heed", "Go on")])
