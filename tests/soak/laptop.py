"""A hall whose laptop has a logger, a desk, phones' tables and a projector, but no backups."""

from contextlib import ExitStack, contextmanager, nullcontext
from threading import Event as Flag
from types import SimpleNamespace

from fritillus_host.ball import running
from fritillus_host.event import Event, programme
from fritillus_host.hall.scoreboard import Scoreboard
from fritillus_host.logger.health import HallHealth, examine
from tests.support.hall import STEP_MS, Ball


class Laptop(Ball):
    """`desk` is what the desk's actions take. Stopping it is a kill: nothing is put in order."""

    def __init__(self, path, seed):
        self._running = ExitStack()
        super().__init__(path, seed)

    def start_logger(self, path=None):
        super().start_logger(path)
        at_desk, projected = (
            self._running.enter_context(Event.open(self.path, clock=self.hall)) for _ in range(2)
        )
        # A killed process loses no write that the system has been given, synced or not.
        for event in (self.event, at_desk):
            event.db.execute("PRAGMA synchronous = OFF")

        @contextmanager
        def changing():
            with at_desk.writing():
                yield at_desk

        guard = SimpleNamespace(open=lambda: nullcontext(at_desk), changing=changing, held={})
        self._service = SimpleNamespace(
            logger=self.logger, guard=guard, health=HallHealth(), each_step=[], needed=Flag()
        )
        self.desk, self._scoreboard = running.Ball(self._service), Scoreboard(projected)
        self._running.callback(self.desk.close)

    def stop_logger(self):
        self._running.close()
        super().stop_logger()

    def step(self):
        self.hall.step(STEP_MS)
        if self.logger:
            for work in self._service.each_step:
                work()
            self.logger.step()

    def until(self, condition, seconds=120):
        """It asks only each second, since `in_step` is slow."""
        super().until(lambda: self.hall.now_ms % 1000 == 0 and condition(), seconds)

    @property
    def can_store(self):
        return bool(self.logger) and self.event.scalar("PRAGMA max_page_count") >= 100_000

    def look_at_units(self):
        """A real laptop does so each second, which would slow the soak."""
        self._service.health = examine(self.logger)
        return self.desk.units

    def podium(self):
        """The projector's, or None."""
        planned = programme.stored(self.event)
        if not (self.event.closing_at or (planned and planned.final_at)):
            return None  # to draw the scoreboard all evening would slow the soak
        return self._scoreboard.parts(self._service.health, []).get("podium")
