"""Installing the journal, the firmware and a unit's identity on one drive."""

import os
import secrets
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from fritillus.board.profiles import PROFILES
from fritillus.play.seating import MOST_TABLES
from fritillus.store import journal
from fritillus_host.flashing import boot_out, bundle, settings_file
from fritillus_host.flashing.drives import BY_HAND, BoardDrive, ignored_settings
from fritillus_host.flashing.models import Model
from fritillus_host.messages.errors import Problem, WrongCall

SPARE = 0
NEXT_STEP = "Eject the drive and unplug the unit; it plays when it next has power."

_CLUSTER_BYTES = 2048  # no less than on the drives where room is short
_JOURNAL_PERCENT = 70  # of the time that a new board takes
_PIECE_BYTES = 1 << 17
_UNFINISHED_JOURNAL = "journal.new"
_ON_A_NEW_DRIVE = {boot_out.FILE_NAME, "code.py", bundle.SETTINGS, _UNFINISHED_JOURNAL}
_ERASE = (
    "copy off what you want to keep, enter `import storage; storage.erase_filesystem()` at the "
    "board's console and flash it again"
)


@dataclass(frozen=True)
class Identity:
    table: int = SPARE
    bridge: bool = False
    # Hex. Left out, a unit keeps the event and key that it has.
    event: str | None = None
    key: str | None = None

    def __post_init__(self) -> None:
        if not SPARE <= self.table <= MOST_TABLES:
            raise WrongCall(f"There is no table {self.table}. Choose one from 1 to {MOST_TABLES}.")

    def __str__(self) -> str:
        return "a bridge" if self.bridge else f"table {self.table}" if self.table else "a spare"

    def settings(self) -> settings_file.Values:
        if self.bridge:  # it serves any event, and its drive is open to any laptop
            return {"FRITILLUS_ROLE": "bridge", "FRITILLUS_EVENT": None, "FRITILLUS_KEY": None}
        radio = {"FRITILLUS_EVENT": self.event, "FRITILLUS_KEY": self.key} if self.key else {}
        # A new mark makes the unit take this number, even if the desk has since given it another.
        mark = {"FRITILLUS_PREPARED": secrets.token_hex(4)}
        return {"FRITILLUS_ROLE": "table", "FRITILLUS_TABLE": self.table, **radio, **mark}


def check(model: Model, identity: Identity) -> None:
    if identity.bridge and not PROFILES[model.id].radio:
        raise Problem(
            f"A {model.name} has no radio that Fritillus can use. Make a CoreS3 or a XIAO ESP32S3 "
            "Sense the bridge."
        )


def flash(
    drive: BoardDrive, identity: Identity, progress: Callable[[int], None] = lambda _: None
) -> list[str]:
    """Install and verify. Returns anything the builder should know. It is safe to run again."""
    check(drive.model, identity)
    root, journal_bytes = drive.path, drive.model.journal_bytes
    try:
        progress(0)
        files = bundle.contents_for(drive.board_id)
        files[bundle.SETTINGS] = _settings(root, identity)
        changed = {name: data for name, data in files.items() if _held(root / name) != data}
        stale = _stale(root, files)
        _check_room(root, changed, stale, journal_bytes)
        notes = _make_journal(root, journal_bytes, progress) + _set_aside_other_programs(root)
        _remove(stale, root / bundle.PACKAGE)
        for done, (name, data) in enumerate(changed.items()):
            progress(_JOURNAL_PERCENT + (100 - _JOURNAL_PERCENT) * done // len(changed))
            _write(root / name, data)
        for name, data in files.items():
            _verify(root / name, data)
    except OSError as error:
        raise Problem(
            f"Could not write to {drive.path}: {error.strerror or error}. Plug the board in again, "
            f"and repeat the command. {BY_HAND}"
        ) from error
    notes += ignored_settings(drive.path)
    return notes + _radio_notes(drive, files[bundle.SETTINGS], identity)


def _held(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _settings(root: Path, identity: Identity) -> bytes:
    """The builder's own lines stay. A drive that is new to Fritillus gets our file above them."""
    text = settings_file.update(_held(root / bundle.SETTINGS) or b"", {})
    theirs = settings_file.read(text)
    if "FRITILLUS_ROLE" not in theirs:
        ours = bundle.contents()[bundle.SETTINGS]
        text = settings_file.update(ours, dict.fromkeys(theirs)) + text
    return settings_file.update(text, identity.settings())


def _stale(root: Path, files: dict[str, bytes]) -> list[Path]:
    """Modules of an earlier version, which the catalogue of games would otherwise still offer,
    and the companions that a Mac left with it."""
    ours = [root / name for name in (*files, "lib", bundle.PACKAGE, journal.FILE_NAME)]
    found = {*(root / bundle.PACKAGE).rglob("*"), *map(_companion, ours)}
    return sorted(path for path in found - set(ours) if path.is_file())


def _companion(path: Path) -> Path:
    """Where macOS keeps a file's attributes on a FAT drive: 4 KiB, beside every file and folder."""
    return path.with_name(f"._{path.name}")


def _check_room(
    root: Path, changed: dict[str, bytes], stale: list[Path], journal_bytes: int
) -> None:
    def on_disk(size: int) -> int:
        return -(-size // _CLUSTER_BYTES) * _CLUSTER_BYTES

    sizes = {name: len(data) for name, data in changed.items()}
    if not (root / journal.FILE_NAME).exists():
        sizes[_UNFINISHED_JOURNAL] = journal_bytes
    replaced = [root / name for name in sizes if (root / name).is_file()]
    needed = sum(map(on_disk, sizes.values()))
    needed -= sum(on_disk(path.stat().st_size) for path in replaced + stale)
    short = needed - shutil.disk_usage(root).free
    if short > 0:
        raise Problem(
            f"{root} needs {-(-short // 1024)} KiB more room. Delete other files from it, never "
            f"{journal.FILE_NAME}, empty the bin and try again."
        )


def _make_journal(root: Path, size: int, progress: Callable[[int], None]) -> list[str]:
    """Before anything else, so that it lies in one piece and shares no erase block with code."""
    path = root / journal.FILE_NAME
    if path.exists():
        if path.stat().st_size == size:
            return []
        return [
            f"{path} is not the size that this version makes, and was left as it is. "
            f"Once its throws are logged, {_ERASE}."
        ]
    used = any(
        item.is_file() and item.name not in _ON_A_NEW_DRIVE and not item.name.startswith(".")
        for item in [*root.iterdir(), *(root / "lib").rglob("*")]
    )
    # Renaming moves no data, and a copy that is cut short is never taken for a journal.
    blank = bytes(size)
    _write(root / _UNFINISHED_JOURNAL, blank, lambda at: progress(_JOURNAL_PERCENT * at // size))
    _verify(root / _UNFINISHED_JOURNAL, blank)
    (root / _UNFINISHED_JOURNAL).rename(path)
    _companion(path).unlink(missing_ok=True)
    advice = (
        "This drive was used before, so the journal may lie among other files, which a power cut "
        f"could then damage. To be safe, {_ERASE}."
    )
    return [advice] if used else []


def _set_aside_other_programs(root: Path) -> list[str]:
    """Someone's own boot.py or code.py is kept, as is a code.txt, which would run before ours."""
    notes = []
    for name in ("boot.py", "code.py", "code.txt", "safemode.py"):
        program = (_held(root / name) or b"").strip()
        ours = b"from fritillus.board" in program or program in (b"", b'print("Hello World!")')
        if (root / name).is_file() and (name not in bundle.TOP_FILES or not ours):
            kept = root / f"{name}.old"
            while kept.exists():
                kept = kept.with_name(f"{kept.name}.old")
            (root / name).rename(kept)
            notes.append(f"The {name} that was on the drive is now {kept.name}.")
    return notes


def _remove(stale: list[Path], package: Path) -> None:
    for path in stale:
        path.unlink(missing_ok=True)  # macOS takes a file's "._" companion along with it
    for folder in sorted(package.rglob("*"), reverse=True):
        if folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()


def _write(path: Path, data: bytes, progress: Callable[[int], None] = lambda _: None) -> None:
    for folder in reversed(path.parents):
        if not folder.exists():
            folder.mkdir()
            _companion(folder).unlink(missing_ok=True)
    with path.open("wb") as file:
        for at in range(0, len(data), _PIECE_BYTES):
            progress(at)
            file.write(data[at : at + _PIECE_BYTES])
            file.flush()
            os.fsync(file.fileno())
    _companion(path).unlink(missing_ok=True)  # at once: a Pico 2 has no room for them all


def _verify(path: Path, data: bytes) -> None:
    with path.open("rb") as file:
        if sys.platform == "linux":  # read the board, and not the laptop's memory of it
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        if file.read() != data:
            raise Problem(
                f"{path} does not read back as it was written. Try another cable or port, and "
                "repeat the command."
            )


def _radio_notes(drive: BoardDrive, settings: bytes, identity: Identity) -> list[str]:
    values = settings_file.read(settings)
    if not PROFILES[drive.board_id].radio:
        return ["This board has no radio, so it is logged by cable."] if identity.key else []
    if values.get("CIRCUITPY_WIFI_SSID"):
        return [
            "Joining a Wi-Fi network takes the radio off the hall's channel. "
            f"Remove CIRCUITPY_WIFI_SSID from {drive.path / bundle.SETTINGS}."
        ]
    if identity.key or identity.bridge:
        return []
    if values.get("FRITILLUS_KEY"):
        return ["It keeps the radio key that it had. Use --event to give it another event's."]
    return ["It has no radio key, so it is logged by cable. Use --event to give it one."]
