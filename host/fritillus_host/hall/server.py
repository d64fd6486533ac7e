"""The web server's thread. It always listens on loopback, and on the room's network when asked.

Each address has a listener of its own, so phones can be let in or shut out, and a hotspot that is
switched on later is noticed, without a restart.
"""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import uvicorn
from starlette.types import ASGIApp

from fritillus_host.hall import connections, network

_LOOK_EVERY_S = 5
_BACKLOG = 200  # accepted in one go, before any idle connection can be closed
_FAREWELL_S = 1


class Server:
    def __init__(self, port: int, find_addresses: Callable[[], dict[str, str]]) -> None:
        """Raises OSError if it cannot listen at all."""
        self.lan = False
        self.adapters: dict[str, str] = {}  # their names, by address on the room's network
        self.chosen = ""  # the address that the desk prefers
        self.visitors: dict[str, str] = {}  # the address that each other device has reached
        self._find_addresses = find_addresses
        self._sockets = {network.LOOPBACK: network.listen_near(port)}
        self.port: int = self._sockets[network.LOOPBACK].getsockname()[1]
        self._listeners: dict[str, uvicorn.Server] = {}
        self._connection: Any = partial(connections.Connection, set(), {}, self.visitors)
        self._loop = asyncio.new_event_loop()
        self._stopping = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def addresses(self) -> list[str]:
        """Likeliest first."""
        reached = list(self.visitors.values())
        return sorted(self.adapters, key=lambda one: (one != self.chosen, -reached.count(one)))

    def hosts(self) -> list[str]:
        names = ["localhost", network.LOOPBACK, *self.adapters]
        return [f"{name}:{self.port}" for name in names] + (names if self.port == 80 else [])

    def start(self, app: ASGIApp) -> None:
        # Garbled requests are routine on a shared network, and must not fill the terminal.
        for name in ("uvicorn.error", "asyncio"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        self._app = app
        self._thread = threading.Thread(target=self._run, name="pages", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join(2 * _FAREWELL_S)

    def admit_phones(self, admitted: bool) -> None:
        """From any other thread. `addresses` is up to date when it returns."""
        if admitted != self.lan:
            self.lan = admitted
            with suppress(TimeoutError):
                asyncio.run_coroutine_threadsafe(self._look_round(), self._loop).result(5)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        self._open(network.LOOPBACK, self._sockets[network.LOOPBACK])
        while not self._stopping.is_set():
            await self._look_round()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), _LOOK_EVERY_S)
        for listener in self._listeners.values():
            listener.should_exit = True
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _look_round(self) -> None:
        room = {}
        with suppress(OSError):
            room = self._find_addresses() if self.lan else {}
        wanted = {network.LOOPBACK, *room}
        for address in list(self._listeners):
            # On Windows, asyncio closes a listening socket if a caller hangs up while it accepts.
            if address not in wanted or self._sockets[address].fileno() < 0:
                self._listeners.pop(address).should_exit = True
        for address in wanted - self._listeners.keys():
            with suppress(OSError):  # tried again at the next look
                self._open(address, network.listen(address, self.port))
        self.adapters = {one: name for one, name in room.items() if one in self._listeners}

    def _open(self, address: str, listening: socket.socket) -> None:
        config = uvicorn.Config(
            self._app,
            interface="asgi3",
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            http=self._connection,
            backlog=_BACKLOG,
            timeout_keep_alive=connections.KEPT_S,
            timeout_graceful_shutdown=_FAREWELL_S,
        )
        listener = self._listeners[address] = uvicorn.Server(config)
        self._sockets[address] = listening
        task = asyncio.create_task(listener.serve([listening]))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
