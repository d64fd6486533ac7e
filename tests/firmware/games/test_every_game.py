"""Fritillus's own games keep to all that `fritillus check` asks of anyone's."""

import json
from pathlib import Path
from random import Random

import pytest

from fritillus import catalogue, games
from fritillus_host.checking import conduct, evenings, source
from fritillus_host.rules import players, sheets

every_game = pytest.mark.parametrize("name", catalogue.names())


@pytest.mark.slow
@every_game
def test_whatever_its_guests_get_up_to(name):
    assert [str(breach) for breach in conduct.breaches(catalogue.load(name), evenings=30)] == []


@every_game
def test_its_source(name):
    path = Path(games.__file__).with_name(name.replace("-", "_") + ".py")
    assert source.faults(path.read_text("utf-8")) == []


@every_game
@pytest.mark.parametrize("seed", range(4))
def test_replay_equals_play_in_whatever_order_the_dice_are_read(name, seed):
    rng = Random(seed)
    game = evenings.any_table(catalogue.load(name), rng)
    actions, told = [], []
    while game.turn is not None and len(actions) < 80:
        action = players.act(game, rng)
        told.append(str(game.apply(action)))
        actions.append(action if isinstance(action, str) else action[::-1])
    sheet = {"game": name, "players": game.players, "options": game.options, "actions": actions}
    replayed, played = sheets.score(json.dumps(sheet))
    assert replayed.state() == game.state()
    assert [str(verdict) for _, verdict in played] == told
