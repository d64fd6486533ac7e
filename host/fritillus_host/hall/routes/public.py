"""What anyone who can reach the server may see: the scoreboard, the standings and the logo."""

from anyascii import anyascii
from starlette.responses import RedirectResponse, Response

from fritillus_host import seating
from fritillus_host.hall.routes.calls import NO_BALL, Call, Refusal, Routes, anyone
from fritillus_host.photos import logos
from fritillus_host.results.contest import contest

routes = Routes(anyone)


@routes.page("/")
def scoreboard(call: Call) -> Response:
    if call.running is None and call.at_start_page:
        return RedirectResponse("/start", 303)
    return call.page("scoreboard.html")


@routes.page("/live")
def live(call: Call) -> Response:
    if scoreboard_feed := call.site.scoreboard_feed:
        return scoreboard_feed.feed
    raise Refusal(503, NO_BALL)


@routes.page("/logo")
def logo(call: Call) -> Response:
    if address := call.event.logo:
        return Response(logos.webp_of(address), media_type="image/webp")
    raise Refusal(404, "This ball has no logo.")


@routes.page("/standings")
def standings(call: Call) -> Response:
    standings = call.ball.standings()
    so_far = contest(call.event)
    ranked = {guest.id for ranking in standings for guest in ranking}
    ranked |= {guest.id for guest in so_far.by_points} if so_far else set()
    yet_to_play = [guest for guest in seating.guests(call.event) if guest.id not in ranked]
    return call.page(
        "standings.html",
        standings=standings,
        contest=so_far,
        yet_to_play=yet_to_play,
        anyascii=anyascii,
    )
