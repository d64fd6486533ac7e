"""What virtual cameras see: trays of dice drawn through a pinhole, or photos from files."""

import math
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from fritillus_host.messages.errors import Problem
from fritillus_host.photos import grey_frame, open_photo

Points = NDArray[np.float64]

_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_PATTERNS = {
    0: [],
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (0, -1), (0, 1)],
}
_SIZES_MM = {"d6": (16, 16, 16), "long": (28, 14, 14)}
_PIP_REACH = 0.52  # from a face's centre to its outer pips, as a share of the way to its edge
_SUPERSAMPLING = 3
_CIRCLE = np.array([(math.cos(k * math.pi / 10), math.sin(k * math.pi / 10)) for k in range(20)])


@dataclass(frozen=True)
class Scene:
    """The camera, the light and the dice's colours. The defaults are a well-built unit."""

    width: int = 320
    height: int = 240
    view_mm: float = 128  # across the middle square of the frame, where the tray is
    camera_mm: float = 164  # above the tray; a lower camera sees more of the dice's sides
    tilt_degrees: float = 0
    tray: int = 50
    body: int = 215
    pip: int = 35
    pip_mm: float = 3.2
    one_mm: float = 3.2  # some makers enlarge the one
    touching: bool = False
    light: float = 1
    shadow: float = 0  # the share of the light lost over one side of the tray
    glare: float = 0  # levels added at the heart of a lamp's reflection; pips glint as well
    blur_px: float = 0.5
    noise: float = 2


@dataclass(frozen=True)
class Die:
    """A die on the tray, placed from the middle of the view."""

    face: int
    x_mm: float
    y_mm: float
    degrees: float = 0
    kind: str = "d6"
    lean_degrees: float = 0  # a cocked die rests on one of its edges

    @property
    def axes(self) -> Points:
        """From the die's centre to the middle of its end, its side and its top."""
        cos, sin = math.cos(math.radians(self.degrees)), math.sin(math.radians(self.degrees))
        flat = np.array([(cos, sin, 0), (-sin, cos, 0), (0, 0, 1)])
        cos, sin = (part(math.radians(self.lean_degrees)) for part in (math.cos, math.sin))
        turn = np.array([(1, 0, 0), (0, cos, sin), (0, -sin, cos)]) @ flat
        return np.asarray(turn * np.array(_SIZES_MM[self.kind])[:, None] / 2)


def frame(
    faces: Sequence[int], kind: str = "d6", seed: int = 0, width: int = 320, height: int = 240
) -> bytes:
    """A grey frame of one throw. Each seed scatters the dice in its own way."""
    return render(faces, kind, seed, Scene(width, height)).tobytes()


def render(
    faces: Sequence[int], kind: str = "d6", seed: int = 0, scene: Scene | None = None
) -> Image.Image:
    scene = scene or Scene()
    return draw(scatter(faces, kind, seed, scene), scene, seed)


def scatter(faces: Sequence[int], kind: str, seed: int, scene: Scene) -> list[Die]:
    """Let the dice fall wholly in view, none inside another."""
    chance = random.Random(seed)
    reach = 0.44 * scene.view_mm - math.hypot(*_SIZES_MM[kind][:2]) / 2
    dice: list[Die] = []
    for attempt in range(1, 20_000):
        if len(dice) == len(faces):
            return dice
        x_mm, y_mm = chance.uniform(-reach, reach), chance.uniform(-reach, reach)
        die = Die(faces[len(dice)], x_mm, y_mm, chance.uniform(0, 360), kind)
        if scene.touching and dice:
            die = _against(chance.choice(dice), die, chance)
        in_view = max(abs(die.x_mm), abs(die.y_mm)) <= reach
        if in_view and not any(_overlap(die, other) for other in dice):
            dice.append(die)
        elif attempt % 200 == 0:
            dice.clear()
    raise ValueError(f"{len(faces)} dice do not fit in a view of {scene.view_mm} mm")


def _against(neighbour: Die, die: Die, chance: random.Random) -> Die:
    """Move a die to lie flush with one side of its neighbour."""
    along, across, _ = neighbour.axes[:, :2]
    x_mm, y_mm = across * chance.choice((-2.02, 2.02)) + along * chance.uniform(-1, 1)
    return Die(die.face, neighbour.x_mm + x_mm, neighbour.y_mm + y_mm, neighbour.degrees, die.kind)


def _overlap(one: Die, other: Die) -> bool:
    """Two boxes are apart exactly when one of their sides separates them."""
    sides = np.vstack([one.axes[:2, :2], other.axes[:2, :2]])
    apart = np.abs(sides @ (one.x_mm - other.x_mm, one.y_mm - other.y_mm))
    return bool(np.all(apart < np.abs(sides @ sides.T).sum(axis=1)))


def draw(dice: Sequence[Die], scene: Scene, seed: int = 0) -> Image.Image:
    """Photograph dice where they lie. The seed gives the sensor's noise."""
    size = (scene.width * _SUPERSAMPLING, scene.height * _SUPERSAMPLING)
    canvas = Image.new("L", size, scene.tray)
    pen = ImageDraw.Draw(canvas)
    eye = _eye(scene)
    for die in sorted(dice, key=lambda die: -math.dist((die.x_mm, die.y_mm), eye[:2])):
        for outline, tone in _patches(die, scene):
            pen.polygon(_project(outline, scene).ravel().tolist(), fill=round(tone))
    sharp = canvas.reduce(_SUPERSAMPLING)
    return _expose(sharp.filter(ImageFilter.GaussianBlur(scene.blur_px)), scene, seed)


def _eye(scene: Scene) -> Points:
    tilt = math.radians(scene.tilt_degrees)
    return np.array([0, math.sin(tilt) * scene.camera_mm, math.cos(tilt) * scene.camera_mm])


def _project(points: Points, scene: Scene) -> Points:
    _, sin, cos = _eye(scene) / scene.camera_mm
    x, y, z = (points - _eye(scene)).T
    px_per_mm = min(scene.width, scene.height) / scene.view_mm
    scale = px_per_mm * scene.camera_mm / -(y * sin + z * cos)
    on_sensor = np.column_stack([x * scale, (y * cos - z * sin) * scale])
    return np.asarray((on_sensor + np.array([scene.width, scene.height]) / 2) * _SUPERSAMPLING)


def _patches(die: Die, scene: Scene) -> Iterator[tuple[Points, float]]:
    """The outline and tone of each face that the camera sees, then of that face's pips."""
    along, across, up = die.axes
    centre = np.array([die.x_mm, die.y_mm, up[2] + abs(across[2])])
    beside = [face for face in (1, 3, 2) if face not in (die.face, 7 - die.face)]
    ends = (0, 0) if die.kind == "long" else (beside[1], 7 - beside[1])
    for face, outward, right, down, shade in (
        (ends[0], along, across, up, 0.8),
        (ends[1], -along, across, up, 0.6),
        (beside[0], across, along, up, 0.85),
        (7 - beside[0], -across, along, up, 0.7),
        (die.face, up, along, across, 1.0),
    ):
        middle, plane = centre + outward, np.array([right, down])
        if outward @ (_eye(scene) - middle) <= 0:
            continue
        yield middle + np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) @ plane, scene.body * shade
        radius_mm = (scene.one_mm if face == 1 else scene.pip_mm) / 2
        disc = _CIRCLE @ (plane / np.linalg.norm(plane, axis=1)[:, None]) * radius_mm
        for place in _PATTERNS[face]:
            spot = middle + np.array(place) @ plane * _PIP_REACH
            yield spot + disc, scene.pip * shade
            if scene.glare:
                yield spot + disc * 0.3 + disc[0] * 0.3, min(255, scene.pip + 2 * scene.glare)


def _expose(image: Image.Image, scene: Scene, seed: int) -> Image.Image:
    x = np.linspace(-1, 1, scene.width, dtype=np.float32)
    y = np.linspace(-1, 1, scene.height, dtype=np.float32)[:, None]
    levels = np.asarray(image) * scene.light * (1 - 0.1 * (x * x + y * y))
    levels *= 1 - scene.shadow * np.clip((x + 0.4 * y) * 6 + 0.5, 0, 1)
    levels += scene.glare * np.exp(-((x + 0.3) ** 2 + (y - 0.2) ** 2) * 5)
    levels += np.random.default_rng(abs(seed)).normal(0, scene.noise, levels.shape)
    return Image.fromarray(np.clip(levels, 0, 255).astype(np.uint8))


class PhotoFeed:
    """A camera that sees one image file until told to go on to the next, round and round."""

    def __init__(self, paths: Iterable[Path | str]) -> None:
        self._paths = list(paths)
        if not self._paths:
            raise Problem("There are no photos for the camera. Name some JPEG or PNG files.")

    def frame(self, width: int, height: int) -> bytes:
        return grey_frame(open_photo(self._paths[0], 2 * max(width, height)), width, height)

    def advance(self) -> None:
        self._paths.append(self._paths.pop(0))
