"""The organiser's evening, through the desk's own pages and controls."""

import io
import re

import openpyxl
import pytest

from fritillus import sources
from fritillus_host import seating
from tests.support.probes import game_at, recorder_of, referee_at, screen_at

NASTY = '<script>alert("x")</script> =SUM(1) Ωμέγα 🎲'


@pytest.fixture
def table(ball):
    table = ball.table(1, counters=50)
    ball.settle()
    return table


def test_the_desk_counts_ready_tables_and_says_what_to_do_about_the_rest(ball, table):
    ball.upload_plan(b"Name;Table\nLivia;1\nMarcus;1\nJulia;II\nTitus;II")
    ball.settle()
    desk = ball.read("/desk")
    assert "1 of 2 ready" in desk
    assert "Table 2 Awaited Not heard from yet. Switch its unit on" in desk
    assert "Link cable Heard just now Unsent 0" in desk
    table.unit.power_off()
    ball.run(20)
    assert re.search(r"0 of 2 ready.*Silent\..*Heard 2\d s ago", ball.read("/desk"))


def test_a_void_shows_what_it_rewinds_and_is_pending_until_recorded_once(ball, table):
    ball.play(5)
    third = ball.throws()[2]
    assert "This rewinds 3 throws" in ball.read(f"/desk/ask/void?action={third['id']}")
    assert "Give a reason" in ball.do("void", action=third["id"], shown=3, reason=" ")
    table.unit.cable.unplug()
    for _ in range(2):
        ball.do("void", action=third["id"], shown=3, reason="Out of turn")
    ball.run(2)
    assert ball.read("/desk/table/1").count("Pending Withdraw") == 1
    table.unit.cable.plug()
    ball.settle()
    assert [throw["voided"] for throw in ball.throws()] == [0, 0, 1, 1, 1]
    assert game_at(table).turn == third["seat"]
    assert "Withdraw" not in ball.read("/desk/table/1")


def test_a_void_that_has_grown_since_it_was_shown_is_refused(ball, table):
    ball.play(6)
    assert "now rewind 6" in ball.do("void", action=ball.throws()[0]["id"], shown=1, reason="Slip")
    assert not ball.event.scalar("SELECT count(*) FROM orders")


def test_counters_are_moved_only_in_the_game_that_the_desk_was_showing(ball, table):
    recorder_of(table).throw([2, 2, 3, 3], "keyed")
    ball.settle()
    move = {"journal": ball.journal(table), "giver": 0, "taker": 1, "counters": 7, "reason": "Oops"}
    assert "The pot (0)" in ball.read(f"/desk/ask/adjust?journal={move['journal']}")
    assert "another game" in ball.do("adjust", game="an old one", **move)
    ball.do("adjust", game=referee_at(table).start["id"], **move)
    ball.settle()
    assert game_at(table).purses[:2] == [43, 57]


def test_a_game_is_chosen_for_all_tables_or_for_one(ball, table):
    other = ball.table(2)
    assert "Jactus (2 to 12 players, about 9 minutes)" in ball.read("/desk/ask/game?table=0")
    assert "ante must be" in ball.do("choose-game", table=0, game="jactus", **{"option-ante": 0})
    ball.do("choose-game", table=0, game="jactus", **{"option-counters": 9})
    ball.do("choose-game", table=2, game="tali", source="keyed")
    ball.settle()
    assert (game_at(table).title, game_at(table).starting_purse) == ("Jactus", 9)
    assert (game_at(other).title, referee_at(other).setup.source) == ("Tali", "keyed")


def test_opening_sets_test_throws_aside_and_a_second_press_sets_nothing_aside(ball, table):
    ball.play(2)
    ball.do("open-ball")
    ball.settle()
    ball.play(3)
    assert "already" in ball.do("open-ball")
    assert (len(ball.throws("test")), len(ball.throws())) == (2, 3)


def test_pause_lock_and_blink_reach_the_unit(ball, table):
    ball.do("blink", journal=ball.journal(table))
    ball.until(lambda: "here i am" in screen_at(table), 3)
    ball.do("pause", table=0, on=1)
    ball.do("lock", table=1, on=1)
    ball.settle()
    ball.until(lambda: "paused" in screen_at(table))
    assert "Resume play Unlock menus" in ball.read("/desk/table/1")
    ball.do("pause", table=0, on=0)
    ball.settle()
    table.unit.push()
    ball.until(lambda: "menu locked" in screen_at(table), 3)


def test_guests_are_added_renamed_moved_and_unseated_and_names_stay_text(ball, table):
    ball.upload_plan(b"Name,Table\nLivia,1\nMarcus,1")
    assert ball.do("save-guest", name="Julia", table=1) == "Julia has seat 3 at table 1."
    livia, marcus, julia = seating.guests(ball.event)
    assert "Livia has seat 1" in ball.do("save-guest", guest=julia.id, name="J", table=1, seat=1)
    ball.do("save-guest", guest=livia.id, name=NASTY, table=1)
    ball.do("save-guest", guest=marcus.id, name="Marcus", table=1, seat=5)
    ball.settle()
    ball.play(3)
    for path in (
        "/desk/guests",
        "/desk/table/1",
        "/standings",
        f"/desk/ask/guest?guest={livia.id}",
    ):
        page = ball.organiser.get(path).text
        assert "&lt;script&gt;alert(&#34;x&#34;)" in page
        assert "<script>" not in page
    ball.do("unseat", guest=julia.id)
    assert [(one.name, one.seat) for one in seating.guests(ball.event)] == [
        (NASTY, 1),
        ("Marcus", 5),
    ]
    assert "Without a seat Julia" in ball.read("/desk/guests")


def test_a_plan_that_makes_no_sense_names_the_row_and_changes_nothing(ball):
    said = ball.upload_plan(b"Name,Table\nLivia,1\nMarcus,by the door")
    assert "row 3" in said.lower()
    assert seating.guests(ball.event) == []


def test_a_spare_takes_over_a_dead_table_s_game(ball, table):
    ball.play(4)
    dead, purses = ball.journal(table), game_at(table).purses
    spare = ball.table(0)
    ball.settle()
    assert "answering again" in ball.do("take-over", journal=ball.journal(spare), dead=dead)
    table.unit.power_off()
    ball.run(7)
    assert "Go on with the game of Table 1" in ball.read(
        f"/desk/ask/unit?journal={ball.journal(spare)}"
    )
    ball.do("take-over", journal=ball.journal(spare), dead=dead)
    ball.settle(spare)
    assert game_at(spare).purses == purses
    assert "1 of 1 ready" in ball.read("/desk")


def test_one_of_two_units_with_the_same_number_is_renumbered(ball, table):
    twin = ball.table(1)
    ball.settle()
    assert "Two units say they are table 1" in ball.read("/desk")
    ball.do("renumber", journal=ball.journal(twin), table=2)
    ball.settle()
    assert "Two units" not in ball.read("/desk")
    twin.unit.push()
    ball.until(lambda: "table 2" in screen_at(twin), 3)


def test_games_from_another_event_count_once_the_desk_says_so(ball):
    stray = ball.table(1, cable=False, event="00" * 8, key="00" * 16)
    ball.play(3)
    ball.plug(stray)
    ball.settle()
    assert "Games from another event" in ball.read("/desk")
    assert ball.throws() == []
    (claim,) = re.findall(r'/desk/do/(claim[^"]+)', ball.organiser.get("/desk").text)
    ball.do(claim.replace("&amp;", "&"))
    assert len(ball.throws()) == 3


def test_a_table_that_is_catching_up_shows_its_progress(ball, table):
    (unit,) = ball.service.health.units
    unit.stored, unit.unsent = 250, 750
    assert '<progress value="250" max="1000"' in ball.organiser.get("/desk").text


def test_the_papers_open_and_download(ball, table):
    ball.play(3)
    assert "Venus" in ball.read("/desk/papers/cards")
    assert (
        "attachment"
        in ball.organiser.get("/desk/papers/report.html").headers["content-disposition"]
    )
    assert len(ball.organiser.get("/desk/papers/throws.csv").text.splitlines()) == 1 + 3
    workbook = openpyxl.load_workbook(
        io.BytesIO(ball.organiser.get("/desk/papers/standings.xlsx").content)
    )
    assert workbook.active.max_row == 1 + 6
    for link in re.findall(r'href="(/desk/papers/[^"]+)"', ball.organiser.get("/desk/papers").text):
        assert ball.organiser.get(link).status_code == 200
    assert ball.organiser.get("/desk/papers/ball.db").status_code == 404


def test_a_new_dice_source_is_offered_with_no_change_to_the_desk(ball, monkeypatch):
    tower = sources.Source("tower", "From a dice tower", real=True)
    monkeypatch.setattr(sources, "SOURCES", (*sources.SOURCES, tower))
    assert "Real dice, photographed From a dice tower" in ball.read("/desk/ask/game?table=0")
