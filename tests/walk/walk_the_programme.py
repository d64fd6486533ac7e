"""docs/on-the-night.md from top to bottom, with the program installed from a wheel.

Bought units, built units and a phone play three heats and a final. One unit dies, and so does the
laptop. What the units and the phone showed is then looked for in every paper.
"""

import time
from collections import Counter
from urllib.parse import urljoin

import openpyxl
import pytest
from anyascii import anyascii
from playwright.sync_api import expect

from fritillus.board.profiles import CORES3_SE, PICO2, XIAO
from tests.support.ballroom import Ballroom
from tests.support.browser import PHONE
from tests.support.installed import PATIENCE_S, Laptop
from tests.walk import organiser
from tests.walk.organiser import BALL, NAME, answer, follow, logging, press

pytestmark = pytest.mark.xdist_group("from_wheel")

PLAN = [
    ["Saturnalia: who sits where (FINAL v3)"],
    [],
    ["First name", "Surname", "Table No.", "Diet"],
    ["Zoë ", "Brontë", "Table I", "vegan"],
    ["Marcus", "Agrippa", 1],
    ["Σοφία", None, 1.0],
    [],
    ["Livia", " Drusilla", "T2"],
    ["Seán", "O'Brien", "2", "no nuts"],
    ["Julia", "Domna", "2 or 3"],
    ["TBC", None, 2],
    ["Octavia", "Minor", "III"],
    ["Gaius", "Maecenas", 3],
    ["Claudia", "Quinta", 4],
    ["Titus", "Flavius", 4],
]
GUESTS = {
    1: ["Zoë Brontë", "Marcus Agrippa", "Σοφία"],
    2: ["Livia Drusilla", "Seán O'Brien", "Julia Domna"],
    3: ["Octavia Minor", "Gaius Maecenas"],
    4: ["Claudia Quinta", "Titus Flavius"],
}
BY_LABEL = {anyascii(name).split()[0]: name for names in GUESTS.values() for name in names}
BOUGHT, BUILT, CABLED, ON_A_PHONE = GUESTS
HOUSE_GAME = "Le Dé de Zoë"
HEATS = {1: HOUSE_GAME, 2: "Augustus", 3: "Jactus"}
LAPS = 2  # a minute, at tables of three
CHAIRS = 3
GLANCE_MS = 700  # a phone takes no tap on the heels of a new view


def test_an_organiser_holds_a_ball_with_heats_and_a_final(from_wheel, home, page):
    laptop = Laptop(from_wheel, home)
    with laptop.running() as (_, start_page):
        page.goto(start_page)
        seat_the_guests(page, home)
        write_a_house_game(page)
        plan_the_programme(page)
        follow(page, "Papers")
        cards = open_paper(page, "Open the cards to print")
        for words in (HOUSE_GAME, *(name for names in GUESTS.values() for name in names)):
            expect(cards.locator("body")).to_contain_text(words)
        page.goto("about:blank")
    with Ballroom(seed=2) as room:
        spare = prepare_the_units(laptop, room)
        room.start()
        with logging(laptop, room, page) as logger:
            phone, projector = set_up_the_hall(page)
            shown = {1: play_the_first_heat(page, room, phone)}
            shown[2] = play_on_with_a_spare(page, room, phone, spare)
            play_on_without_the_laptop(page, room, phone, logger)
        with logging(laptop, room, page):
            play_out(phone, "Heat III")
            wait_until_over(page, "Heat III")
            shown[3] = results_in(room, phone)
            shown["final"] = play_the_final(page, room, projector)
            organiser.finish(page)
            winner = max(shown["final"], key=shown["final"].get)
            check_the_papers(page, projector, winner)
            heats = organiser.rows_of(organiser.download(page, "Heats, CSV", home))
    assert "results of 3 heats and the final" in laptop.run("verify", BALL)[0]
    check_the_heats(heats, shown)
    check_the_exports(laptop, heats)


def seat_the_guests(page, home):
    book = openpyxl.Workbook()
    for row in PLAN:
        book.active.append(row)
    book.save(plan := home / "Guest list - Copy (2).xlsx")
    organiser.begin_the_ball(page, plan, "units", "phones")
    expect(page.locator("#left-out")).to_contain_text("TBC")
    expect(page.locator("#faults")).to_contain_text('"2 or 3"')
    page.locator("#faults").get_by_role("button", name="Change").click()
    page.locator("dialog [name=table]").fill("2")
    answer(page, "Save")
    organiser.use_the_plan(page)
    expect(page.locator("h1")).to_have_text("10 guests at 4 tables")


def write_a_house_game(page):
    organiser.follow_more(page, "House games")
    press(page, "Put and Take")
    page.get_by_label("Title").fill(HOUSE_GAME)
    page.get_by_label("Forfeit, if any").first.fill("Cry Io Saturnalia")
    expect(page.locator("#trial")).to_contain_text("Take all")
    press(page, "Save")
    expect(page.locator("#shelf .rows")).to_contain_text(HOUSE_GAME)


def plan_the_programme(page):
    follow(page, "Tables")
    press(page, "Plan my own")
    for heat, title in HEATS.items():
        page.locator(f"[name=game-{heat}]").select_option(label=title)
    for heat in (*HEATS, "final"):
        page.locator(f"[name=minutes-{heat}]").fill("1")
    page.get_by_label("Chairs in the final").fill(str(CHAIRS))
    answer(page, "Plan")
    expect(page.locator("[aria-current=step]")).to_have_text("Prepare the units")


def open_paper(page, link):
    with page.expect_popup() as opening:
        page.get_by_role("link", name=link, exact=True).click()
    opening.value.wait_for_load_state()
    return opening.value


def prepare_the_units(laptop, room):
    """Gives the spare's drive."""
    for number, board in ((BOUGHT, CORES3_SE), (BUILT, XIAO), (CABLED, PICO2)):
        drive = organiser.prepare(laptop, board, "--table", number)
        room.add_table(number, drive, board, cabled=number == CABLED)
    room.add_bridge(organiser.prepare(laptop, CORES3_SE, "--bridge"), CORES3_SE)
    return organiser.prepare(laptop, CORES3_SE, "--spare")


def set_up_the_hall(page):
    """The phone comes in by the desk's link, since a test machine may have no Wi-Fi to join."""
    phone, projector = page.context.new_page(), page.context.new_page()
    phone.set_viewport_size(PHONE)
    for screen, address in ((phone, f"/desk/table/{ON_A_PHONE}/play"), (projector, "/")):
        screen.goto(urljoin(page.url, address))
    press(phone, "Play on this phone")
    organiser.wait_until_ready(page, len(GUESTS))
    organiser.open_the_ball(page)
    return phone, projector


def play_the_first_heat(page, room, phone):
    room.play_heats(BOUGHT, BUILT, CABLED)
    press(page, "Start heat I")
    play_out(phone, "Heat I")
    wait_until_over(page, "Heat I")
    return results_in(room, phone)


def play_on_with_a_spare(page, room, phone, spare):
    room.play_heats(BUILT, throws=2)
    press(page, "Start heat II")
    room.kill(BUILT)
    room.add_table(BUILT, spare, CORES3_SE)
    play_out(phone, "Heat II")
    expect(page.locator(".unit", has_text=f"Table {BUILT}")).to_contain_text("Silent")
    press(page, "Give it a table")
    answer(page, "Take over")
    room.play_heats(BUILT)
    wait_until_over(page, "Heat II")
    return results_in(room, phone)


def play_on_without_the_laptop(page, room, phone, logger):
    """The units play the heat out. The phone, one throw into it, has to wait."""
    room.play_heats(BOUGHT, BUILT, CABLED, throws=1)
    press(page, "Start heat III")
    room.wait_for_heat(3)
    expect(phone.locator("body")).to_contain_text("Heat III: ")
    tap(phone)
    logger.kill()
    logger.wait()
    room.play_heats(BOUGHT, BUILT, CABLED)
    room.wait_for_heat(3, over=True)


def play_the_final(page, room, projector):
    press(page, "Name the finalists")
    page.get_by_label("Its table").select_option(str(BOUGHT))
    answer(page, "Name them")
    expect(projector.locator("#final")).to_contain_text("Come to table I")
    press(page, "Start the final")
    wait_until_over(page, "The final")
    return results_at(room, BOUGHT)


def wait_until_over(page, heat):
    expect(page.locator("#programme h2")).to_have_text(f"{heat} is over")


def tap(phone):
    phone.wait_for_timeout(GLANCE_MS)
    phone.locator("#main").click()
    expect(phone.locator("body")).not_to_contain_class("sending")


def play_out(phone, heat):
    """A tap that is turned away is made again, as a guest would."""
    expect(phone.locator("body")).to_contain_text(f"{heat}: ")
    given_up_at = time.monotonic() + PATIENCE_S
    while f"{heat} is over" not in phone.locator("body").inner_text():
        assert time.monotonic() < given_up_at, phone.locator("body").inner_text()
        tap(phone)


def results_at(room, *tables):
    return {BY_LABEL[label]: won for table in tables for label, won in room.results(table).items()}


def results_in(room, phone):
    """Of the heat that has just ended."""
    results = results_at(room, *room.units)
    began_with = room.units[BOUGHT].app.referee.game.starting_purse
    for seat in phone.locator("#seats li").all():
        name, purse = (seat.locator(part).text_content() for part in ("span", "b"))
        results[name] = int(purse.replace("\N{MINUS SIGN}", "-")) - began_with
    return results


def check_the_papers(page, projector, winner):
    expect(projector.locator("#podium .step-1")).to_contain_text(winner)
    follow(page, "Papers")
    report = open_paper(page, "Read the report")
    expect(report.locator("#final tbody tr").first).to_contain_text(winner)
    expect(report.locator("#points")).to_contain_text(f"Heat I was of {HOUSE_GAME}")
    expect(report.locator("body")).not_to_contain_text(anyascii(HOUSE_GAME))
    first = open_paper(page, "Open the certificates").locator("article").first
    for words in (winner, "First place", NAME):
        expect(first).to_contain_text(words)


def check_the_heats(heats, shown):
    """Against what the tables showed, and the sum in docs/programme.md."""
    for heat, results in shown.items():
        rows = [row for row in heats if row["heat"] == str(heat)]
        assert {row["name"]: int(row["result"]) for row in rows} == results
    for row in (row for row in heats if row["heat"] != "final"):
        rivals = [
            int(one["result"])
            for one in heats
            if (one["heat"], one["table"]) == (row["heat"], row["table"])
        ]
        beaten = sum(one < int(row["result"]) for one in rivals)
        points = 100 * (beaten + rivals.count(int(row["result"])) / 2) / len(rivals)
        assert float(row["points"]) == pytest.approx(points, abs=0.05)
        assert row["name"] in GUESTS[int(row["table"])]
        assert LAPS <= int(row["turns"]) <= LAPS + 3  # the pot may have the last word


def check_the_exports(laptop, heats):
    turns, points, won = Counter(), Counter(), Counter()
    for row in heats:
        turns[row["name"]] += int(row["turns"])
        points[row["name"]] += float(row["points"] or 0)
        won[row["name"]] += int(row["result"])

    throws = organiser.exported(laptop)
    assert Counter(one["player"] for one in throws) == turns
    assert [one for one in throws if one["set_aside"] or one["voided"]] == []
    assert len({one["unit"] for one in throws if one["table"] == BUILT}) == 2

    for movement in organiser.exported(laptop, "--counters"):
        won[movement["player"]] -= movement["counters"]
    assert set(won.values()) == {0}

    ranked = [
        one for one in organiser.exported(laptop, "--standings") if one["ranking"] == "points"
    ]
    assert {one["name"]: one["points"] for one in ranked} == pytest.approx(dict(points), abs=0.2)
    finalists = {row["name"] for row in heats if row["heat"] == "final"}
    assert sorted(one["place"] for one in ranked if one["name"] in finalists) == [
        one["place"]
        for one in ranked
        if one["place"] <= CHAIRS  # with all who tie at the cut
    ]
