"""The logger.

Ingest: sixteen cabled tables' journals arrive as ready-made frames, a window at a time, and are
checked, replayed and committed with `synchronous=FULL`; the time is by the wall clock, and
includes the checkpoints and the snapshots. The baseline
reads the same records with `readline` and commits each line unchecked, with the same pragmas.
The next row has the syncs in a thread of their own, as at a ball, and waits for the last of them.
Upload: a virtual unit with a full journal, running the real firmware, is plugged by a pty into
`fritillus log` as a separate process. Idle: that process, pages and all, with sixteen such tables
at rest in real time, measured over 15 s; searching for ports is added from its own measurement.
"""

import io
import sqlite3
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

import psutil

from fritillus_host.event import Event
from fritillus_host.logger import serial_ports
from fritillus_host.logger.core import Logger
from fritillus_host.virtual.hall import VirtualHall
from tests.benchmarks.figure import Figure, cpu_seconds
from tests.support import uploads
from tests.support.ports import WiredHall
from tests.support.synthetic import Clerk

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def ingest_rate(path, threaded=False):
    clock = VirtualHall()
    with Event.open(path, create=True, clock=clock) as event, ExitStack() as stack:
        senders = [uploads.Sender(Clerk(number, event.id).play(2000)) for number in range(1, 17)]
        ports = [uploads.ScriptedPort(one.unit.hex(), [one], 32) for one in senders]
        guard = stack.enter_context(uploads.kept(event, threaded))
        flusher = guard.flusher
        logger = Logger(event, flusher=flusher)
        uploads.connect(logger, ports)
        started = time.perf_counter()
        uploads.drain(logger, ports, clock, guard)
        while flusher and flusher.safe < event.db.total_changes:
            time.sleep(0.001)
        seconds = time.perf_counter() - started
        records = [data for (data,) in event.db.execute("SELECT data FROM records")]
        assert len(records) == sum(sender.records for sender in senders)
        assert event.scalar("PRAGMA synchronous") == (1 if threaded else 2)
        assert not event.scalar("SELECT count(*) FROM flags")
    return len(records) / seconds, records


def plain_rate(path, records):
    port = io.BytesIO(b"".join(data.hex().encode() + b"\n" for data in records))
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE log(line)")
        started = time.perf_counter()
        while line := port.readline():
            db.execute("INSERT INTO log VALUES (?)", (line,))
            db.commit()
        return len(records) / (time.perf_counter() - started)


def upload_seconds(path):
    clerk = Clerk(1).fill()
    with WiredHall() as wired:
        place, url = wired.table(1)
        place.unit.power_off()
        place.unit.flash.poke(4096, bytes(clerk.flash.content[4096:-4096]))
        place.unit.power_on()
        journal = place.unit.app.recorder.journal
        wired.start("log", path, "--no-browser", "--http-port=0", "--port", url, **QUIET)
        wired.until(lambda: place.unit.app.link.carrier)
        started = time.perf_counter()
        while journal.released < clerk.recorder.journal.head:
            wired.hall.step(1)
            assert time.perf_counter() - started < 120
        return time.perf_counter() - started, clerk.recorder.referee.seq


def idle_share(path):
    with WiredHall() as wired:
        urls = [f"--port={wired.table(number)[1]}" for number in range(1, 17)]
        logger = psutil.Process(
            wired.start("log", path, "--no-browser", "--http-port=0", *urls, **QUIET).pid
        )
        wired.until(wired.all_acknowledged)
        _live(wired.hall, 4)
        before = sum(logger.cpu_times()[:2])
        _live(wired.hall, 15)
        assert all(place.unit.app.link.carrier for place in wired.hall.tables)
        used_s = sum(logger.cpu_times()[:2]) - before
    return used_s / 15 + cpu_seconds(serial_ports.find_boards) / serial_ports.SCAN_EVERY_S


def _live(hall, seconds):
    last = started = time.perf_counter()
    while last - started < seconds:
        time.sleep(0.02)
        ms = int((time.perf_counter() - last) * 1000)
        last += ms / 1000
        hall.step(ms)


def figures():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        rate, records = ingest_rate(folder / "ingest.db")
        plain = f"{plain_rate(folder / 'plain.db', records[:3000]):,.0f} a second, unchecked"
        yield Figure("Ingest, checked", rate, "records a second", at_least=5000, baseline=plain)
        rate, _ = ingest_rate(folder / "threaded.db", threaded=True)
        yield Figure("Ingest, synced in a thread", rate, "records a second", at_least=5000)
        seconds, count = upload_seconds(folder / "upload.db")
        yield Figure(f"A full journal ({count:,} records) over a pty", seconds, "s", at_most=10)
        yield Figure("Idle with 16 tables", 100 * idle_share(folder / "idle.db"), "% of a core",
                     at_most=3)  # fmt: skip
