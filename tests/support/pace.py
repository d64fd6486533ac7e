"""Makes a virtual unit take the time that an ESP32-S3 would. bench_start.py gives the method."""

import sys
import zlib

from fritillus_host.checking import library
from fritillus_host.flashing import bundle
from tests.support.probes import parts_of

# Milliseconds before boot.py. The ROM's are a guess, and the rest are in CircuitPython's source.
ROM_MS, SAFE_MODE_MS, BLUETOOTH_MS, SCREEN_MS = 1000, 1000, 1000, 368

# From instructions counted on a 32-bit desktop build of CircuitPython, at 6.3 ns each.
COMPILE_MS_A_KB, LOAD_MS_A_KB = 17.0, 2.4  # of source as it is on the drive, or of its .mpy
LINE_MS = 0.013
COLLECT_MS, COLLECT_MS_A_KB = 1.0, 0.05  # of source that has been loaded
GROW_HEAP_MS = 700  # in all, unless it begins large
INFLATE_MS_A_KB, PARSE_MS_A_KB = 5.9, 12.0

# Guesses, for what a desktop does not have.
FIND_FILE_MS, READ_MS_A_KB, WAKE_RADIO_MS = 4.0, 0.25, 100
_CALLS_MS = {"os.<locals>.getenv": 2.0, "JournalFile.read": 0.3, "Lcd.art": 0.5}


class Pace:
    """`with Pace(unit) as pace:` and then `pace.power_on()`, `unit.step()` and so on."""

    def __init__(self, unit, compiled=False):
        """`compiled` prices the files under lib/ as if they were .mpy."""
        self.unit, self._compiled = unit, compiled
        self.spent_ms = dict.fromkeys(("waiting", "loading", "collecting", "running"), 0.0)
        self._firmware = {str(path) for path in bundle.sources().values()}
        self._clock, self._loaded_kb, self._plans = unit.hardware.clock, 0.0, []

    def __enter__(self):
        self._tracer, self._clock.spend = sys.gettrace(), self._wait
        library.MODULES["zlib"].decompress = self._inflate
        sys.settrace(self._called)
        return self

    def __exit__(self, *_):
        sys.settrace(self._tracer)
        library.MODULES["zlib"].decompress = zlib.decompress
        del self._clock.spend

    def power_on(self):
        """Until the first frame is up, and a press would count. Gives the milliseconds."""
        unit, began_ms = self.unit, self.unit.now_ms
        bluetooth = unit.drive.setting("CIRCUITPY_BLE_WORKFLOW") != "false"
        self.spend("waiting", ROM_MS + SAFE_MODE_MS + BLUETOOTH_MS * bluetooth + WAKE_RADIO_MS)
        self.spend("waiting", SCREEN_MS * unit.hardware.profile.colour)
        if int(unit.drive.setting("CIRCUITPY_HEAP_START_SIZE") or 0) < 1 << 20:
            self.spend("collecting", GROW_HEAP_MS)
        unit.power_on()
        panel = unit.app.panel
        while panel.behind:
            unit.step(0)
        self.spend("waiting", max(0, panel.hands.ready_ms - parts_of(unit).now_ms()))
        return unit.now_ms - began_ms

    def plan_tap(self, x, y, after_ms, lasting_ms=60):
        """It comes and goes whatever the unit is doing."""
        at_us = self._clock.now_us + after_ms * 1000
        self._plans += [(at_us, [(x, y)]), (at_us + lasting_ms * 1000, [])]

    def spend(self, kind, ms):
        self.spent_ms[kind] += ms
        type(self._clock).spend(self._clock, round(ms * 1000))
        while self._plans and self._plans[0][0] <= self._clock.now_us:
            self.unit.touch(*self._plans.pop(0)[1])

    def _wait(self, us):
        self.spend("waiting", us / 1000)

    def _inflate(self, *arguments):
        data = zlib.decompress(*arguments)
        self.spend("running", len(data) / 1000 * INFLATE_MS_A_KB)
        return data

    def _called(self, frame, *_):
        code = frame.f_code
        self.spend("waiting", _CALLS_MS.get(code.co_qualname, 0))
        if code.co_qualname == "_loads":
            self.spend("running", len(frame.f_locals["text"]) / 1000 * PARSE_MS_A_KB)
        if code.co_filename not in self._firmware:
            return None
        if code.co_name != "<module>":
            return self._ran
        path, size = self.unit.hardware.compiled[-1]
        imported, kb = path.startswith("lib/"), size / 1000
        rate = LOAD_MS_A_KB if imported and self._compiled else COMPILE_MS_A_KB
        self._loaded_kb = self._loaded_kb * imported + kb  # code.py begins with a new heap
        self.spend("loading", FIND_FILE_MS + kb * (rate + READ_MS_A_KB))
        return self._imported if imported else None

    def _ran(self, _frame, event, _):
        if event == "line":
            self.spend("running", LINE_MS)
        return self._ran

    def _imported(self, _frame, event, _):
        if event == "return":
            self.spend("collecting", COLLECT_MS + self._loaded_kb * COLLECT_MS_A_KB)
        return self._imported
