import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from fritillus_host import d4
from fritillus_host.d4 import patches, reader
from tests.support.d4_scenes import UNIT_SHOT, throw
from training.scenes import Shot

SLANT = Shot((640, 480), edge_px=115, elevation_deg=50, least_contrast=0.5)


@pytest.fixture(scope="module")
def scene():
    return throw(0, shot=SLANT)


@pytest.mark.parametrize("shot", [SLANT, UNIT_SHOT], ids=["phone at a slant", "unit above"])
def test_most_throws_are_read_and_none_wrongly(shot):
    scenes = [throw(seed, shot=shot) for seed in range(6)]
    answers = [(d4.read(scene.photo.convert("RGB"), 4).faces, scene.faces) for scene in scenes]
    assert all(faces in (None, truth) for faces, truth in answers)
    assert sum(faces == truth for faces, truth in answers) >= 5


@pytest.mark.parametrize("shot", [SLANT, UNIT_SHOT], ids=["phone at a slant", "unit above"])
def test_a_mirrored_throw_is_read(shot):
    for seed in range(2):
        scene = throw(seed, shot=shot)
        assert d4.read(ImageOps.mirror(scene.photo), 4).faces == scene.faces


def test_a_lone_two_and_three_are_not_taken_for_each_other_in_a_mirror():
    low = replace(SLANT, size=(280, 280), elevation_deg=35)
    scenes = [scene for seed in range(16) if (scene := throw(seed, [4], low)).faces in ([2], [3])]
    answers = [(d4.read(ImageOps.mirror(scene.photo), 1).faces, scene.faces) for scene in scenes]
    assert all(faces in (None, truth) for faces, truth in answers)
    assert sum(faces == truth for faces, truth in answers) >= max(5, len(answers) - 1)


def test_top_read_and_bottom_read_dice_can_share_a_throw(scene):
    assert {die.bottom_read for die in scene.dice} == {False, True}
    assert d4.read(scene.photo, 4) == d4.Reading(scene.faces, "", scene.faces)


@pytest.mark.parametrize("count", [1, 2, 3])
def test_dice_are_counted_when_no_count_is_given(count):
    scene = throw(count, [4] * count, SLANT)
    assert d4.read(scene.photo, None).faces == scene.faces


def test_a_large_photo_of_one_die_close_up_is_read():
    scene = throw(1, [4], replace(SLANT, size=(320, 320), edge_px=190))
    assert d4.read(scene.photo.resize((2000, 2000)), 1).faces == scene.faces


@pytest.mark.parametrize("count", [3, 5])
def test_a_wrong_number_of_dice_is_declined_with_both_numbers(scene, count):
    reading = d4.read(scene.photo, count)
    assert (reading.faces, reading.reason) == (None, f"Saw 4 dice, not {count}")


def test_more_than_four_dice_are_declined():
    assert d4.read(throw(0, [4] * 7, UNIT_SHOT).photo, None).reason == reader.TOO_MANY


@pytest.mark.parametrize("count", [None, 4])
def test_an_unreadable_die_is_not_left_out_of_the_throw(scene, count):
    photo = scene.photo.copy()
    centre, size_px = patches.box(scene.dice[-1].corners_px)
    box = [round(side) for side in (*(centre - size_px / 2), *(centre + size_px / 2))]
    photo.paste(photo.filter(ImageFilter.MedianFilter(13)).crop(box), box)
    reading = d4.read(photo, count)
    assert (reading.faces, reading.reason, len(reading.seen)) == (None, reader.UNCLEAR, 4)


def test_a_blank_triangle_is_ignored_once_all_the_dice_are_found():
    scene = throw(1, [4], replace(SLANT, size=(320, 320), tray=0.15))
    photo = scene.photo.crop((0, 0, 640, 320))
    ImageDraw.Draw(photo).polygon([(480, 100), (420, 205), (540, 200)], "grey")
    assert d4.read(photo, None).reason == reader.UNCLEAR
    assert d4.read(photo, 1).faces == scene.faces


def test_dice_too_small_to_read_ask_for_a_closer_photo():
    scene = throw(0, shot=replace(UNIT_SHOT, size=(240, 240), edge_px=30))
    assert d4.read(scene.photo, 4).reason == reader.TOO_SMALL


@pytest.mark.parametrize("sides", [6, 8, 10, 12, 20])
def test_other_dice_are_declined(sides):
    assert d4.read(throw(sides, [sides] * 2, SLANT).photo, None).faces is None


def test_an_empty_tray_is_declined_without_a_guess():
    assert d4.read(throw(0, [], UNIT_SHOT).photo, 4) == d4.Reading(None, reader.NO_DICE, [])


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (320, 240)])
def test_a_black_picture_of_any_shape_is_declined(size):
    assert d4.read(Image.new("RGB", size), 4).reason == reader.NO_DICE


def test_without_onnx_runtime_the_package_imports_and_a_guest_is_told_what_to_do():
    script = (
        "import sys; sys.modules['onnxruntime'] = None\n"
        "from PIL import Image; from fritillus_host import d4\n"
        "d4.read(Image.new('RGB', (9, 9)), 4)"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    last_line = run.stderr.splitlines()[-1]
    assert last_line.startswith("fritillus_host.messages.errors.Problem")
    assert last_line.endswith("Enter the dice by hand.")
    assert "pip" not in last_line


def test_the_weights_stay_under_two_megabytes():
    sizes = [file.stat().st_size for file in Path(d4.__file__).parent.glob("*.onnx")]
    assert len(sizes) == 4
    assert sum(sizes) < 2_000_000
