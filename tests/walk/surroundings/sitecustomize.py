"""The USB sockets and the Wi-Fi of a walk's laptop. Python runs this as the program starts.

Only what the operating system would list is replaced, so the program finds things by itself, and
touches no real board or network. Each folder in WALK_USB is a drive, and each link there a port.
"""

import os
from pathlib import Path
from types import SimpleNamespace as Listed

import psutil
from adafruit_board_toolkit import circuitpython_serial
from serial.tools import list_ports

from fritillus_host.hall import network

_USB = Path(os.environ["WALK_USB"])


def _drives(**_):
    return [Listed(mountpoint=str(one), fstype="vfat") for one in _USB.iterdir() if one.is_dir()]


def _ports():
    return [
        Listed(device=str(one), interface="CircuitPython CDC2 data", serial_number=None)
        for one in _USB.iterdir()
        if one.is_symlink()
    ]


psutil.disk_partitions = _drives
network.lan_addresses = lambda: {"127.0.0.2": "Wi-Fi"}
circuitpython_serial.comports = _ports
list_ports.comports = list
