"""The table's journal: a ring of slots, kept twice in one file, that survives any power cut.

The flash has no wear levelling: writing one 512-byte sector erases the 4 KiB block around it, and
a cut just then loses the whole block. So the file is made once by the laptop and laid out as

    pad | header, slots (copy A) | pad | header, slots (copy B) | pad

The pads keep each copy's blocks away from the other copy and from the code. A record goes to A and
then to B, and A is not written again until B has caught up. So a record is safe as soon as it is
in A: whichever copy a cut may tear, the other holds it. Opening the journal finds the head by
bisection and mends the blocks around it before anything else is written.
"""

import struct

from fritillus.store import slots
from fritillus.store.slots import MOST_SLOTS, SLOT_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from fritillus.parts import Flash

VERSION = 1
FILE_NAME = "journal.bin"

_SECTOR_BYTES = 512
_PAD_BYTES = 4096
_PER_SECTOR = _SECTOR_BYTES // SLOT_BYTES
_BLANK = bytes(_SECTOR_BYTES)
_HEADER_SECTOR = -1
_HEADER = "<9sBI"  # magic, version, journal id
_MAGIC = b"FRITILLUS"
# How far from the head a cut can do damage: the longest record, and an erase block beyond it.
_REACH_SECTORS = (MOST_SLOTS * SLOT_BYTES + _PAD_BYTES) // _SECTOR_BYTES + 1


def file_bytes(capacity: int) -> int:
    """The size of a journal of so many slots."""
    return 3 * _PAD_BYTES + 2 * (_SECTOR_BYTES + capacity * SLOT_BYTES)


FILE_BYTES = file_bytes(18432)


class Unusable(Exception):
    """The file is not a journal that this release may write to."""


class Journal:
    def __init__(self, flash: "Flash", random: "Callable[[int], bytes]") -> None:
        self._flash = flash
        self._sectors = (flash.size - file_bytes(0)) // (2 * _SECTOR_BYTES)
        if self._sectors < 2 * _REACH_SECTORS:
            raise Unusable("Journal file too small")
        self.capacity = self._sectors * _PER_SECTOR
        first = _PAD_BYTES + _SECTOR_BYTES
        self._copies = (first, 2 * first + self._sectors * _SECTOR_BYTES)
        self._held: tuple[int | None, bytes] = (None, _BLANK)
        self._unmirrored: list[int] = []  # sectors that are in A and not yet in B
        self.id = self._read_id()
        self.head = self._find_head()  # the position of the next slot to be written
        self._mend()
        if not self.id:
            self._write_id(int.from_bytes(random(4), "little") or 1)
        self.released = self.oldest  # slots before this position may be written over

    @property
    def oldest(self) -> int:
        return max(0, self.head - self.capacity)

    @property
    def room(self) -> int:
        """How many slots can be written without losing one that the laptop lacks."""
        return self.capacity - (self.head - self.released)

    def release(self, position: int) -> None:
        self.released = max(self.released, min(position, self.head))

    def append(self, data: bytes, awaited: bool = False) -> None:
        """Store one record. Once this returns, no power cut can lose it.

        If guests have `awaited` it, they are spared copy B's erase, which is left to `mirror`.
        """
        count = slots.count(data)
        if count > self.room:
            raise ValueError("the journal has no room")
        self.mirror()
        done = 0
        while done < count:  # a sector at a time: a Pico has no room for a long record twice over
            sector, at = self._place(self.head + done)
            pieces = b"".join(slots.cut(data, self.head, done, (_SECTOR_BYTES - at) // SLOT_BYTES))
            before = self._read_sector(sector)
            self._write_first(sector, before[:at] + pieces + before[at + len(pieces) :])
            done += len(pieces) // SLOT_BYTES
        if not awaited:
            self.mirror()
        self.head += count

    def mirror(self) -> None:
        """Bring copy B up to date, if it is behind."""
        for sector in self._unmirrored:
            first, second = [copy + sector * _SECTOR_BYTES for copy in self._copies]
            self._flash.write(second, self._flash.read(first, _SECTOR_BYTES))
        self._unmirrored = []

    def slot(self, position: int) -> bytes:
        """The slot as stored. Whoever reads it checks it: see `slots.Gatherer`."""
        sector, at = self._place(position)
        return self._read_sector(sector)[at : at + SLOT_BYTES]

    def _place(self, position: int) -> tuple[int, int]:
        return position // _PER_SECTOR % self._sectors, position % _PER_SECTOR * SLOT_BYTES

    def _write_first(self, sector: int, content: bytes) -> None:
        self._flash.write(self._copies[0] + sector * _SECTOR_BYTES, content)
        self._held = (sector, content)
        self._unmirrored.append(sector)

    def _read_both(self, sector: int) -> list[bytes]:
        at = sector * _SECTOR_BYTES
        return [self._flash.read(copy + at, _SECTOR_BYTES) for copy in self._copies]

    def _read_sector(self, sector: int) -> bytes:
        if self._held[0] != sector:
            self._held = (sector, _merge(self._read_both(sector)))
        return self._held[1]

    def _read_id(self) -> int:
        header = self._read_sector(_HEADER_SECTOR)[:SLOT_BYTES]
        if slots.position_of(header) < 0:
            return 0
        magic, version, journal_id = struct.unpack_from(_HEADER, header, slots.DATA_AT)
        if (magic, version) != (_MAGIC, VERSION):
            raise Unusable("Journal is from a newer Fritillus")
        return int(journal_id)

    def _write_id(self, journal_id: int) -> None:
        header = slots.cut(struct.pack(_HEADER, _MAGIC, VERSION, journal_id), 0)[0]
        self._write_first(_HEADER_SECTOR, header + _BLANK[SLOT_BYTES:])
        self.mirror()
        self.id = journal_id

    def _find_head(self) -> int:
        lap_start = self._sector_start(0)
        if lap_start < 0:
            return 0
        low, high = 0, self._sectors  # `low` was written in this lap and `high` was not
        while high - low > 1:
            middle = (low + high) // 2
            if self._sector_start(middle) > lap_start:
                low = middle
            else:
                high = middle
        # A torn record may have left a hole with sound slots beyond it, and the last lap's within
        # it, which mislead the bisection. No position is used twice.
        head = position = lap_start + low * _PER_SECTOR
        while position < head + _PER_SECTOR + MOST_SLOTS:
            if slots.position_of(self.slot(position)) == position:
                head = position + 1
            position += 1
        return head

    def _sector_start(self, sector: int) -> int:
        """The position of the sector's first slot, told by the nearest sound slot; -1 if unused."""
        for ahead in range(min(_REACH_SECTORS, self._sectors - sector)):
            copies = self._read_both(sector + ahead)
            content = _merge(copies)
            for index in range(_PER_SECTOR):
                position = slots.position_of(content[index * SLOT_BYTES : (index + 1) * SLOT_BYTES])
                if position >= 0:
                    return position - index - ahead * _PER_SECTOR
            if copies[1] == _BLANK:
                break
        return -1

    def _mend(self) -> None:
        """Make the copies alike again, A first: if A lacks anything confirmed, only B has it."""
        centre = self._place(self.head)[0]
        near = range(centre - _REACH_SECTORS, centre + _REACH_SECTORS)
        damaged = []
        for sector in [_HEADER_SECTOR] + [sector % self._sectors for sector in near]:
            copies = self._read_both(sector)
            if copies[0] != copies[1]:
                damaged.append((sector, copies, _merge(copies)))
        for index, copy in enumerate(self._copies):
            for sector, copies, content in damaged:
                if copies[index] != content:
                    self._flash.write(copy + sector * _SECTOR_BYTES, content)


def _merge(copies: list[bytes]) -> bytes:
    """Slot by slot, the newer sound one of the two copies."""
    a, b = copies
    if a == b:
        return a
    merged = []
    for at in range(0, _SECTOR_BYTES, SLOT_BYTES):
        best, newest = _BLANK[:SLOT_BYTES], -1
        for copy in copies:
            slot = copy[at : at + SLOT_BYTES]
            position = slots.position_of(slot)
            if position > newest:
                best, newest = slot, position
        merged.append(best)
    return b"".join(merged)
