"""Writes the order sheets and the tables of cost and current: `python -m hardware.tools.tables`."""

import csv
import io

from hardware.tools import pages, parts, power

BOARD_NAMES = {"xiao": "XIAO ESP32S3 Sense", "pico2": "Pico 2"}
UNIT_NAMES = BOARD_NAMES | {"pico": "Pico, with only a button and a ring"}


def order_sheet(board: str) -> str:
    text = io.StringIO()
    sheet = csv.writer(text, lineterminator="\n")
    heading = "part manufacturer number estimated_usd per_unit unit_usd for_the_ball ball_usd notes"
    sheet.writerow(heading.split())
    for x in parts.order(board):
        unit = [x.per_unit, x.price_usd * x.per_unit]
        ball = [x.for_the_ball, x.price_usd * x.for_the_ball]
        sheet.writerow([x.part, x.manufacturer, x.number, x.price_usd, *unit, *ball, x.notes])
    units = f"{parts.TABLES} tables; {parts.SPARES} spare units; bridges: {parts.BRIDGES[board]}"
    sheet.writerow(
        ["Total", "", "", "", "", parts.unit_usd(board), "", parts.ball_usd(board), units]
    )
    return text.getvalue()


def costs() -> str:
    rows = [
        [
            name,
            parts.unit_usd(board),
            parts.ball_usd(board),
            f"[order-{board}.csv](order-{board}.csv)",
        ]
        for board, name in UNIT_NAMES.items()
    ]
    return pages.table(["Board", "A unit, USD", "The ball, USD", "Order sheet"], rows)


def currents(board: str) -> str:
    loads = [*power.loads(board), power.total(board)]
    rows = [[x.name, x.least_ma, x.typical_ma, x.worst_ma, x.peak_ma, x.basis] for x in loads]
    return pages.table(["Load", "Least, mA", "Typical, mA", "Worst, mA", "Peak, mA", "Basis"], rows)


def endurance() -> str:
    rows = []
    for board, name in BOARD_NAMES.items():
        drawn = power.total(board)
        hours = [int(power.bank_hours(ma)) for ma in (drawn.typical_ma, drawn.worst_ma)]
        rows.append([name, power.led_cap_ma(board), *hours, drawn.least_ma])
    heading = ["Board", "LED cap, mA", "Hours, typical", "Hours, worst", "Least draw, mA"]
    return pages.table(heading, rows)


def files() -> dict[str, str]:
    by_board = {board: currents(board) for board in BOARD_NAMES}
    return {
        "README.md": pages.filled("README.md", costs=costs()),
        "power.md": pages.filled("power.md", endurance=endurance(), **by_board),
        **{f"order-{board}.csv": order_sheet(board) for board in UNIT_NAMES},
    }


if __name__ == "__main__":
    pages.save(files())
