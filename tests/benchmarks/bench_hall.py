"""From a throw's record to the pages, with 16 tables and 100 watching phones.

The logger and its pages run in one process, as under `fritillus log`. Sixteen virtual tables in a
second process play Augustus over real serial ports, each throwing about every two seconds, several
times a ball's pace. A third holds 100 connections to the scoreboard's feed, and Chromium shows the
scoreboard itself. A record's delay starts at the logger's look at the ports before the one that
found it, so it includes the longest that the record can have waited there, and the commit.
It ends when a phone's connection has the whole update, or when Chromium has changed the page. All
is on loopback, so Wi-Fi is not included. Processor time is the logger's process during that play.
In a second run, every twentieth sync after a commit is made to take 0.4 s more; SQLite's own syncs,
at a checkpoint, are not slowed.
"""

import multiprocessing
import re
import selectors
import socket
import statistics
import tempfile
import threading
import time
from bisect import bisect_left
from collections import defaultdict, deque
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import sync_playwright

from fritillus_host import guest_lists, seating
from fritillus_host.ball import Ball
from fritillus_host.event.keeping import flusher
from fritillus_host.hall.network import LOOPBACK
from fritillus_host.hall.serving import open_site
from fritillus_host.logger.service import open_service
from fritillus_host.rehearsal.scenario import roman_guests
from tests.benchmarks.figure import Figure
from tests.support.ports import WiredHall
from tests.support.tools import need

TABLES, PHONES, SECONDS = 16, 100, 40
TILE = re.compile(rb'data-table=\\"(\d+)\\" data-seq=\\"(\d+)')
NOTE_CHANGES = """() => {
    window.seen = [];
    new MutationObserver(changes => {
        for (const { dataset } of changes.flatMap(change => [...change.addedNodes]))
            if (dataset?.seq) seen.push([+dataset.table, +dataset.seq, Date.now() / 1000]);
    }).observe(document.getElementById("tables"), { childList: true, subtree: true });
}"""


def play(pipe):
    with WiredHall() as wired:
        hall = wired.hall
        pipe.send([wired.table(number)[1] for number in range(1, TABLES + 1)])
        for place in hall.tables:
            hall.seat_guests(place, think_ms=(500, 2500))
        began = time.monotonic()
        while not pipe.poll(0.02):
            hall.step(int((time.monotonic() - began) * 1000) - hall.now_ms)


def log(pipe, path, urls, stall_s):
    """Sends its port once all tables are ready; then, when asked, each throw's time of arrival."""
    syncs_ms = []

    def timed_sync(descriptor, sync=flusher.sync):
        began = time.time()
        time.sleep(stall_s if len(syncs_ms) % 20 == 19 else 0)
        sync(descriptor)
        syncs_ms.append(1000 * (time.time() - began))

    flusher.sync = timed_sync
    with open_service(path, urls) as service, open_site(0) as site, site.showing(Ball(service)):
        event, looks, arrivals = service.logger.event, deque(maxlen=2), {}
        seating.import_plan(
            event, guest_lists.read_plan(roman_guests(range(1, TABLES + 1)).encode())
        )
        while sum(unit.ready for unit in service.health.units) < TABLES:
            service.step()
            time.sleep(0.01)

        def note_throws(tables):
            for station in service.logger.stations.values():
                referee = station.ledger.referee
                if referee.last and referee.setup.table in tables:
                    arrivals.setdefault((referee.setup.table, referee.last.seq), looks[0])

        service.each_step.append(lambda: looks.append(time.time()))
        service.logger.listeners.append(note_throws)
        pipe.send(site.server.port)
        threading.Thread(target=lambda: (pipe.recv(), service.stopping.set())).start()
        began, used_s = time.monotonic(), time.process_time()
        service.run()
        pipe.send((arrivals, syncs_ms, (time.process_time() - used_s) / (time.monotonic() - began)))


def watch(port, seconds):
    """For each phone, (table, seq, time) of every tile that it was sent."""
    with ExitStack() as stack, selectors.DefaultSelector() as selector:
        phones = [[] for _ in range(PHONES)]
        for seen in phones:
            line = stack.enter_context(socket.create_connection((LOOPBACK, port)))
            line.sendall(f"GET /live HTTP/1.1\r\nHost: localhost:{port}\r\n\r\n".encode())
            selector.register(line, selectors.EVENT_READ, (bytearray(), seen))
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            for key, _ in selector.select(0.1):
                unread, seen = key.data
                unread += key.fileobj.recv(1 << 20)
                now, end = time.time(), unread.rfind(b"\n\n") + 1
                seen += [(int(table), int(seq), now) for table, seq in TILE.findall(unread, 0, end)]
                del unread[:end]
    return phones


def delays_ms(arrivals, seen):
    """A throw that never reached the page raises IndexError."""
    tiles = defaultdict(list)
    for table, seq, at in seen:
        tiles[table].append((seq, at))
    return [
        1000 * (tiles[table][bisect_left(tiles[table], (seq, 0))][1] - arrived_at)
        for (table, seq), arrived_at in arrivals.items()
    ]


def percentile_99(values):
    return statistics.quantiles(values, n=100, method="inclusive")[98]


def start(stack, work, *arguments):
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=work, args=(theirs, *arguments))
    process.start()
    theirs.close()
    stack.callback(process.join)
    stack.callback(process.kill)
    return ours


def evening(stall_s):
    """Delays on the phones and in Chromium, the disk's times, and the share of a core."""
    with ExitStack() as stack:
        path = Path(stack.enter_context(tempfile.TemporaryDirectory()), "ball.db")
        chromium = stack.enter_context(sync_playwright()).chromium
        page = chromium.launch(executable_path=need("chromium")).new_page(reduced_motion="reduce")
        tables = start(stack, play)
        logger = start(stack, log, path, tables.recv(), stall_s)
        port = logger.recv()
        page.goto(f"http://{LOOPBACK}:{port}/")
        page.wait_for_selector(".tile")
        page.evaluate(NOTE_CHANGES)
        began = time.time()
        phones = watch(port, SECONDS)
        shown = page.evaluate("seen")
        logger.send("stop")
        arrivals, syncs_ms, share = logger.recv()
    # Phones connect in the first seconds, and the last throws are still on their way at the end.
    arrivals = {throw: at for throw, at in arrivals.items() if 3 < at - began < SECONDS - 2}
    on_phones = [delay for seen in phones for delay in delays_ms(arrivals, seen)]
    return on_phones, delays_ms(arrivals, shown), syncs_ms, share


def worst(name, delays, syncs_ms, basis="measured"):
    name, disk = f"{name}, 99th percentile", f"one sync: {percentile_99(syncs_ms):.0f} ms"
    return Figure(name, percentile_99(delays), "ms", basis, at_most=100, baseline=disk)


def figures():
    on_phones, in_chromium, syncs_ms, share = evening(stall_s=0)
    yield Figure("Throws timed", len(in_chromium), "throws")
    for name, delays in (("100 phones", on_phones), ("Chromium's page", in_chromium)):
        yield Figure(f"Record to {name}, median", statistics.median(delays), "ms")
        yield worst(f"Record to {name}", delays, syncs_ms)
    yield Figure("The logger and its pages meanwhile", 100 * share, "% of a core")
    on_phones, _, syncs_ms, _ = evening(stall_s=0.4)
    yield worst("Record to 100 phones with a stalling disk", on_phones, syncs_ms, "simulated")
