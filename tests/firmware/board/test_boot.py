"""What a unit offers a laptop, in each way of starting it."""

import pytest

from fritillus.board import profiles
from fritillus.store import journal
from tests.support.bare_unit import KEY, bare_unit
from tests.support.probes import parts_of

BOTH = pytest.mark.parametrize("board", ["xiao", "pico2"])
BRIDGE = {"FRITILLUS_ROLE": "bridge"}


@BOTH
def test_in_play_a_table_offers_only_its_data_port(board):
    unit = bare_unit(board)
    assert unit.usb == {"data"}
    assert parts_of(unit).flash.size == journal.FILE_BYTES
    assert parts_of(unit).reset_cause == "power on"
    assert not unit.hardware.autoreload
    assert unit.hardware.console == []


@BOTH
def test_holding_the_knob_at_power_up_offers_the_drive_and_console(board):
    unit = bare_unit(board, on=False)
    unit.power_on(knob_held=True)
    assert unit.usb == {"console", "drive"}
    assert (parts_of(unit).flash, parts_of(unit).cable) == (None, None)


@BOTH
def test_a_table_with_no_journal_offers_its_drive(board):
    assert bare_unit(board, journal_bytes=0).usb == {"console", "drive"}


@pytest.mark.parametrize("role", ["bridge", "Bridge", "'bridge'"])
def test_a_bare_bridge_has_its_port_and_radio_and_can_still_be_flashed(role):
    unit = bare_unit(settings={"FRITILLUS_ROLE": role}, journal_bytes=0, on=False)
    unit.attach_screen(False)
    unit.power_on()
    assert unit.usb == {"data", "drive"}
    assert "fritillus.bridge" in unit.modules
    assert "fritillus.table" not in unit.modules
    assert parts_of(unit).radio is not None


@pytest.mark.parametrize(
    ("board", "settings", "has_radio"),
    [("xiao", KEY, True), ("xiao", {}, False), ("pico2", KEY, False), ("pico2", BRIDGE, False)],
)
def test_the_radio_needs_a_xiao_and_a_key(board, settings, has_radio):
    assert (bare_unit(board, settings).app.unit.radio is not None) == has_radio


@BOTH
def test_a_unit_knows_its_board_chip_and_budget(board):
    unit = bare_unit(board, chip_id=b"\1\2\3\4\5\6")
    parts = parts_of(unit)
    assert parts.chip_id == b"\1\2\3\4\5\6"
    assert parts.led_budget_ma == profiles.PROFILES[parts.board].led_budget_ma


def test_the_noise_source_is_on_even_without_a_radio_key():
    unit = bare_unit()
    unit.noise.script(b"dice")
    assert parts_of(unit).random(4) == b"dice"


def test_a_setting_in_a_windows_code_page_does_not_stop_the_unit():
    unit = bare_unit(on=False)
    unit.drive.files["settings.toml"] = 'FRITILLUS_ROLE = "täble"\n'.encode("cp1252")
    unit.power_on()
    assert parts_of(unit).setting("FRITILLUS_ROLE") == "?"
