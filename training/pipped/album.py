"""Render throws of pipped dice, among other dice and clutter."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from PIL import Image

from fritillus_host.photos.networks import LONG, NOTHING
from fritillus_host.photos.pixels import Array
from training import glyphs, scenes, shading, solids
from training.backdrops import backdrop
from training.pipped import dice
from training.pipped.dice import Make, Pipped
from training.scenes import Camera, Shot
from training.solids import Solid, unit
from training.textures import log_uniform


@dataclass
class Thing:
    """A die as it came out, told by the face that the camera sees most squarely."""

    kind: int
    centre: Array
    width_px: float
    lean: Array  # that face's normal, across and down the line of sight
    rival: float  # how much shows of the next face, as a share of that one


@dataclass
class Throw:
    photo: Image.Image
    things: list[Thing]


def throw(seed: int, number: int, hard: bool) -> Throw:
    """Throws may be rendered in any order. A hard one has small dice of hard makes."""
    rng = np.random.default_rng([seed, number, 6])
    edge_px = log_uniform(rng, 29, 43) if hard else log_uniform(rng, 27, 48)
    steep = rng.random() < 0.2
    shot = Shot(
        size=(int(edge_px * 2.2) * 2,) * 2,
        edge_px=edge_px,
        elevation_deg=rng.uniform(42, 65) if steep else rng.uniform(64, 90),
        roll_deg=rng.uniform(-180, 180),
        blur_px=log_uniform(rng, 0.2, edge_px / (75 if hard else 48)),
    )
    camera = Camera(rng, shot)
    camera.focal_px *= 2  # a small piece of a wider photo
    camera.eye *= 2
    light = scenes.random_light(rng, 3)
    if rng.random() < 0.5:
        light.table += (light.table.mean() - light.table) * rng.uniform(0.7, 1)
    if hard and rng.random() < 0.5:  # a white box, in which a white die hardly shows
        light.table[:] = rng.uniform(0.55, 0.9) + rng.normal(0, 0.015, (3, 1))
    thrown = scenes.throw(rng, camera, _handful(rng, dice.hard_make if hard else dice.random_make))
    canvas = backdrop(rng, shot.size, light.table)
    canvas *= scenes.shadows(rng, shot, camera, light, thrown) ** rng.uniform(0.2, 1)
    for solid, place in sorted(thrown, key=lambda die: -np.linalg.norm(die[1] - camera.eye)):
        if isinstance(solid, Pipped):
            tones = partial(dice.shade, rng, solid, light)
        else:
            finish = shading.random_finish(rng, 3, 0.3, held_out=False)
            tones = partial(shading.shade, rng, solid, finish, light)
        scenes.paint(canvas, camera, solid, place, tones)
    photo = scenes.develop(rng, canvas, shot.blur_px)
    return Throw(photo, [_seen(camera, solid, place) for solid, place in thrown])


def _handful(rng: np.random.Generator, maker: Callable[[np.random.Generator], Make]) -> list[Solid]:
    handful: list[Solid] = []
    make, turn_deg = maker(rng), rng.uniform(0, 360)
    one_set, lined_up = rng.random() < 0.25, rng.random() < 0.2
    for _ in range(rng.integers(3, 10)):
        make = make if one_set else maker(rng)
        turn_deg = turn_deg if lined_up else rng.uniform(0, 360)
        if rng.random() < 0.93:
            handful.append(dice.pipped(rng, make, turn_deg, cocked=rng.random() < 0.08))
        else:
            handful.append(_numbered(rng))
    return handful


def _numbered(rng: np.random.Generator) -> Solid:
    font = glyphs.typeset(None)
    while True:
        sides = rng.choice([4, 6, 6, 6, 6, 8, 12, 20])
        solid = solids.d4(rng, font) if sides == 4 else solids.other_die(rng, font, sides)
        if solid.marks[0][0].glyph is not font[glyphs.PIP]:
            return solid


def _seen(camera: Camera, solid: Solid, place: Array) -> Thing:
    centre = camera.project(place[None])[0]
    scale = camera.focal_px / float(np.linalg.norm(camera.eye - place))
    if not isinstance(solid, Pipped) or not any(solid.values):
        return Thing(NOTHING, centre, 0.7 * scale, np.zeros(2), 0)
    sight = unit(camera.eye - place)
    normals = solid.normals[: len(dice.SIDES)]
    *_, second, first = np.argsort(normals @ sight)
    lean = (camera.project((place + normals[first] * 0.01)[None])[0] - centre) / (0.01 * scale)
    rival = float(normals[second] @ sight / (normals[first] @ sight))
    kind = solid.values[first] if solid.make.length == 1 else LONG
    return Thing(kind, centre, solid.make.width * solid.make.length**0.5 * scale, lean, rival)
