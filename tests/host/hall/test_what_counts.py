"""Only the ball's own play counts, and the desk says what happened."""

import pytest

from fritillus_host.event import summary
from fritillus_host.event.ingest import late_play
from fritillus_host.hall.scoreboard import Scoreboard
from fritillus_host.results.report import report_html
from tests.support.dictated import PAY_1, PAY_4, VENUS, scores, throw, upload, win_four
from tests.support.pages import words_of
from tests.support.probes import game_at, recorder_of, referee_at

AS_IT_STOOD = {"Ed": 4, "Al": -4}


@pytest.fixture
def table(ball):
    table = ball.table()
    upload(ball, t1="Ed Al")
    ball.settle()
    win_four(table, 0, 1)
    ball.settle()
    return table


def podium(ball):
    with ball.evening.open() as event:
        return words_of(Scoreboard(event).parts(ball.service.health, [])["podium"])


def adjust(ball, table, giver, taker, counters):
    game = {"journal": ball.journal(table), "game": referee_at(table).start["id"]}
    return ball.do("adjust", **game, giver=giver, taker=taker, counters=counters, reason="a slip")


def turn_the_tables(table):
    for _ in range(2):
        win_four(table, 1, 0)


def restart(ball, table):
    table.unit.power_off()
    ball.run(1)
    table.unit.power_on()
    ball.run(1)


@pytest.mark.parametrize("control", ["take-over", "renumber"])
def test_a_spare_that_was_pressed_counts_for_nothing_and_still_takes_over(ball, table, control):
    spare = ball.table(0)
    ball.settle()
    throw(spare, 0, PAY_4)
    ball.settle()
    assert scores(ball) == AS_IT_STOOD
    assert "Throws on a spare do not count" in ball.read("/desk")
    assert "silent for 15 seconds" in ball.read(f"/desk/ask/unit?journal={ball.journal(spare)}")
    dead = ball.journal(table)
    table.unit.power_off()
    ball.run(7)
    assert "Sent" in ball.do(control, journal=ball.journal(spare), dead=dead, table=1)
    ball.settle(spare)
    assert (game_at(spare).purses, scores(ball), ball.faults) == ([14, 6], AS_IT_STOOD, [])


def test_a_spares_throw_is_not_charged_to_the_guests_of_its_new_table(ball):
    spare = ball.table(0)
    upload(ball, t2="Ed Al")
    ball.settle()
    throw(spare, 0, PAY_4)
    ball.do("renumber", journal=ball.journal(spare), table=2)
    ball.settle()
    win_four(spare, 0, 1)
    ball.settle()
    assert scores(ball) == AS_IT_STOOD


def test_a_table_that_is_made_a_spare_plays_no_more_for_its_guests(ball, table):
    ball.do("renumber", journal=ball.journal(table), table=0)
    ball.settle()
    assert (game_at(table).turn, scores(ball)) == (None, AS_IT_STOOD)


LATE = {
    "throws": turn_the_tables,
    "undo": lambda table: recorder_of(table).undo(),
    "a new game": lambda table: (recorder_of(table).new_game(), turn_the_tables(table)),
    "leaving": lambda table: (throw(table, 0, PAY_4), recorder_of(table).leave(0)),
}


@pytest.mark.parametrize("late", LATE.values(), ids=LATE)
def test_what_a_table_out_of_reach_does_after_the_finish_is_set_aside(ball, table, late):
    before = ball.evening.standings().by_counters[0]
    table.unit.cable.unplug()
    ball.do("finish", minutes=0)
    ball.run(6)
    late(table)
    table.unit.cable.plug()
    ball.settle()
    assert ball.do("finish", minutes=0) == "The ball is over already."
    assert (scores(ball), ball.faults) == (AS_IT_STOOD, [])
    assert ball.evening.standings().by_counters[0] == before._replace(wins=1)
    assert "Not final" not in podium(ball)
    assert "voided" not in words_of(report_html(ball.event))


def test_after_the_finish_only_the_desk_can_change_the_podium(ball, table):
    ball.do("finish", minutes=0)
    ball.settle()
    adjust(ball, table, 0, 1, 1)
    ball.settle()
    recorder_of(table).new_game()
    turn_the_tables(table)
    ball.settle()
    assert scores(ball) == {"Ed": 3, "Al": -3}
    assert "Table 1 played on after the finish" in ball.read("/desk")
    assert "began after the finish" in adjust(ball, table, 0, 1, 1)
    ball.do("play-on")
    assert scores(ball) == {"Al": 5, "Ed": -5}


def test_the_laptops_clock_cannot_move_the_finish(ball, table):
    ball.do("finish", minutes=0)
    ball.settle()
    recorder_of(table).new_game()
    turn_the_tables(table)
    ball.hall.began_at += 3600
    ball.settle()
    assert scores(ball) == AS_IT_STOOD


@pytest.mark.parametrize(("in_time", "ed"), [(1, -4), (0, 4)])
def test_the_organiser_is_asked_about_throws_that_cannot_be_timed(ball, table, in_time, ed):
    table.unit.cable.unplug()
    restart(ball, table)
    ball.do("finish", minutes=0)
    turn_the_tables(table)
    ball.run(6)
    restart(ball, table)
    table.unit.cable.plug()
    ball.settle()
    assert "Not final: the desk has a question about table I" in podium(ball)
    assert "did it play before the finish?" in ball.read("/desk")
    assert "may have come after the finish" in report_html(ball.event)
    ball.do("settle-doubt", journal=ball.journal(table), boot=2, on=in_time)
    assert (scores(ball)["Ed"], "Not final" in podium(ball)) == (ed, False)
    ball.stop_logger()
    ball.path.write_bytes(b"")
    ball.start_logger()
    assert (scores(ball)["Ed"], late_play.doubts(ball.event)) == (ed, [])


@pytest.mark.parametrize("finished", [True, False])
def test_undoing_the_opening_brings_back_each_tables_latest_game(ball, table, finished):
    if finished:
        recorder_of(table).stop()
    ball.run(1)
    ball.do("open-ball")
    ball.settle()
    assert (scores(ball), summary.summary(ball.path).about[-8:]) == ({}, "games: 0")
    ball.do("unopen-ball")
    assert (scores(ball), summary.summary(ball.path).about[-8:]) == (AS_IT_STOOD, "games: 1")


def test_the_podium_need_not_wait_for_a_table_that_never_played(ball, table):
    upload(ball, t1="Ed Al", t2="Bo Cy")
    ball.do("finish", minutes=0)
    ball.settle()
    assert "still to hear from table II" in podium(ball)
    assert "Do not wait for it" in ball.read("/desk")
    ball.do("give-up-on", table=2)
    assert "Not final" not in podium(ball)


def test_a_void_says_which_move_of_counters_it_undoes(ball, table):
    throw(table, 0, PAY_4)
    ball.settle()
    adjust(ball, table, -1, 1, 3)
    adjust(ball, table, 0, 1, 1)
    ball.settle()
    action = ball.throws()[-1]["id"]
    asked = ball.read(f"/desk/ask/void?action={action}")
    assert "also undoes Move 3 from the pot to Al" in asked
    assert "Move 1" not in asked
    ball.do("void", action=action, shown=1, reason="a slip")
    ball.settle()
    listed = ball.read("/desk")
    assert "Move 3 from the pot to Al Undone" in listed
    assert "Move 1 from Ed to Al Done" in listed
    assert scores(ball) == {"Ed": 3, "Al": -3}


def test_after_a_takeover_the_desk_shows_the_table_as_it_is(ball, table, tmp_path):
    spare = ball.table(0, game="tali")
    ball.settle()
    table.unit.cable.unplug()
    adjust(ball, table, 0, 1, 1)
    throw(table, 0, PAY_1)
    ball.run(7)
    ball.do("take-over", journal=ball.journal(spare), dead=ball.journal(table))
    ball.settle(spare)
    desk = ball.read("/desk")
    assert "Table 1 Augustus Ready" in desk
    assert "a spare took the game over first" in desk
    assert "Pending" not in desk
    assert "Void" not in ball.read("/desk/table/1")
    throw(spare, game_at(spare).turn, PAY_1)
    table.unit.cable.plug()
    ball.settle()
    assert ball.read("/desk/table/1").count("Void") == 1
    assert "a spare took its game over" in ball.read("/desk")


def test_a_takeovers_note_stays_with_its_own_ball(ball, table, tmp_path):
    spare = ball.table(0)
    ball.settle()
    table.unit.cable.unplug()
    throw(table, 0, PAY_1)
    ball.run(7)
    ball.do("take-over", journal=ball.journal(spare), dead=ball.journal(table))
    ball.settle(spare)
    ball.start_logger(tmp_path / "next.db")
    table.unit.cable.plug()
    ball.settle()
    assert ball.event.scalar("SELECT count(*) FROM flags WHERE kind = 'branch'") == 1
    assert not [words for words in ball.health(table).advice if "took its game" in words]


@pytest.mark.parametrize("how", ["undo", "open-ball"])
def test_a_venus_that_no_longer_counts_is_no_longer_published(ball, table, how):
    with ball.evening.open() as event:
        scoreboard = Scoreboard(event)

        def venuses():
            return [name for name in scoreboard.parts(ball.service.health, []) if "venus" in name]

        assert len(venuses()) == 1
        recorder_of(table).undo() if how == "undo" else ball.do(how)
        ball.settle()
        assert venuses() == []
        throw(table, 0, VENUS)
        ball.settle()
        assert len(venuses()) == 1


def test_a_table_that_is_held_up_or_about_to_change_game_is_not_called_ready(ball, table):
    for change, words in (
        (lambda: ball.do("pause", table=1, on=1), "Paused"),
        (lambda: ball.do("pause", table=1, on=0), "Ready"),
        (lambda: recorder_of(table).set_away(0, True), "Waiting for a guest"),
        (lambda: recorder_of(table).set_away(0, False), "Ready"),
        (
            lambda: ball.do("choose-game", table=1, game="tali"),
            "Changing game After this game: Tali",
        ),
    ):
        change()
        ball.settle()
        desk = ball.read("/desk")
        assert f"Table 1 Augustus {words}" in desk
        assert f"{int(words == 'Ready')} of 1 ready" in desk
