from itertools import combinations_with_replacement

import pytest

from fritillus_host.odds import chains
from tests.support.boards import men_of, outcomes, play, race, refusal, start, told

NAME = "hounds-and-jackals"


def pegs(own):
    return race(NAME, own, "wait*5")


@pytest.mark.parametrize("throw", list(combinations_with_replacement((1, 3, 4, 6), 2)))
def test_a_first_throw_has_one_outcome_if_a_double_and_two_if_not(throw):
    assert len(outcomes(start(NAME), throw)) == len(set(throw))


def test_four_and_six_give_two_pegs_or_one_that_drops():
    assert outcomes(start(NAME), (4, 6)) == {"wait*3 4 6", "wait*4 8"}


def test_a_last_peg_on_14_reaches_21_with_another_throw_or_7_without():
    assert outcomes(pegs("14 30*4"), (1, 6)) == {"21 30*4", "7 30*4"}
    lucky, unlucky = pegs("14 30*4"), pegs("14 30*4")
    assert told(lucky, [1, 6], "14-15") == ("Another throw: Livia plays 14-15", "gain")
    assert told(lucky, "15-21") == ("Step: Livia plays 15-21", "plain")
    assert told(unlucky, [1, 6], "14-20") == ("Drop to 6: Livia plays 14-20", "loss")
    play(unlucky, "6-7")
    assert (lucky.turn, unlucky.turn) == (0, 1)


@pytest.mark.parametrize(("bones", "turns"), [(False, 6.2688), (True, 8.6460)])
def test_one_peg_played_best_needs_the_known_turns(bones, turns):
    racer, mean = chains.race(start(NAME), bones)
    assert (racer, round(float(mean), 4)) == ("One peg", turns)


def test_a_peg_stays_put_if_the_lower_hole_is_taken_and_does_not_drop_later():
    game = pegs("wait*3 8 9")
    assert told(game, [1, 3], "9-10") == ("Step: Livia plays 9-10", "plain")
    play(game, "8-11")
    assert men_of(game, 0) == "wait*3 10 11"


def test_two_lucky_holes_in_one_throw_earn_one_extra_throw():
    game = pegs("wait*3 14 24")
    play(game, [1, 1], "14-15 24-25")
    assert game.turn == 0
    play(game, [1, 1], "15-16 25-26")
    assert game.turn == 1


def test_the_greater_bone_must_be_played_even_if_the_other_is_lucky():
    game = pegs("21 30*4")
    play(game, [4, 6])
    assert refusal(game, "21-25") == "6 of the throw can be played, but that way only 4"


def test_the_extra_throw_is_kept_when_the_other_bone_is_lost():
    game = pegs("19 30*4")
    assert told(game, [6, 6], "19-25")[0] == "Another throw: Livia plays 19-25, cannot play 6"
    assert (game.turn, game.dice().count, game.dice().kind) == (0, 2, "long")


def test_a_peg_is_no_obstacle_or_target_to_the_other_side():
    game = start(NAME)
    play(game, [1, 3], "wait-1 wait-3", [1, 3], "wait-1 wait-3")
    assert men_of(game, 0) == men_of(game, 1) == "wait*3 1 3"


def test_home_holds_every_peg_and_the_fifth_wins():
    game = pegs("27 29 30*3")
    assert told(game, [1, 3], "29-30") == ("Home: Livia plays 29-30", "gain")
    play(game, "27-30")
    assert game.winners == [0]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("wait-3", "hole 3 is taken"),
        ("29-32", "this board has no place '32'"),
        ("29-off", "this board has no place 'off'"),
        ("7-8", "Livia has no peg on 7"),
    ],
)
def test_an_illegal_step_is_refused_with_its_reason(move, reason):
    game = pegs("wait*3 3 29")
    play(game, [1, 3])
    assert refusal(game, move) == reason
