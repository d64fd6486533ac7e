"""Tables with no device, and slips that are typed in."""

import json
import re

import pytest

from tests.support.browser import PHONE
from tests.support.dictated import guest, upload
from tests.support.heats import (
    HIGH,
    LOW,
    finalists,
    plan_heats,
    play_out,
    points,
    rows,
    shown,
    slip,
    start,
    turns,
    type_slip,
    unplug,
)
from tests.support.in_process import fritillus
from tests.support.probes import referee_at

FINAL = 0


@pytest.fixture
def paper(ball):
    upload(ball, t1="Ed Al Jo", t2="Bo Cy")
    plan_heats(ball)
    start(ball)


def test_a_whole_ball_is_held_on_paper(ball, paper):
    ball.do("on-paper", table=0, on=1)
    ball.run(2)
    assert "2 of 2 ready" in ball.read("/desk")
    assert type_slip(ball, 1, Ed=25, Al=6, Jo=-3, pot=2) == "Table 1 is in."
    assert "3 counters fewer than were dealt" in type_slip(ball, 2, Bo=9, Cy=8, pot=0)
    assert "3 counters fewer" in ball.read("/desk/programme")
    assert points(ball) == {"Ed": HIGH, "Bo": 75, "Al": 50, "Cy": 25, "Jo": LOW}
    assert shown(ball)["table-1-0"] == "I Heat I Ed wins, with +15"
    ball.do("name-finalists", table=2)
    start(ball, 2)
    assert "play a lap" in type_slip(ball, 2, FINAL, Ed=10, Bo=10, pot=0)
    assert "podium" not in shown(ball)
    type_slip(ball, 2, FINAL, Ed=7, Bo=13, pot=0)
    ball.do("finish", minutes=0)
    assert shown(ball)["podium"].startswith("The laurels of the evening By the final Bo I")
    assert "Not final" not in shown(ball)["podium"]
    assert rows(ball, "heats")[2] == {
        "heat": 1, "table": 1, "name": "Jo", "turns": None, "result": -13, "points": 16.67,
        "source": "paper",
    }  # fmt: skip
    final = [row for row in rows(ball, "standings") if row["ranking"] == "final"]
    assert [(row["place"], row["name"]) for row in final] == [(1, "Bo"), (2, "Ed")]
    assert "Bo has taken I First place I with +3" in ball.read("/desk/papers/certificates")
    report = ball.read("/desk/papers/report")
    assert "5 guests · 2 tables The winners I Bo" in report


def test_the_slips_that_the_desk_leads_to_move_on_with_the_next_stage(ball, paper):
    [link] = re.findall(r'href="([^"]*)">See the slips', ball.organiser.get("/desk").text)
    type_slip(ball, 1, Ed=12, Al=9, Jo=9)
    type_slip(ball, 2, Bo=11, Cy=9)
    ball.do("name-finalists", table=2)
    start(ball, 2)
    assert "The final: 0 of 1 slip settled" in ball.read(link)


def test_a_spare_line_takes_a_guest_from_another_table_or_a_newcomer(ball, paper):
    lines = {"name-0": "cy", "spare-0": 14, "name-1": "<b>Di</b>", "spare-1": "\N{MINUS SIGN}1"}
    fields = {f"guest-{guest(ball, 'Ed').id}": 10, f"guest-{guest(ball, 'Al').id}": ""}
    assert "<b>Di</b> is a new guest" in ball.do("type-slip", stage=1, table=1, **lines, **fields)
    assert points(ball) == {"Cy": HIGH, "Ed": 50, "<b>Di</b>": LOW}
    assert "<b>Di</b>" in ball.read("/desk/ask/slip?stage=1&table=1")
    assert "has played" in ball.do("delete-guest", guest=guest(ball, "<b>Di</b>").id)


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({}, "Give a number for each guest who played"),
        ({"Ed": "ten", "Al": 3}, '"ten" is no number'),
        ({"Ed": "1.5", "Al": 3}, "Type a whole number"),
        ({"Ed": "9" * 40, "Al": 3}, "Type a whole number"),
        ({"Ed": 1, "Bo": 3}, "guests have changed"),
        ({"Ed": 1, "Al": 3, "name-0": "Di"}, "both a name and a number"),
        ({"Ed": 1, "Al": 3, "name-0": "Ed", "spare-0": 1}, "on this slip twice"),
        ({"Ed": 1, "Al": 3, "shown": 99}, "has changed since it was shown"),
        ({"Ed": 1, "Al": 3, "stage": 0}, "Start the stage first"),
    ],
)
def test_a_slip_that_makes_no_sense_is_refused_and_nothing_changes(ball, paper, fields, told):
    named = {f"guest-{guest(ball, k).id}" if k.istitle() else k: v for k, v in fields.items()}
    assert told in ball.do("type-slip", **{"stage": 1, "table": 1} | named)
    assert (slip(ball, 1).rows, len(ball.evening.standings().by_counters)) == ([], 0)


def test_paper_rescues_a_table_whose_unit_has_failed_and_its_return_changes_nothing(ball, tables):
    plan_heats(ball, heats=2, laps=5)
    start(ball)
    turns(tables[1], 3, Bo=3)
    ball.settle()
    unplug(ball, tables[1])
    type_slip(ball, 2, Bo=12, Cy=8, pot=0)
    tables[1].unit.cable.plug()
    ball.settle()
    assert (slip(ball, 2).state, points(ball)["Bo"]) == ("in", 75)
    assert not referee_at(tables[1]).in_heat


def test_a_play_that_comes_after_a_typed_slip_is_shown_beside_it(ball, tables):
    plan_heats(ball)
    start(ball)
    unplug(ball, tables[1])
    play_out(tables[1], Bo=1)
    type_slip(ball, 2, Bo=12, Cy=8, pot=0)
    tables[1].unit.cable.plug()
    ball.settle()
    assert (slip(ball, 2).state, points(ball)["Bo"]) == ("doubt", 75)
    ball.do("accept-slip", stage=1, table=2)
    ball.do("unopen-ball")
    assert (slip(ball, 2).state, points(ball)["Bo"]) == ("in", 75)


def test_units_and_paper_meet_in_a_final_on_paper(ball, tables):
    upload(ball, t1="Ed Al Jo", t2="Bo Cy", t3="Di Flo Gus Hal")
    plan_heats(ball)
    start(ball)
    play_out(tables[0], Al=1, Jo=2), play_out(tables[1], Cy=1)
    type_slip(ball, 3, Di=20, Flo=8, Gus=7, Hal=5)
    ball.settle()
    ball.do("name-finalists", table=3)
    assert finalists(ball) == ["Di", "Ed"]


def test_a_card_has_a_slip_for_each_heat_and_a_blank_one_for_the_final(ball, paper):
    card = ball.read("/desk/papers/cards?table=2")
    assert "Heat I · Table 2 Augustus . Deal 10 counters each" in card
    assert "2 laps, of one turn each: Guest At the end Bo Cy The pot The final · Table __" in card


@pytest.mark.parametrize("paper_tables", [1, 3])
def test_the_demo_s_organiser_types_the_last_tables_in(tmp_path, paper_tables):
    options = "--tables", 3, "--heats", 2, "--laps", 2, "--paper", paper_tables, "--http-port", 0
    assert "in the final" in fritillus("demo", "--event", tmp_path / "a.db", *options).out
    lines = fritillus("export", tmp_path / "a.db", "--heats", "--format", "jsonl").out.splitlines()
    sources = {row["table"]: row["source"] for row in map(json.loads, lines)}
    assert list(sources.values()) == ["unit"] * (3 - paper_tables) + ["paper"] * paper_tables


@pytest.mark.parametrize("options", [["--paper", 1], ["--heats", 1, "--paper", 17]])
def test_paper_goes_with_heats_and_with_enough_tables(options):
    assert fritillus("demo", *options).status == 2


@pytest.mark.parametrize("viewport", [PHONE, {"width": 1280, "height": 800}])
def test_sixteen_slips_are_typed_with_the_keyboard_alone(ball, chromium, viewport):
    upload(ball, **{f"t{table}": f"A{table} B{table} C{table}" for table in range(1, 17)})
    plan_heats(ball)
    start(ball)
    page = chromium.new_page(viewport=viewport)
    page.goto(f"{ball.site.url}/desk?key={ball.evening.keys.desk}")
    page.goto(f"{ball.site.url}/desk/programme")
    page.locator(".slip input:focus").wait_for()
    page.keyboard.type("21\n9\n-1\n1\n" * 16, delay=15)
    page.get_by_text("16 of 16 slips settled").wait_for()
    assert [row["result"] for row in rows(ball, "heats")] == [11, -1, -11] * 16
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.close()
