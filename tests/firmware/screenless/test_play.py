"""A table of a button and a ring, judged by what its lights tell."""

import pytest

from fritillus import catalogue
from fritillus.board.profiles import PICO, PROFILES
from fritillus.games import house
from fritillus.screenless.telling import MOST_RINGS
from fritillus.store.record import ADJUST
from fritillus_host.ball import finalists, programme
from fritillus_host.event import table_settings
from fritillus_host.logger import health
from tests.firmware.signals.test_lights import milliamps, most_flashes_a_second
from tests.support import ring
from tests.support.hall import Ball
from tests.support.heats import plan_heats
from tests.support.probes import link_of, recorder_of, referee_at
from tests.support.table import Party, seated, switched_on

WITHOUT_MOVES = [name for name in catalogue.names() if not catalogue.load(name).has_moves]


def told(party, *faces):
    party.frames.clear()
    party.throw(*faces) if faces else party.press()
    party.wait(100)
    return ring.dice(party.frames), ring.counters(party.frames)


@pytest.fixture
def ball(tmp_path):
    ball = Ball(tmp_path / "ball.db")
    yield ball
    ball.stop_logger()


def test_the_list_of_games_with_moves_is_true():
    assert set(catalogue.WITH_MOVES.split()) == set(catalogue.names()) - set(WITHOUT_MOVES)


def test_the_ring_tells_the_dice_then_the_counters_then_whose_turn_it_is():
    party = seated(board=PICO)
    assert told(party, 1, 1, 4, 2) == ([1, 1, 2, 4], {0: -3})
    party.wait(600)
    assert party.lit == [0, 1, 2, 8]
    assert told(party, 1, 2, 3, 4) == ([1, 2, 3, 4], {8: 3})
    party.wait(3500)
    assert party.lit == [16]


@pytest.mark.parametrize(("lights", "brightness"), [(24, 60), (60, 10)])
@pytest.mark.parametrize(("faces", "bright"), [((1, 2, 3, 3), [1]), ((2, 2, 3, 3), [2, 2, 3, 3])])
def test_the_dice_that_cost_are_the_bright_ones(faces, bright, lights, brightness):
    party = seated(board=PICO, ring_lights=lights, brightness=brightness)
    assert told(party, *faces)[0] == list(faces)
    page = dict(party.frames)[ring.dice_pages(party.frames)[0][0]]
    assert [n for _, at, n in ring.runs(page) if 2 * page[at][0] > max(page)[0]] == bright


@pytest.mark.parametrize("lights", [8, 12, 16, 24, 60])
@pytest.mark.parametrize("game", WITHOUT_MOVES)
def test_every_throw_of_every_game_can_be_read_from_a_ring_of_any_size(game, lights):
    party = switched_on(PICO, game=game, seats=4, ring_lights=lights, brightness=100)
    seen = []
    for _ in range(12):
        if party.game.turn is None:
            break
        dice, counters = told(party)
        assert dice == sorted(party.last.action)
        if max(map(abs, party.last.gains)) < lights:  # a whole ring has no first light
            seats = [round(seat * lights / 4) for seat in range(4)]
            assert counters == {at: n for at, n in zip(seats, party.last.gains, strict=True) if n}
        seen += party.frames
    assert party.actions >= 3
    assert max(milliamps(leds) for _, leds in seen) <= PROFILES[PICO].led_budget_ma
    assert most_flashes_a_second(seen) <= 3


@pytest.mark.parametrize(("pot", "shown"), [(24, 24), (53, 53), (900, 24 * MOST_RINGS)])
def test_a_great_pot_is_counted_out_a_ring_at_a_time(pot, shown):
    party = seated(board=PICO, counters=999)
    recorder_of(party).write(ADJUST, {"giver": 1, "taker": -1, "counters": pot})
    assert told(party, 1, 2, 3, 4)[1] == {0: shown}


def test_no_press_cuts_short_the_telling_of_what_to_pay():
    party = seated(board=PICO)
    party.load(0, 0, 3, 1)
    party.frames.clear()
    for _ in range(40):
        party.jab()
    assert (party.actions, ring.counters(party.frames)) == (1, {0: -3})


def test_a_throw_that_was_stored_as_power_failed_is_told_at_the_next_start():
    party = seated(board=PICO)
    party.throw(1, 1, 4, 2)
    party.frames.clear()
    party.restart()
    party.wait(4000)
    assert (ring.dice(party.frames), ring.counters(party.frames)) == ([1, 1, 2, 4], {0: -3})


def test_a_table_that_is_set_to_real_dice_generates_them_and_the_log_says_so():
    party = switched_on(PICO, dice="keyed")
    party.press()
    assert party.last.source == "generated"


def test_a_stuck_noise_source_halts_play_in_red():
    party = switched_on(PICO)
    party.unit.noise.stuck = 7
    party.press()
    assert (party.actions, link_of(party).troubles) == (0, ["dice"])
    assert [run[0] for run in ring.runs(party.unit.leds)] == ["red"] * 4


def test_it_loads_no_screen_and_no_menu():
    party = switched_on(PICO, game="house")
    party.press()
    assert party.game.title == house.EXAMPLE["title"]
    assert not [name for name in party.unit.modules if "oled" in name or ".ui." in name]


def test_a_restart_does_not_hold_the_rules_of_every_game_that_it_replays():
    party = seated(board=PICO)
    for game in ("tali", "jactus", "glueckshaus"):
        recorder_of(party).change({"game": game, "options": {}})
        recorder_of(party).new_game()
    files, last = party.unit.drive.files, "lib/fritillus/games/glueckshaus.py"
    guard = b"import sys\nif 'fritillus.games.tali' in sys.modules: raise MemoryError\n"
    files[last] = guard + files[last]
    party.restart()
    assert (party.game.title, party.unit.crashes) == ("Glueckshaus", [])


def test_a_game_with_moves_is_refused_from_the_settings_and_from_the_desk(ball):
    place = ball.table(board=PICO, game="tabula")
    assert "a game with moves" in place.unit.app.conditions.complaints[0][1]
    table_settings.choose_game(ball.event, 1, "hazard", {})
    ball.settle()
    assert referee_at(place).start["game"] == "augustus"
    advice = " ".join(health.examine(ball.logger).units[0].advice)
    assert "has no screen), and keeps to its own. Choose a game without moves" in advice


def test_it_plays_the_heats_and_the_final(ball):
    place = ball.table(board=PICO)
    ball.settle()
    plan_heats(ball, heats=1, laps=1)
    ball.hall.seat_guests(place).only_heats = True
    for number in (1, 2):
        if number == 2:
            finalists.name(ball.event, [1])
        programme.start(ball.event, number)
        ball.until(lambda: ring.shows_a_heat(place.unit.leds))
        ball.until(lambda: not referee_at(place).in_heat, 200)
        ball.settle()
    assert referee_at(place).laps.final
    assert (len(ball.throws()) >= 8, ball.faults) == (True, [])


def test_holding_the_button_starts_the_next_heat_only_with_the_laptop_out_of_reach(ball):
    place = ball.table(board=PICO)
    party = Party(place.unit, ball.step)
    plan_heats(ball, heats=2)
    ball.settle()
    party.wait(3000)
    party.jab(3500, 3000)
    assert (party.actions, referee_at(party).in_heat) == (1, False)

    place.unit.cable.unplug()
    party.wait(3000)
    party.jab(200, 7000)
    party.jab(2000, 1000)  # let go while the ring was filling
    assert (party.actions, ring.shows_a_heat(party.unit.leds)) == (2, False)
    party.jab(3500, 3000)
    referee = referee_at(party)
    assert (referee.laps.number, party.actions, ring.shows_a_heat(party.unit.leds)) == (1, 0, True)
    party.jab(3500, 3000)
    assert (referee.laps.number, party.actions) == (1, 1)
