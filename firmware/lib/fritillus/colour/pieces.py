"""What pages are made of. Each painter covers the whole of its box."""

import math

from fritillus.colour.canvas import (
    BLUE,
    CENTRE,
    GOLD,
    IVORY,
    LARGE,
    LAUREL,
    LEFT,
    LINE,
    MEDIUM,
    NIGHT,
    RIGHT,
    ROSE,
    SAND,
    SMALL,
    SMOKE,
    TINY,
    WALL,
    Canvas,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from fritillus.colour.canvas import Box, Work

LOW_BATTERY = 15
_BEADS = 24
_LAPS = (GOLD, LAUREL, ROSE, BLUE)
_ANGLES = [2 * math.pi * bead / _BEADS for bead in range(_BEADS)]
_BEAD_PLACES = [(round(35 * math.sin(angle)), round(-35 * math.cos(angle))) for angle in _ANGLES]
_DICE = ((58, "large"), (47, "medium"), (39, "small"))  # the room that each size takes


def blank(canvas: Canvas, box: "Box", ground: int = NIGHT) -> "Work":
    return canvas.fill(box, ground)


def line(
    canvas: Canvas,
    box: "Box",
    words: str,
    font: str = SMALL,
    ink: int = IVORY,
    ground: int = NIGHT,
    align: int = CENTRE,
) -> "Work":
    """In the largest font that fits, from `font` down."""
    words = canvas.spelt(words)
    for smaller in (MEDIUM, SMALL)[font != LARGE :]:
        font = font if canvas.fits(font, words, box[2]) else smaller
    yield from canvas.fill(box, ground)
    yield from canvas.text(box, font, words, ink, ground, align)


def prose(canvas: Canvas, box: "Box", paragraphs: "Sequence[str]") -> "Work":
    x, y, width, height = box
    yield from canvas.fill(box, NIGHT)
    for font in (MEDIUM, SMALL):
        lines: list[str] = []
        for paragraph in paragraphs:
            lines += canvas.wrap(font, canvas.spelt(paragraph), width - 8)
            yield
        whole = all(" " in words or canvas.fits(font, words, width) for words in lines)
        if whole and len(lines) * LINE[font] <= height:
            break
    lines = lines[: height // LINE[font]]
    y += (height - len(lines) * LINE[font]) // 2
    for words in lines:
        yield from canvas.text((x, y, width, LINE[font]), font, words, IVORY, NIGHT)
        y += LINE[font]


def pair(canvas: Canvas, box: "Box", left: str, right: str, font: str, ink: int) -> "Work":
    x, y, width, height = box
    yield from canvas.fill(box, NIGHT)
    x, width = x + 6, width - 12
    room = max(width // 3, width - canvas.width(font, right) - 10)
    yield from canvas.text((x, y, room, height), font, canvas.spelt(left), ink, NIGHT, LEFT)
    yield from canvas.text((x + room, y, width - room, height), font, right, ink, NIGHT, RIGHT)


def verdict(canvas: Canvas, box: "Box", name: str, deed: str, ink: int, ground: int) -> "Work":
    """Two lines of capitals 4 mm high: the verdict's name, and if that takes one, its deed."""
    x, y, width, height = box
    name = canvas.spelt(name)
    lines = [name] if canvas.fits(LARGE, name, width) else canvas.wrap(LARGE, name, width)
    inks = [ink] * len(lines)
    if deed and len(lines) == 1:
        lines, inks = lines + [canvas.spelt(deed)], [ink, NIGHT if ink == WALL else IVORY]
    if len(lines) > 2:
        lines = canvas.wrap(MEDIUM, name, width)[:2]
    yield from canvas.fill(box, ground)
    y += (height - len(lines) * LINE[LARGE]) // 2
    for words, colour in zip(lines, inks):
        font = LARGE if len(inks) < 3 and canvas.fits(LARGE, words, width) else MEDIUM
        yield from canvas.text((x, y, width, LINE[LARGE]), font, words, colour, ground)
        y += LINE[LARGE]


def forfeit(canvas: Canvas, box: "Box", name: str, words: str, ink: int, ground: int) -> "Work":
    """A verdict's name, over the forfeit that it carries."""
    x, y, width, _ = box
    name, words = canvas.spelt(name), canvas.spelt(words)
    font = LARGE if canvas.fits(LARGE, name, width) else MEDIUM
    yield from canvas.fill(box, ground)
    yield from canvas.text((x, y, width, LINE[LARGE]), font, name, ink, ground)
    lines, ink = canvas.wrap(SMALL, words, width)[:2], NIGHT if ink == WALL else IVORY
    for row, one in enumerate(lines):
        top = y + 40 + 22 * row + 11 * (2 - len(lines))
        yield from canvas.text((x, top, width, LINE[SMALL]), SMALL, one, ink, ground)


def dice(
    canvas: Canvas,
    box: "Box",
    kind: str,
    faces: "Sequence[int]",
    marked: "Sequence[int]" = (),
    tone: int = GOLD,
) -> "Work":
    """Any that are `marked` take the `tone`, and the others shrink."""
    x, y, width, height = box
    fitting = [one for one in _DICE if one[0] <= height and one[0] * len(faces) <= width]
    pitch, size = fitting[0] if fitting else _DICE[-1]
    faces = faces[: width // pitch]
    x += (width - pitch * (len(faces) - 1)) // 2
    yield from canvas.fill(box, NIGHT)
    for face in faces:
        idle = marked and face not in marked
        ink = SAND if idle or not face else tone if marked or kind == "coin" else IVORY
        shape = f"{'small' if idle else size} {kind} {face}"
        yield from canvas.shape(shape, x, y + height // 2, ink, NIGHT)
        x += pitch


def pot(canvas: Canvas, box: "Box", counters: int) -> "Work":
    """A bead for each counter, in laps of 24 as on a ring of lights, round their number."""
    x, y, width, height = box
    laps, lit = divmod(max(counters - 1, 0), _BEADS)
    under = _LAPS[(laps - 1) % len(_LAPS)] if laps else SMOKE
    yield from canvas.fill(box, NIGHT)
    for bead, (across, down) in enumerate(_BEAD_PLACES):
        ink = _LAPS[laps % len(_LAPS)] if counters > 0 and bead <= lit else under
        yield from canvas.shape("bead", x + width // 2 + across, y + height // 2 + down, ink, NIGHT)
    font = MEDIUM if counters < 1000 else SMALL
    yield from canvas.text((x, y + 20, width, 30), font, str(counters), IVORY, NIGHT)
    yield from canvas.text((x, y + 50, width, 12), TINY, "POT", SAND, NIGHT)


def call(canvas: Canvas, box: "Box", name: str, beside: str, side: int | None) -> "Work":
    """Whose turn it is, behind a pointer or a piece of their colour."""
    x, y, width, height = box
    name = canvas.spelt(name)
    yield from canvas.fill(box, NIGHT)
    if side is None:
        yield from canvas.shape("right", x + 15, y + height // 2, GOLD, NIGHT)
    else:
        yield from canvas.shape("halo", x + 15, y + height // 2, SAND, NIGHT)
        yield from canvas.shape("large piece", x + 15, y + height // 2, side, SAND)
    taken = min(width, 35 + canvas.width(MEDIUM, name))
    yield from canvas.text((x + 25, y, taken - 25, height), MEDIUM, name, GOLD, NIGHT, LEFT)
    if canvas.fits(SMALL, beside, width - taken):
        room = (x + taken, y + 4, width - taken, height - 4)
        yield from canvas.text(room, SMALL, beside, SAND, NIGHT, RIGHT)


def key(canvas: Canvas, box: "Box", label: str, ground: int = SMOKE) -> "Work":
    """A label that begins with "@" names a shape."""
    x, y, width, height = box
    x, y, width, height = inner = (x + 2, y + 2, width - 4, height - 4)
    ink = NIGHT if ground == GOLD else IVORY
    yield from canvas.fill(box, NIGHT)
    yield from canvas.fill(inner, ground)
    if label[:1] == "@":
        yield from canvas.shape(label[1:], x + width // 2, y + height // 2, ink, ground)
        return
    label = canvas.spelt(label)
    font = MEDIUM if canvas.fits(MEDIUM, label, width) else SMALL
    lines = canvas.wrap(font, label, width)
    if len(lines) > 2 or height < 2 * LINE[SMALL]:
        lines = [label]
    y += (height - len(lines) * LINE[font]) // 2
    for words in lines:
        yield from canvas.text((x, y, width, LINE[font]), font, words, ink, ground)
        y += LINE[font]


def gauge(canvas: Canvas, box: "Box", part: int, whole: int) -> "Work":
    x, y, width, height = box
    yield from canvas.fill(box, NIGHT)
    yield from canvas.fill((x + 2, y + 2, width - 4, height - 4), SMOKE)
    yield from canvas.fill(
        (x + 2, y + 2, (width - 4) * min(part, whole) // whole, height - 4), GOLD
    )


def corner(canvas: Canvas, box: "Box", percent: int | None, menu: bool) -> "Work":
    """The battery, if there is one, and the way to the menu."""
    x, y, width, height = box
    yield from canvas.fill(box, NIGHT)
    if percent is not None:
        ink = ROSE if percent <= LOW_BATTERY else SAND
        yield from canvas.shape("battery", x + 15, y + height // 2, ink, NIGHT)
        yield from canvas.fill((x + 6, y + height // 2 - 3, 1 + 15 * percent // 100, 6), ink)
    if menu:
        inner = (x + 32, y + 3, width - 35, height - 6)
        yield from canvas.fill(inner, SMOKE)
        yield from canvas.text(inner, TINY, "MENU", IVORY, SMOKE)
