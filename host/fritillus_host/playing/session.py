"""Works a virtual unit from the keyboard, or from lines of words where there is no terminal."""

import time
from collections.abc import Iterable, Iterator

from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from fritillus_host.messages.errors import WrongCall
from fritillus_host.playing.keys import keyboard
from fritillus_host.playing.picture import view_picture
from fritillus_host.virtual.legible import screen_text
from fritillus_host.virtual.unit import VirtualUnit

_FRAME_S = 0.04
_STEP_MS = 5
_TAP_MS, _HOLD_MS, _SETTLE_MS = 60, 2600, 600
_WAIT_MS = 4000  # as long as a verdict stays
_LONGEST_LAG_MS = 500  # a laptop that slept does not make the table race to catch up

_LEGEND = "space: button   ← →: turn knob   enter: push knob   h: hold knob   q: quit"
_KEYS = {" ": "press", "\n": "push", "\r": "push", "down": "push", "m": "push", "h": "hold"}
_KEYS |= {"left": "left", "a": "left", "right": "right", "d": "right"}
WORDS = "press (or an empty line), push, hold, left [N], right [N], wait, quit"


def by_keyboard(unit: VirtualUnit, console: Console) -> None:
    lift_ms = None
    with keyboard() as struck, Live(console=console, screen=True, auto_refresh=False) as live:
        offset_ms = unit.now_ms - _wall_ms()
        drawn = None
        while True:
            for key in struck(_FRAME_S):
                if key in ("q", "Q", "\x03", "\x04"):
                    return
                lift_ms = _begin(unit, _KEYS.get(key.lower(), "")) or lift_ms
            offset_ms = min(offset_ms, unit.now_ms + _LONGEST_LAG_MS - _wall_ms())
            unit.run(_wall_ms() + offset_ms - unit.now_ms, _STEP_MS)
            if lift_ms and unit.now_ms >= lift_ms:
                lift_ms = None
                _let_go(unit)
            if drawn != (drawn := (unit.screen, unit.leds, console.size)):
                picture = view_picture(unit.app.panel.face.knob, unit.leds)
                live.update(Group(picture, Text(_LEGEND)), refresh=True)


def by_words(unit: VirtualUnit, lines: Iterable[str]) -> Iterator[str]:
    """What the screen says at first, and after each line. The guest here is never in a hurry."""
    unit.run(_SETTLE_MS)
    yield _said(unit)
    for number, line in enumerate(lines, 1):
        word, _, count = " ".join(line.lstrip("\ufeff").lower().split()).partition(" ")
        if word in ("quit", "q"):
            return
        counted = word in ("left", "right") and count.isdecimal() and len(count) < 5
        if word not in ("", "wait", *_KEYS.values()) or (count and not counted):
            raise WrongCall(f"Line {number}: {line.strip()[:40]!r} is none of {WORDS}.")
        unit.run(unit.app.panel.hands.ready_ms - unit.app.unit.now_ms())
        if lift_ms := _begin(unit, word or "press", int(count or 1)):
            unit.run(lift_ms - unit.now_ms)
            _let_go(unit)
        unit.run(_WAIT_MS if word == "wait" else _SETTLE_MS)
        while unit.app.panel.behind:
            unit.step()
        yield _said(unit)


def _begin(unit: VirtualUnit, gesture: str, detents: int = 1) -> int | None:
    """Start a gesture; gives the time to let go, if it is a press."""
    if gesture in ("left", "right"):
        unit.turn(detents if gesture == "right" else -detents)
    elif gesture in ("press", "push", "hold"):
        (unit.button if gesture == "press" else unit.knob)(True)
        return unit.now_ms + (_HOLD_MS if gesture == "hold" else _TAP_MS)
    return None


def _let_go(unit: VirtualUnit) -> None:
    unit.button(False)
    unit.knob(False)


def _wall_ms() -> int:
    return time.monotonic_ns() // 1_000_000


def _said(unit: VirtualUnit) -> str:
    return " | ".join(screen_text(unit.screen))
