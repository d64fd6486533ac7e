"""os and open(). In play only the journal may be written, and only in place."""

import errno
import functools
import io
import stat
from types import SimpleNamespace

from fritillus.store import journal
from fritillus_host.flashing import bundle, settings_file
from fritillus_host.virtual.flash import Flash
from fritillus_host.virtual.halts import Misuse
from fritillus_host.virtual.hardware import Hardware

_read_settings = functools.lru_cache(maxsize=256)(settings_file.read)


class JournalFile:
    __slots__ = ("_flash", "_place")

    def __init__(self, flash: Flash) -> None:
        self._flash = flash
        self._place = 0

    def seek(self, offset: int, /) -> int:
        if not 0 <= offset <= self._flash.size:
            raise Misuse("seeking past the end grows the file")
        self._place = offset
        return offset

    def read(self, count: int, /) -> bytes:
        data = self._flash.read(self._place, count)
        self._place += len(data)
        return data

    def write(self, data: bytes | bytearray, /) -> int:
        self._flash.write(self._place, bytes(data))
        self._place += len(data)
        return len(data)

    def flush(self) -> None:
        raise Misuse("flush() and close() rewrite the directory, where a power cut loses code")

    close = flush


def open_file(hardware: Hardware, path: str, mode: str = "r") -> object:
    name = path.strip("/")
    if mode not in ("r", "rb"):
        if "drive" in hardware.usb:
            raise OSError(errno.EROFS, "Read-only filesystem")
        if (name, mode) != (journal.FILE_NAME, "r+b"):
            raise Misuse("only the journal is safe to write, and only in place")
        if hardware.flash.size:
            return JournalFile(hardware.flash)
    if name not in hardware.drive.files:
        raise _missing()
    data = hardware.drive.files[name]
    return io.BytesIO(data) if mode == "rb" else io.StringIO(data.decode())


def _missing() -> OSError:
    return OSError(errno.ENOENT, "No such file/directory")


def os(hardware: Hardware) -> SimpleNamespace:
    drive = hardware.drive

    def getenv(key: str, default: str | None = None) -> str | None:
        value = _read_settings(drive.files.get(bundle.SETTINGS, b"")).get(key)
        return default if value is None else value.decode()

    def listdir(path: str, /) -> list[str]:
        if names := drive.names_in(path.strip("/")):
            return names
        raise _missing()

    def status(path: str, /) -> tuple[int, ...]:
        name = path.strip("/")
        if name == journal.FILE_NAME and hardware.flash.size:
            kind, size = stat.S_IFREG, hardware.flash.size
        elif name in drive.files:
            kind, size = stat.S_IFREG, len(drive.files[name])
        elif drive.names_in(name):
            kind, size = stat.S_IFDIR, 0
        else:
            raise _missing()
        return (kind, 0, 0, 0, 0, 0, size, 0, 0, 0)

    def urandom(count: int, /) -> bytes:
        # Without PSRAM there is no room for the radio, and its oscillator's noise has to do.
        has_radio = hardware.board.esp32 and hardware.board.heap_bytes > 1_000_000
        if has_radio and (hardware.wifi_sleeps or not hardware.wifi_on):
            raise Misuse("an ESP32-S3 has true noise only while its radio is awake")
        return hardware.noise.take(count)

    return SimpleNamespace(
        getenv=getenv,
        listdir=listdir,
        sep="/",
        stat=status,
        sync=hardware.flash.sync,
        urandom=urandom,
    )
