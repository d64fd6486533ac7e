"""Installing CircuitPython itself, with esptool, on an ESP32-S3 that is fresh from the shop."""

import importlib.util
import re
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import platformdirs
from serial.tools import list_ports

from fritillus_host.flashing.models import MODELS, Model, Version
from fritillus_host.messages.errors import Problem

DOWNLOAD_MODE = (
    "Plug it in, then hold its reset button, on the bottom edge, until a green light comes on. "
    "(On a XIAO, hold BOOT while you plug it in.)"
)
ESP32_MODELS = sorted(
    (model for model in MODELS.values() if model.profile.radio),
    key=lambda model: not model.profile.colour,
)

_BOOT_ROM = (0x303A, 0x1001)  # the chip's own USB port, which needs no firmware
_NAME = re.compile(r"adafruit-circuitpython-(\w+)-")
_MAGIC, _ESP32_S3, _PROGRAM_AT = 0xE9, 9, 0x10000
_SIZES = range(1 << 20, 4 << 20)  # a larger one would reach the drive


@dataclass(frozen=True)
class Download:
    path: Path
    model: Model
    version: Version


def waiting() -> list[str]:
    """The ports of boards that are ready to take it."""
    return sorted(
        port.device for port in list_ports.comports() if (port.vid, port.pid) == _BOOT_ROM
    )


def downloads() -> tuple[list[Download], list[Problem]]:
    """The newest usable file for each board in the Downloads folder; if none, what is amiss."""
    usable, problems = [], []
    for path in sorted(platformdirs.user_downloads_path().glob("adafruit-circuitpython-*")):
        try:
            usable.append(inspect(path))
        except Problem as problem:
            problems.append(problem)
    newest = {one.model: one for one in sorted(usable, key=lambda one: one.version.rank)}
    return list(newest.values()), [] if newest else problems


def inspect(path: Path) -> Download:
    named, version = _NAME.match(path.name), Version.after("-", path.name)
    model = MODELS.get(named[1]) if named else None
    if model not in ESP32_MODELS or model is None or version is None:
        raise Problem(
            f"{path.name} is not named as CircuitPython for a CoreS3 or a XIAO. Download the .bin "
            f"file from {ESP32_MODELS[0].page} or your own board's page, and do not rename it."
        )
    again = f"Download the newest .bin file from {model.page}"
    if objection := model.objection(version):
        raise Problem(f"{path.name} is CircuitPython {version}, {objection}. {again}")
    try:
        with path.open("rb") as file:
            head = file.read(_PROGRAM_AT + 1)
        whole = path.stat().st_size in _SIZES
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}. {again}") from error
    if not (whole and head[0] == head[_PROGRAM_AT] == _MAGIC and head[12] == _ESP32_S3):
        raise Problem(f"{path.name} is not a whole .bin file for this board's chip. {again}")
    return Download(path, model, version)


def install(download: Download, port: str, progress: Callable[[int], None]) -> None:
    """Nothing else is erased, so a unit that is only being upgraded keeps its journal."""
    if not importlib.util.find_spec("esptool"):
        raise Problem(
            "Putting CircuitPython on a new board needs esptool. Repeat the `uv tool install` "
            "that installed Fritillus, adding `--force --with esptool`; or with pipx, run "
            "`pipx inject fritillus esptool`."
        )
    options = ["--chip", "esp32s3", "--port", port, "--after", "watchdog-reset"]
    command = [sys.executable, "-m", "esptool", *options, "write-flash", "0x0"]
    said = []
    with subprocess.Popen(
        [*command, str(download.path.resolve())],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    ) as esptool:
        for line in esptool.stdout or ():
            if percent := re.search(r"(\d+)(?:\.\d+)? ?%", line):
                progress(int(percent[1]))
            said.append(line.strip())
    if esptool.returncode:
        why = next((line for line in said if "error" in line.lower()), "esptool failed")
        raise Problem(
            f"CircuitPython was not installed on {port}: {why.rstrip('.')}. {DOWNLOAD_MODE} "
            "Then try again."
        )
