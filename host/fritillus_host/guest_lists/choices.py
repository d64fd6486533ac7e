"""What the organiser says about a file, where it cannot speak for itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

NONE = "none"  # for a column: there is no such thing in the file
LAYOUTS = {"list": "A guest to a row", "rows": "A table to a row", "columns": "A table to a column"}


class Amendment(NamedTuple):
    """Who is in one cell. Nobody leaves it out, and several split it."""

    names: tuple[str, ...]
    table: int | None = None  # in place of the file's
    seat: int | None = None  # likewise, and 0 for any that is free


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
    shared: Mapping[str, int] = field(default_factory=dict)  # likewise, the tables shared out

    @property
    def name_columns(self) -> bool:
        return bool(self.names or self.surnames or self.tables or self.seats)
