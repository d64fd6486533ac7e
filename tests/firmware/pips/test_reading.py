"""The reader as a board runs it: every test here goes through the strict ulab stand-in."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from fritillus import pips as on_numpy
from fritillus_host.virtual import scenes, ulab
from fritillus_host.virtual.scenes import Die, Scene
from tests.support.trays import CONDITIONS, MARKS, cocked, throw
from tests.support.ulab_reader import load_on_ulab

pips = load_on_ulab()
SIZE = (pips.WIDTH, pips.HEIGHT)
COCKED = "A die is cocked: throw again"
LEFT, RIGHT = Die(5, -30, 10, 20), Die(4, 30, -10, 50)


def read(image, count=None, kind="d6"):
    return pips.read(image.tobytes(), *image.size, kind, count)


def tray(*dice, **conditions):
    return scenes.draw(dice, Scene(**conditions))


def test_these_tests_run_the_reader_on_ulab():
    assert pips.np is ulab.numpy
    assert on_numpy.np is np


@pytest.mark.parametrize(("kind", "face"), [(kind, n) for kind in MARKS for n in MARKS[kind]])
def test_each_face_is_read_at_any_angle(kind, face):
    for degrees in (0, 27, 45, 110):
        assert read(tray(Die(face, 12, -20, degrees, kind)), 1, kind).faces == [face]


@pytest.mark.parametrize("kind", MARKS)
@pytest.mark.parametrize("condition", CONDITIONS)
def test_hard_conditions_are_mostly_read_and_never_misread(kind, condition):
    throws = [throw(kind, seed, CONDITIONS[condition]) for seed in range(5)]
    answers = [(pips.read(frame, *SIZE, kind, 4).faces, faces) for faces, frame in throws]
    assert all(answer in (faces, None) for answer, faces in answers)
    assert sum(answer == faces for answer, faces in answers) >= 3


def test_ulab_and_numpy_give_the_same_reading():
    for seed in range(5):
        faces, frame = throw("d6", seed, Scene(), 6)
        on_board, on_laptop = (reader.read(frame, *SIZE) for reader in (pips, on_numpy))
        assert on_board.faces == on_laptop.faces == faces
        assert pips.untouched(on_board.signature, on_laptop.signature)


def test_the_fullest_throw_of_any_game_is_within_the_units_search():
    for seed in range(3):
        assert read(scenes.render([6] * 6, seed=seed), 6).faces == [6] * 6


def test_the_weakest_peak_is_not_lost_to_a_boards_short_floats():
    disc = [(x - 20) ** 2 + (y - 20) ** 2 <= 12 for y in range(41) for x in range(41)]
    for body in range(120, 250, 4):
        picture = pips.Picture(bytes(20 if inked else body for inked in disc), 41, 41)
        assert pips.peaks.find(picture, 3, 7, 72), body


def test_ones_too_far_apart_to_share_a_face_are_read():
    assert read(tray(Die(1, -40, -30), Die(1, 40, 30)), 2).faces == [1, 1]


def test_an_enlarged_one_is_a_one():
    assert read(tray(Die(1, 0, 0, 30), LEFT, one_mm=6.5), 2).faces == [1, 5]


def test_two_ones_that_touch_are_not_a_two():
    assert read(tray(Die(1, 0, 0), Die(1, 16.1, 3))).faces == [1, 1]


def test_a_missing_die_is_named_and_the_rest_prefill_the_knob():
    reading = read(tray(LEFT, RIGHT), 3)
    assert (reading.faces, reading.reason, reading.seen) == (None, "Only 2 dice seen", [4, 5])


def test_a_die_too_many_is_refused():
    reading = read(tray(LEFT, RIGHT, Die(6, 0, 35)), 2)
    assert (reading.faces, reading.reason) == (None, "3 dice seen, not 2")
    assert len(reading.seen) == 2


def test_spare_dice_and_a_spotted_cloth_beside_the_tray_are_ignored():
    image = tray(LEFT, RIGHT, Die(6, 70, 30), camera_mm=900)
    for y in range(4, 240, 12):
        for x in (4, 16, 28):
            ImageDraw.Draw(image).circle((x, y), 3, fill=255)
    assert read(image, 2).faces == [4, 5]


@pytest.mark.parametrize("count", [None, 1, 3])
def test_no_dice_give_no_answer(count):
    noise = np.random.default_rng(1).integers(0, 256, SIZE[::-1], dtype=np.uint8)
    speck, spotted = tray(tray=190), tray(tray=190)
    ImageDraw.Draw(speck).circle((150, 100), 3, fill=20)
    for y in range(0, 240, 17):
        for x in range(0, 320, 17):
            ImageDraw.Draw(spotted).circle((x, y), 3, fill=20)
    for image in (tray(), Image.new("L", SIZE, 255), Image.fromarray(noise), speck, spotted):
        assert read(image, count).faces is None


def test_darkness_is_given_as_the_reason():
    assert read(tray(LEFT, light=0.02), 1).reason == "Too dark: add light"


@pytest.mark.parametrize("face", [2, 3, 4, 5, 6])
def test_a_face_with_a_corner_pip_lost_in_glare_is_not_read_as_a_lower_one(face):
    for degrees in (0, 90):
        image = tray(Die(face, 0, 0, degrees), LEFT)
        corner = (160 + (8.6 if degrees == 0 else -8.6), 120 + 8.6)
        ImageDraw.Draw(image).circle((corner[0] - 0.5, corner[1] - 0.5), 4.3, fill=215)
        assert read(image, 2).faces is None


@pytest.mark.parametrize("face", [2, 3, 4, 5, 6])
def test_a_die_partly_out_of_view_is_never_misread(face):
    for y_mm in (52, 55, 58, 61):
        for degrees in (0, 45, 90):
            image = tray(Die(face, 0, y_mm, degrees), camera_mm=900)
            assert read(image, 1).faces in (None, [face])


@pytest.mark.parametrize("count", [None, 2, 3, 4])
@pytest.mark.parametrize("face", [2, 5])
def test_the_pips_of_a_cubes_two_or_five_do_not_pass_for_long_dice(face, count):
    reading = read(tray(replace(LEFT, face=face), RIGHT), count, "long")
    assert (reading.faces, reading.reason) == (None, "Use the long dice")


@pytest.mark.parametrize("lean", [40, 45])
@pytest.mark.parametrize("face", MARKS["d6"])
def test_a_cocked_die_is_declined_with_no_guess(face, lean):
    reading = read(tray(LEFT, RIGHT, Die(face, 0, -30, 60 * face, lean_degrees=lean)), 3)
    assert (reading.faces, reading.reason, reading.seen) == (None, COCKED, [])


@pytest.mark.parametrize(("kind", "count"), [("d6", 1), ("d6", 3), ("long", 4)])
def test_a_cocked_die_is_nearly_always_noticed_wherever_it_lies(kind, count):
    readings = [read(cocked(kind, seed, Scene(), count), count, kind) for seed in range(12)]
    assert sum(reading.reason == COCKED for reading in readings) >= 11


@pytest.mark.parametrize(
    ("kind", "count", "seed"), [("d6", 3, 23), ("d6", 3, 79), ("long", 4, 31), ("long", 4, 53)]
)
def test_a_cocked_die_that_turns_one_face_to_the_camera_is_noticed(kind, count, seed):
    assert read(cocked(kind, seed, Scene(), count), count, kind).reason == COCKED


@pytest.mark.parametrize("seed", [42, 191, 199])
def test_a_ragged_blot_or_a_neighbours_side_is_no_second_face(seed):
    faces, frame = throw("d6", seed, Scene(), 5)
    assert pips.read(frame, *SIZE, "d6", 5).faces == faces


def test_the_sides_that_a_tilted_camera_sees_are_not_taken_for_a_cocked_die():
    faces, frame = throw("d6", 66, Scene(tilt_degrees=20))
    assert pips.read(frame, *SIZE, "d6", 4).faces == faces


def test_a_die_that_leans_a_little_is_scored():
    assert read(tray(LEFT, RIGHT, Die(3, 0, -25, 90, lean_degrees=10)), 3).faces == [3, 4, 5]


@pytest.mark.parametrize("size", [(1, 1), (2, 300), (14, 14), (27, 31)])
def test_a_tiny_frame_is_declined(size):
    assert read(Image.effect_noise(size, 60), 1).faces is None
