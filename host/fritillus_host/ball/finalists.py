"""Calling the cut, and changing the finalists until the final has a throw."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from fritillus_host.ball.programme import under_way
from fritillus_host.event import Event, slips
from fritillus_host.event import programme as programmes
from fritillus_host.event.programme import Programme
from fritillus_host.event.slips import DOUBT, FINAL, SCRATCHED
from fritillus_host.logger import chairs
from fritillus_host.messages.errors import Problem
from fritillus_host.messages.wording import tables
from fritillus_host.results import cut
from fritillus_host.results.contest import Contest


def name(
    event: Event, table: int, without: Collection[int] = (), rng: Random | None = None
) -> None:
    """It waits for every slip, but scratches those of the tables that it is to go `without`."""
    so_far = under_way(event)
    programme = so_far.programme
    if programme.final_at:
        return
    for slip in so_far.unsettled:
        begun = slip.key.stage <= programme.called
        if slip.key.table in without and begun and slip.state != DOUBT:
            slips.decide(event, slip, "The finalists were named without it", state=SCRATCHED)
    so_far = _with_every_slip(event)
    lot = [one.id for one in so_far.by_points]
    (rng or Random()).shuffle(lot)
    programme = replace(programme, lot=lot, absent=sorted(chairs.gone_home(event)))
    programme = replace(programme, last_heat=so_far.heat, rung=programme.final - 1)
    _call(event, so_far, _at(event, programme, table))


def name_again(event: Event) -> None:
    _still_open(event)
    so_far = _with_every_slip(event)
    _call(event, so_far, replace(so_far.programme, waived=[]))


def let_stand(event: Event) -> None:
    so_far = _still_open(event)
    due = cut.cut(so_far, cut.away(event, so_far)).guests
    programmes.advance(event, so_far.programme, waived=due)


def move(event: Event, table: int) -> None:
    programmes.store(event, _at(event, _still_open(event).programme, table))


def mark_absent(event: Event, guest: int) -> None:
    """The others keep their chairs, and the next in the standings gets this one."""
    so_far = _still_open(event)
    kept = [one.id for one in so_far.finalists if one.id != guest]
    programme = so_far.programme
    _call(event, so_far, replace(programme, absent=[*programme.absent, guest]), kept)


def mark_present(event: Event, guest: int) -> None:
    so_far = _still_open(event)
    absent = [one for one in so_far.programme.absent if so_far.names.person(one).id != guest]
    programme = replace(so_far.programme, absent=absent)
    if programme.waived:  # the desk then asks, since the organiser has overruled the standings
        programmes.store(event, programme)
    else:
        _call(event, so_far, programme)


def _call(
    event: Event, so_far: Contest, programme: Programme, kept: list[int] | None = None
) -> None:
    so_far = replace(so_far, programme=programme)
    chosen = cut.cut(so_far, cut.away(event, so_far), kept or ())
    if len(chosen.guests) < 2:
        raise Problem("A final needs two guests who have points and are still here.")
    programmes.advance(event, programme, cut=chosen.guests, drawn=chosen.drawn)


def _at(event: Event, programme: Programme, table: int) -> Programme:
    """A final that was set aside at this table has no part in the one that is called now."""
    slip = slips.find(event, programme.key(FINAL, table))
    if slip.now.state == SCRATCHED:
        slips.add(event, slip.key, slips.Version(by_desk=True, reason="The final was called anew"))
    return replace(programme, final_at=table)


def _with_every_slip(event: Event) -> Contest:
    so_far = under_way(event)
    if so_far.awaited:
        raise Problem(
            f"The standings still await {tables(so_far.awaited)}. Under Programme, each slip "
            "must be in or scratched."
        )
    return so_far


def _still_open(event: Event) -> Contest:
    so_far = under_way(event)
    if not so_far.programme.final_at:
        raise Problem("Name the finalists first.")
    if so_far.final_has_begun:
        raise Problem("The final has begun. To change its guests, first void its throws.")
    return so_far
