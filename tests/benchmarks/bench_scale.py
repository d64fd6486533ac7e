"""Ten times the ball.

160 tables with 960 named guests make 500,000 throws of Augustus, in eight heats of 60 laps and then
in free play. They reach the logger as signed radio frames through four bridges. The baseline is the
same with 16 tables, 96 guests and 50,000 throws. Each job's processor time a throw is compared. The
large job runs once and the small one ten times, in two processes that take turns of 0.1 s, so that
a slow spell on the machine falls on both alike. Export is to CSV. Then `fritillus log` is started
on the large file as a separate process, with 160 virtual units behind four virtual bridges on ptys.
Resuming runs from its launch to the first acknowledgement; memory is its peak once every table has
caught up and played on.
"""

import gc
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import psutil

from fritillus_host import guest_lists, seating
from fritillus_host.ball import programme
from fritillus_host.event import Event
from fritillus_host.event.ingest.verify import verify
from fritillus_host.logger.core import Logger
from fritillus_host.rehearsal.scenario import roman_guests
from fritillus_host.results import export, report
from fritillus_host.virtual.hall import VirtualHall
from tests.benchmarks.figure import Figure, cpu_seconds
from tests.benchmarks.turns import in_turns
from tests.support import uploads
from tests.support.ports import WiredHall
from tests.support.synthetic import Clerk

THROWS_A_TABLE = 3125
SLOTS = 6000
SMALL_RUNS = 10


def clerks_for(event, tables):
    numbers = list(range(1, tables + 1))
    seating.import_plan(event, guest_lists.read_plan(roman_guests(numbers).encode(), "plan.csv"))
    seated = {number: [] for number in numbers}
    for guest in seating.guests(event):
        seated[guest.table].append([guest.id, guest.label])
    programme.plan(event, [programme.heat_of("augustus", {}, 72, 60)] * 9, 6)
    told = programme.start(event, 1).for_tables()
    return [
        Clerk(number, event.id, guests=seated[number], slots=SLOTS, told=told).play(THROWS_A_TABLE)
        for number in numbers
    ]


class Evening:
    """Each job gives its processor time in microseconds a throw."""

    def __init__(self, path, tables):
        self.path, self._throws = path, tables * THROWS_A_TABLE
        self._blank = path.with_suffix(".blank")
        with Event.open(self._blank, create=True) as event:
            self.clerks = clerks_for(event, tables)
            key = bytes.fromhex(event.key)
        self._senders = [uploads.Sender(clerk, key) for clerk in self.clerks]

    def ingest(self):
        shutil.copyfile(self._blank, self.path)
        clock = VirtualHall()
        with Event.open(self.path, clock=clock) as event, uploads.kept(event) as guard:
            logger = Logger(event)
            ports = [uploads.ScriptedPort(str(at), self._senders[at::4], 4) for at in range(4)]
            uploads.connect(logger, ports)
            gc.freeze()  # the tables' objects are no part of the logger's load
            return self._timed(lambda: uploads.drain(logger, ports, clock, guard))

    def verify(self):
        def replay():
            found = verify(event)
            assert (found.throws, found.faults) == (self._throws, [])

        with Event.open(self.path) as event:
            return self._timed(replay)

    def export(self):
        with Event.open(self.path) as event, open(os.devnull, "wb") as nowhere:
            return self._timed(lambda: export.write(event, nowhere, "csv"))

    def report(self):
        with Event.open(self.path) as event:
            return self._timed(lambda: report.report_html(event))

    def _timed(self, work):
        return 1e6 * cpu_seconds(work, 1) / self._throws


def growth(job, small, large):
    job(small)  # so that neither pays for imports
    us, small_us = in_turns(
        lambda: job(large), lambda: statistics.mean(job(small) for _ in range(SMALL_RUNS))
    )
    name = f"{job.__name__.capitalize()}: growth in time a throw"
    baseline = f"{us:.1f} µs against {small_us:.1f} µs"
    return Figure(name, 100 * (us / small_us - 1), "%", at_most=10, baseline=baseline)


def resume(path, clerks):
    with Event.open(path) as event:
        identity = {"FRITILLUS_EVENT": event.id, "FRITILLUS_KEY": event.key}
    with WiredHall() as wired:
        hall = wired.hall
        urls = [f"--port={wired.plug(hall.add_bridge())}" for _ in range(4)]
        for clerk in clerks:
            settings = identity | {"FRITILLUS_TABLE": clerk.settings["table"]}
            place = hall.add_table(
                settings, chip_id=clerk.unit.chip_id, journal_bytes=clerk.flash.size
            )
            place.unit.power_off()
            place.unit.flash.poke(4096, bytes(clerk.flash.content[4096:-4096]))
            place.unit.power_on()
        hall.spread_over_bridges()
        journals = [place.unit.app.recorder.journal for place in hall.tables]
        started = time.perf_counter()
        logger = wired.start(
            "log", path, "--no-browser", "--http-port=0", *urls, stderr=subprocess.DEVNULL
        )
        wired.until(lambda: any(journal.released for journal in journals), pause_s=0.01)
        seconds = time.perf_counter() - started
        parties = [hall.seat_guests(place, 5) for place in hall.tables]
        process, peak = psutil.Process(logger.pid), 0

        def played_on():
            nonlocal peak
            peak = max(peak, process.memory_info().rss)
            return all(party.done for party in parties) and wired.all_acknowledged()

        wired.until(played_on, pause_s=0.02)
    return seconds, peak / 1e6


def figures():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        small, large = Evening(folder / "small.db", 16), Evening(folder / "large.db", 160)
        for job in (Evening.ingest, Evening.verify, Evening.export, Evening.report):
            yield growth(job, small, large)
        yield Figure("The event file", large.path.stat().st_size / 1e6, "MB")
        seconds, megabytes = resume(large.path, large.clerks)
        yield Figure("Resuming the logger", seconds, "s", at_most=3)
        yield Figure("Its peak memory", megabytes, "MB", at_most=200)
