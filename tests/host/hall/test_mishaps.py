"""Ordinary mishaps that must not give the wrong points or crown the wrong guest."""

import shutil

import pytest

from fritillus_host.event import seats
from fritillus_host.results.contest import contest
from tests.support.dictated import VENUS, guest, upload
from tests.support.heats import (
    HIGH,
    LOW,
    choose,
    finalists,
    first_heat,
    last_throw,
    next_up,
    plan_heats,
    play_out,
    points,
    rows,
    shown,
    slip,
    start,
    turns,
    turns_had,
    type_slip,
    unplug,
)
from tests.support.probes import game_at, recorder_of, referee_at, view_at

FINAL = 0


def stand_in(ball, dead, number=1):
    dead.unit.power_off()
    ball.run(20)
    card = ball.evening.table_path(number)
    assert "Use this phone instead" in ball.read(card, ball.guest)
    assert ball.post(ball.guest, card + "start", instead=1).is_success
    return card


def tap_out(ball, card):
    taps = 1
    while "is over" not in ball.tap(card)["news"]:
        taps += 1
    ball.run(2)
    return taps


def to_the_final(ball, tables, **plan):
    """Ed and Bo, at table 1."""
    first_heat(ball, tables, **plan)
    ball.do("name-finalists", table=1)
    ball.settle()
    start(ball, 2)


def winners(ball):
    ball.run(5)
    return [one.name for one in contest(ball.event).final if one.place == 1]


def void(ball, throw):
    return ball.do("void", action=throw["id"], shown=99, reason="A cocked die")


def test_a_phone_goes_on_from_a_dead_unit_s_last_throw_in_that_same_step(ball, tables):
    plan_heats(ball, laps=17)
    start(ball)
    turns(tables[0], 36, Al=1)
    ball.settle()
    card = stand_in(ball, tables[0])
    assert ball.view(card)["news"] == "Heat I: 5 laps left"
    assert tap_out(ball, card) == 15
    assert [turns_had(ball)[name, 1] for name in ("Ed", "Al", "Jo")] == [17, 17, 17]
    assert (slip(ball, 1).state, rows(ball, "heats")[0]["source"]) == ("in", "phone")


def test_a_phone_that_stands_in_keeps_the_final_s_leader_ahead(ball, tables):
    to_the_final(ball, tables, laps=17)
    turns(tables[0], 32, Ed=3)
    ball.settle()
    assert tap_out(ball, stand_in(ball, tables[0])) == 2
    ed = next(row for row in rows(ball, "heats") if (row["heat"], row["name"]) == ("final", "Ed"))
    on_the_phone = [row["faces"] for row in rows(ball) if row["table"] == 1][-2:]
    venus = any(len(set(faces)) == 4 for faces in on_the_phone)
    assert ed["turns"] == 17
    assert venus or winners(ball) == ["Bo"]


def test_a_phone_does_not_play_a_finished_heat_again(ball, tables):
    first_heat(ball, tables, heats=2)
    card = stand_in(ball, tables[0])
    assert ball.view(card)["news"] == "Heat I is over"
    ball.tap(card, "rematch"), ball.tap(card)
    assert ([row["name"] for row in rows(ball, "heats")].count("Ed"), points(ball)["Ed"]) == (
        1,
        HIGH,
    )
    start(ball, 2, tables[1])
    assert ball.view(card)["news"] == "Heat II: deal 10 each"


def test_a_dead_unit_that_comes_back_is_a_spare_and_nothing_awaits_it(ball, tables):
    plan_heats(ball, laps=3)
    start(ball)
    turns(tables[0], 4)
    play_out(tables[1])
    ball.settle()
    tap_out(ball, stand_in(ball, tables[0]))
    tables[0].unit.power_on()
    ball.settle()
    assert (referee_at(tables[0]).setup.table, contest(ball.event).awaited) == (0, [])
    details = ball.read("/desk/table/1")
    assert (details.count("Its phone was heard"), details.count("Its unit")) == (1, 0)


def test_a_replaced_unit_that_had_finished_the_heat_puts_both_results_to_the_desk(ball, tables):
    one = tables[0]
    plan_heats(ball, heats=2, laps=3)
    start(ball)
    turns(one, 3)
    ball.settle()
    unplug(ball, one)
    play_out(one, Ed=3, Al=3)
    recorder_of(one).new_game()
    turns(one, 2, Ed=3, Al=3, Jo=3)
    tap_out(ball, stand_in(ball, one))
    before, counters = points(ball), ball.evening.standings()
    one.unit.power_on(), one.unit.cable.plug()
    ball.settle()
    assert (points(ball), ball.evening.standings(), slip(ball, 1).state) == (
        before,
        counters,
        "doubt",
    )
    assert "had finished this stage, with 3 laps: Ed \N{MINUS SIGN}6" in ball.read(
        "/desk/programme"
    )
    assert sorted(line.first for line in slip(ball, 1).others[0].lines) == [1, 2, 3]
    ball.do("take-other-play", stage=1, table=1, other=slip(ball, 1).others[0].id)
    assert (slip(ball, 1).state, points(ball)["Jo"]) == ("in", HIGH)


def test_a_replaced_unit_that_threw_no_more_raises_no_doubt_about_a_corrected_game(ball, tables):
    dead, spare = tables[0], ball.table(0)
    first_heat(ball, tables, heats=2)
    journal = ball.journal(dead)
    dead.unit.power_off()
    ball.run(20)
    ball.do("take-over", journal=ball.journal(spare), dead=journal)
    ball.settle(spare)
    move = {"giver": 0, "taker": 2, "counters": 5, "reason": "Misread"}
    ball.do("adjust", journal=ball.journal(spare), game=referee_at(spare).start["id"], **move)
    ball.settle(spare)
    dead.unit.power_on()
    ball.settle()
    assert (slip(ball, 1).state, points(ball)["Jo"]) == ("in", HIGH)


def test_a_phone_that_a_spare_replaced_is_its_table_again_once_the_spare_has_gone(ball):
    upload(ball, t1="Ed Al Jo")
    spare, card = ball.table(0), ball.evening.table_path(1)
    ball.post(ball.guest, card + "start")
    ball.run(8)
    ball.tap(card)
    ball.do("stop-phone", table=1)
    ball.run(20)
    for table in (1, 2):
        ball.do("renumber", journal=ball.journal(spare), table=table)
        ball.settle()
    ball.post(ball.guest, card + "start")
    ball.run(8)
    ball.tap(card)
    ball.run(2)
    assert [unit.table for unit in ball.evening.units] == [1, 2]
    assert [row["table_number"] for row in ball.throws()] == [1, 1]


def test_a_new_unit_with_a_dead_one_s_number_does_not_begin_the_heat_again(ball, tables):
    plan_heats(ball, laps=3)
    start(ball)
    turns(tables[0], 4, Al=1)
    ball.settle()
    dead = ball.journal(tables[0])
    tables[0].unit.power_off()
    new = ball.table(1)
    ball.run(20)
    assert not referee_at(new).in_heat
    turns(new, 1)
    ball.run(3)
    assert "Take over the game" in ball.read("/desk")
    ball.do("take-over", journal=ball.journal(new), dead=dead)
    ball.settle(new)
    play_out(new, Al=1)
    ball.settle(new)
    assert (turns_had(ball)["Al", 1], points(ball)["Al"]) == (3, LOW)


def test_a_finish_that_is_called_off_leaves_the_final_its_laps(ball, tables):
    to_the_final(ball, tables, laps=5)
    ball.do("finish", minutes=10)
    ball.settle()
    ball.do("play-on")
    ball.settle()
    play_out(tables[0], Ed=1)
    ball.settle()
    assert turns_had(ball, FINAL) == {("Ed", 1): 5, ("Bo", 1): 5}


@pytest.mark.parametrize("thrown", [1, 3])
def test_finishing_now_lets_the_final_complete_its_lap(ball, tables, thrown):
    to_the_final(ball, tables, laps=5)
    turns(tables[0], thrown, Ed=3, Bo=1)
    ball.settle()
    ball.do("finish", minutes=0)
    ball.run(30)
    assert "podium" not in shown(ball)
    play_out(tables[0], Ed=3, Bo=1)
    assert winners(ball) == ["Bo"]
    assert set(turns_had(ball, FINAL).values()) == {(thrown + 1) // 2}
    assert "Not final" not in shown(ball)["podium"]
    assert {row["set_aside"] for row in rows(ball)} == {""}
    assert "gap" not in {row["cause"] for row in rows(ball, "counters")}


def test_a_final_that_nobody_has_thrown_in_is_scratched_and_not_stopped(ball, tables):
    to_the_final(ball, tables)
    game = {"journal": ball.journal(tables[0]), "game": referee_at(tables[0]).start["id"]}
    assert "scratch its slip" in ball.do("stop-game", **game)
    assert "being played" not in ball.read("/desk")
    ball.do("scratch-slip", stage=FINAL, table=1)
    ball.settle()
    assert not referee_at(tables[0]).in_heat
    assert "By points in the heats Ed" in shown(ball)["podium"]
    assert "Not final" not in shown(ball)["podium"]


def test_a_stage_that_is_stopped_is_in_doubt_until_it_is_accepted(ball, tables):
    to_the_final(ball, tables, laps=5)
    turns(tables[0], 8, Ed=1)
    ball.settle()
    ball.do("stop-game", journal=ball.journal(tables[0]), game=referee_at(tables[0]).start["id"])
    ball.settle()
    assert (winners(ball), "stopped before its end" in ball.read("/desk/programme")) == ([], True)
    assert "checking the result" in shown(ball)["final"]
    ball.do("accept-slip", stage=FINAL, table=1)
    assert winners(ball) == ["Bo"]


def test_guests_cannot_change_the_dice_in_a_heat_unless_the_noise_has_failed(ball, tables):
    one = tables[0]
    plan_heats(ball)
    start(ball)
    assert not choose(ball, one, "menu", "sources")
    one.unit.app.core.conditions.trouble("dice")
    assert choose(ball, one, "back", "throw", "menu", "sources", "source keyed")
    play_out(one)
    ball.settle()
    assert "dice generator has stuck" in ball.read("/desk")
    assert "changed between generated and real dice" in ball.read("/desk/programme")


def test_undo_ends_with_the_stage(ball, tables):
    to_the_final(ball, tables)
    turns(tables[0], 1)
    assert recorder_of(tables[0]).can_undo
    play_out(tables[0], Ed=1)
    assert choose(ball, tables[0], "menu")
    assert not choose(ball, tables[0], "undo")


def test_in_a_stage_the_table_asks_by_name_before_a_guest_goes_to_the_bar(ball, tables):
    plan_heats(ball)
    start(ball)
    assert choose(ball, tables[0], "menu", "guests", "guest 1", "bar 1")
    assert "Al misses every turn" in " ".join(view_at(tables[0]).lines)
    assert referee_at(tables[0]).setup.away == []
    assert choose(ball, tables[0], "yes")
    assert referee_at(tables[0]).setup.away == [1]


def test_the_final_s_last_throw_can_be_voided_after_one_press(ball, tables):
    one = tables[0]
    to_the_final(ball, tables)
    turns(one, 3, Ed=1, Bo=1)
    last = next_up(one)
    turns(one, 1, Ed=3, Bo=3)
    ball.run(4)
    assert choose(ball, one, "rematch")
    ball.settle()
    assert winners(ball) != [last]
    game = {"journal": ball.journal(one), "game": referee_at(one).start["id"]}
    assert "amend its slip" in ball.do("adjust", giver=0, taker=1, counters=1, reason="x", **game)
    assert "Sent" in void(ball, last_throw(ball, 1))
    ball.settle()
    assert (next_up(one), "podium" in shown(ball)) == (last, False)
    one.unit.power_off(), one.unit.power_on()
    recorder_of(one).throw(VENUS, "keyed")
    ball.settle()
    assert winners(ball) == [last]
    assert "gap" not in {row["cause"] for row in rows(ball, "counters")}


def test_a_heat_that_is_voided_to_its_start_after_the_ball_s_end_verifies(ball, tables):
    first_heat(ball, tables, heats=2)
    start(ball, 2)
    ball.do("finish", minutes=0)
    ball.settle()
    first = ball.event.scalar(
        "SELECT min(actions.id) FROM actions JOIN games ON games.id = actions.game"
        " WHERE table_number = 2"
    )
    assert "Sent" in void(ball, {"id": first})
    ball.settle()
    ball.run(5)
    assert (referee_at(tables[1]).game, ball.faults) == (None, [])


def test_a_void_reopens_a_heat_until_the_next_has_a_throw_and_then_it_is_amended(ball, tables):
    two = tables[1]
    first_heat(ball, tables, heats=2)
    start(ball, 2)
    thrown = last_throw(ball, 2)
    void(ball, thrown)
    ball.settle()
    assert (referee_at(two).laps.number, slip(ball, 2).state) == (1, "playing")
    turns(two, 1, Cy=1)
    ball.settle()
    assert (referee_at(two).laps.number, slip(ball, 2).state) == (2, "in")
    thrown = last_throw(ball, 2)
    turns(two, 1)
    ball.settle()
    assert "Amend its slip instead" in void(ball, thrown)
    question = ball.read(f"/desk/ask/void?action={thrown['id']}")
    assert "Heat I, table 2" in question
    assert "Its last throw" in question
    assert "reason" in type_slip(ball, 2, Bo=8, Cy=12)
    type_slip(ball, 2, Bo=8, Cy=12, pot=0, reason="The dice were misread")
    assert (points(ball)["Cy"], rows(ball, "heats")[3]["source"]) == (75, "desk")
    assert "amended : The dice were misread" in ball.read("/desk/ask/slip?stage=1&table=2")
    ball.do("unopen-ball")
    assert slip(ball, 2).state == "in"


@pytest.mark.parametrize("back", [False, True], ids=["still dead", "back as a spare"])
def test_a_heat_that_a_replaced_unit_played_is_amended_and_not_voided(ball, tables, back):
    one = tables[0]
    first_heat(ball, tables, heats=2)
    start(ball, 2)
    thrown, before = last_throw(ball, 1), points(ball)
    stand_in(ball, one)
    if back:
        one.unit.power_on()
        ball.settle()
    assert "changed hands since that throw. Amend its slip instead" in void(ball, thrown)
    assert "Its last throw" in ball.read(f"/desk/ask/void?action={thrown['id']}")
    assert (points(ball), slip(ball, 1).state) == (before, "in")


def test_no_void_ends_a_heat_before_a_guest_who_is_in_it_had_joined(ball, tables):
    two = tables[1]
    plan_heats(ball, last_word=True)
    start(ball)
    turns(two, 5, Cy=1)
    ball.do("ring-bell", heat=1)
    ball.settle()
    recorder_of(two).join()
    ball.run(2)
    assert len(game_at(two).players) == 3
    assert "before a guest joined it. Amend its slip instead" in void(ball, last_throw(ball, 2))
    ball.settle()
    play_out(two)
    ball.settle()
    assert (slip(ball, 2).state, ball.faults) == ("in", [])


@pytest.mark.parametrize(
    ("answer", "called"),
    [("name-finalists-again", ["Jo", "Bo"]), ("let-finalists-stand", ["Ed", "Bo"])],
)
def test_a_change_after_the_cut_is_put_to_the_organiser(ball, tables, answer, called):
    first_heat(ball, tables)
    ball.do("name-finalists", table=2)
    assert "Amend its slip instead" in void(ball, last_throw(ball, 1))
    game = {"journal": ball.journal(tables[0]), "game": referee_at(tables[0]).start["id"]}
    assert "Sent" in ball.do(
        "adjust", giver=-1, taker=2, counters=6, reason="A Venus was missed", **game
    )
    ball.settle()
    assert "Now due in the final: Jo . No longer due: Ed ." in ball.read("/desk")
    assert "standings have changed" in ball.do("start-heat", heat=2)
    ball.do(answer)
    start(ball, 2)
    assert game_at(tables[1]).players == finalists(ball) == called
    play_out(tables[1], Bo=1)
    ball.settle()
    assert ("Jo would have gone through" in ball.read("/desk/papers/report")) == ("Ed" in called)


def test_a_table_that_misses_a_heat_stays_awaited(ball, tables):
    plan_heats(ball)
    unplug(ball, tables[1])
    start(ball, 1, tables[0])
    play_out(tables[0])
    ball.do("ring-bell", heat=1)
    tables[1].unit.cable.plug()
    ball.settle()
    ball.do("finish", minutes=0)
    assert "table 2 is awaited. Wait, type in or scratch its slip" in ball.read("/desk")
    assert "Not final" in shown(ball)["podium"]
    ball.do("scratch-slip", stage=1, table=2)
    assert "Not final" not in shown(ball)["podium"]
    assert "Heat I was scratched at table II" in ball.read("/standings")


@pytest.mark.parametrize("throws", [1, 4])
def test_a_heat_that_was_tried_before_the_ball_is_played_when_it_is_called(ball, tables, throws):
    two = tables[1]
    plan_heats(ball)
    unplug(ball, two)
    assert choose(ball, two, "menu", "heat 1", "yes")
    turns(two, throws, Bo=3)
    two.unit.cable.plug()
    ball.settle()
    ball.do("open-ball")
    ball.settle()
    start(ball)
    assert slip(ball, 2).state == "awaited"
    play_out(two, Cy=1)
    ball.settle()
    assert (points(ball)["Bo"], slip(ball, 2).state) == (75, "in")


def test_the_desk_starts_heats_in_order_whatever_a_table_has_played_ahead(ball, tables):
    one, two = tables
    first_heat(ball, tables, heats=3)
    unplug(ball, two)
    for heat in (2, 3):
        assert choose(ball, two, "menu", f"heat {heat}", "yes")
        play_out(two, Cy=1)
    two.unit.cable.plug()
    ball.settle()
    desk = ball.read("/desk")
    assert ("Start heat II " in desk, "Start heat III" in desk) == (True, False)
    assert "Heat II comes first" in ball.do("start-heat", heat=3)
    assert "still await table 1" in ball.do("name-finalists", table=1, without="1")
    for heat in (2, 3):
        start(ball, heat)
        assert not referee_at(two).in_heat
        play_out(one, Al=1, Jo=2)
    ball.settle()
    assert (points(ball)["Ed"], points(ball)["Bo"]) == (3 * HIGH, 3 * 75)


@pytest.mark.parametrize("named_after", [0, 1, 4])
def test_a_walk_in_who_qualifies_and_is_named_wins_under_her_name(ball, tables, named_after):
    one, two = tables
    recorder_of(two).join()
    plan_heats(ball)
    start(ball)
    play_out(one, Al=1, Jo=2)
    play_out(two, Bo=1, Cy=2)
    ball.settle()
    ball.do("name-finalists", table=1)
    start(ball, 2)
    turns(one, named_after, Ed=1)
    ball.settle()
    ball.do("name-unnamed", unnamed=seats.stand_ins(ball.event, 2)[2], name="Zoë Walker")
    ball.settle()
    if referee_at(one).in_heat:
        assert "Zoë Walker" in shown(ball)["final"]
        assert "T2 III" not in game_at(one).players
        play_out(one, Ed=1)
    assert winners(ball) == ["Zoë Walker"]
    assert "Seat" not in ball.read("/desk/papers/certificates") + ball.read("/standings")


def test_two_finalists_who_are_merged_have_one_chair(ball, tables):
    first_heat(ball, tables)
    ball.do("name-finalists", table=1)
    ball.do("merge", guest=guest(ball, "Ed").id, other=guest(ball, "Bo").id)
    assert (finalists(ball), "Now due in the final: Al" in ball.read("/desk")) == (["Ed"], True)
    ball.do("name-finalists-again")
    start(ball, 2)
    turns(tables[0], 1)
    ball.settle()
    assert sorted(game_at(tables[0]).players) == ["Al", "Ed"]
    assert "two guests" in ball.do("merge", guest=guest(ball, "Ed").id, other=guest(ball, "Al").id)


def test_leaders_who_are_unseated_or_have_gone_home_are_passed_over(ball, tables):
    first_heat(ball, tables)
    ball.do("unseat", guest=guest(ball, "Ed").id)
    assert choose(ball, tables[1], "menu", "guests", "guest 0", "leave 0", "yes")
    ball.settle()
    assert "as unseated or gone home: Ed and Bo" in ball.do("name-finalists", table=1)
    assert finalists(ball) == ["Al", "Cy"]
    ball.do("present-finalist", guest=guest(ball, "Bo").id)
    assert finalists(ball) == ["Bo", "Al"]


def test_namesakes_in_the_final_are_told_apart_and_an_absence_can_be_undone(ball, tables):
    for name in ("Ed", "Bo"):
        ball.do("save-guest", guest=guest(ball, name).id, name="Alex Reed")
    to_the_final(ball, tables)
    apart = ["Alex Reed (table 1)", "Alex Reed (table 2)"]
    question = ball.organiser.get("/desk/ask/final").text
    assert all(f"{name} gives up the chair" in question for name in apart)
    assert all(name in shown(ball)["final"] for name in apart)
    assert game_at(tables[0]).players == ["Alex T1", "Alex T2"]
    second = contest(ball.event).finalists[1].id
    ball.do("absent-finalist", guest=second)
    assert "Is here after all" in ball.read("/desk/ask/final")
    ball.do("present-finalist", guest=second)
    ball.settle()
    card = stand_in(ball, tables[0])
    assert [seat["name"] for seat in ball.view(card)["game"]["seats"]] == apart


def test_a_table_of_two_that_one_leaves_after_a_lap_banks_nothing_unasked(ball, tables):
    plan_heats(ball, laps=17)
    start(ball)
    turns(tables[1], 2, Cy=1)
    assert choose(ball, tables[1], "menu", "guests", "guest 1", "leave 1", "yes")
    ball.settle()
    assert points(ball) == {}
    assert "It ended after only 1 lap, with no bell" in ball.read("/desk/programme")


def test_a_tie_for_first_plays_on_though_one_of_the_two_is_at_the_bar(ball, tables):
    one = tables[0]
    to_the_final(ball, tables, chairs=3)
    turns(one, 5, Al=1)
    ball.settle()
    leader = next(name for name in ("Ed", "Bo") if name != next_up(one))
    chair = game_at(one).players.index(leader)
    assert choose(ball, one, "menu", "guests", f"guest {chair}", f"bar {chair}", "yes")
    turns(one, 1, Al=1)
    assert (referee_at(one).in_heat, winners(ball)) == (True, [])
    recorder_of(one).set_away(chair, False)
    play_out(one, **{leader: 1, "Al": 1})
    assert winners(ball) == sorted({"Ed", "Bo"} - {leader})


def test_counters_are_not_moved_in_a_game_that_may_still_be_replaced(ball, tables):
    game = {"journal": ball.journal(tables[0]), "game": referee_at(tables[0]).start["id"]}
    said = ball.do("adjust", giver=0, taker=1, counters=3, reason="Owed", **game)
    assert "Wait for its first throw" in said


@pytest.mark.parametrize("mishap", ["adopted", "older copy"])
def test_a_file_that_lacks_the_final_says_so_and_can_take_it_up(ball, tables, tmp_path, mishap):
    first_heat(ball, tables)
    ball.stop_logger()
    old = shutil.copyfile(ball.path, tmp_path / "old.db")
    ball.start_logger()
    ball.do("name-finalists", table=1)
    start(ball, 2)
    play_out(tables[0], Ed=1)
    ball.settle()
    lost, programme = ball.event.id, contest(ball.event).programme.id
    ball.start_logger(old if mishap == "older copy" else tmp_path / "new.db")
    ball.organiser.get("/desk", params={"key": ball.evening.keys.desk})
    ball.settle()
    if mishap == "adopted":
        ball.do("adopt", event=lost)
        upload(ball, t1="Ed Al Jo", t2="Bo Cy")
    ball.do("finish", minutes=0)
    ball.settle()
    assert "Not final" in shown(ball)["podium"]
    assert "Count that play, or set it aside" in ball.read("/desk")
    ball.do("count-unknown", programme=programme)
    ball.settle()
    assert (winners(ball), points(ball)["Ed"]) == (["Bo"], HIGH)
    assert shown(ball)["podium"].startswith("The laurels of the evening By the final Bo")
    assert "Not final" not in shown(ball)["podium"]


def test_unknown_play_can_be_set_aside_and_a_discarded_programme_s_is_never_asked_about(
    ball, tables
):
    first_heat(ball, tables)
    programme = contest(ball.event).programme.id
    ball.do("discard-programme")
    assert "set it aside" not in ball.read("/desk")
    ball.event.discarded_programmes = []
    assert "set it aside" in ball.read("/desk")
    ball.do("set-unknown-aside", programme=programme)
    ball.do("finish", minutes=0)
    ball.settle()
    assert "By counters won" in shown(ball)["podium"]
    assert "Not final" not in shown(ball)["podium"]


def test_a_newcomer_with_a_leaver_s_first_name_is_told_from_them(ball):
    for name in ("Ann One", "Bo Two", "Cy Three"):
        ball.do("save-guest", name=name, table=1)
    card = ball.evening.table_path(1)
    ball.post(ball.guest, card + "start")
    ball.run(4)
    ball.tap(card)
    ball.do("unseat", guest=guest(ball, "Cy Three").id)
    ball.do("save-guest", name="Cy Newcomer", table=1)
    ball.run(4)
    names = [seat["name"] for seat in ball.view(card)["game"]["seats"]]
    assert names == ["Ann One", "Bo Two", "Cy Three", "Cy Newcomer"]


def test_a_guest_with_equal_turns_at_two_tables_scores_at_the_first(ball, tables):
    one, two = tables
    upload(ball, t1="Ed Al Jo", t2="Bo Cy Di")
    plan_heats(ball, laps=4)
    start(ball)
    turns(one, 6, Al=1)
    turns(two, 6, Cy=1)
    ball.settle()
    upload(ball, t1="Ed Al Jo Cy", t2="Bo Di")
    ball.settle()
    play_out(one, Al=1, Cy="venus")
    play_out(two, Di=3)
    ball.settle()
    assert (turns_had(ball)["Cy", 1], turns_had(ball)["Cy", 2], points(ball)["Cy"]) == (2, 2, 50)
