"""The desk's page for the programme, its questions and its controls."""

from starlette.responses import Response

from fritillus.play.seating import MOST_CHAIRS
from fritillus_host.ball import programme as conduct
from fritillus_host.ball.desk import programme as desk
from fritillus_host.event import programme as programmes
from fritillus_host.event.slips import SEMI
from fritillus_host.hall.next_step import next_step
from fritillus_host.hall.routes.calls import Call, Routes, organiser
from fritillus_host.hall.routes.slips import slip_values
from fritillus_host.results.shopping import shopping_list

routes = Routes(organiser)


@routes.page("/desk/programme")
def programme(call: Call) -> Response:
    values = next_step(call.event)
    so_far = values["contest"]
    if so_far and so_far.stages:
        wanted = (call.optional("stage", SEMI), so_far.latest, so_far.heat)
        stage = next(begun for one in wanted for begun in so_far.stages if begun == one)
        values |= slip_values(call, so_far, stage)
    shopping = so_far and shopping_list(call.event, so_far.programme)
    return call.page("desk_programme.html", shopping=shopping, **values)


@routes.page("/desk/ask/programme")
def ask_programme(call: Call) -> Response:
    planned, offered = programmes.stored(call.event), desk.games_on_offer(call.event)
    begun = conduct.heats_begun(call.event)
    usual = {
        "minutes": conduct.minutes_for(conduct.USUAL_LAPS, conduct.usual_table(call.event)),
        "final": conduct.minutes_for(conduct.USUAL_LAPS, conduct.USUAL_CHAIRS),
        "semi_finals": conduct.offers_semi_finals(call.event),
    }
    values = {"offered": offered, "begun": begun, "limits": conduct, "usual": usual}
    return call.page("ask/programme.html", programme=planned, **values)


@routes.page("/desk/ask/final")
def ask_final(call: Call) -> Response:
    return call.page("ask/final.html", **next_step(call.event))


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
    chairs = call.number("chairs", 2, MOST_CHAIRS)
    return desk.plan(call.ball, wanted, chairs, call.text("semi-finals") == "yes")
