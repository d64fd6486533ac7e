"""The desk's pages, and the questions that it asks before a control is sent."""

from datetime import datetime
from typing import Any

from starlette.responses import RedirectResponse, Response

from fritillus import catalogue
from fritillus.games import Game
from fritillus.play.seating import MOST_TABLES
from fritillus.play.setup import Setup
from fritillus.wire.messages import CHANNELS
from fritillus_host.ball import finish
from fritillus_host.ball.desk import house
from fritillus_host.ball.desk.programme import without_heats
from fritillus_host.ball.glance import glance_at
from fritillus_host.event import (
    Event,
    actions,
    guests,
    orders,
    overtime,
    photos,
    plays,
    society,
    strays,
    wishes,
)
from fritillus_host.event.ledger import audit_of, referee_of
from fritillus_host.hall.routes.calls import Call, Refusal, Routes, organiser
from fritillus_host.logger import channel
from fritillus_host.logger.health import UnitHealth
from fritillus_host.results.contest import contest
from fritillus_host.results.names import Names
from fritillus_host.telling.errors import Problem

routes = Routes(organiser)

_ACTIONS_A_PAGE = 30


@routes.page("/desk")
def desk(call: Call) -> Response:
    health = call.ball.service.health
    with call.ball.open() as event, event.reading():
        left_s = finish.seconds_left(event)
        return call.page(
            "desk.html",
            health=health,
            now=event.clock.wall(),
            opened_at=_time(event.opened_at),
            left_s=left_s,
            unheard=finish.unheard(event, health) if left_s == 0 else [],
            doubts=overtime.doubts(event),
            late=overtime.late_actions(event),
            wished=wishes.wished(event, wishes.ALL),
            orders=orders.recent(event, None),
            sittings=strays.sittings(event),
            announced=society.announced(event),
            has_plan=guests.exist(event),
            contest=contest(event),
            old=without_heats(call.ball),
        )


@routes.page("/desk/table/{table}")
def one_table(call: Call) -> Response:
    number = table_of(call)
    units = [unit for unit in call.ball.units if unit.table == number]
    before = call.number("before") if call.text("before") else 2**62
    with call.ball.open() as event, event.reading():
        names = Names(event)
        latest = actions.latest_at(event, number, before, _ACTIONS_A_PAGE)
        return call.page(
            "desk_table.html",
            number=number,
            now=event.clock.wall(),
            plays=[(unit, glance_at(event, unit.journal, names)) for unit in units],
            wished=wishes.wished(event, number),
            orders=orders.recent(event, number),
            guests=guests.at_table(event, number),
            actions=[_shown(event, names, action) for action in latest],
            fewest_kept=_fewest_kept(event, units),
            earlier=latest[-1].id if len(latest) == _ACTIONS_A_PAGE else None,
        )


@routes.page("/desk/table/{table}/play")
def play(call: Call) -> Response:
    return RedirectResponse(call.ball.table_path(table_of(call)), 303)


@routes.page("/desk/photo/{journal}/{seq}")
def photo(call: Call) -> Response:
    with call.ball.open() as event:
        if jpeg := photos.find(event, call.number("journal"), call.number("seq")):
            return Response(jpeg, media_type="image/jpeg")
    raise Refusal(404, "The log has no photo of that throw.")


@routes.page("/desk/phones")
def phones(call: Call) -> Response:
    return call.page("desk_phones.html")


@routes.page("/desk/ask/game")
def ask_game(call: Call) -> Response:
    number = table_of(call, or_all=True)
    units = [unit for unit in call.ball.units if unit.table and unit.journal]
    units = [unit for unit in units if number in (wishes.ALL, unit.table)]
    with call.ball.open() as event:
        setup = referee_of(event, units[0].journal or 0).setup if units else Setup()
        setup.change(wishes.wished(event, number, setup.heard if number else 0))
    own = house.on_offer(
        call.ball, setup.options.get("rules") if setup.game == house.GAME else None
    )
    return call.page("ask/game.html", number=number, setup=setup, games=every_game(), own=own)


@routes.page("/desk/ask/void")
def ask_void(call: Call) -> Response:
    with call.ball.open() as event, event.reading():
        _, _, count, undone = orders.voidable(event, call.number("action"))
        action = actions.find(event, call.number("action"))
        assert action
        shown, throws = (
            _shown(event, Names(event), action),
            actions.count_throws_from(event, action),
        )
    return call.page("ask/void.html", action=shown, count=count, throws=throws, undone=undone)


@routes.page("/desk/ask/adjust")
def ask_adjust(call: Call) -> Response:
    unit = call.ball.unit(call.number("journal"))
    with call.ball.open() as event:
        game = glance_at(event, unit.journal, Names(event))
    if game.game is None:
        raise Problem("That table has no game now, so there is nothing to adjust.")
    return call.page("ask/adjust.html", unit=unit, play=game)


@routes.page("/desk/ask/unit")
def ask_unit(call: Call) -> Response:
    units = call.ball.units
    silent = [unit for unit in units if unit.table and unit.journal and not unit.carrier]
    return call.page("ask/unit.html", unit=call.ball.unit(call.number("journal")), silent=silent)


@routes.page("/desk/ask/channel")
def ask_channel(call: Call) -> Response:
    networks = call.ball.service.health.networks
    with call.ball.open() as event:
        chosen = channel.chosen(event)
    return call.page("ask/channel.html", channels=CHANNELS, chosen=chosen, networks=networks)


@routes.page("/desk/ask/code")
def ask_code(call: Call) -> Response:
    return call.page("ask/code.html", number=table_of(call, or_all=True))


def table_of(call: Call, or_all: bool = False) -> int:
    return call.number("table", wishes.ALL if or_all else 1, MOST_TABLES)


def every_game() -> dict[str, type[Game]]:
    return {name: catalogue.load(name) for name in catalogue.names()}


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
        "player": names.in_seat(play, action.seat),
        "time": _time(action.at),
        "photo": photos.exists(event, action.journal, action.seq),
    }


def _time(at: float | None) -> str:
    return f"{datetime.fromtimestamp(at):%H:%M}" if at else ""
