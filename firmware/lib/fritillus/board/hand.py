"""Whether someone is asking for maintenance. For use before code.py, which takes the pins."""

import time

import board
import digitalio

from fritillus.board.wiring import PROFILE, fitted, pin

_LOOK_S, _FEWEST_LOOKS, _MOST_LOOKS = 0.025, 12, 40
_TOUCH_CHIP, _POINTS = 0x38, b"\x02"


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
    """A touch that comes or goes, which a glass left on the screen does not.

    Every start waits for this, so a clear screen is watched only as long as quick taps lie apart.
    """
    from adafruit_bus_device.i2c_device import I2CDevice

    seen, points = set(), bytearray(1)
    try:
        chip = I2CDevice(board.I2C(), _TOUCH_CHIP, False)
        for look in range(_MOST_LOOKS):
            with chip:  # type: ignore[call-arg]  # the stubs' __exit__ takes no arguments
                chip.write_then_readinto(_POINTS, points)
            seen.add(points[0] % 0xFF)  # some give all ones until they are first touched
            if 0 in seen and (1 in seen or look >= _FEWEST_LOOKS):
                break
            time.sleep(_LOOK_S)
    except (OSError, RuntimeError, ValueError):
        pass
    return 0 in seen and 1 in seen
