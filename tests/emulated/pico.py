"""A Pico in rp2040js: its flash, its button, the frames on its ring's wire, and its USB port."""

import json
import shutil
import struct
import subprocess
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from rp2040py.device.bootrom import BOOTROM_B1

from fritillus_host.messages.errors import Problem
from fritillus_host.virtual.cable import Cable
from fritillus_host.virtual.ports import PtyPort

RING_GPIO, BUTTON_GPIO = 2, 3  # not the usual pins, so that the settings are what puts them there
_FLASH_AT, _FLASH_BYTES, _DRIVE_AT = 0x1000_0000, 2 << 20, 1 << 20
_UF2_MAGIC, _RP2040 = b"UF2\nWQ]\x9e", 0xE48BFF56
_STEP_MS = 20


def flash_of(uf2):
    """A new chip's flash, once this image has been copied to it."""
    flash, image = bytearray(b"\xff") * _FLASH_BYTES, uf2.read_bytes() if uf2.is_file() else b""
    blocks = [image[at : at + 512] for at in range(0, len(image) - 511, 512)] or [b""]
    for block in blocks:
        if block[:8] != _UF2_MAGIC or struct.unpack_from("<I", block, 28)[0] != _RP2040:
            raise Problem(
                f"{uf2} is not a Pico's .uf2 file. "
                "Download one from circuitpython.org/board/raspberry_pi_pico."
            )
        address, size = struct.unpack_from("<II", block, 12)
        flash[address - _FLASH_AT : address - _FLASH_AT + size] = block[32 : 32 + size]
    return flash


class Pico:
    def __init__(self, uf2, folder):
        self._flash, self._folder = folder / "flash.bin", folder
        self._flash.write_bytes(flash_of(uf2))
        (folder / "rom.bin").write_bytes(struct.pack(f"<{len(BOOTROM_B1)}I", *BOOTROM_B1))
        files = [Path(__file__).with_name("pico.js"), folder / "rom.bin", self._flash]
        self._node = subprocess.Popen(
            ["node", *files, str(RING_GPIO), str(BUTTON_GPIO)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.cable = Cable(4096)
        self.cable.offer(True)
        self.port = PtyPort(self.cable)
        self.button = False
        self.now_ms = 0.0  # since power came
        self.frames = []  # (when, the lights) since power came
        self.powered = self.may_restart = False

    def close(self):
        self._node.communicate()
        self.port.close()

    def step(self, ms=_STEP_MS, slowdown=1, cut=0, power=True):
        """With `cut`, power fails just after that erase from now, before the block is written."""
        self.port.pump()
        usb, self.cable.to_unit[:] = self.cable.to_unit.hex(), b""
        order = {"ms": ms, "slowdown": slowdown, "button": self.button, "usb": usb}
        print(json.dumps(order | {"cut": cut, "power": power}), file=self._node.stdin, flush=True)
        answer = json.loads(self._node.stdout.readline())
        expected = ["", "cut"] + ["reset"] * self.may_restart
        assert answer["stopped"] in expected, f"a {answer['stopped']}: {self._last_words()}"
        if not self.powered:
            self.frames = []
        self.powered = power and answer["stopped"] != "cut"
        self.now_ms = answer["now"]
        for when_ms, wire in answer["frames"]:
            grb = bytes.fromhex(wire)
            self.frames.append((when_ms, list(zip(grb[1::3], grb[0::3], grb[2::3], strict=True))))
        self.cable.to_laptop += bytes.fromhex(answer["usb"])
        self.port.pump()

    def run(self, ms, slowdown=1):
        for _ in range(int(ms) // _STEP_MS):
            self.step(slowdown=slowdown)

    def power_off(self):
        self.step(0, power=False)

    @contextmanager
    def drive(self):
        """Its drive as a folder, while it is off. Files go back in the order of their making."""
        folder = self._folder / "CIRCUITPY"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        self._mtools("mcopy", "-s", "::*", folder)
        before = {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
        free = self._mtools("mdir", "::").split("bytes free")[0].splitlines()[-1]
        room = mock.Mock(free=int(free.replace(" ", "")))
        with mock.patch("shutil.disk_usage", return_value=room):
            yield folder
        for path in sorted(folder.rglob("*"), key=lambda path: (path.suffix != ".bin", path)):
            name = "::/" + path.relative_to(folder).as_posix()
            if path.is_dir() and path not in before:
                self._mtools("mmd", name)
            elif path.is_file() and path.read_bytes() != before.get(path):
                self._mtools("mcopy", "-o", path, name)

    def _last_words(self):
        """What the firmware noted in `nvm`, which lies just below the drive."""
        return self._flash.read_bytes()[_DRIVE_AT - 4093 :][:80].strip(b"\xff").decode("latin-1")

    def _mtools(self, tool, *arguments):
        command = [tool, "-i", f"{self._flash}@@{_DRIVE_AT}", *arguments]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
