"""Play here now, from the start page."""

from starlette.responses import RedirectResponse, Response

from fritillus_host.hall.routes.calls import Call, Routes, go, starter
from fritillus_host.hall.routes.table import add_play, table_page
from fritillus_host.rules import choices

routes = Routes(starter)

_AT = "/start/here/"

add_play(
    routes, _AT, lambda call: call.site.here.table, lambda call, name: call.site.here.add(name)
)


@routes.control(_AT + "begin")
def begin(call: Call) -> Response:
    call.site.here.begin(call.text("names"), choices.find_game(call.text("game")))
    return go(_AT)


@routes.page(_AT)
def table(call: Call) -> Response:
    if not call.site.here.kept:
        return RedirectResponse("/start", 303)
    return table_page(call, "Fritillus", None)
