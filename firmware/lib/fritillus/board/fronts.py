"""What guests see, hear and touch, on each kind of unit. Each loads only its own drivers."""

from fritillus.board.bus import Fuse
from fritillus.board.clock import Clock
from fritillus.board.wiring import fitted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fritillus import parts
    from fritillus.board.splash import Splash
    from fritillus.colour.face import Face
    from fritillus.colour.roll import Roll

_NEEDS = (
    ("button", "button"),
    ("knob", "knob_a knob_b knob_push"),
    ("ring", "ring"),
    ("piezo", "piezo"),
    ("screen", "sda scl"),
)


class Built:
    """An OLED, a knob and a piezo, any of which may have been left out."""

    def __init__(self, splash: "Splash") -> None:
        from fritillus.board.piezo import Piezo

        self.piezo, self.screen = Piezo(), splash.screen
        self.absent = [part for part, pins in _NEEDS if not fitted(*pins.split())]

    def face(self) -> "parts.Face":
        from fritillus.oled.face import Face

        return Face(self.screen)

    def roll(self) -> None:
        """As a bridge, it needs no screen."""
        from fritillus.board.screen import BLANK

        self.screen.show(BLANK)

    def vitals(self) -> "dict[str, int | str]":
        return {}

    def check(self) -> None:
        self.screen.check()


class Bought:
    """A CoreS3, whose screen is its button."""

    def __init__(self, splash: "Splash", clock: Clock) -> None:
        from fritillus.board import cores3

        self._lcd = splash.lcd
        self._clock, fuse = clock, Fuse(clock)
        self.piezo = cores3.Speaker(fuse)
        self.absent = ["knob"] + ["ring"] * (not fitted("ring"))
        self._touch, self._power = cores3.Touch(fuse), cores3.Power(fuse)
        self._check_screen()

    def face(self) -> "Face":
        from fritillus.colour.face import Face

        self._lcd.open()
        return Face(self._lcd, self._touch, self._power)

    def roll(self) -> "Roll":
        from fritillus.colour.roll import Roll

        return Roll(self.face(), self._clock.now_ms)

    def vitals(self) -> "dict[str, int | str]":
        firmware = " ".join([hex(byte) for byte in self._touch.firmware])
        return {"screen chip": self._lcd.chip, "touch firmware": firmware or "unknown"}

    def check(self) -> None:
        self._check_screen()
        self._power.check()
        self.piezo.check()

    def _check_screen(self) -> None:
        known = self._touch.firmware
        self._touch.check()
        if self._touch.firmware != known:
            self._lcd.set_up(self._touch.firmware)
