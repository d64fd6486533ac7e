"""The start page. A ball is named by its file's name, and only ever found in the list of them."""

from pathlib import Path
from typing import TYPE_CHECKING

from starlette.responses import JSONResponse, Response

from fritillus_host.event import Event, summary
from fritillus_host.event.migrations import phones_folder
from fritillus_host.hall import rendering
from fritillus_host.hall.routes.calls import Call, Refusal, Routes, go, starter
from fritillus_host.hall.routes.papers import paper
from fritillus_host.messages.errors import Problem
from fritillus_host.rules import choices
from fritillus_host.system import home

if TYPE_CHECKING:
    from fritillus_host.ball.lobby import Lobby

routes = Routes(starter)

LONGEST_NAME = 60
MOST_REHEARSED = 160
_REHEARSALS_LISTED = 3


@routes.page("/start")
def start(call: Call) -> Response:
    return call.page(
        "start.html",
        balls=[summary.summary(path) for path in home.balls()],
        rehearsals=[summary.summary(path) for path in home.rehearsals()[:_REHEARSALS_LISTED]],
        folder=str(home.folder()),
        share=home.share(),
        longest_name=LONGEST_NAME,
        most_rehearsed=MOST_REHEARSED,
    )


@routes.control("/start/new")
def new_ball(call: Call) -> Response:
    name = " ".join(call.text("name").split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise Problem(f"Give the ball a name, of at most {LONGEST_NAME} characters.")
    _lobby(call).begin(name, chosen_ball(call) if call.text("ball") else None)
    return _to_the_desk(call, "/desk/questions")


@routes.control("/start/resume")
def resume(call: Call) -> Response:
    _lobby(call).open(chosen_ball(call))
    return _to_the_desk(call)


@routes.control("/start/rehearse")
def rehearse(call: Call) -> Response:
    from fritillus_host.rehearsal import Scenario

    tables, game = call.number("tables", 1, MOST_REHEARSED), call.text("game")
    scenario = Scenario(tables, choices.find_game(game)) if game else Scenario(tables, mixed=True)
    _lobby(call).open(home.new_rehearsal(), scenario)
    return go("/")


@routes.control("/start/close")
def close(call: Call) -> Response:
    _lobby(call).close()
    return go("/start")


@routes.control("/start/quit")
def quit_(call: Call) -> Response:
    _lobby(call).close()
    _lobby(call).quitting.set()
    return JSONResponse({"last": rendering.page("stopped.html")})


@routes.page("/start/balls/{ball}/papers/{paper}")
def ball_paper(call: Call) -> Response:
    with Event.open(chosen_ball(call, *home.rehearsals())) as event:
        phones_folder.take_in(event)
        return paper(call, event, {})


def _lobby(call: Call) -> "Lobby":
    assert call.site.lobby
    return call.site.lobby


def _to_the_desk(call: Call, page: str = "/desk") -> Response:
    """With the desk's own token, which unlike the start page's outlasts a restart."""
    return go(f"{page}?key={call.site.ball.keys.desk if call.site.ball else ''}")


def chosen_ball(call: Call, *rehearsals: Path) -> Path:
    for path in (*home.balls(), *rehearsals):
        if path.name == call.fields.get("ball"):
            return path
    raise Refusal(404, f"That ball is no longer in {home.folder()}. Go back to the start page.")
