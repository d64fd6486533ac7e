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


def undo(phone):
    tap(phone, " ".join(phone.locator("#undo").inner_text().split()))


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
    undo(phone)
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
    undo(phone)
    expect(phone.locator("#pot b")).to_have_text("24")


def test_tabula_is_moved_on_the_board(seat):
    phone = seat("tabula", guests=GUESTS[:2])
    tap(phone, "Throw")
    phone.locator('[data-place="24"]').click()
    expect(phone.locator("#toast")).to_contain_text("cannot go there")
    place = phone.locator(".target").first.get_attribute("data-place")
    phone.locator(".target").first.click()
    expect(phone.locator("#story")).to_contain_text(f"enters a piece at {place}")
    expect(phone.locator(f'[data-on="{place}"]')).to_be_visible()
    undo(phone)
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
    phone.get_by_role("link", name="Back to Table 7").click()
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


OLDER_IPHONE = """
delete AbortSignal.timeout;
delete Array.prototype.findLastIndex;
delete HTMLDialogElement.prototype.showModal;
for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""


def test_an_older_iphone_with_storage_blocked_plays_and_stays_awake(seat, laptop, tmp_path):
    laptop.browser.add_init_script(OLDER_IPHONE)
    phone = seat("jactus", "keyed")
    for button in ("Sound", "Rules", "Back to play"):
        click(phone, button)
    key_in(phone, [1, 2, 2, 3, 6, "Take back the last die", 4])
    tap(phone, "Score these dice")
    assert logged(laptop, tmp_path, 1)
    film = phone.locator("#awake")
    expect(film).to_have_js_property("paused", False)
    assert film.evaluate(
        "f => !f.muted && !f.loop && f.videoWidth && f.webkitAudioDecodedByteCount"
    )
    film.evaluate("film => film.currentTime = 11")
    phone.wait_for_timeout(1000)
    assert film.evaluate("film => film.currentTime") < 10
    phone.get_by_role("link", name="Scores").click()
    expect(phone.locator("#search")).to_be_visible()


def test_a_browser_that_is_too_old_is_told_so(seat):
    phone = seat()
    expect(phone.locator("#too-old")).to_be_hidden()
    phone.add_init_script("delete Element.prototype.replaceChildren; onerror = () => true")
    phone.reload()
    expect(phone.locator("#too-old")).to_be_visible()


@pytest.mark.parametrize("arrives", [False, True])
def test_a_choice_whose_connection_fails_is_one_throw(seat, laptop, tmp_path, arrives):
    def lose(route):
        if arrives:
            route.fetch()
        route.abort()

    phone = seat()
    phone.route("**/choose", lose, times=1)
    tap(phone, "Throw")
    assert logged(laptop, tmp_path, 1)
    expect(phone.locator("#toast")).to_be_hidden()


def test_a_photo_does_not_score_a_throw_that_another_phone_has_keyed(seat, laptop, tmp_path):
    phone = seat("jactus", "photo")
    scenes.render([2, 3, 3, 5, 6], "d6", 3).save(tmp_path / "dice.png")
    phone.wait_for_timeout(700)
    with phone.expect_file_chooser() as camera:
        click(phone, "Photograph the dice")
    other = laptop.open(phone.url, PHONE)
    click(other, "Enter the dice by hand")
    key_in(other, [2, 3, 3, 5, 6])
    tap(other, "Score these dice")
    expect(phone.locator("#dice")).to_have_attribute("aria-label", "2 3 3 5 6")
    camera.value.set_files(tmp_path / "dice.png")
    expect(phone.locator("#toast")).to_contain_text("already moved on")
    assert logged(laptop, tmp_path, 1)


def test_undo_names_its_throw_and_keeps_out_of_the_next_entry(seat):
    phone, throwers = seat("jactus", "keyed"), []
    for _ in range(2):
        throwers.append(phone.locator("#call b").text_content())
        key_in(phone, [1])
        expect(phone.locator("#undo")).to_be_hidden()
        key_in(phone, [2, 2, 3, 4])
        tap(phone, "Score these dice")
    for name in reversed(throwers):
        tap(phone, f"Undo {name}'s throw")
        expect(phone.locator("#toast")).to_have_text(f"{name}'s throw is taken back.")


def test_a_late_guest_types_a_name_and_eight_fit_the_smallest_screen(seat):
    names = ["Livia Drusilla", "Marcus Agrippa", "Julia Domna", "Christopher Hall", "Octavia Minor"]
    names += ["Gaius Maecenas", "Alexandra Papadopoulos", "Titus Flavius"]
    phone = seat(guests=names[:-1])
    phone.set_viewport_size(SMALLEST[0])
    for button in ("Throw", "Menu", "Guests"):
        tap(phone, button)
    phone.get_by_label("A late guest's name").fill(names[-1])
    click(phone, "A guest joins")
    expect(phone.locator("#seats span")).to_have_text(names)
    assert wholly_seen(phone, "#seats")
    assert phone.evaluate(
        "[...seats.querySelectorAll('span')].every((s) => s.scrollWidth <= s.clientWidth)"
    )


def test_play_here_says_who_sits_out_and_who_is_waited_for(laptop):
    page = laptop.open(laptop.run("start"))
    page.get_by_label("Who is playing?").fill("Livia, Marcus")
    page.get_by_role("radio", name="Tabula").check()
    click(page, "Play")
    for button in ("Menu", "Guests"):
        tap(page, button)
    page.get_by_label("A late guest's name").fill("Julia Domna")
    click(page, "A guest joins")
    expect(page.locator("#warning")).to_have_text("Julia Domna sits this game out")
    for button in ("Throw", "Menu", "Guests", page.locator("#call b").text_content(), "At the bar"):
        tap(page, button)
    expect(page.locator("#headline")).to_have_text("Waiting for a guest")


def test_a_page_that_is_opened_before_resume_recovers(laptop):
    start = laptop.open(laptop.run("start"))
    start.get_by_label("Its name").fill("Saturnalia")
    click(start, "Begin")
    expect(start.locator("h1")).to_have_text("Three questions")
    phone = become_table(laptop, 1)
    laptop.process.kill()
    laptop.process.wait()
    start.goto(laptop.run("start"))
    phone.reload()
    expect(phone.locator("h1")).to_have_text("Waiting for the ball")
    click(start, "Resume")
    expect(phone.locator("#main")).to_have_text("Throw")
