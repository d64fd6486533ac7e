"""What to buy, from parts.csv."""

import csv
from dataclasses import dataclass
from decimal import Decimal

from hardware.tools import HARDWARE

TABLES = 16
SPARES = 2
# Only the XIAO has a radio for a bridge to listen to.
BRIDGES = {"xiao": 1, "pico2": 0, "pico": 0}


@dataclass(frozen=True)
class Line:
    part: str
    manufacturer: str
    number: str
    refs: list[str]
    notes: str
    price_usd: Decimal
    per_unit: int
    for_the_ball: int


def order(board: str) -> list[Line]:
    with (HARDWARE / "parts.csv").open(encoding="utf-8-sig", newline="") as file:
        lines = [_line(row, board) for row in csv.DictReader(file)]
    return [line for line in lines if line.for_the_ball]


def _line(row: dict[str, str], board: str) -> Line:
    per_unit = int(row[f"per_{board}_unit"])
    return Line(
        part=row["part"],
        manufacturer=row["manufacturer"],
        number=row["number"],
        refs=row["refs"].split(),
        notes=row["notes"],
        price_usd=Decimal(row["price_usd"]),
        per_unit=per_unit,
        for_the_ball=per_unit * (TABLES + SPARES) + int(row["per_bridge"]) * BRIDGES[board],
    )


def unit_usd(board: str) -> Decimal:
    return sum((line.price_usd * line.per_unit for line in order(board)), Decimal())


def ball_usd(board: str) -> Decimal:
    return sum((line.price_usd * line.for_the_ball for line in order(board)), Decimal())
