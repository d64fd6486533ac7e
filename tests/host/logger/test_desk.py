"""The desk's settings and orders reach a table once, and the table records them."""

import pytest

from fritillus_host import guest_lists, seating
from fritillus_host.event import orders, table_settings
from fritillus_host.messages.errors import Problem
from tests.support.probes import game_at, journal_of, recorder_of, referee_at, screen_at


def seat(ball, *names):
    sheet = "Name,Table\n" + "".join(f"{name},1\n" for name in names)
    seating.import_plan(ball.event, guest_lists.read_plan(sheet.encode(), "plan.csv"))
    ball.settle()


def answers(ball):
    return [answer for (answer,) in ball.event.db.execute("SELECT answer FROM orders")]


def test_a_chosen_game_starts_at_once_or_after_the_game_in_play(ball):
    idle, busy = ball.table(1), ball.table(2, game="tali", options="rounds=1")
    ball.play(2, busy)
    table_settings.choose_game(ball.event, table_settings.ALL, "jactus", {"ante": 3})
    assert ball.health(idle).pending == ["game"]
    ball.settle()
    assert (game_at(idle).title, game_at(idle).pot, game_at(busy).title) == ("Jactus", 18, "Tali")
    ball.play(5, busy)
    assert game_at(busy).title == "Jactus"


def test_a_game_that_the_unit_lacks_is_refused_once_and_play_goes_on(ball):
    table = ball.table()
    table_settings.choose_game(ball.event, 1, "poker", {})
    ball.settle()
    ball.play(2)
    assert (game_at(table).title, ball.faults) == ("Augustus", [])


def test_a_table_switched_on_late_hears_every_wish(ball):
    table_settings.lock_menus(ball.event, table_settings.ALL, True)
    table_settings.pause(ball.event, table_settings.ALL, True)
    table_settings.pause(ball.event, 2, False)
    one, two = ball.table(1), ball.table(2)
    ball.settle()
    assert "paused" in screen_at(one)
    two.unit.push()
    ball.until(lambda: "menu locked" in screen_at(two), 3)


def test_names_reach_the_table_and_guests_come_and_go_in_play(ball):
    table = ball.table(counters=50)
    seat(ball, "Livia", "Marcus", "Julia")
    ball.play(4)
    recorder = recorder_of(table)
    recorder.join()
    recorder.leave(1)
    ball.settle()
    seating.rename(ball.event, seating.guests(ball.event)[0].id, "Augusta")
    ball.settle()
    assert game_at(table).players == ["Augusta", "Marcus", "Julia", "Seat IV"]
    assert game_at(table).standing == [0, 3, 0, 0]
    ball.play(4)
    assert ball.faults == []


def test_a_plan_that_comes_mid_game_names_the_players_without_breaking_the_game(ball):
    table = ball.table(seats=2, counters=50)
    ball.play(3)
    seat(ball, "Livia", "Marcus", "Julia")
    assert game_at(table).players == ["Livia", "Marcus", "Julia"]
    assert referee_at(table).actions == 3


def test_a_void_rewinds_later_throws_and_the_same_player_throws_again(ball):
    table = ball.table(counters=50)
    ball.play(3)
    before = repr(game_at(table).state())
    ball.play(50)
    fourth = ball.throws()[3]
    assert orders.voidable(ball.event, fourth["id"]).actions == 50
    orders.void(ball.event, fourth["id"], "wrong player")
    ball.settle()
    table.unit.power_on()
    assert (repr(game_at(table).state()), game_at(table).turn) == (before, fourth["seat"])
    ball.play(1)
    assert [row["voided"] for row in ball.throws()] == [0] * 3 + [1] * 50 + [0]
    assert (answers(ball), ball.faults) == ([""], [])


def test_a_void_keeps_a_guest_who_joined_since_and_can_reopen_a_stopped_game(ball):
    table = ball.table(counters=50)
    ball.play(2)
    recorder_of(table).join()
    ball.play(3)
    orders.stop_game(ball.event, ball.journal(table))
    ball.settle()
    assert game_at(table).turn is None
    for index in (3, 0):
        orders.void(ball.event, ball.throws()[index]["id"], "a test")
        ball.settle()
    assert (game_at(table).purses, game_at(table).winners) == ([50] * 7, [])
    assert ball.faults == []


def test_an_undo_at_the_table_is_a_void_in_the_log(ball):
    table = ball.table(dice="keyed")
    ball.play(3)
    recorder_of(table).undo()
    recorder_of(table).undo()
    ball.settle()
    assert ([row["voided"] for row in ball.throws()], ball.faults) == ([0, 1, 1], [])


def test_a_throw_of_an_earlier_game_cannot_be_voided(ball):
    ball.table(game="tali", options="rounds=1")
    ball.play(8)
    with pytest.raises(Problem, match="Use Move counters"):
        orders.void(ball.event, ball.throws()[0]["id"], "too late")


def test_an_adjustment_is_made_once_through_loss_repeats_restarts_and_double_clicks(ball):
    ball.bridge()
    table = ball.table(cable=False)
    recorder_of(table).throw([2, 2, 3, 3], "keyed")
    ball.settle()
    ball.air.loss, ball.air.repeats = 0.3, 0.5
    for _ in range(2):
        orders.adjust(ball.event, ball.journal(table), 0, 1, 3, "miscounted")
    assert ball.health(table).pending == ["Move 3 from Seat I to Seat II"]
    ball.until(lambda: game_at(table).purses[0] == 7)
    table.unit.power_on()
    ball.start_logger()
    ball.settle()
    assert (game_at(table).purses[:2], answers(ball), ball.faults) == ([7, 13], [""], [])


def test_an_order_overtaken_by_play_is_refused_with_the_reason(ball):
    table = ball.table(game="tali", options="rounds=1")
    ball.play(2)
    table.unit.cable.unplug()
    orders.stop_game(ball.event, ball.journal(table))
    ball.play(6)
    table.unit.cable.plug()
    ball.settle()
    assert answers(ball) == ["the table has gone on to another game"]
    assert game_at(table).turn is not None


@pytest.mark.parametrize(("counters", "reason"), [(11, "why"), (1, " "), (1, "x" * 81)])
def test_an_impossible_adjustment_is_refused_at_once(ball, counters, reason):
    table = ball.table()
    ball.settle()
    with pytest.raises(Problem):
        orders.adjust(ball.event, ball.journal(table), 0, 1, counters, reason)
    assert answers(ball) == []


def test_opening_the_ball_sets_test_throws_aside_but_not_a_lone_tables_evening(ball):
    near, alone = ball.table(1), ball.table(2, cable=False, counters=99)
    ball.play(4)
    table_settings.open_ball(ball.event)
    ball.settle(near)
    assert referee_at(near).actions == 0
    ball.run(40)
    ball.play(3)
    ball.plug(alone)
    ball.settle()
    assert [row["table_number"] for row in ball.throws("test")] == [1] * 4
    assert [row["table_number"] for row in ball.throws()] == [1] * 3 + [2] * 7
    assert ball.faults == []


def test_tables_finish_on_time_even_cut_off_or_restarted(ball):
    cut_off, restarted = ball.table(1), ball.table(2)
    ball.play(3)
    table_settings.finish_in(ball.event, 30)
    ball.settle()
    cut_off.unit.cable.unplug()
    restarted.unit.power_on()
    ball.run(15)
    assert None not in (game_at(cut_off).turn, game_at(restarted).turn)
    ball.run(20)
    assert (game_at(cut_off).turn, game_at(restarted).turn) == (None, None)
    table_settings.play_on(ball.event)
    ball.play(1, restarted)
    assert len(ball.throws()) == 7


def test_a_unit_blinks_when_asked(ball):
    table = ball.table()
    ball.settle()
    ball.logger.ask(ball.station(table).name, {"is": "blink"})
    ball.until(lambda: "here i am" in screen_at(table), 3)


def test_a_void_that_arrives_late_does_not_take_back_all_that_was_played_meanwhile(ball):
    table = ball.table(counters=50)
    ball.settle()
    ball.play(3)
    table.unit.cable.unplug()
    orders.void(ball.event, ball.throws()[-1]["id"], "a slip")
    ball.play(7)
    table.unit.cable.plug()
    ball.settle()
    assert "played on before it heard" in answers(ball)[0]
    assert not any(row["voided"] for row in ball.throws())


def test_naming_one_guest_does_not_send_the_others_home(ball):
    table = ball.table()
    ball.play(2)
    seating.add_guest(ball.event, "Livia", 1, 1)
    ball.settle()
    assert (game_at(table).players[:2], game_at(table).standing) == (["Livia", "Seat II"], [0] * 6)


def test_a_table_that_hears_late_still_gets_every_guest(ball):
    livia = seating.add_guest(ball.event, "Livia", 1)
    seating.add_guest(ball.event, "Marcus", 1)
    table_settings.lock_menus(ball.event, table_settings.ALL, True)
    seating.rename(ball.event, livia.id, "Augusta")
    table = ball.table()
    ball.settle()
    assert game_at(table).players == ["Augusta", "Marcus"]


def test_a_renumbered_unit_leaves_its_old_guests_behind(ball):
    table = ball.table()
    seat(ball, "Livia", "Marcus")
    orders.renumber(ball.event, ball.journal(table), 2)
    ball.settle()
    assert game_at(table).players == ["Seat I", "Seat II"]


def test_an_order_whose_answer_cannot_be_read_is_not_carried_out_twice(ball):
    table = ball.table()
    recorder_of(table).throw([2, 2, 3, 3], "keyed")
    ball.settle()
    journal = journal_of(table)
    append = journal.append
    journal.append = lambda data, *how: append(data.replace(b"spoilt", b"\xff"), *how)
    orders.adjust(ball.event, ball.journal(table), 0, 1, 1, "spoilt")
    ball.run(20)
    assert game_at(table).purses[:2] == [9, 11]
    assert "could not be read" in answers(ball)[0]


@pytest.mark.parametrize("jump_s", [3600, -3600])
@pytest.mark.parametrize("when", ["before", "after", "after, and a restart"])
def test_a_jump_of_the_laptops_clock_does_not_move_the_opening(ball, when, jump_s):
    table = ball.table(counters=99)
    ball.play(3)
    if when == "before":
        ball.hall.began_at += jump_s
        ball.run(3)
    table_settings.open_ball(ball.event)
    ball.settle()
    if when != "before":
        ball.hall.began_at += jump_s
    if "restart" in when:
        table.unit.power_on()
        ball.start_logger()
    ball.play(8)
    ball.settle()
    assert (len(ball.throws("test")), len(ball.throws())) == (3, 8)
    last_at = ball.event.scalar("SELECT max(last_action_at) FROM plays WHERE set_aside = ''")
    assert last_at == pytest.approx(ball.hall.wall(), abs=20)


def test_a_unit_switched_off_after_the_finish_needs_no_attention(ball):
    table = ball.table()
    ball.play(2)
    table_settings.finish_in(ball.event, 0)
    ball.settle()
    table.unit.cable.unplug()
    ball.run(20)
    assert (ball.health(table).carrier, ball.health(table).advice) == ("", [])
