"""The two ways a packet travels. Neither ever waits: a packet that cannot go is not sent."""

from fritillus.wire.frames import unit_of
from fritillus.wire.lines import LineReader, line
from fritillus.wire.messages import CHANNELS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fritillus.parts import Cable, Radio

_READ_BYTES = 256  # a pass: few enough that answering them cannot hold up a press
_SKIPPED_A_PASS = 16
_SEARCH = (0, 1, 0, 2)  # hello by hello, how many channels on from the one where the bridge was


class CableCarrier:
    name = "cable"
    heartbeat_ms = 2000
    window_slots = 96

    def __init__(self, cable: "Cable") -> None:
        self._cable = cable
        self._reader = LineReader()
        self._unwritten = b""

    @property
    def usable(self) -> bool:
        return self._cable.connected

    def seek(self, unanswered: int) -> None:
        pass

    def ready(self) -> bool:
        """Finish writing the last line; True if there is none left."""
        if self._unwritten:
            self._unwritten = self._unwritten[self._cable.write(self._unwritten) :]
        return not self._unwritten

    def send(self, address: bytes, packet: bytes) -> bool:
        if not self.ready():
            return False
        self._unwritten = line(packet, address)
        self.ready()
        return True

    def receive(self) -> list[tuple[bytes, bytes]]:
        data = self._cable.read(_READ_BYTES)
        return self._reader.feed(data) if data else []


class RadioCarrier:
    name = "radio"
    heartbeat_ms = 4000  # forty tables share a bridge
    window_slots = 9  # forty windows fit the 32 KiB in which a bridge holds them
    usable = True

    def __init__(self, radio: "Radio", unit: bytes) -> None:
        self._radio = radio
        self._unit = unit
        self._home = 0

    def seek(self, unanswered: int) -> None:
        """Before a hello. The bridge may have moved, but a laptop that is restarting is likelier.

        Half of the tables set out a hello later, so that a hall is never all away at once.
        """
        if not unanswered:
            self._home = CHANNELS.index(self._radio.channel)
        step = max(0, unanswered - 1 - sum(self._unit) % 2)
        channel = CHANNELS[(self._home + _SEARCH[step % len(_SEARCH)]) % len(CHANNELS)]
        if channel != self._radio.channel:
            self._radio.tune(channel)

    def ready(self) -> bool:
        return True

    def send(self, address: bytes, packet: bytes) -> bool:
        return self._radio.send(address, packet)

    def receive(self) -> list[tuple[bytes, bytes]]:
        """Every table hears every other's hello, so those must cost next to nothing."""
        for _ in range(_SKIPPED_A_PASS):
            heard = self._radio.receive()
            if heard is None:
                break
            if unit_of(heard[1]) == self._unit:
                return [heard]
        return []
