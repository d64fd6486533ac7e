"""Finding CIRCUITPY drives on Windows, macOS and Linux, and telling whether one will do."""

import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path

import psutil

from fritillus.board.profiles import Wiring
from fritillus.play.seating import MOST_TABLES
from fritillus_host.flashing import boot_out, bundle, settings_file
from fritillus_host.flashing.models import Model, Version, lack_of_memory, model_of
from fritillus_host.flashing.pins import wiring_of
from fritillus_host.messages.errors import Problem

BY_HAND = (
    "If a unit does not appear, unplug it, then hold its knob down while you plug it in (with no "
    "knob, its button; on a CoreS3, press reset and tap the screen quickly), until its screen "
    "says Maintenance or its ring shows two blue bars."
)
INSTALL = (
    "To install CircuitPython 10.2 or later (10.3 on a CoreS3), find the board at "
    "circuitpython.org/downloads. For a CoreS3 or a XIAO, download its .bin file and use Prepare "
    "units or `fritillus flash --circuitpython FILE`. For a Pico, hold BOOTSEL while you "
    "plug it in, and copy its .uf2 file onto the drive."
)

_OTHER_BOARDS = (
    "Use a Raspberry Pi Pico, or any board with an RP2040 and no Wi-Fi, an RP2350 or an ESP32-S3."
)
_FAT = ("fat", "vfat", "msdos")
_STICK = re.compile(r"[D-Z]:|/Volumes/|(/run)?/media/")  # where systems mount one, of any format
_BOOTLOADER_FILE = "INFO_UF2.TXT"


@dataclass(frozen=True)
class BoardDrive:
    path: Path
    model: Model
    version: Version  # of its CircuitPython
    chip_id: bytes | None
    is_bridge: bool
    table: int | None = None  # if it has been flashed before
    settings: bytes = b""

    @property
    def wiring(self) -> Wiring:
        return wiring_of(self.model, self.settings)

    @property
    def name(self) -> str:
        return self.model.name

    @property
    def chip(self) -> str:
        return self.chip_id.hex() if self.chip_id else ""


def find() -> list[Path]:
    """Every mounted drive that CircuitPython or a bootloader offers, whatever it is called."""
    return [path for path in _volumes() if boot_out.read(path) or _is_bootloader(path)]


def find_one(*, for_bridge: bool) -> BoardDrive:
    """The only board plugged in, not counting a bridge, which always shows its drive."""
    paths = find()
    if not paths:
        raise Problem(f"No CIRCUITPY drive is plugged in. {BY_HAND} {INSTALL}")
    wanted = [path for path in paths if for_bridge or not is_bridge(path)]
    if not wanted:
        raise Problem(
            f"The only board plugged in is a bridge; to make it a table, add --drive {paths[0]}. "
            + BY_HAND
        )
    if len(wanted) > 1:
        raise Problem(
            f"Several boards are plugged in: {', '.join(map(str, wanted))}. "
            "Choose one with --drive, or flash them all with --all or --pile."
        )
    return inspect(wanted[0])


def inspect(path: Path) -> BoardDrive:
    """Refuses anything but a supported board with a recent enough CircuitPython."""
    if not path.is_dir():
        raise Problem(f"There is no drive or folder at {path}. {BY_HAND}")
    found = boot_out.read(path)
    if found is None and _is_bootloader(path):
        raise Problem(f"{path} is a board's bootloader, waiting for CircuitPython. {INSTALL}")
    if found is None:
        raise Problem(
            f"{path} is not a board: it has no {boot_out.FILE_NAME} from CircuitPython. "
            f"Choose the drive called CIRCUITPY. {BY_HAND} {INSTALL}"
        )
    model = model_of(found.board_id, found.name, found.chip)
    refused = f"The {found.name or found.board_id or 'board'} at {path} is refused"
    if why := lack_of_memory(found.board_id, found.chip):
        raise Problem(f"{refused} for want of memory: {why}. {_OTHER_BOARDS}")
    if model is None:
        raise Problem(f"{refused}: Fritillus is not made for {found.chip or 'it'}. {_OTHER_BOARDS}")
    if objection := model.objection(found.version):
        raise Problem(f"{path} has CircuitPython {found.version}, {objection}. {INSTALL}")
    about = found.chip_id, is_bridge(path), _table(path), _settings(path)
    return BoardDrive(path, model, found.version, *about)


def outgrown(path: Path) -> list[str]:
    """A unit that cannot load its firmware shows its drive, and CircuitPython notes why there."""
    found = boot_out.read(path)
    if not (found and found.refused_mpy):
        return []
    return [
        f"The unit at {path} was compiled for another CircuitPython than the {found.version} that "
        "it now has, and cannot play. Prepare it again, and restart it; it keeps its throws."
    ]


def ignored_settings(path: Path) -> list[str]:
    """A sentence for each setting on this drive that its unit will pass over without a word."""
    return [
        f"The unit ignores {name} in {path / bundle.SETTINGS}. {advice}"
        for name, advice in settings_file.ignored(_settings(path)).items()
    ]


def sticks() -> list[Path]:
    """Drives that may be USB sticks, and are no units."""
    units = find()
    return sorted(
        path
        for volume in psutil.disk_partitions(all=sys.platform != "win32")
        if _STICK.match(volume.mountpoint) or volume.fstype.lower().startswith((*_FAT, "exfat"))
        if (path := Path(volume.mountpoint)) not in units and os.access(path, os.W_OK)
    )


def _volumes() -> list[Path]:
    # psutil's own filter drops drives whose device has no path, as on newer macOS. On Windows it
    # is needed, or psutil itself would ask each network share, which can take a minute to answer.
    return sorted(
        {
            Path(volume.mountpoint)
            for volume in psutil.disk_partitions(all=sys.platform != "win32")
            if volume.fstype.lower().startswith(_FAT) or "CIRCUITPY" in volume.mountpoint
        }
    )


def _is_bootloader(path: Path) -> bool:
    try:
        return (path / _BOOTLOADER_FILE).is_file()
    except OSError:  # such as a boot partition that only the administrator may read
        return False


def is_bridge(path: Path) -> bool:
    return b"bridge" in _setting(path, "FRITILLUS_ROLE").lower()


def _table(path: Path) -> int | None:
    number = re.search(rb"\d{1,4}", _setting(path, "FRITILLUS_TABLE"))
    return int(number[0]) if number and int(number[0]) <= MOST_TABLES else None


def _setting(path: Path, name: str) -> bytes:
    return settings_file.read(_settings(path)).get(name) or b""


def _settings(path: Path) -> bytes:
    try:
        return (path / bundle.SETTINGS).read_bytes()
    except OSError:
        return b""
