"""The preview of a seating plan: its page, its questions and its controls."""

from dataclasses import replace
from urllib.parse import parse_qs

from starlette.responses import Response

from fritillus.play.seating import MOST_CHAIRS, MOST_TABLES
from fritillus_host import guest_lists
from fritillus_host.ball.desk import preview
from fritillus_host.guest_lists.choices import LAYOUTS
from fritillus_host.guest_lists.names import lines_of
from fritillus_host.hall.routes.calls import Call, Routes, go, organiser
from fritillus_host.messages.errors import Problem

routes = Routes(organiser)

_COLUMNS = ("names", "surnames", "tables", "seats")


@routes.control("/desk/plan/upload", guest_lists.MOST_BYTES)
def upload_file(call: Call) -> Response:
    return _begin(call, call.body, call.file_name())


@routes.page("/desk/ask/names")
def ask_names(call: Call) -> Response:
    return call.page("ask/names.html")


@routes.control("/desk/plan/paste", guest_lists.MOST_BYTES)  # a form, but longer than most
def paste(call: Call) -> Response:
    text = "".join(parse_qs(call.body.decode(errors="replace")).get("names", ()))
    if not text.strip():
        raise Problem("There are no names here yet. Paste them in, one to a line.")
    return _begin(call, text.encode(), "The pasted names")


@routes.page("/desk/plan/{upload}")
def show(call: Call) -> Response:
    upload = _upload(call)
    proposal = upload.proposal(call.event)
    return call.page(
        "desk_preview.html",
        upload=upload,
        proposal=proposal,
        seal=preview.seal(proposal),
        layouts=LAYOUTS,
        sheets=[(title, title) for title in upload.plan.outline.sheets],
        doubted={doubt.key for doubt in upload.plan.doubts},
    )


@routes.control("/desk/plan/{upload}/choose")
def choose(call: Call) -> Response:
    upload = _upload(call)
    share = call.optional("share", 0, MOST_TABLES) or 0
    choices = replace(upload.choices, sheet=call.text("sheet"), layout=call.text("layout"))
    # The columns that were offered are those of the sheet that was being shown.
    same_sheet = choices.sheet == upload.choices.sheet or not upload.choices.sheet
    names, surnames, tables, seats = (call.text(one) * same_sheet for one in _COLUMNS)
    choices = replace(choices, names=names, surnames=surnames, tables=tables, seats=seats)
    upload.choose(replace(choices, share=share))
    return go(f"/desk/plan/{call.text('upload')}")


@routes.page("/desk/plan/{upload}/cell")
def ask_cell(call: Call) -> Response:
    upload, key = _upload(call), call.text("cell")
    return call.page("ask/cell.html", upload=upload, key=key, names=upload.names_in(key))


@routes.control("/desk/plan/{upload}/amend")
def amend(call: Call) -> str:
    table = call.optional("table", 1, MOST_TABLES)
    seat = call.optional("seat", 0, MOST_CHAIRS)
    names = tuple(lines_of(call.text("names")))
    _upload(call).amend(call.text("cell"), guest_lists.Amendment(names, table, seat))
    return ""


@routes.control("/desk/plan/{upload}/leave-out")
def leave_out(call: Call) -> str:
    _upload(call).leave_out(call.text("cell"), call.text("name"))
    return ""


@routes.control("/desk/plan/{upload}/restore")
def restore(call: Call) -> str:
    _upload(call).amend(call.text("cell"), None)
    return ""


@routes.control("/desk/plan/{upload}/turn")
def turn(call: Call) -> str:
    _upload(call).turn(call.text("question"), call.on())
    return ""


@routes.page("/desk/plan/{upload}/arrival")
def ask_arrival(call: Call) -> Response:
    for arrival in _upload(call).proposal(call.event).arrivals:
        if str(arrival.guest.id) == call.text("guest"):
            scores = {row.id: row.counters for row in call.ball.standings().by_counters}
            return call.page("ask/arrival.html", arrival=arrival, scores=scores)
    raise Problem("That has been settled already. Reload the page.")


@routes.control("/desk/plan/{upload}/identify")
def identify(call: Call) -> str:
    _upload(call).identify(call.number("guest"), call.number("same"))
    return ""


@routes.control("/desk/plan/{upload}/adopt")
def adopt(call: Call) -> Response:
    preview.adopt(call.ball, call.text("upload"), call.text("seal"))
    return go("/desk/guests")


def _begin(call: Call, data: bytes, name: str) -> Response:
    return go(f"/desk/plan/{preview.begin(call.ball, data, name)}")


def _upload(call: Call) -> preview.Upload:
    return preview.find(call.ball, call.text("upload"))
