"""A house game's words with their accents, which travel beside its ASCII rules.

The set-up's `accents` has the changes for each game, under `key_of` its words. They are base64 of
UTF-8, two characters to a change: how many letters to keep and then to drop, and what to put in.
"""

from binascii import a2b_base64, crc32

from fritillus.games._house_rules import hands_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

DROPS = 3  # a letter is 1 or 2 in ASCII, or 0 if it was cut off


def words_of(rules: "dict[str, Any]") -> list[str]:
    words = [rules["title"]]
    for hand in hands_of(rules):
        words += [hand["name"], hand.get("forfeit", "")]
    return words


def key_of(words: list[str]) -> str:
    return f"{crc32(' '.join(words).encode()):x}"


def spellings(rules: "dict[str, Any]", accents: dict[str, str]) -> dict[str, str]:
    """Each plain phrase, with its accents. A view breaks its lines at semicolons."""
    words = words_of(rules)
    changes = a2b_base64(accents.get(key_of(words), "")).decode()
    rest, text = "\n".join(words), ""
    for at in range(0, len(changes), 2):
        kept, dropped = divmod(ord(changes[at]), DROPS)
        text, rest = text + rest[:kept] + changes[at + 1], rest[kept + dropped :]
    spelt: dict[str, str] = {}
    for plain, fine in zip(words, (text + rest).split("\n")):
        spelt.update([pair for pair in zip(plain.split("; "), fine.split("; ")) if pair[0]])
    return spelt
