"""The desk's form for house games. Its script sends the rules as the JSON that a file holds."""

from starlette.responses import JSONResponse, Response

from fritillus_host.ball.desk import evening, house
from fritillus_host.event import house_games
from fritillus_host.hall.routes.calls import Call, Routes, organiser
from fritillus_host.rules import choices
from fritillus_host.rules.house import EXAMPLES, GAME, MOST_BYTES, STAKES, Rules, read

routes = Routes(organiser)

_UPLOAD_BYTES = 10 * MOST_BYTES  # so that a wrong file is told why


def _rules(call: Call) -> Rules:
    rules = read(call.body, call.file_name("This"))
    stakes = choices.parse_options(GAME, call.options())
    return rules | {name: stakes[name] for name in STAKES if name in stakes}


@routes.page("/desk/house")
def house_form(call: Call) -> Response:
    return call.page(
        "desk_house.html",
        saved=house_games.saved(call.event)[::-1],
        examples=EXAMPLES,
        tables=sorted({unit.table for unit in call.ball.units} - {0}),
        most_bytes=_UPLOAD_BYTES,
    )


@routes.control("/desk/house/read", _UPLOAD_BYTES)
def read_file(call: Call) -> Response:
    return JSONResponse(_rules(call))


@routes.control("/desk/house/try", _UPLOAD_BYTES)
def try_out(call: Call) -> Response:
    trial = house.try_out(call.event, call.table_or_all(), _rules(call))
    return call.page("ask/outlook.html", chances=trial.chances, outlook=trial)


@routes.control("/desk/house/save", _UPLOAD_BYTES)
def save(call: Call) -> str:
    return house.save(call.ball, _rules(call))


@routes.control("/desk/house/send", _UPLOAD_BYTES)
def send(call: Call) -> str:
    return house.send(call.ball, call.table_or_all(), _rules(call))


@routes.page("/desk/ask/outlook")
def ask_outlook(call: Call) -> Response:
    game = choices.find_game(call.text("game"))
    options = choices.parse_options(game, call.options())
    outlook = evening.outlook_at(call.event, call.table_or_all(), game, options)
    return call.page("ask/outlook.html", chances=[], outlook=outlook)
