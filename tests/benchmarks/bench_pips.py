"""Reading pips.

A throw is right only if every die is; the rest are wrong or declined. The real photos (given with
`--photos`) are **the ones the reader was developed on**, so expect less of other cameras and dice.
The laptop's networks were trained on renders alone, but their limits were set on these photos.
`corrected_labels.csv` lists the upstream labels found wrong, with model-labelled values.
Time is processor time, with `OPENBLAS_NUM_THREADS=1`.
The baseline is OpenCV's SimpleBlobDetector with clustering, given the same count, at the best of
108 settings for each source. Altered copies are turned and mirrored, rescaled, dimmed, made noisier
and compressed again. "Framed as by the mast" crops each photo to the dice that the laptop finds in
it, and scales it so that a die is 33 pixels wide, or smaller where the throw would not fit; "shrunk
whole" leaves many dice under 24 pixels, which the unit is not built for. Long dice are measured on
renders only.

Board time is an estimate for one throw: comparing two frames and reading one, without taking them.
Interpreted work is the CPython time spent outside array calls, times 300. Array work is counted on
the ulab stand-in and priced for a 240 MHz ESP32-S3 with its heap in PSRAM: 40 µs a call, 0.2 µs
(48 cycles) an element for each pass, and 3 µs for each point looked up. Those prices are assumed,
not measured on a board.
"""

import csv
import io
import os
import random
import time
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from fritillus import pips
from fritillus.pips.verdict import COCKED
from fritillus_host import photos
from fritillus_host.photos.reading import judge
from fritillus_host.photos.sighting import sightings
from fritillus_host.virtual.scenes import Scene
from tests.benchmarks import ulab_meter
from tests.benchmarks.figure import BOARD_SLOWDOWN, Figure
from tests.support.trays import CONDITIONS, cocked, throw
from tests.support.ulab_reader import load_on_ulab

FIXED_CAMERAS = ("burak", "kingjacker", "tomitomi")
CALL_S, STEP_S, LOOKUP_S = 40e-6, 0.2e-6, 3e-6
LEAST_RIGHT = {"byler": 80}  # small coloured dice
RENDERS = 40
SIZE = (pips.WIDTH, pips.HEIGHT)


def figures():
    if folder := os.environ.get("FRITILLUS_PHOTOS"):
        yield from real_photos(Path(folder))
    yield from renders()
    yield from cocked_dice()
    yield from board_time()


def shares(answers, throws):
    """The percentages right and wrong."""
    pairs = list(zip(answers, throws, strict=True))
    right = sum(answer == faces for answer, faces in pairs)
    wrong = sum(answer not in (None, faces) for answer, faces in pairs)
    return 100 * right / len(pairs), 100 * wrong / len(pairs)


def scores(name, answers, throws, basis="measured", baseline=None, least=None, most=None):
    right, wrong = shares(answers, throws)
    notes = [f"{share:.1f} %" for share in shares(baseline, throws)] if baseline else ["", ""]
    name = f"{name} ({len(throws)})"
    yield Figure(f"{name}: right", right, "%", basis, at_least=least, baseline=notes[0])
    yield Figure(f"{name}: wrong", wrong, "%", basis, at_most=most, baseline=notes[1])


def table(file):
    with file.open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines))


def real_photos(folder):
    from tests.benchmarks.blob_baseline import tuned_answers  # needs the `bench` extra

    corrected = {row["file"]: row for row in table(Path(__file__).parent / "corrected_labels.csv")}
    rows = [row | corrected.get(row["file"], {}) for row in table(folder / "labels.csv")]
    rows = [row for row in rows if row["die"] == "d6"]
    empties = [photos.open_photo(folder / row["file"]) for row in rows if not row["faces"]]
    rows = [row for row in rows if row["faces"]]
    images = [photos.open_photo(folder / row["file"]) for row in rows]
    throws = [sorted(map(int, row["faces"].split())) for row in rows]

    counts = list(map(len, throws))
    times, answers, uncounted, as_long = zip(*map(read_three_ways, images, counts), strict=True)
    yield Figure("Time for a photo, median", float(np.median(times)), "s")
    yield Figure("Time for a photo, slowest", max(times), "s", at_most=1)
    greys = [image.convert("L") for image in images]
    blobs = tuned_answers(greys, throws, [row["source"] for row in rows])
    yield from scores("All photos, count given", answers, throws, baseline=blobs, least=92, most=1)
    groups = [("Fixed cameras", FIXED_CAMERAS, 97)]
    groups += [
        (name, (name,), LEAST_RIGHT.get(name)) for name in sorted({r["source"] for r in rows})
    ]
    for name, sources, least in groups:
        if at := [index for index, row in enumerate(rows) if row["source"] in sources]:
            ours, truth, theirs = ([each[i] for i in at] for each in (answers, throws, blobs))
            yield from scores(name, ours, truth, baseline=theirs, least=least)
    yield Figure("Photos of cubes given an answer as long dice", sum(map(bool, as_long)), "photos")
    answered = sum(map(is_ever_answered, empties))
    yield Figure(f"Empty photos ({len(empties)}) given an answer", answered, "photos", at_most=0)
    yield from scores("All photos, no count", uncounted, throws)
    chance = random.Random(6)
    for name, read in (
        ("Altered copies", lambda image, n: photos.read_pips(altered(image, chance), "d6", n)),
        ("The unit at 320x240, framed as by the mast", read_framed),
        ("The unit at 320x240, shrunk whole", read_shrunk),
    ):
        yield from scores(name, [reading.faces for reading in map(read, images, counts)], throws)


def read_three_ways(image, count):
    """The time taken and the faces, then the faces with no count, and as long dice."""
    started = time.process_time()
    found = sightings(image)
    faces = judge(image, found, "d6", count).faces
    taken_s = time.process_time() - started
    uncounted, as_long = judge(image, found, "d6", None), judge(image, found, "long", count)
    return taken_s, faces, uncounted.faces, as_long.faces


def is_ever_answered(image):
    found = sightings(image)
    return any(judge(image, found, "d6", count).faces for count in (None, 1, 2, 3, 4))


def altered(image, chance):
    if chance.random() < 0.5:
        image = ImageOps.mirror(image)
    backdrop = tuple(np.median(np.asarray(image), axis=(0, 1)).astype(int))
    image = image.rotate(chance.uniform(0, 360), Image.BICUBIC, expand=True, fillcolor=backdrop)
    image = ImageOps.scale(image, chance.uniform(0.75, 1.3))
    noise = np.random.default_rng(chance.getrandbits(32)).normal(0, 3, (*image.size[::-1], 1))
    levels = np.asarray(image) * chance.uniform(0.3, 1) + noise
    saved = io.BytesIO()
    Image.fromarray(levels.clip(0, 255).astype(np.uint8)).save(saved, "JPEG", quality=70)
    return photos.open_photo(saved.getvalue())


def read_framed(image, count):
    return pips.read(photos.grey_frame(image, *SIZE), *SIZE, "d6", count)


def read_shrunk(image, count):
    grey = ImageOps.contain(image.convert("L"), SIZE if image.width > image.height else SIZE[::-1])
    unit = pips.UNIT
    search = pips.Search(unit.least_px, unit.most_px, unit.peaks, unit.spots, whole=True)
    return pips.read(grey.tobytes(), *grey.size, "d6", count, search)


def renders():
    for kind, dice in (("d6", "six-sided"), ("long", "long")):
        every = []
        for condition, scene in CONDITIONS.items():
            shots = [throw(kind, seed, scene) for seed in range(1000, 1000 + RENDERS)]
            answers = [pips.read(frame, *SIZE, kind, 4).faces for _, frame in shots]
            throws = [faces for faces, _ in shots]
            every += zip(answers, throws, strict=True)
            name = f"Four rendered {dice} dice, {condition}: right"
            yield Figure(name, shares(answers, throws)[0], "%", "simulated")
        wrong = shares(*zip(*every, strict=True))[1]
        yield Figure(f"All {len(every)} of those: wrong", wrong, "%", "simulated", at_most=1)


def cocked_dice():
    seeds = range(1000, 1000 + RENDERS)
    for kind, count in (("d6", 3), ("d6", 1), ("long", 4)):
        frames = [cocked(kind, seed, Scene(), count).tobytes() for seed in seeds]
        larger = [cocked(kind, seed, Scene(640, 480), count).convert("RGB") for seed in seeds]
        for reader, readings in (
            ("the unit", [pips.read(frame, *SIZE, kind, count) for frame in frames]),
            ("the laptop", [photos.read_pips(image, kind, count) for image in larger]),
        ):
            name = f"One of {count} {kind} cocked at 40 to 45 degrees ({RENDERS}), {reader}"
            told = sum(reading.reason == COCKED for reading in readings)
            scored = sum(reading.faces is not None for reading in readings)
            yield Figure(f"{name}: called cocked", 100 * told / RENDERS, "%", "simulated")
            yield Figure(f"{name}: scored", 100 * scored / RENDERS, "%", "simulated")


def board_time():
    reader = load_on_ulab()

    def estimate(count, scene, seed):
        frame = throw("d6", seed, scene, count)[1]
        work = ulab_meter.measure(
            lambda: reader.still(frame, frame, *SIZE) and reader.read(frame, *SIZE, "d6", count)
        )
        arrays_s = work.calls * CALL_S + work.steps * STEP_S + work.lookups * LOOKUP_S
        return work.interpreted_s * BOARD_SLOWDOWN, arrays_s, work

    for name, count, scene in (
        ("Three dice", 3, Scene()),
        ("Six touching dice in glare", 6, Scene(touching=True, glare=70)),
    ):
        estimates = [estimate(count, scene, seed) for seed in range(8)]
        python_s, arrays_s, work = max(estimates, key=lambda parts: parts[0] + parts[1])
        name = f"{name}, slowest of 8 throws"
        yield Figure(f"{name}: board time", python_s + arrays_s, "s", "estimated", at_most=1.5)
        yield Figure(f"{name}: interpreted work", python_s, "s", "estimated")
        yield Figure(f"{name}: array work", arrays_s, "s", "estimated")
        yield Figure(f"{name}: array calls", work.calls, "calls")
        yield Figure(f"{name}: array passes", work.steps / (SIZE[0] * SIZE[1]), "whole frames")
        yield Figure(f"{name}: points looked up", work.lookups, "points")
