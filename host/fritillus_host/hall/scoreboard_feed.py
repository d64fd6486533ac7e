"""Keeps the scoreboard's feed up to date, in a thread that rests while nobody is watching."""

import threading
import time
from collections.abc import Callable

from fritillus_host.ball import Ball
from fritillus_host.hall.feed import Feed
from fritillus_host.hall.scoreboard import Scoreboard
from fritillus_host.messages.terminal import say

MOST_WATCHERS = 500
_LOOK_EVERY_S = 0.5  # for the countdown, silent tables and the desk's changes
_REST_PER_WORK = 2  # in a great hall, updates bunch up before they crowd out the logger
_LONGEST_REST_S = 0.5
_RETRY_S = 2


class ScoreboardFeed:
    def __init__(self, ball: Ball, lan_urls: Callable[[], list[str]]) -> None:
        self._service = service = ball.service
        self._lan_urls = lan_urls
        self._news = threading.Event()
        self._closing = threading.Event()
        self.feed = Feed(MOST_WATCHERS, self._news.set)
        service.logger.listeners.append(self._hear)
        self._thread = threading.Thread(target=self._run, name="scoreboard", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._service.logger.listeners.remove(self._hear)
        self._closing.set()
        self._news.set()
        self._thread.join()
        self.feed.close()

    def _hear(self, tables: set[int]) -> None:
        if self.feed.watched:
            self._news.set()

    def _run(self) -> None:
        told = ""
        while not self._closing.is_set():
            try:
                rebuilds = self._service.guard.rebuilds
                with self._service.guard.open() as event:
                    self._publish(Scoreboard(event), rebuilds)
            except Exception as error:
                if repr(error) != told:
                    told = repr(error)
                    say(f"The scoreboard has stumbled, and will try again: {told}")
                self._closing.wait(_RETRY_S)

    def _publish(self, scoreboard: Scoreboard, rebuilds: int) -> None:
        """Until the event file is rebuilt, and has to be opened again."""
        while rebuilds == self._service.guard.rebuilds and not self._closing.is_set():
            if self.feed.watched:
                began_s = time.thread_time()
                self.feed.publish(scoreboard.parts(self._service.health, self._lan_urls()[:1]))
                worked_s = time.thread_time() - began_s
                self._closing.wait(min(worked_s * _REST_PER_WORK, _LONGEST_REST_S))
            self._news.wait(_LOOK_EVERY_S)
            self._news.clear()
