"""Virtual tables behind real serial ports, for commands that run as real processes."""

import subprocess
import sys
import time
from contextlib import ExitStack

from fritillus_host.virtual import ports
from fritillus_host.virtual.hall import VirtualHall
from tests.support.probes import journal_of


class WiredHall(ExitStack):
    """The hall runs a few times faster than life, so that a real process can keep up with it."""

    def __init__(self, seed=1):
        super().__init__()
        self.hall = VirtualHall(seed)

    def table(self, number, settings=(), **options):
        place = self.hall.add_table({"FRITILLUS_TABLE": number} | dict(settings), **options)
        return place, self.plug(place)

    def plug(self, place, kind=ports.open_port):
        port = kind(place.unit.cable)
        self.callback(port.close)
        place.pump = port.pump
        return port.url

    def start(self, *arguments, **options):
        command = [sys.executable, "-m", "fritillus_host", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        process = self.enter_context(subprocess.Popen(command, **pipes | options))
        self.callback(process.kill)
        return process

    def until(self, condition, step_ms=40, pause_s=0.002):
        given_up_at = time.monotonic() + 90
        while not condition():
            assert time.monotonic() < given_up_at, "waited in vain"
            self.hall.step(step_ms)
            time.sleep(pause_s)

    def finish(self, process):
        """(exit status, standard output, standard error), with the tables running meanwhile."""
        self.until(lambda: process.poll() is not None)
        return process.returncode, *process.communicate()

    def all_acknowledged(self):
        journals = [journal_of(place) for place in self.hall.tables]
        return all(journal.released == journal.head for journal in journals)
