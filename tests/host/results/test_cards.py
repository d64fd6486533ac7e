import pytest
from markupsafe import escape

from fritillus import catalogue
from fritillus_host.event import table_settings
from fritillus_host.results.cards import cards_html
from tests.host.rules.test_room import PROGRAMME, largest
from tests.support.in_process import fritillus
from tests.support.probes import recorder_of
from tests.support.scripted import ScriptedTable, seat_guests
from tests.support.tools import need

PLAN = "Name,Table\n<b>Livia</b>,1\nMarcus,2\n"


def cards(event, *tables, **options):
    return cards_html(event, tables, **options).split('<article class="card"')[1:]


def test_each_table_of_the_plan_gets_its_game_guests_and_odds(event):
    seat_guests(event, PLAN)
    table_settings.choose_game(event, 2, "jactus", {"counters": 9, "five_ones": "dog"})
    one, two = cards(event)
    for phrase in ("<h1>Augustus<", "&lt;b&gt;Livia", "3 in 32", "9 in 32"):
        assert phrase in one
    rules = catalogue.load("jactus")(["a", "b"], {"counters": 9, "five_ones": "dog"}).rules()
    for phrase in ("<h1>Jactus<", "Marcus", "5 in 7,776", *rules):
        assert phrase in two.replace("&#39;", "'")


def test_the_desks_wish_comes_before_the_units_own_setup(ball):
    ball.table(1, game="tali", dice="bones")
    ball.settle()
    assert "24 in 625" in cards(ball.event)[0]
    table_settings.choose_game(ball.event, table_settings.ALL, "hazard", {})
    assert "244 in 495" in cards(ball.event)[0]


def test_only_a_table_with_a_link_has_a_qr_code(event):
    one, two = cards(event, 1, 2, links={2: "http://127.0.0.1/t/2"})
    assert ("qrline" in one, "qrline" in two) == (False, True)


def test_the_command_needs_a_plan_or_a_table(event, tmp_path):
    status, _, err = fritillus("cards", event.path)
    assert status == 1
    assert "Import the seating plan" in err
    assert fritillus("cards", event.path, "--table", 3, "-o", tmp_path / "cards.html")[0] == 0
    assert 'data-table="3"' in (tmp_path / "cards.html").read_text("utf-8")


def test_a_missing_game_costs_only_its_own_cards_and_is_named(event, tmp_path):
    seat_guests(event, PLAN)
    table_settings.choose_game(event, 1, "mislaid", {})
    told = "no card for mislaid at table 1: the game is missing"
    status, _, err = fritillus("cards", event.path, "-o", page := tmp_path / "cards.html")
    assert (status, told in err, told in page.read_text("utf-8")) == (0, True, True)
    assert [card.split('"')[1] for card in cards(event)] == ["2"]
    status, _, err = fritillus("cards", event.path, "--table", 1)
    assert (status, told in err) == (1, True)


def test_a_heat_of_a_game_for_three_or_more_has_a_card(event, monkeypatch):
    class Trio(catalogue.load("augustus")):
        title, seats = "Trio", range(3, 7)

    monkeypatch.setitem(catalogue.OWN, "trio", Trio)
    heats = PROGRAMME | {"games": [["trio", {}]]}
    table_settings.put(event, 1, "programme", {"programme": heats})
    assert "<h1>Trio<" in cards(event, 1)[0]


@pytest.fixture
def every_game(event):
    names = catalogue.names()
    rows = [f"Gaius Plinius Caecilius {n},{n // 12 + 1}" for n in range(12 * len(names))]
    seat_guests(event, "\n".join(["Name,Table", *rows]))
    for table, name in enumerate(names, 1):
        table_settings.choose_game(event, table, name, {})
    return [catalogue.load(name)(["a", "b"]) for name in names]


def test_games_with_a_board_come_with_it_bare(event, every_game):
    for card, game in zip(cards(event), every_game, strict=True):
        assert f"<h1>{escape(game.title)}<" in card
        assert ("data-place" in card) == bool(game.layout())
        assert "data-on" not in card


def test_the_fullest_card_of_every_game_prints_on_one_sheet(event, every_game):
    chromium = need("chromium", "chromium-browser", "google-chrome")
    from playwright.sync_api import sync_playwright

    event.society = "The Ancient and Honourable Society of Friends of Old Saturn"
    table_settings.choose_game(event, 1, "house", largest())
    links = dict.fromkeys(range(99), "http://127.0.0.1/" + "x" * 40)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.set_content(cards_html(event, links=links))
        heights = page.eval_on_selector_all(".card", "all => all.map(card => card.offsetHeight)")
    assert len(heights) == len(every_game)
    assert max(heights) / 96 * 25.4 < 259  # millimetres of US Letter within the margins


def test_a_card_has_the_game_that_the_table_chose_after_the_desk(ball):
    table = ball.table(1)
    table_settings.choose_game(ball.event, 1, "tali", {})
    ball.settle()
    recorder_of(table).change({"game": "jactus", "options": {}})
    ball.settle()
    assert "<h1>Jactus<" in cards(ball.event)[0]


def test_a_game_for_two_says_who_plays_it(event):
    seat_guests(event, "Name,Table\nEd,1\nAl,1\nBo,1\nCy,2\nDi,2\n")
    table_settings.choose_game(event, table_settings.ALL, "tabula", {})
    three, two = cards(event)
    assert "Ed and Al</bdi> play first" in three
    assert "play first" not in two


def test_a_corrected_table_number_leaves_no_card_behind(event):
    seat_guests(event, "Name,Table\nEd,1\nAl,22\n")
    ScriptedTable(event, 33, chip=7)
    event.db.execute("UPDATE journals SET name = name || '0', heard_at = 1")
    ScriptedTable(event, 2, chip=7)
    event.db.execute("UPDATE journals SET heard_at = 2 WHERE table_number = 2")
    seat_guests(event, "Name,Table\nEd,1\nAl,2\n")
    assert [card.split('"')[1] for card in cards(event)] == ["1", "2"]
