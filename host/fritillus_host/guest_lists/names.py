"""Whether a cell in the place of a name holds one name, several, or none."""

import re
import unicodedata

from fritillus_host.guest_lists import words

_LISTED = re.compile(
    r"(?:(?:seat |#)?\(?(\d{1,3}) ?(?:[.):]|[-\u2013] )|[•◦▪●○■□☐·‣➢\uf0b7\uf0a7]"
    r"|(?-i:(?:[a-l]|[ivx]{2,4})\. (?=[A-Z]))"
    r"|(?:[-*\u2013\u2014]|\(?[a-l]\)) (?:\[[ x]\])?) ?(?=[^\W\d]|[(\[\"'?]|$)",
    re.IGNORECASE,
)
_EMPTY = (
    r"tb[acd]|t\.b\.[acd]|to be (confirmed|advised|announced|decided|named)|empty|spare|vacant"
    r"|free|open|available|reserved|unassigned|unallocated|unknown|unused|unsold|blank|placeholder"
    r"|nobody|no one|no name|not (yet )?known|none|xx+"
)
_PLACEHOLDER = re.compile(
    rf"\W*((guest|name|seat|chair|place)\W+)?({_EMPTY})"
    rf"(\W+({_EMPTY}|seats?|chair|place|space|guest|name|\d+))*\W*|\?+|0",
    re.IGNORECASE,
)
_TOTAL = re.compile(
    r"(grand |sub-?)?totals?( guests)?(:? ?\d+( guests)?|:)?|(count|guests|seats): ?\d+"
    r"|(head ?)?count:?"
    r"|\(?\d+( ?(/|of) ?\d+)? (guests?|seats?|people|pax)( \w+)?\)?",
    re.IGNORECASE,
)
_FAILED_FORMULA = re.compile(r"#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NULL!|NUM!|SPILL!)")
_FOOTER = re.compile(
    r"[:@!*=]|\d{4}|\d[./-]\d|\b(page|version|v) ?\d|\b(updated|printed|exported|generated|created"
    r"|revised|prepared|draft|please|thanks?|notes?|list|plan|seating|guests|end of)\b",
    re.IGNORECASE,
)
_SMALL_WORD = re.compile(r"(?<= )(?!(?:van|von|de[lnr]|d[ao]s|bin|the|and)\b)[a-z]{3,}\b")

_JOINED = re.compile(r" ?[&+] ?| (?:and|und|plus|with) | / ", re.IGNORECASE)
_BRINGS = re.compile(
    r"(.+?),? ?[(\[]?(?:[+&]|\b(?:and|plus|with)\b) ?(?:(?:a|an|his|her|their|plus) |\+)?"
    r"(?:([1-9]|one|two|three)(?: guests?)?"
    r"|guest|partner|wife|husband|spouse|friend)(?: tb[acd])?[)\]]?",
    re.IGNORECASE,
)
_TITLE = re.compile(r"(mrs?|ms|miss|mx|dr|prof|rev|sir|lady|lord|dame|herr|frau)\.?", re.IGNORECASE)
_SUFFIX = re.compile(r"(jr|sr|esq|phd|md|[omc]be|[qk]c|ii|iii)\.?", re.IGNORECASE)
_A_PARTY = re.compile(
    r"[&+]|\w ?/ ?\w|\b(and|family|plus one|party of|couple|children|kids|x ?[2-9])\b|\([2-9]\)",
    re.IGNORECASE,
)
_NOT_A_PERSON = re.compile(r"\b(family|co|sons|ltd|friends|guests|children|kids)\b", re.IGNORECASE)


def full_name(name: str, first: str, last: str) -> str:
    """Beside "Surname" or "First name", a "Name" may be the other half or the whole."""
    if name and first and last:
        return name
    missing = [
        "" if f" {part} " in f" {name} ".replace(",", "") else part for part in (first, last)
    ]
    return " ".join(part for part in (missing[0], name, missing[1]) if part)


def unlisted(cell: str) -> tuple[str, int | None]:
    """Without its bullet or its number in a list, and then that number."""
    found = _LISTED.match(cell)
    return (cell[found.end() :], int(found[1]) if found[1] else None) if found else (cell, None)


def is_placeholder(name: str) -> bool:
    return len(name) < 60 and bool(_PLACEHOLDER.fullmatch(name))


def is_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(cell))


def is_failed_formula(cell: str) -> bool:
    return bool(_FAILED_FORMULA.search(cell))


def is_footer(cell: str) -> bool:
    is_a_sentence = cell[:1].isupper() and len(_SMALL_WORD.findall(cell)) > 1
    return is_a_sentence or bool(_FOOTER.search(cell))


def looks_like_one(cell: str) -> bool:
    """For telling a column of names from others. A guest may be called anything."""
    return _is_spelt(_JOINED.sub(" ", unlisted(cell)[0]).rstrip(" 123"))


def _is_spelt(name: str) -> bool:
    """In any script."""
    letters = re.sub("[ .,'\u2019·・-]", "", name)
    return name[:1].isalpha() and all(unicodedata.category(one)[0] in "LM" for one in letters)


def lines_of(written: str) -> list[str]:
    lines = (unlisted(words.tidy(line))[0] for line in written.splitlines())
    return [line for line in lines if line]


def listed_in(written: str) -> list[str]:
    """A cell that may hold a whole table: a guest to a line, or with commas between them."""
    listed: list[str] = []
    for line in lines_of(written):
        parts = [part.strip() for part in re.split(";" if ";" in line else ",", line)]
        parts = [part.removeprefix("and ") for part in parts if part]
        several = ";" in line or len(parts) > 2 or all(" " in part for part in parts)
        listed += parts if several and not any(map(_SUFFIX.fullmatch, parts)) else [line]
    return listed


def is_wrapped_party(written: str) -> bool:
    """A name may wrap once, but three lines, or two whole names, are likelier to be a party."""
    lines = lines_of(written)
    return len(lines) > 2 or (len(lines) == 2 and all(" " in line for line in lines))


def guests_of(host: str, count: int) -> list[str]:
    return [f"Guest {f'{at} ' * (at > 1)}of {host}" for at in range(1, count + 1)]


def party(name: str) -> list[str]:
    """Everyone in "Ada North +1" or "Ben & Cleo East". Any other name is a party of one."""
    if brings := _BRINGS.fullmatch(name):
        said = (brings[2] or "1").lower()
        count = int(said) if said.isdigit() else ("one", "two", "three").index(said) + 1
        if looks_like_one(brings[1]):
            hosts = party(brings[1])
            return hosts + guests_of(hosts[0], count)
    parts = [part.strip() for part in _JOINED.split(name)]
    if len(parts) < 2 or not all(map(_is_spelt, parts)) or _NOT_A_PERSON.search(name):
        return [name]
    if "," in name:  # "East, Ben & Cleo" and "Ada, Ben & Cleo" cannot be told apart
        return [name]
    surname = parts[-1].split()[1:]
    if _TITLE.fullmatch(parts[-1].split()[0]):
        surname = surname[-1:]
    *others, last = parts
    return [part if " " in part else " ".join([part, *surname]) for part in others] + [last]


def may_be_several(name: str) -> bool:
    halves = name.split(", ")
    return bool(_A_PARTY.search(name)) or (len(halves) > 1 and all(" " in half for half in halves))
