"""Who is let in, and what is turned away."""

import re
import socket
import sys
from pathlib import Path

import httpx
import pytest

from fritillus_host import guest_lists
from fritillus_host.hall import network
from fritillus_host.hall.routes import ROUTES
from fritillus_host.photos import MOST_BYTES as PHOTO_BYTES
from tests.support.pages import CONTROL, ROOM, client

PUBLIC = {"/", "/live", "/logo", "/standings"}


def status_of(person, route):
    method = "POST" if "POST" in route.methods else "GET"
    path = re.sub(r"{\w+}", "1", route.path)
    with person.stream(method, path, headers=CONTROL) as response:
        return response.status_code


def test_a_guest_reaches_only_the_routes_that_the_manual_calls_public(ball):
    statuses = {route.path: status_of(ball.guest, route) for route in ROUTES}
    assert {path for path, status in statuses.items() if status != 403} == PUBLIC
    manual = (Path(__file__).parents[3] / "docs" / "hall.md").read_text("utf-8")
    (row,) = [line for line in manual.splitlines() if line.startswith("| Anyone")]
    assert set(re.findall(r"`(/\w*)`", row)) == PUBLIC


def test_the_token_moves_into_a_cookie_that_still_works_after_a_restart(ball):
    assert ball.guest.get("/desk?key=wrong").status_code == 403
    assert ball.guest.get("/desk", params={"key": "Ω"}).status_code == 403
    assert ball.guest.get("/desk", params={"key": ball.evening.keys.table(1)}).status_code == 403
    welcome = ball.guest.get("/desk", params={"key": ball.evening.keys.desk})
    assert welcome.headers["location"] == "/desk"
    assert "HttpOnly" in welcome.headers["set-cookie"]
    ball.start_logger()
    assert "Looking for tables" in ball.read("/desk", ball.guest)
    assert ball.guest.get("/start").status_code == 403


def test_another_ball_has_another_token_and_other_codes(ball, tmp_path):
    card = ball.evening.table_path(1)
    ball.start_logger(tmp_path / "next year.db")
    assert ball.organiser.get("/desk").status_code == 403
    assert ball.guest.get(card).status_code == 403


def test_a_table_s_code_works_that_table_and_no_other(ball):
    code = ball.evening.keys.table(1)
    assert ball.post(ball.guest, f"/table/2/{code}/start").status_code == 403
    assert ball.post(ball.guest, f"/table/1/{code}/start?table=2", table=2).status_code == 200
    assert [number for number in (1, 2) if ball.evening.tables.runs(number)] == [1]


@pytest.mark.parametrize(
    "headers",
    [
        {},
        CONTROL | {"Origin": "http://elsewhere.example"},
        CONTROL | {"Origin": "null"},
        CONTROL | {"Sec-Fetch-Site": "cross-site"},
        CONTROL | {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_a_control_from_another_site_is_refused_even_with_the_cookie(ball, headers):
    assert ball.organiser.post("/desk/do/open-ball", headers=headers).status_code == 403
    assert ball.event.get("opened_at") is None


def test_another_site_may_link_to_a_page_but_not_load_it(ball):
    def status(mode):
        headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": mode}
        return ball.organiser.get("/desk", headers=headers).status_code

    assert (status("navigate"), status("no-cors")) == (200, 403)


def test_a_foreign_host_is_refused_everywhere(ball):
    port = ball.site.server.port
    for host in (f"elsewhere.example:{port}", f"localhost.example:{port}", f"{ROOM}:{port}"):
        for path in ("/", "/desk", "/static/desk.js"):
            assert ball.organiser.get(path, headers={"Host": host}).status_code == 400
    assert ball.guest.get("/", headers={"Host": f"localhost:{port}"}).status_code == 200


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
def test_phones_reach_the_scoreboard_only_once_let_in_and_the_desk_only_with_the_token(ball):
    with client(f"http://{ROOM}:{ball.site.server.port}") as phone:
        with pytest.raises(httpx.ConnectError):
            phone.get("/")
        ball.do("admit-phones", on=1)
        assert [phone.get(path).status_code for path in ("/", "/desk")] == [200, 403]
        assert ball.evening.keys.desk not in ball.organiser.get("/desk/phones").text
        (link,) = re.findall(
            r'href="(http:[^"]+)"', ball.organiser.get("/desk/ask/code?table=0").text
        )
        assert phone.get(link, follow_redirects=True).status_code == 200
        assert "<svg" in ball.organiser.get("/desk/papers/cards?table=1").text
        ball.do("admit-phones", on=0)
        assert ball.site.lan_urls == []


def test_every_page_forbids_outside_content_and_inline_scripts(ball):
    for path in ("/", "/desk", "/missing", "/desk/papers/report", ball.evening.table_path(1)):
        policy = ball.organiser.get(path).headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "frame-ancestors 'none'" in policy
        assert not re.search(r"script-src[^;]*unsafe|http|\*", policy)


def test_a_file_past_the_limit_is_refused_before_any_of_it_is_sent(ball):
    port, cookie = ball.site.server.port, "=".join(*ball.organiser.cookies.items())
    photo = ball.evening.table_path(1) + "photo"
    for path, most in (("/desk/plan/upload", guest_lists.MOST_BYTES), (photo, PHOTO_BYTES)):
        with socket.create_connection((network.LOOPBACK, port), 30) as line:
            head = f"POST {path} HTTP/1.1\r\nHost: localhost:{port}\r\nCookie: {cookie}\r\n"
            line.sendall(f"{head}X-Fritillus: 1\r\nContent-Length: {most + 1}\r\n\r\n".encode())
            assert line.recv(12) == b"HTTP/1.1 413"


def test_a_form_of_undeclared_length_is_cut_off_at_the_limit(ball):
    answer = ball.post(ball.organiser, "/desk/do/save-guest", iter([b"name=", b"x" * 9000]))
    assert answer.status_code == 413


def test_nonsense_in_any_field_is_answered_with_words_and_never_a_fault(ball):
    ball.table(1)
    ball.play(1)
    names = "table journal action shown guest seat name game minutes on giver taker counters dead"
    names += " order boot event reason before source"
    for value in ("", "1", "-1", "9" * 30, "٣", "<b>\0"):
        fields = dict.fromkeys(names.split(), value)
        for route in ROUTES:
            if route.path.startswith("/desk/do/") and "phones" not in route.path:
                assert ball.do(route.path.removeprefix("/desk/do/"), **fields)
            elif route.path.startswith("/desk/ask/"):
                assert ball.organiser.get(route.path, params=fields).status_code in (200, 400)
