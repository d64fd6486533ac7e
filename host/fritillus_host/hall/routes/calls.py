"""How a request becomes a plain function call: checked, limited, and run off the server's loop.

A page answers with a `Response`. A control answers with words for whoever pressed it, and any
`Problem` it raises is shown to them too.
"""

import re
from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from typing import Any
from urllib.parse import parse_qsl

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from fritillus.play.seating import MOST_TABLES
from fritillus_host.ball import Ball
from fritillus_host.ball.access import matches
from fritillus_host.event import Event, table_settings
from fritillus_host.hall import rendering
from fritillus_host.hall.site import Site
from fritillus_host.messages.errors import Problem
from fritillus_host.messages.terminal import say
from fritillus_host.phones.page_table import Passed

NO_BALL = "No ball is open. The organiser chooses one on the laptop's start page."
_FORM_BYTES = 8192
_COOKIE_LASTS_S = 30 * 24 * 3600


class Refusal(Problem):
    def __init__(self, status: int, words: str) -> None:
        super().__init__(words)
        self.status = status


class Call:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.site: Site = request.app.state.site
        self.fields = {**request.query_params, **request.path_params}
        self.body = b""
        # Taken once, so that a call let in for one ball cannot land on the next.
        self.running: Ball | None = self.site.ball
        self._opened = ExitStack()

    def run(self, handler: "Handler") -> Response | str:
        with self._opened:
            return handler(self)

    @property
    def ball(self) -> Ball:
        if self.running is None:
            raise Refusal(503, NO_BALL)
        return self.running

    @cached_property
    def event(self) -> Event:
        """One unchanging view of the ball's file, for as long as the handler runs."""
        event = self._opened.enter_context(self.ball.open())
        self._opened.enter_context(event.reading())
        return event

    def text(self, name: str) -> str:
        return str(self.fields.get(name, "")).strip()

    def number(self, name: str, least: int = 0, most: int = 2**31) -> int:
        text = self.text(name)
        if re.fullmatch(r"-?[0-9]{1,15}", text) and least <= int(text) <= most:
            return int(text)
        span = f"from {least} to {most:,}" if most < 2**31 else f"of {least} or more"
        raise Problem(f"For {name}, give a whole number {span}.")

    def optional(self, name: str, least: int = 0, most: int = 2**31) -> int | None:
        """A number that may be left blank."""
        return self.number(name, least, most) if self.text(name) else None

    def table(self) -> int:
        return self.number("table", 1, MOST_TABLES)

    def table_or_all(self) -> int:
        return self.number("table", table_settings.ALL, MOST_TABLES)

    def on(self) -> bool:
        return bool(self.number("on", 0, 1))

    def options(self) -> list[str]:
        """Of a game, as they would be typed. One that is left blank is not given."""
        fields = [name for name in self.fields if name.startswith("option-") and self.text(name)]
        return [f"{name.removeprefix('option-')}={self.text(name)}" for name in fields]

    def file_name(self, otherwise: str = "The file") -> str:
        return self.text("name")[:100] or otherwise

    def page(self, template: str, **values: Any) -> Response:
        return HTMLResponse(rendering.page(template, call=self, **values))

    @property
    def tokens(self) -> dict[str, str]:
        """By their cookies, which are named for the port since browsers share them among ports."""
        port = self.site.server.port
        desk = {f"fritillus-desk-{port}": self.running.keys.desk} if self.running else {}
        return {f"fritillus-start-{port}": self.site.start_token} | desk

    def _holds(self, kind: str) -> bool:
        cookies = self.request.cookies
        return any(
            kind in name and matches(cookies.get(name), self.tokens[name]) for name in self.tokens
        )

    @property
    def at_start_page(self) -> bool:
        return self.site.lobby is not None and self._holds("start")

    @property
    def by_organiser(self) -> bool:
        return self.at_start_page or self._holds("desk")


Who = Callable[[Call], None]  # raises a Refusal
Handler = Callable[[Call], Response | str]


def anyone(call: Call) -> None:
    pass


def organiser(call: Call) -> None:
    if not call.by_organiser:
        raise Refusal(
            403,
            "This is the organiser's desk. Open the desk's link that Fritillus printed on the "
            "laptop, or scan the private QR code on the desk's Phones page.",
        )


def starter(call: Call) -> None:
    if not call.at_start_page:
        raise Refusal(403, "For the start page, run `fritillus` and use the link that it prints.")


def card_holder(call: Call) -> None:
    if not matches(call.text("code"), call.ball.keys.table(call.number("table"))):
        raise Refusal(403, "That code is not this table's. Scan the QR code on tonight's card.")


class Routes(list[Route]):
    def __init__(self, who: Who) -> None:
        self._who = who

    def page(self, path: str) -> Callable[[Handler], Handler]:
        return self._adding(path, "GET", 0)

    def control(self, path: str, upload_bytes: int = 0) -> Callable[[Handler], Handler]:
        """With `upload_bytes` the body is a file of at most that size, and otherwise a form."""
        return self._adding(path, "POST", upload_bytes)

    def _adding(self, path: str, method: str, upload_bytes: int) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            async def endpoint(request: Request) -> Response:
                return await _answer(Call(request), path, self._who, handler, upload_bytes)

            self.append(Route(path, endpoint, methods=[method]))
            return handler

        return add


def go(path: str) -> Response:
    """A control's answer that leads to another page."""
    return JSONResponse({"go": path})


async def lost(request: Request, error: Exception) -> Response:
    return _refused(Call(request), 404, "There is no such page.")


async def _answer(call: Call, path: str, who: Who, handler: Handler, upload_bytes: int) -> Response:
    try:
        if call.request.method != "POST" and (welcome := _welcome(call)):
            return welcome
        who(call)
        if call.request.method == "POST":
            call.body = await _body(call.request, upload_bytes or _FORM_BYTES)
            if not upload_bytes:
                # The address has been checked against the code, so a form may not overrule it.
                call.fields = dict(parse_qsl(call.body.decode(errors="replace"))) | call.fields
        answer = await run_in_threadpool(call.run, handler)
    except Passed as passed:
        return JSONResponse({"problem": str(passed), "passed": True}, 400)
    except Problem as problem:
        return _refused(call, getattr(problem, "status", 400), str(problem))
    except ClientDisconnect:
        return Response(status_code=400)
    except OSError as error:
        return _refused(call, 500, f"{error.strerror or error}. Check the disk, then try again.")
    except Exception as error:
        say(f"A page failed, and logging goes on: {path}: {error!r}")
        return _refused(call, 500, "Fritillus has a fault here; please report it. Logging goes on.")
    return JSONResponse({"say": answer}) if isinstance(answer, str) else answer


def _welcome(call: Call) -> Response | None:
    """Move a token from the address, which may be on a projector, into a cookie."""
    for name, token in call.tokens.items():
        if matches(call.text("key"), token):
            response = RedirectResponse(call.request.url.path, 303)
            response.set_cookie(name, token, _COOKIE_LASTS_S, httponly=True, samesite="lax")
            return response
    return None


async def _body(request: Request, most_bytes: int) -> bytes:
    words = f"That file is over {most_bytes // 10**6} MB. Choose a smaller one."
    too_large = Refusal(413, words if most_bytes > _FORM_BYTES else "That is too long. Shorten it.")
    if int(request.headers.get("content-length", 0)) > most_bytes:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most_bytes:
            raise too_large
    return bytes(body)


def _refused(call: Call, status: int, words: str) -> Response:
    if "x-fritillus" in call.request.headers:
        return JSONResponse({"problem": words.encode(errors="replace").decode()}, status)
    # Until a ball is resumed, not even the desk's cookie can be checked.
    waits = not call.running and status in (403, 503) and "/start" not in call.request.url.path
    page = rendering.page("refusal.html", call=call, words=NO_BALL if waits else words, waits=waits)
    return HTMLResponse(page, status)
