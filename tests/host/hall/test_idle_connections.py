"""Browsers that connect and say nothing, or stop half way, give way to those that ask."""

import socket
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from fritillus_host.hall import connections, network
from tests.support.pages import ROOM, client


def openings(ball):
    host = f"Host: {network.LOOPBACK}:{ball.site.server.port}\r\n"
    post = f"POST {ball.evening.table_path(1)}start HTTP/1.1\r\n{host}X-Fritillus: 1\r\n"
    return {
        "nothing": "",
        "half a heading": "GET / HTTP/1.1\r\nHo",
        "half a form": f"{post}Content-Length: 9\r\n\r\na=",
    }


def idler(ball, says, address=network.LOOPBACK):
    connection = socket.create_connection((address, ball.site.server.port), timeout=60)
    connection.sendall(openings(ball)[says].encode())
    return connection


@pytest.fixture
def open_files():
    """Both ends of each connection are in this process."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(before[0], 2048), before[1]))
    yield
    resource.setrlimit(resource.RLIMIT_NOFILE, before)


@pytest.mark.parametrize(
    ("says", "address"),
    [("nothing", network.LOOPBACK), ("half a form", network.LOOPBACK), ("half a heading", ROOM)],
)
def test_710_idle_connections_shut_nobody_out(ball, open_files, monkeypatch, says, address):
    monkeypatch.setattr(connections, "IDLE_S", 600)
    ball.do("admit-phones", on=1)
    with ExitStack() as stack:
        for _ in range(710):
            stack.enter_context(idler(ball, says, address))
        with client(f"http://{address}:{ball.site.server.port}") as newcomer:
            welcome = newcomer.get("/desk", params={"key": ball.evening.keys.desk})
            assert (welcome.status_code, newcomer.get("/desk").status_code) == (303, 200)


@pytest.mark.parametrize("says", ["nothing", "half a heading", "half a form"])
def test_an_idle_connection_is_closed_but_a_watcher_is_not(ball, monkeypatch, says):
    monkeypatch.setattr(connections, "IDLE_S", 0.5)
    with ball.guest.stream("GET", "/live") as watcher:
        with idler(ball, says) as connection:
            assert connection.recv(1) == b""
        ball.do("pause", table=0, on=1)
        assert any("paused" in line.lower() for line in watcher.iter_lines())


def test_a_connection_outlasts_a_turn_and_has_no_delay(ball, monkeypatch):
    monkeypatch.setattr(connections, "IDLE_S", 0.2)
    with closing(HTTPConnection(network.LOOPBACK, ball.site.server.port)) as phone:
        for pause_s in (5.5, 0):
            phone.request("GET", "/standings")
            assert phone.getresponse().read()
            time.sleep(pause_s)
        sockets = [
            one.transport.get_extra_info("socket") for one in ball.site.server._connection.args[0]
        ]
        assert {one.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY) for one in sockets} == {1}


def test_cards_take_the_network_that_a_phone_has_reached_unless_the_desk_chooses(ball):
    vpn = "127.0.0.3"
    ball.networks = {vpn: "Ethernet 2", ROOM: "Wi-Fi"}
    ball.do("admit-phones", on=1)
    assert "It works" not in ball.read("/desk/phones")
    with client(f"http://{ROOM}:{ball.site.server.port}") as phone:
        phone.get("/")
    assert "It works: 1 device" in ball.read("/desk/phones")
    assert ROOM in ball.site.lan_urls[0]
    assert "left that network" in ball.do("choose-address", address="127.0.0.4")
    ball.do("choose-address", address=vpn)
    assert vpn in ball.site.lan_urls[0]
    ball.stop_logger()
    ball.site.server.chosen = ""
    ball.start_logger()
    assert ball.site.server.chosen == vpn
