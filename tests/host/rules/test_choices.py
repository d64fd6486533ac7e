import pytest

from fritillus_host.messages.errors import WrongCall
from fritillus_host.rules.choices import find_game, parse_options


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" Augustus ", "augustus"),
        ("augustus_extended", "augustus-extended"),
        ("Capita aut navia", "capita-aut-navia"),
        ("Glückshaus", "glueckshaus"),
        ("Glu\u0308ckshaus", "glueckshaus"),
        ("GLUECKSHAUS", "glueckshaus"),
        ("Snakes & Ladders", "snakes-and-ladders"),
    ],
)
def test_a_game_is_found_under_its_ordinary_spellings(typed, name):
    assert find_game(typed) == name


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("agustus", r"Did you mean augustus\?"),
        ("snakes", r"Did you mean snakes-and-ladders\?"),
        ("sheep", r"Did you mean pursuing-sheep\?"),
        ("poker", "Choose from augustus, "),
        ("", "Choose from augustus, "),
    ],
)
def test_a_mistyped_game_gets_advice(typed, advice):
    with pytest.raises(WrongCall, match=advice):
        find_game(typed)


def test_options_are_read_as_their_own_types():
    typed = ["counters = 5", "Credit=Yes", "faces=Ancient", "first=3"]
    options = {"counters": 5, "credit": True, "faces": "ancient", "first": 3}
    assert parse_options("augustus", typed) == options
    assert parse_options("jactus", ["five-ones=dog"]) == {"five_ones": "dog"}


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("counters", "as NAME=VALUE"),
        ("conters=5", "no option 'conters'. It has counters, ante, five_ones, first"),
        ("counters=five", "a whole number from 1 to 9999, not 'five'"),
        ("counters=" + "9" * 5000, "a whole number from 1 to 9999"),
        ("ante=6", "must not be more than counters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistyped_option_is_a_wrong_call(typed, reason):
    with pytest.raises(WrongCall, match=reason):
        parse_options("jactus", [typed])
