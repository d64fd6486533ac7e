"""A ball of free play, with the program installed from git: real dice, faults and corrections."""

import json
from collections import Counter

import openpyxl
import pytest
from playwright.sync_api import expect

from fritillus.board.profiles import PICO2, XIAO
from tests.support.ballroom import Ballroom
from tests.support.installed import Laptop
from tests.walk import organiser
from tests.walk.organiser import BALL, NAME, answer, follow, logging, open_table, press

pytestmark = pytest.mark.xdist_group("from_git")

THROWS = 4  # at each table
PURSE = 99  # at table 1, where the game must last until it has been corrected
SITTING_DOWN_MS = 3000  # a throw in the very second of the opening may be dated before it
GUESTS = {
    1: ["Zoë Brontë", "Marcus Agrippa", "Σοφία"],
    2: ["Livia Drusilla", "Seán O'Brien", "Julia"],
    3: ["Octavia", "Gaius", "Fulvia"],
    4: ["Claudia", "Titus"],
}
TABLES = {  # board, cabled, game, dice
    1: (XIAO, False, "augustus", "generated"),
    2: (XIAO, True, "jactus", "photo"),
    3: (XIAO, False, "tali", "bones"),
    4: (PICO2, True, "tabula", "keyed"),
}


def test_an_organiser_holds_a_ball_of_free_play(from_git, home, page):
    laptop = Laptop(from_git, home)
    with laptop.running() as (_, start_page):
        page.goto(start_page)
        rehearse(page)
        page.goto(start_page)
        begin_the_ball(page, home)
        choose_the_games(page)
        page.goto("about:blank")
    with Ballroom(seed=1) as room:
        for number, (board, cabled, _, _) in TABLES.items():
            drive = organiser.prepare(laptop, board, "--table", number)
            room.add_table(number, drive, board, cabled)
        room.add_bridge(organiser.prepare(laptop, XIAO, "--bridge"), XIAO)
        room.start()
        with logging(laptop, room, page) as logger:
            organiser.wait_until_ready(page, len(TABLES))
            organiser.open_the_ball(page)
            play_through_faults(room, logger)
        with logging(laptop, room, page):
            organiser.wait_until_ready(page, len(TABLES))
            room.wait_until_logged()
            purses = correct_mistakes(page, room)
            organiser.finish(page)
            follow(page, "Papers")
            workbook = organiser.download(page, "Throws, Excel", home)
            standings = organiser.download(page, "Standings, CSV", home)
            follow(page, "Scoreboard")
            expect(page.locator("#podium")).to_be_visible()
            podium = page.locator("#podium").text_content()
    check_the_throws(laptop, workbook)
    check_the_standings(standings, purses, podium)
    for paper in ("report", "cards"):
        words = (home / laptop.run(paper, BALL)[0].strip()).read_text("utf-8")
        assert NAME in words
        assert "Σοφία" in words


def rehearse(page):
    page.get_by_label("Tables").fill("2")
    press(page, "Rehearse")
    expect(page.locator(".tile .dice")).to_have_count(2)


def begin_the_ball(page, home):
    book = openpyxl.Workbook()
    book.active.append(["Name", "Table"])
    for table, names in GUESTS.items():
        for name in names:
            book.active.append([name, table])
    book.save(plan := home / "Plan de table (final).xlsx")
    organiser.begin_the_ball(page, plan, "units")
    organiser.use_the_plan(page)
    expect(page.locator("h1")).to_have_text("11 guests at 4 tables")


def choose_the_games(page):
    for number, (_, _, game, dice) in TABLES.items():
        open_table(page, number)
        press(page, "Choose game")
        page.locator("[name=game]").select_option(game)
        page.locator("[name=source]").select_option(dice)
        if number == 1:
            page.locator("[name=option-counters]:enabled").fill(str(PURSE))
        answer(page, "Choose")


def play_through_faults(room, logger):
    room.play(1, after_ms=SITTING_DOWN_MS)
    with room.still:
        room.units[1].cut_power_at(1)  # while it stores its next throw
        room.units[2].crash()
        room.units[3].brownout()
        room.units[4].cable.unplug()
    room.play(3)
    logger.kill()
    logger.wait()
    room.play(THROWS)
    with room.still:
        room.units[4].cable.plug()
    assert [unit.boots > 1 for unit in room.units.values()] == [True, True, True, False]


def correct_mistakes(page, room):
    """Voids table 1's last throw and moves counters there. Gives the purses on its unit."""
    open_table(page, 1)
    expect(page.locator(".throws .dice")).to_have_count(THROWS)
    page.get_by_role("button", name="Void").first.click()
    expect(page.locator("dialog")).to_contain_text("This rewinds 1 throw")
    page.get_by_label("Reason").fill("Pressed out of turn")
    answer(page, "Void")
    expect(page.locator(".voided")).to_have_count(1)

    first, second, third = room.purses(1)
    press(page, "Move counters")
    page.get_by_label("Counters").fill("7")
    page.locator("[name=giver]").select_option("1")
    page.locator("[name=taker]").select_option("2")
    page.get_by_label("Reason").fill("Dé mal lu")
    answer(page, "Move them")
    expect(page.locator("#orders .state")).to_have_text(["Done", "Done"])
    assert room.purses(1) == [first, second - 7, third + 7]
    return room.purses(1)


def check_the_throws(laptop, workbook):
    laptop.run("verify", BALL)
    seated = json.loads(laptop.run("guests", "list", BALL, "--json")[0])
    assert [guest["name"] for guest in seated] == [n for names in GUESTS.values() for n in names]

    throws = organiser.exported(laptop)
    assert Counter((one["table"], one["game"], one["source"]) for one in throws) == {
        (number, game, dice): THROWS for number, (_, _, game, dice) in TABLES.items()
    }
    assert [one for one in throws if one["player"] not in GUESTS[one["table"]]] == []
    assert [one for one in throws if one["set_aside"]] == []
    assert [one for one in throws if one["voided"]] == [throws[THROWS - 1]]
    assert openpyxl.load_workbook(workbook).active.max_row == 1 + len(throws)


def check_the_standings(standings, purses, podium):
    ranked = [row for row in organiser.rows_of(standings) if row["ranking"] == "counters"]
    won = {row["name"]: int(row["counters"]) for row in ranked}
    assert [PURSE + won[name] for name in GUESTS[1]] == purses
    winner = max(won, key=won.get)
    assert winner in podium
