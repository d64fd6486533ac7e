"""What `fritillus` does with no file named: waits for the start page to choose a ball, runs it,
and waits again. The main thread runs the logger, as under `log` and `demo`."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from pathlib import Path
from queue import Empty, SimpleQueue

from fritillus_host.ball.running import Ball
from fritillus_host.event import Event, society
from fritillus_host.logger.service import open_service
from fritillus_host.messages.errors import Problem
from fritillus_host.messages.terminal import say
from fritillus_host.rehearsal import Scenario, rehearse
from fritillus_host.system import home
from fritillus_host.system.running import kept_awake

_LOOK_EVERY_S = 0.1


class Lobby:
    def __init__(self, show: Callable[[Ball], AbstractContextManager[object]]) -> None:
        """Each ball runs inside `show(ball)`."""
        self.ball: Ball | None = None
        self.quitting = threading.Event()
        self._show = show
        self._choices: SimpleQueue[tuple[Path, Scenario | None, Future[None]]] = SimpleQueue()
        self._idle = threading.Event()
        self._choosing = threading.Lock()
        self._idle.set()

    def begin(self, name: str, earlier: Path | None) -> None:
        """Log a new ball, with the settings of an `earlier` one."""
        self._make_way()
        path = home.new_ball(name)
        model = Event.open(earlier) if earlier else nullcontext()
        with model as old, Event.open(path, create=True) as event:
            event.name = name
            if old:
                society.copy_settings(old, event)
        self.open(path)

    def open(self, path: Path, scenario: Scenario | None = None) -> None:
        """Log a ball, or rehearse. A rehearsal gives way; a real ball never does."""
        with self._choosing:
            ball = self.ball
            if ball and ball.service.path == path:
                return
            self._make_way()
            opened: Future[None] = Future()
            self._choices.put((path, scenario, opened))
            opened.result()

    def _make_way(self) -> None:
        if (ball := self.ball) and not ball.rehearsing:
            raise Problem(f"{ball.name} is being logged. Close it first, on the start page.")
        self.close()

    def close(self) -> None:
        if ball := self.ball:
            ball.service.stopping.set()
        self._idle.wait()

    def run(self) -> None:
        """Until `quitting` is set."""
        while not self.quitting.is_set():
            try:
                path, scenario, opened = self._choices.get(timeout=_LOOK_EVERY_S)
            except Empty:
                continue
            self._idle.clear()
            try:
                self._hold(path, scenario, opened)
            except (Problem, OSError) as problem:
                say(problem)
                if not opened.done():
                    opened.set_exception(problem)
            finally:
                self.ball = None
                opened.cancel()
                self._idle.set()

    def _hold(self, path: Path, scenario: Scenario | None, opened: Future[None]) -> None:
        with ExitStack() as stack:
            rehearsal = stack.enter_context(rehearse(path, scenario)) if scenario else None
            service = rehearsal.service if rehearsal else stack.enter_context(open_service(path))
            if not rehearsal and not stack.enter_context(kept_awake()):
                service.notices.append("Set this laptop not to sleep: Fritillus cannot do so here.")

            def heed_quitting() -> None:
                if self.quitting.is_set():
                    service.stopping.set()

            service.each_step.append(heed_quitting)
            say(f"Logging to {path}.")
            self.ball = stack.enter_context(closing(Ball(service, rehearsal)))
            stack.enter_context(self._show(self.ball))
            opened.set_result(None)
            service.run()
        say(f"Closed {path}.")
