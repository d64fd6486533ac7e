"""Dice, coins and counters as the screen draws them: bright shapes with dark marks cut out."""

from fritillus.oled.alphabets import LARGE, SMALL
from fritillus.oled.font import columns, pages
from fritillus.oled.screen import WIDTH, Frame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

HEIGHT = 24

# Where a face's pips stand on a grid of three by three, as (across, down).
_CORNERS = ((0, 0), (2, 0), (0, 2), (2, 2))
_PIPS = (
    (),
    ((1, 1),),
    ((0, 2), (2, 0)),
    ((0, 2), (1, 1), (2, 0)),
    _CORNERS,
    _CORNERS + ((1, 1),),
    _CORNERS + ((1, 0), (1, 2)),
)
_PIP = (14, 31, 31, 31, 14)
_SMALL_PIP = (6, 15, 15, 6)

# The two sides of a Republican as: a head, and the prow of a ship.
_HEAD, _SHIP = columns(
    """
    ....######..... .......#.......
    ..#########.... .......####....
    .##.#.#.####... .......#####...
    .#.#.#.#####... .......######..
    .#########.#... .......######..
    .############.. ##.....#####...
    .#############. .#.....#......#
    ..##########... .##....#.....##
    ...#########... .#############.
    ....#######.... ..###########..
    ....####.##.... ...#########...
    ....####....... ....#..#..#....
    ...######...... ...#..#..#.....
    """
)

_drawn: "dict[tuple[str, int, bool], list[bytes]]" = {}


def forget() -> None:
    """Another game has other dice, and a small heap has no room for them all."""
    _drawn.clear()


def die(kind: str, face: int, crowded: bool = False) -> list[bytes]:
    """Three strips showing `face`, or a blank die for 0. Six cubes fit only when `crowded`."""
    key = (kind, face, crowded)
    if key not in _drawn:
        _drawn[key] = pages(_shape(kind, face, crowded), 3)
    return _drawn[key]


def outline(kind: str, face: int, crowded: bool) -> list[bytes]:
    """The same, dark with bright marks, for a die that neither cost nor won."""
    key = (kind, -face, crowded)
    if key not in _drawn:
        blank = [0] + _shape(kind, 0, crowded) + [0]
        inner = [a & b & b << 1 & b >> 1 & c for a, b, c in zip(blank, blank[1:], blank[2:])]
        marks = zip(blank[1:], inner, _shape(kind, face, crowded))
        _drawn[key] = pages([whole & ~(within & lit) for whole, within, lit in marks], 3)
    return _drawn[key]


def row(
    frame: Frame, kind: str, faces: list[int], page: int = 0, marked: "Sequence[int]" = ()
) -> list[int]:
    """Draw dice side by side; gives their middles. If any are `marked`, only those are solid."""
    crowded = len(faces) > 5
    width = len(die(kind, 0, crowded)[0])
    pitch = min(width + 6, (WIDTH - width) // max(1, len(faces) - 1))
    left = (WIDTH - width - pitch * (len(faces) - 1)) // 2
    middles: list[int] = []
    for face in faces:
        frame.put(
            page, left, (outline if marked and face not in marked else die)(kind, face, crowded)
        )
        middles.append(left + width // 2)
        left += pitch
    return middles


def roundel(letter: str) -> list[bytes]:
    """A counter marked X, V or I, two pages high."""
    key = (letter, 0, False)
    if key not in _drawn:
        _drawn[key] = pages(_stamp(_disc(15), list(SMALL.write(letter)[:-1]), 4), 2)
    return _drawn[key]


def _shape(kind: str, face: int, crowded: bool) -> list[int]:
    if kind == "coin":
        return [column << 1 for column in _stamp(_disc(21), ([], _HEAD, _SHIP)[face], 4)]
    if kind == "d4":
        # A column's top rises by one and a half rows at each step towards the apex.
        bits = [_run(1 + abs(x) * 3 // 2, HEIGHT - 1) for x in range(-14, 15)]
        digit = str(face) if face else " "
        halves = zip(LARGE.write(digit), LARGE.write(digit, 1))
        return _stamp(bits, [upper | lower << 8 for upper, lower in halves][:-1], 7)
    if crowded:
        return _block(20, 20, face, _SMALL_PIP)
    return _block(29, 19, face, _PIP) if kind == "long" else _block(21, 21, face, _PIP)


def _block(width: int, height: int, face: int, pip: "tuple[int, ...]") -> list[int]:
    top = (HEIGHT - height) // 2
    corner = [_run(top + 2, top + height - 2), _run(top + 1, top + height - 1)]
    bits = corner + [_run(top, top + height)] * (width - 4) + [corner[1], corner[0]]
    margin = 2 + (width - height) // 5
    across_step = (width - 2 * margin - len(pip)) // 2
    down_step = (height - 4 - len(pip)) // 2
    for across, down in _PIPS[face]:
        x = margin + across * across_step
        for column in pip:
            bits[x] ^= column << top + 2 + down * down_step
            x += 1
    return bits


def _disc(size: int) -> list[int]:
    reaches = [int((size * size - x * x) ** 0.5 / 2) for x in range(1 - size, size, 2)]
    return [_run(size // 2 - reach, size // 2 + reach + 1) for reach in reaches]


def _run(top: int, bottom: int) -> int:
    return (1 << bottom) - (1 << top)


def _stamp(bits: list[int], mark: list[int], top: int) -> list[int]:
    x = (len(bits) - len(mark)) // 2
    for column in mark:
        bits[x] &= ~(column << top)
        x += 1
    return bits
