"""What every request must pass, and what every answer carries.

A foreign Host is how another site's page would reach this laptop under its own name. A control
must carry a header that no form can send, and that no other site's script is ever allowed to.
"""

from collections.abc import Callable

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

CONTROL_HEADER = "X-Fritillus"
_CLOSED = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
PAPER_POLICY = f"{_CLOSED}; style-src 'unsafe-inline'; img-src data:"
_HEADERS = {
    "Content-Security-Policy": (
        f"{_CLOSED}; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'"
        "; media-src 'self'"
        "; font-src 'self'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp, hosts: Callable[[], list[str]]) -> None:
        self._app = app
        self._hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(scope["method"], Headers(scope=scope))
        await (refusal or self._app)(scope, receive, send_with_headers)

    def _refusal(self, method: str, headers: Headers) -> PlainTextResponse | None:
        host = headers.get("host", "").lower()
        if host not in self._hosts():
            words = "Fritillus does not answer to that name. Use the address that it printed."
            return PlainTextResponse(words, 400)
        foreign = headers.get("origin", f"http://{host}") != f"http://{host}"
        foreign |= headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        if method in ("GET", "HEAD"):
            # A link from elsewhere, such as a camera app's, may be followed.
            allowed = not foreign or headers.get("sec-fetch-mode") == "navigate"
        else:
            allowed = not foreign and CONTROL_HEADER in headers
        words = "That request did not come from a Fritillus page. Nothing was changed."
        return None if allowed else PlainTextResponse(words, 403)
