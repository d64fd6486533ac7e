"""The frames on a ring's wire, as a moving picture."""

import math
from itertools import pairwise

from PIL import Image, ImageChops, ImageDraw, ImageFilter

_SIZE, _RADIUS, _LIGHT = 480, 190, 15


def save(frames, path):
    changes = [now for before, now in pairwise([(0, None), *frames]) if now[1] != before[1]]
    lengths_ms = [max(20, round(later[0] - now[0], -1)) for now, later in pairwise(changes)]
    first, *rest = [_picture(lights) for _, lights in changes]
    first.save(path, save_all=True, append_images=rest, duration=[*lengths_ms, 1000], loop=0)


def _picture(lights):
    """An LED's light is in proportion to its byte, and a screen's is not."""
    board, lit = Image.new("RGB", (_SIZE, _SIZE), "#16110f"), Image.new("RGB", (_SIZE, _SIZE))
    for at, light in enumerate(lights):
        turn = 2 * math.pi * at / len(lights)
        centre = _SIZE / 2 - _RADIUS * math.sin(turn), _SIZE / 2 + _RADIUS * math.cos(turn)
        colour = tuple(round(255 * min(1, level / 153) ** 0.45) for level in light)
        ImageDraw.Draw(board).circle(centre, _LIGHT, "#000" if any(light) else "#2c2623")
        ImageDraw.Draw(lit).circle(centre, _LIGHT, colour)
    glow = ImageChops.add(lit, lit.filter(ImageFilter.GaussianBlur(12)))
    return ImageChops.add(board, glow).reduce(2).quantize(64)
