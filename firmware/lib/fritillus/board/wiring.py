"""What this particular unit is: its pins and its settings. Small, since boot.py needs it."""

import os
import sys

import board
import digitalio

from fritillus.board.profiles import PROFILES, Wiring, profile_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin


def setting(name: str) -> str | None:
    try:
        return os.getenv(name)
    except UnicodeError:  # not saved as UTF-8: to be named like any value that makes no sense
        return "?"


_tried: list[digitalio.DigitalInOut] = []  # kept until all are tried: a pin may have two names


def _is_free(name: str) -> bool:
    try:
        _tried.append(digitalio.DigitalInOut(getattr(board, name)))
        return True
    except (AttributeError, TypeError, ValueError):  # no such name; not a pin; in use
        return False


PROFILE = profile_of(board.board_id, sys.platform == "Espressif")
PROFILES.clear()  # a Pico needs the room
WIRING = Wiring(PROFILE, setting, _is_free)
while _tried:
    _tried.pop().deinit()


def fitted(*parts: str) -> bool:
    return all(part in WIRING.pins for part in parts)


def pin(part: str) -> "Pin":
    found: Pin = getattr(board, WIRING.pins[part])
    return found


def is_bridge() -> bool:
    return "bridge" in (setting("FRITILLUS_ROLE") or "").lower()  # however it was quoted
