import subprocess
import sys

import pytest
from PIL import Image, ImageDraw, ImageOps

from fritillus_host import photos
from fritillus_host.photos.reading import judge
from fritillus_host.virtual import scenes
from fritillus_host.virtual.scenes import Die, Scene

FACES = [1, 2, 6]
PHONE = Scene(640, 480)
FLAT = [Die(2, -35, -25, 20), Die(5, 35, -25, 50)]
MAKES = [("#a01818", "#303030"), ("white", "#107040"), ("#e0d020", "#206060"), ("black", "#d0c020")]


def mixed_dice(faces):
    """Small dice, each of another make, on a pale table."""
    scene = Scene(640, 480, view_mm=360, camera_mm=500, tray=255, body=128, pip=0, noise=0)
    photo = Image.new("RGB", (640, 480), "#c8c8c8")
    for place, (face, (pip, body)) in enumerate(zip(faces, MAKES, strict=True)):
        drawn = scenes.draw([Die(face, 40 * place - 60, 25 * (place % 2), 25 * place)], scene)
        coloured = ImageOps.colorize(drawn, pip, "#c8c8c8", body, whitepoint=200, midpoint=126)
        photo.paste(coloured, mask=drawn.point(lambda level: 255 * (level < 200)))
    return photo


@pytest.mark.parametrize("faces", [[5, 3, 6, 1], [2, 6, 4, 4]])
def test_small_dice_of_mixed_colours_are_read(faces):
    assert photos.read_pips(mixed_dice(faces), "d6", 4).faces == sorted(faces)


@pytest.mark.parametrize(("count", "reason"), [(3, "4 dice seen, not 3"), (5, "Only 4 dice seen")])
def test_the_wrong_number_of_coloured_dice_is_declined(count, reason):
    reading = photos.read_pips(mixed_dice([5, 3, 6, 1]), "d6", count)
    assert (reading.faces, reading.reason) == (None, reason)


def test_a_counter_is_not_taken_for_a_missing_die():
    photo = mixed_dice([5, 3, 6, 1])
    ImageDraw.Draw(photo).circle((320, 150), 13, "#606060")
    assert photos.read_pips(photo, "d6", 5).faces is None
    assert photos.read_pips(photo, "d6", 4).faces == [1, 3, 5, 6]


def test_dark_dice_that_lie_like_the_pips_of_a_five_are_each_read():
    scene = Scene(640, 480, view_mm=480, camera_mm=600, tray=200, body=30, pip=130)
    places = {2: (-26, -26), 3: (26, -26), 4: (0, 0), 5: (-26, 26), 6: (26, 26)}
    photo = scenes.draw([Die(face, *at, 20 * face) for face, at in places.items()], scene)
    assert photos.read_pips(photo.convert("RGB"), "d6", 5).faces == [2, 3, 4, 5, 6]


@pytest.mark.parametrize(("faces", "answer"), [([2, 6], [2, 6]), ([1, 6], None)])
def test_the_units_reader_may_score_any_face_alone_but_a_one(faces, answer):
    photo = scenes.render(faces, scene=PHONE).convert("RGB")
    assert judge(photo, [], "d6", 2).faces == answer


@pytest.mark.parametrize(("face", "lean"), [(1, 40), (3, 45), (4, 40), (6, 43)])
def test_a_cocked_die_is_declined(face, lean):
    photo = scenes.draw([*FLAT, Die(face, 0, 20, 70 * face, lean_degrees=lean)], PHONE)
    reading = photos.read_pips(photo.convert("RGB"), "d6", 3)
    assert (reading.faces, reading.reason) == (None, "A die is cocked: throw again")


def test_flat_dice_under_a_tilted_camera_are_not_cocked():
    photo = scenes.render(FACES, seed=3, scene=Scene(640, 480, tilt_degrees=25))
    assert photos.read_pips(photo.convert("RGB"), "d6", 3).faces == FACES


@pytest.mark.parametrize("faces", [[1, 2, 3], [1, 3, 4, 6]])
def test_cubes_are_not_read_as_long_dice(faces):
    reading = photos.read_pips(scenes.render(faces, scene=PHONE).convert("RGB"), "long", 4)
    assert (reading.faces, reading.reason) == (None, "Use the long dice")


def test_pips_are_read_without_the_optional_packages():
    script = (
        "import sys; sys.modules.update(scipy=None, onnxruntime=None)\n"
        "from fritillus_host import photos; from fritillus_host.virtual import scenes\n"
        "print(photos.read_pips(scenes.render([2, 5]).convert('RGB'), 'd6', 2).faces)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[2, 5]"


@pytest.mark.parametrize(
    ("pip", "body"), [("red", "white"), ("white", "red"), ("black", "blue"), ("red", "#009800")]
)
def test_coloured_dice_are_read(pip, body):
    drawn = scenes.render(FACES, seed=3, scene=Scene(tray=110, body=255, pip=0))
    image = ImageOps.colorize(drawn, pip, body, mid="#303030", midpoint=105)
    assert photos.read_pips(image, "d6", 3).faces == FACES


def test_twenty_dice_are_read_without_a_count():
    faces = sorted([1, 2, 3, 4, 5, 6] * 3 + [6, 6])
    image = scenes.render(faces, scene=Scene(640, 480, view_mm=230, camera_mm=500)).convert("RGB")
    assert photos.read_pips(image, "d6", None).faces == faces


@pytest.mark.parametrize("size", [(1, 1), (1600, 1), (3, 900)])
def test_a_sliver_of_a_picture_is_declined(size):
    assert photos.read_pips(Image.new("RGB", size, "white"), "d6", 1).reason == "No dice seen"
