"""Reading a ring as its card tells a guest to, from its wire's frames: (when in ms, lights)."""

from itertools import groupby, pairwise

_LEAST_PAGE_MS = 800


def colour_of(light):
    red, green, blue = light
    if red == green == blue:
        return "white" if red else ""
    if red and not (green or blue):
        return "red"
    return "green" if green > 3 * blue and not red else "other"


def runs(lights):
    """(colour, first light, length) for each, in order from light 0."""
    colours = [colour_of(light) for light in lights]
    start = colours.index("") if "" in colours else 0
    found, at = [], start
    for colour, run in groupby(colours[start:] + colours[:start]):
        length = len(list(run))
        found += [(colour, at % len(lights), length)] * bool(colour)
        at += length
    return sorted(found, key=lambda run: run[1])


def dice_pages(frames):
    """(when, faces) for each. Unlike the pointer, a page goes dark all at once."""
    return [
        (when_ms, sorted(length for *_, length in runs(lights)))
        for (when_ms, lights), (next_ms, following) in pairwise(frames)
        if next_ms - when_ms >= _LEAST_PAGE_MS
        and {colour for colour, *_ in runs(lights)} == {"white"}
        and not runs(following)
    ]


def dice(frames):
    return sorted(face for _, faces in dice_pages(frames) for face in faces)


def counters(frames):
    """By a seat's first light, what it takes, or pays if negative."""
    gains = {}
    for (when_ms, lights), (next_ms, _) in pairwise(frames):
        found = runs(lights)
        if next_ms - when_ms >= _LEAST_PAGE_MS and all(run[0] in ("red", "green") for run in found):
            for colour, first, length in found:
                gains[first] = gains.get(first, 0) + (length if colour == "green" else -length)
    return gains


def shows_a_heat(lights):
    return any(blue > green > red == 0 for red, green, blue in lights)
