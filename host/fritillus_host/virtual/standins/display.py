"""displayio's bitmap, bitmaptools, and `board.DISPLAY` with the screen chip on its bus.

The C code goes pixel by pixel, through PSRAM, so each call takes a board's time. The wire's share
is arithmetic, and the rest is estimated.
"""

import struct
from array import array
from types import SimpleNamespace
from typing import cast

import numpy as np
from numpy.typing import NDArray

from fritillus_host.virtual.halts import Misuse
from fritillus_host.virtual.hardware import COLOUR_HEIGHT, COLOUR_WIDTH, Hardware

_FILL_US, _BLIT_US = 0.3, 0.5  # a pixel
_WIRE_US, _COPY_US = 0.4, 0.1  # a pixel: 16 bits at 40 MHz, and ESP-IDF's copy out of PSRAM
_SEND_US = 150  # two transfers, with the bus locked and set up
_MOST_BYTES = 12_000  # of internal memory that one send may count on
_COLUMNS, _ROWS, _PIXELS = 0x2A, 0x2B, 0x2C

_SENT = np.arange(1 << 16, dtype=np.uint16).byteswap()  # RGB565 goes high byte first
_RGB = np.stack([_SENT >> 11 << 3, (_SENT >> 5 & 63) << 2, (_SENT & 31) << 3], 1).astype(np.uint8)


class Bitmap(array):  # type: ignore[type-arg]  # not generic until Python 3.12
    """An array only so that it has a buffer."""

    __slots__ = ("_pixels",)
    _pixels: NDArray[np.uint16]

    def __new__(cls, width: int, height: int, value_count: int, /) -> "Bitmap":
        if not 1 << 8 < value_count <= 1 << 16 or width % 2:
            raise Misuse("only bitmaps of 16 bits, with no padding, are modelled")
        bitmap = cast(Bitmap, super().__new__(cls, "H", bytes(2 * width * height)))
        bitmap._pixels = np.frombuffer(bitmap, np.uint16).reshape(height, width)
        return bitmap

    def _region(self, x1: int, y1: int, x2: int, y2: int) -> NDArray[np.uint16]:
        height, width = self._pixels.shape
        if not (0 <= x1 <= x2 <= width and 0 <= y1 <= y2 <= height):
            raise ValueError(f"x must be 0-{width}, and y 0-{height}")
        return self._pixels[y1:y2, x1:x2]


class Display:
    __slots__ = ("auto_refresh", "bus")

    def __init__(self, hardware: Hardware) -> None:
        self.auto_refresh = True
        self.bus = FourWire(hardware, self)


class FourWire:
    __slots__ = ("_display", "_hardware", "_window")

    def __init__(self, hardware: Hardware, display: Display) -> None:
        self._hardware, self._display = hardware, display
        self._window: dict[int, slice] = {}  # the console has left it anywhere

    def send(self, command: int, data: bytes | memoryview) -> None:
        if self._display.auto_refresh:
            raise Misuse("the console would move the screen's window, and draw over it")
        size = memoryview(data).nbytes
        if size > _MOST_BYTES:
            raise Misuse("so long a send may find no internal memory, and hang")
        if command in (_COLUMNS, _ROWS):
            first, last = struct.unpack(">HH", data)
            if not first <= last < (COLOUR_WIDTH if command == _COLUMNS else COLOUR_HEIGHT):
                raise Misuse("the window is off the screen")
            self._window[command] = slice(first, last + 1)
        elif command == _PIXELS and len(self._window) == 2:
            window = self._hardware.picture[self._window[_ROWS], self._window[_COLUMNS]]
            window[:] = _RGB.take(np.frombuffer(data, np.uint16), axis=0).reshape(window.shape)
        elif command == _PIXELS:
            raise Misuse("only a window, and then all its pixels, are modelled")
        else:
            self._hardware.chips.screen.command(command, bytes(data))
        self._hardware.clock.spend(_SEND_US + int(size / 2 * (_WIRE_US + _COPY_US)))


class BitmapTools:
    __slots__ = ("_clock",)

    def __init__(self, hardware: Hardware) -> None:
        self._clock = hardware.clock

    def fill_region(self, bitmap: Bitmap, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
        if not 0 <= value < 1 << 16:
            raise ValueError("out of range of target")
        region = bitmap._region(x1, y1, x2, y2)
        region[:] = value
        self._clock.spend(int(region.size * _FILL_US))

    def arrayblit(
        self, bitmap: Bitmap, data: "array[int]", x1: int, y1: int, x2: int, y2: int, skip: int
    ) -> None:
        region = bitmap._region(x1, y1, x2, y2)
        if len(data) < region.size:
            raise IndexError("index out of range")
        pixels = np.asarray(data)[: region.size].reshape(region.shape)
        np.copyto(region, pixels, where=pixels != skip)
        self._clock.spend(int(region.size * _BLIT_US))


def displayio(_: Hardware) -> SimpleNamespace:
    return SimpleNamespace(Bitmap=Bitmap)
