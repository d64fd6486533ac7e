"""A throw in lights: each die as a white run, then the counters that each seat pays or takes.

What does not fit on the ring at once is shown a page at a time, with a dark pause between.
"""

from fritillus.signals.effects import GREEN, OFF, RED, WHITE, turned

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from fritillus.play.referee import Played

    Frames = Iterator[tuple[bytes, int]]  # each with how many milliseconds it stays

MOST_RINGS = 5  # of one seat's counters: to count more would hold up the game
_FAINT = b"\x38\x38\x38"
_PAGE_MS, _DIE_MS, _DARK_MS = 600, 300, 200
_COUNT_MS, _MOVE_MS, _MOVE_STEPS = 1000, 60, 6


def tell(last: "Played", marked: list[int], seat_leds: list[int], leds: int) -> "Frames":
    """If any faces are `marked`, only those are bright."""
    page: list[int] = []
    for face in sorted([int(face) for face in last.action]):
        if sum(page) + len(page) + face >= leds:
            yield from _dice(page, marked, seat_leds[last.seat], leds)
            page = []
        page.append(face)
    yield from _dice(page, marked, seat_leds[last.seat], leds)

    runs: list[tuple[int, int, bytes]] = []
    taken: set[int] = set()
    for step in range(len(last.gains)):
        seat = (last.seat + step) % len(last.gains)
        gain, first = last.gains[seat], seat_leds[seat]
        counters = min(abs(gain), MOST_RINGS * leds)
        for shown in range(0, counters, leds):
            count = min(counters - shown, leds)
            needed = {(first + led) % leds for led in range(count + 1)}
            if needed & taken:
                yield from _counters(runs, leds)
                runs, taken = [], set()
            runs.append((first, count, GREEN if gain > 0 else RED))
            taken |= needed
    if runs:
        yield from _counters(runs, leds)


def _dice(faces: list[int], marked: list[int], first: int, leds: int) -> "Frames":
    gap = OFF * ((leds - sum(faces)) // len(faces))
    runs = [(_FAINT if marked and face not in marked else WHITE) * face for face in faces]
    frame = gap.join(runs)
    yield turned(frame + bytes(3 * leds - len(frame)), first), _PAGE_MS + _DIE_MS * len(faces)
    yield OFF * leds, _DARK_MS


def _counters(runs: list[tuple[int, int, bytes]], leds: int) -> "Frames":
    """A gain grows at its seat and a payment drains away, so that colour is not the only sign."""
    for step in range(1 - _MOVE_STEPS, _MOVE_STEPS):
        frame, moving = bytearray(3 * leds), False
        for first, count, colour in runs:
            lit = count
            if step < 0 if colour == GREEN else step > 0:
                lit, moving = count * (_MOVE_STEPS - abs(step)) // _MOVE_STEPS, True
            for led in range(first, first + lit):
                frame[3 * (led % leds) : 3 * (led % leds) + 3] = colour
        if moving or not step:
            yield bytes(frame), _MOVE_MS if step else _COUNT_MS
    yield OFF * leds, _DARK_MS
