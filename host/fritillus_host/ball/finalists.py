"""Calling the cut before the semi-finals or the final, and changing it until there is a throw."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random

from fritillus_host.ball.programme import under_way
from fritillus_host.event import Event, slips
from fritillus_host.event import programme as programmes
from fritillus_host.event.programme import Cut, Programme
from fritillus_host.event.slips import DOUBT, SCRATCHED, SEMI
from fritillus_host.logger import chairs
from fritillus_host.messages.errors import Problem
from fritillus_host.messages.wording import counted, tables
from fritillus_host.results import cut as cutting
from fritillus_host.results.contest import Contest


def name(
    event: Event, at: Sequence[int], without: Collection[int] = (), rng: Random | None = None
) -> None:
    """It waits for every slip, but scratches those of the tables that it is to go `without`."""
    so_far = under_way(event)
    programme, stage = so_far.programme, so_far.programme.next_cut
    if stage is None or programme.is_calling:
        return
    for slip in so_far.unsettled:
        begun = slip.key.stage <= programme.called
        if slip.key.table in without and begun and slip.state != DOUBT:
            why = f"The {programmes.guests_of(stage)} were named without it"
            slips.decide(event, slip, why, state=SCRATCHED)
    so_far = _with_every_slip(event, stage)
    if programme.cuts:
        # Their own table may have taken them off only so as to play on without them.
        absent = sorted({*programme.absent, *chairs.left_semi_finals(event)})
        programme = replace(programme, absent=absent)
    else:
        lot = [one.id for one in so_far.by_points]
        (rng or Random()).shuffle(lot)
        absent = sorted(chairs.gone_home(event))
        programme = replace(programme, lot=lot, absent=absent, last_heat=so_far.heat)
    cuts = [*programme.cuts, _at(event, programme, Cut(stage, [], []), at)]
    _call(event, so_far, replace(programme, cuts=cuts, rung=programme.number(stage) - 1))


def name_again(event: Event) -> None:
    """Semi-finalists may be at their tables already, so those who are still due stay there."""
    _, cut = _still_open(event)
    so_far = _with_every_slip(event, cut.stage)
    seated = cut.guests if cut.stage == SEMI else []
    _call(event, so_far, _with(so_far.programme, replace(cut, waived=[])), seated)


def let_stand(event: Event) -> None:
    so_far, cut = _still_open(event)
    due = cutting.due(so_far, cut.stage, cutting.away(event, so_far)).guests
    programmes.store(event, _with(so_far.programme, replace(cut, waived=due)))


def move(event: Event, to: Sequence[int]) -> None:
    so_far, cut = _still_open(event)
    programmes.store(event, _with(so_far.programme, _at(event, so_far.programme, cut, to)))


def mark_absent(event: Event, guest: int) -> None:
    """The others keep their chairs, and the next who is due gets this one."""
    so_far, cut = _still_open(event)
    seated = cut.seating(so_far.names).values()
    kept = [[one.id for one in table if one.id != guest] for table in seated]
    programme = so_far.programme
    _call(event, so_far, replace(programme, absent=[*programme.absent, guest]), kept, True)


def mark_present(event: Event, guest: int) -> None:
    so_far, cut = _still_open(event)
    absent = [one for one in so_far.programme.absent if so_far.names.person(one).id != guest]
    programme = replace(so_far.programme, absent=absent)
    if cut.waived:  # the desk then asks, since the organiser has overruled the standings
        programmes.store(event, programme)
    else:
        _call(event, so_far, programme)


def tables_needed(programme: Programme, stage: int) -> int:
    return programme.chairs if stage == SEMI else 1


def _call(
    event: Event,
    so_far: Contest,
    programme: Programme,
    seated: Sequence[list[int]] = (),
    all_stay: bool = False,
) -> None:
    """Deal the guests who are due to the latest cut's tables, beside those of them `seated`."""
    so_far, cut = replace(so_far, programme=programme), programme.cuts[-1]
    kept = [guest for table in seated for guest in table if all_stay]
    due = cutting.due(so_far, cut.stage, cutting.away(event, so_far), kept)
    dealt = [
        [one for one in table if one in due.guests] for table in seated or [[]] * len(cut.tables)
    ]
    for guest in due.guests:
        if not any(guest in table for table in dealt):
            min(dealt, key=len).append(guest)
    sizes = sorted(map(len, dealt))
    if sizes[0] < 2 or (sizes[-1] > sizes[0] + 1 and not all_stay):
        dealt = [due.guests[first :: len(dealt)] for first in range(len(dealt))]
    if len(dealt[-1]) < 2 and cut.stage == SEMI:
        raise Problem(
            "Too few guests have points for two at each semi-final. Under Programme, press "
            "Change, and drop the semi-finals or some chairs."
        )
    if len(dealt[-1]) < 2:
        raise Problem("A final needs two guests who have points and are still here.")
    programmes.store(event, _with(programme, replace(cut, guests=dealt, drawn=due.drawn)))


def _with(programme: Programme, latest: Cut) -> Programme:
    return replace(programme, cuts=[*programme.cuts[:-1], latest])


def _at(event: Event, programme: Programme, cut: Cut, at: Sequence[int]) -> Cut:
    """A play that was set aside at one of these tables has no part in what is called now."""
    needed = tables_needed(programme, cut.stage)
    if not len(at) == len(set(at)) == needed:
        raise Problem(f"Choose {counted(needed, 'table')} for the {cut.who}, none of them twice.")
    for table in at:
        slip = slips.find(event, programme.key(cut.stage, table))
        if slip.now.state == SCRATCHED:
            slips.add(event, slip.key, slips.Version(by_desk=True, reason="It was called anew"))
    return replace(cut, tables=list(at))


def _with_every_slip(event: Event, stage: int) -> Contest:
    so_far = under_way(event)
    if awaited := sorted({one.key.table for one in so_far.holding_up(stage)}):
        raise Problem(
            f"The standings still await {tables(awaited)}. Under Programme, each slip "
            "must be in or scratched."
        )
    return so_far


def _still_open(event: Event) -> tuple[Contest, Cut]:
    so_far = under_way(event)
    if not (cut := so_far.programme.cut):
        raise Problem("Name the finalists first.")
    if not so_far.cut_is_open:
        begun = "semi-finals have" if cut.stage == SEMI else "final has"
        raise Problem(f"The {begun} begun. To change the {cut.who}, first void the throws.")
    return so_far, cut
