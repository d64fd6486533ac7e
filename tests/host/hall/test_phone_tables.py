"""A phone as a table at a real ball, and a person at a rehearsal's."""

import io
import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest
from PIL import Image

from fritillus_host import d4
from fritillus_host.messages.errors import Problem
from fritillus_host.phones import chip, phone_table, rehearsed
from fritillus_host.phones.here import Here
from fritillus_host.phones.phone_table import PhoneTable
from fritillus_host.phones.tables import PageTables
from fritillus_host.rehearsal import Scenario, rehearse
from fritillus_host.virtual import scenes
from tests.support.pages import first_parts


def send(ball, control, content=None, **fields):
    return ball.post(ball.guest, ball.evening.table_path(7) + control, content, **fields)


def view_of(ball):
    return ball.view(ball.evening.table_path(7))


def press(ball):
    ball.tap(ball.evening.table_path(7), view_of(ball)["choices"][0][0])
    ball.run(4)


def photograph(ball, file):
    return send(ball, f"photo?view={view_of(ball)['id']}", file)


@contextmanager
def on_a_phone(ball, **choice):
    assert send(ball, "start").status_code == 200
    if choice:
        ball.do("choose-game", table=7, **choice)
    with ball.guest.stream("GET", ball.evening.table_path(7) + "view"):
        ball.run(8)
        yield


def test_looking_at_a_card_s_page_starts_nothing(ball):
    assert "Play on this phone" in ball.read(ball.evening.table_path(7), ball.guest)
    ball.run(2)
    assert ball.service.health.units == []
    assert "not being played" in send(ball, "choose", choice="throw").json()["problem"]


def test_a_phone_s_throws_are_real_play_and_its_game_goes_on_after_a_restart(ball):
    with on_a_phone(ball):
        press(ball)
        press(ball)
    ball.start_logger()
    ball.run(8)
    press(ball)
    throws = ball.throws()
    assert [(throw["table_number"], throw["number"]) for throw in throws] == [
        (7, 1),
        (7, 2),
        (7, 3),
    ]
    assert len({(throw["journal"], throw["game"]) for throw in throws}) == 1
    assert ball.faults == []
    assert "keeps its number" in ball.do("renumber", journal=throws[0]["journal"], table=8)
    ball.do("stop-phone", table=7)
    ball.start_logger()
    assert not ball.evening.tables.runs(7)


def test_a_table_with_a_unit_of_its_own_is_never_doubled_unawares(ball):
    own = ball.table(7)
    ball.play(2)
    assert "it is working" in ball.read(ball.evening.table_path(7), ball.guest)
    assert "which is working" in send(ball, "start", instead=1).json()["problem"]
    dead = ball.journal(own)
    own.unit.power_off()
    ball.run(7)
    assert send(ball, "start").status_code == 400
    assert send(ball, "start", instead=1).status_code == 200
    ball.run(8)
    (unit,) = ball.service.health.units
    ball.do("take-over", journal=unit.journal, dead=dead)
    ball.run(5)
    press(ball)
    assert [throw["number"] for throw in ball.throws()] == [1, 2, 3]


def test_a_phone_s_photo_is_read_once_and_shown_at_the_desk(ball):
    file = io.BytesIO()
    scenes.render([1, 2, 4, 6, 6], "d6", 3).save(file, "JPEG", quality=92)
    with on_a_phone(ball, game="jactus", source="photo"):
        assert "photo" in photograph(ball, b"not a picture").json()["problem"]
        assert "already moved on" in send(ball, "photo", file.getvalue()).json()["problem"]
        assert photograph(ball, file.getvalue()).status_code == 200
        ball.until(lambda: ball.event.scalar("SELECT 1 FROM photos"), 30)
        ball.run(4)
    (throw,) = ball.throws()
    assert (throw["faces"], throw["source"]) == ("1 2 4 6 6", "photo")
    link = f"/desk/photo/{throw['journal']}/{throw['seq']}"
    assert f'<img src="{link}"' in ball.organiser.get("/desk/table/7").text
    assert ball.organiser.get(link).content.startswith(b"\xff\xd8")


def test_a_phone_s_photo_of_d4_is_read_by_the_laptop_and_confirmed_with_a_press(ball, monkeypatch):
    asked, file = [], io.BytesIO()

    def read(image, count):
        asked.append((image.size, image.getpixel((240, 240)), count))
        return d4.Reading(None, "A die is unclear", [1, 2, 3, 4])

    monkeypatch.setattr(d4, "read", read)
    ball.read_d4_at_once()
    Image.new("L", (600, 800), 123).save(file, "PNG")
    with on_a_phone(ball, game="augustus", source="photo"):
        photograph(ball, file.getvalue())
        ball.run(3)
        assert "not waiting" in photograph(ball, file.getvalue()).json()["problem"]
        assert (view_of(ball)["dice"], ball.throws()) == (["d4", [1, 2, 3, 4]], [])
        ball.tap(ball.evening.table_path(7), "dice 1 2 3 4")
        ball.run(4)
    assert asked[-1] == ((600, 800), (123, 123, 123), 4)
    assert [throw["faces"] for throw in ball.throws()] == ["1 2 3 4"]


def test_an_illegal_move_changes_nothing(ball):
    with on_a_phone(ball, game="latrunculi"):
        assert send(ball, "choose", view=view_of(ball)["id"], choice="move a1-h8").is_client_error
        ball.run(2)
        assert not ball.event.scalar("SELECT count(*) FROM actions")


def test_a_phone_s_table_that_breaks_does_not_stop_the_logger(ball, monkeypatch, capsys):
    ball.table(1)
    send(ball, "start")
    monkeypatch.setattr(PhoneTable, "tend", lambda _: 1 / 0)
    ball.play(2)
    assert len(ball.throws()) == 2
    assert "Table 7's page has stopped" in capsys.readouterr().err


def test_a_view_is_answered_once_however_often_and_late_its_choice_arrives(ball):
    with on_a_phone(ball):
        choice = {"view": view_of(ball)["id"], "choice": "throw"}
        assert [send(ball, "choose", **choice).status_code for _ in range(4)] == [200] + [400] * 3
    ball.start_logger()
    ball.run(8)
    assert "already moved on" in send(ball, "choose", **choice).json()["problem"]
    assert len(ball.throws()) == 1


def test_a_question_that_is_left_unanswered_stops_no_game(ball):
    with on_a_phone(ball):
        press(ball)
        for choice in ("menu", "stop"):
            send(ball, "choose", view=view_of(ball)["id"], choice=choice)
        ball.run(40)
        assert view_of(ball)["choices"] == [["throw", "Throw"]]


def test_a_throw_is_not_shown_until_the_event_file_has_it(ball, monkeypatch):
    monkeypatch.setattr(phone_table, "PATIENCE_S", 0.5)
    card = ball.evening.table_path(7)
    send(ball, "start")
    ball.run(4)
    with closing(sqlite3.connect(ball.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        waiting = ball.view(card)
        answer = send(ball, "choose", view=waiting["id"], choice="throw")
        assert "cannot store that just now" in answer.json()["problem"]
        ball.run(4)
        assert ball.view(card) == waiting
        assert send(ball, "choose", view=waiting["id"], choice="throw").status_code == 400
    ball.run(4)
    assert ball.view(card)["dice"]
    assert (len(ball.throws()), ball.faults) == (1, [])


def test_play_here_shows_no_throw_that_its_file_refused(monkeypatch):
    monkeypatch.setattr(phone_table, "_RETRY_MS", -1)
    here, shown = Here(), {}
    here.begin("Livia, Marcus", "augustus")
    here.table.outlet(lambda: SimpleNamespace(publish=shown.update, close=dict))
    with monkeypatch.context() as broken:
        broken.setattr(chip.JournalFile, "write", lambda *_: os.read(-1, 1))
        with pytest.raises(OSError, match="Bad file"):
            here.table.choose(shown["view"]["id"], "throw")
    assert shown["view"]["dice"] is None
    here.table.tend()
    assert here.table.choose(shown["view"]["id"], "throw")["view"]["dice"]
    here.close()


def while_stepping(service, work):
    with ThreadPoolExecutor(1) as hands:
        done = hands.submit(work)
        while not done.done():
            service.step()
        return done.result()


def test_automatic_guests_stand_back_while_a_person_plays_and_then_return(tmp_path):
    with rehearse(tmp_path / "rehearsal.db", Scenario(tables=1, throws=99, seed=1)) as rehearsal:
        service, guests = rehearsal.service, rehearsal.places[1].guests
        table = PageTables(service, rehearsal).table(1)
        rehearsal.hall.playing = True

        def throws_in(ms):
            before = guests.throws
            for _ in range(ms // 200):
                rehearsal.hall.step(200)
                service.step()
            return guests.throws - before

        assert throws_in(10_000) > 0
        with pytest.raises(Problem, match="already moved on"):  # even a late tap is a person's
            while_stepping(service, lambda: table.choose("passed", "throw"))
        assert throws_in(rehearsed.STAND_BACK_MS - 1000) == 0
        assert throws_in(10_000) > 1


@pytest.mark.parametrize(
    ("typed", "words"),
    [("Livia", "that is 1"), ("a," * 13, "that is 13"), ("Livia, " + "x" * 81, "Shorten")],
)
def test_names_that_make_no_table_are_explained_and_the_last_game_is_kept(typed, words):
    here = Here()
    here.begin("Livia; Marcus", "tali")
    with pytest.raises(Problem, match=words):
        here.begin(typed, "tali")
    here.close()
    assert here.kept


def test_after_the_finish_no_table_says_paused(ball):
    with on_a_phone(ball):
        press(ball)
        ball.do("pause", table=0, on=1)
        ball.run(4)
        assert view_of(ball)["headline"] == "Paused"
        ball.do("finish", minutes=0)
        ball.run(8)
        assert view_of(ball)["headline"] != "Paused"
        assert "Paused" not in str(ball.answered(first_parts, ball.guest, "/live"))


def test_a_late_guest_takes_nobodys_chair_and_a_locked_menu_seats_none(ball):
    def join(name):
        for choice in ("menu", "guests"):
            view = ball.tap(ball.evening.table_path(7), choice)
        answer = send(ball, "join", view=view["id"], name=name).json()
        ball.run(8)
        return answer.get("problem", "")

    def names():
        return [seat["name"] for seat in view_of(ball)["game"]["seats"]]

    with on_a_phone(ball):
        press(ball)
        unnamed = names()
        assert join("Zoë Brontë") == ""
        assert "has a seat here already" in join("Zoë Brontë")
        ball.do("lock", table=0, on=1)
        ball.run(4)
        assert send(ball, "join", view=view_of(ball)["id"], name="Nero").status_code == 400
        ball.run(8)
        assert names() == [*unnamed, "Zoë Brontë"]
