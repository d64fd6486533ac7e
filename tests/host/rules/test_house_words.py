"""A house game's words are put back as they were typed."""

import pytest

from fritillus_host.rules.house import for_units
from fritillus_host.rules.house_words import HouseWords


def game(*names):
    hands = [{"name": name, "do": "nothing", "forfeit": "Ça va; où?"} for name in names]
    return {"title": "Τύχη 🎲", "dice": 1, "die": "d6", "hands": hands}


@pytest.mark.parametrize(
    ("plain", "typed"),
    [
        ("Tychi", "Τύχη 🎲"),
        ("Venus", "Vénus"),
        (
            "Venus pays 1; forfeit: Ca va; ou?; throw again",
            "Venus pays 1; forfeit: Ça va; où?; throw again",
        ),
        ("Venus (sum 6): pay 1; forfeit: Ca va; ou?", "Vénus (sum 6): pay 1; forfeit: Ça va; où?"),
        ("Cote", "Cote"),
        ("", ""),
    ],
)
def test_words_are_put_back_only_where_they_are_the_games_own(plain, typed):
    rules = game("Vénus", "Côte", "Côté")
    assert HouseWords({"rules": for_units(rules)}, [rules])(plain) == typed


def test_a_game_that_was_edited_after_it_was_sent_keeps_the_words_that_are_unchanged():
    words = HouseWords({"rules": for_units(game("Vénus", "Âne"))}, [game("Bœuf", "Vénus")])
    assert (words("Venus"), words("Ane")) == ("Vénus", "Ane")
