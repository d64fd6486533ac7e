from fractions import Fraction

import pytest

from fritillus_host.odds.chains import bets, race
from tests.support.dice_games import start


def test_snakes_and_ladders_takes_althoens_fraction_of_turns():
    althoen = Fraction(
        225837582538403273407117496273279920181931269186581786048583,
        5757472998140039232950575874628786131130999406013041613400,
    )
    assert race(start("snakes-and-ladders", 3, first=2)) == ("One pawn", althoen)


def test_either_call_of_the_coin_wins_half_the_time_even_for_the_last_counter():
    game = start("capita-aut-navia", counters=1, first=1)
    assert bets(game) == {"capita": Fraction(1, 2), "navia": Fraction(1, 2)}


@pytest.mark.parametrize("name", ["augustus", "calculi"])
def test_other_games_have_neither_bets_nor_a_race(name):
    assert (bets(start(name)), race(start(name))) == ({}, None)
