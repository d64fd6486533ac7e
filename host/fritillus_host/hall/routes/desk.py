"""The desk's pages, and the questions that it asks before a control is sent."""

from typing import Any

from starlette.responses import RedirectResponse, Response

from fritillus.play.setup import Setup
from fritillus.wire.messages import CHANNELS
from fritillus_host.ball import finish
from fritillus_host.ball.checklist import checklist, to_buy
from fritillus_host.ball.desk import corrections, evening, house
from fritillus_host.ball.glance import glance_at
from fritillus_host.event import (
    Event,
    actions,
    guests,
    orders,
    other_events,
    photos,
    plays,
    programme,
    society,
    table_settings,
)
from fritillus_host.event.ingest import late_play
from fritillus_host.event.ingest.ledger import audit_of, referee_of
from fritillus_host.event.names import Names
from fritillus_host.hall.next_step import next_step
from fritillus_host.hall.rendering import time_of_day
from fritillus_host.hall.routes.calls import Call, Refusal, Routes, organiser
from fritillus_host.hall.routes.slips import slip_question
from fritillus_host.logger import channel
from fritillus_host.logger.health import UnitHealth
from fritillus_host.messages.errors import Problem

routes = Routes(organiser)

_ACTIONS_A_PAGE = 30


@routes.page("/desk")
def desk(call: Call) -> Response:
    event, health = call.event, call.ball.service.health
    left_s, values = finish.seconds_left(event), next_step(event)
    so_far = values["contest"]
    by_slips = so_far and so_far.by_points
    steps = checklist(call.ball, event, so_far, bool(call.site.server.visitors))
    return call.page(
        "desk.html",
        health=health,
        units=call.ball.units,
        steps=steps,
        shopping=to_buy(event, so_far) if steps.next == "hall" else None,
        now=event.clock.wall(),
        opened_at=time_of_day(event.opened_at),
        left_s=left_s,
        unheard=finish.unheard(event, health) if left_s == 0 and not by_slips else [],
        doubts=late_play.doubts(event),
        late=late_play.late_actions(event),
        settings=table_settings.asked_of(event, table_settings.ALL),
        orders=orders.recent(event, None),
        sittings=other_events.sittings(event),
        announced=society.announced(event),
        has_plan=guests.exist(event),
        **values,
    )


@routes.page("/desk/table/{table}")
def one_table(call: Call) -> Response:
    event, number, before = call.event, call.table(), call.optional("before") or 2**62
    units = [unit for unit in call.ball.units if unit.table == number]
    names = Names(event)
    latest = actions.latest_at(event, number, before, _ACTIONS_A_PAGE)
    return call.page(
        "desk_table.html",
        number=number,
        now=event.clock.wall(),
        plays=[(unit, glance_at(event, unit.journal, names)) for unit in units],
        settings=table_settings.asked_of(event, number),
        orders=orders.recent(event, number),
        guests=guests.at_table(event, number),
        actions=[_shown(event, names, action) for action in latest],
        fewest_kept=_fewest_kept(event, units),
        earlier=latest[-1].id if len(latest) == _ACTIONS_A_PAGE else None,
    )


@routes.page("/desk/table/{table}/play")
def play(call: Call) -> Response:
    return RedirectResponse(call.ball.table_path(call.table()), 303)


@routes.page("/desk/photo/{journal}/{seq}")
def photo(call: Call) -> Response:
    if jpeg := photos.find(call.event, call.number("journal"), call.number("seq")):
        return Response(jpeg, media_type="image/jpeg")
    raise Refusal(404, "The log has no photo of that throw.")


@routes.page("/desk/phones")
def phones(call: Call) -> Response:
    return call.page("desk_phones.html")


@routes.control("/desk/do/admit-phones")
def admit_phones(call: Call) -> str:
    words = evening.admit_phones(call.ball, call.on())
    call.site.server.admit_phones(call.on())
    return words


@routes.control("/desk/do/choose-address")
def choose_address(call: Call) -> str:
    address = call.text("address")
    if address and address not in call.site.server.adapters:
        raise Problem("The laptop has left that network. Choose another.")
    with call.ball.changing() as event:
        event.phone_address = call.site.server.chosen = address
    return "Cards that you print from now on use that network."


@routes.page("/desk/ask/game")
def ask_game(call: Call) -> Response:
    number = call.table_or_all()
    units = [unit for unit in call.ball.units if unit.table and unit.journal]
    units = [unit for unit in units if number in (table_settings.ALL, unit.table)]
    setup = referee_of(call.event, units[0].journal or 0).setup if units else Setup()
    setup.change(table_settings.asked_of(call.event, number, setup.heard if number else 0))
    own = house.on_offer(call.event, setup.options.get("rules"))
    return call.page("ask/game.html", number=number, setup=setup, own=own)


@routes.page("/desk/ask/void")
def ask_void(call: Call) -> Response:
    event, number = call.event, call.number("action")
    if slip := corrections.slip_of_action(event, number):
        try:
            corrections.check_voidable(event, number)
        except Problem as problem:
            return slip_question(call, slip.key.stage, slip.key.table, str(problem))
    void, action = orders.voidable(event, number), actions.find(event, number)
    assert action
    shown, throws = _shown(event, Names(event), action), actions.count_throws_from(event, action)
    return call.page("ask/void.html", action=shown, void=void, throws=throws)


@routes.page("/desk/ask/adjust")
def ask_adjust(call: Call) -> Response:
    unit = call.ball.unit(call.number("journal"))
    game = glance_at(call.event, unit.journal, Names(call.event))
    if game.game is None:
        raise Problem("That table has no game now, so there is nothing to adjust.")
    for_fun = not game.referee.laps and bool(programme.stored(call.event))
    return call.page("ask/adjust.html", unit=unit, play=game, for_fun=for_fun)


@routes.page("/desk/ask/unit")
def ask_unit(call: Call) -> Response:
    units = call.ball.units
    silent = [unit for unit in units if unit.table and unit.journal and not unit.carrier]
    return call.page("ask/unit.html", unit=call.ball.unit(call.number("journal")), silent=silent)


@routes.page("/desk/ask/channel")
def ask_channel(call: Call) -> Response:
    networks, chosen = call.ball.service.health.networks, channel.chosen(call.event)
    return call.page("ask/channel.html", channels=CHANNELS, chosen=chosen, networks=networks)


@routes.page("/desk/ask/code")
def ask_code(call: Call) -> Response:
    return call.page("ask/code.html", number=call.table_or_all())


def _fewest_kept(event: Event, units: list[UnitHealth]) -> dict[str, int]:
    """For each game that is on one of these units: how many actions are past voiding."""
    audits = {unit.journal: audit_of(event, unit.journal) for unit in units if unit.journal}
    return {
        play.uid: audit.fewest_kept
        for journal, audit in audits.items()
        if (play := plays.by_uid(event, audit.referee.start.get("id"))) and play.journal == journal
    }


def _shown(event: Event, names: Names, action: actions.Action) -> dict[str, Any]:
    play = plays.find(event, action.game)
    return action._asdict() | {
        "play": play,
        "on_a_slip": bool(corrections.slip_of_action(event, action.id)),
        "player": names.in_seat(play, action.seat),
        "time": time_of_day(action.at),
        "photo": photos.exists(event, action.journal, action.seq),
    }
