"""The pages in a real browser, served by the real commands."""

from playwright.sync_api import expect

from fritillus_host import guest_lists, seating
from fritillus_host.event import Event
from fritillus_host.event.ingest.verify import verify
from fritillus_host.rehearsal.scenario import roman_guests
from fritillus_host.virtual import scenes
from tests.support.browser import PHONE, become_table, click, tap

NASTY = "<img src=x onerror=alert(1)> Ω"


def throw(phone, desk, total):
    tap(phone, "Throw")
    expect(desk.locator(".throws .dice")).to_have_count(total)


def test_an_evening_import_throw_void_and_a_logger_killed_mid_game(laptop, tmp_path):
    path, seating = tmp_path / "ball.db", tmp_path / "plan.csv"
    seating.write_text(f"Guest;Table\n{NASTY};VII\nLivia;VII\n", "utf-16")
    desk = laptop.open(laptop.run("log", path), PHONE)
    scripts = []
    desk.route("**/desk.js", lambda route: scripts.append(route), times=1)
    desk.get_by_role("link", name="Guests").click()
    desk.locator("[type=file]").set_input_files(seating)
    scripts[0].continue_()  # the file was chosen before the page's script had arrived
    click(desk, "Use this plan")
    expect(desk.locator("h1")).to_have_text("2 guests at 1 table")
    desk.get_by_role("link", name="Table 7").click()
    board = laptop.open("/")
    expect(board.locator(".tile")).to_contain_text("Not heard from yet")

    phone = become_table(laptop, 7)
    expect(desk.locator(".unit .state")).to_have_text("Ready")
    throw(phone, desk, 1)
    faces = desk.locator(".throws .dice").get_attribute("aria-label")
    expect(board.locator(".tile .dice")).to_have_attribute("aria-label", faces)
    expect(board.locator("#standings")).to_contain_text(NASTY)
    expect(phone.locator("#seats span")).to_have_text([NASTY, "Livia"])

    laptop.process.kill()
    expect(board.locator("#lost")).to_be_visible()
    laptop.run("log", path)
    for page in (board, phone, desk):
        expect(page.locator("#lost")).to_be_hidden()
    throw(phone, desk, 2)

    click(desk, "Void")
    expect(desk.locator("dialog")).to_contain_text("This rewinds 2 throws")
    desk.get_by_label("Reason").fill("Only testing")
    desk.locator("dialog").get_by_role("button", name="Void").click()
    expect(desk.locator(".voided")).to_have_count(2)
    expect(board.locator(".tile .dice")).to_have_count(0)
    assert desk.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    with Event.open(path) as event:
        assert verify(event).faults == []


def test_from_the_start_page_to_a_clicked_move_a_photographed_throw_and_the_podium(
    laptop, tmp_path
):
    desk = laptop.open(laptop.run("start"))
    desk.get_by_label("Its name").fill("Saturnalia")
    click(desk, "Begin")
    desk.locator("[name=phones]").check()
    desk.get_by_label("I will say later").check()
    click(desk, "Go on")
    click(desk, "Choose game")
    desk.locator("[name=game]").select_option("jactus")
    desk.locator("[name=source]").select_option("photo")
    desk.get_by_label("Ante").fill("1")
    click(desk, "Choose")
    expect(desk.locator("#toast")).to_contain_text("Chosen")

    phone = become_table(laptop, 1)
    scenes.render([2, 3, 3, 5, 6], "d6", 3).save(photo := tmp_path / "dice.png")
    expect(phone.locator("#main")).to_have_text("Photograph the dice")
    board = laptop.open("/")
    phone.locator("[capture]").set_input_files(photo)
    expect(board.get_by_role("img", name="2 3 3 5 6")).to_be_visible()

    desk.goto(f"{laptop.url}/desk/table/2")
    click(desk, "Choose game")
    desk.locator("[name=game]").select_option("latrunculi")
    click(desk, "Choose")
    expect(desk.locator("#toast")).to_contain_text("Chosen")
    phone.close()
    phone = become_table(laptop, 2)
    places = []
    for kind in (".open", ".target"):
        places.append(phone.locator(kind).first.get_attribute("data-place"))
        phone.locator(kind).first.click()
    expect(board.locator(".tile.boarded")).to_contain_text("-".join(places))

    desk.goto(f"{laptop.url}/desk")
    for step in ("Finish in 10 minutes", "Yes", "Finish now", "Yes"):
        click(desk, step)
    expect(board.locator("#podium")).to_contain_text("Table 1, Seat")
    expect(desk.locator("#summary")).to_contain_text("Every table has been heard")


def test_the_scoreboard_pages_through_160_tables_and_fits_the_wall(laptop, tmp_path):
    with Event.open(tmp_path / "great.db", create=True) as event:
        seating.import_plan(
            event, guest_lists.read_plan(roman_guests(list(range(1, 161))).encode())
        )
    laptop.run("log", event.path)
    laptop.browser.clock.install()
    board = laptop.open("/")
    expect(board.locator(".tile")).to_have_count(160)
    board.clock.pause_at(board.evaluate("Date.now() / 1000") + 2)
    seen = []
    for _ in range(10):
        seen += board.locator(".tile:visible").evaluate_all(
            "all => all.map(one => +one.dataset.table)"
        )
        board.clock.run_for(9000)
    assert sorted(seen) == list(range(1, 161))
    assert board.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [960, 540]
