"""Semi-finals: one more stage, with a cut before it and another after."""

from random import Random

import pytest

from fritillus import catalogue
from fritillus.games._heat import in_heat
from fritillus.play.programme import terms, upcoming
from fritillus_host.results.contest import contest
from fritillus_host.results.report import report_html
from fritillus_host.rules import players
from tests.support.dictated import guest, upload
from tests.support.heats import (
    choose,
    finalists,
    first_heat,
    plan_heats,
    play_out,
    points,
    rows,
    shown,
    start,
    turns,
    type_slip,
)
from tests.support.pages import words_of
from tests.support.probes import recorder_of, referee_at, view_at

SEMI = -1


def seated(table):
    return [one[1] for one in referee_at(table).setup.guests if one]


def called(ball):
    so_far = contest(ball.event)
    seating = so_far.programme.cut.seating(so_far.names)
    return {table: [one.name for one in people] for table, people in seating.items()}


@pytest.fixture
def semis(ball, tables):
    """Ed, Al and Jo are at table 1, and Bo and Cy at table 2, as it happens."""
    first_heat(ball, tables, semi_finals=True)
    assert upcoming(referee_at(tables[0]).setup) == 0
    assert "semi-finalists first" in ball.do("start-heat", heat=2)
    assert "Choose 2 tables" in ball.do("name-finalists", table="2, 2")
    ball.do("name-finalists", table="2, 1")
    ball.settle()
    return tables


def test_guests_are_dealt_by_points_and_each_table_sends_its_winner(ball, semis):
    one, two = semis
    before = points(ball)
    assert (seated(two), seated(one)) == (["Ed", "Al", "Jo"], ["Bo", "Cy"])
    assert "Come to table II Ed Al Jo Come to table I Bo Cy" in shown(ball)["final"]
    assert "Bo Table II · in the semi-finals: go to table I" in ball.read("/standings", ball.guest)
    assert view_at(one).lines == [
        "Lend us this table; you get it back.",
        "Ed, Al, Jo: to table 2",
        "Bo, Cy: to table 1",
    ]
    assert "Name the finalists first" in ball.do("start-heat", heat=3)
    start(ball, 2)
    assert view_at(one).news == "Semi-final: deal 10 each"
    turns(one, 4)
    assert referee_at(one).in_heat  # a tie for first plays on
    play_out(one, Bo=1)
    ball.settle()
    assert "still await table 2" in ball.do("name-finalists", table=1)
    play_out(two, Ed=2, Al=1)
    ball.settle()
    assert shown(ball)[f"table-2-{ball.journal(two)}"] == "II Semi-final Jo wins"
    assert "The semi-finals are over" in ball.read("/desk/programme?stage=-1")
    ball.do("name-finalists", table=1)
    ball.settle()
    assert (seated(one), seated(two)) == (["Cy", "Jo"], ["Bo", "Cy"])
    assert view_at(two).lines == ["Cy, Jo: to table 1"]
    start(ball, 3)
    play_out(one, Cy=1)
    ball.settle()
    assert "By the final Jo" in shown(ball)["podium"]
    assert "The last throw" in shown(ball)["last-throw"]
    assert points(ball) == before
    assert [row["points"] for row in rows(ball, "heats") if row["heat"] == "semi-final"] == [
        None
    ] * 5
    assert "The semi-finals Each table sent" in words_of(report_html(ball.event))
    ball.run(4)
    assert choose(ball, one, "rematch")
    ball.settle()
    assert seated(one) == ["Ed", "Al", "Jo"]


def test_a_winner_who_has_gone_home_is_replaced_by_that_table_s_runner_up(ball, semis):
    start(ball, 2)
    play_out(semis[0], Bo=1)
    play_out(semis[1], Ed=2, Al=1)
    ball.settle()
    ball.do("name-finalists", table=1)
    assert ball.do("absent-finalist", guest=guest(ball, "Jo").id) == "The chair goes to Al."
    assert "changes who is due in the final" in type_slip(ball, 1, SEMI, "", "Misread", Bo=9, Cy=1)
    ball.do("name-finalists-again")
    assert finalists(ball) == ["Bo", "Al"]


def test_semi_finalists_who_are_named_again_keep_their_tables(ball):
    guests = {
        table: [f"{name}{table}" for name in ("Ed", "Al", "Jo", "Bo", "Cy")] for table in "abc"
    }
    upload(ball, **{f"t{at}": " ".join(names) for at, names in enumerate(guests.values(), 1)})
    plan_heats(ball, semi_finals=True)
    start(ball)
    for table, names in enumerate(guests.values(), 1):
        type_slip(ball, table, **dict(zip(names, range(12, 7, -1), strict=True)))
    ball.do("name-finalists", table="1, 2")
    before = called(ball)
    type_slip(ball, 1, reason="Upside down", **dict(zip(guests["a"], range(8, 13), strict=True)))
    ball.do("name-finalists-again")
    moved = [set(before[table]) ^ set(names) for table, names in called(ball).items()]
    assert sorted(moved, key=len) == [set(), {"Eda", "Cya"}]


def test_one_who_leaves_a_semi_final_is_passed_over(ball, semis):
    start(ball, 2)
    play_out(semis[0], Bo=1)
    turns(semis[1], 3, Al=1, Jo=2)
    recorder_of(semis[1]).leave(0)
    play_out(semis[1], Al=1, Jo=2)
    ball.settle()
    assert "gone home: Ed" in ball.do("name-finalists", table=1)
    assert finalists(ball) == ["Al", "Cy"]


def test_the_last_heat_s_winners_go_through_whatever_their_points(ball):
    upload(ball, **{f"t{at}": " ".join(f"{name}{at}" for name in "ABCDEF") for at in range(1, 5)})
    plan_heats(ball, heats=3, semi_finals=True)
    for heat in (1, 2, 3):
        start(ball, heat)
        for at in range(1, 5):
            ends = {f"{name}{at}": 9 - place for place, name in enumerate("ABCDEF")}
            type_slip(ball, at, heat, **ends | ({f"F{at}": 20} if heat == 3 else {}))
    ball.do("name-finalists", table="3 4")
    through = sorted(name for names in called(ball).values() for name in names)
    assert through == [f"{name}{at}" for name in "ABF" for at in range(1, 5)]
    assert [[name[0] for name in names] for names in called(ball).values()] == [list("AABBFF")] * 2
    start(ball, 4)
    tied = dict.fromkeys(called(ball)[3], 10)
    assert "First place is tied" in type_slip(ball, 3, SEMI, **tied)


def test_a_file_that_has_lost_its_programme_takes_the_semi_finals_up_again(ball, semis):
    start(ball, 2)
    play_out(semis[0], Bo=1)
    play_out(semis[1], Ed=2, Al=1)
    ball.settle()
    lost = contest(ball.event).programme
    with ball.evening.changing() as event:
        event.set("programme", None)
    ball.do("count-unknown", programme=lost.id)
    ball.do("name-finalists", table=1)
    assert finalists(ball) == ["Cy", "Jo"]


def test_twelve_tables_are_offered_semi_finals_and_a_purse_that_lasts(ball):
    upload(ball, **{f"t{at}": " ".join(f"{name}{at}" for name in "ABCDEF") for at in range(1, 13)})
    assert "Three heats of Augustus, semi-finals and a final" in ball.read("/desk/programme")
    assert "3 heats, semi-finals and a final" in ball.do("plan-heats")
    planned = contest(ball.event).programme
    told = type("Setup", (), {"programme": planned.for_tables()})
    name, options, heat = terms(told, 1)
    purse, page = options["counters"], ball.read("/desk/programme")
    assert f"deal again. Buy more if they may be eaten. {72 * purse:,}" in page
    assert "Four-sided dice 4 a table. A unit or a phone can throw for you instead. 48" in page
    card = ball.read("/desk/papers/cards?table=1")
    assert all(words in card for words in (f"Deal {purse} counters", "after 3 more", "Suetonius"))

    rng, emptied = Random("another seed"), 0
    for _ in range(1000):
        game, empty = in_heat(catalogue.load(name), heat)(["?"] * 6, options), set()
        while game.turn is not None:
            game.apply(players.act(game, rng))
            empty |= {seat for seat, held in enumerate(game.purses) if held <= 0}
        emptied += len(empty)
    assert (emptied < 60, purse <= 25) == (True, True)
