"""A ball as `fritillus log` holds it, with its guard and its desk, but with no pages."""

from contextlib import ExitStack, closing

from fritillus_host.ball import running
from fritillus_host.event.keeping.copying import backups_of
from fritillus_host.event.keeping.snapshots import Snapshots, newest_first
from fritillus_host.logger.service import open_service
from tests.support.hall import STEP_MS, Ball


def take_snapshot(event):
    """As a logger does when it starts."""
    Snapshots(backups_of(event.path), 0).take(event)


def snapshots_of(path):
    return newest_first(backups_of(path))


class RunningBall(Ball):
    """`evening` is what the desk's actions take."""

    def __init__(self, path):
        self._running = ExitStack()
        super().__init__(path)

    def start_logger(self, path=None):
        self.stop_logger()
        self.path = path or self.path
        service = open_service(self.path, find=list, clock=self.hall)
        self.service = self._running.enter_context(service)
        self.evening = self._running.enter_context(closing(running.Ball(self.service)))
        self.logger, self.event = self.service.logger, self.service.logger.event
        for port in self.ports.values():
            self.logger.attach(port)

    def stop_logger(self):
        self._running.close()
        self.logger = None

    def step(self):
        self.hall.step(STEP_MS)
        self.service.step()

    @property
    def notices(self):
        return " ".join(self.service.health.notices)
