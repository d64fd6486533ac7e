import copy
import random

import pytest

from fritillus.games._grid import NAMES
from tests.support.boards import men_of, play, refusal, restored, start, told
from tests.support.plain_rules import PlainLatrunculi, board_of

THIRD_TIME = "that would bring about the same position for the third time"


def arranged(black, white):
    """Black to move; each side's dux is named first."""
    game = start("latrunculi")
    pieces = {}
    for man, squares in (("b", black.split()), ("w", white.split())):
        pieces |= dict.fromkeys(squares, man) | {squares[0]: man.upper()}
    game.board = "".join(pieces.get(name, ".") for name in NAMES)
    return game


def after(game, move):
    twin = copy.copy(game)
    return twin, twin.apply(move)


def test_a_capture_needs_opposite_sides_and_not_a_right_angle():
    game = start("latrunculi")
    assert told(game, "a1-a4 b8-b4 c1-c4") == ("Capture: Livia takes b4", "hit")
    assert ("b4" in men_of(game, 1), game.turn) == (False, 1)
    game = start("latrunculi")
    assert told(game, "a1-a4 b8-b4 b1-b3") == ("Move: Livia plays b1-b3", "plain")


def test_black_can_shut_the_dux_in_in_three_moves():
    game = start("latrunculi")
    assert told(game, "f1-f6 e8-e7 g2-g7") == ("Dux shut in: Livia wins", "gain")
    assert (game.winners, game.legal(), game.prompt()) == ([0], [], "")


def test_the_starting_position_may_not_come_a_third_time():
    game = start("latrunculi")
    play(game, "a1-a2 a8-a7 a2-a1 a7-a8 a1-a2 a8-a7 a2-a1")
    game = restored(game)
    assert "a7-a8" not in game.legal()
    assert refusal(game, "a7-a8") == THIRD_TIME


def test_a_position_is_the_same_by_whatever_route_it_comes():
    game = start("latrunculi")
    play(game, "a1-a2 a8-a7 a2-a1 a7-a8 a1-a2 a8-a6 a2-a3 a6-a8")
    assert refusal(game, "a3-a2") == THIRD_TIME


@pytest.mark.parametrize(
    ("guards", "prey", "away", "back"),
    [("a4 c4", "b4", "c4-c5", "c5-c4"), ("a2 b1", "a1", "b1-c1", "c1-b1")],
)
def test_a_capture_is_no_repetition_though_its_squares_are(guards, prey, away, back):
    game = arranged(f"l1 {guards}", f"l8 {prey}")
    play(game, f"l1-l2 l8-l7 l2-l1 l7-l8 l1-l2 l8-l7 {away} l7-l8")
    assert back in game.legal()
    assert told(game, back)[0] == f"Capture: Livia takes {prey}"


@pytest.mark.parametrize(
    ("black", "white", "move", "left"),
    [
        ("l1 b4 f4 d6 d1", "l8 c4 e4 d5", "d1-d4", "l8"),
        ("c1 a4", "l8 b4", "c1-c4", "l8"),
        ("a4 c1", "l8 b4", "c1-c4", "l8"),
        ("l1 a4 d1", "l8 b4 c4", "d1-d4", "b4 c4 l8"),
        ("l1 a4 c1", "b4", "c1-c4", "b4"),
        ("l1 b1", "l8 a4", "b1-b4", "a4 l8"),
        ("f1 a2 b5", "f8 a1", "b5-b1", "f8"),
        ("f1 a7 b5", "f8 a8", "b5-b8", "f8"),
        ("f1 k1 l5", "f8 l1", "l5-l2", "f8"),
        ("f1 k8 l5", "f8 l8", "l5-l7", "f8"),
        ("f1 b5", "f8 a1", "b5-b1", "a1 f8"),
        ("f1 b5", "a2 a1", "b5-b1", "a1 a2"),
        ("f1 a7 c1", "f8 a8", "c1-b1", "a8 f8"),
        ("f1 a4 c4 b1", "f8 b4", "b1-b3", "b4 f8"),
    ],
    ids=[
        "three at once",
        "dux arrives",
        "dux waits",
        "two in a row",
        "never a dux",
        "edge is no help",
        "corner a1",
        "corner a8",
        "corner l1",
        "corner l8",
        "corner half held",
        "corner with a friend",
        "no wrapping round",
        "only the moved piece",
    ],
)
def test_who_is_captured(black, white, move, left):
    game = arranged(black, white)
    play(game, move)
    assert men_of(game, 1) == left


def test_every_man_taken_is_named():
    game = arranged("l1 b4 f4 d6 d1", "l8 c4 e4 d5")
    assert game.hint() == ["d1-d4"]
    assert told(game, "d1-d4") == ("Capture: Livia takes c4, d5, e4", "hit")


def test_a_man_may_move_in_between_two_enemies():
    game = arranged("l1 b1", "l8 a4 c4")
    play(game, "b1-b4 l8-l7")
    assert men_of(game, 0) == "b4 l1"


@pytest.mark.parametrize(
    ("black", "white", "move", "winners"),
    [
        ("f1 b1", "a8 a7", "b1-b8", [0]),
        ("a1 b5", "f8 a2", "b5-b1", [1]),
        ("a1 a2 b5", "f8", "b5-b1", []),
        ("a1 c5", "b1 a2 b2", "c5-c1", [0]),
        ("f1 a6 c7 b1", "a8 a7 b8", "b1-b7", []),
    ],
    ids=["by one enemy", "by its own move", "by friends alone", "both", "by its own men"],
)
def test_when_a_dux_is_shut_in(black, white, move, winners):
    game = arranged(black, white)
    play(game, move)
    assert game.winners == winners


def test_a_capture_that_wins_is_still_announced():
    game = arranged("f1 b1 d8", "a8 a7 c8")
    assert told(game, "b1-b8") == ("Dux shut in: Livia takes c8; Livia wins", "hit")


def test_a_player_with_no_move_loses():
    game = arranged("f1 a6 b7 c1", "a8 a7 b8")
    assert told(game, "c1-c8") == ("No move left: Livia wins", "gain")


def test_a_player_whose_only_move_is_a_repetition_loses():
    game = arranged("f1 a6 b7 c8 b8", "a8")
    play(game, "f1-f2 a8-a7 f2-f1 a7-a8 f1-f2 a8-a7")
    assert told(game, "f2-f1") == ("No move left: Livia wins", "gain")


@pytest.mark.parametrize(
    ("black", "white", "winners", "verdict"),
    [
        ("a1 f4", "a8", [0], "Stalled, more men: Livia wins"),
        ("a1", "a8 f5", [1], "Stalled, more men: Marcus wins"),
        ("a1 f4", "a8 f5", [], "Stalled: a draw, with equal men"),
    ],
)
def test_a_hundred_moves_without_a_capture_end_the_game(black, white, winners, verdict):
    game = arranged(black, white)
    for turn in range(50):
        here, there = "abcdefghijk"[turn % 11], "abcdefghijk"[(turn + 1) % 11]
        play(game, f"{here}1-{there}1")
        assert game.turn == 1
        last = play(game, f"{'abcdefg'[turn % 7]}8-{'abcdefg'[(turn + 1) % 7]}8")
    assert (game.turn, game.winners, str(last)) == (None, winners, verdict)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("a8-a7", "Livia has no piece on a8"),
        ("a4-a5", "Livia has no piece on a4"),
        ("a1-b2", "a piece slides to another square of its rank or file"),
        ("a1-a1", "a piece slides to another square of its rank or file"),
        ("g1-g4", "the piece on g2 is in the way"),
        ("a1-a8", "the piece on a8 is in the way"),
        ("a1-a9", "there is no square 'a9'; they run from a1 to l8"),
        ("a1-" + "m" * 99, "there is no square 'mmmmmmmmmmmm'; they run from a1 to l8"),
        ("a1a4", "write a move as from-to, like a1-a4"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(move, reason):
    assert refusal(start("latrunculi"), move) == reason


def test_whoever_starts_plays_black():
    game = start("latrunculi", first=1)
    assert [piece for piece in game.pieces() if piece[3]] == [
        ("f7", 0, 1, True),
        ("g2", 1, 1, True),
    ]
    assert (game.prompt(), game.legal()[0]) == ("move Black", "a1-a2")
    play(game, "a1-a4 b8-b4")
    assert game.hint() == ["c1-c4"]
    play(game, "c1-c4")
    assert (game.prompt(), game.hint()) == ("move White", game.legal())
    assert game.track() == [(0, 1)] * 11 + [(-1, 0)] + [(1, 1)] * 12


@pytest.mark.parametrize("seed", range(4))
def test_games_full_of_repetition_follow_the_plain_rules(seed):
    rng, game = random.Random(seed), arranged("e4 a1 b2 c3 l7", "h5 a3 b4 c1 l8")
    plain = PlainLatrunculi(board_of(game), 0)
    while game.turn is not None:
        results = plain.results()
        assert game.legal() == sorted(results)
        again = [m for m in results if plain.seen[frozenset(results[m].items()), 1 - plain.seat]]
        back = [m for m in results if m[3:] + m[:2] in game.quiet[-16:]]
        move = rng.choice(sorted((rng.random() < 0.8 and (again or back)) or results))
        game.apply(move)
        plain.reach(results[move])
        assert board_of(game) == plain.board
    assert plain.barred > 0


@pytest.mark.slow
def test_move_sequences_to_depth_three_have_the_known_counts():
    """At depth three only a move that lands beside an enemy or a dux can capture or end."""
    games, counts = [start("latrunculi")], []
    for depth in (1, 2, 3):
        parents, games, sequences, captures, ends = games, [], 0, 0, 0
        for parent in parents:
            moves = parent.legal()
            sequences += len(moves)
            if depth == 3:
                near = [at for at, piece in enumerate(parent.board) if piece in "wWB"]
                near = {NAMES[(at + step) % 96] for at in near for step in (-8, -1, 1, 8)}
                moves = [move for move in moves if move[3:] in near]
            for move in moves:
                game, verdict = after(parent, move)
                captures += verdict.effect == "hit"
                ends += game.turn is None
                if depth < 3:
                    games.append(game)
        counts.append((sequences, captures, ends))
    assert counts == [(81, 0, 0), (6285, 1, 0), (537_761, 305, 11)]
