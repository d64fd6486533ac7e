"""Connections that ask for nothing are closed, so that they can never shut the desk out."""

import asyncio
from contextlib import suppress
from socket import IPPROTO_TCP, TCP_NODELAY
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

from fritillus_host.hall.network import LOOPBACK

IDLE_S = 10.0
KEPT_S = 120  # after an answer: far longer than a turn, so that no tap meets a closing connection
MOST = 700  # with the logger's ports, within 1,024 open files
_FEWEST_IDLERS = 25  # so that a newcomer has time to speak before its turn to be closed comes

Idlers = dict["Connection", asyncio.TimerHandle]  # longest idle first


class Connection(H11Protocol):
    """Idle whenever it is the browser's turn to speak, even in the middle of a request."""

    def __init__(
        self, everyone: set["Connection"], idlers: Idlers, visitors: dict[str, str], **options: Any
    ) -> None:
        """The three are shared among all the server's addresses."""
        super().__init__(**options)
        self._everyone, self._idlers, self._visitors = everyone, idlers, visitors

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        with suppress(OSError):  # asyncio does this only on Linux
            transport.get_extra_info("socket").setsockopt(IPPROTO_TCP, TCP_NODELAY, 1)
        self._everyone.add(self)
        self._take_stock()
        if len(self._everyone) <= MOST:
            return
        if len(self._idlers) > _FEWEST_IDLERS:
            next(iter(self._idlers)).drop()
        elif self.server and self.server[0] != LOOPBACK:  # the laptop itself is never refused
            self.drop()

    def drop(self) -> None:
        self._forget()
        self.transport.abort()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self.cycle and not self.cycle.response_complete:  # half a heading buys no time
            self._take_stock()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        if self.client and self.server and self.server[0] not in (self.client[0], LOOPBACK):
            self._visitors[self.client[0]] = self.server[0]
        self._take_stock()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._forget()

    def _forget(self) -> None:
        self._everyone.discard(self)
        self._stop_timer()

    def _take_stock(self) -> None:
        self._stop_timer()
        idle = not self.cycle or self.cycle.response_complete or self.cycle.more_body
        if idle and self in self._everyone:
            wait_s = KEPT_S if self.cycle and self.cycle.response_complete else IDLE_S
            self._idlers[self] = self.loop.call_later(wait_s, self.transport.close)

    def _stop_timer(self) -> None:
        if timer := self._idlers.pop(self, None):
            timer.cancel()
