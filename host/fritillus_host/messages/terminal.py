"""Messages for the terminal, in which a user's text can only ever be text."""

import sys
import unicodedata

_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def plain(text: object) -> str:
    """Blank out escapes, line breaks and the marks that would reorder the rest of a line."""
    return "".join(" " if _is_control(char) else char for char in str(text))


def _is_control(char: str) -> bool:
    return (
        unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(char) in _REORDERING
    )


def say(message: object) -> None:
    """Tell the user one line on standard error, leaving standard output to results."""
    print(plain(message), file=sys.stderr, flush=True)
