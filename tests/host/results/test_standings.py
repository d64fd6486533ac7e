from fritillus_host import seating
from fritillus_host.event import table_settings
from fritillus_host.results.standings import Scorekeeper, standings
from tests.support.scripted import ScriptedTable, seat_guests

PLAN = "Name,Table\nLivia Drusilla,1\nMarcus Cato,1\nJulia Domna,1\nGaius,2\nTitus,2\n"


def counters(ranked):
    return [(row.place, row.name, row.counters) for row in ranked.by_counters]


def test_counters_are_summed_over_finished_and_live_games_and_ties_share_a_place(event):
    seat_guests(event, PLAN)
    table = ScriptedTable(event, 1).start(counters=5)
    table.play(1244, 2233, 1123, 1234, 4444, 1144, 1244).stop()  # leaves purses of 4, 1 and 0
    table.start().play(2233, 2233, 2233, 2233)
    ScriptedTable(event, 2).start().play(1222, 1122)
    assert counters(standings(event)) == [
        (1, "Gaius", -1),
        (1, "Livia Drusilla", -1),
        (3, "Titus", -2),
        (4, "Marcus Cato", -4),
        (5, "Julia Domna", -5),
    ]
    assert standings(event).by_counters[1][-2:] == (1, 2)  # a win in two games


def test_games_without_counters_count_wins_apart(event):
    seat_guests(event, PLAN)
    ScriptedTable(event, 2).start("tali", rounds=1).play(1111, 1346)
    ranked = standings(event)
    assert ranked.by_counters == []
    assert [(row.place, row.name, row.wins) for row in ranked.by_wins] == [
        (1, "Titus", 1),
        (2, "Gaius", 0),
    ]


def test_unplayed_games_and_other_events_do_not_count(event):
    ScriptedTable(event, 1).start("jactus", seats=2)
    ScriptedTable(event, 2).start(seats=2, event_id="0" * 16).play(1244)
    assert standings(event) == ([], [])


def test_a_guest_takes_their_score_to_another_table(event):
    seat_guests(event, PLAN)
    ScriptedTable(event, 1).start().play(1111)
    seating.move(event, seating.guests(event)[0].id, 2)
    ScriptedTable(event, 2).start().play(2233, 2233, 1122)
    last = standings(event).by_counters[-1]
    assert (last.name, last.table, *last[-3:]) == ("Livia Drusilla", 2, -6, 0, 2)


def test_a_table_that_played_alone_gets_the_plans_names_by_chair(event):
    ScriptedTable(event, 2).start(seats=3).play(1222, 1122, 1112)
    seat_guests(event, PLAN)
    names = [row.name for row in standings(event).by_counters]
    assert names == ["Gaius", "Titus", "Table 2, Seat III"]


def test_someone_who_joins_named_guests_is_not_taken_for_one_of_the_plan(event):
    seat_guests(event, PLAN)
    ScriptedTable(event, 1).start(seats=[[0, 99, "Nero"], [1, 0, "Seat II"]]).play(1222)
    assert [row.name for row in standings(event).by_counters] == ["Table 1, Seat II", "Nero"]


def test_a_scorekeeper_follows_every_kind_of_change(event):
    seat_guests(event, PLAN)
    one, two = ScriptedTable(event, 1).start(), ScriptedTable(event, 2).start(event_id="0" * 16)
    two.play(1111)
    keeper, last = Scorekeeper(), None
    for change in (
        lambda: one.play(1244, 1111),
        lambda: one.void(keep=1),
        lambda: seating.rename(event, seating.guests(event)[0].id, "Augusta"),
        lambda: event.db.execute("UPDATE games SET claimed = 1 WHERE table_number = 2"),
        lambda: event.set("opened_at", 2e9),
        lambda: table_settings.unopen_ball(event),
    ):
        change()
        assert keeper.standings(event) == standings(event) != last
        last = standings(event)


def test_a_scorekeeper_adds_up_only_the_table_that_threw(event):
    tables = [ScriptedTable(event, number).start(seats=2).play(1244) for number in (1, 2, 3)]
    keeper, queries = Scorekeeper(), []
    keeper.standings(event)
    tables[1].play(1111)
    event.db.set_trace_callback(queries.append)
    keeper.standings(event)
    assert sum("FROM plays" in query for query in queries) == 1
