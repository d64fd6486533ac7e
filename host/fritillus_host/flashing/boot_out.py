"""boot_out.txt, in which CircuitPython names its version, its board and its chip."""

import re
from dataclasses import dataclass
from pathlib import Path

from fritillus_host.flashing.models import Version

FILE_NAME = "boot_out.txt"
_MOST_BYTES = 4096


@dataclass(frozen=True)
class BootOut:
    version: Version
    board_id: str  # empty before CircuitPython 7
    chip_id: bytes | None
    name: str  # the board's
    chip: str  # as its maker writes it: "rp2040", "ESP32-S3FN8"
    refused_mpy: bool  # boot.py's traceback says so


def read(drive: Path) -> BootOut | None:
    """None unless this folder is a CircuitPython drive."""
    try:
        with (drive / FILE_NAME).open("rb") as file:
            # Dropping NULs reads a copy that was saved as UTF-16 too.
            text = file.read(_MOST_BYTES).replace(b"\0", b"").decode("ascii", errors="replace")
    except OSError:
        return None
    version = Version.after("CircuitPython ", text)
    if version is None:
        return None
    board = re.search(r"Board ID: *([\w.-]+)", text)
    uid = re.search(r"UID: *((?:[0-9A-Fa-f]{2})+)", text)
    about = re.search(r"; *([ -~]*) with +([!-~]+)", text)
    name, chip = about.groups() if about else ("", "")
    chip_id = bytes.fromhex(uid[1]) if uid else None
    refused = "incompatible .mpy" in text
    return BootOut(version, board[1] if board else "", chip_id, name[:60], chip[:20], refused)


def chip_id(drive: Path) -> bytes | None:
    found = read(drive)
    return found.chip_id if found else None
