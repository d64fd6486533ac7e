"""Money and current: the sums, and what the firmware and the pages make of them."""

import csv
from decimal import Decimal

import pytest

from fritillus.board.profiles import PROFILES
from fritillus_host.virtual.boards import BOARDS
from hardware.tools import HARDWARE, parts, power, tables
from hardware.tools.netlist import Netlist

each_board = pytest.mark.parametrize("board", BOARDS)


@each_board
def test_a_unit_costs_under_45_dollars(board):
    assert 0 < parts.unit_usd(board) < 45


@pytest.mark.parametrize("board", tables.UNIT_NAMES)
def test_the_order_sheet_adds_up(board):
    with (HARDWARE / f"order-{board}.csv").open(encoding="utf-8", newline="") as file:
        *lines, total = csv.DictReader(file)
    for count, cost in (("per_unit", "unit_usd"), ("for_the_ball", "ball_usd")):
        added = sum(Decimal(line["estimated_usd"]) * int(line[count]) for line in lines)
        assert added == Decimal(total[cost])


def test_the_ball_needs_a_xiao_for_16_tables_2_spares_and_the_bridge():
    counts = {line.number: line.for_the_ball for line in parts.order("xiao")}
    assert counts["113991115"] == 19
    assert counts["SN74AHCT125N"] == 18


@each_board
def test_the_parts_list_buys_exactly_what_the_diagrams_show(board):
    drawn = Netlist(board).parts
    lines = [line for line in parts.order(board) if line.refs]
    assert sorted(ref for line in lines for ref in line.refs) == sorted(drawn.keys() - {"BOARD"})
    for line in lines:
        assert line.per_unit == len(line.refs)
        for ref in line.refs:
            assert drawn[ref].get("subtype", "") in f"{line.part} {line.number}"


@each_board
def test_the_firmwares_led_cap_is_the_one_the_budget_gives(board):
    assert PROFILES[BOARDS[board].id].led_budget_ma == power.led_cap_ma(board)


@each_board
def test_a_unit_stays_within_usb_keeps_a_bank_awake_and_outlasts_the_ball(board):
    drawn = power.total(board)
    assert power.BANK_SLEEPS_BELOW_MA < drawn.least_ma < drawn.typical_ma < drawn.worst_ma <= 500
    assert drawn.worst_ma <= drawn.peak_ma <= power.USB_3_MA
    assert power.bank_hours(drawn.worst_ma) > 2 * 5


def test_the_committed_tables_are_current():
    for name, text in tables.files().items():
        assert (HARDWARE / name).read_text(encoding="utf-8") == text, "run `make hardware`"
