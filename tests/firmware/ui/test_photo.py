"""Photographed throws, from rendered trays through the real camera driver and reader."""

from functools import cache
from itertools import cycle

import numpy as np
import pytest

from fritillus_host.virtual import scenes
from fritillus_host.virtual.standins.camera import SENSORS
from tests.support.d4_scenes import UNIT_SHOT, throw
from tests.support.passes import Stopwatch
from tests.support.probes import link_of, recorder_of, referee_at
from tests.support.table import Party, seated

NUMERALS = bytes(range(256)) * 300  # the unit never looks into a picture of D4


@cache
def tray(*faces, kind="d6", seed=1):
    return scenes.frame(faces, kind, seed)


@pytest.fixture
def party():
    return seated(game="jactus", dice="photo")


def test_dice_in_the_tray_are_scored_once_however_often_the_button_is_pressed(party):
    party.lay(tray(2, 2, 2, 4, 6))
    party.press()
    assert party.lines[1] == "[2] [2] [2] [4] [6]"
    assert party.last.source == "photo"
    party.press()
    assert party.sees("Throw the dice first")
    party.lay(tray(2, 2, 2, 4, 6, seed=2))
    party.press()
    assert (party.actions, party.last.seat) == (2, 1)


@pytest.mark.parametrize("sensor", SENSORS)
@pytest.mark.parametrize(("game", "words"), [("jactus", "[2] [4] [6]"), ("augustus", "No laptop")])
def test_no_pass_of_a_first_photo_comes_near_the_watchdog(sensor, game, words):
    party = seated(game=game, dice="photo")
    party.unit.hardware.sensor, party.step = sensor, Stopwatch(party.unit)
    party.lay(tray(2, 2, 2, 4, 6))
    party.press()
    assert party.sees(words)
    assert max(party.step.passes_ms) < 1500


@pytest.mark.parametrize(
    ("board", "dice", "loaded"),
    [("xiao", "photo", True), ("xiao", "keyed", False), ("pico2", "photo", False)],
)
def test_the_reader_is_loaded_once_photo_dice_are_chosen(board, dice, loaded):
    party = seated(board=board)
    recorder_of(party).change({"source": dice})
    party.wait(2500)
    assert ("fritillus.pips" in party.unit.modules) == loaded


def test_after_a_restart_the_same_faces_are_scored_again_only_if_confirmed(party):
    party.lay(tray(2, 2, 2, 4, 6))
    party.press()
    party.restart()
    party.press()
    assert party.sees("[2] [2] [2] [4] [6] Is this a new throw?")
    assert party.actions == 1
    party.press()
    assert (party.actions, party.last.source) == (2, "photo")
    party.press()
    assert party.sees("Throw the dice first")


def test_after_a_restart_other_faces_are_scored_at_once(party):
    party.lay(tray(2, 2, 2, 4, 6))
    party.press()
    party.restart()
    party.lay(tray(1, 3, 5, 6, 6))
    party.press()
    assert party.actions == 2


def test_a_missing_die_is_named_and_the_knob_starts_from_what_was_seen(party):
    party.lay(tray(1, 3, 5, 6))
    party.press()
    assert party.sees("Only 4 dice seen")
    party.push()
    assert party.lines[0] == "[1] [3] [5] [6] [?]"
    party.key(2)
    party.press()
    assert (sorted(party.last.action), party.last.source) == ([1, 2, 3, 5, 6], "keyed")


def test_dice_that_are_still_moving_are_not_read(party):
    frames = cycle([tray(2, 2, 2, 4, 6), tray(2, 2, 2, 4, 6, seed=2)])
    party.unit.camera = lambda: np.frombuffer(next(frames), np.uint8).reshape(240, 320)
    party.press()
    assert party.sees("Dice still moving")
    assert party.actions == 0


def test_ordinary_dice_showing_2_or_5_are_thrown_again():
    party = seated(dice="photo", ordinary_dice="yes")
    party.lay(tray(1, 2, 5, 6))
    party.press()
    assert party.sees("Throw the 2 and 5 again")
    party.lay(tray(1, 3, 4, 6))
    party.press()
    assert party.lines[:2] == ["VENUS", "[1] [3] [4] [6]"]
    assert party.last.action == [1, 2, 3, 4]


def test_long_dice_are_read():
    party = seated(game="tali", dice="photo")
    party.lay(tray(1, 3, 3, 6, kind="long"))
    party.press()
    assert party.sees("Senio [1] [3] [3] [6]")


@pytest.mark.parametrize("board", ["xiao", "pico2"])
def test_with_no_camera_the_knob_takes_over(board):
    party = seated(board=board, dice="photo")
    party.press()
    assert party.sees("No camera")
    party.key(2, 2, 3, 3)
    party.press()
    party.until("Throw, then turn the knob")
    assert link_of(party).troubles == ["camera"]


def test_aiming_shows_the_view_and_says_what_to_do(party):
    def thumbnail():
        return [party.unit.screen[page * 128 :][:64] for page in range(6)]

    party.lay(tray())
    party.menu("Dice", "Aim camera")
    party.until("0 dice")
    empty = thumbnail()
    party.lay(tray(1, 3, 5, 6))
    party.until("Camera is ready")
    assert thumbnail() != empty
    assert referee_at(party).actions == 0


def test_d4_with_no_laptop_go_straight_to_the_knob():
    party = seated(dice="photo")
    party.lay(NUMERALS)
    party.press()
    assert party.sees("No laptop")


def test_d4_in_the_tray_are_read_by_the_laptop_s_real_reader_and_logged(ball):
    ball.read_d4_at_once()
    party = Party(ball.table(1, dice="photo").unit, ball.step)
    ball.settle()
    party.step = lambda: (ball.hall.step(10), ball.logger.step())
    photo = throw(0, shot=UNIT_SHOT).photo
    party.unit.camera = lambda: np.pad(photo, ((0, 0), (80, 80)), "edge")  # the sensor's 640 x 480
    party.jab()
    party.until("Venus", ms=10_000)
    ball.settle()
    assert [(row["faces"], row["source"]) for row in ball.throws()] == [("1 2 3 4", "photo")]


@pytest.fixture
def cabled(ball, monkeypatch):
    """A table that has just asked the laptop about a photo of D4, and the way to answer it."""
    asked = []
    monkeypatch.setattr(
        "fritillus_host.logger.pictures.D4Reader.read",
        lambda _, unit, request, image, answer: asked.append((request, answer)),
    )
    party = Party(ball.table(1, dice="photo").unit, ball.step)
    ball.settle()
    party.step = lambda: (ball.hall.step(10), ball.logger.step())
    party.lay(NUMERALS)
    party.jab()
    while not asked:
        assert not party.sees("enter the dice")
        party.wait(100)
    request, answer = asked[0]
    assert request["count"] == 4
    return party, lambda **reading: answer({"is": "faces", "id": request["id"]} | reading)


def test_a_sure_reading_from_the_laptop_is_recorded_and_not_asked_for_twice(cabled):
    party, answer = cabled
    answer(faces=[1, 2, 3, 4])
    party.until("Venus")
    assert party.last.source == "photo"
    party.press()
    assert party.sees("Throw the dice first")


def test_an_unsure_reading_is_a_suggestion_that_one_press_confirms(cabled):
    party, answer = cabled
    answer(faces=None, reason="", seen=[1, 1, 2, 4])
    party.until("[1] [1] [2] [4] Is this what you threw?")
    assert party.actions == 0
    party.press()
    assert party.last.action == [1, 1, 2, 4]


def test_after_two_seconds_the_knob_takes_over_and_a_late_answer_is_ignored(cabled):
    party, answer = cabled
    party.until("No answer", ms=2300)
    answer(faces=[1, 2, 3, 4])
    party.wait(1000)
    assert party.lines[0] == "[?] [?] [?] [?]"
    assert party.actions == 0


def test_an_answer_with_impossible_faces_scores_nothing(cabled):
    party, answer = cabled
    answer(faces=[1, 2, 3, 9], reason=7, seen="1234")
    party.until("Not scored")
    assert party.actions == 0


def test_a_laptop_that_dies_during_the_upload_is_given_up_on(ball):
    party = Party(ball.table(1, dice="photo").unit, ball.step)
    ball.settle()
    party.lay(NUMERALS)
    party.jab()
    ball.until(lambda: link_of(party).telling)
    ball.stop_logger()
    party.until("No answer", ms=10_500)
