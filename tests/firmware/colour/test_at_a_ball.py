"""Bought units with the laptop: as tables on the radio, as its bridge, and with accented names."""

import pytest

from fritillus.board.profiles import CORES3_SE
from fritillus.store.record import to_json
from fritillus_host import guest_lists, seating
from fritillus_host.rules.room import SPELT_BYTES
from fritillus_host.rules.spellings import ACCENTED, accented
from tests.support.colour import Touchers, art, glyphs
from tests.support.hall import Ball
from tests.support.probes import referee_at


@pytest.fixture
def ball(tmp_path):
    ball = Ball(tmp_path / "ball.db")
    yield ball
    ball.stop_logger()


def seat(ball, *names):
    sheet = "Name,Table\n" + "".join(f"{name},1\n" for name in names)
    seating.import_plan(ball.event, guest_lists.read_plan(sheet.encode(), "plan.csv"))
    ball.settle()


def test_a_bought_bridge_carries_the_throws_and_shows_the_tables_that_it_hears(ball):
    bridge = Touchers(ball.bridge(CORES3_SE).unit, ball.step)
    tables = [ball.table(number, cable=False, board=CORES3_SE) for number in (7, 12)]
    ball.play(2)
    ball.settle()
    assert (len(ball.throws()), ball.faults) == (4, [])
    assert bridge.lines[1:] == ["HEARS 2 TABLES", "7", "12"]
    tables[0].unit.power_off()
    ball.run(30)
    assert bridge.lines[1:] == ["HEARS 1 TABLE", "12"]
    bridge.unit.cable.unplug()
    ball.run(10)
    assert bridge.sees("No laptop")


def test_names_keep_their_accents_on_the_screen_and_stay_ascii_in_the_journal(ball):
    place = ball.table(board=CORES3_SE)
    party = Touchers(place.unit, ball.step)
    seat(ball, "Zoë Adams", "Zoe Brown", "Łukasz Żak", "Nguyễn Văn An", "Σοφία Ξ", "Jørgen Strauß")
    party.menu("Purses")
    assert {"Zoë A", "Zoe B", "Łukasz", "Nguyễn", "Sofia", "Jørgen"} <= set(party.lines)
    party.choose("Back to play")
    ball.play(2)
    ball.settle()
    assert ascii(referee_at(place).state()) == repr(referee_at(place).state())
    assert ball.faults == []


def test_a_full_table_of_the_most_accented_names_is_seated_by_radio_and_restarts(ball):
    ball.bridge()
    place = ball.table(board=CORES3_SE, cable=False, game="jactus")
    seat(ball, *[f"{letter}{'ệ' * 11}" for letter in "ẤẦẨẪỀỂỄỐỒỔỖỨ"])
    ball.play(2)
    place.unit.power_on()
    ball.settle()
    assert 0 < len(to_json(referee_at(place).setup.stored["spelt"])) <= SPELT_BYTES
    assert ball.faults == []


@pytest.mark.parametrize(
    ("label", "name", "spelt"),
    [
        ("Jose", "Jose\u0301 Garci\u0301a", "José"),
        ("Emile Z", "Zola, Émile", "Émile Z"),
        ("Le", "Léa Lê", "Lê"),
        ("Aesa 3", "Æsa", "Æsa 3"),
        ("Francois-Xav", "François-Xavier", "François-Xav"),
        ("Guest", "🎲", "Guest"),
    ],
)
def test_a_label_gets_back_the_accents_of_its_name(label, name, spelt):
    assert accented(label, name) == spelt


def test_the_font_has_every_letter_that_the_laptop_sends():
    for font in ("small", "medium", "large"):
        assert set(ACCENTED) <= {name for its_font, name, *_ in art() if its_font == font}
    drawn = {name for font, name, *_ in glyphs().values() if font == "medium"}
    assert len(set(ACCENTED) - drawn) < 5  # a few look alike, as Đ and Ð do
