"""Installing the journal, the firmware and a unit's identity on one drive."""

import os
import secrets
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from fritillus.play.seating import MOST_TABLES
from fritillus.store import journal, slots
from fritillus_host.flashing import boot_out, bundle, mpy_cross, pins, settings_file
from fritillus_host.flashing.drives import BY_HAND, BoardDrive, ignored_settings
from fritillus_host.flashing.models import Model
from fritillus_host.flashing.pins import Pins, wiring_of
from fritillus_host.messages.errors import Problem, WrongCall

SPARE = 0
NEXT_STEP = "Eject the drive and unplug the unit; it plays when it next has power."

_CLUSTER_BYTES = 2048  # no less than on the drives where room is short
_RESERVE_BYTES = 64 << 10  # for later releases to grow into, since a journal is never resized
_SLOTS_A_STEP, _FEWEST_SLOTS = 256, 512
_SLOTS_A_THROW = 2  # with its share of a full table's checkpoints and games' starts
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
    pins: Pins = field(default_factory=Pins)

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
    if identity.bridge and not model.profile.radio:
        raise Problem(
            f"A {model.name} has no radio that Fritillus can use. Make a CoreS3 or a XIAO ESP32S3 "
            "Sense the bridge."
        )
    identity.pins.check(model)


def flash(
    drive: BoardDrive, identity: Identity, progress: Callable[[int], None] = lambda _: None
) -> list[str]:
    """Install and verify. Returns anything the builder should know. It is safe to run again."""
    check(drive.model, identity)
    root = drive.path
    try:
        progress(0)
        source = bundle.contents_for(drive.model.profile)
        files, compiling_notes = mpy_cross.compiled(source, drive.version)
        files[bundle.SETTINGS] = settings = _settings(drive, identity)
        wiring_notes = [] if identity.bridge else pins.review(drive.model, settings)
        changed = {name: data for name, data in files.items() if _held(root / name) != data}
        stale = _stale(root, files)
        journal_bytes = _check_room(root, changed, stale, max(0, _room(source) - _room(files)))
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
    notes += ignored_settings(drive.path) + wiring_notes + _radio_notes(drive, settings, identity)
    usual = journal_bytes == journal.FILE_BYTES and not wiring_of(drive.model, settings).screenless
    notes += [] if usual or identity.bridge else _capacity_notes(journal_bytes)
    return notes + compiling_notes


def _capacity_notes(journal_bytes: int) -> list[str]:
    held = (journal_bytes - journal.file_bytes(2 * slots.MOST_SLOTS)) // (2 * slots.SLOT_BYTES)
    throws = held // _SLOTS_A_THROW // 50 * 50
    note = f"Its journal holds about {throws:,} throws while the laptop is out of reach."
    return [note] * (throws > 0)


def _held(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _settings(drive: BoardDrive, identity: Identity) -> bytes:
    """The builder's own lines stay. A drive that is new to Fritillus gets our file above them."""
    text = settings_file.update(_held(drive.path / bundle.SETTINGS) or b"", {})
    theirs = settings_file.read(text)
    if "FRITILLUS_ROLE" not in theirs:
        ours = bundle.contents()[bundle.SETTINGS]
        if wiring_of(drive.model, b"").screenless:  # with no scenes, the heap has more need of it
            ours = settings_file.update(ours, {"CIRCUITPY_PYSTACK_SIZE": 3072})
        text = settings_file.update(ours, dict.fromkeys(theirs)) + text
    text = settings_file.for_quick_start(text, drive.model.profile)
    wiring = identity.pins.settings(drive.model)
    return settings_file.update(text, {**identity.settings(), **wiring})


def _stale(root: Path, files: dict[str, bytes]) -> list[Path]:
    """Modules of an earlier version, which the catalogue of games would otherwise still offer,
    those in the form that is not wanted now, and the companions that a Mac left with them."""
    ours = [root / name for name in (*files, "lib", bundle.PACKAGE, journal.FILE_NAME)]
    twins = [root / mpy_cross.twin_of(name) for name in files if name.startswith("lib/")]
    found = {*(root / bundle.PACKAGE).rglob("*"), *twins, *map(_companion, ours + twins)}
    return sorted(path for path in found - set(ours) if path.is_file())


def _companion(path: Path) -> Path:
    """Where macOS keeps a file's attributes on a FAT drive: 4 KiB, beside every file and folder."""
    return path.with_name(f"._{path.name}")


def _on_disk(size: int) -> int:
    return -(-size // _CLUSTER_BYTES) * _CLUSTER_BYTES


def _room(files: dict[str, bytes]) -> int:
    return sum(_on_disk(len(data)) for data in files.values())


def _check_room(root: Path, changed: dict[str, bytes], stale: list[Path], saved: int) -> int:
    """The size of the journal that is there, or of the largest that the drive has room for.

    What compiling has `saved` is kept free, since the next laptop may have no mpy-cross.
    """
    replaced = [root / name for name in (*changed, _UNFINISHED_JOURNAL) if (root / name).is_file()]
    room = shutil.disk_usage(root).free - _room(changed)
    room += sum(_on_disk(path.stat().st_size) for path in replaced + stale)
    if (root / journal.FILE_NAME).exists():
        size, short = (root / journal.FILE_NAME).stat().st_size, -room
    else:
        fitting = (room - saved - _RESERVE_BYTES - journal.file_bytes(0)) // (2 * slots.SLOT_BYTES)
        capacity = max(_FEWEST_SLOTS, fitting - fitting % _SLOTS_A_STEP)
        size = min(journal.file_bytes(capacity), journal.FILE_BYTES)
        short = size - room
    if short > 0:
        raise Problem(
            f"{root} needs {-(-short // 1024)} KiB more room. Delete other files from it, never "
            f"{journal.FILE_NAME}, empty the bin and try again."
        )
    return size


def _make_journal(root: Path, size: int, progress: Callable[[int], None]) -> list[str]:
    """Before anything else, so that it lies in one piece and shares no erase block with code."""
    path = root / journal.FILE_NAME
    if path.exists():
        if size >= journal.file_bytes(_FEWEST_SLOTS):
            return []
        return [
            f"{path} is too small for a journal, and was left as it is. "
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
    if not drive.model.profile.radio:
        return ["This board has no radio, so it is logged by cable."] if identity.key else []
    if values.get("CIRCUITPY_WIFI_SSID"):
        return [
            "Joining a Wi-Fi network takes the radio off the hall's channel. "
            f"Remove CIRCUITPY_WIFI_SSID from {drive.path / bundle.SETTINGS}."
        ]
    if identity.key or identity.bridge:
        unsure = "Its radio works only if it has PSRAM; `fritillus doctor` shows its memory."
        return [] if drive.model.profile.pins else [unsure]
    if values.get("FRITILLUS_KEY"):
        return ["It keeps the radio key that it had. Use --event to give it another event's."]
    return ["It has no radio key, so it is logged by cable. Use --event to give it one."]
