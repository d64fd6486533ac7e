"""A programme from the desk to the podium, through all that can happen on the night."""

import re
from unittest.mock import Mock

from fritillus_host.event import Event, house_games, programme, society
from fritillus_host.hall import scoreboard
from fritillus_host.results.contest import contest
from fritillus_host.results.report import report_html
from tests.support.dictated import VENUS, upload
from tests.support.heats import (
    HIGH,
    LOW,
    first_heat,
    next_up,
    plan_heats,
    play_out,
    points,
    rows,
    shown,
    start,
    turns,
    turns_had,
    unplug,
)
from tests.support.pages import first_parts, words_of
from tests.support.probes import game_at, recorder_of, referee_at, view_at


def test_one_click_plans_three_heats_of_augustus_and_a_final(ball, tables):
    assert "Three heats of Augustus and a final" in ball.read("/desk")
    assert "3 heats and a final" in ball.do("plan-heats")
    assert "already" in ball.do("plan-heats")
    ball.settle()
    assert "Heat III: Augustus 5 laps, about 3 minutes, then on until" in ball.read(
        "/desk/programme"
    )
    assert "Start heat I" in ball.read("/desk")
    assert not referee_at(tables[0]).in_heat


def test_the_organiser_plans_games_of_their_own_and_a_house_game(ball, tables):
    hands = [{"name": "Any", "when": {}, "do": "pay", "amount": 1}]
    house_games.save(ball.event, {"title": "<b>Zoë's</b>", "dice": 2, "die": "d6", "hands": hands})
    assert "<b>Zoë's</b>" in ball.read("/desk/ask/programme")
    games = {"game-1": "house:<b>Zoë's</b>", "game-2": "tali", "game-final": "jactus"}
    minutes = {"minutes-1": 3, "minutes-2": 6, "minutes-final": 2}
    assert "cannot be played" in ball.do(
        "plan-heats", **games | {"game-2": "tabula"}, **minutes, chairs=2
    )
    assert "2 heats" in ball.do("plan-heats", **games, **minutes, chairs=2)
    assert "Heat I: <b>Zoë's</b>" in ball.read("/desk/programme")
    start(ball)
    assert (game_at(tables[0]).title, referee_at(tables[0]).laps.left) == ("<b>Zoe's</b>", 5)
    assert "Table 1 <b>Zoë's</b>" in ball.read("/desk")
    cards = ball.read("/desk/papers/cards?table=1")
    assert all(words in cards for words in ("<b>Zoë's</b>", "Tali", "After 10 turns each"))
    recorder_of(tables[0]).throw([1, 2], "keyed")
    ball.settle()
    assert "Table 1 <b>Zoë's</b>" in ball.read("/desk/papers/report")


def test_every_face_shows_the_laps_left_and_the_desk_cannot_change_the_stakes(ball, tables):
    plan_heats(ball, laps=3)
    start(ball)
    turns(tables[0], 3)
    ball.do("choose-game", table=1, game="jactus")
    ball.settle()
    assert game_at(tables[0]).title == "Augustus"
    assert view_at(tables[0]).news == "Heat I: 2 laps left"
    assert "2 laps left" in shown(ball)[f"table-1-{ball.journal(tables[0])}"]
    assert re.search("Table 1 Lap 1 Ed 0 .* Table 2 Awaited", ball.read("/desk/programme"))


def test_the_bell_lets_each_table_complete_its_lap(ball, tables):
    plan_heats(ball, laps=9)
    start(ball)
    turns(tables[0], 4)
    turns(tables[1], 2)
    ball.do("ring-bell", heat=1)
    ball.settle()
    assert not referee_at(tables[1]).in_heat
    assert "Awaiting table I" in shown(ball)["standings"]
    play_out(tables[0])
    ball.settle()
    assert list(turns_had(ball).values()) == [2, 2, 2, 1, 1]
    assert "Heat I is over" in ball.read("/desk")


def test_a_table_that_is_silent_at_the_bell_plays_every_lap_and_is_awaited(ball, tables):
    one, two = tables
    plan_heats(ball, laps=3)
    start(ball)
    unplug(ball, two)
    turns(one, 3, Jo=1)
    ball.do("ring-bell", heat=1)
    ball.settle(one)
    play_out(two, Cy=1)
    assert "Awaiting table II" in shown(ball)["standings"]
    assert "Still awaiting table II" in ball.read("/standings")
    assert "Not final. Heat I: table 2 is awaited" in words_of(report_html(ball.event))
    assert "still await table 2" in ball.do("name-finalists", table=1)
    two.unit.cable.plug()
    ball.settle()
    assert (turns_had(ball)["Bo", 2], points(ball)["Bo"]) == (3, 75)
    assert "Awaiting" not in shown(ball)["standings"]


def test_a_cabled_unit_is_told_beforehand_and_heard_afterwards(ball, tables):
    two = tables[1]
    plan_heats(ball, heats=2)
    unplug(ball, two)
    for heat in (1, 2):
        two.unit.power_off()
        two.unit.power_on()
        ball.run(5)
        flow = two.unit.app.flow
        for choice in ("menu", f"heat {heat}", "yes"):
            flow.choose(flow.view.serial, choice)
            ball.run(1)
        play_out(two, Cy=1)
    two.unit.cable.plug()
    ball.settle()
    assert points(ball) == {"Bo": 150, "Cy": 50}
    start(ball)
    assert [referee_at(table).in_heat for table in tables] == [True, False]


def test_a_heat_is_played_by_radio(ball):
    ball.bridge()
    table = ball.table(1, cable=False)
    upload(ball, t1="Ed Al")
    plan_heats(ball)
    ball.air.loss = 0.2
    start(ball)
    play_out(table, Al=1)
    ball.settle()
    assert points(ball) == {"Ed": 75, "Al": 25}


def test_a_heat_is_played_on_a_phone(ball):
    upload(ball, t1="Ed Al")
    card = ball.evening.table_path(1)
    ball.post(ball.guest, card + "start")
    plan_heats(ball)
    start(ball)
    news = []
    for _ in range(4):
        ball.run(5)
        view = ball.answered(first_parts, ball.guest, card + "view")["view"]
        news.append(view["news"])
        assert ball.post(ball.guest, card + "choose", view=view["id"], choice="throw").is_success
    ball.run(5)
    assert news == ["Heat I: deal 10 each", "Heat I: 2 laps left"] + ["Heat I: last lap"] * 2
    assert sum(points(ball).values()) == 100


def test_a_void_after_the_heat_s_end_reopens_it_for_that_turn(ball, tables):
    first_heat(ball, tables)
    last = [row for row in ball.throws() if row["table_number"] == 2][-1]
    ball.do("void", action=last["id"], shown=1, reason="a cocked die")
    ball.settle()
    assert (contest(ball.event).awaited, "Bo" in points(ball)) == ([2], False)
    assert next_up(tables[1]) == "Cy"
    recorder_of(tables[1]).throw(VENUS, "keyed")
    ball.settle()
    assert (contest(ball.event).awaited, points(ball)["Bo"], points(ball)["Cy"]) == ([], 50, 50)


def test_a_heat_goes_on_through_restarts_and_a_takeover(ball, tables):
    one, spare = tables[0], ball.table(0)
    plan_heats(ball, laps=3)
    start(ball)
    turns(one, 2, Al=1, Jo=2)
    one.unit.power_off()
    one.unit.power_on()
    ball.start_logger()
    ball.settle()
    turns(one, 2, Al=1, Jo=2)
    ball.settle()
    dead = ball.journal(one)
    one.unit.power_off()
    ball.run(20)
    ball.do("take-over", journal=ball.journal(spare), dead=dead)
    ball.settle(spare)
    play_out(spare, Al=1, Jo=2)
    ball.settle(spare)
    assert [turns_had(ball)[name, 1] for name in ("Ed", "Al", "Jo")] == [3, 3, 3]
    assert points(ball) == {"Ed": HIGH, "Al": 50, "Jo": LOW}
    assert contest(ball.event).awaited == [2]


def test_a_heat_finished_on_a_unit_whose_spare_is_heard_late_is_in_doubt(ball, tables):
    (one, two), spare = tables, ball.table(0)
    plan_heats(ball)
    ball.settle()
    dead = ball.journal(one)
    one.unit.cable.unplug()
    ball.run(20)
    ball.do("take-over", journal=ball.journal(spare), dead=dead)
    ball.until(lambda: referee_at(spare).setup.table == 1)
    spare.unit.cable.unplug()  # before the laptop has its answer
    one.unit.cable.plug()
    ball.do("start-heat", heat=1)
    ball.settle(one, two)
    play_out(one, Al=1, Jo=2)
    play_out(two, Bo=1)
    ball.do("finish", minutes=0)
    ball.settle(one, two)
    assert "Not final" in shown(ball)["podium"]
    assert "a takeover is still pending at table 1" in ball.read("/desk")
    spare.unit.cable.plug()
    ball.settle()
    slip = contest(ball.event).stages[1][0]
    assert (slip.state, [other.note for other in slip.others]) == ("doubt", ["replaced"])


def test_a_table_that_was_silent_seats_the_finalists_before_it_begins_the_final(ball, tables):
    one, two = tables
    first_heat(ball, tables)
    unplug(ball, one)
    ball.do("name-finalists", table=1)
    start(ball, 2, two)
    upload(ball, t1="Ed Al Jo Di", t2="Bo Cy")  # which is the latest that the table has to hear
    one.unit.cable.plug()
    ball.until(lambda: referee_at(one).in_heat)
    assert sorted(game_at(one).players) == ["Bo", "Ed"]


def test_a_guest_scores_only_with_a_turn_in_half_of_the_laps(ball, tables):
    one, two = tables
    plan_heats(ball, laps=6)
    start(ball)
    turns(one, 3)
    turns(two, 2)
    ball.settle()
    upload(ball, t1="Ed Al", t2="Bo Cy Jo")  # Jo moves early on
    ball.settle()
    turns(one, 8, Al=1)
    ball.settle()
    upload(ball, t1="Ed Al Di", t2="Bo Cy Jo")  # Di arrives late
    ball.settle()
    play_out(one, Al=1, Di="venus")
    play_out(two, Bo=1, Cy=2)
    ball.settle()
    assert points(ball) == {"Ed": 75, "Al": 25, "Di": 0, "Jo": HIGH, "Bo": 50, "Cy": LOW}


def test_points_follow_a_guest_who_moves_between_heats(ball, tables):
    first_heat(ball, tables, heats=2)
    upload(ball, t1="Al Jo", t2="Bo Cy Ed")
    start(ball, 2)
    play_out(tables[0])
    play_out(tables[1], Bo=1, Cy=1)
    ball.settle()
    assert points(ball)["Ed"] == 2 * HIGH


def test_the_desk_asks_for_a_unit_with_other_firmware_to_be_prepared_again(ball, tables):
    first_heat(ball, tables)
    ball.station(tables[1]).hello.version = "1.1.0"
    ball.run(2)
    assert ball.read("/desk").count("Prepare it again") == 1


def test_the_scoreboard_works_the_points_out_only_when_they_may_change(ball, tables, monkeypatch):
    one, two = tables
    plan_heats(ball, laps=6)
    start(ball)
    monkeypatch.setattr(scoreboard, "contest", counting := Mock(wraps=contest))
    with ball.evening.open() as event:
        wall = scoreboard.Scoreboard(event)

        def after_turns(table, count, **pays):
            for _ in range(count):
                turns(table, 1, **pays)
                ball.settle()
                parts = wall.parts(ball.service.health, [])
            return words_of(parts["standings"])

        after_turns(one, 9, Al=1, Jo=3)
        assert counting.call_count == 1
        upload(ball, t1="Ed Al", t2="Bo Cy Jo")
        ball.settle()
        assert "Ed 83.3 II Al 50.0 III Jo 16.7" in after_turns(one, 6, Al=1)
        assert "Ed 83.3" in after_turns(two, 9)
        calls = counting.call_count
        assert "Ed 83.3" in after_turns(two, 3)
        assert counting.call_count == calls
        after_turns(two, 6)
        assert (points(ball)["Ed"], points(ball)["Al"]) == (75, 25)  # Jo now scores at table 2


def test_next_year_s_ball_copies_the_plan_and_none_of_the_play(ball, tables, tmp_path):
    first_heat(ball, tables)
    with Event.open(tmp_path / "next.db", create=True) as new:
        society.copy_settings(ball.event, new)
        copied = programme.stored(new)
    assert (copied.heats, copied.called) == (programme.stored(ball.event).heats, 0)


def test_verify_notices_turns_that_differ_from_the_records(ball):
    table = ball.table(1, seats=2)
    plan_heats(ball)
    start(ball)
    play_out(table)
    ball.settle()
    ball.event.db.execute("UPDATE games SET heat = json_replace(heat, '$[3][0]', 0)")
    assert "differs from the replay" in ball.faults[0]


def test_the_bell_ends_a_lap_that_waits_for_a_guest_at_the_bar(ball, tables):
    plan_heats(ball, laps=6)
    start(ball)
    turns(tables[1], 3, Cy=1)
    recorder_of(tables[1]).set_away(game_at(tables[1]).turn, True)
    ball.do("ring-bell", heat=1)
    ball.settle()
    assert points(ball) == {"Bo": 75, "Cy": 25}


def test_the_finish_rings_the_bell_when_it_comes_so_that_turns_stay_equal(ball, tables):
    plan_heats(ball, laps=60)
    start(ball)
    turns(tables[0], 2)
    ball.do("finish", minutes=1)
    ball.settle()
    assert referee_at(tables[0]).laps.left == 60
    ball.run(90)
    ball.settle()
    play_out(tables[0])
    ball.settle()
    assert list(turns_had(ball).values()) == [1, 1, 1]


def test_a_spare_does_not_play_again_a_heat_that_its_table_has_finished(ball, tables):
    spare = ball.table(0)
    first_heat(ball, tables)
    tables[0].unit.power_off()
    ball.run(20)
    ball.do("renumber", journal=ball.journal(spare), table=1)
    ball.settle(spare)
    assert (referee_at(spare).setup.table, referee_at(spare).in_heat) == (1, False)
    assert (len(rows(ball, "heats")), points(ball)["Ed"]) == (5, HIGH)
