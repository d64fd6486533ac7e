"""The ring's pictures, as 72 bytes of red, green and blue with LED 0 at the seat concerned.

Each effect is a function of its age in milliseconds. They differ in shape and motion as well as
in colour, and none brightens and dims any LED more than twice a second.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

LEDS = 24
HALF = LEDS // 2

OFF = b"\x00\x00\x00"
WHITE = b"\xff\xff\xff"
GOLD = b"\xff\x90\x00"
CANDLE = b"\x60\x30\x08"
ROSE = b"\xff\x20\x60"
RED = b"\xff\x00\x00"
GREEN = b"\x00\x90\x10"
BLUE = b"\x00\x40\xff"
PURPLE = b"\x80\x00\xc0"

# The pot's laps: a new one is bright, over a dim trace of the lap beneath it.
LAPS = (b"\xa0\x50\x00", GREEN, PURPLE, BLUE, RED)
SEATS = (b"\xa0\x50\x00", b"\x00\x28\xa0", GREEN, PURPLE)

_MOST_LEDS = 60
_EVEN_LEVELS = int.from_bytes(b"\xff\x00" * (3 * _MOST_LEDS // 2), "little")


def dim(colours: bytes, sixteenths: int) -> bytes:
    return bytes([level * sixteenths >> 4 for level in colours])


def scaled(frame: bytes, scale: int) -> bytes:
    """Each level times `scale` / 256, as two long multiplications: a loop would delay the light."""
    levels = int.from_bytes(frame, "little")
    even = (levels & _EVEN_LEVELS) * scale >> 8 & _EVEN_LEVELS
    odd = (levels >> 8 & _EVEN_LEVELS) * scale >> 8 & _EVEN_LEVELS
    return (even | odd << 8).to_bytes(len(frame), "little")


def turned(frame: bytes, leds: int) -> bytes:
    """The same picture, moved clockwise."""
    cut = -3 * leds % len(frame)
    return frame[cut:] + frame[:cut]


def spread(frame: bytes, leds: int) -> bytes:
    """The same picture on a ring of another size."""
    if leds == LEDS:
        return frame
    starts = [3 * (led * LEDS // leds) for led in range(leds)]
    return b"".join([frame[at : at + 3] for at in starts])


def swell(age_ms: int, period_ms: int) -> int:
    """Rises from 0 to 16 and falls back, once a period."""
    return 16 - abs(age_ms % period_ms * 32 // period_ms - 16)


def pot(counters: int, empty: bytes, leds: int) -> bytes:
    laps, lit = divmod(max(counters - 1, 0), leds)
    lit += 1 if counters > 0 else 0
    under = dim(LAPS[(laps - 1) % len(LAPS)], 4) if laps else empty
    return LAPS[laps % len(LAPS)] * lit + under * (leds - lit)


def track(places: "list[tuple[int, int]]", empty: bytes) -> bytes:
    """A game's own use of the ring. A lone piece is dimmer than a stack."""
    lights = {}
    for seat, count in set(places):
        colour = SEATS[seat % len(SEATS)] if seat >= 0 else LAPS[0]
        lights[seat, count] = colour if count > 1 else dim(colour, 6) if count else empty
    return b"".join([lights[place] for place in places])


def _both_ways(half: bytes) -> bytes:
    """Thirteen LEDs from the seat to the far side, mirrored to make the ring."""
    return half + b"".join([half[at : at + 3] for at in range(33, 0, -3)])


def _rattle(age_ms: int) -> bytes:
    return turned((LAPS[0] + GOLD + CANDLE * 10) * 2, age_ms // 50)


def _noted(_age_ms: int) -> bytes:
    """A bright arc at the seat: its move, or its real dice, have been taken."""
    return turned(GOLD + WHITE * 3 + GOLD + OFF * (LEDS - 5), -2)


def _venus(age_ms: int) -> bytes:
    """Four roses wheel round a golden ring."""
    return turned((ROSE * 2 + dim(GOLD, 5) * 4) * 4, age_ms // 130)


def _dog(age_ms: int) -> bytes:
    """A row of teeth closes on the seat from the far side."""
    open_leds = max(0, HALF - age_ms // 60)
    return _both_ways(OFF * open_leds + ((RED + OFF) * 7)[open_leds * 3 : 39])


def _hit(age_ms: int) -> bytes:
    """One ripple runs away from the seat."""
    passed = min(age_ms // 60, HALF - 1)
    return _both_ways(OFF * passed + GOLD + WHITE + OFF * (HALF - 1 - passed))


def _out(age_ms: int) -> bytes:
    """A full ring drains into the seat, and that last light dies."""
    left = max(1, HALF + 1 - age_ms // 100)
    colour = dim(BLUE, max(0, min(16, (2200 - age_ms) // 60)))
    return _both_ways(colour * left + OFF * (HALF + 1 - left))


def _win(age_ms: int) -> bytes:
    """A laurel wreath grows from the winner's seat and glints."""
    grown = min(HALF, age_ms // 90)
    leaves = turned((GREEN * 2 + GOLD) * 8, age_ms // 400)
    return _both_ways(WHITE + leaves[: grown * 3] + OFF * (HALF - grown))


def _lots(age_ms: int) -> bytes:
    """A light circles, slows, and comes to rest at the seat that starts."""
    left_ms = max(0, 1600 - age_ms)
    return turned(WHITE + OFF * (LEDS - 2) + CANDLE, -(left_ms * left_ms // 80_000))


def _find(age_ms: int) -> bytes:
    """The two halves of the ring take turns, once a second."""
    return turned(WHITE * HALF + OFF * HALF, age_ms // 500 * HALF)


def _paused(age_ms: int) -> bytes:
    """Two still bars, like the sign on a pause button."""
    return (OFF * 4 + dim(BLUE, 3 + swell(age_ms, 6000) // 3) * 5 + OFF * 3) * 2


def _halted(age_ms: int) -> bytes:
    """Four red marks, which ask for the organiser."""
    return (dim(RED, 3 + swell(age_ms, 3000) // 2) * 3 + OFF * 3) * 4


def _lamp(_age_ms: int) -> bytes:
    return WHITE * LEDS


def _colours(age_ms: int) -> bytes:
    """Red, green, blue and white go round in turn, which shows up a dead LED or a wrong order."""
    lap, lit = divmod(age_ms // 30, LEDS + 8)
    lit = min(lit, LEDS - 1)
    colours = (RED, b"\x00\xff\x00", b"\x00\x00\xff", WHITE)
    return colours[lap % 4] * (lit + 1) + OFF * (LEDS - 1 - lit)


FOREVER = 1 << 60

# Each effect's picture, and how long it lasts in milliseconds.
EFFECTS: "dict[str, tuple[Callable[[int], bytes], int]]" = {
    "rattle": (_rattle, FOREVER),
    "noted": (_noted, 1000),
    "venus": (_venus, 3000),
    "dog": (_dog, 1400),
    "hit": (_hit, 900),
    "out": (_out, 2300),
    "win": (_win, 8000),
    "lots": (_lots, 2000),
    "find": (_find, 15_000),
    "paused": (_paused, FOREVER),
    "halted": (_halted, FOREVER),
    "lamp": (_lamp, FOREVER),
    "colours": (_colours, FOREVER),
}
