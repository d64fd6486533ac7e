"""A virtual unit is as strict as a real board, and shares nothing with another."""

import sys

import adafruit_pixelbuf
import pytest

from fritillus_host.virtual.halts import Misuse
from fritillus_host.virtual.interpreter import Interpreter
from fritillus_host.virtual.standins.pixels import PixelBuf
from fritillus_host.virtual.unit import VirtualUnit
from tests.support.bare_unit import bare_unit
from tests.support.probes import parts_of

PORT = "import usb_cdc; port = usb_cdc.data\n"
JOURNAL = "file = open('/journal.bin', 'r+b')\n"
LINK = "import espnow; link = espnow.ESPNow(); peer = espnow.Peer(b'abcdef')\n"


def at_the_prompt(source, board="xiao"):
    """Run it on a unit in play mode, in place of code.py."""
    unit = bare_unit(board)
    unit.cable.plug()
    unit.hardware.release()
    unit.drive.files["try.py"] = source.encode()
    return Interpreter(unit.hardware).run("try.py")


@pytest.mark.parametrize(
    ("source", "refusal"),
    [
        ("import typing", ImportError),
        ("import adafruit_blinka", ImportError),
        ("import numpy", ImportError),
        ("import fritillus_host", ImportError),
        ("from os import path", ImportError),
        ("from collections import abc", ImportError),
        ("import hashlib; hashlib.sha256", AttributeError),
        ("import hashlib; hashlib.new('sha256').hexdigest", AttributeError),
        ("import hashlib; hashlib.new('md5')", ValueError),
        ("import json; json.dumps({}, sort_keys=True)", TypeError),
        ("FileNotFoundError", NameError),
        ("import board; board.GP16", AttributeError),
        ("import board, pwmio; pwmio.PWMOut(board.D6); pwmio.PWMOut(board.D6)", ValueError),
        ("import board, pwmio; pwmio.PWMOut(board.D6).frequency = 880", AttributeError),
        ("import board, pwmio; pwmio.PWMOut(board.D6).duty = 1", AttributeError),
        ("import board, keypad; keypad.Keys([board.D1])", TypeError),
        ("import board, digitalio; digitalio.DigitalInOut(board.D2).value", Misuse),
        ("import board, busio; busio.I2C(board.D4, board.D5)", RuntimeError),
        ("import board, busio; busio.I2C(board.D5, board.D4).writeto(60, b'')", RuntimeError),
        ("import os; os.urandom(1)", Misuse),
        ("import os, wifi; os.urandom(1)", Misuse),
        ("import usb_cdc; usb_cdc.enable(data=True)", RuntimeError),
        (PORT + "port.read(1)", Misuse),
        (PORT + "port.write(bytes(2000))", Misuse),
        ("open('/log.txt', 'w')", Misuse),
        (JOURNAL + "file.flush()", Misuse),
        (JOURNAL + "file.close()", Misuse),
        (JOURNAL + "file.write(bytes(512))", Misuse),
        (JOURNAL + "file.seek(8192); file.write(bytes(64))", Misuse),
        (LINK + "espnow.ESPNow()", RuntimeError),
        (LINK + "link.send(b'x', peer)", OSError),
        (LINK + "link.peers.append(peer); link.send(bytes(251), peer)", OSError),
        (LINK + "for n in range(21): link.peers.append(espnow.Peer(bytes([n] * 6)))", OSError),
        (LINK + "link.deinit(); link.read()", ValueError),
    ],
)
def test_a_xiao_refuses(source, refusal):
    with pytest.raises(refusal):
        at_the_prompt(source)


@pytest.mark.parametrize(
    ("source", "refusal"),
    [
        ("import espnow", ImportError),
        ("import espcamera", ImportError),
        ("import microcontroller; microcontroller.watchdog.timeout = 9", ValueError),
        ("import board, rotaryio; rotaryio.IncrementalEncoder(board.GP1, board.GP3)", RuntimeError),
    ],
)
def test_a_pico_refuses(source, refusal):
    with pytest.raises(refusal):
        at_the_prompt(source, "pico2")


def test_numpy_can_load_its_own_parts_under_the_firmware():
    source = "from ulab import numpy as np\ntotal = np.sum(np.array([1, 2, 3]))"
    assert at_the_prompt(source).total == 6


@pytest.mark.parametrize(("board", "safe"), [("xiao", True), ("pico2", False)])
def test_console_data_and_drive_together_are_too_much_for_a_xiao(board, safe):
    unit = bare_unit(board, on=False)
    unit.drive.files["boot.py"] = (
        b"import usb_cdc, usb_hid; usb_hid.disable(); usb_cdc.enable(data=True)"
    )
    unit.drive.files["code.py"] = b"class runner: app = step = print"
    unit.power_on()
    assert (unit.hardware.safe_mode == "USB_TOO_MANY_ENDPOINTS") == safe


def test_printing_in_boot_py_is_refused():
    unit = bare_unit(on=False)
    unit.drive.files["boot.py"] += b"print('hello')"
    with pytest.raises(Misuse, match="boot_out"):
        unit.power_on()


def test_each_unit_has_its_own_copy_of_the_real_libraries():
    one, other = bare_unit(), bare_unit()
    for name in ("neopixel", "adafruit_ticks"):
        assert "github.com/adafruit" in one.modules[name].__repo__
        assert one.modules[name] is not other.modules[name]
    assert "adafruit_blinka" not in sys.modules


def test_a_seed_fixes_the_chip_and_the_noise_and_no_seed_does_not():
    def facts(seed):
        unit = VirtualUnit(seed=seed)
        return unit.chip_id, unit.noise.take(16)

    assert facts(7) == facts(7) != facts(8)
    assert facts(None) != facts(None)


def test_a_folder_keeps_the_journal_and_the_chip_between_runs(tmp_path):
    first = bare_unit(drive=tmp_path / "unit", seed=None)
    parts_of(first).flash.write(8192, b"x" * 512)
    second = bare_unit(drive=tmp_path / "unit", seed=None)
    assert second.chip_id == first.chip_id
    assert parts_of(second).flash.read(8191, 3) == b"\0xx"


def test_a_busy_unit_sits_out_the_hall_s_steps_until_they_catch_up():
    unit = bare_unit()
    unit.step_to(1000)
    parts_of(unit).flash.write(8192, bytes(512))
    unit.step_to(1010)
    assert unit.now_ms == 1050
    unit.step_to(1060)
    assert unit.now_ms == 1060


@pytest.mark.parametrize("order", ["GRB", "RGB", "BRG"])
def test_the_fast_pixel_buffer_sends_what_adafruit_s_does(order):
    sent, channels = [], bytes(range(72))
    for kind, value in [
        (PixelBuf, channels),
        (adafruit_pixelbuf.PixelBuf, [tuple(channels[n : n + 3]) for n in range(0, 72, 3)]),
    ]:
        pixels = kind(24, byteorder=order)
        pixels._transmit = sent.append
        pixels[:] = value
        pixels.show()
    assert sent[0] == sent[1]
