"""A grey frame as an array, and the means to read it at many chosen points at once."""

import math

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    Array = Any  # ulab's or numpy's; the tests hold the reader to what the two share
    np: Any
else:
    try:
        from ulab import numpy as np
    except ImportError:
        import numpy as np

RAYS = 12
COS = np.array([math.cos(2 * math.pi * ray / RAYS) for ray in range(RAYS)])
SIN = np.array([math.sin(2 * math.pi * ray / RAYS) for ray in range(RAYS)])


class Picture:
    def __init__(self, frame: bytes, width: int, height: int) -> None:
        if len(frame) != width * height:
            raise ValueError("a frame needs one byte for each pixel")
        self.width = width
        self.height = height
        self._flat = np.frombuffer(frame, dtype=np.uint8)
        self._places: "Array | None" = None
        self.pixels = self._flat.reshape((height, width))

    def at(self, x: "Array", y: "Array") -> "Array":
        """The levels at points between pixels; beyond the frame, those at its edge."""
        shape = x.shape
        y = np.clip(y.reshape((y.size,)), 0.0, self.height - 1.001)
        row = np.floor(y)
        place = row * self.width + np.clip(x.reshape((x.size,)), 0.0, self.width - 1.0)
        above, below = self.along(place), self.along(place + self.width)
        return (above + (below - above) * (y - row)).reshape(shape)

    def along(self, places: "Array") -> "Array":
        """The levels in the flattened frame. ulab cannot index by an array, but `interp` serves."""
        if self._places is None:
            self._places = np.linspace(0, self._flat.size - 1, self._flat.size)
        return np.interp(places, self._places, self._flat)

    def brightest(self) -> int:
        return int(np.max(self.pixels[::4, ::4]))


def tray(frame: bytes, width: int, height: int) -> Picture:
    """The middle square of a frame. Beside it are the tablecloth, hands and spare dice."""
    side = min(width, height)
    first = (height - side) // 2 * width + (width - side) // 2
    starts = range(first, first + side * width, width)
    return Picture(b"".join([frame[start : start + side] for start in starts]), side, side)


def fields(rows: "Sequence[Sequence[float]]") -> "list[Array]":
    """An array for each field of the rows."""
    return [field * 1.0 for field in np.array(rows).transpose()]


def greatest(values: "Array", axis: int) -> "Array":
    """The maximum along an axis, as an array even where ulab would give a lone number."""
    most = np.max(values, axis=axis)
    return np.array([most]) if isinstance(most, (int, float)) else most


def by_ray(values: "Array") -> "Array":
    """Values for all rays, with a row for each middle that they start from."""
    return values.reshape((values.size // RAYS, RAYS))


def ranked(values: "Array", place: int) -> "Array":
    """From each row, the value that would stand at this place if the row were sorted."""
    return np.sort(values, axis=1)[:, place]


def differences(values: "Array") -> "Array":
    """A square table of each value less each other."""
    return column(values) - values


def products(values: "Array") -> "Array":
    return column(values) * values


def column(values: "Array") -> "Array":
    return values.reshape((values.size, 1))


def line(values: "Array") -> "Array":
    return values.reshape((values.size,))
