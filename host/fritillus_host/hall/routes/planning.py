"""The three questions that a new ball asks."""

from starlette.responses import Response

from fritillus_host.ball.checklist import has_real_dice
from fritillus_host.ball.desk import planning
from fritillus_host.event import guests
from fritillus_host.hall.routes.calls import Call, Routes, go, organiser

routes = Routes(organiser)


@routes.page("/desk/questions")
def questions(call: Call) -> Response:
    real_dice, has_plan = has_real_dice(call.event), guests.exist(call.event)
    return call.page("desk_questions.html", real_dice=real_dice, has_plan=has_plan)


@routes.control("/desk/do/answer")
def answer(call: Call) -> Response:
    kinds = [kind for kind in planning.KINDS if call.text(kind)]
    planning.answer(call.ball, kinds, call.text("dice") == "real", call.text("counters") == "real")
    return go("/desk/guests" if call.text("guests") == "now" else "/desk")
