"""The link at work: a call on each carrier, heartbeats, the upload, and parcels both ways."""

from binascii import hexlify, unhexlify

from fritillus import __version__
from fritillus.link.call import Call
from fritillus.link.carriers import CableCarrier, RadioCarrier
from fritillus.link.upload import Upload
from fritillus.wire import frames, messages, parcels
from fritillus.wire.frames import Frame, Garbled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from fritillus.parts import Chip
    from fritillus.play.recorder import Recorder

_MOST_WAITING = 4  # requests, and messages to tell
_BY_CABLE_ONLY = ("key", "maintenance")


class Exchange:
    def __init__(
        self,
        unit: "Chip",
        recorder: "Recorder | None",
        event: str,
        key: str,
        noise: bytes,
        requests: "list[dict[str, Any]]",
    ) -> None:
        self._noise, self._requests = noise, requests
        self._unit, self._recorder = unit, recorder
        self._event, self._key = event, key
        self._upload = Upload(recorder.journal) if recorder else None
        if recorder:  # a unit that is short of memory has none, nor room for this code
            from fritillus.play.orders import obey

            self._obey = obey
        self._outbox: list[tuple[bool, Iterator[bytes]]] = []
        self._calls: list[Call] = []
        self._best: Call | None = None
        if unit.cable:
            self._add(CableCarrier(unit.cable), None)
        if unit.radio and event and key:
            self._add(RadioCarrier(unit.radio, frames.unit_id(unit.chip_id)), unhexlify(key))

    def _add(self, carrier: CableCarrier | RadioCarrier, key: bytes | None) -> None:
        unit, recorder = self._unit, self._recorder
        event = unhexlify(self._event) if self._event else messages.NO_EVENT
        journal, boot = (recorder.journal.id, recorder.boot) if recorder else (0, 0)
        hello = messages.Hello(b"", event, journal, "table", unit.board, __version__)
        hello.channel = unit.radio.channel if unit.radio else 0
        # The boot count keeps nonces fresh even if the noise source has stuck.
        seed = (
            self._noise
            + f"{carrier.name} {hexlify(unit.chip_id).decode()} {journal} {boot}".encode()
        )
        self._calls.append(Call(carrier, frames.unit_id(unit.chip_id), key, hello, seed))

    @property
    def carrier(self) -> str:
        return self._best.carrier.name if self._best else ""

    @property
    def telling(self) -> bool:
        return bool(self._outbox)

    def tell(self, message: "dict[str, Any]", data: bytes = b"") -> None:
        if self.carrier and (not data or self.carrier == "cable"):
            size = parcels.CABLE_PART_BYTES if data else parcels.RADIO_PART_BYTES
            cable_only = bool(data) or message["is"] == "key"
            waiting = self._outbox[1 - _MOST_WAITING :]
            self._outbox = waiting + [(cable_only, parcels.parts(message, data, size))]

    def step(self, troubles: list[str]) -> None:
        now_ms = self._unit.now_ms()
        best = None
        for call in self._calls:
            for frame in call.receive(now_ms):
                try:
                    self._take(call, frame, now_ms)
                except Garbled:
                    pass
            if call.open:
                best = best or call
                if now_ms >= call.beat_due_ms:
                    period_ms = call.carrier.heartbeat_ms
                    call.beat(now_ms, frames.STATUS, self._status(now_ms, troubles), period_ms)
        if best is not self._best:
            self._best = best
            if self._upload:
                self._upload.restart()
        # A heartbeat that is still due goes first: unanswered, the session would lapse.
        if best is None or now_ms >= best.beat_due_ms or not best.carrier.ready():
            return
        if not (self._upload and self._upload.step(best, now_ms)) and self._outbox:
            self._send_part(best)

    def _status(self, now_ms: int, names: list[str]) -> bytes:
        troubles = sum([1 << messages.TROUBLES.index(name) for name in set(names)])
        recorder = self._recorder
        if recorder is None:
            return messages.Status(0, 0, now_ms, 0, 0, 0, troubles).pack()
        journal, referee = recorder.journal, recorder.referee
        table, oldest, head = referee.setup.table, journal.oldest, journal.head
        return messages.Status(
            table, recorder.boot, now_ms, oldest, head, referee.seq, troubles
        ).pack()

    def _send_part(self, call: Call) -> None:
        cable_only, parts = self._outbox[0]
        if not cable_only or call.carrier.name == "cable":
            for part in parts:
                call.send(frames.PART, part)
                return
        self._outbox.pop(0)

    def _take(self, call: Call, frame: Frame, now_ms: int) -> None:
        if frame.kind == frames.ACK and self._upload:
            stored, wanted = messages.read_ack(frame.payload)
            self._upload.acknowledge(stored, wanted, now_ms, call is self._best)
        elif frame.kind == frames.PART:
            parcel = call.unpacker.add(frame.payload)
            if parcel:
                self._answer(call, parcel[0])

    def _answer(self, call: Call, request: "dict[str, Any]") -> None:
        asked = request.get("is")
        if asked in _BY_CABLE_ONLY and call.carrier.name != "cable":
            return
        if asked == "order":
            if self._recorder:
                self._obey(self._recorder, request)
        elif asked == "key":
            # Lets a laptop that lost its file find the radio again. Whoever can plug in a cable
            # could as well read the key from the drive.
            self.tell({"is": "key", "event": self._event, "key": self._key})
        else:
            self._requests[:] = self._requests[1 - _MOST_WAITING :] + [request]
