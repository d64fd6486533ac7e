"""Cut examples from the rendered throws for each network."""

import numpy as np

from fritillus_host.photos import networks, pixels
from fritillus_host.photos.networks import FINDER_DIE_PX, NOTHING
from fritillus_host.photos.pixels import CELL_PX, Array
from training.pipped.album import Thing, Throw
from training.textures import log_uniform

VIEW_PX = 56


def _pick(rng: np.random.Generator, throws: list[Throw]) -> tuple[Throw, Thing]:
    throw = throws[rng.integers(len(throws))]
    return throw, throw.things[rng.integers(len(throw.things))]


def _turn(rng: np.random.Generator) -> Array:
    """Any turn, mirrored half the time, and stretched: some cameras squeeze a cube oblong."""
    before, after = map(pixels.rotation, rng.uniform(0, 2 * np.pi, 2))
    stretch = np.exp(rng.normal(0, 0.14 if rng.random() < 0.12 else 0.03, 2))
    return np.asarray(before * stretch * (rng.choice([-1, 1]), 1) @ after)


def _expose(rng: np.random.Generator, patch: Array) -> Array:
    """The same patch in other colours, from another camera."""
    patch = patch[rng.permutation(3)] ** log_uniform(rng, 0.65, 1.5)
    noise = (rng.random(patch.shape[1:], np.float32) - 0.5) * log_uniform(rng, 0.003, 0.04)
    return np.asarray(np.clip(patch * rng.uniform(0.5, 1.2) + noise, 0, 1))


def for_finder(rng: np.random.Generator, throws: list[Throw]) -> tuple[Array, Array]:
    """A view, and for each cell: nearness to a die's centre, the way there, and its log width."""
    throw, thing = _pick(rng, throws)
    width_px = log_uniform(rng, 9, 24) if rng.random() < 0.8 else log_uniform(rng, 24, 130)
    axes = _turn(rng) * thing.width_px / width_px
    middle = thing.centre + axes @ rng.normal(0, VIEW_PX / 5, 2)
    window = np.column_stack([axes, middle - axes.sum(1) * VIEW_PX / 2])
    cells = pixels.cell_centres(VIEW_PX // CELL_PX, VIEW_PX // CELL_PX)
    answer = np.zeros((*cells.shape[:2], 4), np.float32)
    back = np.linalg.inv(axes)
    for other in throw.things:
        if other.kind != NOTHING:
            own_px = other.width_px * width_px / thing.width_px
            way = (back @ (other.centre - window[:, 2]) - cells) / own_px
            nearness = np.exp(-(way**2).sum(2) / (2 * max(0.2, 2.8 / own_px) ** 2))
            nearness *= np.clip((34 - own_px) / 10, 0, 1)  # larger dice are for a coarser view
            size = np.full_like(nearness, np.log(own_px / FINDER_DIE_PX))
            own = np.dstack([nearness, way, size])
            answer = np.where(own[..., :1] > answer[..., :1], own, answer)
    view = _expose(rng, pixels.cut(throw.photo, window, (VIEW_PX, VIEW_PX)))
    view = networks.for_finder(view) * rng.uniform(0.6, 1) - rng.uniform(0, 0.15)
    return view.astype(np.float32), answer.transpose(2, 0, 1).astype(np.float32)


def for_reader(rng: np.random.Generator, throws: list[Throw]) -> tuple[Array, Array]:
    """A patch, and its kind, the way to the die's centre, its log width, its lean and rival."""
    throw, thing = _pick(rng, throws)
    if rng.random() < 0.13:
        thing = _decoy(rng, throw, thing)
    turn, slip = _turn(rng), rng.choice([0.04, 0.11])
    way, log_width = rng.normal(0, slip, 2), rng.normal(0, 0.04 + slip)
    axes = turn * thing.width_px / np.exp(log_width)
    patch = _expose(rng, networks.patch(throw.photo, thing.centre - axes @ way, axes))
    answer = [thing.kind, *way, log_width, *np.linalg.solve(turn, thing.lean), thing.rival]
    return networks.for_reader(patch), np.array(answer, np.float32)


def _decoy(rng: np.random.Generator, throw: Throw, near: Thing) -> Thing:
    """A part of a die, a gap between dice, a whole heap of them, or the table."""
    while True:
        width_px = near.width_px * log_uniform(rng, 0.2, 3.5)
        centre = near.centre + rng.normal(0, 0.5 * near.width_px, 2)
        if rng.random() < 0.4:
            centre = rng.uniform(0.1, 0.9, 2) * throw.photo.size
        if not any(
            np.linalg.norm(centre - thing.centre) < 0.45 * thing.width_px
            and 0.55 < width_px / thing.width_px < 1.9
            for thing in throw.things
        ):
            return Thing(NOTHING, centre, width_px, np.zeros(2), 0)
