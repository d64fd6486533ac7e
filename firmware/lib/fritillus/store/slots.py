"""Slots: the 64-byte pieces in which records are stored and sent.

A slot's position counts every slot its journal has ever held, so it names the slot on the wire
and tells a fresh slot from last lap's. A record too long for one slot spans several.
"""

import struct
from binascii import crc32

SLOT_BYTES = 64
DATA_AT = 5
DATA_BYTES = 55
MOST_SLOTS = 64  # for one record

_FIRST, _LAST, _LENGTH = 0x80, 0x40, 0x3F
_CHECKED_BYTES = SLOT_BYTES - 4
_PADDING = bytes(DATA_BYTES)


def count(data: bytes) -> int:
    """How many slots it takes."""
    if len(data) > MOST_SLOTS * DATA_BYTES:
        raise ValueError("the record is too long for the journal")
    return -(-len(data) // DATA_BYTES)


def cut(data: bytes, position: int, first: int = 0, most: int = MOST_SLOTS) -> list[bytes]:
    """The slots that hold `data` from `position` on, or just so many of them from the `first`."""
    slots = []
    for index in range(first, min(first + most, count(data))):
        start = index * DATA_BYTES
        piece = data[start : start + DATA_BYTES]
        mark = len(piece)
        if start == 0:
            mark |= _FIRST
        if start + DATA_BYTES >= len(data):
            mark |= _LAST
        checked = struct.pack("<IB", position + index, mark) + piece + _PADDING[len(piece) :]
        slots.append(checked + struct.pack("<I", crc32(checked)))
    return slots


def position_of(slot: bytes) -> int:
    """The slot's position, or -1 if it is blank or damaged."""
    if slot[_CHECKED_BYTES:] != struct.pack("<I", crc32(slot[:_CHECKED_BYTES])):
        return -1
    return int.from_bytes(slot[:4], "little")


def opens_record(slot: bytes) -> bool:
    return slot[4] & _FIRST != 0


def data_of(slot: bytes) -> bytes:
    return slot[DATA_AT : DATA_AT + (slot[4] & _LENGTH)]


class Gatherer:
    """Joins consecutive slots into records, passing over any that a power cut left unfinished."""

    def __init__(self, position: int) -> None:
        self.wanted = position
        self._pieces: list[bytes] = []

    @property
    def settled(self) -> int:
        """Every slot before this position has been given out in a record, or passed over."""
        return self.wanted - len(self._pieces)

    def add(self, slot: bytes) -> bytes | None:
        """Take the slot at `wanted`; gives a record if this slot completes one."""
        sound = position_of(slot) == self.wanted
        self.wanted += 1
        if sound and opens_record(slot):
            self._pieces = []
        elif not (sound and 0 < len(self._pieces) < MOST_SLOTS):
            self._pieces = []
            return None
        self._pieces.append(data_of(slot))
        if not slot[4] & _LAST:
            return None
        pieces, self._pieces = self._pieces, []
        return b"".join(pieces)
