"""The tables that run on this laptop: a rehearsal's, and at a real ball those played on phones."""

import secrets
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from fritillus_host.event import Event, house_games, journals, orders
from fritillus_host.event.ingest.replacements import is_replaced
from fritillus_host.event.names import Names
from fritillus_host.logger.health import UnitHealth
from fritillus_host.logger.service import Service
from fritillus_host.messages.errors import Problem
from fritillus_host.messages.terminal import say
from fritillus_host.phones.chip import PlainChip, pipe
from fritillus_host.phones.errands import Errands
from fritillus_host.phones.held_journal import HeldJournal
from fritillus_host.phones.page_table import PageTable
from fritillus_host.phones.phone_table import PhoneTable
from fritillus_host.phones.rehearsed import RehearsedTable
from fritillus_host.system.clock import Clock

if TYPE_CHECKING:
    from fritillus_host.rehearsal import Rehearsal

PHONE_GONE_S = 45  # an open page calls every five seconds, but a guest may be reading the scores
_TEND_EVERY_S = 0.05


class PageTables:
    """Made and closed in the logger's thread; the rest is for the server's."""

    def __init__(self, service: Service, rehearsal: "Rehearsal | None") -> None:
        self._service = service
        self._event = event = service.logger.event
        self._event_id = event.id
        self._places = rehearsal.places if rehearsal else {}
        self._rehearsed: dict[int, RehearsedTable] = {}
        self._phones: dict[int, PhoneTable] = {}
        self._journals: dict[int, HeldJournal] = {}
        self._wanted = event.phone_tables
        for number in self._wanted:
            self._hold(event, number)
        self._heard_at: dict[int, float] = {}
        self._began_at = event.clock.wall()
        self._names: dict[int, str] = {}
        self._named_at: object = None
        self._errands, self._starting = Errands(), threading.RLock()
        self._switching = threading.RLock()  # tables that start at once must all be wanted
        self._closing, self._needed = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="phones", daemon=True)
        # A simulated clock would race ahead of a thread.
        self._threaded = type(event.clock) is Clock
        if self._threaded:
            self._thread.start()
        service.each_step.append(self._step)

    def close(self) -> None:
        self._service.each_step.remove(self._step)
        self._closing.set()
        self._needed.set()
        if self._threaded:
            self._thread.join()
        for table in (*self._phones.values(), *self._rehearsed.values()):
            table.close()

    def is_phone(self, unit: UnitHealth) -> bool:
        return unit.name.startswith(journals.phone_chip(self._event_id, unit.table).hex())

    def with_its_phone(self, unit: UnitHealth) -> UnitHealth:
        """The logger always hears a phone's table, which runs here. The desk needs the phone."""
        if not self.is_phone(unit):
            return unit
        heard_at = self._heard_at.get(unit.table)
        unit = replace(unit, phone=True, heard_at=heard_at)
        gone = self._event.clock.wall() - (heard_at or self._began_at) > PHONE_GONE_S
        if gone and unit.carrier and not unit.closed:
            advice = "Its phone is locked, off the Wi-Fi or gone. Wake it, or scan the card again."
            return replace(unit, held="No phone", advice=[advice, *unit.advice])
        return unit

    def runs(self, number: int) -> bool:
        return number in self._places or number in self._wanted

    def own_unit(self, number: int) -> UnitHealth | None:
        """The unit that has been this table, if it is not a phone's."""
        units = [unit for unit in self._service.health.units if unit.table == number and unit.name]
        return next((unit for unit in units if not self.is_phone(unit)), None)

    def table(self, number: int) -> PageTable:
        """For a page, which is thereby heard."""
        self._heard_at[number] = self._event.clock.wall()
        if number in self._places:
            table = RehearsedTable(self._places[number], self._errands, lambda: self._names)
            return self._rehearsed.setdefault(number, table)
        return self._phone(number)

    def start_phone(self, number: int, instead_of_unit: bool) -> None:
        with self._switching:
            unit = None if self.runs(number) else self.own_unit(number)
            if unit and unit.carrier:
                raise Problem(f"Table {number} has a unit, which is working. Play on that.")
            if unit and not instead_of_unit:
                raise Problem(f"Table {number} has had a unit. Reload this page to choose.")
            if unit and unit.journal:
                self._stand_in(number, unit.journal)
            self._heard_at[number] = self._event.clock.wall()
            if number not in self._places:
                self._remember(number, True)
                self._phone(number)

    def stop_phone(self, number: int) -> None:
        """Like switching a unit off: its game is kept."""
        self._remember(number, False)
        self._drop(number)

    def _phone(self, number: int) -> PhoneTable:
        if table := self._phones.get(number):
            return table
        with self._starting:
            if number not in self._wanted:
                raise Problem(
                    f"Table {number} is not being played on a phone now. Reload this page."
                )
            if number not in self._phones:
                self._phones[number] = self._switch_on(number)
            return self._phones[number]

    def _stand_in(self, number: int, dead: int) -> None:
        """No page can reach the table, and no restart finds it on, until it has the game."""
        with self._service.guard.open() as event:
            self._hold(event, number)
            handover = orders.handover(event, dead)
        with self._starting:
            table = self._switch_on(number)
            table.take_over(handover)
            self._phones[number], self._wanted = table, [*self._wanted, number]
        self._needed.set()
        table.wait_until_stored()

    def _hold(self, event: Event, number: int) -> None:
        """Read the table's journal from the file, where a rebuild can then put it back."""
        chip_id = journals.phone_chip(self._event_id, number)

        def hold(journal_id: int, records: list[journals.Stored]) -> None:
            self._journals[number] = HeldJournal(journal_id, records)
            self._service.guard.held[journals.name_for(chip_id, journal_id)] = records

        if number not in self._journals and (last := journals.last_of_chip(event, chip_id)):
            hold(*last)
        held = self._journals.get(number)
        # One that a spare has replaced would be made a spare itself, which a phone cannot be.
        if not held or is_replaced(event, journals.name_for(chip_id, held.id), held.head + 1):
            hold(secrets.randbits(32) or 1, [])

    def _switch_on(self, number: int) -> PhoneTable:
        settings = {"FRITILLUS_TABLE": str(number), "FRITILLUS_EVENT": self._event_id}
        cable, port = pipe(f"phone {number}", self._needed.set, self._service.needed.set)
        chip_id = journals.phone_chip(self._event_id, number)
        chip = PlainChip(chip_id, settings, self._event.clock, pipe=cable)
        self._errands.send(lambda: self._service.logger.attach(port))
        self._needed.set()
        return PhoneTable(chip, lambda: self._names, self._journals[number])

    def _drop(self, number: int) -> None:
        with self._starting:
            self._wanted = [other for other in self._wanted if other != number]
            if table := self._phones.pop(number, None) or self._rehearsed.pop(number, None):
                table.close()
                self._errands.send(lambda: self._service.logger.detach(f"phone {number}"))

    def _remember(self, number: int, on: bool) -> None:
        with self._switching:
            with self._service.guard.changing() as event:
                others = set(event.phone_tables) - {number}
                event.phone_tables = wanted = sorted(others | {number} if on else others)
                self._hold(event, number)
            self._wanted = wanted

    def _step(self) -> None:
        """In the logger's thread."""
        self._errands.do_all()
        if (self._wanted or self._rehearsed) and self._named_at is not self._service.health:
            self._named_at = self._service.health  # which is replaced about once a second
            self._names = {guest: one.shown for guest, one in Names(self._event).everyone().items()}
            saved = house_games.saved(self._event)
            for page in (self._phones | self._rehearsed).values():
                page.house_games = saved
        for number, table in list(self._rehearsed.items()):
            self._shielded(number, table.step)
        if not self._threaded:
            self._tend()

    def _run(self) -> None:
        while not self._closing.is_set():
            self._needed.clear()
            self._tend()
            self._needed.wait(_TEND_EVERY_S if self._wanted else None)

    def _tend(self) -> None:
        for number in self._wanted:
            self._shielded(number, lambda: self._phone(number).tend())  # noqa: B023

    def _shielded(self, number: int, work: Callable[[], None]) -> None:
        """One sick table must not stop the others, or the logger."""
        try:
            work()
        except Problem:
            pass  # it has just been switched off
        except Exception as error:
            say(f"Table {number}'s page has stopped ({error!r}). Open its QR code again.")
            self._drop(number)
