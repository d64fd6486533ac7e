"""A logger fit for a real evening: alone on its file, backed up, and finding its own ports."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from fritillus_host.event import Event, journals, programme, table_settings
from fritillus_host.event.file import check_path
from fritillus_host.event.ingest import named_games, replaying
from fritillus_host.event.keeping import recovery
from fritillus_host.event.keeping.copying import backups_of
from fritillus_host.event.keeping.file_guard import SAVE_EVERY_S, FileGuard
from fritillus_host.event.keeping.lock import LoggerLock
from fritillus_host.event.keeping.snapshots import Snapshots
from fritillus_host.event.migrations import phones_folder
from fritillus_host.logger.core import Logger
from fritillus_host.logger.health import HallHealth, examine
from fritillus_host.logger.serial_ports import Scanner, find_boards
from fritillus_host.messages.errors import Problem
from fritillus_host.system.clock import Clock

_HEALTH_EVERY_S = 1.0
_REHEARSAL_SNAPSHOT_S = 60.0  # its virtual units can send everything again
# Ports are polled, which works alike everywhere: (for so long after a record, so often).
_PACES_S = ((0.05, 0.001), (3.0, 0.012))


class Service:
    """Other threads may read `health`, set `stopping` and `needed`, append to `each_step` and
    `logger.listeners`, and call `logger.ask`. They reach the file through the `guard`."""

    def __init__(self, logger: Logger, guard: FileGuard, scanner: Scanner) -> None:
        self.path = logger.event.path
        self.logger = logger
        self.guard = guard
        self.health = HallHealth()  # replaced whole, about once a second
        self.notices: list[str] = []  # shown for as long as it runs
        self.each_step: list[Callable[[], None]] = []  # run in the logger's thread
        self.idle_wait_s = 0.04  # whoever steps virtual units will want less
        self.stopping = threading.Event()
        self.needed = threading.Event()  # ends the logger's rest, since a guest is waiting
        self._scanner = scanner
        self._health_at = self._busy_at = 0.0

    def step(self) -> None:
        guard, now = self.guard, self.logger.event.clock.steady()
        if guard.tend(now):
            self.logger.start_afresh(guard.flusher)
        try:
            for work in self.each_step:
                work()
            self._scanner.step()
            if self.logger.step(guard.trouble):
                self._busy_at = now
            if now >= self._health_at:
                self._health_at = now + _HEALTH_EVERY_S
                health = examine(self.logger)
                health.notices += [*self.notices, *guard.notices, *self._scanner.troubles.values()]
                self.health = health
        except Exception as error:
            # A file that is being overwritten can make any read of it give nonsense.
            if not guard.excuses(error):
                raise

    def run(self) -> None:
        """Until `stopping` is set."""
        clock = self.logger.event.clock
        while not self.stopping.is_set():
            self.needed.clear()
            self.step()
            quiet_s = clock.steady() - self._busy_at
            waits_s = [wait_s for until_s, wait_s in _PACES_S if quiet_s < until_s]
            self.needed.wait(min([*waits_s, self.idle_wait_s]))


@contextmanager
def open_service(
    path: Path,
    ports: Iterable[str] = (),
    *,
    find: Callable[[], list[str]] = find_boards,
    clock: Clock | None = None,
    rehearsal: bool = False,
    adopt: bool = False,
) -> Iterator[Service]:
    """Open it in the thread that will step it."""
    check_path(path, create=True)
    recovery.refuse_foreign_file(path)
    with ExitStack() as stack:
        lock = stack.enter_context(closing(LoggerLock(path)))
        notices = [] if rehearsal else [recovery.mend_if_needed(path)]
        event = stack.enter_context(Event.open(path, create=True, clock=clock))
        if rehearsal and journals.any_real(event):
            raise Problem(f"{path} holds a real evening. Rehearse in another file.")
        notices += phones_folder.take_in(event)
        if not rehearsal and named_games.can_now_be_scored(event):
            replaying.score_anew(event)
            notices.append("Play that was logged without its game is now scored.")
        programme.end_rehearsal(event)
        table_settings.set_rehearsing(event, rehearsal)
        snapshots = Snapshots(backups_of(path), SAVE_EVERY_S)
        if rehearsal:  # it must not push a ball's own backups out
            passing = Path(stack.enter_context(TemporaryDirectory()))
            snapshots = Snapshots(passing, _REHEARSAL_SNAPSHOT_S)
        # A simulated clock would race ahead of a thread that waits for a real disk.
        guard = FileGuard(event, lock, snapshots, threaded=not clock)
        stack.callback(guard.close)
        logger = Logger(event, rehearsal=rehearsal, adopt=adopt, flusher=guard.flusher)
        scanner = stack.enter_context(closing(Scanner(logger, event.clock, ports, find)))
        service = Service(logger, guard, scanner)
        service.notices += filter(None, notices)
        yield service
