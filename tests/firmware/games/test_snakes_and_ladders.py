from collections import Counter

import numpy as np

from fritillus.games import AWAY, LEFT, snakes_and_ladders
from fritillus.games.snakes_and_ladders import landing
from tests.support.boards import play, start, told

NAME = "snakes-and-ladders"


def spins(sides=6):
    """The chances of going from each square to each other, home left out."""
    chances = np.zeros((100, 101))
    for square in range(100):
        for spin in range(1, sides + 1):
            chances[square, landing(square, spin)] += 1 / sides
    return chances[:, :100]


def mean_turns(chances):
    return round(np.linalg.solve(np.eye(100) - chances, np.ones(100))[0], 6)


def test_with_the_chute_on_48_the_mean_would_not_be_althoens(monkeypatch):
    assert mean_turns(spins()) == 39.225122
    monkeypatch.delitem(snakes_and_ladders.SNAKES, 47)
    monkeypatch.setitem(snakes_and_ladders.SNAKES, 48, 26)
    assert mean_turns(spins()) == 39.598366


def test_a_spinner_to_15_takes_the_turns_that_cheteyan_found():
    assert mean_turns(spins(15)) == 25.805895


def test_the_shortest_game_is_seven_spins_in_423_ways():
    ways, finished = Counter([0]), []
    for _ in range(7):
        before, ways = ways, Counter()
        for square, count in before.items():
            for spin in range(1, 7):
                ways[landing(square, spin)] += count
        finished.append(ways.pop(100, 0))
    assert finished == [0, 0, 0, 0, 0, 0, 423]


def test_the_first_of_two_players_wins_a_little_more_often():
    chances, where, first_wins = spins(), np.eye(100)[0], 0
    for _ in range(1000):
        unfinished, where = where.sum(), where @ chances
        first_wins += (unfinished - where.sum()) * unfinished
    assert round(first_wins, 6) == 0.507912


def test_a_shortest_game_visits_the_known_squares():
    game, visited = start(NAME), []
    for spin in (4, 6, 6, 2, 6, 6):
        play(game, [spin], [2])
        visited.append(game.pieces()[0][0])
    assert told(game, [4]) == ("Home: Livia wins", "gain")
    assert visited == ["14", "20", "26", "84", "90", "96"]
    assert (game.pieces()[0], game.winners) == (("100", 0, 1, False), [0])


def test_each_kind_of_spin_is_announced():
    game = start(NAME, 4)
    game.pawns = [0, 10, 97, 0]
    assert told(game, [4]) == ("Ladder on 4: Livia climbs to 14", "gain")
    assert told(game, [6]) == ("Snake on 16: Marcus slides to 6", "loss")
    assert told(game, [4]) == ("Too far: Julia stays on 97", "plain")
    assert told(game, [6]) == ("Step: Gaius goes to 6", "plain")
    assert (game.turn, game.pawns) == (0, [14, 6, 97, 6])


def test_the_ladder_to_100_wins():
    game = start(NAME)
    game.pawns = [79, 0]
    play(game, [1])
    assert game.winners == [0]


def test_a_late_guest_starts_off_the_board_and_an_absent_one_is_passed_over():
    game = start(NAME)
    play(game, [1])
    game.join("Julia")
    game.stand(1, AWAY)
    play(game, [2])
    assert (game.turn, game.pawns) == (0, [38, 0, 2])


def test_a_leavers_pawn_goes_too_and_cannot_win():
    game = start(NAME, 3)
    play(game, [1], [3], [2])
    game.stand(0, LEFT)
    assert game.pieces() == [("3", 1, 1, False), ("2", 2, 1, False)]
    game.stop()
    assert game.winners == [1]


def test_the_ring_gives_each_pawn_an_arc():
    game = start(NAME, 3)
    game.pawns = [0, 99, 100]
    assert game.track() == [(0, 1), *[(-1, 0)] * 7, *[(1, 1)] * 7, (-1, 0), *[(2, 1)] * 8]
