"""The final: who gets its chairs, and its way to the podium."""

import re

import pytest

from fritillus_host.event import programme
from fritillus_host.results import export
from fritillus_host.results.contest import contest
from fritillus_host.results.report import report_html
from tests.support.dictated import PAY_4, guest, upload
from tests.support.heats import (
    HIGH,
    LOW,
    finalists,
    first_heat,
    next_up,
    plan_heats,
    play_out,
    points,
    rows,
    shown,
    slip,
    start,
    turns,
    type_slip,
    unplug,
)
from tests.support.pages import words_of
from tests.support.probes import game_at, recorder_of, referee_at


def test_a_ball_goes_through_a_heat_and_a_final_to_the_podium(ball, tables):
    one, two = tables
    recorder_of(one).throw(PAY_4, "keyed")  # free play, which gives no points
    first_heat(ball, tables)
    assert points(ball) == {"Ed": HIGH, "Bo": 75, "Al": 50, "Cy": 25, "Jo": LOW}
    assert shown(ball)["standings"].startswith("After heat I I Ed 83.3 II Bo 75.0")
    assert "finalists first" in ball.do("start-heat", heat=2)

    ball.do("name-finalists", table=2)
    ball.settle()
    assert shown(ball)["final"].startswith("The finalists Come to table II Ed from table I Bo")
    page = ball.read("/standings", ball.guest)
    assert "Ed Table I · in the final: go to table II" in page
    assert "Al Table I · not in the final" in page

    start(ball, 2)
    assert not referee_at(one).in_heat
    assert "Heat I Augustus (begun)" in ball.read("/desk/ask/programme")
    thrower = next_up(two)
    turns(two, 1, Ed=3, Bo=3)
    ball.settle()
    assert f"2 laps left 3 pot 1 2 4 4 Dog and two sixes {thrower} pays 3" in shown(ball)["final"]
    play_out(two, Ed=3, Bo="venus")
    ball.settle()
    parts = shown(ball)
    assert "final" not in parts
    assert parts["podium"].startswith("The laurels of the evening By the final Bo I")
    assert "Bo won" in ball.read("/desk")

    heats = rows(ball, "heats")
    assert heats[0] == {
        "heat": 1, "table": 1, "name": "Ed", "turns": 2, "result": 0, "points": 83.33,
        "source": "unit",
    }  # fmt: skip
    assert [(row["heat"], row["name"], row["points"]) for row in heats[5:]] == [
        ("final", "Ed", None),
        ("final", "Bo", None),
    ]
    ranked = [row for row in rows(ball, "standings") if row["ranking"] == "points"]
    assert {row["name"]: row["points"] for row in ranked} == {
        r["name"]: r["points"] for r in heats[:5]
    }
    report = words_of(report_html(ball.event))
    assert "The winners I Bo" in report
    assert "1 Ed 1 83.3 83.3 2 Bo 2 75.0 75.0" in report
    certificates = ball.read("/desk/papers/certificates")
    assert re.search(r"Bo has taken I First place I with \+\d+ in the final", certificates)
    assert "Ed has taken II Second place II in the final" in certificates
    assert ";83,33;" in "".join(export.lines(ball.event, "csv", "heats", ";"))


def test_records_that_come_after_the_finalists_are_named_change_no_chair(ball, tables):
    one, two = tables
    plan_heats(ball)
    start(ball)
    unplug(ball, two)
    play_out(one, Al=1, Jo=2)
    play_out(two, Cy=1)
    ball.settle(one)
    assert "Go on without them" in ball.read("/desk/ask/final")
    ball.do("name-finalists", table=1, without="2")
    two.unit.cable.plug()
    ball.settle()
    assert ("Bo" in points(ball), "table 2 is in doubt" in ball.read("/desk")) == (False, True)
    ball.do("take-other-play", stage=1, table=2, other=slip(ball, 2).others[0].id)
    assert points(ball)["Bo"] > points(ball)["Al"]
    assert finalists(ball) == ["Ed", "Al"]


def test_all_who_tie_at_the_cut_go_through(ball, tables):
    plan_heats(ball)
    start(ball)
    play_out(tables[0], Al=1, Jo=1)
    play_out(tables[1])
    ball.settle()
    ball.do("name-finalists", table=1)
    assert (sorted(finalists(ball)), "A lot" in ball.read("/desk")) == (["Bo", "Cy", "Ed"], False)


def test_beyond_twelve_a_tie_goes_to_a_recorded_lot(ball):
    upload(ball, t1="A B C D E F G", t2="H I J K L M N")
    plan_heats(ball)
    start(ball)
    type_slip(ball, 1, **dict.fromkeys("ABCDEFG", 10))
    type_slip(ball, 2, **dict.fromkeys("HIJKLMN", 10))
    ball.do("name-finalists", table=1)
    names = contest(ball.event).names
    drawn = [names.person(one).name for one in programme.stored(ball.event).cut.drawn]
    ball.start_logger()
    assert (len(drawn), finalists(ball)) == (14, drawn[:12])
    assert f"A lot settled the tie for the last chair, in this order: {drawn[0]}," in ball.read(
        "/desk"
    )


def test_an_absent_finalist_s_chair_goes_to_the_next_and_a_tie_plays_on(ball, tables):
    first_heat(ball, tables)
    ball.do("name-finalists", table=1)
    assert ball.do("absent-finalist", guest=guest(ball, "Ed").id) == "The chair goes to Al."
    start(ball, 2)
    turns(tables[0], 4)
    assert "A tie: one more lap" in shown(ball)["final"]
    assert "has begun" in ball.do("absent-finalist", guest=guest(ball, "Al").id)
    play_out(tables[0], Bo=1)
    ball.settle()
    assert [one.name for one in contest(ball.event).final] == ["Al", "Bo"]


def test_guests_whom_no_plan_names_reach_the_final_by_their_seats(ball):
    tables = ball.table(1, seats=2), ball.table(2, seats=2)
    plan_heats(ball)
    start(ball)
    for table in tables:
        play_out(table, **{"Seat I": 1})
    ball.settle()
    ball.do("name-finalists", table=1)
    start(ball, 2)
    play_out(tables[0], **{"T1 II": 1})
    ball.settle()
    assert [one.name for one in contest(ball.event).final] == [
        "Table 2, Seat II",
        "Table 1, Seat II",
    ]


def test_discarding_the_programme_gives_the_final_s_table_its_own_guests_back(ball, tables):
    first_heat(ball, tables)
    assert "discard the programme" in ball.do("open-ball")
    ball.do("name-finalists", table=1)
    start(ball, 2)
    ball.do("discard-programme")
    ball.settle()
    assert [player[2] for player in referee_at(tables[0]).players] == ["Ed", "Al", "Jo"]
    assert shown(ball)["standings"].startswith("Counters won")


def call_final(ball, table=1):
    ball.do("name-finalists", table=table)
    ball.settle()
    start(ball, 2)


def podium(ball):
    ball.settle()
    return [one.name for one in contest(ball.event).final]


def test_a_finalist_does_not_inherit_the_heat_of_an_unnamed_chair_or_its_absence(ball, tables):
    one, two = tables
    recorder_of(two).join()
    plan_heats(ball, chairs=3)
    start(ball)
    play_out(one, Jo=1)
    play_out(two, **{"Seat III": 3, "Cy": 2})
    recorder_of(two).set_away(2, True)
    ball.settle()
    before = points(ball)
    call_final(ball, 2)
    assert (points(ball), referee_at(two).setup.away) == (before, [])


def test_a_heat_of_an_older_plan_is_not_taken_for_the_final(ball, tables):
    plan_heats(ball, heats=2)
    unplug(ball, tables[1])
    ball.do(
        "plan-heats",
        **{"game-1": "tali", "minutes-1": 1, "game-final": "tali", "minutes-final": 1},
        chairs=2,
    )
    for heat in (1, 2):
        recorder_of(tables[1]).new_game(heat)
        play_out(tables[1], Bo=1)
    tables[1].unit.cable.plug()
    assert (podium(ball), points(ball)) == ([], {"Cy": 75, "Bo": 25})


def test_nobody_else_plays_in_the_final_and_no_bell_comes_before_it(ball, tables):
    first_heat(ball, tables)
    ball.do("name-finalists", table=1)
    ball.settle()
    recorder_of(tables[0]).join()
    start(ball, 2)
    assert "Nobody has thrown" in ball.do("ring-bell", heat=2)
    with pytest.raises(Exception, match="nobody joins the final"):
        recorder_of(tables[0]).join()
    play_out(tables[0], Ed=1)
    assert podium(ball) == ["Bo", "Ed"]


def test_the_last_finalist_left_wins(ball, tables):
    first_heat(ball, tables)
    call_final(ball)
    stays = next_up(tables[0])
    turns(tables[0], 1)
    recorder_of(tables[0]).leave(game_at(tables[0]).turn)
    assert podium(ball) == [stays]


def test_the_final_can_be_moved_until_its_first_throw(ball, tables):
    first_heat(ball, tables)
    call_final(ball)
    ball.do("move-final", table=2)
    ball.settle()
    assert [referee_at(table).in_heat for table in tables] == [False, True]
    play_out(tables[1], Ed=1)
    assert podium(ball) == ["Bo", "Ed"]


def test_a_winner_who_is_named_afterwards_is_crowned_by_name(ball):
    tables = ball.table(1, seats=2), ball.table(2, seats=2)
    plan_heats(ball)
    start(ball)
    for table in tables:
        play_out(table, **{"Seat I": 1})
    ball.settle()
    call_final(ball)
    play_out(tables[0], **{"T1 II": 1})
    ball.settle()
    upload(ball, t1="Ed Al", t2="Bo Cy")
    assert podium(ball) == ["Cy", "Al"]
