"""What portable code is given in place of a board: a plain file, a pipe, and the laptop's noise."""

import os
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from fritillus.store import journal
from fritillus_host.system.clock import Clock

if TYPE_CHECKING:
    from fritillus import parts

_PIPE_BYTES = 65_536


class JournalFile:
    def __init__(self, path: Path) -> None:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            unfinished = path.with_suffix(".new")
            unfinished.write_bytes(bytes(journal.FILE_BYTES))
            unfinished.replace(path)
        self._file = path.open("r+b", buffering=0)
        self.size = path.stat().st_size
        os.fsync(self._file.fileno())  # now, or the first throw would wait for the whole file

    def read(self, offset: int, count: int) -> bytes:
        self._file.seek(offset)
        return self._file.read(count)

    def write(self, offset: int, sectors: bytes | bytearray) -> None:
        self._file.seek(offset)
        self._file.write(sectors)
        os.fsync(self._file.fileno())

    def close(self) -> None:
        self._file.close()


class PipeEnd:
    """One end of a cable between two threads: a table's `Cable`, or the logger's `Port`."""

    connected = True

    def __init__(self, name: str, on_arrival: Callable[[], None]) -> None:
        self.name = name
        self.other = self
        self.carried = 0  # bytes, either way
        self._on_arrival = on_arrival
        self._waiting, self._lock = bytearray(), threading.Lock()

    def read(self, most: int) -> bytes:
        with self._lock:
            data = bytes(self._waiting[:most])
            del self._waiting[:most]
        self.carried += len(data)
        return data

    def write(self, data: bytes) -> int:
        other = self.other
        with other._lock:
            taken = data[: _PIPE_BYTES - len(other._waiting)]
            other._waiting += taken
        self.carried += len(taken)
        other._on_arrival()
        return len(taken)


def pipe(
    name: str, wake_table: Callable[[], None], wake_logger: Callable[[], None]
) -> tuple[PipeEnd, PipeEnd]:
    """The table's end and the logger's."""
    table, logger = PipeEnd(name, wake_table), PipeEnd(name, wake_logger)
    table.other, logger.other = logger, table
    return table, logger


class PlainChip:
    board = "phone"
    reset_cause = "power on"
    radio: "parts.Radio | None" = None

    def __init__(
        self,
        chip_id: bytes,
        settings: Mapping[str, str],
        clock: Clock,
        file: JournalFile | None = None,
        pipe: PipeEnd | None = None,
    ) -> None:
        self.chip_id = chip_id
        self.flash: parts.Flash | None = file
        self.pipe = pipe
        self.cable: parts.Cable | None = pipe
        self._settings = settings
        self._clock, self._began = clock, clock.steady()

    def camera(self) -> None:
        return None

    def vitals(self) -> dict[str, int | str]:
        return {}

    def now_ms(self) -> int:
        return int((self._clock.steady() - self._began) * 1000)

    def random(self, count: int) -> bytes:
        return os.urandom(count)

    def setting(self, name: str) -> str | None:
        return self._settings.get(name)
