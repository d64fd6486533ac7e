"""settings.toml as CircuitPython's supervisor/shared/settings.c reads it: not quite TOML."""

import difflib
import json
import re
from collections.abc import Callable, Iterator, Mapping

from fritillus.board.profiles import PROFILES, XIAO, Profile, Wiring
from fritillus.settings import PREFIX, Settings
from fritillus_host.system.decoding import encoding_of

Values = Mapping[str, str | int | None]

_ASSIGNMENT = re.compile(rb"\s*([^\s=#]+)\s*=\s*(.*)", re.DOTALL)
_QUOTED = re.compile(rb'"((?:[^"\\]|\\.)*)"\s*(?:#.*)?', re.DOTALL)
_ESCAPE = re.compile(rb"\\(u.{0,4}|U.{0,8}|.)", re.DOTALL)
_CONTROLS = {b"b": b"\b", b"f": b"\f", b"n": b"\n", b"r": b"\r", b"t": b"\t", b"v": b"\v"}


def read(data: bytes) -> dict[str, bytes | None]:
    """What `os.getenv` finds for each key: None where the value is malformed."""
    return dict(reversed(list(_assignments(data))))


def _assignments(data: bytes) -> Iterator[tuple[str, bytes | None]]:
    for line in data.split(b"\n"):
        if line.lstrip().startswith((b"[", b"\0")):
            break
        if match := _ASSIGNMENT.fullmatch(line):
            yield match[1].decode("latin-1"), _value(match[2])


def lookup(data: bytes) -> Callable[[str], str | None]:
    """As a unit looks up its settings."""
    values = {name: value and value.decode(errors="replace") for name, value in read(data).items()}
    return lambda name: values.get(name) or None


def update(data: bytes, values: Values) -> bytes:
    """Set these keys, or drop those given as None, and keep every other line.

    Whatever encoding an editor saved it in, the result is plain UTF-8, the only one a board reads.
    """
    lines: list[str] = []
    waiting = dict(values)
    text = data.decode(encoding_of(data), "replace").rstrip()
    rest = re.split(r"\r\n|\r|\n", text) if text else []
    while rest and not rest[0].lstrip().startswith("["):
        line = rest.pop(0)
        key = line.partition("=")[0].strip()
        if key not in values:
            lines.append(line)
        elif (value := waiting.pop(key, None)) is not None:
            lines.append(_line(key, value))
    lines += [_line(key, value) for key, value in waiting.items() if value is not None]
    return "".join(f"{line}\n" for line in lines + rest).encode()


def for_quick_start(data: bytes, profile: Profile) -> bytes:
    """Add those of CircuitPython's own settings that shorten a start, unless they are given."""
    values: dict[str, int] = {}
    if profile.radio:  # an ESP32 would wait a second for someone who wants Bluetooth
        values["CIRCUITPY_BLE_WORKFLOW"] = False
    if profile.colour or profile.camera:  # only with PSRAM: too large a size corrupts the heap
        values["CIRCUITPY_HEAP_START_SIZE"] = 1536 << 10
    given = read(data)
    return update(data, {name: value for name, value in values.items() if name not in given})


def ignored(data: bytes) -> dict[str, str]:
    """Advice on each setting that looks like one of ours, but that a unit will not find.

    A board can neither list the names in its file nor tell a malformed value from a missing one.
    """
    known: list[str] = []
    Settings(known.append)  # it asks for every name
    Wiring(PROFILES[XIAO], known.append)  # and that board has every part
    endings = [name.removeprefix(PREFIX) for name in known]
    advice, first, seen = {}, read(data), set()
    for name, value in _assignments(data):
        start, _, ending = name.upper().replace("-", "_").partition("_")
        if name in seen:
            used = (first[name] or b"nothing").decode(errors="replace")[:40]
            secret = name == f"{PREFIX}KEY" or "PASSWORD" in name
            advice[f"the second {name}"] = (
                f"It is given twice, and only the first counts{'' if secret else f' ({used})'}. "
                "Delete the line that you do not want."
            )
        elif name in known:
            if value is None:
                advice[name] = "Give it one value, with any text between two straight quotes."
        elif difflib.get_close_matches(start, [PREFIX], cutoff=0.7):
            close = difflib.get_close_matches(ending, endings, n=1)
            advice[name] = (
                f"Did you mean {PREFIX}{close[0]}?" if close else "No setting has that name."
            )
        seen.add(name)
    return advice


def _line(key: str, value: str | int) -> str:
    return f"{key} = {json.dumps(value, ensure_ascii=False)}"


def _value(text: bytes) -> bytes | None:
    if not text.startswith(b'"'):
        return text.partition(b"#")[0].rstrip(b" \t\r") if text else None
    match = _QUOTED.fullmatch(text)
    try:
        return _ESCAPE.sub(_unescape, match[1]) if match else None
    except ValueError:
        return None


def _unescape(match: re.Match[bytes]) -> bytes:
    letter, digits = match[1][:1], match[1][1:]
    if letter not in b"uU":
        return _CONTROLS.get(letter, letter)
    if len(digits) != (4 if letter == b"u" else 8):
        raise ValueError("short escape")
    return chr(int(digits, 16)).encode(errors="surrogatepass")
