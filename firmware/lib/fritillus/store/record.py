"""A record: one input to a table, as the journal stores it and the laptop receives it.

Throws and moves are packed so that each fits one journal slot. Every other body is JSON.
"""

import json
import struct

from fritillus.sources import NAMES as SOURCES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

BOOT = 1
CHECKPOINT = 2
SETUP = 3
EVENT = 4
START = 5
THROW = 6
MOVE = 7
JOIN = 8
STAND = 9
STOP = 10
VOID = 11
ADJUST = 12
TAKEOVER = 13
REFUSED = 14
DROPPED = 15
BELL = 16

ACTIONS = (THROW, MOVE)
_KNOWN = range(BOOT, BELL + 1)

_HEAD = "<IBHI"  # seq, kind, boot, uptime_ms
_ACTION = "<BBI"  # seat, source, digest
_HEAD_BYTES, _ACTION_BYTES = 11, 6


class Record:
    def __init__(
        self, seq: int, kind: int, boot: int, uptime_ms: int, body: "dict[str, Any]"
    ) -> None:
        self.seq = seq
        self.kind = kind
        self.boot = boot
        self.uptime_ms = uptime_ms
        self.body = body

    @property
    def is_action(self) -> bool:
        return self.kind in ACTIONS

    @property
    def amends_game(self) -> bool:
        """It changes the game in play, otherwise than by a throw or a move."""
        return self.kind in (JOIN, STAND, STOP, VOID, ADJUST, BELL)

    @property
    def holds_game(self) -> bool:
        """The game can be followed from here, with no earlier record."""
        return self.kind in (START, CHECKPOINT, TAKEOVER) or "start" in self.body


def encode(record: Record) -> bytes:
    kind, body = record.kind, record.body
    head = struct.pack(_HEAD, record.seq, kind, record.boot & 0xFFFF, record.uptime_ms & 0xFFFFFFFF)
    if kind not in ACTIONS:
        return head + to_json(body)
    action = bytes(body["action"]) if kind == THROW else body["action"].encode()
    source = SOURCES.index(body["source"])
    return head + struct.pack(_ACTION, body["seat"], source, body["digest"]) + action


def kind_of(data: bytes) -> int:
    return data[4] if len(data) >= _HEAD_BYTES else 0


def decode_head(data: bytes) -> Record:
    """The part of a record that every kind shares, with an empty body."""
    if len(data) < _HEAD_BYTES:
        raise ValueError("the record is cut short")
    seq, kind, boot, uptime_ms = struct.unpack_from(_HEAD, data)
    return Record(seq, kind, boot, uptime_ms, {})


def decode(data: bytes) -> Record:
    """Raises ValueError for a malformed record. A kind from a later release has an empty body."""
    record = decode_head(data)
    rest = data[_HEAD_BYTES:]
    if record.kind in ACTIONS:
        if len(rest) <= _ACTION_BYTES:
            raise ValueError("the record holds no action")
        seat, source, digest = struct.unpack_from(_ACTION, rest)
        action = rest[_ACTION_BYTES:]
        record.body = {
            "seat": seat,
            "source": SOURCES[source] if source < len(SOURCES) else "unknown",
            "digest": digest,
            "action": list(action) if record.kind == THROW else action.decode(),
        }
    elif record.kind in _KNOWN:
        record.body = from_json(rest)
    return record


def to_json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def from_json(data: bytes) -> "dict[str, Any]":
    try:
        value = json.loads(data.decode())
    except RuntimeError:  # what both interpreters raise for nesting too deep
        value = None
    if not isinstance(value, dict):
        raise ValueError("expected a JSON object")
    return value
