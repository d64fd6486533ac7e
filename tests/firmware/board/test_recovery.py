"""A unit comes back by itself, and knows why it went."""

import pytest

from tests.support.bare_unit import IDLE, bare_unit
from tests.support.probes import parts_of

pytestmark = pytest.mark.parametrize("board", ["xiao", "pico2"])

FAILS_AT_ONCE = IDLE.replace(b"pass", b"raise ValueError(self.unit.random(4))")
FAULTS = {
    "crash: InjectedCrash: Zo??": lambda unit: unit.crash("Zoë"),
    "watchdog": lambda unit: unit.hang(),
    "brownout": lambda unit: unit.brownout(),
    "safe mode: hard fault": lambda unit: unit.safe_mode("HARD_FAULT"),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_after_a_fault_the_unit_is_back_in_play_and_names_it(board, cause):
    unit = bare_unit(board)
    unit.knob(True)  # a guest in the middle of a push is not asking for maintenance
    FAULTS[cause](unit)
    unit.run(9000, step_ms=100)
    assert parts_of(unit).reset_cause == cause
    assert unit.usb == {"data"}
    assert unit.flash.erases == 0
    unit.power_on()
    assert parts_of(unit).reset_cause == "power on"


def test_a_healthy_loop_never_meets_the_watchdog_or_writes_a_note(board):
    unit = bare_unit(board)
    unit.run(120_000, step_ms=500)
    assert (unit.boots, unit.hardware.nvm_writes) == (1, 0)


@pytest.mark.parametrize("app", [FAILS_AT_ONCE, b"def broken("], ids=["running", "importing"])
def test_a_fault_that_stays_neither_spins_nor_wears_the_flash(board, app):
    unit = bare_unit(board, app=app, survive_crashes=True)
    unit.run(600_000)
    assert 10 < unit.boots < 30
    assert len(unit.crashes) >= unit.boots - 1
    assert unit.hardware.nvm_writes == 5


def test_a_minute_of_play_earns_back_an_instant_restart(board):
    unit = bare_unit(board)
    pauses_s = []
    for play_ms in (100, 100, 100, 62_000):
        unit.run(play_ms, step_ms=100)
        unit.crash()
        before_ms = unit.now_ms
        unit.step()
        pauses_s.append((unit.now_ms - before_ms) // 1000)
    assert pauses_s == [0, 1, 5, 0]


def test_a_crash_in_maintenance_leaves_the_drive_with_the_laptop(board):
    unit = bare_unit(board, app=FAILS_AT_ONCE, on=False, survive_crashes=True)
    unit.power_on(knob_held=True)
    unit.run(20_000, step_ms=1000)
    assert (unit.boots, unit.usb) == (1, {"console", "drive"})
    assert [type(crash) for crash in unit.crashes] == [ValueError]


def test_holding_the_knob_stops_a_unit_that_keeps_falling_into_safe_mode(board):
    unit = bare_unit(board)
    unit.knob(True)
    for _ in range(2):
        unit.safe_mode()
        unit.run(20_000, step_ms=1000)
    assert unit.app is None
    assert {"console", "drive"} <= unit.usb


def test_a_firmware_error_reaches_the_test_although_the_unit_recovers(board):
    unit = bare_unit(board, app=FAILS_AT_ONCE)
    with pytest.raises(ValueError, match=r"^b['\"]"):
        unit.step()
    unit.step()
    assert parts_of(unit).reset_cause.startswith("crash: ValueError")
