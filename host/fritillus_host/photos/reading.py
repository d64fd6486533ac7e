"""The laptop's reading of pips: the networks checked by the unit's reader, or the reverse.

The two fail in different ways, so either may answer alone, but never against the other.
"""

from collections import Counter
from itertools import islice

import numpy as np
from PIL import Image

from fritillus import pips
from fritillus.pips import verdict
from fritillus_host.photos import sighting, views
from fritillus_host.photos.networks import LONG
from fritillus_host.photos.sighting import Sighting

SURE = 0.8  # enough to score a die
CERTAIN = 0.97  # enough to overrule the unit's reader
PLAIN_SHAPE = 0.6  # a screw in a corner can pass for a one, but the finder scores it less
BEST_SHAPE = 0.7  # one die of a throw, at least, must score so much
UNLIKELY = 0.5  # that a thing is a die, if it is to be left out of a throw whose count is known
STEEP = 0.62  # a die with so much of a second face in view has no plain top
LEVEL = 0.45  # and one with less than this shows that the camera looks down
ASKEW = 0.3  # the sine of the angle between the tops of two dice
WIDEST_LENS = 1.3  # radians across the photo
CHECKING_VIEWS = 2


def read_pips(image: Image.Image, kind: str, count: int | None) -> pips.Reading:
    """Read `count` dice (None for any number) of the kind "d6" or "long"."""
    return judge(image, sighting.sightings(image.convert("RGB")), kind, count)


def judge(image: Image.Image, found: list[Sighting], kind: str, count: int | None) -> pips.Reading:
    """The reading of a photo in which the networks have found these."""
    found = _of_one_size(found)
    cubes = [one for one in found if one.cubeness > CERTAIN and one.score > PLAIN_SHAPE]
    if kind == "long":
        # Two long dice side by side look like one cube, so weak signs must be many.
        if cubes or sum(one.cubeness - one.chances[LONG] for one in found) > 0.3 * (count or 3):
            return _reading([], verdict.NOT_LONG)
        return views.read(image, kind, count)
    lone = len(found) == 1 and cubes
    thrown = cubes[:count]  # any more are likelier clutter, which may lean as it likes
    if (lone and cubes[0].rival > STEEP) or _one_is_cocked(thrown, max(image.size)):
        return _reading([], verdict.COCKED)
    opinion = _opinion(found, count, image.size)
    if opinion.faces and count:
        return _checked(opinion, list(islice(views.each(image, kind, count), CHECKING_VIEWS)))
    reading = views.read(image, kind, count)
    if opinion.faces and opinion.faces != reading.seen:
        # With no count, only the other reader can vouch that no die was missed.
        opinion.faces, opinion.reason = None, verdict.UNCLEAR
    if (reading.faces and _bear_out(found, reading.faces)) or reading.reason == verdict.COCKED:
        return reading
    if reading.faces or len(opinion.seen) >= max(1, len(reading.seen)):
        return opinion
    return reading


def _of_one_size(found: list[Sighting]) -> list[Sighting]:
    """Leave out what is far larger or smaller than the likeliest die."""
    return [one for one in found if 0.45 < one.width_px / found[0].width_px < 2.2]


def _one_is_cocked(cubes: list[Sighting], photo_px: int) -> bool:
    if len(cubes) < 2 or not any(cube.rival < LEVEL for cube in cubes):
        return False
    return any(
        np.mean([_askew(cube, other, photo_px) for other in cubes if other is not cube]) > ASKEW
        for cube in cubes
        if cube.rival > LEVEL
    )


def _askew(one: Sighting, other: Sighting, photo_px: int) -> float:
    """How differently two dice lean, beyond what a lens makes of their being apart."""
    apart, turned = (other.centre - one.centre) / photo_px, other.lean - one.lean
    lens = np.clip(turned @ apart / (apart @ apart), 0, WIDEST_LENS)
    return float(np.linalg.norm(turned - lens * apart))


def _bear_out(found: list[Sighting], faces: list[int]) -> bool:
    """Whether the networks let this answer of the unit's reader stand."""
    plain = [one for one in found if one.score > PLAIN_SHAPE and one.rival < STEEP]
    certain = Counter(one.value for one in plain if one.sureness > CERTAIN)
    # To that reader a small dark die can be a lone pip, so its ones need a witness.
    ones = sum(one.value == 1 and one.sureness > UNLIKELY for one in found)
    return certain <= Counter(faces) and faces.count(1) <= ones


def _opinion(found: list[Sighting], count: int | None, size: tuple[int, int]) -> pips.Reading:
    """What the networks alone would answer."""
    dice = [one for one in found if one.cubeness > UNLIKELY]
    if count and len(dice) < count:
        return _reading(dice, verdict.too_few(len(dice)) if dice else verdict.NO_DICE)
    if count and len(dice) > count and all(die.cubeness > CERTAIN for die in dice):
        return _reading(dice[:count], verdict.too_many(len(dice), count))
    spare = count and len(dice) > count
    if spare or not dice or any(die.sureness < SURE or die.rival > STEEP for die in dice):
        return _reading(dice[:count], verdict.UNCLEAR)
    if max(die.score for die in dice) < BEST_SHAPE or any(
        die.score < PLAIN_SHAPE and die.sureness < 0.99 for die in dice
    ):
        return _reading([], verdict.UNCLEAR if len(dice) > 1 else verdict.NO_DICE)
    if any(min(*die.centre, *(size - die.centre)) < die.width_px / 2 for die in dice):
        return _reading(dice, verdict.AT_THE_EDGE)
    return _reading(dice, "")


def _checked(opinion: pips.Reading, readings: list[pips.Reading]) -> pips.Reading:
    """The unit's reader may miss dice. It may not be sure of any that the networks did not see."""
    if all(reading.reason == verdict.COCKED for reading in readings):
        return readings[0]
    fits = [Counter(one.faces) <= Counter(opinion.faces) for one in readings if one.faces]
    if fits and not any(fits):
        opinion.faces, opinion.reason = None, verdict.UNCLEAR
    return opinion


def _reading(dice: list[Sighting], reason: str) -> pips.Reading:
    reading = pips.Reading([], reason)
    reading.seen = sorted(die.value for die in dice)
    reading.faces = None if reason else reading.seen
    reading.signature = tuple(
        (die.value, round(die.centre[0]), round(die.centre[1]), round(die.width_px)) for die in dice
    )
    return reading
