"""Stored journals sent to a logger as ready-made frames, so that only the logger is measured."""

import time
from contextlib import closing, contextmanager

from fritillus import __version__
from fritillus.wire import frames, lines, messages
from fritillus.wire.frames import TABLE, Frame, Session
from fritillus_host.event.keeping.copying import backups_of
from fritillus_host.event.keeping.file_guard import SAVE_EVERY_S, FileGuard
from fritillus_host.event.keeping.lock import LoggerLock
from fritillus_host.event.keeping.snapshots import Snapshots


class Sender:
    """One table: its handshake, and then its journal a frame at a time."""

    def __init__(self, clerk, key=None):
        recorder, self.key = clerk.recorder, key
        journal = recorder.journal
        self.unit = frames.unit_id(clerk.unit.chip_id)
        self.address = clerk.unit.chip_id if key else b""
        self.records = recorder.referee.seq
        self.slots = [journal.slot(position) for position in range(journal.head)]
        table, event = clerk.settings["table"], bytes.fromhex(clerk.settings["event"])
        self._hello = messages.Hello(self.unit, event, journal.id, "table", "memory", __version__)
        self._status = messages.Status(table, 1, clerk.uptime_ms, 0, journal.head, self.records, 0)

    def hello(self):
        self._session = Session(TABLE, self.unit, self.key, self.unit + frames.NO_NONCE)
        return self._line(frames.HELLO, self._hello.pack())

    def welcomed(self, nonce):
        self._session = Session(TABLE, self.unit, self.key, self.unit + nonce)
        return self._line(frames.STATUS, self._status.pack())

    def upload(self):
        for start in range(0, len(self.slots), messages.SLOTS_A_FRAME):
            slots = self.slots[start : start + messages.SLOTS_A_FRAME]
            yield self._line(frames.SLOTS, messages.pack_slots(0, start, slots))

    def _line(self, kind, payload):
        return lines.line(self._session.seal(kind, payload), self.address)


class ScriptedPort:
    """A cable or a bridge. Each step of the logger gets one window of frames from each sender."""

    def __init__(self, name, senders, window):
        self.name, self._senders, self._window = name, senders, window
        self._pending = b"".join(sender.hello() for sender in senders)
        self._answers, self._rounds = b"", []

    def read(self, most):
        if not self._pending and self._rounds:
            self._pending = self._rounds.pop()
        data, self._pending = self._pending[:most], self._pending[most:]
        return data

    def write(self, data):
        if not self._rounds:
            self._answers += data

    @property
    def answered(self):
        return bool(self._answers)

    @property
    def done(self):
        return not (self._pending or self._rounds)

    def prepare(self):
        """Call once the logger has answered the hellos."""
        welcomes = [Frame(packet) for _, packet in lines.LineReader().feed(self._answers)]
        nonces = {frame.unit: frame.payload for frame in welcomes}
        self._pending = b"".join(sender.welcomed(nonces[sender.unit]) for sender in self._senders)
        uploads = [list(sender.upload()) for sender in self._senders]
        starts = range(0, max(map(len, uploads)), self._window)
        self._rounds = [
            b"".join(line for upload in uploads for line in upload[start : start + self._window])
            for start in reversed(starts)
        ]


def connect(logger, ports):
    for port in ports:
        logger.attach(port)
    while not all(port.answered for port in ports):
        logger.step()
    for port in ports:
        port.prepare()


@contextmanager
def kept(event, threaded=False):
    """The guard of a real ball, once its first snapshot is taken."""
    with (
        closing(LoggerLock(event.path)) as lock,
        closing(
            FileGuard(event, lock, Snapshots(backups_of(event.path), SAVE_EVERY_S), threaded)
        ) as guard,
    ):
        guard.tend(time.monotonic())
        guard.wait_for_snapshots()
        yield guard


def drain(logger, ports, clock, guard=None):
    """Simulated time runs on, as the logger's limits on rates are not what is being measured."""
    while not all(port.done for port in ports):
        clock.now_ms += 50
        if guard:
            guard.tend(time.monotonic())
        logger.step()
