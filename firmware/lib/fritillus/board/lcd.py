"""The colour screen: a displayio bitmap in the screen's own colours, and the display's bus.

A refresh by displayio works each pixel out anew, which takes several times as long as the wire.
Whole rows of this bitmap go to the screen as they are.
"""

import struct
from binascii import unhexlify

import bitmaptools
import board
import displayio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

_ART = "/lib/fritillus/colour/art.bin"
_WIDTH, _HEIGHT = 320, 240
_COLUMNS, _ROWS, _PIXELS = 0x2A, 0x2B, 0x2C  # either screen chip's commands
# ESP-IDF copies what is sent into scarce internal memory, and a send hangs if there is none.
_ROWS_AT_ONCE = 16
# The screen's bus cannot be read, but this touch firmware comes only with the newer screen chip.
_WITH_ILI9342E = b"\x12\x11"
# Each is a command and its data, as the panel's maker gives them in Espressif's esp-bsp.
_ILI9342E_SET_UP = (
    "dd01 3a55 21 3608 d500 b122 c838 cb1c c91a ca1a b75a411119 "
    "e40408110612073a7647070f0a111905 e5020307061207365f4806100c161409"
)


class Lcd:
    def __init__(self) -> None:
        self.chip = "unknown"
        board.DISPLAY.auto_refresh = False
        self._bus = board.DISPLAY.bus
        self._bus.send(_COLUMNS, struct.pack(">HH", 0, _WIDTH - 1))

    def open(self) -> None:
        """Call it as late as can be: every import is followed by a collection of the whole heap."""
        self._bitmap = displayio.Bitmap(_WIDTH, _HEIGHT, 1 << 16)
        self._pixels = memoryview(self._bitmap)  # type: ignore[arg-type]  # not in the stubs
        self._art = open(_ART, "rb")

    def set_up(self, touch_firmware: bytes) -> None:
        """CircuitPython has set the screen up as an ILI9342C, whichever it is."""
        newer = touch_firmware == _WITH_ILI9342E
        self.chip = "ILI9342E" if newer else "ILI9342C"
        for step in _ILI9342E_SET_UP.split() if newer else ():
            self._bus.send(int(step[:2], 16), unhexlify(step[2:]))

    def art(self, offset: int, count: int) -> bytes:
        """Left on the drive: in the heap it would lengthen every collection."""
        self._art.seek(offset)
        return self._art.read(count)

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
        self.stripe(top, bottom, b"\xff" * (2 * _WIDTH))

    def stripe(self, top: int, bottom: int, row: bytes) -> None:
        """Repeat one row over a few, straight on the screen."""
        self._bus.send(_ROWS, struct.pack(">HH", top, bottom - 1))
        self._bus.send(_PIXELS, row * (bottom - top))
