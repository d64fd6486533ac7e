"""The logger's loop, free of real ports and real time: hear, store, acknowledge, instruct.

Everything heard in one step goes into one transaction, and nothing is acknowledged before it is
on the disk. One table's fault is rolled back alone.
"""

import re
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from fritillus.board.profiles import profile_of
from fritillus.wire import frames
from fritillus_host.event import Event, other_events, photos, table_settings
from fritillus_host.event.file import LOCKED, disk_trouble, is_damage
from fritillus_host.event.keeping.file_guard import LOGGER_WAIT_S
from fritillus_host.event.keeping.flusher import Flusher
from fritillus_host.logger import channel, next_order, pictures
from fritillus_host.logger.sessions import Caller, Sessions
from fritillus_host.logger.station import Station
from fritillus_host.logger.wires import Port, Wire

_REPEAT_S = 1.5  # before an unanswered order is sent again
_ROUND_S = 1.0
_MOST_PARCELS = 200  # waiting while nothing can be stored
_CURED_S = 10.0
_BRIEF_LOCK_S = 2.0  # the desk's own, on a slow disk


class Logger:
    """Only `ask` and `listeners` may be used from another thread."""

    def __init__(
        self,
        event: Event,
        *,
        rehearsal: bool = False,
        adopt: bool = False,
        flusher: Flusher | None = None,  # without one, each commit itself waits for the disk
    ) -> None:
        self.event = event
        self.wires: dict[str, Wire] = {}
        self.stations: dict[str, Station] = {}
        self.sessions = Sessions(partial(other_events.key_of, event))
        self.listeners: list[Callable[[set[int]], None]] = []  # told which tables' logs changed
        self.disk_trouble = ""
        self.began_at = event.clock.steady()
        self._rehearsal = rehearsal
        self._adopt = adopt
        self._flusher = flusher
        self._requests: deque[tuple[str, dict[str, Any]]] = deque()
        self._parcels: deque[tuple[Station, dict[str, Any], bytes]] = deque(maxlen=_MOST_PARCELS)
        self._d4 = pictures.D4Reader()
        self._told: dict[Station, tuple[int, float]] = {}
        self._round_at = self._troubled_at = 0.0
        self._file_version = 0
        self._waiting: dict[Station, None] = {}  # heard since the last step that could store
        self._locked_at: float | None = None

    def attach(self, port: Port) -> None:
        self.wires[port.name] = Wire(port)

    def detach(self, name: str) -> None:
        self.wires.pop(name, None)

    def ask(self, unit: str, request: dict[str, Any]) -> None:
        """Send the unit of this name a request, such as {"is": "blink"}, if it is in reach."""
        self._requests.append((unit, request))

    def start_afresh(self, flusher: Flusher | None) -> None:
        """The file has been rebuilt: go by what it holds now."""
        self._flusher, self._file_version = flusher, -1
        for station in self.stations.values():
            station.forget()
        for wire in self.wires.values():
            wire.drop_held()

    def step(self, hindrance: str = "") -> bool:
        """Do all that is due. True if tables are busy, so that another step should follow soon.

        With a `hindrance`, tables are heard but nothing is stored.
        """
        now = self.event.clock.steady()
        heard, busy = self._hear(now)
        self._waiting |= dict.fromkeys(heard)
        try:
            if not (trouble := hindrance):
                self._work(now)
        except Exception as error:
            if not (trouble := disk_trouble(error)):
                raise
        self._note(trouble, now)
        # Even if nothing new was stored, so that no table takes the laptop for gone.
        for station in self._waiting:
            station.acknowledge()
            station.wait()
        if not trouble:
            self._waiting.clear()
        self._answer(now)
        return busy

    def _work(self, now: float) -> None:
        opened_at = self.event.opened_at if self._waiting else None
        stored = self._store([one for one in self._waiting if one.has_news(opened_at)])
        for station in self._waiting:
            station.acknowledge()
        self._open_parcels()
        self._instruct(stored, now)

    def _note(self, trouble: str, now: float) -> None:
        if (trouble == LOCKED) != (self._locked_at is not None):
            # Once a lock has outlasted one wait, each further step only tries it.
            self._locked_at = now if trouble == LOCKED else None
            self.event.wait_for_locks(0 if trouble == LOCKED else LOGGER_WAIT_S)
        if self._locked_at is not None and now - self._locked_at < _BRIEF_LOCK_S:
            return
        if trouble:
            self.disk_trouble, self._troubled_at = trouble, now
        # A small write may fit where the next does not, so one success is not yet a cure.
        elif now - self._troubled_at > _CURED_S:
            self.disk_trouble = ""

    def _answer(self, now: float) -> None:
        written = safe = self.event.writes
        if flusher := self._flusher:
            if trouble := flusher.catch_up(written, now):
                self.disk_trouble, self._troubled_at = trouble, now
            safe = flusher.safe
        for wire in self.wires.values():
            wire.flush(written, safe)

    def _hear(self, now: float) -> tuple[list[Station], bool]:
        heard: dict[Station, None] = {}
        busy = False
        for wire in self.wires.values():
            for caller, frame in self.sessions.hear(wire, now):
                if not (station := self.stations.get(caller.name)):
                    station = self.stations[caller.name] = Station(caller.name, caller.hello)
                with suppress(frames.Garbled):
                    station.hear(caller, frame, self.event.clock.wall())
                    if frame.kind == frames.PART and (parcel := caller.unpacker.add(frame.payload)):
                        self._parcels.append((station, *parcel))
                heard[station] = None
                busy = busy or frame.kind != frames.STATUS
        return list(heard), busy

    def _store(self, stations: list[Station]) -> list[Station]:
        if not stations:
            return stations
        try:
            with self.event.writing():
                for station in stations:
                    self._store_one(station)
        except Exception as error:
            if disk_trouble(error) != LOCKED:  # then the transaction never began
                for station in stations:
                    station.forget()
            raise
        tables = {station.ledger.referee.setup.table for station in stations if station.ledger}
        for listener in self.listeners:
            listener(tables)
        return stations

    def _store_one(self, station: Station) -> None:
        try:
            with self.event.writing():
                station.store(self.event, self._rehearsal)
            station.fault = ""
        except Exception as error:
            if disk_trouble(error) or is_damage(error):
                raise
            station.forget()
            station.fault = repr(error)

    def _open_parcels(self) -> None:
        while self._parcels:
            station, message, data = self._parcels.popleft()
            kind, image = message.get("is"), pictures.image_of(message, data)
            if kind == "read" and image:
                self._d4.read(station.name, message, image, partial(self.ask, station.name))
            elif kind == "photo" and image and station.ledger and _is_seq(message.get("seq")):
                photos.store(self.event, station.ledger.id, message["seq"], pictures.jpeg(image))
            elif kind == "key" and re.fullmatch("[0-9a-fA-F]{32}", str(message.get("key"))):
                other_events.learn_key(self.event, station.hello.event.hex(), message["key"])

    def _instruct(self, stored: list[Station], now: float) -> None:
        while self._requests:
            name, request = self._requests.popleft()
            if name in self.stations and (caller := self.stations[name].caller(now)):
                caller.tell(request)
        # The desk and other commands write to the file through connections of their own.
        version = self.event.outside_writes
        if now >= self._round_at or version != self._file_version:
            self._round_at, self._file_version = now + _ROUND_S, version
            self.sessions.channel = channel.chosen(self.event)
            table_settings.close_if_due(self.event)
            stored = list(self.stations.values())
        for station in stored:
            if station.caught_up and (caller := station.caller(now)):
                self._instruct_one(station, caller, now)

    def _instruct_one(self, station: Station, caller: Caller, now: float) -> None:
        assert station.ledger
        referee = station.ledger.referee
        answered, told_at = self._told.get(station, (-1, 0.0))
        if referee.ordered == answered and now - told_at < _REPEAT_S:
            return
        if not referee.setup.settings:
            return  # it has yet to read its own settings, which may name its event
        self._d4.prepare_for(referee)
        flashed_for = caller.hello.event.hex()
        if self._adopt and flashed_for != self.event.id:
            other_events.adopt_last(self.event, station.ledger.id)
        keyless = other_events.lacks_key(self.event, flashed_for)
        if keyless:
            caller.tell({"is": "key"})
        colour = profile_of(caller.hello.board, False).colour
        if order := next_order.due(self.event, station.ledger, colour):
            caller.tell(order)
        if order or keyless:
            self._told[station] = (referee.ordered, now)


def _is_seq(value: object) -> bool:
    return type(value) is int and 0 < value < 2**32
