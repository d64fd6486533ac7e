"""Old, wiped, doubled and spare units, and laptops without their file: no games are mixed."""

import json

import pytest

from fritillus_host.event import orders, other_events
from fritillus_host.logger.health import examine
from fritillus_host.messages.errors import Problem
from tests.support.probes import game_at, journal_of, referee_at, screen_at


def reflash(ball, place):
    place.unit.drive.change_settings(
        {"FRITILLUS_EVENT": ball.event.id, "FRITILLUS_KEY": ball.event.key}
    )
    place.unit.power_on()


def thrown_at(ball, place):
    guests = ball.hall.seat_guests(place, 1)
    ball.until(lambda: guests.done)
    return ball.hall.wall()


def times(ball):
    return ball.event.db.execute(
        """SELECT began_at + actions.uptime_ms / 1000.0, exact FROM actions
           JOIN boots USING (journal, boot) ORDER BY actions.id"""
    ).fetchall()


def test_a_unit_that_never_met_a_laptop_counts_for_the_first_it_meets_only(ball, tmp_path):
    table = ball.table(keyed=False, cable=False)
    ball.play(70)
    ball.plug(table)
    ball.settle()
    assert len(ball.throws()) == 70
    ball.start_logger(tmp_path / "next year.db")
    table.unit.power_on()
    ball.settle()
    assert (len(ball.throws()), len(ball.throws("other event"))) == (0, 70)


def test_throws_from_a_night_alone_get_the_latest_time_they_can_have_had(ball):
    table = ball.table(cable=False)
    first_at = thrown_at(ball, table)
    table.unit.power_off()
    ball.run(30)
    table.unit.power_on()
    second_at = thrown_at(ball, table)
    ball.run(20)
    ball.plug(table)
    ball.settle()
    (first, first_exact), (second, second_exact) = times(ball)
    assert (first_exact, second_exact) == (0, 1)
    assert second == pytest.approx(second_at, abs=1)
    assert first_at < first < second


def test_a_jump_of_the_laptops_clock_reorders_nothing(ball):
    ball.table()
    ball.play(3)
    ball.hall.began_at -= 3600
    ball.start_logger()
    ball.play(3)
    moments = [moment for moment, _ in times(ball)]
    assert len(moments) == 6
    assert moments == sorted(moments)


@pytest.mark.parametrize("flashed_again", [True, False])
def test_last_years_unit_starts_afresh_and_its_games_stay_apart(ball, tmp_path, flashed_again):
    table = ball.table(slots=272)
    ball.play(301)
    ball.start_logger(tmp_path / "this year.db")
    reflash(ball, table) if flashed_again else table.unit.power_on()
    ball.settle()
    assert referee_at(table).actions == 0
    ball.play(5)
    assert len(ball.throws()) == 5
    assert len(ball.throws("other event")) > 100
    assert (ball.faults, ball.notices, ball.health(table).advice) == ([], "", [])


def test_tonights_play_on_an_unflashed_unit_can_be_claimed_without_last_years(ball, tmp_path):
    table = ball.table(game="tali", options="rounds=1")
    ball.play(6)
    ball.stop_logger()
    table.unit.power_on()
    ball.play(12)
    ball.start_logger(tmp_path / "this year.db")
    ball.settle()
    assert "If they are tonight's" in ball.notices
    old, tonight = other_events.sittings(ball.event)
    assert [(one.actions, one.latest) for one in (old, tonight)] == [(6, False), (12, True)]
    other_events.claim(ball.event, tonight.journal, tonight.boot)
    assert (len(ball.throws()), ball.notices) == (12, "")


def test_a_laptop_that_lost_its_file_gets_everything_back_by_adopting(ball, tmp_path):
    ball.table(1), ball.table(2, cable=False), ball.bridge()
    ball.play(20)
    ball.start_logger(tmp_path / "new.db", adopt=True)
    ball.play(5)
    ball.settle()
    assert (len(ball.throws()), ball.faults) == (50, [])


def test_adopting_late_works_too_and_no_game_was_broken_off(ball, tmp_path):
    table = ball.table()
    ball.play(9)
    ball.start_logger(tmp_path / "new.db")
    ball.settle()
    assert (referee_at(table).actions, len(ball.throws())) == (9, 0)
    ball.start_logger(adopt=True)
    ball.settle()
    assert len(ball.throws()) == 9


def test_two_units_with_one_number_are_kept_apart_until_one_is_renumbered(ball):
    one, two = ball.table(3), ball.table(3)
    ball.play(4)
    assert all("Two units say they are table 3" in ball.health(u).advice[0] for u in (one, two))
    assert len({row["game"] for row in ball.throws()}) == 2
    orders.renumber(ball.event, ball.journal(two), 4)
    ball.settle()
    two.unit.power_on()
    ball.settle()
    assert [(u.table, u.advice) for u in examine(ball.logger).units] == [(3, []), (4, [])]


def test_a_wiped_unit_is_a_new_journal_and_is_offered_its_old_game(ball):
    table = ball.table()
    ball.play(6)
    old = ball.journal(table)
    table.unit.power_off()
    wiped = ball.hall.add_table({"FRITILLUS_TABLE": 1}, chip_id=table.unit.chip_id)
    ball.plug(wiped)
    ball.run(16)
    assert ball.health(wiped).can_take_over == old != ball.journal(wiped)
    assert "wiped" in ball.health(wiped).advice[0]
    assert (len(ball.throws()), ball.faults) == (6, [])


def test_a_journal_replaced_by_an_older_copy_is_named_and_the_log_keeps_its_throws(ball):
    table = ball.table()
    ball.play(3)
    older = table.unit.flash.peek()
    ball.play(20)
    table.unit.power_off()
    table.unit.flash.poke(0, older)
    table.unit.power_on()
    ball.run(20)
    assert "older copy" in ball.health(table).advice[0]
    assert len(ball.throws()) == 23


@pytest.mark.parametrize("revives", ["never", "after", "meanwhile"])
def test_a_spare_takes_over_and_what_the_dead_unit_adds_is_a_flagged_branch(ball, revives):
    dead, spare = ball.table(5, counters=50), ball.table(0)
    ball.play(8, dead)
    purses = list(game_at(dead).purses)
    dead.unit.cable.unplug()
    ball.play(3, dead)
    if revives == "meanwhile":
        orders.take_over(ball.event, ball.journal(spare), ball.journal(dead))
        ball.until(lambda: referee_at(spare).actions == 8)
        spare.unit.cable.unplug()
        dead.unit.cable.plug()
        ball.settle(dead)
        spare.unit.cable.plug()
    else:
        orders.take_over(ball.event, ball.journal(spare), ball.journal(dead))
    ball.settle(spare)
    assert game_at(spare).purses == purses
    ball.play(4, spare)
    if revives == "after":
        dead.unit.cable.plug()
        ball.settle()
    assert [row["number"] for row in ball.throws()] == list(range(1, 13))
    assert [table for _, table in {(r["game"], r["table_number"]) for r in ball.throws()}] == [5]
    logged = ball.event.scalar("SELECT purses FROM plays WHERE actions AND set_aside = ''")
    assert json.loads(logged) == game_at(spare).purses
    assert len(ball.throws("branch")) == (0 if revives == "never" else 3)
    assert ball.faults == []
    if revives != "never":
        assert "a spare took its game over" in " ".join(ball.health(dead).advice)


def test_a_unit_in_play_cannot_be_made_a_spare(ball):
    one, two = ball.table(1), ball.table(2)
    ball.play(2)
    ball.settle()
    with pytest.raises(Problem, match="middle of its own game"):
        orders.take_over(ball.event, ball.journal(one), ball.journal(two))


def test_a_full_journal_warns_then_stops_and_loses_nothing(ball):
    table = ball.table(cable=False, slots=272)
    guests = ball.hall.seat_guests(table)
    ball.until(lambda: "% full" in screen_at(table), 600)
    ball.until(lambda: "journal full" in screen_at(table), 600)
    ball.run(30)
    guests.most_throws = guests.throws
    ball.plug(table)
    ball.settle()
    ball.play(300)
    assert (len(ball.throws()), ball.faults) == (guests.throws, [])


def test_records_dropped_by_a_person_are_named_as_a_gap(ball):
    table = ball.table(slots=272)
    ball.play(2)
    table.unit.cable.unplug()
    table.guests.most_throws = None
    while journal_of(table).oldest < 30:
        ball.until(lambda: "journal full" in screen_at(table), 600)
        ball.run(3)
        ball.hall.playing = False
        table.unit.push()
        table.unit.run(500)
        table.unit.hold(4000)
        ball.run(5)
        ball.hall.playing = True
        assert "journal full" not in screen_at(table)
    ball.hall.playing = False
    table.unit.cable.plug()
    ball.settle()
    (fault,) = ball.faults
    assert "are missing" in fault
    assert ball.health(table).disagreements == 1
