"""evening.py JOURNAL SCRIPT: a whole Table, given a script of what guests do and when.

`guests.py` writes the script beforehand, so that their thinking takes none of the table's heap.
"""

import sys

from plain_unit import Unit

from fritillus.table import Table

PASS_MS = 100


class Evening:
    def __init__(self):
        self.unit = Unit()
        self.table = Table(self.unit)

    def do(self, what, value):
        unit = self.unit
        if what == "wait":
            for _ in range(int(value) // PASS_MS):
                unit.clock_ms += PASS_MS
                self.table.step()
        elif what == "restart":
            self.table = None
            self.table = Table(unit)
        elif what == "order":
            unit.radio.order({"game": value, "options": {}, "heard": 0})
        elif what == "heat":
            plan = {"games": [[value, {}]], "heats": [[0, 2], [0, 2]], "id": unit.clock_ms}
            unit.radio.order(
                {"programme": plan | {"called": 1, "rung": 0, "final_at": 0}, "heard": 0}
            )
        elif what == "report":
            unit.report(value, self.table.referee)
        elif what == "leave":
            print("not uploaded", self.table.recorder.journal.head - unit.radio.stored, sep="\t")
        else:
            unit.events.append((what, int(value), unit.clock_ms))


if __name__ == "__main__":
    evening = Evening()
    with open(sys.argv[2]) as script:
        for line in script:
            evening.do(*line.split())
