"""Names as a unit's small screen can show them."""

from collections import Counter
from collections.abc import Iterable

from fritillus_host.rules.house import in_ascii
from fritillus_host.rules.room import LONGEST_LABEL as LONGEST

_TITLES = {"dame", "dr", "lady", "lord", "miss", "mr", "mrs", "ms", "mx", "prof", "professor"}
_TITLES |= {"rev", "sir", "the"}
_SUFFIXES = {"esq", "ii", "iii", "jr", "phd", "sr"}


def labels(names: dict[int, str], taken: Iterable[str] = ()) -> dict[int, str]:
    """For one table's names, by seat: the shortest form of each that no neighbour shares."""
    forms = {seat: _forms(name, seat) for seat, name in names.items()}
    others = Counter(label.lower() for label in taken)
    while True:
        counts = Counter(left[0].lower() for left in forms.values()) + others
        shared = [left for left in forms.values() if counts[left[0].lower()] > 1 and left[1:]]
        if not shared:
            return {seat: left[0] for seat, left in forms.items()}
        for left in shared:
            del left[0]


def _forms(name: str, seat: int) -> list[str]:
    """From the friendliest to the last resort, which ends in the seat and so is unique."""
    whole = _words(name) or ["Guest"]
    first, *others = [word for word in whole if _bare(word) not in _TITLES] or whole
    forms = [first]
    if others:
        last = others[-1]
        forms += [f"{first[: LONGEST - 2]} {last[0]}", f"{first} {last}", f"{first[0]} {last}"]
        forms += [" ".join([first, *others])]
        if len(first.rstrip(".")) == 1:  # an initial is no name to be called by
            del forms[:2]
    forms += [" ".join(whole), f"{first[: LONGEST - 3]} {seat}"]
    return [form[:LONGEST].rstrip() for form in forms]


def _words(name: str) -> list[str]:
    family, _, given = "".join(filter(str.isprintable, in_ascii(name))).partition(",")
    in_order = f"{family} {given}" if _bare(given) in _SUFFIXES else f"{given} {family}"
    return [word for word in in_order.replace(",", " ").split() if any(map(str.isalnum, word))]


def _bare(word: str) -> str:
    return word.strip(" .").lower()
