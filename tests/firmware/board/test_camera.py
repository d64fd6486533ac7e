"""The camera's driver, at the speed of each sensor that a XIAO may have."""

import itertools

import numpy as np
import pytest

from fritillus_host.virtual.boards import CAMERA_GPIOS
from fritillus_host.virtual.standins.camera import SENSORS
from tests.support.bare_unit import bare_unit
from tests.support.probes import parts_of

TRAY = np.full((240, 320), 200, dtype=np.uint8)


@pytest.fixture(params=SENSORS)
def unit(request):
    unit = bare_unit()
    unit.hardware.sensor, unit.camera = request.param, lambda: TRAY
    return unit


@pytest.fixture
def camera(unit):
    return parts_of(unit).camera()


def settled(unit, close_up=False):
    """The first frame that is fit to read, and how many were taken."""
    camera = parts_of(unit).camera()
    for count in range(1, 20):
        unit.step(0)
        frame = camera.take(close_up)
        if camera.settled:
            return frame, count
    raise AssertionError("the exposure never settled")


def running(unit):
    return CAMERA_GPIOS["CAM_XCLK"] in unit.hardware.claimed


def test_the_exposure_settles_and_then_one_frame_is_enough(unit, camera):
    assert settled(unit)[0] == TRAY.tobytes()
    assert settled(unit) == (TRAY.tobytes(), 1)
    assert (camera.name, camera.width, camera.height) == (unit.hardware.sensor, 320, 240)


def test_a_close_up_is_the_middle_square_at_twice_the_detail(unit):
    scene = np.random.default_rng(1).integers(100, 256, (480, 640), dtype=np.uint8)
    unit.camera = lambda: scene
    assert settled(unit, close_up=True)[0] == scene[:, 80:560].tobytes()
    assert len(settled(unit)[0]) == 320 * 240


def test_flickering_light_does_not_keep_the_camera_waiting(unit):
    unit.camera = itertools.cycle([TRAY, TRAY // 4]).__next__
    assert settled(unit)[1] <= 9


def test_it_rests_when_nobody_throws_and_wakes_for_the_next_picture(unit, camera):
    assert not running(unit)
    settled(unit)
    unit.run(60_000, 500)
    assert running(unit)
    unit.run(40_000, 500)
    assert not running(unit)
    assert settled(unit)[0] == TRAY.tobytes()


def test_after_a_lost_frame_it_is_started_afresh(unit, camera):
    settled(unit)
    unit.camera = lambda: None
    assert camera.take() is None
    assert not running(unit)
    unit.camera = lambda: TRAY
    assert settled(unit)[0] == TRAY.tobytes()


def test_a_sensor_that_failed_to_start_is_not_tried_again(unit, camera):
    unit.camera = None
    assert camera.take() is None
    unit.camera = lambda: TRAY
    assert (camera.take(), camera.name) == (None, "")


def test_a_pico_has_no_camera():
    assert bare_unit("pico2").app.unit.camera() is None
