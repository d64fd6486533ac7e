"""A virtual unit's CIRCUITPY drive: in memory, or a folder that outlives the process."""

import functools
from pathlib import Path

from fritillus.board.profiles import profile_of
from fritillus.store import journal
from fritillus_host.flashing import boot_out, bundle, settings_file
from fritillus_host.virtual.boards import Board

_read_settings = functools.lru_cache(maxsize=256)(settings_file.read)


@functools.lru_cache(maxsize=16)
def _firmware_for(board_id: str, esp32: bool, _contents: object) -> dict[str, bytes]:
    """As `flash` would give it. The cache must notice when the user's own games change."""
    profile = profile_of(board_id, esp32)
    files = bundle.contents_for(profile)
    return files | {bundle.SETTINGS: settings_file.for_quick_start(files[bundle.SETTINGS], profile)}


class Drive:
    """A folder with a code.py is run as it stands. Any other just keeps the journal and chip id."""

    def __init__(
        self, folder: Path | None, settings: settings_file.Values, journal_bytes: int, board: Board
    ) -> None:
        self.folder = folder
        self.journal_path = folder / journal.FILE_NAME if folder else None
        self.files: dict[str, bytes]  # all but the journal, by path; edit them before power-up
        if folder and (folder / "code.py").is_file():
            self.read_again()
        else:
            self.files = dict(
                _firmware_for(board.id, board.esp32, tuple(bundle.contents().items()))
            )
            if self.journal_path and not self.journal_path.exists():
                self.journal_path.parent.mkdir(parents=True, exist_ok=True)
                self.journal_path.write_bytes(bytes(journal_bytes))
        if self.journal_path:
            journal_bytes = self.journal_path.stat().st_size if self.journal_path.exists() else 0
        self.journal_bytes = journal_bytes
        if settings:
            self.change_settings(settings)

    def read_again(self) -> None:
        """Take up what a laptop has written to the folder."""
        if self.folder and (self.folder / "code.py").is_file():
            self.files = {
                path.relative_to(self.folder).as_posix(): path.read_bytes()
                for path in self.folder.rglob("*")
                if path.is_file() and path != self.journal_path
            }

    def setting(self, name: str) -> str | None:
        value = _read_settings(self.files.get(bundle.SETTINGS, b"")).get(name)
        return None if value is None else value.decode(errors="replace")

    def change_settings(self, settings: settings_file.Values) -> None:
        before = self.files.get(bundle.SETTINGS, b"")
        self.files[bundle.SETTINGS] = settings_file.update(before, settings)

    def known_chip_id(self) -> bytes | None:
        return boot_out.chip_id(self.folder) if self.folder else None

    def introduce(self, board: Board, chip_id: bytes) -> None:
        """Write boot_out.txt, as CircuitPython does at its first start."""
        if self.folder and not (self.folder / boot_out.FILE_NAME).exists():
            version = ".".join(map(str, board.circuitpython))
            (self.folder / boot_out.FILE_NAME).write_bytes(
                f"Adafruit CircuitPython {version} on a virtual board; {board.name}\r\n"
                f"Board ID:{board.id}\r\nUID:{chip_id.hex().upper()}\r\n".encode()
            )

    def names_in(self, folder: str) -> list[str]:
        prefix = f"{folder}/" if folder else ""
        inside = (path.removeprefix(prefix) for path in self.files if path.startswith(prefix))
        # FAT lists in order of creation, so nothing may count on the alphabet.
        return sorted({path.partition("/")[0] for path in inside}, reverse=True)
