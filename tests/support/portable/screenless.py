"""screenless.py JOURNAL ORDERS: a button and a ring through the desk's orders, a line of JSON each.

It prints the most heap that the table kept, not counting this script and the laptop's end.
"""

import gc
import json
import sys

from plain_unit import Unit

unit = Unit()
gc.collect()
before, most = gc.mem_alloc(), 0

for layer in ("games", "play.referee", "play.recorder", "table_core"):
    __import__("fritillus." + layer)
from fritillus.screenless.table import Table  # noqa: E402

table = Table(unit)


def wait(ms):
    for _ in range(ms // 50):
        unit.clock_ms += 50
        table.step()


wait(3000)
with open(sys.argv[2]) as orders:
    for line in orders:
        unit.radio.order(json.loads(line))
        wait(4000)
        if not table.referee.in_heat:
            table.flow.start(0)
        for _ in range(45):  # past a checkpoint
            wait(4000)
            unit.events += [("button", 1, unit.clock_ms), ("button", 0, unit.clock_ms + 50)]
            wait(100)
            while table.telling:
                wait(500)
            gc.collect()
            most = max(most, gc.mem_alloc() - before)
            if table.referee.laps and not table.referee.in_heat:
                break
        print(table.referee.start["game"], table.referee.seq)
print("unsent", table.recorder.journal.head - unit.radio.stored)
print("most", most)
