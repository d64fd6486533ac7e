"""The drivers, from the calls that a table makes to what a guest or a laptop gets."""

import random

import pytest

from tests.support.bare_unit import bare_unit
from tests.support.probes import parts_of

FRAME = random.Random(1).randbytes(1024)


@pytest.fixture(params=["xiao", "pico2"])
def unit(request):
    return bare_unit(request.param)


@pytest.fixture
def parts(unit):
    return parts_of(unit)


def test_the_clock_runs_on_through_every_wrap_of_the_ticks(unit, parts):
    start_ms = unit.now_ms - parts.now_ms()
    for ms in [65_000, 1000] + [24 * 3600 * 1000] * 14:
        unit.step(ms)
        assert abs(parts.now_ms() - (unit.now_ms - start_ms)) <= 1


def test_a_press_is_stamped_when_it_happened_however_late_it_is_read(unit, parts):
    unit.step(65_400)  # the ticks wrap between the press and the poll
    pressed_ms = parts.now_ms()
    unit.press()
    unit.push()
    unit.turn(-3)
    unit.step(500)
    events = parts.controls.poll()
    expected = [("button", 1), ("button", 0), ("knob", 1), ("knob", 0), ("turn", -3)]
    assert [event[:2] for event in events] == expected
    assert 0 < events[0][2] - pressed_ms <= 10
    assert parts.controls.poll() == []


def test_contact_bounce_is_one_press(unit, parts):
    for down in (True, False, True, False, True):
        unit.button(down)
        unit.step(1)
    unit.run(50)
    assert [event[:2] for event in parts.controls.poll()] == [("button", 1)]


def test_mashing_that_overflows_the_queue_leaves_no_key_stuck_down(unit, parts):
    unit.knob(True)
    for _ in range(40):
        unit.press()
    unit.knob(False)
    unit.step(20)
    last = {control: value for control, value, _ in parts.controls.poll()}
    assert last == {"button": 0, "knob": 0}
    assert parts.controls.poll() == []


def test_the_ring_gets_its_colours_in_the_order_that_neopixels_want(unit, parts):
    parts.ring.show(bytes(range(72)))
    assert unit.hardware.ring_grb[:6] == bytes([1, 0, 2, 4, 3, 5])
    assert unit.leds[23] == (69, 70, 71)


def test_a_restart_darkens_the_ring_and_silences_the_piezo(unit, parts):
    parts.ring.show(b"\xff" * 72)
    parts.piezo.tone(880)
    assert unit.tone == 880
    unit.crash()
    unit.run(200)
    assert (set(unit.leds), unit.tone) == ({(0, 0, 0)}, 0)


def test_a_tone_lasts_until_it_is_stopped(unit, parts):
    parts.piezo.tone(440)
    unit.run(100)
    assert unit.tone == 440
    parts.piezo.tone(0)
    assert unit.tone == 0


def test_the_screen_shows_each_frame_whichever_pages_changed(unit, parts):
    frame, rng = bytearray(1024), random.Random(2)
    for _ in range(40):
        for page in rng.sample(range(8), rng.randint(0, 8)):
            frame[page * 128 + rng.randrange(128)] ^= 0xFF
        assert parts.front.screen.show(frame)
        assert unit.screen == frame


def test_only_changed_pages_cost_bus_time(unit, parts):
    costs = []
    for frame in (FRAME, FRAME, b"\0" + FRAME[1:]):
        before = unit.i2c_ms
        parts.front.screen.show(frame)
        costs.append(round(unit.i2c_ms - before))
    assert costs == [23, 0, 3]


def test_a_screen_that_is_plugged_in_late_shows_the_current_frame(unit):
    unit.attach_screen(False)
    unit.power_on()
    assert not parts_of(unit).front.screen.show(FRAME)
    unit.attach_screen(True)
    unit.run(1100)
    assert unit.screen == FRAME


@pytest.mark.parametrize("drawing", [False, True])
def test_a_screen_that_comes_loose_is_set_up_again(unit, parts, drawing):
    parts.front.screen.show(FRAME)
    unit.attach_screen(False)
    if drawing:
        assert not parts.front.screen.show(FRAME[::-1])
    else:
        unit.run(1100)
    assert not parts.front.screen.show(FRAME)
    unit.attach_screen(True)
    unit.run(1100)
    assert unit.screen == FRAME


def test_a_written_sector_is_safe_as_soon_as_the_call_returns(unit, parts):
    parts.flash.write(8192, FRAME[:512])
    unit.power_on()
    assert parts_of(unit).flash.read(8192, 512) == FRAME[:512]


@pytest.mark.parametrize(("offset", "count"), [(8200, 512), (8192, 64), (-512, 512), (10**9, 0)])
def test_a_write_that_is_not_whole_sectors_of_the_journal_is_refused(parts, offset, count):
    with pytest.raises(ValueError, match="whole sectors"):
        parts.flash.write(offset, bytes(count))


def test_reading_past_the_end_does_not_grow_the_journal(parts):
    assert parts.flash.read(parts.flash.size + 512, 512) == b""


def test_a_laptop_that_stops_reading_never_holds_the_table_up(unit, parts):
    unit.cable.plug()
    taken = sum(parts.cable.write(FRAME) for _ in range(3))
    assert unit.cable.read() == FRAME[:taken]
    assert taken == unit.cable.buffer_bytes


def test_nothing_is_written_to_a_port_that_nobody_has_open(unit, parts):
    unit.cable.plug(dtr=False)
    assert (parts.cable.connected, parts.cable.write(b"lost")) == (False, 0)


def test_the_cable_gives_what_has_come_and_no_more(unit, parts):
    unit.cable.plug()
    unit.cable.write(b"alea")
    assert [parts.cable.read(3) for _ in range(3)] == [b"ale", b"a", b""]
