"""Cut examples from the training scenes for each network."""

import numpy as np
from PIL import Image

from fritillus_host.d4 import patches
from fritillus_host.d4.patches import DIE_PX, STRIP_PX
from fritillus_host.photos import pixels
from fritillus_host.photos.pixels import CELL_PX, Array
from training.scenes import Die, Scene
from training.textures import log_uniform

VIEW_PX = 80
SIDE_FACES = np.array([(0, 1, 2), (0, 2, 3), (0, 3, 1)])
NO_NUMERAL = 8
HAND_SCENES = 2500


def _pick(rng: np.random.Generator, scenes: list[Scene], d4: bool) -> tuple[Scene, Die]:
    while True:
        scene = scenes[rng.integers(len(scenes))]
        if dice := [die for die in scene.dice if bool(die.numbers) == d4]:
            return scene, dice[rng.integers(len(dice))]


def _decoy(rng: np.random.Generator, scenes: list[Scene]) -> tuple[Image.Image, Array, float]:
    """A photo, and the centre and size of something in it that is not a whole D4."""
    if rng.random() < 0.25:
        scene, die = _pick(rng, scenes, d4=True)
        part = rng.dirichlet(np.full(4, 0.5)) @ die.corners_px
        return scene.photo, part, patches.box(die.corners_px)[1] * rng.uniform(0.15, 0.4)
    while True:
        scene, die = _pick(rng, scenes, d4=False)
        centre, size_px = patches.box(die.corners_px)
        if rng.random() < 0.6:
            return scene.photo, centre, size_px
        centre = rng.random(2) * scene.photo.size
        boxes = [patches.box(die.corners_px) for die in scene.dice if die.numbers]
        if all(np.linalg.norm(centre - at) > 0.5 * size for at, size in boxes):
            return scene.photo, centre, size_px * rng.uniform(0.5, 1.2)


def _window(rng: np.random.Generator, centre: Array, scale: float, side_px: int) -> Array:
    """A square window, a little turned and stretched, and mirrored half the time."""
    turn = rng.normal(0, 0.12)
    axes = pixels.rotation(turn) * scale
    axes *= np.exp(rng.normal(0, 0.04, 2)) * (rng.choice([-1, 1]), 1)
    return np.column_stack([axes, centre - axes.sum(1) * side_px / 2])


def _through(window: Array, points: Array) -> Array:
    return np.asarray((points - window[:, 2]) @ np.linalg.inv(window[:, :2]).T)


def _expose(rng: np.random.Generator, patch: Array) -> Array:
    """The same patch from another camera."""
    noise = (rng.random(patch.shape[1:], np.float32) - 0.5) * log_uniform(rng, 0.003, 0.04)
    patch = patch[rng.permutation(3)] ** log_uniform(rng, 0.6, 1.7)
    return np.asarray(patch * rng.uniform(0.55, 1.15) + noise)


def for_finder(rng: np.random.Generator, scenes: list[Scene]) -> tuple[Array, Array]:
    """A view, and for each cell: nearness to a D4's centre, the way there, and its log size."""
    scene, die = _pick(rng, scenes, d4=rng.random() < 0.85)
    size_px = log_uniform(rng, 14, 42) if rng.random() < 0.82 else log_uniform(rng, 42, 170)
    centre, true_px = patches.box(die.corners_px)
    scale = true_px / size_px
    reach = np.minimum(VIEW_PX * scale * 0.4, np.array(scene.photo.size) / 2)
    centre = np.clip(centre + rng.normal(0, reach * 0.7), reach, scene.photo.size - reach)
    window = _window(rng, centre, scale, VIEW_PX)
    cells = pixels.cell_centres(VIEW_PX // CELL_PX, VIEW_PX // CELL_PX)
    answer = np.zeros((*cells.shape[:2], 4), np.float32)
    for die in scene.dice:
        if die.numbers:
            centre, size_px = patches.box(_through(window, die.corners_px))
            way = (centre - cells) / size_px
            nearness = np.exp(-(way**2).sum(2) / (2 * max(0.14, 3 / size_px) ** 2))
            nearness *= np.clip((64 - size_px) / 18, 0, 1)  # larger dice are for a coarser view
            own = np.dstack([nearness, way, np.full_like(nearness, np.log(size_px / 32))])
            answer = np.where(own[..., :1] > answer[..., :1], own, answer)
    view = _expose(rng, pixels.cut(scene.photo, window, (VIEW_PX, VIEW_PX)))
    return view - 0.5, answer.transpose(2, 0, 1).astype(np.float32)


def for_outliner(rng: np.random.Generator, scenes: list[Scene]) -> tuple[Array, Array]:
    """A patch, and for each cell: is it on the middle D4, and the way to its face's corners."""
    die = None
    if rng.random() < 0.14:
        photo, centre, size_px = _decoy(rng, scenes)
    else:
        scene, die = _pick(rng, scenes, d4=True)
        photo, (centre, size_px) = scene.photo, patches.box(die.corners_px)
    scale = size_px * patches.DIE_MARGIN / DIE_PX * np.exp(rng.normal(0, 0.09))
    window = _window(rng, centre + rng.normal(0, 0.05 * size_px, 2), scale, DIE_PX)
    cells = pixels.cell_centres(DIE_PX // CELL_PX, DIE_PX // CELL_PX)
    answer = np.zeros((*cells.shape[:2], 7), np.float32)
    for face in die.corners_px[SIDE_FACES] if die else []:
        if patches.area(face) > 1:
            seen = _through(window, face if np.linalg.det(window[:, :2]) > 0 else face[[0, 2, 1]])
            shares = np.linalg.inv(np.c_[seen, np.ones(3)])
            inside = (cells @ shares[:2] + shares[2] > 0).all(2)
            answer[inside, 0] = 1
            answer[inside, 1:] = (seen - cells[inside][:, None]).reshape(-1, 6) / DIE_PX
    patch = _expose(rng, pixels.cut(photo, window, (DIE_PX, DIE_PX)))
    return pixels.standardise(patch, patches.DIE_MIDDLE), answer.transpose(2, 0, 1)


def for_numerals(rng: np.random.Generator, scenes: list[Scene]) -> tuple[Array, Array]:
    """A strip, and its upright numeral: 0 to 3 if top-read, 4 to 7 if bottom-read."""
    strip, answer = _strip(rng, scenes)
    if rng.random() < 0.35:
        # Another strip shows through, mirrored, as the far faces of a clear die do.
        ghost = _strip(rng, scenes)[0][:, ::-1]
        strip = strip + ghost * _spread(strip) / _spread(ghost) * rng.uniform(0.2, 0.9)
    sign = -1 if rng.random() < 0.25 else 1
    return sign * pixels.standardise(strip, patches.STRIP_MIDDLE), np.array(answer)


def for_hand(rng: np.random.Generator, scenes: list[Scene]) -> tuple[Array, Array]:
    """A strip, and 1 if it is mirrored. So plain a question needs only some of the scenes."""
    strip, mirrored = for_numerals(rng, scenes[:HAND_SCENES])[0], rng.integers(2)
    return strip[..., ::-1] if mirrored else strip, np.array(mirrored)


def _spread(strip: Array) -> float:
    return float(strip[:, *patches.STRIP_MIDDLE].std((1, 2)).mean()) + 0.005


def _strip(rng: np.random.Generator, scenes: list[Scene]) -> tuple[Array, int]:
    if rng.random() < 0.07:
        photo, centre, size_px = _decoy(rng, scenes)
        turns = rng.uniform(0, 2 * np.pi) - np.arange(3) * 2 * np.pi / 3
        face = np.c_[np.cos(turns), np.sin(turns)] * size_px * rng.uniform(0.3, 0.6)
        face, answer = face + centre + rng.normal(0, 0.08 * size_px, (3, 2)), NO_NUMERAL
    else:
        scene, die = _pick(rng, scenes, d4=True)
        photo, size_px = scene.photo, patches.box(die.corners_px)[1]
        areas = np.array([patches.area(face) for face in die.corners_px[SIDE_FACES]])
        odds = np.clip(areas / size_px**2 - 0.05, 1e-9, 0.12)
        corners = np.roll(SIDE_FACES[rng.choice(3, p=odds / odds.sum())], rng.integers(3))
        slip_px = size_px * log_uniform(rng, 0.01, 0.04)
        face = die.corners_px[corners] + rng.normal(0, slip_px, (3, 2))
        answer = die.numbers[corners[0]] - 1 + 4 * die.bottom_read
    return _expose(rng, pixels.cut(photo, patches.strip_window(face), STRIP_PX)), answer
