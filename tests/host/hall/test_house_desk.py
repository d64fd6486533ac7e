"""House games and a game's outlook, as the desk's pages ask for them."""

import json
import re

import pytest
from playwright.sync_api import expect

from fritillus_host.ball.desk import programme as desk_programme
from fritillus_host.event import house_games, programme, table_settings
from fritillus_host.rules import house
from tests.support.browser import become_table, click, tap
from tests.support.heats import shown, start
from tests.support.pages import words_of
from tests.support.probes import game_at, recorder_of, referee_at
from tests.support.scripted import seat_guests

FORFEIT = "<img src=x onerror=alert(1)>"
RULES = {
    "title": "Glück",
    "dice": 2,
    "die": "d6",
    "hands": [
        {"name": "Twins", "when": {"alike": 2}, "do": "take_pot"},
        {"name": "Groß", "when": {"sum": [10, 12]}, "do": "pay", "amount": 2, "forfeit": FORFEIT},
    ],
}


def press(ball, verb, rules, query=""):
    answer = ball.post(ball.organiser, f"/desk/house/{verb}?table=0&{query}", json.dumps(rules))
    return words_of(answer.text)


def with_hands(*hands):
    return RULES | {"hands": [{"name": "It", "amount": 1} | hand for hand in hands]}


def test_a_trial_gives_exact_odds_and_the_length(ball):
    told = press(ball, "try", RULES)
    assert "Twins 1 in 6 16.7% Groß 1 in 9 11.1% No hand: nothing moves 13 in 18 72.2%" in told
    assert "With 6 playing, a game lasts about" in told


@pytest.mark.parametrize(
    ("rules", "query", "warning"),
    [
        (with_hands({"when": {"sum": [13, 20]}, "do": "pay"}), "", "never come up: no throw fits"),
        (with_hands({"do": "pay"}, {"do": "take"}), "", "Hand 2 (It) can never come up: the hands"),
        (with_hands({"do": "take_pot"}), "", "cannot end: no throw costs anyone a counter"),
        (with_hands({"do": "treat"}), "", "may never end"),
        (with_hands({"do": "pay"}), "option-credit=yes", "lasts until you stop it"),
        (with_hands({"do": "pay"}), "option-credit=yes&option-rounds=3", "no throw takes the pot"),
        (with_hands(*[{"do": "pay", "forfeit": "x" * 40}] * 12), "", "would not fit"),
        (with_hands({"do": "pay", "amount": "two"}), "", "hand 1 (It): its amount must be"),
    ],
)
def test_a_trial_warns(ball, rules, query, warning):
    assert warning in press(ball, "try", rules, query)


def test_rules_reach_a_table_by_radio_and_a_later_edit_rewrites_nothing(ball):
    ball.bridge()
    table = ball.table(1, cable=False)
    assert "Saved and sent" in press(ball, "send", RULES, "option-counters=40")
    ball.settle()
    ball.play(5)
    assert "Saved and sent" in press(ball, "send", RULES | {"dice": 3})
    ball.settle()
    ball.play(5)
    game = game_at(table)
    assert (game.title, game.dice().count, game.starting_purse) == ("Gluck", 2, 40)
    assert house_games.saved(ball.event) == [RULES | {"dice": 3}]
    assert ball.faults == []
    tile = shown(ball)[f"table-1-{ball.journal(table)}"]
    assert all("Glück" in page for page in (tile, ball.read("/desk"), ball.read("/desk/table/1")))
    card = ball.read("/desk/papers/cards")
    assert "Glück" in card
    assert f"Groß (sum 10 to 12): pay 2; forfeit: {FORFEIT}." in card
    assert "Gluck" in ball.read("/desk/papers/report")
    assert "Glück Saturn's Due" in ball.read("/desk/ask/game?table=0")


def test_an_edit_reaches_each_stage_that_has_not_begun_and_the_card(ball):
    def tax(amount):
        return with_hands({"name": "Tax", "do": "pay", "amount": amount})

    table = ball.table(1, seats=2)
    press(ball, "save", tax(1), "option-counters=30")
    desk_programme.plan(ball.evening, [("house:Glück", 1)] * 3, 2)
    start(ball, 1)
    assert "Heat II, The final" in press(ball, "save", tax(3), "option-counters=40")
    ball.settle()
    stages = [heat.options for heat in programme.stored(ball.event).heats]
    assert [one["rules"]["hands"][0][3] for one in stages] == [1, 3, 3]
    assert [one["counters"] for one in stages] == [30, 40, 40]
    card = ball.read("/desk/papers/cards")
    assert ("pay 3" in card, "Tax (any other throw): pay 1" in card) == (True, False)
    referee = referee_at(table)
    for heat, paid, purse in ((1, 1, 30), (2, 3, 40)):
        start(ball, heat)
        assert referee.game.starting_purse == purse
        recorder_of(table).throw([1, 2], "keyed")
        assert referee.game.pot == paid
        while referee.in_heat:
            recorder_of(table).throw([1, 2], "keyed")


def test_rules_too_large_for_a_table_are_kept_but_not_sent(ball):
    rules = with_hands(*[{"do": "pay", "forfeit": "x" * 40}] * 12)
    assert "would not fit" in press(ball, "send", rules)
    assert (house_games.saved(ball.event), table_settings.asked_of(ball.event, 1)) == ([rules], {})
    ball.do("remove-house-game", title=rules["title"])
    assert house_games.saved(ball.event) == []


def test_the_desk_takes_rules_but_never_the_name_of_a_file(ball, tmp_path):
    (path := tmp_path / "rules.json").write_text(json.dumps(RULES))
    assert "in JSON" in ball.do("choose-game", table=0, game="house", **{"option-rules": path})


def test_the_desk_says_when_older_firmware_refuses_a_house_game(ball):
    table = ball.table(1)
    ball.settle()
    del table.unit.drive.files["lib/fritillus/games/house.py"]
    ball.do("choose-game", table=0, game="house")
    ball.settle()
    assert "refused the chosen game (there is no game called 'house'" in ball.read("/desk")
    assert "Prepare the unit again" in ball.read("/desk")
    ball.do("choose-game", table=0, game="tali")
    ball.settle()
    assert "refused" not in ball.read("/desk")


@pytest.mark.parametrize(
    ("query", "told", "untold"),
    [
        ("game=glueckshaus", r"about 1[3-7]\d minutes", "Only"),
        ("game=augustus&option-counters=22", r"first guest to go out then waits about 3\d", "Only"),
        ("game=tali&option-rounds=5", r"With 6 playing, a game lasts about [56] minutes", "waits"),
        ("game=tabula", r"Only 2 play at a time. The others wait about \d+ minutes", "go out"),
        ("game=tali&table=2", r"With 3 playing", "waits"),
    ],
)
def test_choose_game_tells_the_length_and_who_would_wait(ball, query, told, untold):
    if "table=2" in query:
        seat_guests(ball.event, "Name,Table\nLivia,2\nJulia,2\nTitus,2\n")
    words = ball.read(f"/desk/ask/outlook?table=0&{query}")
    assert re.search(told, words), words
    assert untold not in words


def test_from_a_blank_form_to_a_forfeit_on_a_phone_and_back_from_a_file(laptop, tmp_path):
    desk = laptop.open(laptop.run("log", tmp_path / "ball.db"))
    click(desk, "Choose game")
    expect(desk.locator("dialog")).to_contain_text("a game lasts about")
    desk.locator("[name=game]").select_option("tabula")
    expect(desk.locator("dialog")).to_contain_text("Only 2 play at a time")
    click(desk, "Cancel")

    desk.locator("nav summary").click()
    desk.get_by_role("link", name="House games").click()
    expect(desk.locator("#trial")).to_contain_text("3 in 32")
    click(desk, "A blank")
    desk.get_by_label("Title").fill("Glück")
    desk.get_by_label("Name").fill("Any")
    desk.get_by_label("Forfeit").fill(FORFEIT)
    click(desk, "Add a hand")
    desk.get_by_label("Name").last.fill("Sixes")
    desk.get_by_label("Holds the faces").last.fill("6, 7")
    expect(desk.locator("#trial")).to_contain_text("hand 2 (Sixes): a face of a d6")
    desk.get_by_label("Holds the faces").last.fill("66")
    desk.get_by_label("Forfeit").last.fill(FORFEIT)
    expect(desk.locator("#trial")).to_contain_text("Hand 2 (Sixes) can never come up")
    click(desk, "Move up")
    expect(desk.locator("#trial")).to_contain_text("35 in 36")
    desk.get_by_label("Counters each").fill("25")
    desk.get_by_label("Pots to play for").fill("3")
    click(desk, "Send to the tables")
    expect(desk.locator("#shelf .rows")).to_contain_text("Glück")

    with desk.expect_download() as download:
        click(desk, "Save as a file")
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    assert house.read(path.read_bytes())["hands"][0]["when"] == {"faces": [6, 6]}
    click(desk, "Put and Take")
    expect(desk.get_by_label("Counters each")).to_have_value("10")
    desk.get_by_label("Title").fill("Glück")
    with desk.expect_event("dialog") as asked:
        desk.once("dialog", lambda question: question.dismiss())
        click(desk, "Save")
    assert "Another game is saved as “Glück”" in asked.value.message
    laptop.faults.remove(asked.value)
    desk.get_by_label("Title").fill("Put and Take")
    click(desk, "Open")
    expect(desk.get_by_label("Counters each")).to_have_value("25")
    click(desk, "Put and Take")
    desk.locator("#load").set_input_files(path)
    expect(desk.get_by_label("Title")).to_have_value("Glück")
    expect(desk.get_by_label("Pots to play for")).to_have_value("3")

    phone = become_table(laptop, 1)
    expect(phone.locator("body")).to_contain_text("Glück")
    tap(phone, "Throw")
    expect(phone.locator("#story")).to_contain_text(FORFEIT)


def test_a_phone_and_the_scoreboard_show_the_words_as_typed(laptop, tmp_path):
    hand = {"name": "Κύων 🐕", "do": "pay", "amount": 1, "forfeit": "Chante à côté"}
    laptop.open(laptop.run("log", tmp_path / "ball.db"))
    desk = laptop.open("/desk/house")
    file = {"name": "game.json", "mimeType": "application/json"}
    desk.locator("#load").set_input_files(
        file | {"buffer": json.dumps(RULES | {"hands": [hand]}).encode()}
    )
    expect(desk.get_by_label("Title")).to_have_value("Glück")
    click(desk, "Send to the tables")
    expect(desk.locator("#shelf .rows")).to_contain_text("Glück")
    phone = become_table(laptop, 1)
    expect(phone.locator("body")).to_contain_text("Glück")
    tap(phone, "Throw")
    expect(phone.locator("body")).to_contain_text("Κύων 🐕")
    expect(phone.locator("#story")).to_contain_text("Chante à côté")
    expect(phone.locator("body")).to_contain_text(
        "Κύων 🐕 (any other throw): pay 1; forfeit: Chante à côté."
    )
    expect(laptop.open("/").locator(".tile")).to_contain_text("Κύων 🐕")
