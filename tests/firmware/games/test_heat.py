"""A heat's laps, in each game that can be played in one."""

import json
from random import Random

import pytest

from fritillus import catalogue
from fritillus.games import AWAY, LEFT, PLAYING
from fritillus.games._heat import in_heat
from fritillus_host.rules import players
from tests.support.dice_games import GUESTS, play

OPTIONS = {
    "augustus": {"credit": True},
    "augustus-extended": {"credit": True},
    "jactus": {"ante": 1},
    "tali": {"rounds": 9999},
}


def heat(name="augustus", laps=2, seats=3, final=False, **options):
    terms = {"programme": 1, "number": 1, "laps": laps, "final": final}
    return in_heat(catalogue.load(name), terms)(GUESTS[:seats], OPTIONS[name] | options)


@pytest.mark.parametrize("name", OPTIONS)
@pytest.mark.parametrize("seats", [2, 5])
def test_everyone_has_one_turn_a_lap_in_order_and_a_saved_heat_plays_on_alike(name, seats):
    game, rng, order = heat(name, 30, seats, first=1), Random(1), []
    while game.turn is not None:
        order.append(game.turn)
        action, saved = players.act(game, rng), heat(name, 30, seats, first=1)
        saved.restore(json.loads(json.dumps(game.state())))
        assert str(saved.apply(action)) == str(game.apply(action))
        assert saved.state() == game.state()
    assert order == [*range(1, seats), 0] * 30
    assert game.laps.turns == [30] * seats
    assert not game.stakes or sum(game.purses) + game.pot == seats * game.starting_purse


def test_at_the_end_payments_stand_and_the_pot_belongs_to_nobody():
    game = heat(laps=1, counters=1)
    play(game, "1111 1122 1222")
    assert (game.purses, game.pot, game.turn, game.winners) == ([-3, -1, 0], 7, None, [2])


def test_an_open_round_is_not_settled():
    game = heat("augustus-extended", laps=1)
    play(game, "1234 3333 2222")
    assert (game.turn, game.purses) == (None, [10, 10, 10])


def test_when_jactus_ends_the_next_game_begins_with_fresh_purses_and_the_next_guest():
    game = heat("jactus", laps=5, counters=2)
    assert str(play(game, "66666")).endswith("takes the pot of 3; a new game begins")
    assert (game.purses, game.pot, game.turn) == ([3, 0, 0], 3, 1)
    assert play(game, "11123").story == "Marcus pays 1"
    assert play(game, "12244 12244 11123").story == "Marcus pays nothing"


def test_a_game_that_ends_with_the_heat_takes_no_new_ante():
    game = heat("jactus", laps=1, seats=2)
    play(game, "12244 66666")
    assert (game.purses, game.pot, game.winners) == ([4, 6], 0, [1])


def test_the_bell_lets_the_lap_under_way_finish():
    game = heat(laps=9)
    play(game, "2222 2222 2222 2222")
    game.ring(game.laps.played)
    play(game, "2222")
    assert game.turn == 2
    play(game, "2222")
    assert (game.turn, game.laps.turns) == (None, [2, 2, 2])


def test_a_guest_who_misses_most_laps_cannot_win_by_sitting_out():
    game = heat(laps=3)
    game.stand(2, AWAY)
    play(game, "1222 1122 1222 1222")
    game.stand(2, PLAYING)
    play(game, "1222 1222 2222")
    assert (game.laps.turns, game.purses, game.winners) == ([3, 3, 1], [7, 6, 10], [0])


def test_a_latecomer_plays_in_the_lap_under_way_and_the_last_one_left_takes_no_pot():
    game = heat(laps=3, seats=2)
    play(game, "1122")
    game.join("Julia")
    play(game, "2222 2222")
    assert (game.laps.done, game.turn) == (1, 0)
    game.stand(0, LEFT)
    game.stand(1, LEFT)
    assert (game.turn, game.pot) == (None, 2)


def test_a_final_that_is_tied_for_first_plays_further_laps():
    game = heat(laps=1, final=True)
    play(game, "2222 2222 1222")
    assert (game.turn, game.laps.left) == (0, 1)
    play(game, "1222 2222 1222")
    assert (game.turn, game.winners) == (None, [1])


def for_the_pot(name="augustus", final=False):
    terms = {"programme": 1, "number": 1, "laps": 1, "final": final, "pot": 3}
    return in_heat(catalogue.load(name), terms)(GUESTS[:3], OPTIONS.get(name))


@pytest.mark.parametrize(
    ("throws", "turns", "pot"),
    [
        ("1222 2222 1234", [1, 1, 1], 0),  # the last lap leaves it empty
        ("1234 2222 1222 2222 1234", [2, 2, 1], 0),
        ("1222" + " 2222" * 11, [4, 4, 4], 1),
    ],
)
def test_the_pot_has_the_last_word_for_at_most_three_laps(throws, turns, pot):
    game = for_the_pot()
    for throw in throws.split():
        saved, game = json.dumps(game.state()), for_the_pot()
        game.restore(json.loads(saved))
        play(game, throw)
    assert (game.turn, game.laps.turns, game.pot) == (None, turns, pot)


def test_the_bell_ends_play_for_the_pot_with_the_lap_under_way():
    game = for_the_pot()
    play(game, "1222 2222 2222 2222")
    game.ring(game.laps.played)
    play(game, "2222 2222")
    assert (game.turn, game.laps.turns, game.pot) == (None, [2, 2, 2], 1)


def test_a_tie_that_the_pot_leaves_plays_whole_laps():
    game = for_the_pot(final=True)
    play(game, "1222 2222 2222 1234 1222 2222")
    assert (game.turn, game.purses) == (0, [10, 9, 10])
    play(game, "2222 1234 2222")
    assert (game.turn, game.purses) == (0, [10, 10, 10])
    play(game, "1222 1222 2222")
    assert (game.turn, game.winners) == (None, [2])


def test_in_glueckshaus_nobody_goes_out_and_the_king_has_the_last_word():
    game = for_the_pot("glueckshaus")
    game.purses[:] = [0, 10, 20]
    play(game, "34 22 22 11 66")
    assert (game.turn, game.purses, game.standing) == (None, [-1, 11, 20], [PLAYING] * 3)
