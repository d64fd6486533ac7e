"""Render the scenes that the networks learn from."""

from functools import cache
from pathlib import Path

import numpy as np

from training import glyphs, solids
from training.scenes import Scene, Shot, photograph
from training.textures import log_uniform

ENGRAVINGS = 400


@cache
def families() -> list[list[Path]]:
    """The font files of each training family."""
    found = [glyphs.font_files(family) for family in glyphs.TRAINING_FAMILIES]
    for family, files in zip(glyphs.TRAINING_FAMILIES, found, strict=True):
        if not files:
            raise SystemExit(f"No font {family}*: install the packages in training/fonts.txt.")
    return found


def scene(seed: int, number: int) -> Scene:
    """Up to six dice, a fifth of them not D4. Scenes may be rendered in any order."""
    rng = np.random.default_rng([seed, number])
    return photograph(rng, _shot(rng), [_die(rng) for _ in range(rng.integers(3, 7))])


@cache
def _engraving(number: int) -> glyphs.Glyphs:
    return glyphs.engrave(np.random.default_rng(number))


def _die(rng: np.random.Generator) -> solids.Solid:
    files = families()[rng.integers(len(families()))]
    font = glyphs.typeset(files[rng.integers(len(files))])
    if rng.random() < 0.2:
        return solids.other_die(rng, font, rng.choice([6, 6, 8, 8, 10, 12, 20]))
    engraved = _engraving(int(rng.integers(ENGRAVINGS)))
    if rng.random() < 0.3:
        font = engraved
    elif rng.random() < 0.2:
        font = font | {"1": engraved["1"]}
    return solids.d4(rng, font)


def _shot(rng: np.random.Generator) -> Shot:
    edge_px = log_uniform(rng, 54, 130)
    overhead = rng.random() < 0.33
    faint = rng.random() < 0.4  # few dice are hard to read by chance, and those teach the most
    return Shot(
        size=(int(edge_px * 2.1) * 2, int(edge_px * 1.7) * 2),
        edge_px=edge_px,
        elevation_deg=rng.uniform(78, 90) if overhead else rng.uniform(22, 78),
        roll_deg=rng.uniform(-180, 180) if overhead else np.clip(rng.normal(0, 12), -40, 40),
        channels=1 if rng.random() < (0.4 if overhead else 0.2) else 3,
        least_contrast=rng.uniform(0.25 if faint else 0.12, 0.35),
        held_out_hues=False,
        faintest_of=3 if faint else 1,
        blur_px=log_uniform(rng, 0.4, edge_px / 70),
        tray=rng.uniform(0.05, 0.3) if rng.random() < 0.08 else None,
    )
