"""The colour screen: a displayio bitmap in the screen's own colours, and the display's bus.

A refresh by displayio works each pixel out anew, which takes several times as long as the wire.
Whole rows of this bitmap go to the screen as they are.
"""

import struct
import zlib

import bitmaptools
import board
import displayio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

_ART = "/lib/fritillus/colour/art.bin"
_WIDTH, _HEIGHT = 320, 240
_COLUMNS, _ROWS, _PIXELS = 0x2A, 0x2B, 0x2C  # the ILI9342C's commands
# ESP-IDF copies what is sent into scarce internal memory, and a send hangs if there is none.
_ROWS_AT_ONCE = 16


class Lcd:
    def __init__(self) -> None:
        board.DISPLAY.auto_refresh = False
        self._bus = board.DISPLAY.bus
        self._bitmap = displayio.Bitmap(_WIDTH, _HEIGHT, 1 << 16)
        self._pixels = memoryview(self._bitmap)  # type: ignore[arg-type]  # not in the stubs
        self._bus.send(_COLUMNS, struct.pack(">HH", 0, _WIDTH - 1))

    def art(self) -> bytes:
        with open(_ART, "rb") as file:
            return zlib.decompress(file.read())

    def fill(self, left: int, top: int, right: int, bottom: int, colour: int) -> None:
        bitmaptools.fill_region(self._bitmap, left, top, right, bottom, colour)

    def stamp(self, pixels: "array[int]", left: int, top: int, right: int, bottom: int) -> None:
        bitmaptools.arrayblit(self._bitmap, pixels, left, top, right, bottom, 0)

    def send(self, top: int, bottom: int) -> None:
        for first in range(top, bottom, _ROWS_AT_ONCE):
            end = min(bottom, first + _ROWS_AT_ONCE)
            self._bus.send(_ROWS, struct.pack(">HH", first, end - 1))
            self._bus.send(_PIXELS, self._pixels[first * _WIDTH : end * _WIDTH])

    def flash(self, top: int, bottom: int) -> None:
        self._bus.send(_ROWS, struct.pack(">HH", top, bottom - 1))
        self._bus.send(_PIXELS, b"\xff" * (2 * _WIDTH * (bottom - top)))
