"""What guests see of the organiser's desk, through the real link and logger."""

import pytest

from fritillus_host.event import orders, table_settings
from tests.support.probes import link_of
from tests.support.table import Party


@pytest.fixture
def party(ball):
    party = Party(ball.table(7).unit, ball.step)
    ball.settle()
    return party


def test_a_paused_table_takes_no_throw_until_the_desk_lets_it(ball, party):
    table_settings.pause(ball.event, 7, True)
    party.until("Paused")
    party.press()
    assert party.actions == 0
    table_settings.pause(ball.event, 7, False)
    party.until("Press the big button")
    party.press()
    assert party.actions == 1


def test_a_pause_lapses_when_the_laptop_has_gone(ball, party):
    table_settings.pause(ball.event, 7, True)
    party.until("Paused")
    ball.stop_logger()
    party.wait(50_000)
    assert party.sees("Paused")
    party.until("Press the big button", ms=40_000)


def test_a_locked_menu_only_shows_things(ball, party):
    party.menu("Game")
    table_settings.lock_menus(ball.event, 7, True)
    party.until("Press the big button")
    party.push()
    assert party.lines == ["Menu locked by the desk 1/3", ">PURSES", "Rules", "Back to play"]


def test_the_close_is_counted_down_and_then_there_is_no_rematch(ball, party):
    party.press()
    table_settings.finish_in(ball.event, 80)
    party.until("Ends in 2 min")
    party.until("Ends in 1 min", ms=40_000)
    party.until("The ball is over", ms=80_000)
    party.wait(3000)
    party.press()
    assert party.game.turn is None


def test_a_unit_blinks_and_gives_its_number_to_be_found(ball, party):
    ball.logger.ask(ball.station(ball.hall.tables[0]).name, {"is": "blink"})
    party.until("Table 7 Here I am")
    party.wait(200)  # the ring has its turn after the screen
    halves = set()
    for _ in range(12):
        party.wait(100)
        halves.add(tuple(party.lit))
    assert halves == {tuple(range(12)), tuple(range(12, 24))}
    party.press()
    assert party.actions == 0


def test_a_void_gives_the_dice_back_to_the_same_guest(ball, party):
    thrower = party.game.players[party.game.turn]
    party.throw(1, 1, 1, 1)
    ball.settle()
    orders.void(ball.event, ball.throws()[0]["id"], "a sleeve caught the button")
    party.until(f">{thrower} Press the big button")
    party.wait(1500)
    assert len(party.lit) <= 1


def test_the_laptop_can_ask_for_a_self_test_without_disturbing_play(ball, party, monkeypatch):
    told = []
    party.press()
    monkeypatch.setattr(link_of(party), "tell", told.append)
    ball.logger.ask(ball.station(ball.hall.tables[0]).name, {"is": "self-test"})
    ball.until(lambda: told)
    assert party.sees("Seat")
    results = told[0]["results"]
    assert (results["button"], results["random"], results["ring"]) == ("ok", "ok", "not checked")
    assert set(told[0]["timing"]) == {"press to first light", "press to verdict"}
