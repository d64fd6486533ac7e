"""A house game's words, from the desk to the colour screen."""

import pytest

from fritillus.board.profiles import CORES3_SE, PICO
from fritillus.colour.accents import spellings
from fritillus.store.record import to_json
from fritillus_host.event import house_games, orders, table_settings
from fritillus_host.rules import house, house_words, room
from tests.host.rules.test_room import GUESTS, largest
from tests.support.colour import Touchers
from tests.support.hall import Ball
from tests.support.probes import referee_at
from tests.support.scripted import seat_guests


def game(name="Bête à Noël", forfeit="Chante à côté", title="Fête des Rois"):
    hand = {"name": name, "when": {}, "do": "pay", "amount": 1, "forfeit": forfeit}
    return {"title": title, "dice": 2, "die": "d6", "hands": [hand]}


@pytest.fixture
def ball(tmp_path):
    ball = Ball(tmp_path / "ball.db")
    yield ball
    ball.stop_logger()


def send(ball, rules, **options):
    house_games.save(ball.event, rules)
    options = room.fitted("house", {"rules": rules, **options})
    table_settings.choose_game(ball.event, 1, "house", options)
    ball.settle()


def test_the_title_hands_forfeits_and_rules_keep_their_accents_with_the_laptop_gone(ball):
    place = ball.table(board=CORES3_SE)
    send(ball, game())
    place.unit.cable.unplug()
    party = Touchers(place.unit, ball.step)
    party.restart()
    assert {"Table 1: Fête des Rois", "FÊTE DES ROIS"} <= set(party.lines)
    party.press()
    assert {"BÊTE À NOËL", "Forfeit: Chante à côté"} <= set(party.lines)
    party.menu("Rules")
    party.tap(300, 210)
    assert "Bête à Noël (any other throw): pay 1; forfeit: Chante à côté." in " ".join(party.lines)
    assert ascii(referee_at(place).state()) == repr(referee_at(place).state())


def test_a_game_in_play_keeps_its_accents_when_the_next_is_sent(ball):
    party = Touchers(ball.table(board=CORES3_SE).unit, ball.step)
    send(ball, game())
    party.press()
    send(ball, game("Größe", title="Glück"))
    party.press()
    assert "BÊTE À NOËL" in party.lines


def test_the_play_and_the_menu_call_the_table_alike(ball):
    party = Touchers(ball.table(7, board=CORES3_SE).unit, ball.step)
    party.restart()
    assert party.lines[0].startswith("Table 7:")
    party.menu()
    assert party.lines[0].startswith("Table 7 ")


def test_a_unit_that_cannot_show_them_is_not_sent_them(ball):
    place = ball.table(board=PICO)
    send(ball, game())
    assert "accents" not in referee_at(place).setup.stored


def test_the_largest_game_takes_what_room_there_is_and_survives_a_takeover_by_radio(ball):
    rules = house.written_out(largest()["rules"])
    for hand in rules["hands"]:
        hand["name"] = hand["name"].replace("Sum of", "Śụñ ọş")
    ball.bridge()
    table, spare = (ball.table(number, cable=False, board=CORES3_SE) for number in (1, 0))
    send(ball, rules, credit=True)
    assert 200 < len(to_json(referee_at(table).setup.stored["accents"])) <= room.SPELT_BYTES
    seat_guests(ball.event, "Name,Table\n" + "".join(f"{name},1\n" for name in GUESTS))
    table_settings.put(ball.event, 1, "announcement", {"announcement": "W" * 60})
    table_settings.put(ball.event, 1, "ballast", {"as in a heat": "x" * 230})
    ball.settle()
    stored = referee_at(table).setup.stored
    assert len(to_json(stored["accents"]) + to_json(stored["spelt"])) <= room.SPELT_BYTES + 2
    ball.play(2, table)
    ball.settle()
    orders.take_over(ball.event, ball.journal(spare), ball.journal(table))
    table.unit.power_off()
    ball.until(lambda: referee_at(spare).setup.table == 1)
    assert referee_at(spare).actions == 2
    assert ball.faults == []


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Æsa\u2019s Þing", "Æsa's Þing"),
        ("Großer Straßenspaß ß", "Großer Straßenspaß ß"),
        ("Tiếng  Việt 🎲", "Tiếng Việt"),
        ("Σοφία é", "Sofia é"),
        ("Ψυχή Ψυχή Ψυχή Ψυχή", "Psychi Psychi Psychi Psychi"),
        ("ŉ Ĳ œ", "ŉ Ĳ œ"),
        ("🎲", "Hand 1"),
    ],
)
def test_each_word_is_shown_as_well_as_the_font_allows(typed, shown):
    rules = game(typed, "Ça; là")
    sent = house.for_units(rules)
    spelt = spellings(sent, house_words.accents([sent], [rules], 1000))
    assert spelt[sent["hands"][0][0]] == shown
    assert (spelt["Ca"], spelt["la"]) == ("Ça", "là")
