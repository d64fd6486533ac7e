"""A house game's file, given to the commands that take --option."""

import json
import unicodedata

import pytest

from fritillus.games.house import House
from fritillus_host.rules import house
from fritillus_host.rules.choices import parse_options
from tests.support.in_process import fritillus

RULES = {
    "title": "Glück & [b]Weh",
    "dice": 1,
    "die": "d6",
    "hands": [
        {"name": "Groß", "when": {"faces": [6]}, "do": "take_pot", "forfeit": "Sing 🎵"},
        {"name": "🎲", "when": {}, "do": "pay", "amount": 2},
    ],
}


@pytest.fixture
def option(tmp_path):
    (path := tmp_path / "Our Game.json").write_text(json.dumps(RULES))
    return f"rules={path}"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_alike_however_it_was_saved(encoding):
    text = json.dumps(RULES, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert house.read(text.encode(encoding)) == RULES


def test_numbers_and_words_are_read_as_scripts_write_them_but_a_name_stays_text():
    hand = {"name": "6", "when": {"faces": ["6"], "sum": [1.0, "6"]}, "do": "Pay ", "amount": "2"}
    loose = {"title": "2", "dice": 1.0, "die": "D6", "hands": [hand]}
    assert house.read(json.dumps(loose).encode())["hands"] == [
        {"name": "6", "when": {"faces": [6], "sum": [1, 6]}, "do": "pay", "amount": 2}
    ]
    sheet = {"game": "house", "players": ["a", "b"], "options": {"rules": loose}, "actions": [[6]]}
    answer = fritillus("replay", "-", "--json", stdin=json.dumps(sheet).encode())[1]
    assert json.loads(answer)["purses"] == [8, 10]


def test_units_get_ascii_and_papers_get_the_accents_back():
    sent = house.for_units(RULES)
    assert sent["title"] == "Gluck & [b]Weh"
    assert sent["hands"] == [
        ["Gross", {"faces": [6]}, "take_pot", 0, False, "Sing"],
        ["Hand 2", {}, "pay", 2],
    ]
    assert house.for_units(sent) == sent
    assert house.as_written({"rules": sent}, [*house.EXAMPLES, RULES]) == {"rules": RULES}


def test_odds_takes_a_file_or_the_json_itself(option):
    status, out, _ = fritillus("odds", "house", "-o", option, "--games", 5)
    assert (status, out.split(" for ")[0]) == (0, RULES["title"])
    assert "5/6" in out
    assert fritillus("odds", "house", "-o", "rules=" + json.dumps(RULES), "--games", 5)[1] == out


def test_an_accent_that_is_stored_apart_is_not_counted():
    title = "Les dés de la déesse"
    apart = RULES | {"title": unicodedata.normalize("NFD", title)}
    assert house.read(json.dumps(apart).encode())["title"] == title
    assert title in fritillus("odds", "house", "-o", f"rules={json.dumps(apart)}", "--games", 5)[1]


@pytest.mark.parametrize(("given", "counters"), [({}, 30), ({"counters": 5}, 5)])
def test_a_files_counters_hold_unless_an_option_says_otherwise(given, counters):
    rules = RULES | {"counters": 30, "rounds": 2}
    typed = [*(f"{name}={value}" for name, value in given.items()), f"rules={json.dumps(rules)}"]
    assert parse_options("house", typed) == {"rules": RULES, "counters": counters, "rounds": 2}
    options = {"rules": rules} | given
    sheet = {"game": "house", "players": ["a", "b"], "options": options, "actions": [[1]]}
    answer = fritillus("replay", "-", "--json", stdin=json.dumps(sheet).encode())[1]
    assert json.loads(answer)["purses"] == [counters - 2, counters]


def test_the_rules_give_only_sums_that_the_dice_can_make():
    sums = {"Low": [1, 3], "High": [11, 36], "Never": [13, 20]}
    hands = [{"name": name, "when": {"sum": ends}, "do": "nothing"} for name, ends in sums.items()]
    lines = House(["a", "b"], {"rules": RULES | {"dice": 2, "hands": hands}}).rules()
    assert [line.split(":")[0] for line in lines if "sum" in line] == [
        "Low (sum 2 to 3)",
        "High (sum 11 to 12)",
    ]


def test_a_rehearsal_plays_the_file_from_the_first_throw(option, tmp_path):
    event = tmp_path / "event.db"
    call = ("--game", "house", "--option", option, "--tables", 2, "--throws", 12, "--no-browser")
    assert fritillus("demo", "--event", event, "--http-port", 0, *call)[0] == 0
    rows = fritillus("export", event, "--format", "jsonl")[1].splitlines()
    assert len(rows) == 24
    assert {json.loads(row)["verdict"].split(":")[0] for row in rows} <= {"Gross", "Hand 2"}
    assert fritillus("verify", event)[0] == 0


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (json.dumps(RULES).replace('"pay"', '"pai"'), "hand 2 (🎲): do must be pay"),
        (json.dumps(RULES)[:-1], "is damaged near line 1"),
        ("Name,Table\nLivia,1", "is not a house game"),
        ('{"game": "tali"}', "is not a house game"),
        (json.dumps(RULES | {"counters": 0}), "counters must be"),
        (" " * 200_000, "too large"),
    ],
    ids=["a bad hand", "cut short", "a guest list", "other JSON", "no counters", "huge"],
)
def test_a_bad_file_is_refused_with_its_fault(tmp_path, text, told):
    (path := tmp_path / "bad.json").write_text(text)
    status, _, err = fritillus("odds", "house", "-o", f"rules={path}")
    assert (status, told in err) == (1, True)
