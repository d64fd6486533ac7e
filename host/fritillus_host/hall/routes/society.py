"""The desk's page for the society."""

from starlette.responses import Response

from fritillus_host.ball.desk import society as desk
from fritillus_host.event.society import announced, society
from fritillus_host.flashing import drives
from fritillus_host.hall.routes.calls import Call, Routes, organiser
from fritillus_host.photos import logos
from fritillus_host.rules.room import LONGEST_ANNOUNCEMENT

routes = Routes(organiser)


@routes.page("/desk/society")
def society_page(call: Call) -> Response:
    return call.page(
        "desk_society.html",
        society=society(call.event),
        folder=call.event.second_folder,
        sticks=drives.sticks(),
        longest=desk.LONGEST_NAME,
        most_bytes=logos.MOST_BYTES,
    )


@routes.page("/desk/ask/announcement")
def ask_announcement(call: Call) -> Response:
    words = announced(call.event)
    return call.page("ask/announcement.html", words=words, longest=LONGEST_ANNOUNCEMENT)


@routes.control("/desk/do/set-logo", logos.MOST_BYTES)
def set_logo(call: Call) -> str:
    return desk.set_logo(call.ball, call.body)
