"""Reading D4 on the laptop.

Rendered throws are four dice in 640 x 480 colour, 70 to 130 pixels along an edge, a third from
straight above and the rest from 35 to 80 degrees up. Their fonts were held out of training, and so
were their hues, unless they are black, grey or white; the reader's limits were set on other seeds,
though its mistakes on these were looked at. Paint differs from the plastic by at least half of full
scale ("bold") or by 0.3 ("any", where marbling, translucence and shade leave some dice barely
legible). The unit's frames are grey, from straight above, with 20 mm dice, bold, in its dark 120 mm
tray. A throw is right only if every die is; the rest are wrong or declined. The reader is told the
count for renders, as at a table, and not for real photos. The baseline is its best guess, had it
never declined. In a row of 200, one throw is 0.5%, so an error rate near that shows only roughly.

Real photos (`--photos`) are Mario Lurig's, CC0, with model-labelled values: one die each, and many
frames of the same few dice. None was trained on, but they were looked at while the renderer was
written and the reader's limits were set, so other dice may fare worse. No real photo of four D4 in
the tray has been tested. Time is processor time on one thread.
"""

import csv
import os
from dataclasses import replace
from functools import partial
from pathlib import Path

from PIL import ImageOps

from fritillus_host import d4
from fritillus_host.photos import open_photo
from tests.benchmarks.figure import Figure, cpu_seconds
from tests.support.d4_scenes import UNIT_SHOT, throw, unseen_fonts

THROWS = 200  # the fewest in which one wrong throw is within the 0.5% allowed
FEWER_THROWS = 60
OTHER_DICE = [(), (6,), (8,), (10,), (12,), (20,), (6, 6, 6, 6), (8, 8, 20, 20)]


def scored(name, cases, count=None, least_right=None, most_wrong=None, basis="simulated"):
    """Shares of (photo, faces) cases that are read right and wrong."""
    results = [(d4.read(photo, count), faces) for photo, faces in cases]
    right = sum(reading.faces == faces for reading, faces in results)
    wrong = sum(reading.faces not in (None, faces) for reading, faces in results)
    guessed = sum(reading.seen == faces for reading, faces in results)
    share = 100 / len(results)
    name = f"{name} ({len(results)})"
    baseline = f"{guessed * share:.3g} %"
    yield Figure(f"{name}: right", right * share, "%", basis, None, least_right, baseline)
    yield Figure(f"{name}: wrong", wrong * share, "%", basis, most_wrong)


def mistaken(name, photos, basis):
    answered = [d4.read(photo).faces is not None for photo in photos]
    return Figure(f"{name} ({len(answered)}): read as D4", sum(answered), "photos", basis, 0)


def rendered(throws, **how):
    scenes = (throw(seed, fonts=unseen_fonts(), **how) for seed in range(throws))
    return ((scene.photo, scene.faces) for scene in scenes)


def mirrored(cases):
    return ((ImageOps.mirror(photo), faces) for photo, faces in cases)


def real(folder):
    with (folder / "labels.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    cases = [
        (open_photo(folder / row["file"]), [int(row["faces"])])
        for row in rows
        if row["source"].startswith("lurig")
    ]
    yield from scored("Real photos", cases, None, 85, 2, "measured")
    grey = [(photo.convert("L"), faces) for photo, faces in cases]
    yield from scored("Real photos made grey", grey, None, 85, 2, "measured")
    yield from scored("Real photos mirrored", mirrored(cases), None, 90, 0, "measured")
    others = (folder / row["file"] for row in rows if not row["source"].startswith("lurig"))
    yield mistaken("Real photos of other dice or none", map(open_photo, others), "measured")


def figures():
    if folder := os.environ.get("FRITILLUS_PHOTOS"):
        yield from real(Path(folder))
    bold = rendered(THROWS, least_contrast=0.5)
    yield from scored("Rendered throws, bold paint", bold, 4, 95, 0.5)
    yield from scored(
        "Rendered throws, any paint", rendered(THROWS, least_contrast=0.3), 4, 95, 0.5
    )
    frames = list(rendered(FEWER_THROWS, shot=UNIT_SHOT))
    yield from scored("Unit's frames, 480 x 480", frames, 4)
    yield from scored("Unit's frames, mirrored", mirrored(frames), 4, 90, 0)
    small = replace(UNIT_SHOT, size=(240, 240), edge_px=UNIT_SHOT.edge_px / 2)
    yield from scored("Unit's frames, 240 x 240", rendered(FEWER_THROWS, shot=small), 4)
    others = (throw(seed, sides).photo for seed, sides in enumerate(OTHER_DICE * 10))
    yield mistaken("Renders of other dice or none", others, "simulated")
    slowest = max(cpu_seconds(partial(d4.read, photo, 4), 3) for photo, _ in rendered(20))
    yield Figure("Time for a photo of four dice, slowest of 20", slowest * 1000, "ms", at_most=300)
    size = sum(file.stat().st_size for file in Path(d4.__file__).parent.glob("*.onnx"))
    yield Figure("Weights", size / 1e6, "MB", at_most=2)
