"""One unit's journal, as the logger follows it, whichever carriers it is heard on."""

from fritillus.store.slots import Gatherer
from fritillus.wire import frames, messages
from fritillus.wire.messages import Hello, Status
from fritillus_host.event import Event, boots
from fritillus_host.event.ingest.ledger import Ledger
from fritillus_host.logger.sessions import Caller

SILENT_S = 15.0  # no heartbeat for so long, and a table is stale
_CABLE_SILENT_S = 5.0
_HEARTBEAT_MS = 4000
_MOST_WAITING = 64  # frames
_UNDATED: tuple[int, float, float | None] = (-1, 0.0, None)  # boot, its start, the opening


class Station:
    def __init__(self, name: str, hello: Hello) -> None:
        self.name = name
        self.hello = hello
        self.status: Status | None = None
        self.heard_at = 0.0
        self.ledger: Ledger | None = None  # None until the file has a page for it
        self.fault = ""  # why its records could not be stored
        self._callers: dict[str, Caller] = {}
        self._gatherer = Gatherer(0)
        self._inbox: list[tuple[int, int, list[bytes]]] = []
        self._owed: dict[str, Caller] = {}
        self._began_at = 0.0
        self._dated = _UNDATED
        self._stored_before_boot = 0

    def caller(self, now: float) -> Caller | None:
        """The best way to reach it now."""
        for carrier, silent_s in (("cable", _CABLE_SILENT_S), ("radio", SILENT_S)):
            caller = self._callers.get(carrier)
            if caller and now - caller.heard_at < silent_s:
                return caller
        return None

    def hear(self, caller: Caller, frame: frames.Frame, wall: float) -> None:
        carrier = caller.route.carrier
        self._callers[carrier], self.hello, self.heard_at = caller, caller.hello, caller.heard_at
        if frame.kind == frames.STATUS:
            self.status = messages.read_status(frame.payload)
            self._began_at = wall - self.status.uptime_ms / 1000
        elif frame.kind == frames.SLOTS:
            self._inbox.append(messages.read_slots(frame.payload))
        else:
            return
        self._owed[carrier] = caller

    def has_news(self, opened_at: float | None) -> bool:
        if not self.hello.journal:
            return False
        return self.ledger is None or bool(self._inbox) or self._needs_dating(opened_at)

    def _needs_dating(self, opened_at: float | None) -> bool:
        boot, began_at, opening = self._dated
        jumped = abs(self._began_at - began_at) > boots.JUMP_S
        return self.status is not None and (
            jumped or (boot, opening) != (self.status.boot, opened_at)
        )

    def _date(self, event: Event, ledger: Ledger, status: Status) -> None:
        opened_at = event.opened_at
        if not self._needs_dating(opened_at):
            return
        if status.boot != self._dated[0]:
            self._stored_before_boot = ledger.stored
        self._dated = (status.boot, self._began_at, opened_at)
        boots.note_heard(event, ledger.id, status.boot, self._began_at)
        if opened_at is not None:
            # It is in the past, whatever a clock that has been put back may say.
            opened_ms = min(1000 * (opened_at - self._began_at), status.uptime_ms + _HEARTBEAT_MS)
            boots.note_opening(event, ledger.id, status.boot, opened_ms)

    @property
    def unsent(self) -> int:
        """Records that the unit has and the file has not."""
        stored = self.ledger.referee.seq if self.ledger else 0
        return max(0, self.status.seq - stored) if self.status else 0

    def store(self, event: Event, rehearsal: bool) -> None:
        """Write what has come. Call inside a transaction, and `forget()` if that fails."""
        if self.ledger is None:
            self.ledger = Ledger(event, self.name, rehearsal)
            self._gatherer = Gatherer(self.ledger.stored)
        ledger = self.ledger
        if self.status:
            self._date(event, ledger, self.status)
        for oldest, start, slots in self._inbox:
            if oldest > self._gatherer.wanted:
                self._gatherer = Gatherer(oldest)
            gatherer = self._gatherer
            for position, slot in enumerate(slots, start):
                if position == gatherer.wanted and (data := gatherer.add(slot)) is not None:
                    ledger.add(gatherer.wanted, data)
        self._inbox.clear()
        ledger.stored = self._gatherer.settled  # it may have passed over a torn record
        ledger.save()
        ledger.note_heard(event.clock.wall(), self.status.seq if self.status else 0)

    def wait(self) -> None:
        """Nothing can be stored just now. What does not fit here, the table will send again."""
        del self._inbox[_MOST_WAITING:]

    def forget(self) -> None:
        """Go back to what is in the file. Unacknowledged, the rest will be sent again."""
        self.ledger, self._dated, self._stored_before_boot = None, _UNDATED, 0
        self._inbox.clear()
        self._owed.clear()

    def acknowledge(self) -> None:
        """Call only after the commit: the table may now write over these records."""
        if self.ledger or not self.hello.journal:
            payload = messages.pack_ack(self._gatherer.settled, self._gatherer.wanted)
            for caller in self._owed.values():
                caller.send(frames.ACK, payload)
        self._owed.clear()

    @property
    def caught_up(self) -> bool:
        return bool(self.ledger and self.status and self._gatherer.wanted >= self.status.head)

    @property
    def gone_back(self) -> bool:
        """Its journal is shorter than what it once sent, as if replaced by an older copy."""
        return self.status is not None and self.status.head < self._stored_before_boot
