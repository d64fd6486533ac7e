"""The payload of each kind of frame. A reader ignores any bytes after those it knows."""

import struct

from fritillus.store.slots import SLOT_BYTES
from fritillus.wire.frames import Garbled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SLOTS_A_FRAME = 3
NO_EVENT = bytes(8)
CHANNELS = (1, 6, 11)  # the three that do not overlap

# What may be wrong with a unit, by bit. Only ever append.
TROUBLES = ("screen", "camera", "dice", "settings", "journal", "radio", "battery", "pins", "memory")

_HELLO = "<8s8sIB"  # nonce, event, journal id, length of the words that follow
_STATUS = "<HHIIIIH"  # table, boot, uptime_ms, oldest slot, head slot, last seq, troubles
_ACK = "<II"  # stored, wanted


class Hello:
    """A unit introduces itself. `event` tells the laptop which key to try; `journal` may be 0."""

    channel = 0  # that its radio is on; 0 if it has none, or one that it cannot move
    networks = b""  # from a bridge: how many loud Wi-Fi networks overlap each of `CHANNELS`

    def __init__(
        self, nonce: bytes, event: bytes, journal: int, role: str, board: str, version: str
    ) -> None:
        self.nonce = nonce
        self.event = event
        self.journal = journal
        self.role = role
        self.board = board
        self.version = version

    def pack(self) -> bytes:
        words = f"{self.role} {self.board} {self.version}".encode()
        head = struct.pack(_HELLO, self.nonce, self.event, self.journal, len(words))
        return head + words + bytes([self.channel]) + self.networks


def read_hello(payload: bytes) -> Hello:
    nonce, event, journal, length = _unpack(_HELLO, payload)
    rest = payload[struct.calcsize(_HELLO) :]
    words, radio = rest[:length], rest[length:]
    if not words or max(words) > 0x7E or words.count(b" ") != 2:
        raise Garbled("bad hello")
    role, board, version = words.decode().split(" ")
    hello = Hello(nonce, event, journal, role, board, version)
    if radio and radio[0] in CHANNELS:
        hello.channel, hello.networks = radio[0], radio[1 : 1 + len(CHANNELS)]
    return hello


class Status:
    """A table's heartbeat. Its uptime lets the laptop date the records of this boot."""

    def __init__(
        self, table: int, boot: int, uptime_ms: int, oldest: int, head: int, seq: int, troubles: int
    ) -> None:
        self.table = table
        self.boot = boot
        self.uptime_ms = uptime_ms
        self.oldest = oldest
        self.head = head
        self.seq = seq
        self.troubles = troubles

    def pack(self) -> bytes:
        clock = (self.table, self.boot & 0xFFFF, self.uptime_ms & 0xFFFFFFFF)
        return struct.pack(_STATUS, *(clock + (self.oldest, self.head, self.seq, self.troubles)))


def read_status(payload: bytes) -> Status:
    return Status(*_unpack(_STATUS, payload))


def pack_slots(oldest: int, position: int, slots: list[bytes]) -> bytes:
    """`oldest` tells the laptop not to wait for slots that have been written over."""
    return struct.pack("<II", oldest, position) + b"".join(slots)


def read_slots(payload: bytes) -> tuple[int, int, list[bytes]]:
    oldest, position = _unpack("<II", payload)
    starts = range(8, len(payload) - SLOT_BYTES + 1, SLOT_BYTES)
    return oldest, position, [payload[at : at + SLOT_BYTES] for at in starts]


def pack_ack(stored: int, wanted: int) -> bytes:
    """Slots before `stored` are on the laptop's disk; `wanted` is the next one to send."""
    return struct.pack(_ACK, stored, wanted)


def read_ack(payload: bytes) -> tuple[int, int]:
    stored, wanted = _unpack(_ACK, payload)
    return stored, wanted


def _unpack(layout: str, payload: bytes) -> "tuple[Any, ...]":
    if len(payload) < struct.calcsize(layout):
        raise Garbled("cut short")
    return struct.unpack_from(layout, payload)
