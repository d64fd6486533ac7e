"""The first signs of life: a word on the screen, and a glow that spreads as the firmware loads.

Whatever this imports is compiled in the dark, so it must stay small.
"""

from binascii import unhexlify

from fritillus.board.ring import Ring
from fritillus.board.wiring import PROFILE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fritillus.board.lcd import Lcd
    from fritillus.board.screen import Screen

# STARTING in the OLED's tall letters: the columns of the upper page, and then of the lower.
_WORD = unhexlify(
    "3c7ee7c3830706000303ffff030300f8fe070307fef800ffff8383c7fe7c000303ffff03030003ffff0300fffffef080"
    "ffff00fcfe078383878660e0c0c1e37f3e000000ffff000000ffff030303ffff00ffff01031ffce0000000ffff000000"
    "c0ffffc000ffff010f7fffff003f7fe0c1c1ff7f"
)
_COLUMNS = len(_WORD) // 2
_EMBER, _FLAME = b"\x03\x01\x00", b"\x0c\x06\x00"
_NIGHT, _GOLD = 0x6110, 0x2AF6  # as `parts.Lcd` takes them
_DOT_PX = 4


class Splash:
    lcd: "Lcd"  # on a colour board
    screen: "Screen"  # on any other

    def __init__(self) -> None:
        self.ring = Ring()
        self.glow(0, 1)
        if PROFILE.colour:
            self._write_in_colour()
        else:
            self._write()

    def glow(self, done: int, whole: int) -> None:
        lit = self.ring.lights * done // whole
        self.ring.show(_FLAME * lit + _EMBER * (self.ring.lights - lit))

    def end(self) -> None:
        self.ring.show(bytes(3 * self.ring.lights))

    def _write(self) -> None:
        from fritillus.board.bus import Fuse
        from fritillus.board.clock import Clock
        from fritillus.board.screen import Screen

        margin = bytes((128 - _COLUMNS) // 2)
        pages = [margin + _WORD[at : at + _COLUMNS] + margin for at in (0, _COLUMNS)]
        self.screen = Screen(Fuse(Clock()), bytes(384) + b"".join(pages) + bytes(384))

    def _write_in_colour(self) -> None:
        from fritillus.board.lcd import Lcd

        lcd = self.lcd = Lcd()
        lcd.fill(0, 0, 320, 240, _NIGHT)
        for at, column in enumerate(_WORD):
            x = 160 + _DOT_PX * (at % _COLUMNS - _COLUMNS // 2)
            for row in range(8):
                if column >> row & 1:
                    y = 120 + _DOT_PX * (row + 8 * (at // _COLUMNS - 1))
                    lcd.fill(x, y, x + _DOT_PX, y + _DOT_PX, _GOLD)
        lcd.send(0, 240)
