"""The organiser's steps, from the week before to the certificates, and which have been taken."""

from typing import NamedTuple

from fritillus import sources
from fritillus_host.ball import finish
from fritillus_host.ball.running import Ball
from fritillus_host.event import Event, guests, table_settings
from fritillus_host.results.contest import Contest
from fritillus_host.results.shopping import Shopping, shopping_list

TICKABLE = ("guests", "programme", "units", "phones", "cards", "hall", "certificates")


class Checklist(NamedTuple):
    before: dict[str, bool]  # whether each step is done, in order
    night: dict[str, bool]
    in_the_hall: bool  # whether the desk should show the tables

    @property
    def next(self) -> str:
        """Once the night has come, what was left out before it is no longer asked for."""
        steps = self.night if self.night["hall"] else self.before | self.night
        return next((name for name, done in steps.items() if not done), "")


def checklist(ball: Ball, event: Event, so_far: Contest | None, phone_came: bool) -> Checklist:
    units, have, ticked = ball.units, event.tables_have, event.ticked
    heard = [unit for unit in units if unit.journal]
    over = finish.seconds_left(event) == 0
    opened = over or event.opened_at is not None or bool(so_far and so_far.programme.called)

    before = {
        "questions": bool(have or heard),
        "guests": guests.exist(event),
        "programme": bool(so_far),
    }
    if "units" in have:
        before["units"] = _units_are_prepared(event)
    if "phones" in have:
        before["phones"] = event.phones_admitted and (phone_came or "cards" in ticked)
    before["cards"] = False
    before = {name: done or name in ticked for name, done in before.items()}

    set_out = bool(heard) and all([*before.values(), *(one.ready for one in units if one.table)])
    night = {"hall": opened or set_out or ball.rehearsing or "hall" in ticked}
    if have != ["paper"] or heard:  # paper has no test throws to set aside
        night["open"] = opened
    if so_far:
        night["play"] = over or bool(so_far.final_slip and so_far.final_slip.settled)
    night |= {"finish": over, "certificates": over and "certificates" in ticked}

    trying_out = bool(ball.service.health.bridges) or any(unit.carrier for unit in heard)
    return Checklist(before, night, night["hall"] or trying_out or not have)


def to_buy(event: Event, so_far: Contest | None) -> Shopping | None:
    """Only what the ball's answers say is real."""
    dice, counters = has_real_dice(event), event.real_counters
    if not (so_far and (dice or counters)):
        return None
    whole = shopping_list(event, so_far.programme)
    return whole._replace(dice=whole.dice if dice else {}, purses=whole.purses if counters else [0])


def has_real_dice(event: Event) -> bool:
    source = table_settings.asked_of(event, table_settings.ALL).get("source")
    return bool(source and sources.named(source).real)


def _units_are_prepared(event: Event) -> bool:
    """Beside phones or paper, nobody has said how many tables are to have one."""
    prepared = set(event.prepared_units.values())
    wanted = guests.tables(event) if event.tables_have == ["units"] else []
    return bool(prepared) and all(f"table {number}" in prepared for number in wanted)
