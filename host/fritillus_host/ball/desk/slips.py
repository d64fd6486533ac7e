"""Slips at the desk. `shown` is a slip's mark when the organiser looked at it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from fritillus_host import seating
from fritillus_host.ball import programme as conduct
from fritillus_host.ball import typing_in
from fritillus_host.ball.running import Ball
from fritillus_host.event import Event, slips
from fritillus_host.event.orders import REASON_LENGTH
from fritillus_host.event.slips import DESK, DOUBT, IN, SCRATCHED, Slip
from fritillus_host.messages.errors import Problem
from fritillus_host.results import cut
from fritillus_host.results.contest import Contest, contest
from fritillus_host.results.podium import unknown_plays


def find(event: Event, stage: int, table: int, shown: int | None = None) -> tuple[Contest, Slip]:
    so_far = conduct.under_way(event)
    slip = next((one for one in so_far.stages.get(stage, ()) if one.key.table == table), None)
    if not slip:
        raise Problem(f"Table {table} has no slip in that stage. Start the stage first.")
    if shown not in (None, slip.mark):
        raise Problem("That slip has changed since it was shown. Look at it again.")
    return so_far, slip


def type_in(
    ball: Ball,
    stage: int,
    table: int,
    shown: int | None,
    counters: Mapping[int, int],
    spare_lines: Sequence[tuple[str, int]] = (),
    pot: int | None = None,
    reason: str = "",
) -> str:
    """`counters` is by the guests' ids. A spare line has a name, which may be a newcomer's."""
    if len(reason) > REASON_LENGTH:
        raise Problem(f"Shorten the reason to {REASON_LENGTH} characters.")
    with ball.changing() as event:
        so_far, slip = find(event, stage, table, shown)
        if counters.keys() - {one.id for one in typing_in.guests_on(event, so_far, slip)}:
            raise Problem("That table's guests have changed. Look at its slip again.")
        numbers, said = dict(counters), []
        for name, number in spare_lines:
            if not (guest := _guest_called(event, so_far, name)):
                guest = seating.enrol(event, name).id
                said.append(f"{name} is a new guest.")
                if slip.key.is_heat:
                    seating.move(event, guest, table)
            if guest in numbers:
                raise Problem(f"{name} is on this slip twice. Leave one line blank.")
            numbers[guest] = number
        typed = typing_in.type_in(event, so_far, slip, numbers, pot, reason)
        if not any(unit.table == table and unit.journal for unit in ball.units):
            event.paper_tables = sorted({*event.paper_tables, table})
        tie = "First place is tied: play a lap, and type it again."
        said.insert(0, tie if typed.state == DOUBT else f"Table {table} is in.")
        said += [typing_in.stakes_of(so_far, stage).mismatch(typed), _cut_changed(event)]
    return " ".join(filter(None, said))


def accept(ball: Ball, stage: int, table: int, shown: int | None) -> str:
    with ball.changing() as event:
        _, slip = find(event, stage, table, shown)
        if slip.state != DOUBT:
            raise Problem("That slip is not in doubt. Reload the desk.")
        state = IN if slip.now.state == DOUBT else slip.now.state
        slips.decide(event, slip, "Accepted as it stood", state=state)
        return f"Table {table}'s slip stands. {_cut_changed(event)}".strip()


def take_other(ball: Ball, stage: int, table: int, shown: int | None, other: int) -> str:
    """The result of another play, in place of the slip's own."""
    with ball.changing() as event:
        _, slip = find(event, stage, table, shown)
        if not (play := next((one for one in slip.others if one.id == other), None)):
            raise Problem("That play is no longer in question. Look at the slip again.")
        taken = replace(play, state=IN, note="", source=DESK, play=None, by_desk=True)
        slips.add(event, slip.key, replace(taken, reason="The other play's result was taken"))
        return f"Table {table} is in, with that result. {_cut_changed(event)}".strip()


def scratch(ball: Ball, stage: int, table: int, shown: int | None) -> str:
    with ball.changing() as event:
        slips.decide(event, find(event, stage, table, shown)[1], state=SCRATCHED)
        return f"Table {table}'s slip is scratched. {_cut_changed(event)}".strip()


def play_on_paper(ball: Ball, table: int, on: bool) -> str:
    """Table 0 means all that have no unit or phone."""
    chosen = {one.table for one in ball.units if not one.journal and table in (0, one.table)}
    with ball.changing() as event:
        before = set(event.paper_tables)
        event.paper_tables = sorted(before | chosen if on else before - chosen)
    return "On paper. Type the slips in under Programme." if on else "It awaits a unit or a phone."


def count_unknown(ball: Ball, programme: int) -> str:
    with ball.changing() as event:
        _unknown_of(event, programme)
        conduct.take_up(event, programme)
    return "That programme is this ball's now, and its play counts."


def set_unknown_aside(ball: Ball, programme: int) -> str:
    with ball.changing() as event:
        for slip in _unknown_of(event, programme):
            slips.decide(event, slip, "Set aside: no such stage was called", state=SCRATCHED)
        event.discarded_programmes += [programme]
    return "That play gives no points. Its throws stay in the log."


def _unknown_of(event: Event, programme: int) -> list[Slip]:
    found = unknown_plays(event, contest(event))
    if found := [one for one in found if one.key.programme == programme]:
        return found
    raise Problem("That has been answered already. Reload the desk.")


def _guest_called(event: Event, so_far: Contest, name: str) -> int | None:
    for one in so_far.names.everyone().values():
        if one.shown == name:
            return one.id
    match seating.namesakes(event, name):
        case []:
            return None
        case [guest]:
            return guest.id
    raise Problem(f"Several guests are called {name}. Choose one from the list that drops down.")


def _cut_changed(event: Event) -> str:
    so_far = conduct.under_way(event)
    where = "final" if so_far.programme.final_at else "semi-finals"
    return f"That changes who is due in the {where}." if cut.open_question(event, so_far) else ""
