"""A table's page. The code in its address opens that table and nothing else."""

from collections.abc import Callable

from starlette.responses import JSONResponse, Response

from fritillus.games import Dice
from fritillus.signals.sounds import CUES
from fritillus_host.ball.desk import people
from fritillus_host.hall.feed import Feed
from fritillus_host.hall.routes.calls import Call, Routes, card_holder, go
from fritillus_host.phones.page_table import PageTable
from fritillus_host.photos import MOST_BYTES

routes = Routes(card_holder)

MOST_WATCHERS = 16
_AT = "/table/{table}/{code}/"
_FACES = {kind: Dice(1, kind).faces for kind in ("d4", "long", "d6", "coin")}


def table_page(call: Call, title: str, number: int | None) -> Response:
    values = {"photo_bytes": MOST_BYTES, "faces": _FACES, "cues": CUES}
    return call.page("table.html", title=title, number=number, **values)


def add_play(
    routes: Routes,
    at: str,
    table_of: Callable[[Call], PageTable],
    seat: Callable[[Call, str], object],
) -> None:
    """What the page asks for, below its own address."""

    @routes.page(at + "view")
    def view(call: Call) -> Response:
        feed: Feed = table_of(call).outlet(lambda: Feed(MOST_WATCHERS))
        return feed

    @routes.control(at + "here")
    def here(call: Call) -> str:
        """The feed cannot tell when a phone has gone, so its page keeps calling."""
        table_of(call)
        return ""

    @routes.control(at + "choose")
    def choose(call: Call) -> Response:
        return JSONResponse(table_of(call).choose(call.text("view"), call.text("choice")))

    @routes.control(at + "join")
    def join(call: Call) -> Response:
        name = " ".join(call.text("name").split())
        return JSONResponse(table_of(call).join(call.text("view"), lambda: seat(call, name)))

    @routes.control(at + "photo", MOST_BYTES)
    def photo(call: Call) -> Response:
        return JSONResponse(table_of(call).photograph(call.text("view"), call.body))


add_play(
    routes,
    _AT,
    lambda call: call.ball.tables.table(call.number("table")),
    lambda call, name: people.add_late_guest(call.ball, name, call.number("table")),
)


@routes.page(_AT)
def table(call: Call) -> Response:
    number, tables = call.number("table"), call.ball.tables
    if tables.runs(number):
        return table_page(call, f"Table {number}", number)
    return call.page("table_door.html", number=number, unit=tables.own_unit(number))


@routes.control(_AT + "start")
def start(call: Call) -> Response:
    call.ball.tables.start_phone(call.number("table"), bool(call.text("instead")))
    return go("./")
