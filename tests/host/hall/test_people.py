"""A score belongs to a person, whatever the desk does with the chairs."""

import pytest

from fritillus_host import seating
from fritillus_host.ball.desk.people import NEWCOMER
from fritillus_host.event import seats
from tests.support.dictated import PAY_4, guest, scores, throw, upload, win_four
from tests.support.pages import words_of
from tests.support.probes import game_at, recorder_of


@pytest.fixture
def table(ball):
    """Three unnamed seats, of which the first has won four from the second."""
    table = ball.table(seats=3)
    ball.settle()
    win_four(table, 0, 1)
    ball.settle()
    return table


def question(ball, **fields):
    """What the desk asks when the guest's form is saved."""
    answer = ball.post(ball.organiser, "/desk/do/save-guest?ask=1", **fields).json()
    return words_of(ball.organiser.get(answer["ask"]).text)


@pytest.mark.parametrize("seat", ["", 1])
@pytest.mark.parametrize("in_reach", [True, False])
@pytest.mark.parametrize("second_game", [True, False])
def test_a_winner_who_moves_away_leaves_nothing_to_the_next_in_the_chair(
    ball, table, second_game, in_reach, seat
):
    if second_game:
        recorder_of(table).new_game()
        ball.settle()
    if not in_reach:
        table.unit.cable.unplug()
    upload(ball, t1="Ed Al Bo")
    ball.run(2)
    ball.do("save-guest", guest=guest(ball, "Ed").id, name="Ed", table=2)
    ball.do("save-guest", name="Lou", table=1, seat=seat)
    table.unit.cable.plug()
    ball.settle()
    assert {"Lou": 0} | scores(ball) == {"Ed": 4, "Al": -4, "Bo": 0, "Lou": 0}
    assert "Lou" in game_at(table).players


def test_games_that_arrive_late_go_by_who_had_the_chair_when_each_began(ball):
    table = ball.table(seats=2)
    ball.settle()
    table.unit.cable.unplug()
    for plan_now in ("Draft Al", "Ed Al"):
        upload(ball, t1=plan_now)
        ball.run(1)
    win_four(table, 0, 1)
    ball.run(1)
    upload(ball, t1="Lou Al", t2="Ed")
    ball.run(1)
    recorder_of(table).new_game()
    throw(table, 0, PAY_4)
    table.unit.cable.plug()
    ball.settle()
    assert scores(ball) == {"Ed": 4, "Al": -4, "Lou": -4}


def test_walk_ins_do_not_play_for_the_guests_whose_chairs_they_took(ball):
    table = ball.table()
    upload(ball, t1="Ed Al")
    ball.settle()
    recorder = recorder_of(table)
    for step in (
        lambda: recorder.leave(0),
        lambda: recorder.leave(1),
        recorder.join,
        recorder.join,
    ):
        step()
    win_four(table, 0, 1)
    ball.settle()
    assert scores(ball) == {"Table 1, Seat I": 4, "Table 1, Seat II": -4}
    ball.do("name-unnamed", unnamed=seats.stand_ins(ball.event, 1)[0], name="Lou")
    ball.settle()
    assert (scores(ball)["Lou"], game_at(table).players) == (4, ["Lou", "Seat II"])


def test_newcomers_to_an_unnamed_table_take_nobodys_purse_or_chair(ball, table):
    assert "Table 1, Seat I (+4)" in question(ball, name="Lou", table=1)
    assert seating.guests(ball.event) == []
    assert "playing in seat 1" in ball.do("save-guest", name="Lou", table=1, seat=1, same=NEWCOMER)
    for name in ("Lou", "May"):
        ball.do("save-guest", name=name, table=1, same=NEWCOMER)
    ball.settle()
    game = game_at(table)
    assert (game.players[2:], game.purses) == (["Seat III", "Lou", "May"], [14, 6, 10, 10, 10])
    assert game.standing == [0] * 5


def test_a_walk_in_who_is_named_after_two_games_is_one_guest(ball):
    table = ball.table()
    upload(ball, t1="Ed Al")
    ball.settle()
    recorder_of(table).join()
    for _ in range(2):
        recorder_of(table).new_game()
        win_four(table, 2, 0)
    ball.settle()
    assert "Table 1, Seat III (+8)" in question(ball, name="Lou", table=1)
    walk_in = seats.stand_ins(ball.event, 1)[2]
    assert ball.do("save-guest", name="Lou", table=1, same=walk_in) == "Lou has seat 3 at table 1."
    ball.settle()
    assert scores(ball) == {"Lou": 8, "Al": 0, "Ed": -8}


def test_an_unseated_guest_who_is_added_again_has_their_score_and_their_purse(ball, table):
    upload(ball, t1="Ed Al Bo")
    ball.settle()
    for name, purse in (("Al", 6), ("Ed", 14)):
        ball.do("unseat", guest=guest(ball, name).id)
        ball.settle()
        assert f"{name} (no seat, " in question(ball, name=name.upper(), table=1)
        ball.do("save-guest", name=name.upper(), table=1, same=guest(ball, name).id)
        ball.settle()
        assert (game_at(table).players[-1], game_at(table).purses[-1]) == (name, purse)
    assert (scores(ball), ball.faults) == ({"Ed": 4, "Bo": 0, "Al": -4}, [])


def test_two_guests_are_merged_and_stay_so_through_a_new_upload(ball, table):
    upload(ball, t1="Ed Al Bo")
    ball.do("unseat", guest=guest(ball, "Ed").id)
    ball.do("save-guest", name="Edward", table=1)
    ball.settle()
    win_four(table, 3, 2)
    assert "one guest now" in ball.do(
        "merge", guest=guest(ball, "Ed").id, other=guest(ball, "Edward").id
    )
    ball.settle()
    assert (scores(ball), len(game_at(table).players)) == ({"Ed": 8, "Al": -4, "Bo": -4}, 4)
    upload(ball, t1="Edward Al Bo")
    assert scores(ball)["Edward"] == 8
    for other in ("", "x", "9" * 30, "²", guest(ball, "Al").id):
        assert "one guest now" not in ball.do("merge", guest=guest(ball, "Al").id, other=other)


def test_only_a_guest_who_never_played_can_be_deleted(ball, table):
    upload(ball, t1="Ed Al Bo", t2="Typo")
    assert "has played" in ball.do("delete-guest", guest=guest(ball, "Ed").id)
    assert "Delete" not in ball.read(f"/desk/ask/guest?guest={guest(ball, 'Ed').id}")
    ball.do("delete-guest", guest=guest(ball, "Typo").id)
    assert [one.name for one in seating.guests(ball.event, unseated=True)] == ["Ed", "Al", "Bo"]


def test_a_form_left_open_changes_only_what_was_typed_in_it(ball):
    upload(ball, t1="Ed Al")
    form = {"guest": guest(ball, "Ed").id, "shown-name": "Ed", "shown-table": 1, "table": 1}
    ball.do("save-guest", guest=form["guest"], name="Edward", table=2)
    assert ball.do("save-guest", **form, name="Ed") == "Edward has seat 1 at table 2."
    assert ball.do("save-guest", **form, name="Ned") == "Ned has seat 1 at table 2."
    assert "look again" in ball.do("save-guest", **form, name="Ed", seat=5)


@pytest.mark.parametrize("how", ["unseat", "move", "upload"])
def test_the_last_guest_that_the_desk_leaves_at_a_table_does_not_take_the_pot(ball, table, how):
    upload(ball, t1="Ed Al Bo")
    throw(table, 2, PAY_4)
    ball.settle()
    for name in ("Al", "Bo"):
        if how == "upload":
            upload(ball, t1="Ed", t2="Al Bo")
        elif how == "move":
            ball.do("save-guest", guest=guest(ball, name).id, name=name, table=2)
        else:
            ball.do("unseat", guest=guest(ball, name).id)
        ball.settle()
    assert (scores(ball), game_at(table).pot) == ({"Ed": 4, "Al": -4, "Bo": -4}, 4)
    assert "have left" in ball.do("void", action=ball.throws()[-1]["id"], shown=1, reason="slip")
