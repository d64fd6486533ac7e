"""All that a route can reach: the server, the start page's own things, and the ball on show."""

import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from fritillus_host.ball import Ball
from fritillus_host.event.summary import summary
from fritillus_host.hall import network
from fritillus_host.hall.scoreboard_feed import ScoreboardFeed
from fritillus_host.hall.server import Server
from fritillus_host.phones.here import Here
from fritillus_host.preparing.workbench import Workbench
from fritillus_host.system import home

if TYPE_CHECKING:
    from fritillus_host.ball.lobby import Lobby


class Site:
    def __init__(self, server: Server, lan: bool) -> None:
        self.server = server
        self.ball: Ball | None = None
        self.scoreboard_feed: ScoreboardFeed | None = None
        self.lobby: Lobby | None = None  # only under `fritillus start`
        self.here, self.workbench = Here(), Workbench()
        self.start_token = secrets.token_urlsafe(20)
        self._always_lan = lan

    @property
    def url(self) -> str:
        return f"http://{network.LOOPBACK}:{self.server.port}"

    @property
    def lan_urls(self) -> list[str]:
        return [f"http://{address}:{self.server.port}" for address in self.server.addresses]

    @contextmanager
    def showing(self, ball: Ball) -> Iterator[Ball]:
        """Call it in the logger's thread."""
        with closing(ScoreboardFeed(ball, lambda: self.lan_urls)) as scoreboard_feed:
            self.server.chosen = ball.service.logger.event.phone_address
            self.server.admit_phones(self._always_lan or ball.service.logger.event.phones_admitted)
            self.ball, self.scoreboard_feed = ball, scoreboard_feed
            try:
                yield ball
            finally:
                self.ball = self.scoreboard_feed = None
                self.keep_phones_waiting()

    def keep_phones_waiting(self) -> None:
        """Until the latest ball is resumed, a card's code gets a page that says so."""
        latest = map(summary, home.balls()[:1] if self.lobby else [])
        self.server.admit_phones(any(ball.has_phones for ball in latest))
