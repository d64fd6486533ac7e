"""Numbers and lists as they are said in a sentence."""

from collections.abc import Sequence


def counted(count: int, noun: str, plural: str = "") -> str:
    """ "1 guest", "1,200 guests"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def signed(number: int) -> str:
    """With a plus, or a real minus sign."""
    return f"{number:+,}".replace("-", "\N{MINUS SIGN}") if number else "0"


def tables(numbers: Sequence[object], most: int = 24) -> str:
    """ "table 3", "tables 3 and 4"."""
    return f"table{'s' * (len(numbers) > 1)} {some(numbers, most)}"


def some(items: Sequence[object], most: int) -> str:
    """ "Livia, Marcus and Julia"; past `most`, "Livia, Marcus and 7 more"."""
    said = [str(item) for item in items[:most]]
    if len(items) > most:
        said.append(f"{len(items) - most:,} more")
    return " and ".join(filter(None, (", ".join(said[:-1]), *said[-1:])))
