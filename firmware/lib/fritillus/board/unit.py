"""This board's parts, gathered as the `Unit` that portable code is given."""

import gc
import os

import board
import microcontroller
import usb_cdc

from fritillus.board import recovery
from fritillus.board.cable import Cable
from fritillus.board.clock import Clock
from fritillus.board.flash import Flash
from fritillus.board.usb import in_play
from fritillus.board.wiring import PROFILE, WIRING, fitted, is_bridge, setting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fritillus import parts
    from fritillus.board.fronts import Bought, Built
    from fritillus.board.radio import Radio
    from fritillus.board.splash import Splash

_RADIO_HEAP_BYTES = 1_000_000  # only PSRAM gives so much; without it, Wi-Fi leaves a table no room


class Unit:
    piezo: "parts.Piezo"  # unless it is screenless

    def __init__(self, splash: "Splash") -> None:
        self._clock = Clock()
        self.chip_id = bytes(microcontroller.cpu.uid)
        self.board = board.board_id
        self.reset_cause = recovery.reset_cause()
        self.led_budget_ma = PROFILE.led_budget_ma
        self.ring: parts.Ring = splash.ring
        self.controls = _controls(self._clock)
        self.complaints = WIRING.complaints
        self.absent = ["knob", "piezo", "screen"] + [a for a in ("button", "ring") if not fitted(a)]
        self.front: Bought | Built | None = None
        if not WIRING.screenless:
            from fritillus.board import fronts

            front = fronts.Bought(splash, self._clock) if PROFILE.colour else fronts.Built(splash)
            self.front, self.piezo, self.absent = front, front.piezo, front.absent
        self.flash: parts.Flash | None = Flash() if in_play() and not is_bridge() else None
        self.cable: parts.Cable | None = None if usb_cdc.data is None else Cable(usb_cdc.data)
        self._radio = self._start_radio() if PROFILE.radio else None
        self.radio: parts.Radio | None = self._radio
        self._camera: parts.Camera | None = None
        self.now_ms = self._clock.now_ms
        self.start_ms = 0  # from the processor's reset to the first pass

    def face(self) -> "parts.Face":
        assert self.front
        return self.front.face()

    def camera(self) -> "parts.Camera | None":
        if PROFILE.camera and self.front and not self._camera:
            from fritillus.board.camera import Camera

            self._camera = Camera()
        return self._camera

    def vitals(self) -> "dict[str, int | str]":
        from fritillus.board.vitals import read

        return read(self.start_ms, self.front.vitals() if self.front else {})

    def random(self, count: int) -> bytes:
        return os.urandom(count)

    def setting(self, name: str) -> str | None:
        return setting(name)

    def check(self) -> None:
        """Bring back the parts that can fail and recover."""
        if self.front:
            self.front.check()
        if self._radio:
            self._radio.check()
        if self._camera:
            self._camera.check(self.now_ms())

    def _start_radio(self) -> "Radio | None":
        if not PROFILE.name and gc.mem_free() < _RADIO_HEAP_BYTES:  # type: ignore[attr-defined]
            return None
        import wifi

        # Needed even with no link: the chip's random numbers are true noise only while it is awake.
        wifi.radio.enabled = True
        wifi.radio.power_management = wifi.PowerManagement.NONE
        if not (is_bridge() or setting("FRITILLUS_KEY")):
            return None
        from fritillus.board.radio import Radio

        return Radio(self._clock, bridge=is_bridge())


def _controls(clock: Clock) -> "parts.Controls":
    try:
        from fritillus.board.controls import Controls
    except ImportError:
        from fritillus.board.button import Button

        return Button(clock)
    return Controls(clock)
