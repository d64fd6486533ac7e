"""A virtual unit with no game on it, so that a test can work the board's drivers directly."""

from fritillus_host.virtual.unit import VirtualUnit

KEY = {"FRITILLUS_EVENT": "01" * 8, "FRITILLUS_KEY": "ab" * 16}
IDLE = b"""
class Table:
    def __init__(self, unit, *_):
        self.unit = unit

    def step(self):
        pass

Bridge = Table
"""


def bare_unit(board="xiao", settings=None, *, app=IDLE, on=True, seed=1, **options):
    """`parts_of(unit)` is then what a table would be given."""
    unit = VirtualUnit(board, settings, seed, **options)
    for role in ("table", "bridge"):
        unit.drive.files[f"lib/fritillus/{role}/__init__.py"] = app
    if on:
        unit.power_on()
    return unit
