"""Cards, report and exports: of the running ball at the desk, and of any on the start page."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from tempfile import TemporaryFile
from typing import IO
from urllib.parse import quote

from starlette.responses import HTMLResponse, Response, StreamingResponse

from fritillus.play.seating import MOST_TABLES
from fritillus_host.ball.checklist import TICKABLE, checklist
from fritillus_host.ball.desk import planning
from fritillus_host.event import Event
from fritillus_host.hall.guard import PAPER_POLICY
from fritillus_host.hall.routes.calls import Call, Refusal, Routes, organiser
from fritillus_host.messages.errors import Problem
from fritillus_host.results.contest import contest

routes = Routes(organiser)

_EXPORTS = {
    *("throws.xlsx", "standings.xlsx", "counters.xlsx", "heats.xlsx"),
    *("throws.csv", "standings.csv", "counters.csv", "heats.csv", "throws.jsonl"),
}
_CHUNK_BYTES = 65_536
_one_at_a_time = threading.Lock()  # each reads the whole log, beside a logger that must keep up


@routes.page("/desk/papers")
def papers(call: Call) -> Response:
    return call.page("desk_papers.html")


@routes.page("/desk/papers/{paper}")
def desk_paper(call: Call) -> Response:
    links = {}
    for url in call.site.lan_urls[:1]:
        numbers = range(1, MOST_TABLES + 1)
        links = {number: url + call.ball.table_path(number) for number in numbers}
    answer, name = paper(call, call.event, links), call.text("paper")
    if name in TICKABLE and not call.text("table"):
        # Opened any sooner, the paper is only a draft.
        steps = checklist(
            call.ball, call.event, contest(call.event), bool(call.site.server.visitors)
        )
        if steps.next == name:
            with suppress(Problem):
                planning.tick(call.ball, name, True)
    return answer


def paper(call: Call, event: Event, links: dict[int, str]) -> Response:
    name = call.text("paper")
    with _one_at_a_time:
        if name == "cards":
            from fritillus_host.results.cards import cards_html

            tables = [call.table()] if call.text("table") else None
            return _printable(cards_html(event, tables, links))
        if name in ("report", "report.html"):
            from fritillus_host.results.report import report_html

            saving = _saved_as(event, name) if name.endswith(".html") else {}
            return _printable(report_html(event), saving)
        if name == "certificates":
            from fritillus_host.results.certificates import certificates_html

            return _printable(certificates_html(event))
        if name in _EXPORTS:
            return _export(event, name)
    raise Refusal(404, "There is no such paper.")


def _printable(html: str, headers: dict[str, str] | None = None) -> Response:
    return HTMLResponse(html, headers={"Content-Security-Policy": PAPER_POLICY, **(headers or {})})


def _export(event: Event, name: str) -> Response:
    from fritillus_host.results import export

    rows, _, kind = name.partition(".")
    file = TemporaryFile()  # noqa: SIM115 - `_sent` closes it
    export.write(event, file, kind, rows)
    headers = _saved_as(event, name) | {"Content-Length": str(file.tell())}
    return StreamingResponse(_sent(file), headers=headers, media_type=export.MEDIA_TYPES[kind])


def _sent(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(_CHUNK_BYTES):
            yield chunk


def _saved_as(event: Event, name: str) -> dict[str, str]:
    encoded = quote(f"{event.path.stem} {name}", safe="", errors="replace")
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{encoded}"}
