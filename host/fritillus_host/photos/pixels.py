"""What the networks of both readers, and their training, do with arrays of pixels and scores."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Array = NDArray[Any]

CELL_PX = 4  # a network that maps a picture answers once for each square of this side


@cache
def cell_centres(rows: int, columns: int) -> Array:
    """The middle of each cell of a network's answer, as (rows, columns, 2)."""
    return np.asarray((np.indices((rows, columns))[::-1].transpose(1, 2, 0) + 0.5) * CELL_PX)


def rotation(radians: float) -> Array:
    return np.array([(np.cos(radians), -np.sin(radians)), (np.sin(radians), np.cos(radians))])


def cut(photo: Image.Image, window: Array, size: tuple[int, int]) -> Array:
    """Sample a photo through a window, finely enough that thin strokes are not skipped."""
    across, down = np.clip(np.hypot(*window[:, :2]) + 0.6, 1, 4).astype(int).tolist()
    # Where many samples are averaged, smoothing each of them is not worth its time.
    smooth = min(across, down) == 1
    patch = photo.transform(
        (size[0] * across, size[1] * down),
        Image.Transform.AFFINE,
        (window / (across, down, 1)).ravel().tolist(),
        Image.Resampling.BILINEAR if smooth else Image.Resampling.NEAREST,
        fillcolor="grey",
    )
    return channels(patch.reduce((across, down)))


def channels(picture: Image.Image) -> Array:
    """Red, green and blue from 0 to 1, as (3, height, width). A grey picture has three alike."""
    planes = np.asarray(picture.convert("RGB")).transpose(2, 0, 1)
    return np.asarray(np.ascontiguousarray(planes, np.float32) / 255)


def standardise(patches: Array, on_die: tuple[slice, slice]) -> Array:
    """Take the die's colour and contrast out of each patch of a stack.

    Only the part that lies on the die is measured, or a bright table would drown faint paint.
    """
    part = (..., *on_die)
    centred = patches - patches[part].mean((-2, -1), keepdims=True)
    scaled = centred / (centred[part].std((-3, -2, -1), keepdims=True) + 0.015)
    return np.asarray(scaled / np.sqrt(1 + 0.3 * np.abs(scaled)))


def chance(log_odds: Array) -> Array:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)


def chances(scores: Array) -> Array:
    """The softmax along the last axis."""
    return np.asarray(np.exp(scores - np.logaddexp.reduce(scores, -1, keepdims=True)))
