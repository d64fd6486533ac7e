"""From power to the first throw.

A virtual unit with a radio key runs `boot.py` and `code.py` until its first frame is up and a press
would count. Its clock is charged for each thing that it does, at the rates in
`tests/support/pace.py`.

| What | Rate | From |
|---|---|---|
| Waits | 1 s for safe mode, 1 s for Bluetooth unless it is off, 0.37 s for a CoreS3's screen; the firmware's own sleeps, wires and erases | CircuitPython's source; the stand-ins |
| Compiling | 17 ms a kB of source on the drive, or 2.4 if it is `.mpy` | Counted |
| Collections | One for each import, of 1 to 9 ms; 0.7 s more unless the heap begins large | Counted |
| Running | 13 us a line; 5.9 ms a kB that is inflated, and 12 a kB of JSON | Counted |
| The chip's ROM, waking the radio, finding a file | 1 s, 0.1 s, 4 ms | Guessed |

The counts are of instructions on a 32-bit desktop build of CircuitPython, taken at 6.3 ns each. On
a CoreS3's start, the rates agree with that build's own count to within 5%. The link is compiled
after the first frame, and holds up a tap by one piece at most. After a throw, a start shows that
throw for 0.6 s before it takes another. The first start of all lays out the journal. A Pico 2 has
another processor, and is not estimated.
"""  # noqa: E501

from fritillus.board.profiles import CORES3_SE
from fritillus_host.virtual.unit import VirtualUnit
from tests.benchmarks.figure import Figure
from tests.support.bare_unit import KEY
from tests.support.pace import Pace
from tests.support.table import Party

LAST_COLUMN = "Of which, in seconds"


def start(name, board, throws, compiled, most_s=None):
    """With `throws` None, the unit has never been on."""
    unit = VirtualUnit(board, KEY, seed=1)
    if throws is not None:
        unit.power_on()
    if throws:
        Party(unit).play(throws)
    with Pace(unit, compiled) as pace:
        seconds = pace.power_on() / 1000
    parts = ", ".join(f"{kind} {ms / 1000:.2f}" for kind, ms in pace.spent_ms.items())
    name += ", with .mpy files" if compiled else ", from source"
    return Figure(name, seconds, "s", "estimated", most_s, baseline=parts)


def figures():
    for compiled, most_s in ((False, 7), (True, 4.5)):
        yield start("CoreS3: ready for a first throw", CORES3_SE, 0, compiled, most_s)
        yield start("CoreS3: ready to go on after 30 throws", CORES3_SE, 30, compiled)
        yield start("CoreS3: its first start of all", CORES3_SE, None, compiled)
        yield start("XIAO: ready for a first throw", "xiao", 0, compiled)
