"""What the organiser says about a file, where it cannot speak for itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

LAYOUTS = {"list": "A guest to a row", "rows": "A table to a row", "columns": "A table to a column"}


class Amendment(NamedTuple):
    """Who is in one cell. Nobody leaves it out, and several split it."""

    names: tuple[str, ...]
    table: int | None = None  # in place of the file's


@dataclass(frozen=True)
class Choices:
    """Whatever is empty is worked out. A column is given by its heading or its letter."""

    sheet: str = ""
    layout: str = ""  # one of LAYOUTS
    names: str = ""
    surnames: str = ""
    tables: str = ""
    seats: str = ""
    share: int = 0  # over how many tables to share out the guests who have none
    amendments: Mapping[str, Amendment] = field(default_factory=dict)  # by a mention's key

    @property
    def name_columns(self) -> bool:
        return bool(self.names or self.surnames or self.tables or self.seats)
