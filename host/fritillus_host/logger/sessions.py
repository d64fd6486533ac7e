"""Shakes hands with units, and lets in only the frames of a session that it granted.

Anyone can replay a hello, so a welcome opens nothing by itself. It is an offer, which becomes the
unit's session when a frame comes back under the laptop's fresh nonce.
"""

import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from fritillus.wire import frames, messages, parcels
from fritillus.wire.frames import LAPTOP, NO_NONCE, NONCE_BYTES, Frame, Session
from fritillus.wire.messages import Hello
from fritillus_host.event.journals import name_for
from fritillus_host.logger.wires import Route, Wire

PHOTO_PARTS = 450  # a grey 640 x 480 frame
_MOST_OFFERS = 4  # to one unit on one carrier
_MOST_UNITS = 2048
_WHO_EVERY_S = 1.0


@dataclass
class Caller:
    """A unit's session on one carrier."""

    hello: Hello
    session: Session
    route: Route
    heard_at: float = 0.0
    unpacker: parcels.Unpacker = field(default_factory=lambda: parcels.Unpacker(PHOTO_PARTS))

    @property
    def name(self) -> str:
        """Its journal's name in the event file."""
        return name_for(self.session.unit, self.hello.journal)

    def send(self, kind: int, payload: bytes) -> None:
        self.route.send(self.session.seal(kind, payload))

    def tell(self, message: dict[str, Any]) -> None:
        for part in parcels.parts(message):
            self.send(frames.PART, part)


@dataclass(frozen=True)
class Overheard:
    """Something heard on a port that is not a table of ours."""

    port: str
    heard_at: float
    hello: Hello | None = None
    version: int = frames.VERSION


class Sessions:
    def __init__(self, key_for: Callable[[str], bytes | None]) -> None:
        self._key_for = key_for
        self._callers: dict[tuple[bytes, str], Caller] = {}
        self._offers: dict[tuple[bytes, str], list[Caller]] = {}
        self._asked_at: dict[str, float] = {}
        self.channel = 0  # that bridges are to be on; 0 leaves them where they are
        self.bridges: dict[str, Overheard] = {}  # by port
        self.foreign_units: dict[str, Overheard] = {}  # units with a key that is not ours, by port
        self.other_versions: dict[str, Overheard] = {}  # by port

    def hear(self, wire: Wire, now: float) -> Iterator[tuple[Caller, Frame]]:
        """The frames that have come on this wire and can be believed."""
        for address, packet in wire.receive(now):
            route = Route(wire, address)
            try:
                frame = Frame(packet)
                wire.heard_at = now
                caller = self._admit(route, frame, now)
            except frames.OtherVersion as other:
                wire.heard_at = now
                name = wire.port.name + (" (by radio)" if address else "")
                self.other_versions[name] = Overheard(name, now, version=other.version)
                continue
            except frames.Garbled:
                continue
            if caller:
                caller.route, caller.heard_at = route, now
                yield caller, frame

    def _admit(self, route: Route, frame: Frame, now: float) -> Caller | None:
        if frame.kind == frames.HELLO:
            self._greet(route, frame, now)
            return None
        who = (frame.unit, route.carrier)
        if (caller := self._callers.get(who)) and caller.session.accepts(frame):
            return caller
        for offer in self._offers.get(who, ()):
            if offer.session.accepts(frame):
                self._callers[who] = offer
                del self._offers[who]
                return offer
        if not route.address and (caller is None or frame.tag != caller.session.nonces):
            self._ask_who(route, frame.unit, now)
        return None

    def _greet(self, route: Route, frame: Frame, now: float) -> None:
        hello, port = messages.read_hello(frame.payload), route.wire.port.name
        if hello.role != "table":
            if not route.address:
                self.bridges[port] = Overheard(port, now, hello)
                if self.channel and hello.channel not in (0, self.channel):
                    route.send(_unsigned(frame.unit, frames.TUNE, bytes([self.channel])))
            return
        key = self._key_for(hello.event.hex()) if route.address else None
        greeting = Session(LAPTOP, frame.unit, key, hello.nonce + NO_NONCE)
        if (route.address and key is None) or not greeting.accepts(frame):
            self.foreign_units[port] = Overheard(port, now, hello)
            return
        who = (frame.unit, route.carrier)
        if who not in self._offers and len(self._offers) >= _MOST_UNITS:
            del self._offers[next(iter(self._offers))]
        offers = self._offers.setdefault(who, [])
        offer = next((offer for offer in offers if offer.hello.nonce == hello.nonce), None)
        if offer is None:
            nonces = hello.nonce + secrets.token_bytes(NONCE_BYTES)
            offer = Caller(hello, Session(LAPTOP, frame.unit, key, nonces), route)
            offers[:] = [*offers[1 - _MOST_OFFERS :], offer]
        # Every bridge that heard the hello answers, and the table stays with the first it hears.
        offer.route = route
        offer.send(frames.WELCOME, offer.session.nonces[NONCE_BYTES:])

    def _ask_who(self, route: Route, unit: bytes, now: float) -> None:
        """The unit is still talking to an earlier logger: spare it the wait for a time-out."""
        port = route.wire.port.name
        if now >= self._asked_at.get(port, now - _WHO_EVERY_S) + _WHO_EVERY_S:
            self._asked_at[port] = now
            route.send(_unsigned(unit, frames.WHO))


def _unsigned(unit: bytes, kind: int, payload: bytes = b"") -> bytes:
    """A frame outside any session, which only a cable vouches for."""
    return Session(LAPTOP, unit, None, 2 * NO_NONCE).seal(kind, payload)
