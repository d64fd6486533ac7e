"""The desk's page for the society, and the logo as anyone may see it."""

from starlette.responses import Response

from fritillus_host.ball.desk import society as desk
from fritillus_host.event.society import announced, society
from fritillus_host.flashing import drives
from fritillus_host.hall.routes.calls import Call, Refusal, Routes, anyone, organiser
from fritillus_host.photos import logos
from fritillus_host.rules.room import LONGEST_ANNOUNCEMENT

_private, _public = Routes(organiser), Routes(anyone)


@_public.page("/logo")
def logo(call: Call) -> Response:
    with call.ball.open() as event:
        if address := society(event).logo:
            return Response(logos.webp_of(address), media_type="image/webp")
    raise Refusal(404, "This ball has no logo.")


@_private.page("/desk/society")
def society_page(call: Call) -> Response:
    with call.ball.open() as event:
        return call.page(
            "desk_society.html",
            society=society(event),
            folder=event.second_folder,
            sticks=drives.sticks(),
            longest=desk.LONGEST_NAME,
            most_bytes=logos.MOST_BYTES,
        )


@_private.page("/desk/ask/announcement")
def ask_announcement(call: Call) -> Response:
    with call.ball.open() as event:
        words = announced(event)
    return call.page("ask/announcement.html", words=words, longest=LONGEST_ANNOUNCEMENT)


@_private.control("/desk/do/announce")
def announce(call: Call) -> str:
    return desk.announce(call.ball, call.text("words"))


@_private.control("/desk/do/name-society")
def name_society(call: Call) -> str:
    return desk.name_society(call.ball, call.text("name"))


@_private.control("/desk/do/set-logo", logos.MOST_BYTES)
def set_logo(call: Call) -> str:
    return desk.set_logo(call.ball, call.body)


@_private.control("/desk/do/remove-logo")
def remove_logo(call: Call) -> str:
    return desk.set_logo(call.ball, None)


@_private.control("/desk/do/back-up-to")
def back_up_to(call: Call) -> str:
    return desk.back_up_to(call.ball, call.text("folder"))


routes = [*_private, *_public]
