"""Work that a page's thread hands to the logger's, and waits for."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from fritillus_host.messages.errors import Problem

Result = TypeVar("Result")

_PATIENCE_S = 15


class Errands:
    def __init__(self) -> None:
        self._waiting: deque[tuple[Callable[[], Any], Future[Any]]] = deque()

    def send(self, errand: Callable[[], Result]) -> Future[Result]:
        done: Future[Result] = Future()
        self._waiting.append((errand, done))
        return done

    def run(self, errand: Callable[[], Result]) -> Result:
        done = self.send(errand)
        try:
            return done.result(_PATIENCE_S)
        except TimeoutError:
            done.cancel()
            raise Problem("The laptop is busy. Try again in a moment.") from None

    def do_all(self) -> None:
        while self._waiting:
            errand, done = self._waiting.popleft()
            try:
                if done.set_running_or_notify_cancel():
                    done.set_result(errand())
            except Exception as error:
                done.set_exception(error)
