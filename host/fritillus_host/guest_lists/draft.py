"""A plan as it was understood, with all that is doubtful or wrong in it."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from fritillus_host.guest_lists.choices import Choices
from fritillus_host.guest_lists.words import brief
from fritillus_host.messages.wording import some

_MOST_NAMED = 100  # of those left out for one reason


class Entry(NamedTuple):
    name: str
    table: int
    seat: int | None
    where: str  # "row 7"
    key: str = ""  # of the cell, which several guests may share
    sent: bool = False  # to that number by the organiser, whatever the file calls the table


class Remark(NamedTuple):
    words: str
    key: str = ""  # of the cell that it is about, if one is

    @property
    def sentence(self) -> str:
        """A fault is worded to follow "The file was not imported:"."""
        return f"{self.words[0].upper()}{self.words[1:].removesuffix('.')}."


class LeftOut(NamedTuple):
    name: str
    where: str
    why: str
    key: str


class Outline(NamedTuple):
    """What there is to choose from in a file."""

    sheets: list[str]
    columns: dict[str, str]  # the first cell of each column of the plan's sheet, by letter
    opening: str = ""  # the same in a later version of the file, as a rule


@dataclass
class Plan:
    entries: list[Entry] = field(default_factory=list)
    faults: list[Remark] = field(default_factory=list)  # while it has any, it cannot be used
    doubts: list[Remark] = field(default_factory=list)  # what was assumed
    left_out: list[LeftOut] = field(default_factory=list)
    table_names: dict[int, str] = field(default_factory=dict)
    unnumbered: list[int] = field(default_factory=list)  # tables that the file gives only a name
    cells: dict[str, str] = field(default_factory=dict)  # what each holds, by key
    waiting: dict[str, list[str]] = field(default_factory=dict)  # who has no table, by key
    choices: Choices = field(default_factory=Choices)  # by which it was read
    is_unclear: bool = False  # so that the organiser must choose how it is read
    outline: Outline = field(default_factory=lambda: Outline([], {}))

    @property
    def notes(self) -> list[str]:
        """For the organiser to check."""
        reasons = defaultdict(list)
        for one in self.left_out:
            reasons[one.why].append(f"{brief(one.name)} ({one.where})")
        left_out = [f"Left out, {why}: {some(who, _MOST_NAMED)}." for why, who in reasons.items()]
        return left_out + [doubt.words for doubt in self.doubts]

    @property
    def tables(self) -> dict[int, list[Entry]]:
        tables = defaultdict(list)
        for entry in self.entries:
            tables[entry.table].append(entry)
        return dict(sorted(tables.items()))
