"""A house game's words as their author typed them. Tables play it, and store it, in ASCII."""

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from typing import Any

from fritillus.colour.accents import DROPS, key_of, words_of
from fritillus.store.record import to_json
from fritillus_host.rules.house import Rules, for_units, in_ascii
from fritillus_host.rules.spellings import ACCENTED


class HouseWords:
    """Puts them back into a title, a verdict's name, its story, or a line of the rules."""

    def __init__(self, options: dict[str, Any], saved: Sequence[Rules]) -> None:
        self.typed = _typed(options["rules"], saved) if "rules" in options else {}
        phrases = "|".join(map(re.escape, sorted(self.typed, key=len, reverse=True)))
        # Only where the game puts them, since a guest may be called as a hand is.
        self._phrase = re.compile(rf"(?:^|(?<=forfeit: ))(?:{phrases})(?=\.?$|; | \()")

    def __call__(self, text: str) -> str:
        return self._phrase.sub(lambda plain: self.typed.get(plain[0], plain[0]), text)


def _typed(sent: Rules, saved: Sequence[Rules]) -> dict[str, str]:
    """By their ASCII. If the game has been edited since it was sent, those that are unchanged."""
    alike = [one for one in saved if for_units(one | {"hands": []})["title"] == sent["title"]]
    if not alike:
        return {}
    rules = next((one for one in alike if for_units(one) == sent), alike[-1])
    typed: dict[str, str] = {}
    for plain, word in zip(words_of(for_units(rules)), words_of(rules), strict=True):
        # "Côte" and "Côté" cannot be told apart, so both stay plain.
        typed[plain] = word if typed.get(plain, word) == word else plain
    return {plain: word for plain, word in typed.items() if plain and plain != word}


def accents(games: Iterable[Rules], saved: Sequence[Rules], room: int) -> dict[str, str]:
    """For a colour screen, in so many bytes. The words that there is no room for stay plain."""
    found: dict[str, str] = {}
    for sent in games:
        words, typed = words_of(sent), _typed(sent, saved)
        shown = words[:]
        for at, plain in enumerate(words):
            shown[at] = in_ascii(typed.get(plain, plain), but=ACCENTED) or plain
            if shown[at] != plain:
                more = found | {key_of(words): _changes(words, shown)}
                if len(to_json({"accents": more})) <= room:
                    found = more
                else:
                    shown[at] = plain
    return found


def _changes(words: list[str], shown: list[str]) -> str:
    changes, kept = "", 0
    for rest, word in zip(words, shown, strict=True):
        for letter in word:
            width = len(in_ascii(letter)) or 1
            plain, rest = rest[:width], rest[width:]
            if plain == letter:
                kept += 1
            else:
                changes, kept = changes + chr(kept * DROPS + len(plain)) + letter, 0
        kept += 1  # the line's end
    return b64encode(changes.encode()).decode()
