"""CircuitPython's built-in modules, as far as the firmware and its libraries use them.

Each has the real one's signatures, limits and exceptions, and nothing more: a call that is not
modelled fails. docs/platform.md names the source file behind each.
"""

import importlib
from collections.abc import Callable

from fritillus_host.checking import library
from fritillus_host.virtual.hardware import Hardware
from fritillus_host.virtual.standins import (
    audio,
    board,
    camera,
    display,
    files,
    i2c,
    inputs,
    pins,
    pixels,
    system,
    usb,
    wireless,
)

# These need no unit of their own: a pin that is passed in knows which unit it belongs to.
_SHARED = library.MODULES | pins.MODULES | inputs.MODULES | pixels.MODULES | i2c.MODULES
_SHARED |= audio.MODULES
_OWN: dict[str, Callable[[Hardware], object]] = {
    "board": board.board,
    "gc": system.gc,
    "microcontroller": system.microcontroller,
    "os": files.os,
    "storage": usb.storage,
    "supervisor": system.supervisor,
    "time": system.time,
    "traceback": system.traceback,
    "ulab": lambda _: importlib.import_module("fritillus_host.virtual.ulab"),
    "usb_cdc": usb.UsbCdc,
    "usb_hid": usb.usb_hid,
    "usb_midi": usb.usb_midi,
    "watchdog": system.watchdog,
}
_ESP32_ONLY: dict[str, Callable[[Hardware], object]] = {
    "bitmaptools": display.BitmapTools,
    "displayio": display.displayio,
    "espcamera": camera.espcamera,
    "espnow": wireless.espnow,
    "wifi": wireless.wifi,
}


def make(name: str, hardware: Hardware) -> object | None:
    """The built-in module of this name, or None if this board has none."""
    if name in hardware.board.lacks:
        return None
    maker = _OWN.get(name) or (_ESP32_ONLY.get(name) if hardware.board.esp32 else None)
    return maker(hardware) if maker else _SHARED.get(name)
