"""The plan's preview, through the desk's pages."""

import html
import re
from collections import Counter
from urllib.parse import urlencode

import pytest

from fritillus_host import seating
from fritillus_host.event import seats
from fritillus_host.results.cards import cards_html
from tests.support.dictated import scores, win_four
from tests.support.pages import first_parts, words_of
from tests.support.plans import cells, workbook
from tests.support.probes import game_at, recorder_of

PLAN = "Name,Table\nLivia,1\nMarcus,1\nJulia,2\nTitus,2\n"


class Preview:
    def __init__(self, ball, data, by="upload?name=plan.csv"):
        self.ball = ball
        data = data.encode() if isinstance(data, str) else data
        self.path = ball.post(ball.organiser, f"/desk/plan/{by}", content=data).json()["go"]

    @property
    def words(self):
        return self.ball.read(self.path)

    def address(self, label, after=""):
        """Of the first button with this label that follows these words."""
        page = html.unescape(self.ball.organiser.get(self.path).text)
        button = rf'<button[^>]*data-(?:post|ask)="([^"]*)"[^>]*>{label}<'
        return re.search(button, page[page.index(after) :])[1]

    def post(self, address, **fields):
        answer = self.ball.post(self.ball.organiser, address, **fields).json()
        return answer.get("problem")

    def press(self, label, after=""):
        assert not self.post(self.address(label, after))

    def amend(self, after, label="Change", **fields):
        question = self.address(label, after)
        assert "Who is this?" in self.ball.read(question)
        assert not self.post(question.replace("/cell?", "/amend?"), **fields)


def seated(ball):
    return {guest.name: guest.table for guest in seating.guests(ball.event)}


def guest_id(ball, name):
    return seating.namesakes(ball.event, name)[0].id


def test_nothing_changes_until_the_plan_is_used(ball):
    preview = Preview(ball, PLAN + "<b>Ann</b>,2\n")
    assert "Preview: 5 guests at 2 tables" in preview.words
    assert "Table 2 I Julia Change II Titus Change III <b>Ann</b>" in preview.words
    assert not seated(ball)
    preview.press("Use this plan")
    assert len(seated(ball)) == 5
    assert "preview is closed" in ball.organiser.get(preview.path).text


def test_every_fault_is_shown_at_once_and_can_be_mended_there(ball):
    preview = Preview(ball, PLAN + "Nero,3 or 4\nOtho,\nAnn Bob,2\nTBC,2\n")
    for words in ("Mend 2 faults", 'Row 6 has "3 or 4"', 'Row 7 gives "Otho" no table'):
        assert words in preview.words
    assert "Use this plan" not in preview.words
    preview.press("Leave out", after="Row 6")
    preview.amend("Row 7", names="Otho", table=1)
    preview.amend("Ann Bob", names="Ann\r\nBob")
    preview.amend("Only a placeholder", "Seat", names="Galba")
    preview.press("Use this plan")
    names = {"Livia": 1, "Marcus": 1, "Otho": 1, "Julia": 2, "Titus": 2}
    assert seated(ball) == names | {"Ann": 2, "Bob": 2, "Galba": 2}


def test_the_organiser_says_which_sheet_and_columns(ball):
    book = workbook(Costs=cells("Wine,9"), Abend=cells("Wo,Wer/4,Livia/5,Marcus"))
    preview = Preview(ball, book)
    assert not preview.post(f"{preview.path}/choose", sheet="Abend")
    assert "A: Wo B: Wer" in preview.words
    assert not preview.post(f"{preview.path}/choose", sheet="Abend", names="B", tables="A")
    preview.press("Use this plan")
    assert seated(ball) == {"Livia": 4, "Marcus": 5}


def test_pasted_names_are_shared_out(ball):
    names = "\r\n".join(f"Roman {'ABCDEFGHIJKLM'[at]}" for at in range(13))
    preview = Preview(ball, urlencode({"names": names}), by="paste")
    assert "13 guests at 3 tables" in preview.words
    assert not preview.post(f"{preview.path}/choose", share=2)
    preview.press("Use this plan")
    assert list(seated(ball).values()) == [1] * 7 + [2] * 6


def test_a_wrong_file_says_whom_it_would_unseat(ball):
    Preview(ball, PLAN).press("Use this plan")
    preview = Preview(ball, "Name,Table\nNero,9\n")
    assert "This plan unseats 4 guests" in preview.words
    assert "No longer seated: 4 Livia; Marcus; Julia; Titus" in preview.words
    assert len(seated(ball)) == 4


def test_the_desks_changes_stand_unless_the_organiser_follows_the_file(ball):
    Preview(ball, PLAN).press("Use this plan")
    ball.do("save-guest", guest=guest_id(ball, "Livia"), name="Livia Augusta", table=2)
    ball.do("save-guest", name="Otho", table=1)
    Preview(ball, PLAN).press("Use this plan")
    assert seated(ball) == {"Marcus": 1, "Otho": 1, "Julia": 2, "Titus": 2, "Livia Augusta": 2}
    preview = Preview(ball, PLAN)
    preview.press("Follow the file", after="was given table 2")
    preview.press("Follow the file", after="Otho was added")
    preview.press("Use this plan")
    assert seated(ball) == {"Livia Augusta": 1, "Marcus": 1, "Julia": 2, "Titus": 2}


def test_a_preview_that_has_gone_stale_is_not_used(ball):
    Preview(ball, PLAN).press("Use this plan")
    preview = Preview(ball, PLAN)
    button = preview.address("Use this plan")
    Preview(ball, f"{PLAN}Nero,3\n").press("Use this plan")
    assert "Something has changed" in preview.post(button)
    assert "Nero" in seated(ball)


def test_a_file_that_is_no_plan_is_explained(ball):
    assert "It is a PDF" in Preview(ball, b"%PDF-1.7").words


def test_a_guest_sent_to_a_named_table_goes_to_the_number_shown(ball):
    Preview(ball, b"Name,Table\nLivia,Jupiter\nMarcus,Saturn\n").press("Use this plan")
    preview = Preview(ball, "Name,Table\nMarcus,Saturn\nLivia,Jupiter\nOtho,TBC\n")
    preview.amend("Row 4", names="Otho", table=2)
    preview.press("Use this plan")
    assert seated(ball) == {"Livia": 1, "Marcus": 2, "Otho": 2}


def test_tables_names_are_shown(ball):
    Preview(ball, "Name,Table\nLivia,Jupiter\nMarcus,Jupiter\n").press("Use this plan")
    assert "Table 1 · Jupiter" in ball.read("/desk/guests")
    assert "Table 1 · Jupiter" in words_of(cards_html(ball.event))
    ball.table(1)
    ball.settle()
    assert "I Jupiter" in words_of(" ".join(first_parts(ball.guest, "/live").values()))


def chairs(ball):
    return {guest.id: (guest.name, guest.table, guest.seat) for guest in seating.guests(ball.event)}


def paste(ball, names):
    return Preview(ball, urlencode({"names": "\n".join(names)}), by="paste")


def test_a_list_that_can_be_read_in_two_ways_is_asked_about_once(ball):
    text = "nimi,ostaja,pöytä\nAnn Lee,Jo Ray,1\nBob Fox,Al Day,1\n"
    preview = Preview(ball, text)
    assert "Where are the names" in preview.words
    assert "Use this plan" not in preview.words
    assert not preview.post(f"{preview.path}/choose", names="A", tables="C")
    preview.press("Use this plan")
    Preview(ball, f"{text}Cy Orr,Di Orr,2\n").press("Use this plan")
    assert seated(ball) == {"Ann Lee": 1, "Bob Fox": 1, "Cy Orr": 2}


def test_what_is_mended_is_kept_though_the_rows_move(ball):
    rows = "Livia,1,1\nMarcus,1,1\nNero,3 or 4,\nAnn Bob,2,\nTBC,2,\nTBC,1,\nOtho,2,\nJuila,2,\n"
    preview = Preview(ball, f"Name,Table,Seat\n{rows}")
    preview.amend("both take seat 1", names="Marcus", seat=4)
    preview.amend("Row 4", names="Nero", table=3)
    preview.amend("Ann Bob", names="Ann\nBob")
    preview.amend("Only a placeholder", "Seat", names="Galba")
    preview.amend("Juila", names="Julia")
    preview.post(preview.address("Change", "Otho").replace("/cell?", "/leave-out?"))
    preview.press("Use this plan")
    before = chairs(ball)
    assert ("Marcus", 1, 4) in before.values()
    assert len(before) == 7
    again = Preview(ball, f"Name,Table,Seat\n\n{rows}")
    assert "What would change Nothing." in again.words
    again.press("Use this plan")
    assert chairs(ball) == before
    Preview(ball, f"Name,Table,Seat\n{rows}".replace("Juila,2", "Juila,1")).press("Use this plan")
    assert (seated(ball)["Julia"], chairs(ball).keys()) == (1, before.keys())


def test_a_mend_does_not_seat_a_guest_who_has_since_declined(ball):
    text = "Name,Table,RSVP\nLivia,1,Yes\nJuila,1,"
    preview = Preview(ball, f"{text}Yes")
    preview.amend("Juila", names="Julia")
    preview.press("Use this plan")
    Preview(ball, f"{text}No").press("Use this plan")
    assert seated(ball) == {"Livia": 1}


def test_a_guest_who_is_renamed_in_the_preview_is_the_same_guest(ball):
    Preview(ball, PLAN).press("Use this plan")
    livia = guest_id(ball, "Livia")
    preview = Preview(ball, PLAN)
    preview.amend("Livia", names="Julia Augusta")
    preview.press("Use this plan")
    assert chairs(ball)[livia] == ("Julia Augusta", 1, 1)


@pytest.mark.parametrize(("more", "sizes"), [(1, [7, 6, 6]), (6, [6, 6, 6, 6]), (0, [6, 6, 6])])
def test_pasting_a_longer_list_moves_nobody(ball, more, sizes):
    names = [f"Roman {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWX"]
    paste(ball, names[:18]).press("Use this plan")
    ball.do("save-guest", guest=guest_id(ball, "Roman B"), name="Brutus", table=1)
    before = chairs(ball)
    paste(ball, names[18 : 18 + more] + names[:18]).press("Use this plan")
    assert chairs(ball).items() >= before.items()
    assert list(Counter(seated(ball).values()).values()) == sizes


def test_asking_for_more_tables_moves_as_few_as_may_be(ball):
    names = [f"Roman {letter}" for letter in "ABCDEFGHIJKL"]
    paste(ball, names).press("Use this plan")
    preview = paste(ball, names)
    assert not preview.post(f"{preview.path}/choose", share=3)
    assert "Moved: 4 " in preview.words


@pytest.mark.parametrize("is_the_walk_in", [True, False])
def test_a_name_that_arrives_where_someone_played_unnamed_is_asked_about(ball, is_the_walk_in):
    table, plan = ball.table(), "Name,Table\nEd,1\nAl,1\n"
    Preview(ball, plan).press("Use this plan")
    ball.settle()
    recorder_of(table).join()
    recorder_of(table).new_game()
    win_four(table, 2, 0)
    ball.settle()
    preview = Preview(ball, f"{plan}Lou,1\n")
    assert "Use this plan" not in preview.words
    question = preview.address("Answer")
    assert "Table 1, Seat III (+4)" in ball.read(question)
    same = seats.stand_ins(ball.event, 1)[2] * is_the_walk_in
    assert not preview.post(question.replace("/arrival?", "/identify?"), same=same)
    preview.press("Use this plan")
    ball.settle()
    assert scores(ball)["Lou" if is_the_walk_in else "Table 1, Seat III"] == 4
    assert game_at(table).players[2:] == ["Seat III"] * (not is_the_walk_in) + ["Lou"]


def test_a_tables_first_plan_is_answered_by_seat_and_can_be_answered_otherwise(ball):
    table = ball.table(seats=2)
    ball.settle()
    win_four(table, 0, 1)
    ball.settle()
    plan = "Name,Table,Seat\nEd,1,1\nAl,1,2\n"
    preview = Preview(ball, plan)
    assert "Ed has played as Table 1, Seat I," in preview.words
    for name, label, chair in (("Ed", "Change", 1), ("Al", "Answer", 0)):
        question = preview.address(label, after=f'"grows">{name}')
        same = seats.stand_ins(ball.event, 1)[chair]
        assert not preview.post(question.replace("/arrival?", "/identify?"), same=same)
    preview.press("Use this plan")
    Preview(ball, plan).press("Use this plan")
    ball.settle()
    assert (scores(ball), game_at(table).players) == ({"Al": 4, "Ed": -4}, ["Al", "Ed"])
