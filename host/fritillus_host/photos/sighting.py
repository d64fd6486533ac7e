"""Find whole dice by their colour and shape, and read each one with the networks.

This sees what the unit's reader cannot: pips two pixels across, pips that differ from their die
only in colour, pips among reflections, and how a die lies.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from PIL import Image

from fritillus_host.photos import networks, pixels
from fritillus_host.photos.networks import FINDER_DIE_PX, LONG, NOTHING
from fritillus_host.photos.pixels import Array

LONG_SIDES_PX = (480, 280, 164, 96, 56, 32)  # so a die may be from 1/48 to 2/3 of the photo
MOST_SPOTS = 48
LEAST_SCORE = 0.2
FAINT = 0.45  # counters, screws and weave score less; such a spot must read as a die beyond doubt
SAME_DIE = 0.55  # centres nearer than this share of a die's width are one die's
FIRST_LOOKS, MOST_LOOKS = 4, 12


@dataclass
class Sighting:
    """What may be a die. Each look turns it another way, and their answers are averaged."""

    score: float  # the finder's
    centre: Array
    width_px: float
    answers: list[Array] = field(default_factory=list)

    @property
    def chances(self) -> Array:
        """Of its being nothing, a cube that shows 1 to 6, or a long die."""
        return np.asarray(pixels.chances(np.array(self.answers)[:, networks.KIND]).mean(0))

    @property
    def value(self) -> int:
        return int(np.argmax(self.chances[1:LONG])) + 1

    @property
    def sureness(self) -> float:
        return float(self.chances[self.value])

    @property
    def cubeness(self) -> float:
        return float(self.chances[1:LONG].sum())

    @property
    def lean(self) -> Array:
        """Where the face in view points, across and down the line of sight, as sines."""
        return np.asarray(np.mean(self.answers, 0)[networks.LEAN])

    @property
    def rival(self) -> float:
        """How much shows of a second face, as a share of the first."""
        return float(np.mean(self.answers, 0)[networks.RIVAL])

    def covers(self, other: "Sighting") -> bool:
        apart_px = np.linalg.norm(self.centre - other.centre)
        return bool(apart_px < SAME_DIE * max(self.width_px, other.width_px))


def sightings(photo: Image.Image) -> list[Sighting]:
    """All that may be dice, likeliest first."""
    halvings = [photo]
    while min(halvings[-1].size) > 4 * networks.PATCH_PX:
        halvings.append(halvings[-1].reduce(2))
    found = list(_spots(photo))
    found = _distinct(_framed(halvings, _framed(halvings, found)))
    _look(halvings, found, range(1, FIRST_LOOKS))
    found = [one for one in found if one.score > FAINT or one.sureness > 0.99]
    doubts = [one for one in found if max(one.sureness, one.chances[LONG]) < 0.99]
    _look(halvings, doubts[:6], range(FIRST_LOOKS, MOST_LOOKS))
    return _distinct(found)


def _spots(photo: Image.Image) -> Iterator[Sighting]:
    votes = []
    for side_px in LONG_SIDES_PX:
        if side_px < 2 * max(photo.size):
            votes.append(_votes(photo, side_px))
    left = np.concatenate(votes) if votes else np.zeros((0, 4))
    for _ in range(MOST_SPOTS):
        if not len(left):
            break
        score, x, y, width_px = left[np.argmax(left[:, 0])]
        yield Sighting(float(score), np.array([x, y]), float(width_px))
        near = np.linalg.norm(left[:, 1:3] - (x, y), axis=1) < SAME_DIE * width_px
        # A pip must not hide its die, nor a group that looks like one face its dice.
        alike = np.abs(np.log(left[:, 3] / width_px)) < np.log(1.7)
        left = left[~(near & alike)]


def _votes(photo: Image.Image, long_side_px: int) -> Array:
    """A row of score, x, y and width for each cell that sees a die."""
    scale = max(photo.size) / long_side_px
    width, height = (max(4, round(side / scale)) for side in photo.size)
    small = photo.resize((width, height), Image.Resampling.HAMMING, reducing_gap=2)
    answers = networks.run("finder", networks.for_finder(pixels.channels(small))[None])[0]
    scores = pixels.chance(answers[..., 0])
    seen = scores > LEAST_SCORE
    widths_px = FINDER_DIE_PX * np.exp(answers[seen, 3:])
    centres = pixels.cell_centres(*seen.shape)[seen] + answers[seen, 1:3] * widths_px
    return np.column_stack([scores[seen], centres * scale, widths_px * scale])


def _framed(halvings: list[Image.Image], found: list[Sighting]) -> list[Sighting]:
    """Drop what is plainly no die, and frame the rest as the reader suggests."""
    found = [Sighting(one.score, one.centre, one.width_px) for one in found]
    _look(halvings, found, range(1))
    for one in found:
        one.centre = one.centre + one.answers[0][networks.WAY] * one.width_px
        one.width_px *= float(np.exp(one.answers[0][networks.LOG_WIDTH]))
    return [one for one in found if one.chances[NOTHING] < (0.99 if one.score > FAINT else 0.2)]


def _look(halvings: list[Image.Image], found: list[Sighting], looks: range) -> None:
    for look in looks if found else ():
        turn = pixels.rotation(2.4 * look)  # the golden angle, so that no two looks are alike
        turn *= (-1) ** (look // 2), 1  # each reader gets a mirrored look in turn
        patches = np.array([_patch(halvings, one, turn) for one in found])
        reader = networks.READERS[look % len(networks.READERS)]
        answers = networks.run(reader, networks.for_reader(patches))[:, 0, 0]
        answers[:, networks.LEAN] = answers[:, networks.LEAN] @ turn.T
        for one, answer in zip(found, answers, strict=True):
            one.answers.append(answer)


def _patch(halvings: list[Image.Image], one: Sighting, turn: Array) -> Array:
    level = int(np.clip(np.log2(one.width_px / networks.PATCH_PX * 1.5), 0, len(halvings) - 1))
    return networks.patch(halvings[level], one.centre / 2**level, turn * one.width_px / 2**level)


def _distinct(found: list[Sighting]) -> list[Sighting]:
    """The clearest sighting of each die, with the finder's best score for it at any scale."""
    kept: list[Sighting] = []
    for one in sorted(found, key=lambda one: one.chances[NOTHING]):
        better = next((better for better in kept if better.covers(one)), None)
        if not better:
            kept.append(one)
        elif 0.7 < one.width_px / better.width_px < 1.4:
            better.score = max(better.score, one.score)
    return kept
