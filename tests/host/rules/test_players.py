from collections import Counter
from random import Random

import pytest

from fritillus.games import Dice
from fritillus_host.rules import players
from tests.support.dice_games import start


@pytest.mark.parametrize(
    ("kind", "bones", "shares"),
    [
        ("long", False, {1: 0.25, 3: 0.25, 4: 0.25, 6: 0.25}),
        ("long", True, {1: 0.1, 3: 0.4, 4: 0.4, 6: 0.1}),
        ("d4", True, {1: 0.1, 2: 0.4, 3: 0.4, 4: 0.1}),
        ("coin", True, {1: 0.5, 2: 0.5}),
    ],
)
def test_only_four_sided_dice_imitate_bones(kind, bones, shares):
    counts = Counter(players.roll(Dice(10_000, kind), Random(0), bones))
    assert {face: n / 10_000 for face, n in counts.items()} == pytest.approx(shares, abs=0.02)


def test_an_automatic_player_takes_the_games_hint():
    game, rng = start("hazard"), Random(0)
    assert {players.act(game, rng) for _ in range(50)} == set(game.legal())
    game.hint = lambda: ["7"]
    assert {players.act(game, rng) for _ in range(50)} == {"7"}
