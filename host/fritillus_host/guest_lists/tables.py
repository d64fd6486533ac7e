"""Tables as a plan writes them: by number, in words, by name, or both."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from fritillus.play.seating import MOST_TABLES
from fritillus_host.guest_lists import words
from fritillus_host.guest_lists.headings import TABLE_WORDS
from fritillus_host.guest_lists.words import NUMBER

LONGEST_NAME = 40

_SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_UNITS = f"{_SMALL} sixteen seventeen eighteen nineteen".split()
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SPELT = {word: at for at, word in enumerate(_UNITS, 1)}
_SPELT |= {word: at * 10 for at, word in enumerate(_TENS, 2)}
_IN_WORDS = rf"(?:{'|'.join(_TENS)})(?:[ -]?(?:{'|'.join(_UNITS[:9])}))?|{'|'.join(_UNITS)}"

_WORD = f"(?:table|{TABLE_WORDS})"
_HAS_THE_WORD = re.compile(_WORD, re.I)
_MARK = r"(?: ?[:(] ?| [-\u2013\u2014] )"
_NAME = r"[^\W\d][^\d,;|/?@=<>]*"
_SPELT_OUT = re.compile(
    rf"^({_WORD} (?:no\.? |number )?|(?=[a-z -]+$))({_IN_WORDS})\b(?= ?\W|$| )", re.I
)
# What may follow the number: anything after a mark, or else words that cannot be a second table.
_AFTER = rf"(?P<name>{_MARK}.*| (?!(?:and|und|oder)\b)[^\W\d]{{3}}[^\d,;|]*)?"
_HEADINGS = (
    re.compile(rf"(?:(?:table|tisch|mensa)|{_WORD}\b)[ :_-]*{NUMBER}{_AFTER}", re.I),
    re.compile(rf"(?P<name>{_NAME}){_MARK}{_WORD} {NUMBER}\)?", re.I),
)
_IN_A_COLUMN = (
    re.compile(rf"(?:t|tbl|tab)?[ .-]*{NUMBER}(?P<name>)", re.I),
    re.compile(rf"(?=\d){NUMBER}(?:{_MARK}| )(?!(?:or|and|to)\b)(?P<name>{_NAME})", re.I),
    re.compile(rf"(?P<name>{_NAME}) \({NUMBER}\)", re.I),
)
_NAMED = re.compile(
    rf"(?:table|tisch|mensa)(?:{_MARK}| )(?P<after>{_NAME})"  # "Mesa" is a surname too
    rf"|(?P<before>(?:[\w'\u2019&]+ ){{1,3}}table)",
    re.I,
)
_ABOUT_TABLES = re.compile(
    r"\b(plans?|lists?|layouts?|names?|no|nr|num|numbers?|id|seating|seats?|guests?|assign\w*"
    r"|allocat\w*|arrange\w*|prefer\w*|choice|host|captain|size|totals?|count|by|per|each|which"
    r"|your|at|for|without|needs?|pivot|data|lookup|summary)\b",
    re.I,
)
_UNSETTLED = re.compile(
    r"tb[acd]|none|no( table)?|yes|any(where)?|un(known|assigned|seated|allocated|decided)|pending"
    r"|not .*|to be .*|no pref.*|do(n.t| not) .*|.* or .*|(?-i:[IVXLCDM]{2,})",
    re.I,
)
_NO_NAME = re.compile(r"\d+ .*|cont(inued|.?d)?\.?|full", re.I)
_COUNT = re.compile(
    r"[ ,(:-]*\b\d+( ?(/|of) ?\d+)?( (guests?|seats?|people|pax|places))?\)?$", re.I
)


class Table(NamedTuple):
    number: int | None
    name: str = ""


@lru_cache(maxsize=4096)
def headed(cell: str) -> Table | None:
    """ "Table 7", "Table VII Olympus" or "Top Table". A bare number or name is no heading."""
    if len(cell) > words.LONGEST_LABEL or not _HAS_THE_WORD.search(cell):
        return None
    text = _plain(cell)
    if numbered := _numbered(_HEADINGS, text):
        return numbered
    found = _NAMED.fullmatch(re.sub(r" \(\d.*\)$", "", text).rstrip(":"))
    name = found and (found["after"] or found["before"])
    if not name or _ABOUT_TABLES.search(name) or _UNSETTLED.fullmatch(name):
        return None
    return Table(None, name)


@lru_cache(maxsize=4096)
def written(cell: str) -> Table | None:
    """A cell that is known to stand for a table."""
    if len(cell) > words.LONGEST_LABEL:
        return None
    text = _plain(cell)
    if re.fullmatch("[LCDM][ivxlcdm]{2,}", text):  # "Liv" and "Mix" are words
        return Table(None, text)
    if found := headed(cell) or _numbered(_IN_A_COLUMN, text):
        return found
    name = text.rstrip(":.")
    return (
        Table(None, name) if re.fullmatch(_NAME, name) and not _UNSETTLED.fullmatch(name) else None
    )


def number_in(cell: str) -> int | None:
    return table.number if (table := written(cell)) else None


def _plain(cell: str) -> str:
    text = re.sub(r"^[#*_= ]+(?=[^\W\d])|[*_=]+$", "", words.label(cell)).strip()
    found = _SPELT_OUT.match(text)
    if not found or (not found[1] and found.end() < len(text)):  # "Seven Hills" is a name
        return text
    parts = re.findall("|".join(sorted(_SPELT, key=len, reverse=True)), found[2].lower())
    return f"{found[1]}{sum(_SPELT.get(part, 0) for part in parts)}{text[found.end() :]}"


def _numbered(patterns: Iterable[re.Pattern[str]], text: str) -> Table | None:
    for pattern in patterns:
        if (found := pattern.fullmatch(text)) and (number := words.value(found)) is not None:
            name = _COUNT.sub("", found["name"] or "").strip(" :()-\u2013\u2014")
            return Table(number, "" if _NO_NAME.fullmatch(name) else name)
    return None


class Numbering:
    """A number for each table of one plan. Those with only a name follow the numbered ones."""

    def __init__(self, cells: Iterable[str]) -> None:
        guests = Counter(cells)
        found = {cell: table for cell in guests if (table := written(cell))}
        if any(len(table.name) == 1 for table in found.values()):  # then C is not a hundred
            for cell in found:
                if lettered := re.fullmatch(rf"(?:{_WORD} )?([a-z])", cell, re.I):
                    found[cell] = Table(None, lettered[1])
        self.names: dict[int, str] = {}
        self.given: list[int] = []  # the numbers that the plan did not choose
        self.numbers: dict[str, int] = {}  # by cell; one that is missing names no table
        for cell, (number, name) in found.items():
            if number is not None and 1 <= number <= MOST_TABLES:
                self.numbers[cell] = number
                if name:
                    self.names.setdefault(number, name[:LONGEST_NAME])
        self._number({c: t.name for c, t in found.items() if t.number is None}, guests)

    def _number(self, named: dict[str, str], guests: Counter[str]) -> None:
        known = {words.name_key(name): number for number, name in self.names.items()}
        last = highest = max(self.numbers.values(), default=0)
        sharing: Counter[str] = Counter()
        for cell, name in named.items():
            sharing[words.name_key(name)] += guests[cell]
        for cell, name in named.items():
            key = words.name_key(name[:LONGEST_NAME])
            alone = sharing[words.name_key(name)] == 1
            a_remark = highest and alone and not headed(cell)  # "by the door"
            if key not in known and not a_remark and last < MOST_TABLES:
                known[key] = last = last + 1
                self.names[last] = name[:LONGEST_NAME]
                self.given.append(last)
            if key in known:
                self.numbers[cell] = known[key]
