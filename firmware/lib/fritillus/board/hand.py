"""Whether someone is asking for maintenance. For use before code.py, which takes the pins."""

import time

import board
import digitalio

from fritillus.board.wiring import PROFILE, fitted, pin

_LOOKS, _LOOK_S = 20, 0.05


def hand_on() -> bool:
    if PROFILE.colour:
        return _tapped()
    part = "knob_push" if fitted("knob_push") else "button"
    if not fitted(part):
        return False
    switch = digitalio.DigitalInOut(pin(part))
    switch.switch_to_input(pull=digitalio.Pull.UP)
    time.sleep(0.01)  # the weak pull-up has a wire, and perhaps a debouncing capacitor, to charge
    held = not switch.value
    switch.deinit()
    return held


def _tapped() -> bool:
    """A touch that comes or goes within a second, which a glass left on the screen does not."""
    from adafruit_focaltouch import Adafruit_FocalTouch

    seen = set()
    try:
        chip = Adafruit_FocalTouch(board.I2C())
        for _ in range(_LOOKS):
            seen.add(chip.touched)
            time.sleep(_LOOK_S)
    except (OSError, RuntimeError, ValueError):
        pass
    return 0 in seen and 1 in seen
