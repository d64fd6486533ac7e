"""Tells a virtual unit's time in firmware from its time in stand-ins, to estimate a board's."""

import time

from fritillus_host.virtual.standins import camera, display, files, i2c, pixels, wireless
from tests.benchmarks.figure import BOARD_SLOWDOWN

# What a board does in C. The lighter stand-ins count as firmware, which errs on the slow side.
NATIVE = [
    (camera.Camera, "take"),
    (display.BitmapTools, "arrayblit"),
    (display.BitmapTools, "fill_region"),
    (display.FourWire, "send"),
    (files.JournalFile, "read"),
    (files.JournalFile, "write"),
    (i2c.I2CDevice, "readinto"),
    (i2c.I2CDevice, "write"),
    (pixels.PixelBuf, "__setitem__"),
    (pixels.PixelBuf, "show"),
    (wireless.ESPNow, "send"),
]


class Meter:
    """`with Meter(unit) as meter: unit.step(0)`, and then read the figures.

    Pass `idle_ms` if the steps inside advance the clock, so that this is not taken for waiting.
    """

    def __init__(self, unit, idle_ms=0):
        self.unit = unit
        self.idle_ms = idle_ms
        self.stand_in_s = 0.0

    def __enter__(self):
        self._originals = [(owner, name, getattr(owner, name)) for owner, name in NATIVE]
        for owner, name, original in self._originals:
            setattr(owner, name, self._timed(original))
        self._before = self._counts()
        self._started = time.thread_time()
        return self

    def __exit__(self, *_):
        self.firmware_s = time.thread_time() - self._started - self.stand_in_s
        changes = (now - then for now, then in zip(self._counts(), self._before, strict=True))
        self.erases, self.i2c_ms, clock_ms = changes
        self.waiting_ms = clock_ms - self.idle_ms  # for erases, the screen, the ring, the camera
        self.board_ms = self.firmware_s * 1000 * BOARD_SLOWDOWN + self.waiting_ms
        for owner, name, original in self._originals:
            setattr(owner, name, original)

    def _counts(self):
        return self.unit.flash.erases, self.unit.i2c_ms, self.unit.hardware.clock.now_us / 1000

    def _timed(self, original):
        def timed(*arguments):
            started = time.thread_time()
            try:
                return original(*arguments)
            finally:
                ended = time.thread_time()
                reading = time.thread_time() - ended
                # That reading, and a half of each of the other two, is not the firmware's time.
                self.stand_in_s += ended - started + 2 * reading

        return timed
