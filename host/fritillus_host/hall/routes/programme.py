"""The desk's page for the programme, its questions and its controls."""

from starlette.responses import Response

from fritillus.play.seating import MOST_CHAIRS
from fritillus_host.ball import programme as conduct
from fritillus_host.ball.desk import programme as desk
from fritillus_host.event import programme as programmes
from fritillus_host.hall.routes.calls import Call, Routes, organiser
from fritillus_host.results.contest import contest

routes = Routes(organiser)


@routes.page("/desk/programme")
def programme(call: Call) -> Response:
    return call.page("desk_programme.html", contest=contest(call.event))


@routes.page("/desk/ask/programme")
def ask_programme(call: Call) -> Response:
    planned, offered = programmes.stored(call.event), desk.games_on_offer(call.event)
    begun = conduct.heats_begun(call.event, planned) if planned else 0
    return call.page(
        "ask/programme.html", programme=planned, offered=offered, begun=begun, limits=conduct
    )


@routes.page("/desk/ask/final")
def ask_final(call: Call) -> Response:
    return call.page("ask/final.html", contest=contest(call.event))


@routes.control("/desk/do/plan-heats")
def plan_heats(call: Call) -> str:
    if not call.text("game-final"):
        return desk.plan_the_usual(call.ball)
    rows = [*map(str, range(1, conduct.MOST_HEATS + 1)), "final"]
    wanted = [
        (call.text(f"game-{row}"), call.number(f"minutes-{row}", 1, conduct.MOST_MINUTES))
        for row in rows
        if call.text(f"game-{row}")
    ]
    return desk.plan(call.ball, wanted, call.number("chairs", 2, MOST_CHAIRS))
