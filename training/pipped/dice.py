"""Dice with pips, of any make: their shapes, their colours, and how they take the light."""

import colorsys
from dataclasses import dataclass, field, replace
from itertools import product

import numpy as np
from scipy.spatial.transform import Rotation

from fritillus_host.photos.pixels import Array
from training.shading import Light
from training.solids import PIPS, Solid, unit
from training.textures import LUMA, log_uniform, pattern

SIDES = np.concatenate([np.eye(3), -np.eye(3)])  # a side is opposite the one three further on
BEVELS = unit(np.array([way for way in product((-1.0, 0, 1), repeat=3) if way.count(0) == 1]))
CORNERS = np.array(list(product((-1.0, 1), repeat=3)))
LEAST_CONTRAST = 0.2  # between paint and plastic, in the channel where they differ most


@dataclass
class Make:
    """What the dice of one set share. Lengths are in halves of the die's width."""

    width: float
    length: float  # 1 for a cube
    bevel: float
    roundness: float  # 0 for sharp corners, 1 for corners turned down to a ball
    pip: float
    one: float
    reach: float  # from the middle of a face to its outer rows
    body: Array
    swirl: Array
    ink: Array
    red_faces: tuple[int, ...]
    marbling: float
    clearness: float
    gloss: float
    streaked: bool = False  # a thin lamp is mirrored in the top


@dataclass
class Pipped(Solid):
    """`axes` takes a point to the die's own frame, where `SIDES` point to its `values`."""

    make: Make = field(kw_only=True)
    axes: Array = field(kw_only=True)
    values: list[int] = field(kw_only=True)


def _dye(rng: np.random.Generator, pale: float, dark: float) -> Array:
    """A colour that is nearly white or nearly black with those chances, and else a strong one."""
    luck = rng.random()
    if luck < pale:
        saturation, value = rng.uniform(0, 0.5) ** 2, rng.uniform(0.6, 1)
    elif luck < pale + dark:
        saturation, value = rng.uniform(0, 0.5), rng.uniform(0.02, 0.27)
    else:
        saturation, value = 1 - 0.7 * rng.random() ** 2, rng.uniform(0.22, 0.95)
    hue = rng.random() if rng.random() < 0.75 else 0
    return np.array(colorsys.hsv_to_rgb(hue, saturation, value), np.float32)[:, None]


def random_make(rng: np.random.Generator) -> Make:
    body = ink = _dye(rng, 0.2, 0.2)
    while np.abs(ink - body).max() < LEAST_CONTRAST:
        ink = _dye(rng, 0.33, 0.27)
    swirl = ink
    while np.abs(ink - swirl).max() < LEAST_CONTRAST * 0.9:
        swirl = _dye(rng, 0.1, 0.3) if rng.random() < 0.4 else body * rng.uniform(0.2, 1.7)
    roundness = rng.choice([rng.uniform(0, 0.4), rng.uniform(0.6, 1)])
    reach = rng.uniform(0.46, 0.62) - 0.11 * roundness
    pip = min(rng.uniform(0.14, 0.25), reach * 0.48)
    eastern = body.min() > 0.5 and rng.random() < 0.25  # a great red one, and often a red four
    return Make(
        width=rng.uniform(0.58, 0.86),
        length=rng.uniform(1.6, 2.8) if rng.random() < 0.05 else 1,
        bevel=rng.uniform(0.04, 0.22),
        roundness=roundness,
        pip=pip,
        one=pip * (rng.uniform(1.1, 2) if eastern or rng.random() < 0.1 else 1),
        reach=reach,
        body=body,
        swirl=swirl,
        ink=ink,
        red_faces=(1, 4)[: rng.integers(1, 3)] if eastern else (),
        marbling=rng.uniform(0.2, 1) * (rng.random() < 0.4),
        clearness=rng.uniform(0.15, 0.65) * (rng.random() < 0.35),
        gloss=rng.random() ** 0.5,
    )


def hard_make(rng: np.random.Generator) -> Make:
    """Polished, with large pips, and often no lighter or darker than its pips, or white."""
    make = random_make(rng)
    pip = make.reach * rng.uniform(0.36, 0.52)
    make = replace(make, pip=pip, one=pip, red_faces=(), streaked=rng.random() < 0.55)
    luck = rng.random()
    if luck < 0.4:
        while not _differ_in_hue_alone(make.body, make.ink):
            make.body, make.ink = _dye(rng, 0, 0.6) + rng.uniform(0, 0.12), _dye(rng, 0, 0) * 0.8
        make.swirl = make.body * rng.uniform(0.1, 1.7)
        make.clearness = rng.uniform(0.2, 0.7) * (rng.random() < 0.6)
    elif luck < 0.52:
        make.body = make.swirl = _dye(rng, 1, 0)
        make.ink, make.clearness = _dye(rng, 0, 1), 0
    elif luck < 0.75 and make.body.min() < 0.35 and make.swirl.min() < 0.45:
        make.ink = _dye(rng, 1, 0)
    return make


def _differ_in_hue_alone(body: Array, ink: Array) -> bool:
    apart = (ink - body).ravel()
    return bool(abs(apart @ LUMA) < 0.1 and 0.25 < np.ptp(apart) < 0.9)


def pipped(rng: np.random.Generator, make: Make, turn_deg: float, cocked: bool) -> Pipped:
    """A die of that make with any face up, lying flat or leaning."""
    pairs = [(1, 6), (2, 5), (3, 4)] if make.length == 1 else [(1, 6), (3, 4)]
    if make.length == 1 and rng.random() < 0.02:
        pairs = [(0, 0)] * 3  # a sugar lump
    pairs = [(0, 0), *(tuple(rng.permutation(pair)) for pair in rng.permutation(pairs))][-3:]
    twist_deg = rng.choice([0, 90, rng.uniform(0, 90)]) if make.length == 1 else 0
    angles = (twist_deg * cocked, rng.uniform(15, 45) * cocked, turn_deg)
    axes = Rotation.from_euler("zxz", angles, degrees=True).as_matrix().T
    halves = np.array([make.length, 1, 1]) * make.width / 2
    planes = np.concatenate([SIDES, BEVELS])
    offsets = np.abs(planes) @ halves
    offsets[len(SIDES) :] -= 0.2 * make.bevel * make.width
    radius = float(np.linalg.norm(halves)) - make.width * (0.03 + 0.14 * make.roundness)
    values = [int(pair[end]) for end in (0, 1) for pair in pairs]
    corners = CORNERS * halves * (1 - 0.04 * make.roundness) @ axes
    return Pipped(planes @ axes, offsets, radius, corners, [], make=make, axes=axes, values=values)


class _Drilling:
    """Where the pips of one die are."""

    def __init__(self, rng: np.random.Generator, die: Pipped) -> None:
        make = die.make
        self.halves = np.array([make.length, 1, 1], np.float32)[:, None]
        self.drilled = np.zeros((len(SIDES), 3, 3), bool)
        self.steps = np.full((2, len(SIDES)), make.reach, np.float32)
        for side, value in enumerate(die.values):
            flip = rng.choice([-1, 1])
            for across, along in PIPS.get(value, []):
                self.drilled[side, along * flip + 1, across + 1] = True
            if value == 6:
                self.steps[:, side] *= rng.uniform(1, 1.08), rng.uniform(0.75, 1)
            elif value == 2 and rng.random() < 0.3:
                self.steps[:, side] *= rng.uniform(0.6, 1)
            if make.length == 1 and rng.random() < 0.5:
                self.drilled[side] = self.drilled[side].T.copy()
                self.steps[:, side] = self.steps[::-1, side].copy()
        self.steps[0] *= make.length ** rng.uniform(0.6, 1.1)
        self.radii = np.where(np.equal(die.values, 1), make.one, make.pip).astype(np.float32)

    def centres(self, side: int) -> Array:
        return np.asarray((np.argwhere(self.drilled[side]) - 1) * self.steps[:, side])

    def on_sides(self, points: Array) -> tuple[Array, Array]:
        """The side that each point is on, and where on it."""
        axis = (np.abs(points) - self.halves).argmax(0)
        side = axis + 3 * (np.choose(axis, points) < 0)
        flat = np.array([np.where(axis == 0, *points[1::-1]), np.where(axis == 2, *points[1:])])
        return side, flat

    def at(self, points: Array) -> tuple[Array, Array]:
        """The side that each point is on, and its offset from the nearest pip, in pip radii."""
        side, flat = self.on_sides(points)
        steps = self.steps[:, side]
        cell = np.clip(np.rint(flat / steps), -1, 1)
        # Only a six has pips in neighbouring cells, and only it needs the cells between them.
        drilled = self.drilled[side, cell[0].astype(int) + 1, cell[1].astype(int) + 1]
        middle = self.drilled[side, 1, 1] & (np.abs(flat) < 0.45).all(0) & ~drilled
        cell *= drilled
        offsets = np.where(drilled | middle, (flat - cell * steps) / self.radii[side], 3)
        return side, offsets


def _speckle(rng: np.random.Generator, points: Array, grain: float) -> Array:
    return pattern(rng, *(rng.normal(0, grain, (2, 3)).astype(np.float32) @ points))


def _normals(make: Make, points: Array, halves: Array) -> Array:
    """Flat in the middle of a face, and turning over its bevel and its rounded corners."""
    overhang = np.abs(points) - halves
    normals = np.maximum(overhang - overhang.max(0) + make.bevel, 0) * np.sign(points)
    on_ball = np.clip(-overhang.max(0) * 14, 0, 1)
    normals = normals / make.bevel * (1 - on_ball) + points / halves * (0.7 * on_ball + 0.03)
    return np.asarray(normals / np.sqrt((normals**2).sum(0)))


def _glare(rng: np.random.Generator, mirrored: Array, lamps: Array, square_on: Array) -> Array:
    """Round lamps and ring lamps. Now and then one is mirrored in the top itself."""
    if rng.random() < 0.4:
        lamps = np.vstack([lamps[:1], square_on + rng.normal(0, 0.11, 3)])
    away = np.sqrt(np.maximum(2 - 2 * unit(lamps).astype(np.float32) @ mirrored, 0))
    ring, width = rng.uniform(0.1, 0.5) * (rng.random() < 0.6), log_uniform(rng, 0.04, 0.2)
    strength = rng.uniform(0.5, 1.6) * min(1, 0.08 / width)
    return np.asarray(np.exp(-np.minimum(((away - ring) / width) ** 2, 20)).max(0) * strength)


def _streak(rng: np.random.Generator, drilling: _Drilling, points: Array, top: int) -> Array:
    """A thin lamp in a top that is not quite flat: a bright line, which swerves round the pips."""
    side, flat = drilling.on_sides(points)
    slope = flat * rng.uniform(-0.3, 1, (2, 1)) + flat * (flat**2).sum(0) * rng.uniform(-0.5, 0.8)
    sink, spread = rng.uniform(0.1, 1.6), rng.uniform(1.5, 4)
    for centre in drilling.centres(top):
        offsets = (flat - centre[:, None]) / drilling.radii[top]
        slope += sink * offsets * np.exp(-(offsets**2).sum(0) / spread)
    ring = log_uniform(rng, 0.2, 3)
    lamp = unit(rng.normal(size=2)) * (ring + rng.normal(0, 0.3))
    away = (np.hypot(*(slope - lamp[:, None])) - ring) / log_uniform(rng, 0.025, 0.13)
    dashes = np.clip(rng.uniform(0.5, 1.5) + 0.4 * _speckle(rng, points, 10), 0, 1)
    line = np.exp(-np.minimum(away**2, 20)) * dashes * rng.uniform(0.45, 1.4)
    return np.asarray(np.minimum(line, 0.9) * (side == top))


def shade(rng: np.random.Generator, die: Pipped, light: Light, rays: Array, points: Array) -> Array:
    """The colour, as (3, n), of the points where rays meet the die."""
    make, drilling = die.make, _Drilling(rng, die)
    axes = die.axes.astype(np.float32)
    rays, points, lamps = axes @ rays, axes @ points / (make.width / 2), light.lamps @ axes.T
    side, offsets = drilling.at(points)
    apart = np.hypot(*offsets)
    inked = np.clip((1 - apart) * 6 + 0.5, 0, 1)
    normals = _normals(make, points, drilling.halves)

    swirls = np.clip(0.35 + 0.35 * _speckle(rng, points, log_uniform(rng, 6, 45)), -0.1, 1.1)
    surface = make.body + (make.swirl - make.body) * swirls * make.marbling
    if make.clearness:
        bent = rays - normals * rng.uniform(0.4, 0.8) + 1e-4
        far = points + bent * ((np.sign(bent) * drilling.halves - points) / bent).min(0)
        far_side, far_offsets = drilling.at(far)
        ghosts = np.clip((1 - np.hypot(*far_offsets)) * 3 + 0.5, 0, 1) * rng.uniform(0, 0.7)
        through = (make.body + 0.1) * rng.uniform(0.4, 1.5, 6).astype(np.float32)[far_side]
        through += (make.ink * (0.3 + make.body) - through) * ghosts
        surface += (through - surface) * make.clearness
    red = np.isin(die.values, make.red_faces)[side]
    ink = np.where(red, np.array([[0.7], [0.08], [0.08]], np.float32), make.ink)
    surface += (ink - surface) * inked * rng.uniform(0.8, 1)
    surface *= 1 - rng.random() ** 2 * 0.5 * np.exp(-np.minimum((apart - 1) ** 2 * 25, 20))

    # A pip is a hollow, and the plastic sinks a little around it.
    hollow = inked * rng.uniform(0, 0.7) + np.exp(-(apart**2) / 2.5) * rng.uniform(0, 0.45)
    across, along = -offsets * hollow * (apart < 4)
    axis = side % 3
    normals += [across * (axis > 0), np.choose(axis, [across, 0, along]), along * (axis < 2)]
    normals += rng.normal(0, 0.025, (3, 1)).astype(np.float32) * _speckle(rng, points, 14)
    normals /= np.sqrt((normals**2).sum(0))
    facing = -(normals * rays).sum(0)
    sight, up = rays[:, len(facing) // 2], axes[:, 2]
    glare = _glare(rng, rays + 2 * facing * normals, lamps, sight - 2 * (sight @ up) * up)
    lit = light.ambient + np.maximum(lamps.astype(np.float32) @ normals, 0).sum(0)
    sheen = make.gloss * (rng.uniform(0, 0.12) + 0.6 * np.clip(1 - facing, 0, 1) ** 3)
    glare = np.minimum(glare * make.gloss, 1) * (1 - inked * rng.random() ** 0.5)
    # A line of light along the turn of an edge, broken where the mould was uneven.
    inset = np.sort(np.abs(points) - drilling.halves, axis=0)[1] + make.bevel * rng.uniform(0.5, 1)
    dashes = np.clip(_speckle(rng, points, 12) + rng.uniform(-1.5, 0.7), 0, 1) * make.gloss
    glare = np.maximum(glare, np.clip(1 - np.abs(inset) * 16, 0, 1) * dashes * (1 - inked))
    if make.streaked:
        streak = _streak(rng, drilling, points, int(np.argmax(SIDES @ up)))
        glare = np.maximum(glare * 0.4, streak * np.clip((apart - rng.uniform(0.5, 1)) * 5, 0, 1))
    tones = surface * lit * (1 - sheen) + light.table * sheen
    return np.asarray(tones + (1.1 - tones) * glare)
