import json

import pytest

from fritillus_host import seating
from fritillus_host.event import Event, table_settings
from fritillus_host.messages.errors import Problem
from fritillus_host.seating.seats import id_for
from tests.support.in_process import fritillus
from tests.support.probes import referee_at
from tests.support.scripted import ScriptedTable, seat_guests

PLAN = "Name,Table\nLivia Drusilla,1\nMarcus Cato,1\nJulia Domna,1\nGaius Plinius,2\n"
NAMESAKES = "Name,Table\nGaius,{}\nLivia,1\nGaius,{}\n"


def seated(event):
    return [(guest.table, guest.seat, guest.label) for guest in seating.guests(event)]


def ids(event):
    return {guest.label: guest.id for guest in seating.guests(event, unseated=True)}


def stamps(event):
    return dict(event.db.execute("SELECT label, stamp FROM guests").fetchall())


def test_import_creates_the_event_and_list_gives_the_plan(tmp_path):
    (file := tmp_path / "plan.csv").write_text("Seat,Name,Table\n,Zoë,2\n1,Livia,2\n", "utf-8")
    status, out, err = fritillus("guests", "import", tmp_path / "ball.db", file)
    assert (status, out, err) == (0, "", "2 guests at 1 table.\n")
    assert json.loads(fritillus("guests", "list", tmp_path / "ball.db", "--json")[1]) == [
        {"table": 2, "seat": 1, "name": "Livia"},
        {"table": 2, "seat": 2, "name": "Zoë"},
    ]
    assert (
        fritillus("guests", "list", tmp_path / "ball.db")[1] == "Table 2\n   1  Livia\n   2  Zoë\n"
    )


def test_a_bad_file_creates_no_event(tmp_path):
    (file := tmp_path / "plan.csv").write_text("Name,Table\nLivia,1\nMarcus,top\n")
    status, _, err = fritillus("guests", "import", tmp_path / "ball.db", file)
    assert status == 1
    assert err.startswith('plan.csv was not imported: row 3 has "top"')
    assert not (tmp_path / "ball.db").exists()


def test_importing_again_changes_nothing_and_bothers_no_table(event):
    seat_guests(event, PLAN)
    before = seating.guests(event), stamps(event), table_settings.for_table(event, 1)
    assert seat_guests(event, PLAN).lines() == ["4 guests at 2 tables.", "Nothing has changed."]
    assert (seating.guests(event), stamps(event), table_settings.for_table(event, 1)) == before


def test_a_new_plan_keeps_the_ids_and_seats_of_those_who_stay(event):
    seat_guests(event, PLAN)
    old_ids, old_stamps = ids(event), stamps(event)
    text = "Name,Table\nJULIA Domna,1\nTitus,1\nMarcus Cato,2\nGaius Plinius,2\n"
    assert seat_guests(event, text).lines()[1:] == [
        "Added: Titus (table 1).",
        "Moved: Marcus Cato (to table 2, seat 2).",
        "Renamed: Julia Domna to JULIA Domna.",
        "No longer seated: Livia Drusilla.",
    ]
    assert seated(event) == [(1, 1, "Titus"), (1, 3, "JULIA"), (2, 1, "Gaius"), (2, 2, "Marcus")]
    assert set(old_ids.values()) < set(ids(event).values())
    assert stamps(event)["Marcus"] > old_stamps["Marcus"]
    assert stamps(event)["JULIA"] == old_stamps["Julia"]


def test_another_laptop_gives_the_same_plan_the_same_ids(event, tmp_path):
    seat_guests(event, NAMESAKES.format(1, 2))
    with Event.open(tmp_path / "other.db", create=True) as other:
        seat_guests(other, "Name,Table,Seat\nGaius,2,1\nLivia,1,2\nGaius,1,1\n")
        assert seating.guests(other) == seating.guests(event)
    assert len({guest.id for guest in seating.guests(event)}) == 3
    assert id_for("Livia Drusilla") == 847513788  # units remember it, so it may never change


def test_the_namesake_who_stays_put_tells_which_one_moved(event):
    seat_guests(event, NAMESAKES.format(1, 2))
    first, _, second = seating.guests(event)
    ScriptedTable(event, 1).start().play(1244)
    seat_guests(event, NAMESAKES.format(3, 2))
    assert [guest.id for guest in seating.guests(event)][1:] == [second.id, first.id]


def test_moving_both_namesakes_is_refused_once_it_decides_a_score(event):
    seat_guests(event, NAMESAKES.format(3, 4))
    seat_guests(event, NAMESAKES.format(1, 2))
    ScriptedTable(event, 1).start().play(1244)
    before = seating.guests(event)
    with pytest.raises(Problem, match='row 2 moves "Gaius", but 2 guests'):
        seat_guests(event, NAMESAKES.format(3, 4))
    assert seating.guests(event) == before


def test_a_guest_renamed_at_the_desk_is_still_known_by_the_old_file(event):
    seat_guests(event, PLAN)
    before = seating.guests(event)
    seating.rename(event, ids(event)["Livia"], "Julia Augusta")
    assert seated(event)[:3] == [(1, 1, "Julia A"), (1, 2, "Marcus"), (1, 3, "Julia D")]
    seat_guests(event, PLAN)
    assert seating.guests(event, unseated=True) == before


def test_the_desk_adds_moves_unseats_and_brings_back(event):
    seat_guests(event, PLAN)
    known, old_stamps = ids(event), stamps(event)
    seating.unseat(event, known["Livia"])
    seating.add_guest(event, " Titus ", 1)
    seating.move(event, known["Marcus"], 2, 5)
    seating.move(event, known["Julia"], 1)
    assert seated(event) == [(1, 1, "Titus"), (1, 3, "Julia"), (2, 1, "Gaius"), (2, 5, "Marcus")]
    assert stamps(event)["Julia"] > old_stamps["Julia"]
    assert seating.move(event, known["Livia"], 1).seat == 2


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda event: seating.add_guest(event, "Titus", 1, 2), "Marcus Cato has seat 2"),
        (lambda event: seating.add_guest(event, "Titus", 1, 13), "no seat 13"),
        (lambda event: seating.add_guest(event, "Titus", 1000), "no table 1000"),
        (lambda event: seating.rename(event, ids(event)["Livia"], " \n"), "1 to 200 characters"),
        (lambda event: seating.unseat(event, 2**70), "not in the seating plan"),
    ],
)
def test_a_refused_change_leaves_the_plan_as_it_was(event, change, told):
    seat_guests(event, PLAN)
    before = seating.guests(event, unseated=True)
    with pytest.raises(Problem, match=told):
        change(event)
    assert seating.guests(event, unseated=True) == before


def test_names_reach_a_unit_and_follow_the_desk(ball):
    def labels():
        ball.settle()
        return [guest and guest[1] for guest in referee_at(table).setup.guests]

    table = ball.table(1)
    seat_guests(ball.event, PLAN)
    assert labels() == ["Livia", "Marcus", "Julia"]
    seating.rename(ball.event, ids(ball.event)["Livia"], "Σοφία")
    seating.unseat(ball.event, ids(ball.event)["Marcus"])
    assert labels() == ["Sofia", None, "Julia"]
