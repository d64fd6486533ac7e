"""A new ball's questions, its checklist, and a desk that shows only what the ball uses."""

import re

import pytest
from playwright.sync_api import expect

from fritillus_host.event import table_settings
from tests.support.browser import become_table, click
from tests.support.dictated import upload
from tests.support.pages import ROOM, client, words_of


def highlighted(ball):
    page = ball.organiser.get("/desk").text
    return [words_of(label) for label in re.findall(r'class="[^"]*chief"[^>]*>(.*?)</', page)]


def answer(ball, **answers):
    return ball.post(ball.organiser, "/desk/do/answer", **answers).json()


def test_a_ball_on_phones_is_led_from_its_questions_to_its_certificates(ball):
    assert highlighted(ball) == ["Answer three questions"]
    assert "Tick what the tables have" in answer(ball)["problem"]
    assert answer(ball, phones=1, guests="now") == {"go": "/desk/guests"}
    assert highlighted(ball) == ["Add the guests"]
    upload(ball, t1="Ed Al Jo", t2="Bo Cy")
    ball.settle()
    assert highlighted(ball) == ["Three heats of Augustus and a final"]
    ball.do("plan-heats")
    ball.read("/desk/papers/cards")  # a draft, which has no codes yet
    ball.do("admit-phones", on=1)
    assert highlighted(ball) == ["Test a phone"]
    with client(f"http://{ROOM}:{ball.site.server.port}") as phone:
        phone.get("/")
    assert highlighted(ball) == ["Open the cards to print"]
    ball.read("/desk/papers/cards")
    assert highlighted(ball) == ["The night has come"]
    assert "Not heard from" not in ball.read("/desk")
    ball.do("tick", step="hall", on=1)
    assert "Table 2 Awaited Not heard from yet. Scan its card" in ball.read("/desk")
    assert highlighted(ball) == ["Open the ball"]
    ball.do("open-ball")
    assert highlighted(ball) == ["Start heat I"]
    ball.do("discard-programme")
    ball.do("choose-game", table=0, game="tali")
    ball.post(ball.guest, (card := ball.evening.table_path(1)) + "start")
    ball.run(8)
    for _ in range(3):
        ball.tap(card)
    ball.run(4)
    assert highlighted(ball) == ["Finish in 10 minutes"]
    ball.do("finish", minutes=0)
    ball.do("give-up-on", table=2)
    ball.run(8)
    assert highlighted(ball) == ["Open the certificates"]
    ball.read("/desk/papers/certificates")
    assert "All is done" in ball.read("/desk")


def test_a_ball_on_paper_hears_nothing_of_units(ball):
    answer(ball, paper=1)
    upload(ball, t1="Ed Al Jo", t2="Bo Cy")
    ball.do("plan-heats")
    ball.read("/desk/papers/cards")
    assert highlighted(ball) == ["The night has come"]
    assert "for 5 guests at 2 tables: Counters or sweets" in ball.read("/desk")
    ball.do("tick", step="hall", on=1)
    ball.settle()
    assert highlighted(ball) == ["Start heat I"]
    desk = ball.read("/desk")
    assert "2 of 2 ready" in desk
    assert not re.search("unit|bridge|Lock menus|Not on paper|Open the ball", desk)


def test_the_checklist_buys_no_counters_if_purses_are_on_the_screen(ball):
    answer(ball, phones=1, dice="real")
    upload(ball, t1="Ed Al Jo", t2="Bo Cy")
    ball.do("plan-heats")
    for step in ("phones", "cards"):
        ball.do("tick", step=step, on=1)
    assert "real dice, for 5 guests at 2 tables: Four-sided dice" in ball.read("/desk")


def test_the_tables_are_set_out_with_no_click_once_all_are_ready(ball):
    answer(ball, units=1)
    upload(ball, t1="Ed Al Jo", t2="Bo Cy")
    for step in ("programme", "units", "cards"):
        ball.do("tick", step=step, on=1)
    for table, red in ((1, "The night has come"), (2, "Open the ball")):
        ball.table(table)
        ball.settle()
        assert highlighted(ball) == [red]


def test_in_a_mix_the_paper_tables_are_chosen_before_the_cards(ball):
    answer(ball, paper=1, units=1)
    upload(ball, t1="Ed Al Jo", t2="Bo Cy")
    ball.do("plan-heats")
    ball.do("tick", step="units", on=1)
    ball.settle()
    ball.do("on-paper", table=2, on=1)
    ball.run(2)
    assert "since their cards differ. 1 2: paper Open the cards" in ball.read("/desk")


@pytest.mark.parametrize(("dice", "source"), [("real", "photo"), ("", "generated")])
def test_answering_again_keeps_a_finer_choice_of_dice(ball, dice, source):
    ball.do("choose-game", table=0, game="jactus", source="photo")
    answer(ball, phones=1, dice=dice)
    with ball.evening.open() as event:
        assert table_settings.asked_of(event, table_settings.ALL)["source"] == source


def test_the_desk_says_when_the_phone_was_last_heard(ball):
    card = ball.evening.table_path(7)
    ball.post(ball.guest, card + "start")
    ball.run(120)
    desk = ball.read("/desk")
    assert "0 of 1 ready" in desk
    assert "Its phone was heard 2 min ago" in desk
    assert not re.search("Unsent|Blink", desk)
    ball.post(ball.guest, card + "here")
    assert "Ready Its phone was heard just now" in ball.read("/desk")


def test_tables_in_need_are_above_the_fold_and_quit_says_farewell(laptop, tmp_path):
    desk = laptop.open(laptop.run("start"), {"width": 1280, "height": 800})
    desk.get_by_label("Its name").fill("Saturnalia")
    click(desk, "Begin")
    desk.locator("[name=phones]").check()
    click(desk, "Go on")
    (plan := tmp_path / "plan.csv").write_text("Name,Table\nEd,1\nAl,1\nBo,2\nCy,2\n")
    desk.get_by_label("Upload the seating plan").set_input_files(plan)
    click(desk, "Use this plan")
    desk.get_by_role("link", name="Next step").click()
    click(desk, "Three heats of Augustus and a final")
    become_table(laptop, 1)
    expect(desk.locator(".troubled")).to_have_count(1)
    expect(desk.locator(".troubled")).to_be_in_viewport(ratio=1)
    click(desk, "Quit")
    click(desk, "Yes")
    expect(desk.locator("h1")).to_have_text("Fritillus has stopped")
    assert laptop.process.wait(60) == 0
