"""The hall's templates. Everything is escaped, but for the drawings that our own code makes.

A template's macros are for itself alone, unless it is one of `_SHARED`, whose macros any may call.
"""

from binascii import crc32
from datetime import datetime
from functools import cache, lru_cache
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from fritillus import catalogue
from fritillus.games import Game
from fritillus_host import drawing
from fritillus_host.ball import finish
from fritillus_host.messages import templating
from fritillus_host.odds.outlook import usual_minutes
from fritillus_host.results.heats import lines_of_ranking
from fritillus_host.rules import stories

_SHARED = ("shapes.html", "desk_parts.html", "programme_parts.html", "slip_parts.html")


def page(template: str, /, **values: Any) -> str:
    return _templates().get_template(template).render(values)


def piece(macro: str, *values: Any) -> str:
    """One of the scoreboard's."""
    return str(getattr(_templates().get_template("scoreboard_parts.html").module, macro)(*values))


@cache
def _templates() -> Environment:
    templates = templating.environment("fritillus_host.hall")
    templates.filters.update(clock=time_of_day, lines=lines_of_ranking)
    templates.filters.update(board=_board, mark=_mark, qr_code=_qr_code, steps=finish.steps)
    templates.globals.update(every_game=_every_game, stories=stories, usual_minutes=usual_minutes)
    for name in _SHARED:
        templates.globals |= vars(templates.get_template(name).module)
    return templates


def time_of_day(at: float | None) -> str:
    return f"{datetime.fromtimestamp(at):%H:%M}" if at else ""


def _every_game() -> dict[str, type[Game]]:
    return {name: catalogue.load(name) for name in catalogue.names()}


def _board(game: Game) -> Markup:
    return Markup(drawing.board_svg(game))


def _mark(text: str) -> int:
    """For the end of an address, so that a page fetches a picture anew when it changes."""
    return crc32(text.encode())


@lru_cache(maxsize=16)
def _qr_code(url: str) -> Markup:
    import segno

    code = segno.make(url, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, svgclass="qr", light="#fff", border=3))
