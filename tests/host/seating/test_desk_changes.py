"""A second plan, after the desk has been at work."""

from fritillus_host import seating
from fritillus_host.event import Event, last_plan
from tests.support.in_process import fritillus
from tests.support.plans import plan_of
from tests.support.scripted import seat_guests

PLAN = "Name,Table\nLivia,1\nMarcus,1\nJulia,2\nTitus,2\nGaius,2\n"


def seated(event):
    return {guest.name: (guest.table, guest.seat) for guest in seating.guests(event)}


def id_of(event, name):
    return seating.namesakes(event, name)[0].id


def again(event, text, turned=()):
    with event.writing():
        proposal = seating.propose(event, plan_of(text), keep=True, turned=turned)
        seating.adopt(event, proposal)
    return proposal


def test_every_kind_of_change_outlasts_any_number_of_uploads(event):
    seat_guests(event, PLAN + "Nero,3\nOtho,3\nJ. Domna,3\n")
    seating.rename(event, id_of(event, "Livia"), "Augusta")
    seating.move(event, id_of(event, "Marcus"), 2, 7)
    seating.unseat(event, id_of(event, "Titus"))
    seating.add_guest(event, "Galba", 1)
    seating.delete(event, id_of(event, "Nero"))
    seating.merge(event, id_of(event, "Julia"), id_of(event, "J. Domna"))
    before = seating.guests(event, unseated=True)
    for _ in range(3):
        proposal = again(event, PLAN + "Nero,3\nOtho,3\nJ. Domna,3\n")
        assert (seating.guests(event, unseated=True), len(proposal.questions)) == (before, 6)
    again(event, PLAN + "Nero,3\nOtho,3\nJ. Domna,3\n", [one.key for one in proposal.questions])
    tables = {name: table for name, (table, _) in seated(event).items()}
    assert tables == {"Livia": 1, "Marcus": 1, "Julia": 2, "Titus": 2, "Gaius": 2} | dict.fromkeys(
        ("Nero", "Otho", "J. Domna"), 3
    )


def test_the_files_own_changes_are_made_beside_them(event):
    seat_guests(event, PLAN)
    seating.rename(event, id_of(event, "Livia"), "Augusta")
    again(event, "Name,Table\nLivia,3\nMarcus,1\nJulia,2\nOtho,2\n")
    assert seated(event) == {"Marcus": (1, 2), "Julia": (2, 1), "Otho": (2, 2), "Augusta": (3, 1)}


def test_once_the_file_agrees_with_the_desk_it_has_the_say_again(event):
    seat_guests(event, PLAN)
    seating.move(event, id_of(event, "Livia"), 2)
    assert not again(event, PLAN.replace("Livia,1", "Livia,2")).questions
    again(event, PLAN)
    assert seated(event)["Livia"][0] == 1


def test_guests_added_before_any_plan_are_kept(event):
    seating.add_guest(event, "Galba", 1)
    again(event, PLAN)
    assert seated(event)["Galba"] == (1, 1)


def test_a_late_guest_gives_way_to_the_files_seat_but_not_past_a_full_table(event):
    seat_guests(event, PLAN)
    seating.add_guest(event, "Galba", 3)
    again(event, "Name,Table,Seat\nLivia,3,1\n")
    assert seated(event) == {"Livia": (3, 1), "Galba": (3, 2)}
    full = plan_of("Name,Table\n" + "".join(f"G{at},3\n" for at in range(12)))
    (fault,) = seating.propose(event, full, keep=True).plan.faults
    assert "Galba is one guest too many for table 3" in fault.words


def test_a_new_spelling_is_the_same_guest_if_the_organiser_says_so(event):
    seat_guests(event, PLAN)
    marcus, text = id_of(event, "Marcus"), PLAN.replace("Marcus", "Markus")
    proposal = seating.propose(event, plan_of(text), keep=True)
    assert proposal.changes.unseated == ["Marcus"]
    assert again(event, text, [proposal.questions[0].key]).changes.renamed == ["Marcus to Markus"]
    assert not again(event, text).pairs
    assert id_of(event, "Markus") == marcus


def test_named_tables_keep_their_numbers_however_the_file_is_sorted(event):
    seat_guests(event, "Name,Table\nLivia,Jupiter\nMarcus,Saturn\n")
    seat_guests(event, "Name,Table\nOtho,Mars\nMarcus,Saturn\nLivia,Jupiter\n")
    assert last_plan.table_names(event) == {1: "Jupiter", 2: "Saturn", 3: "Mars"}
    assert seated(event) == {"Livia": (1, 1), "Marcus": (2, 1), "Otho": (3, 1)}


def test_a_dry_run_tells_all_and_changes_nothing(tmp_path):
    (file := tmp_path / "plan.csv").write_text("Wer,Wo\nLivia,Mars\nTBC,Mars\n")
    path, columns = tmp_path / "ball.db", ("--names", "Wer", "--tables", "B")
    status, out, err = fritillus("guests", "import", path, file, "--dry-run", *columns)
    assert (status, out, path.exists()) == (0, "Table 1: Mars\n   1  Livia\n", False)
    assert '"TBC" (row 3)' in err
    fritillus("guests", "import", path, file, *columns)
    file.write_text(PLAN.replace("Livia", "Nero"))
    assert "No longer seated: Livia." in fritillus("guests", "import", path, file, "--dry-run")[2]
    with Event.open(path) as event:
        assert list(seated(event)) == ["Livia"]


def test_the_command_keeps_a_late_guest_unless_told_to_follow_the_file(tmp_path):
    (file := tmp_path / "plan.csv").write_text(PLAN)
    path = tmp_path / "ball.db"
    fritillus("guests", "import", path, file)
    with Event.open(path) as event:
        seating.add_guest(event, "Otho", 1)
    for options, stays in (([], True), (["--keep"], True), (["--no-keep"], False)):
        assert fritillus("guests", "import", path, file, *options)[0] == 0
        assert ("Otho" in fritillus("guests", "list", path)[1]) == stays


def test_a_dry_run_lists_every_fault(tmp_path):
    (file := tmp_path / "plan.csv").write_text("Name,Table\n" + "Nero,0\n" * 8)
    status, _, err = fritillus("guests", "import", tmp_path / "ball.db", file, "--dry-run")
    assert (status, err.count('has "0" for the table')) == (1, 8)


def test_the_games_that_a_plan_touches_are_named(ball):
    ball.table(2)
    seat_guests(ball.event, PLAN)
    ball.settle()
    ball.play(1)
    ball.settle()
    (one_leaves,) = seating.propose(
        ball.event, plan_of(PLAN.replace("Gaius,2", "Gaius,1")), True
    ).games
    assert one_leaves == "Table 2 is in the middle of a game. Leaving it: Gaius."
    (all_leave,) = seating.propose(ball.event, plan_of("Name,Table\nNero,9\n"), True).games
    assert "The game is stopped" in all_leave
