"""The journal's file on the CIRCUITPY drive."""

import os

from fritillus.board.usb import JOURNAL

_SECTOR_BYTES = 512


class Flash:
    """Keep this for good: closing the file, as the collector would, rewrites the directory."""

    def __init__(self) -> None:
        self.size = os.stat(JOURNAL)[6]
        self._file = open(JOURNAL, "r+b")

    def read(self, offset: int, count: int) -> bytes:
        self._file.seek(min(offset, self.size))  # a seek past the end would grow the file
        return self._file.read(count)

    def write(self, offset: int, sectors: bytes | bytearray) -> None:
        end = offset + len(sectors)
        if offset % _SECTOR_BYTES or end % _SECTOR_BYTES or not 0 <= offset <= end <= self.size:
            raise ValueError("not whole sectors of the journal")
        self._file.seek(offset)
        self._file.write(sectors)
        os.sync()  # unlike flush(), this leaves the directory's erase block alone
