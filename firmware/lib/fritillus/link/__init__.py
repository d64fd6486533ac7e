"""The table's end of the link. It uploads the journal, takes orders, and never makes play wait.

    link.step()                      a little work; call it often
    link.carrier                     "cable", "radio", or "" with no laptop in reach
    link.troubles = ["screen"]       names from `messages.TROUBLES`, sent with each heartbeat
    link.requests                    what the laptop has asked for; pop each and act on it
    link.tell(message, data=b"")     send the laptop a message, with no promise that it arrives
    link.telling                     whether such a message is still on its way out

Requests and messages are the parcels of docs/protocol.md. A request may come twice, and `data` goes
only by cable. The code for all this is compiled once there may be a laptop to talk to, a piece at
a step, so that guests can play meanwhile.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from fritillus.link.exchange import Exchange
    from fritillus.parts import Chip
    from fritillus.play.recorder import Recorder

_PIECES = ("wire.messages", "link.call", "link.upload")
_NOISE_BYTES = 16  # for each carrier


class Link:
    def __init__(self, unit: "Chip", recorder: "Recorder | None", event: str, key: str) -> None:
        """`event` and `key` are the hex digits of settings.toml, checked; "" where not set."""
        self.requests: list[dict[str, Any]] = []
        self.troubles: list[str] = []
        self._unit, self._recorder, self._event, self._key = unit, recorder, event, key
        self._by_radio = bool(unit.radio and event and key)
        # Drawn now, so that the moment at which a laptop appears never disturbs the dice.
        self._noise = unit.random(_NOISE_BYTES * (bool(unit.cable) + self._by_radio))
        self._exchange: Exchange | None = None

    @property
    def carrier(self) -> str:
        return self._exchange.carrier if self._exchange else ""

    @property
    def telling(self) -> bool:
        return bool(self._exchange and self._exchange.telling)

    def tell(self, message: "dict[str, Any]", data: bytes = b"") -> None:
        if self._exchange:
            self._exchange.tell(message, data)

    def step(self) -> None:
        if self._exchange:
            self._exchange.step(self.troubles)
        elif self._by_radio or (self._unit.cable and self._unit.cable.connected):
            self._load()

    def _load(self) -> None:
        for piece in _PIECES:
            if "fritillus." + piece not in sys.modules:
                __import__("fritillus." + piece)
                return
        from fritillus.link.exchange import Exchange

        self._exchange = Exchange(
            self._unit, self._recorder, self._event, self._key, self._noise, self.requests
        )
