"""One word typed, and never a path."""

import threading
from types import SimpleNamespace

import platformdirs
import pytest

from fritillus.board.profiles import CORES3_SE
from fritillus_host.ball import lobby
from fritillus_host.event import Event
from fritillus_host.flashing import circuitpython, drives, install, mpy_cross, settings_file
from fritillus_host.hall.serving import open_site
from fritillus_host.logger.service import open_service
from fritillus_host.preparing import cables
from fritillus_host.results.cards import cards_html
from fritillus_host.system import home
from tests.support.hub import open_hub
from tests.support.new_board import download, new_board
from tests.support.pages import CONTROL, ROOM, client, words_of


@pytest.fixture
def start(monkeypatch):
    monkeypatch.setattr(lobby, "open_service", lambda path: open_service(path, find=list))
    with open_site(0, find_addresses=lambda: {ROOM: "Wi-Fi"}) as site, client(site.url) as person:
        site.lobby = lobby.Lobby(site.showing)
        main = threading.Thread(target=site.lobby.run)
        main.start()
        person.get("/start", params={"key": site.start_token})
        yield SimpleNamespace(
            site=site,
            read=lambda path: words_of(person.get(path, follow_redirects=True).text),
            get=person.get,
            do=lambda path, **fields: person.post(
                f"/start/{path}", data=fields, headers=CONTROL
            ).json(),
        )
        site.lobby.quitting.set()
        main.join()


def test_a_ball_is_made_closed_listed_and_resumed(start):
    assert "A new ball" in start.read("/")
    assert "Give the ball a name" in start.do("new", name=" ")["problem"]
    assert "Io: 2026/27 <b>" in start.read(start.do("new", name="Io: 2026/27 <b>")["go"])
    (path,) = home.balls()
    assert "Close it first" in start.do("rehearse", tables=1, game="tali")["problem"]
    assert "Close it first" in start.do("new", name="Another")["problem"]
    start.do("close")
    assert (start.site.ball, home.balls()) == (None, [path])
    assert "Io: 2026/27 <b>" in start.read("/start")
    assert start.get(f"/start/balls/{path.name}/papers/report").status_code == 200
    assert "Looking for tables" in start.read(start.do("resume", ball=path.name)["go"])


@pytest.mark.parametrize(("admitted", "over"), [(True, False), (False, False), (True, True)])
def test_phones_are_told_to_wait_only_for_a_ball_that_wants_them(start, admitted, over):
    start.do("new", name="Saturnalia")
    card = start.site.ball.table_path(1)
    with start.site.ball.changing() as event:
        event.phones_admitted, event.closing_at = admitted, 1.0 if over else None
    start.do("close")
    assert bool(start.site.lan_urls) == (admitted and not over)
    for url in start.site.lan_urls:
        with client(url) as phone:
            assert "Waiting for the ball" in phone.get(card).text
            assert phone.get("/start").status_code == 403
            assert "Saturnalia" not in words_of(phone.get("/standings").text)


def test_a_new_ball_can_copy_the_settings_of_a_listed_one(start):
    with Event.open(path := home.new_ball("Last year"), create=True) as event:
        event.society = "The Classical Society"
    assert "No other ball Last year" in start.read("/start")
    assert "no longer in" in start.do("new", name="This year", ball="gone.db")["problem"]
    start.do("new", name="This year", ball=path.name)
    assert 'value="The Classical Society"' in start.get("/desk/society").text
    assert len(home.balls()) == 2


def test_a_rehearsal_keeps_to_its_own_file_and_gives_way_to_a_ball(start):
    assert start.do("rehearse", tables=2, game="jactus") == {"go": "/"}
    assert "12 guests at 2 tables" in start.read("/desk/guests")
    start.do("new", name="Saturnalia")
    assert start.site.ball.name == "Saturnalia"
    assert (len(home.balls()), len(home.rehearsals())) == (1, 1)


def test_only_listed_files_open_and_one_that_is_no_ball_is_explained(start, tmp_path):
    Event.open(tmp_path / "private.db", create=True).close()
    assert "no longer in" in start.do("resume", ball=tmp_path / "private.db")["problem"]
    (home.folder() / "notes.db").write_text("Buy figs.")
    assert "is not a Fritillus event file" in start.read("/start")
    assert "is not a Fritillus event file" in start.do("resume", ball="notes.db")["problem"]
    assert "go" in start.do("new", name="notes")


def test_units_are_prepared_with_the_ball_s_key_and_the_next_number(start, tmp_path, monkeypatch):
    board = new_board(tmp_path / "CIRCUITPY")
    monkeypatch.setattr(drives, "find", lambda: [board])
    monkeypatch.setattr(install.os, "fsync", lambda _: None)
    with Event.open(home.new_ball("Io"), create=True) as event:
        key = event.key
    assert (
        "no longer plugged in" in start.do("balls/Io.db/flash", drive=tmp_path, table=1)["problem"]
    )
    assert "no longer plugged in" in start.read("/start/balls/Io.db/units")
    assert "is now table 1" in start.do("balls/Io.db/flash", drive=board, table=1)["say"]
    assert (
        key.encode() in settings_file.read((board / "settings.toml").read_bytes())["FRITILLUS_KEY"]
    )
    page = start.get("/start/balls/Io.db/units").text
    assert "Done so far: table 1." in words_of(page)
    assert 'value="1"' in page  # so that a second press does not renumber it
    board = new_board(tmp_path / "OTHER", chip="C0FFEE000002")
    assert 'value="2"' in start.get("/start/balls/Io.db/units").text
    warning = "Another unit is table 1 already"
    assert warning in start.do("balls/Io.db/flash", drive=board, table=1)["say"]
    assert "More than one unit is table 1" in start.get("/start/balls/Io.db/units").text


def test_a_unit_prepared_during_the_ball_is_remembered_if_the_file_is_ruined(
    start, tmp_path, monkeypatch
):
    board = new_board(tmp_path / "CIRCUITPY")
    monkeypatch.setattr(drives, "find", lambda: [board])
    monkeypatch.setattr(install.os, "fsync", lambda _: None)
    start.do("new", name="Io")
    (path,) = home.balls()
    assert "is now table 1" in start.do("balls/Io.db/flash", drive=board, table=1)["say"]
    for file in (path, path.with_name(f"{path.name}-wal")):
        file.write_bytes(b"damaged" * 9000)
    start.do("close")
    assert "Done so far: table 1." in start.read("/start/balls/Io.db/units")


def test_a_hubful_is_prepared_in_one_go_with_progress_on_the_page(start, tmp_path, monkeypatch):
    Event.open(home.new_ball("Io"), create=True).close()
    pages, into_play = [], cables.into_play

    def look_meanwhile(drive):
        pages.append(start.get("/start/balls/Io.db/units").text)
        return into_play(drive)

    monkeypatch.setattr(cables, "into_play", look_meanwhile)
    with open_hub(tmp_path / "hub", monkeypatch) as hub:
        hub.plug(hub.unit(CORES3_SE, install.Identity(4)))
        hub.plug_new_board(CORES3_SE)
        assert "Prepare them all" in start.read("/start/balls/Io.db/units")
        assert start.do("balls/Io.db/flash-all")["say"] == "Prepared 2 of 2."
        words = start.read("/start/balls/Io.db/units")
    assert "<progress" in pages[0]
    assert "is now table 4. It has restarted" in words
    assert "is now table 1." in words


def test_a_lone_unit_from_another_ball_can_keep_its_number(start, tmp_path, monkeypatch):
    Event.open(home.new_ball("Io"), create=True).close()
    with open_hub(tmp_path / "hub", monkeypatch) as hub:
        hub.plug(hub.unit(CORES3_SE, install.Identity(7)))
        assert "Keep its number" in start.read("/start/balls/Io.db/units")
        start.do("balls/Io.db/flash-all")
        assert "is now table 7." in start.read("/start/balls/Io.db/units")
    drive = new_board(tmp_path / "CIRCUITPY", chip="C0FFEE000009")
    (drive / "settings.toml").write_text("FRITILLUS_TABLE = 9\n")
    monkeypatch.setattr(drives, "find", lambda: [drive])
    assert 'value="9"' in start.get("/start/balls/Io.db/units").text


def test_the_page_says_where_to_get_mpy_cross_and_which_it_will_try(start, monkeypatch):
    Event.open(home.new_ball("Io"), create=True).close()
    assert mpy_cross.PAGE in start.get("/start/balls/Io.db/units").text
    monkeypatch.setenv(mpy_cross.VARIABLE, "mpy-cross-10.3.0")
    assert "will try mpy-cross-10.3.0." in start.read("/start/balls/Io.db/units")


def test_a_new_board_is_given_the_circuitpython_in_downloads(start, tmp_path, monkeypatch):
    Event.open(home.new_ball("Io"), create=True).close()
    installed = []
    monkeypatch.setattr(platformdirs, "user_downloads_path", lambda: tmp_path)
    monkeypatch.setattr(circuitpython, "waiting", lambda: ["COM7"])
    monkeypatch.setattr(circuitpython, "install", lambda *how: installed.append(how))
    page = start.get("/start/balls/Io.db/units").text
    assert "https://circuitpython.org/board/m5stack_cores3_se/" in page
    assert "not in your Downloads folder yet" in page
    old = download(tmp_path, "10.2.1")
    assert "needs 10.3.0 or later" in start.read("/start/balls/Io.db/units")
    assert "problem" in start.do("balls/Io.db/circuitpython", file=old.name)
    file = download(tmp_path)
    assert "is installed" in start.do("balls/Io.db/circuitpython", file=file.name)["say"]
    assert [(one.path, port) for one, port, _ in installed] == [(file, "COM7")]


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("../up", "up.db"),
        ("NUL", "Ball NUL.db"),
        ("???", "Ball.db"),
        ("Κρόνια: 2026", "Κρόνια 2026.db"),
    ],
)
def test_any_name_gives_a_file_that_every_system_allows(name, file):
    assert home.new_ball(name) == home.folder() / file


def test_any_board_is_prepared_from_two_pins_and_its_card_explains_the_lights(
    start, tmp_path, monkeypatch
):
    board = new_board(tmp_path / "CIRCUITPY", "qtpy_rp2040", about="QT Py with rp2040")
    monkeypatch.setattr(drives, "find", lambda: [board])
    Event.open(home.new_ball("Io"), create=True).close()
    assert "QT Py" in start.read("/start/balls/Io.db/units")
    form = {"drive": board, "table": 2}
    assert "fill in its two pins" in start.do("balls/Io.db/flash", **form)["problem"]
    said = start.do("balls/Io.db/flash", **form, ring="a0", button="A1", lights=16)["say"]
    assert "The QT Py is now table 2. It expects a ring of 16 lights on A0" in said
    assert "throws while the laptop is out of reach" in said
    assert 'name="button" value="A1"' in start.get("/start/balls/Io.db/units").text
    with Event.open(home.balls()[0]) as event:
        assert ["White runs" in cards_html(event, [table]) for table in (1, 2)] == [False, True]
