"""What the chip can say of itself, for `fritillus doctor`."""

import gc
import sys

import microcontroller


def read(start_ms: int, vitals: "dict[str, int | str]") -> "dict[str, int | str]":
    """Adds to what the unit's front has said."""
    gc.collect()
    vitals["circuitpython"] = ".".join([str(part) for part in sys.implementation.version[:3]])
    vitals["heap free"] = gc.mem_free()  # type: ignore[attr-defined]
    vitals["start ms"] = start_ms
    celsius = microcontroller.cpu.temperature
    if celsius is not None and -100 < celsius < 200:  # an ESP32 whose sensor fails gives anything
        vitals["celsius"] = round(celsius)
    return vitals
