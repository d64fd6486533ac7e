"""The dice that cost or won are told from the rest."""

import pytest

from fritillus.oled import faces
from fritillus.oled.screen import WIDTH, Frame
from fritillus.play.referee import Played
from fritillus.ui.tableau import marked
from fritillus_host import testing


@pytest.mark.parametrize(
    ("name", "options", "thrown", "wanted"),
    [
        ("augustus", {}, "2344", {4}),
        ("augustus", {}, "1224", {1, 4}),
        ("augustus", {}, "1234", {1, 2, 3, 4}),
        ("augustus", {}, "2233", set()),
        ("augustus", {"faces": "ancient"}, "3446", {6}),
        ("augustus-extended", {}, "1123", {1}),
        ("jactus", {}, "11126", {1}),
        ("jactus", {}, "12555", {5}),
        ("jactus", {}, "12456", {1, 2, 4, 5, 6}),
        ("jactus", {}, "11226", set()),
        ("tali", {}, "1336", {6}),
        ("house", {}, "1123", {1}),
        ("glueckshaus", {}, "34", {3, 4}),
    ],
)
def test_only_the_dice_that_count_are_marked(name, options, thrown, wanted):
    game, dice = testing.start(name, **options), testing.faces(thrown)
    assert set(marked(game, Played(1, 0, dice, "keyed", game.apply(dice)))) == wanted


def test_on_the_small_screen_the_others_are_only_outlined():
    frame = Frame()
    middles = faces.row(frame, "d4", [2, 4], marked=[4])
    idle, cost = (
        sum(frame.pixels[WIDTH * page + x].bit_count() for page in range(3) for x in columns)
        for columns in (range(middle - 14, middle + 15) for middle in middles)
    )
    assert 0 < idle < 0.7 * cost
