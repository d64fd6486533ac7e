"""Reads the pips of dice in a grey frame, with ulab on the unit and numpy on the laptop.

It looks for pips first and for dice second, since pips stay apart and distinct where dice touch,
cast shadows or match the table. The steps are the modules `peaks`, `spots`, `patterns`, `proof`,
`tops`, `lean` and `verdict`. Sizes are measured in pip radii and levels in pip depths throughout,
so that no camera, distance or lamp is assumed.
"""

from fritillus.pips import patterns, peaks, proof, spots, tops, verdict
from fritillus.pips.face import LIKELY, SURE
from fritillus.pips.picture import Picture, np, tray
from fritillus.pips.verdict import Reading
from fritillus.pips.watch import MOVING, UNTOUCHED, still, untouched

__all__ = [
    "HEIGHT",
    "MOVING",
    "UNTOUCHED",
    "WIDTH",
    "Aim",
    "Reading",
    "Search",
    "aim",
    "read",
    "still",
    "untouched",
]

WIDTH = 320
HEIGHT = 240
LEAST_DIE_PX = 24
MOST_DIE_PX = 64
_DIMMEST_DIE = 80  # leaves room for the hall to be dimmed later


class Search:
    """The radii at which pips are sought, and how many peaks and spots are followed up."""

    def __init__(
        self, least_px: float, most_px: float, peaks: int, spots: int, whole: bool = False
    ) -> None:
        self.least_px, self.most_px, self.peaks, self.spots = least_px, most_px, peaks, spots
        self.whole = whole  # or only the middle square, which the unit's tray fills


UNIT = Search(least_px=3, most_px=7, peaks=72, spots=48)  # what a board has time for


def read(
    frame: bytes,
    width: int,
    height: int,
    kind: str = "d6",
    count: "int | None" = None,
    search: Search = UNIT,
) -> Reading:
    """Read a throw of `count` dice (None for any number) of the kind "d6" or "long"."""
    picture = Picture(frame, width, height) if search.whole else tray(frame, width, height)
    return read_picture(picture, kind, count, search)


def read_picture(picture: Picture, kind: str, count: "int | None", search: Search) -> Reading:
    found = peaks.find(picture, search.least_px, search.most_px, search.peaks)
    blots = spots.measure(picture, found, search.spots)
    faces = proof.weigh(picture, patterns.propose(blots, kind))
    dice = tops.choose(faces, blots)
    if len(blots) == search.spots and any(
        blots[-1] in die.pips for die in dice if die.doubt < SURE
    ):
        return Reading(dice[:count], verdict.CROWDED)  # even the poorest spot kept is a pip
    if any(die.doubt < LIKELY and die.value not in patterns.MARKS[kind] for die in dice):
        return Reading([], verdict.NOT_LONG)
    return verdict.give(picture, dice, blots, count)


class Aim:
    """What someone setting up the camera needs to know. `brightness` is the mean level."""

    def __init__(self, fault: str, dice: int, die_px: int, brightness: int) -> None:
        self.good = not fault
        self.advice = fault or "Camera is ready"
        self.dice, self.die_px, self.brightness = dice, die_px, brightness


def aim(frame: bytes, width: int, height: int, kind: str = "d6") -> Aim:
    """Judge the light and the camera's height from a frame with a few dice in it."""
    # A wider search than in play, so as to see dice that are too near or too far.
    reading = read(frame, width, height, kind, None, Search(3, 14, UNIT.peaks, UNIT.spots))
    widths = sorted(die[3] for die in reading.signature)
    die_px = widths[len(widths) // 2] if widths else 0
    picture = tray(frame, width, height)
    sample = picture.pixels[::4, ::4]
    if picture.brightest() < (_DIMMEST_DIE if widths else verdict.DARK):
        fault = verdict.TOO_DARK
    elif np.mean(sample > 250) > 0.02 + 1.5 * len(widths) * die_px**2 / picture.pixels.size:
        fault = "Glare: shade the tray"
    elif reading.reason == verdict.NO_DICE:
        fault = "Put dice in the tray"
    elif widths and not LEAST_DIE_PX <= die_px <= MOST_DIE_PX:
        fault = "Lower the camera" if die_px < LEAST_DIE_PX else "Raise the camera"
    else:
        fault = reading.reason
    return Aim(fault, len(widths), die_px, round(np.mean(sample)))
