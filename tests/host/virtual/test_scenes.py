import pytest
from PIL import Image

from fritillus import pips
from fritillus_host.messages.errors import Problem
from fritillus_host.virtual import scenes
from fritillus_host.virtual.scenes import Die, Scene


def test_a_seed_repeats_a_frame_and_another_moves_the_dice():
    first, again, other = (scenes.frame([1, 6], seed=seed) for seed in (1, 1, 2))
    assert len(first) == 320 * 240
    assert first == again
    assert not pips.still(first, other, 320, 240)


def test_more_dice_than_the_tray_holds_are_refused():
    with pytest.raises(ValueError, match="do not fit"):
        scenes.scatter([1] * 3, "d6", 0, Scene(view_mm=20))


def test_photo_files_of_any_scale_reach_the_unit_in_turn(tmp_path):
    small_dice = Scene(900, 600, view_mm=400, camera_mm=600)
    close_up = Scene(300, 400, view_mm=45)
    scenes.draw([Die(3, 150, 60), Die(5, 180, 20, 30)], small_dice).save(tmp_path / "far.png")
    scenes.draw([Die(6, 0, 0, 10)], close_up).save(tmp_path / "near.jpg")
    Image.new("RGB", (50, 40)).save(tmp_path / "none.png")
    feed = scenes.PhotoFeed(tmp_path / name for name in ("far.png", "near.jpg", "none.png"))
    seen = []
    for _ in range(4):
        seen.append(pips.read(feed.frame(320, 240), 320, 240).faces)
        feed.advance()
    assert seen == [[3, 5], [6], None, [3, 5]]


def test_a_feed_needs_a_photo():
    with pytest.raises(Problem, match="no photos"):
        scenes.PhotoFeed([])
