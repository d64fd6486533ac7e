"""The unit's reader, run on views of a photo that differ in scale and in how it is made grey."""

from collections.abc import Iterator
from functools import reduce

import numpy as np
from PIL import Image, ImageChops

from fritillus import pips
from fritillus.pips import verdict
from fritillus.pips.picture import Picture
from fritillus_host.photos.pixels import Array


class _View(Picture):
    """A picture that is quicker to read with numpy: in short floats, and indexed by arrays."""

    def __init__(self, grey: Image.Image) -> None:
        super().__init__(grey.tobytes(), *grey.size)
        self.pixels = self.pixels.astype(np.float32)

    def along(self, places: Array) -> Array:
        before = places.astype(int)
        left, right = (self.pixels.take(at, mode="clip") for at in (before, before + 1))
        return np.asarray(left + (right - left) * (places - before))


def _scaled_size(image: Image.Image, scale: float) -> tuple[int, int]:
    return max(1, round(image.width * scale)), max(1, round(image.height * scale))


def _brightness(image: Image.Image) -> Image.Image:
    return image.convert("L")


def _darkest_colour(image: Image.Image) -> Image.Image:
    return reduce(ImageChops.darker, image.split())


def _lightest_colour(image: Image.Image) -> Image.Image:
    return reduce(ImageChops.lighter, image.split())


def _without_glints(image: Image.Image) -> Image.Image:
    """Fill in light specks, such as the reflection of a lamp in a hollow pip."""
    grey = np.asarray(image.convert("L").resize(_scaled_size(image, 640 / max(image.size))))
    for extreme in (np.minimum, np.maximum):  # Pillow's own filters sort, and take far longer
        grey = np.pad(grey, 1, "edge")
        grey = reduce(extreme, (grey[:-2], grey[1:-1], grey[2:]))
        grey = reduce(extreme, (grey[:, :-2], grey[:, 1:-1], grey[:, 2:]))
    return Image.fromarray(grey)


# How to make a photo grey, and how to scale it. Shrinking calms noise and glints, enlarging parts
# small pips, and the extreme colours bring out red pips on white or black ones on blue.
_VIEWS = (
    (_brightness, 1.0),
    (_darkest_colour, 0.72),
    (_brightness, 1.35),
    (_without_glints, 0.9),
    (_lightest_colour, 0.82),
    (_brightness, 0.58),
    (_without_glints, 0.5),
    (_brightness, 0.4),
)


def read(image: Image.Image, kind: str, count: int | None) -> pips.Reading:
    """Run the unit's reader on one view of a photo after another, until enough of them agree."""
    readings: list[pips.Reading] = []
    for reading in each(image, kind, count):
        readings.append(reading)
        answers = [reading.faces for reading in readings if reading.faces]
        repeated = sum(other.reason == reading.reason for other in readings) > 1 + 2 * len(answers)
        if repeated and reading.reason in (verdict.COCKED, verdict.NOT_LONG):
            return reading
        # With no count to check against, a missed die shows only in a view that finds it.
        if len(answers) >= (2 if count else 3) and all(faces == answers[0] for faces in answers):
            break
    return _consensus(readings, 1 if count else 2)


def each(image: Image.Image, kind: str, count: int | None) -> Iterator[pips.Reading]:
    usual_px = min(max(*image.size, 256), 640)
    dice = min(max(count or 16, 12), 40)  # to allow for
    for to_grey, zoom in _VIEWS:
        scale = zoom * usual_px / max(image.size)
        size = _scaled_size(image, scale)
        view = to_grey(image).resize(size, Image.Resampling.BICUBIC)
        search = pips.Search(1.8, min(size) / 5, peaks=40 * dice, spots=10 * dice)
        reading = pips.read_picture(_View(view), kind, count, search)
        reading.signature = tuple(
            (value, round(x / scale), round(y / scale), round(edge / scale))
            for value, x, y, edge in reading.signature
        )
        yield reading


def _consensus(readings: list[pips.Reading], least_answers: int) -> pips.Reading:
    """The commonest answer, if few views contradict it and it does not stand alone."""

    def backers(reading: pips.Reading) -> int:
        return sum(other.seen == reading.seen for other in readings)

    best = max(readings, key=lambda one: (bool(one.faces), bool(one.seen) * backers(one)))
    against = sum(
        len(other.seen) > len(best.seen) or other.faces not in (None, best.faces)
        for other in readings
    )
    answered = sum(other.faces == best.faces for other in readings)
    if best.faces and (backers(best) < 2 or answered < max(least_answers, 3 * against)):
        best.faces, best.reason = None, verdict.UNCLEAR
    return best
