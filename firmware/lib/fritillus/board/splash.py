"""The first signs of life: a word on the screen, and a glow that spreads as the firmware loads.

Whatever this imports is compiled in the dark, so it must stay small.
"""

from fritillus.board.ring import Ring
from fritillus.board.wiring import PROFILE, WIRING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fritillus.board.lcd import Lcd
    from fritillus.board.screen import Screen

_EMBER, _FLAME = b"\x03\x01\x00", b"\x0c\x06\x00"


class Splash:
    lcd: "Lcd"  # on a colour board
    screen: "Screen"  # on any other that has more than a button and a ring

    def __init__(self) -> None:
        self.ring = Ring()
        self.glow(0, 1)
        if WIRING.screenless:
            return
        from fritillus.board import starting

        if PROFILE.colour:
            self.lcd = starting.in_colour()
        else:
            self.screen = starting.on_oled()

    def glow(self, done: int, whole: int) -> None:
        lit = self.ring.lights * done // whole
        self.ring.show(_FLAME * lit + _EMBER * (self.ring.lights - lit))

    def end(self) -> None:
        self.ring.show(bytes(3 * self.ring.lights))
