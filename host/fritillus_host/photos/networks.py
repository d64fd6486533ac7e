"""The small networks that find pipped dice and read them, run by numpy alone.

Their weights lie beside this file, and `training/pipped` makes them from renders. A network is a
row of convolutions, each told by the side of its kernel: one of 4 halves the picture, one of 3
adds a correction to it, and any other is laid on it with no margin.
"""

from functools import cache
from importlib import resources

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from fritillus_host.photos import pixels
from fritillus_host.photos.pixels import Array

READERS = ("reader_0", "reader_1")  # trained apart, so that they are seldom sure of one mistake
FINDER_DIE_PX = 15  # the finder knows dice from two thirds of this width to half as much again
PATCH_PX = 40
PATCH_IN_WIDTHS = 1.75  # room for a die that is turned and shows its sides
_ON_DIE = np.s_[12:28, 12:28]

# What the reader says of a patch. The kinds are nothing, a cube showing 1 to 6, and a long die.
KIND, WAY, LOG_WIDTH, LEAN, RIVAL = np.s_[:8], np.s_[8:10], 10, np.s_[11:13], 13
NOTHING, LONG = 0, 7


def for_finder(view: Array) -> Array:
    """Lift the shadows, and take out the exposure."""
    return np.asarray((view / max(view.max(), 0.1)) ** 0.7 - 0.5)


def for_reader(patches: Array) -> Array:
    return pixels.standardise(patches, _ON_DIE)


def patch(photo: Image.Image, centre: Array, axes: Array) -> Array:
    """The square around a die. The columns of `axes` are its width across and down the patch."""
    steps = axes * PATCH_IN_WIDTHS / PATCH_PX
    window = np.column_stack([steps, centre - steps.sum(1) * PATCH_PX / 2])
    return pixels.cut(photo, window, (PATCH_PX, PATCH_PX))


@cache
def _layers(name: str) -> list[tuple[Array, Array]]:
    with resources.files(__package__).joinpath(f"{name}.npz").open("rb") as file:
        arrays = [array.astype(np.float32) for array in np.load(file).values()]
    return list(zip(arrays[::2], arrays[1::2], strict=True))


def run(name: str, pictures: Array) -> Array:
    """From pictures as (count, 3, height, width), answers as (count, rows, columns, answer)."""
    *hidden, last = _layers(name)
    features = pictures.transpose(0, 2, 3, 1).astype(np.float32)
    for kernel, bias in hidden:
        found = np.maximum(_convolve(features, kernel, bias), 0)
        features = features + found if len(kernel) == 3 else found
    return _convolve(features, *last)


def _convolve(features: Array, kernel: Array, bias: Array) -> Array:
    """The kernel is (down, across, before, after)."""
    side = len(kernel)
    margin, step = {3: (1, 1), 4: (1, 2)}.get(side, (0, 1))
    padded = np.pad(features, [(0, 0), (margin, margin), (margin, margin), (0, 0)])
    windows = sliding_window_view(padded, (side, side), (1, 2))[:, ::step, ::step]
    return np.asarray(np.tensordot(np.moveaxis(windows, 3, -1), kernel, 3) + bias)
