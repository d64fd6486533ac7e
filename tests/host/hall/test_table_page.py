"""A table's page in Chromium at phone size, played as guests would, on good Wi-Fi and on bad."""

import signal
import sys
from contextlib import closing
from random import Random

import pytest
from playwright.sync_api import expect

from fritillus_host import guest_lists, seating
from fritillus_host.event import Event, table_settings
from fritillus_host.event.ingest.verify import verify
from fritillus_host.virtual import scenes
from tests.support.browser import PHONE, become_table, click, tap
from tests.support.slow_link import SlowLink

GUESTS = ["Zoë Brontë", "Seán O'Neill", "<b>Θάλεια</b>"]
SMALLEST = [{"width": 320, "height": 568}, {"width": 568, "height": 320}]


@pytest.fixture
def seat(laptop, tmp_path):
    """Gives table 7's phone, at a ball whose desk has chosen this game."""

    def seat(game="augustus", source="generated", guests=GUESTS, **options):
        with Event.open(tmp_path / "ball.db", create=True) as event:
            rows = [f"{name},7" for name in guests] + ["Łukasz Idle,8"]
            seating.import_plan(
                event, guest_lists.read_plan("\n".join(["Name,Table", *rows]).encode())
            )
            table_settings.put(
                event, 7, "game", {"game": game, "options": options, "source": source}
            )
        laptop.open(laptop.run("log", tmp_path / "ball.db")).close()
        phone = become_table(laptop, 7)
        expect(phone.locator("#seats span")).to_have_text(guests)
        expect(phone.locator("#title")).to_have_text(game.title())
        return phone

    return seat


@pytest.fixture
def link(laptop):
    """Call it with a phone, to put that behind a link that can be slowed."""
    links = []

    def behind(phone):
        links.append(SlowLink(int(laptop.port)))
        phone.goto(phone.url.replace(f":{laptop.port}/", f":{links[0].port}/"))
        expect(phone.locator("#main")).to_have_text("Throw")
        return links[0]

    yield behind
    links[0].close()


def logged(laptop, tmp_path, throws):
    """Wait for the log to have so many, and see that no more follow."""
    with closing(laptop.open("/desk/table/7")) as desk:
        expect(desk.locator(".throws .dice")).to_have_count(throws)
        desk.wait_for_timeout(1500)
    with Event.open(tmp_path / "ball.db") as event:
        report = verify(event)
    return report.faults == [] and report.throws == throws


def key_in(phone, faces):
    for face in faces:
        phone.locator("#keys").get_by_role("button", name=str(face), exact=True).click()


def wholly_seen(phone, selector):
    expect(phone.locator(selector)).to_be_in_viewport(ratio=1)
    return phone.evaluate("document.documentElement.scrollWidth") == phone.viewport_size["width"]


def test_a_whole_augustus_is_played_and_told_by_full_names(seat):
    phone = seat(counters=2)
    click(phone, "Rules")
    expect(phone.locator("#rules")).to_contain_text("Everyone starts with 2")
    click(phone, "Back to play")
    while phone.locator("#main").text_content() == "Throw":
        thrower = phone.locator("#call b").text_content()
        tap(phone)
        expect(phone.locator("#story span")).to_contain_text(thrower)
        expect(phone.get_by_role("status").first).to_contain_text("Dice: ")
        held = phone.locator("#seats b, #pot b").all_text_contents()
        assert sum(map(int, held)) == 6
    expect(phone.locator("#call")).to_have_text(f"{phone.locator('.won span').text_content()} wins")
    tap(phone, "Rematch")
    expect(phone.locator("#seats b")).to_have_text(["2"] * 3)


def test_a_whole_jactus_is_keyed_one_tap_a_die(seat):
    phone, rng = seat("jactus", "keyed", ante=1), Random(2)
    phone.locator("#main").click(force=True)
    expect(phone.locator("#toast")).to_contain_text("tap each face")
    key_in(phone, [4, 4, 1, 2, 6])
    click(phone, "Take back the last die")
    key_in(phone, [5])
    click(phone, "Die 3: 1")
    key_in(phone, [4])
    tap(phone, "Score these dice")
    expect(phone.locator("#dice")).to_have_attribute("aria-label", "2 4 4 4 5")
    while phone.locator("#keys button").count():
        key_in(phone, rng.choices([2, 3, 4], k=5))
        tap(phone, "Score these dice")
    expect(phone.locator("#pot b")).to_have_text("0")
    expect(phone.locator("#main")).to_have_text("Rematch")


def test_main_button_and_undo_stay_on_the_smallest_screens_and_undo_outlasts_a_restart(
    seat, laptop, tmp_path
):
    phone = seat("jactus", "keyed", [f"Maximiliana Featherstonehaugh {n}" for n in "ABCDEFGHIJKL"])
    for faces in ([1, 2, 2, 3, 4], [6, 6, 6, 3, 4], [5, 5, 5, 5, 4]):
        key_in(phone, faces)
        tap(phone, "Score these dice")
    tap(phone, "Undo")
    laptop.process.kill()
    expect(phone.locator("#lost")).to_be_visible()
    laptop.run("log", tmp_path / "ball.db")
    expect(phone.locator("#lost")).to_be_hidden()
    for way in ("Menu", "Back to play"):
        tap(phone, way)
        for size in SMALLEST:
            phone.set_viewport_size(size)
            assert wholly_seen(phone, "#main")
            assert wholly_seen(phone, "#undo")
    expect(phone.locator("#pot b")).to_have_text("23")
    tap(phone, "Undo")
    expect(phone.locator("#pot b")).to_have_text("24")


def test_tabula_is_moved_on_the_board(seat):
    phone = seat("tabula", guests=GUESTS[:2])
    tap(phone, "Throw")
    phone.locator('[data-place="24"]').click()
    expect(phone.locator("#toast")).to_contain_text("cannot go there")
    place = phone.locator(".target").first.get_attribute("data-place")
    phone.locator(".target").first.click()
    expect(phone.locator("#story")).to_contain_text(f"plays wait-{place}")
    expect(phone.locator(f'[data-on="{place}"]')).to_be_visible()
    tap(phone, "Undo")
    expect(phone.locator(f'[data-on="{place}"]')).to_have_count(0)


def test_the_main_button_opens_the_camera_and_a_declined_photo_offers_both_ways(seat, tmp_path):
    phone = seat("jactus", "photo")

    def photograph(label, faces, turned=0):
        picture = scenes.render(faces, "d6", 3)
        picture.rotate(turned, fillcolor=picture.getpixel((2, 2))).save(tmp_path / "dice.png")
        phone.wait_for_timeout(700)
        with phone.expect_file_chooser() as camera:
            click(phone, label)
        camera.value.set_files(tmp_path / "dice.png")

    photograph("Photograph the dice", [2, 3, 5, 6])
    expect(phone.locator("#sheet")).to_contain_text("Only 4 dice seen")
    expect(phone.get_by_role("button", name="Enter the dice")).to_be_visible()
    photograph("Another photo", [2, 3, 3, 5, 6])
    expect(phone.locator("#dice")).to_have_attribute("aria-label", "2 3 3 5 6")
    photograph("Photograph the dice", [2, 3, 3, 5, 6], turned=15)
    expect(phone.locator("#headline")).to_have_text("Is this a new throw?")
    tap(phone, "Back")
    click(phone, "Enter the dice by hand")
    key_in(phone, [6] * 5)
    tap(phone, "Score these dice")
    expect(phone.locator("#headline")).to_have_text("Five alike")


@pytest.mark.parametrize("delay_s", [0, 0.6])
def test_a_double_tap_is_one_throw(seat, link, laptop, tmp_path, delay_s):
    phone = seat()
    link(phone).delay_s = delay_s
    # From inside the page, so that a busy machine cannot draw the two taps apart.
    phone.evaluate("main.click(), setTimeout(() => main.click(), 150)")
    expect(phone.locator("#toast")).to_contain_text("tap")
    assert logged(laptop, tmp_path, 1)


def test_taps_during_a_stall_are_one_throw_and_each_gets_a_word(seat, link, laptop, tmp_path):
    phone = seat()
    stalled = link(phone).open
    stalled.clear()
    for _ in range(2):
        click(phone, "Throw")
        click(phone, "Throw")
        expect(phone.locator("#toast")).to_contain_text("Still waiting")
        expect(phone.locator("#toast")).to_contain_text("did not answer")
    expect(phone.locator("#lost")).to_be_visible()
    stalled.set()
    expect(phone.locator("#lost")).to_be_hidden()
    assert logged(laptop, tmp_path, 1)


@pytest.mark.parametrize("stall", [False, True])
def test_a_game_is_stopped_only_by_a_tap_on_the_question(seat, link, stall):
    phone = seat()
    bad = link(phone)
    tap(phone, "Throw")
    tap(phone, "Menu")
    phone.wait_for_timeout(700)
    bad.delay_s = 0.6
    if stall:
        bad.open.clear()
    phone.get_by_role("button", name="Stop game").dblclick()
    phone.wait_for_timeout(3000)
    bad.open.set()
    expect(phone.locator("#sheet h2")).to_have_text("Stop game?")
    phone.wait_for_timeout(3000)
    tap(phone, "Go back")
    expect(phone.locator("#main")).to_have_text("Throw")
    for label in ("Menu", "Stop game", "Stop game"):
        tap(phone, label)
    expect(phone.locator("#main")).to_have_text("Rematch")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot freeze a process by a signal")
def test_a_frozen_laptop_is_named_on_table_and_scoreboard_until_it_is_back(seat, laptop):
    pages = [seat(), laptop.open("/")]
    expect(pages[1].locator(".tile").first).to_be_visible()
    laptop.process.send_signal(signal.SIGSTOP)
    for page in pages:
        expect(page.locator("#lost")).to_be_visible()
    laptop.process.send_signal(signal.SIGCONT)
    for page in pages:
        expect(page.locator("#lost")).to_be_hidden()


def test_the_standings_list_everyone_can_be_searched_and_lead_back(seat):
    phone = seat()
    tap(phone, "Throw")
    phone.get_by_role("link", name="Scores").click()
    expect(phone.locator("[data-names]")).to_have_count(4)
    for typed, found in (("bronte ZOE", "Zoë Brontë"), ("lukasz", "Łukasz Idle")):
        phone.get_by_label("Find a guest").fill(typed)
        expect(phone.locator("[data-names]:visible")).to_contain_text([found])
        expect(phone.locator("[data-names]:visible")).to_have_count(1)
    phone.get_by_role("link", name="Back to Table VII").click()
    expect(phone.locator("#main")).to_have_text("Throw")


def test_sound_can_be_muted_and_stays_so(seat):
    phone = seat()
    count = "notes = 0; p = OscillatorNode.prototype; p.start = p.stop = () => notes++; 0"
    phone.evaluate(count)
    tap(phone, "Throw")
    assert phone.evaluate("notes") > 0
    click(phone, "Sound")
    phone.reload()
    phone.evaluate(count)
    tap(phone, "Throw")
    assert phone.evaluate("notes") == 0


def test_a_family_throws_within_four_clicks_and_goes_on_after_a_restart(laptop):
    page = laptop.open(laptop.run("start"), PHONE)
    page.get_by_label("Who is playing?").click()
    page.keyboard.type("Zoë, Seán O'Neill ,  Mum")
    page.get_by_role("radio", name="Tali").click()
    click(page, "Play")
    tap(page, "Throw")
    faces = page.locator("#dice").get_attribute("aria-label")
    assert len(faces.split()) == 4
    laptop.process.kill()
    page.goto(laptop.run("start"))
    page.get_by_role("link", name="Go on with the last game").click()
    expect(page.locator("#dice")).to_have_attribute("aria-label", faces)
    expect(page.locator("#seats span")).to_have_text(["Zoë", "Seán O'Neill", "Mum"])
