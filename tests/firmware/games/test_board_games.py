"""What holds for all six games with boards."""

import random
import subprocess
import sys
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

import fritillus
from fritillus.games import AWAY, LEFT, PLAYING, Refused
from tests.support.boards import (
    BOARD_GAMES,
    WITH_MOVES,
    play,
    positions,
    race,
    refusal,
    restored,
    start,
)
from tests.support.plain_rules import plain_race
from tests.support.tools import need

RACES = WITH_MOVES[:3]
OPENINGS = {
    "tabula": ([1, 2, 3], "wait-1"),
    "duodecim-scripta": ([1, 2, 3], "wait-1"),
    "hounds-and-jackals": ([1, 3], "wait-1"),
    "latrunculi": ("a1-a4 b8-b4 c1-c4",),
    "calculi": ("a1 l8 a2",),
    "snakes-and-ladders": ([2],),
}


def plan(game):
    """The layout as text, a line a row."""
    layout = game.layout()
    names = {(column, row): name for name, column, row in layout.places}
    assert len(names) == len(layout.places)
    assert set(names) <= set(product(range(layout.columns), range(layout.rows)))
    return [
        " ".join(names.get((column, row), ".") for column in range(layout.columns))
        for row in range(layout.rows)
    ]


def run(first, last):
    step = 1 if first < last else -1
    return " ".join(map(str, range(first, last + step, step)))


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("tabula", [run(24, 13), run(1, 12)]),
        ("duodecim-scripta", [run(24, 13), run(1, 12), run(25, 36)]),
        (
            "hounds-and-jackals",
            [
                run(25, 11),
                f"{run(26, 29)} . {run(1, 10)}",
                " ".join("." * 15),
                f"{run(26, 29)} . {run(1, 10)}",
                run(25, 11),
            ],
        ),
        (
            "snakes-and-ladders",
            [
                row
                for top in range(100, 0, -20)
                for row in (run(top, top - 9), run(top - 19, top - 10))
            ],
        ),
        ("latrunculi", [" ".join(f + rank for f in "abcdefghijkl") for rank in "87654321"]),
    ],
)
def test_the_places_lie_as_on_the_real_board(name, rows):
    game = start(name)
    assert plan(game) == rows
    assert game.layout().route == (name != "latrunculi")


@pytest.mark.parametrize(
    ("name", "title", "aside", "notes"),
    [
        ("tabula", "Tabula", "wait hit off", {}),
        ("duodecim-scripta", "Duodecim Scripta", "wait hit off", {}),
        (
            "hounds-and-jackals",
            "Hounds and Jackals",
            "wait 30",
            {"15": "again", "25": "again", "30": "home"},
        ),
        ("snakes-and-ladders", "Snakes and Ladders", "0", {"0": "start"}),
        ("latrunculi", "Latrunculi", "", {"g2": "dux", "f7": "dux"}),
        ("calculi", "Calculi", "", {}),
    ],
)
def test_the_board_is_lettered_for_guests(name, title, aside, notes):
    layout = start(name).layout()
    assert (start(name).title, " ".join(layout.aside), layout.notes) == (title, aside, notes)


@pytest.mark.parametrize("name", BOARD_GAMES)
def test_only_snakes_and_ladders_seats_more_than_two_and_has_no_moves(name):
    game, moves = start(name), name in WITH_MOVES
    assert (list(game.seats), game.has_moves) == ([2] if moves else [2, 3, 4], moves)
    assert not game.stakes
    assert all(rule.isascii() and rule.endswith(".") for rule in game.rules())


@pytest.mark.parametrize("name", BOARD_GAMES)
def test_a_stopped_game_goes_to_whoever_is_ahead_and_a_tie_is_shared(name):
    level, game = start(name), start(name, first=1)
    level.stop()
    play(game, *OPENINGS[name])
    game.stop()
    assert (level.winners, game.winners, game.legal(), game.dice()) == ([0, 1], [1], [], None)
    with pytest.raises(Refused, match="over"):
        game.stop()


def test_a_hit_man_counts_as_no_further_back_than_a_waiting_one():
    game = race("tabula", "hit*2 1*13", "wait*2 1*13")
    game.stop()
    assert game.winners == [0, 1]


def test_the_ring_shows_how_far_each_side_has_come():
    lights = race("duodecim-scripta", "36 off*14", "wait*8 off*7").track()
    assert lights == [*[(0, 1)] * 11, (-1, 0), *[(1, 1)] * 6, *[(-1, 0)] * 6]


@pytest.mark.parametrize("name", BOARD_GAMES)
def test_a_leaver_loses_even_when_ahead(name):
    game = start(name)
    play(game, *OPENINGS[name])
    game.stand(0, LEFT)
    assert (game.turn, game.winners) == (None, [1])


@pytest.mark.parametrize("name", WITH_MOVES)
def test_stepping_away_holds_the_game_and_is_no_way_to_pass(name):
    game = start(name)
    play(game, *OPENINGS[name])
    before, move, seat = repr(game.state()), game.legal()[0], game.turn
    game.stand(seat, AWAY)
    assert "waiting" in refusal(game, move)
    game.stand(seat, PLAYING)
    assert repr(game.state()) == before


def crowded(name, rng):
    """A race in which the men get in each other's way, as they seldom do in random play."""
    game = start(name)
    back = rng.randrange(-4, game.home - 2)
    places = list(range(max(back, 1), min(back + 14, game.home)))
    rng.shuffle(places)
    own = places[: rng.randint(1, 4)]
    if game.team == 5:
        game.men[0] = sorted(own + [rng.choice((0, 30, 30))] * (5 - len(own)))
        return game
    enemy = places[len(own) :]
    own += rng.choices([*own, -1, 0] if back < 1 else own, k=rng.randint(0, 4))
    game.men = [sorted(men + [game.home] * 15)[:15] for men in (own, enemy + enemy[1:])]
    return game


@pytest.mark.parametrize("name", RACES)
def test_crowded_races_allow_just_what_the_plain_rules_allow(name):
    rng, short_of_the_total = random.Random(0), 0
    for _ in range(300):
        game = crowded(name, rng)
        game.apply(rng.choices(game.cup.faces, k=game.cup.count))
        while moves := game.legal():
            assert moves == plain_race(name, game)
            for origin, die in product(set(game.men[0]), set(game.unplayed)):
                if (move := game._write(origin, max(origin, 0) + die)) not in moves:
                    short_of_the_total += "can be played" in refusal(game, move)
            game.apply(rng.choice(moves))
        assert game.turn is None or game.dice()
    assert short_of_the_total > 10


@pytest.mark.parametrize("name", RACES)
def test_a_random_race_follows_the_plain_rules(name):
    for game in positions(start(name), seed=0):
        assert game.dice() or game.legal() == plain_race(name, game) != []


@pytest.mark.parametrize("name", BOARD_GAMES)
def test_random_games_keep_their_invariants_and_survive_a_restart(name):
    for seed in range(3):
        game = start(name, first=seed % 2)
        layout = game.layout()
        places = {place for place, _, _ in layout.places} | set(layout.aside)
        before = None
        for _ in positions(game, seed, offer=type(game).hint):
            pieces, twin = game.pieces(), restored(game)
            assert {place for place, _, _, _ in pieces} <= places
            assert (twin.legal(), twin.pieces()) == (game.legal(), pieces)
            assert bool(game.dice()) != bool(game.legal())
            assert len(game.track()) == 24
            assert len(repr(game.state())) < 600
            men = Counter()
            for _, seat, count, _ in pieces:
                men[seat] += count
            if before and name == "latrunculi":
                assert men <= before
                assert sum(dux for _, _, _, dux in pieces) == 2
            elif before:
                assert men.total() == before.total() + (name == "calculi")
            if name in RACES[:2]:
                points = [place for place, _, _, _ in pieces if place.isdigit()]
                assert len(points) == len(set(points))
            before = men
        assert len(game.winners) == 1 or name == "latrunculi"


SAME_EVERYWHERE = """
import binascii, gc, json, sys
if sys.implementation.name == "micropython":
    gc.threshold(32768)  # as CircuitPython collects before its heap grows
sys.path.insert(0, sys.argv[1])
from fritillus import catalogue
from fritillus.oled.position import Position
from fritillus.oled.screen import Frame
from fritillus.play.referee import Referee
from fritillus.ui.tableau import Tableau

luck, frame = 1, Frame()
def pick(choices):
    global luck
    luck = luck * 48271 % 2147483647
    return choices[luck % len(choices)]

for name in sys.argv[2:]:
    game, digest = catalogue.load(name)(["Livia", "Marcus"]), 0
    position, referee, tableau = Position(game.layout()), Referee(), None
    referee.game, referee.players = game, [[0], [1]]
    while game.turn is not None:
        game.restore(json.loads(json.dumps(game.state())))
        dice, moves = game.dice(), game.legal()
        action = [pick(dice.faces) for _ in range(dice.count)] if dice else pick(game.hint())
        tableau = Tableau(referee, tableau)
        position.draw(frame, tableau, () if dice else tuple(action.split("-")))
        frame.finish()
        seen = (moves, str(game.apply(action)), game.state(), game.prompt(), game.track())
        digest = binascii.crc32(repr(seen).encode() + frame.pixels, digest)
    print(name, game.winners, digest, len(game.rules()))
"""


@pytest.mark.slow
def test_micropython_plays_and_draws_them_all_alike_in_a_boards_heap():
    def transcript(*interpreter):
        library = str(Path(fritillus.__file__).parents[1])
        command = [*interpreter, "-c", SAME_EVERYWHERE, library, *BOARD_GAMES]
        return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout

    small = transcript(need("micropython"), "-X", "heapsize=384k")
    assert small == transcript(sys.executable)
    assert len(small.splitlines()) == len(BOARD_GAMES)
