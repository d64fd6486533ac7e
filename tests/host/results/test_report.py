import re
from random import Random
from statistics import fmean, pstdev

import pytest
from markupsafe import escape

from fritillus import catalogue
from fritillus_host.event import seats
from fritillus_host.results import charts
from fritillus_host.results.awards import awards
from fritillus_host.results.luck import Fortune, Odds
from fritillus_host.results.podium import Leader
from fritillus_host.results.report import report_html
from fritillus_host.results.standings import standings
from fritillus_host.results.survey import Survey
from fritillus_host.rules import players
from tests.support.dice_games import start
from tests.support.in_process import fritillus
from tests.support.scripted import EVENING, ScriptedTable, seat_guests

PLAN = "Name,Table\nLivia,1\n<script>alert(1)</script>,1\n"


def words(html, section=""):
    part = html.partition(f'id="{section}"' if section else "<main")[2]
    part = part.partition("</section>")[0] if section else part
    return " ".join(re.sub("<[^>]*>", " ", part).split())


def test_the_report_is_one_file_beside_the_event_with_names_as_text(event):
    seat_guests(event, PLAN)
    ScriptedTable(event, 1).start().play(1244, 1234)
    status, out, _ = fritillus("report", event.path)
    path = event.path.with_name(f"{event.path.stem}-report.html")
    assert (status, out) == (0, f"{path}\n")
    html = path.read_text("utf-8")
    assert "I &lt;script&gt;alert(1)&lt;/script&gt; +3 in counters" in words(html, "winners")
    assert not re.search(r"<script|<link|<img|href=|src=|@import|url\([^#]", html)
    assert "too few throws to say" in words(html, "fairness")


def test_an_evening_without_play_says_so(event):
    seat_guests(event, PLAN)
    told = words(report_html(event))
    assert "nothing to report" in told
    assert "No play is recorded for table 1" in told


def test_what_is_missing_or_left_out_is_told(event):
    ScriptedTable(event, 4).start(seats=2).play(1244, 1234).void(keep=1)
    ScriptedTable(event, 5).start(seats=2, event_id="0" * 16).play(1244)
    event.db.execute("UPDATE journals SET table_seq = 99 WHERE table_number = 4")
    told = words(report_html(event))
    for phrase in (
        "1 game · 1 throw",
        "come from table 4",
        "1 voided throw",
        "1 game from another",
    ):
        assert phrase in told


def test_awards_go_to_those_who_earned_them(event):
    seat_guests(event, "Name,Table\nLivia,1\nMarcus,1\nJulia,1\n")
    ScriptedTable(event, 1).start(credit=True).play(*[1112, 1112, 1234] * 10)
    given = awards(standings(event), list(Survey(event).fortunes.values()), None)
    assert {award.title: (award.names, award.feat) for award in given} == {
        "Saturnalicius princeps": (["Julia"], "60 counters"),
        "Beloved of Venus": (["Julia"], "10 Venuses"),
        "The hand of Midas": (["Julia"], "6 counters"),
        "Keeper of the dogs": (["Livia", "Marcus"], "10 throws"),
        "Generous as Augustus": (["Livia", "Marcus"], "30 counters"),
        "Fortuna's darling": (["Julia"], "luckier than 99 in 100"),
    }


@pytest.mark.parametrize(("source", "venus"), [("generated", 24 / 256), ("bones", 24 / 625)])
def test_venuses_are_measured_against_the_odds_of_the_dice_in_use(event, source, venus):
    ScriptedTable(event, 1).start("tali", seats=2).play(1346, 1111, 1346, source=source)
    fortune = Survey(event).fortunes[seats.stand_ins(event, 1)[0]]
    assert (fortune.venuses, fortune.venuses_due) == (2, pytest.approx(2 * venus))
    assert fortune.percentile is None


@pytest.mark.parametrize(("name", "bones"), [("augustus", True), ("jactus", False)])
def test_honest_luck_is_centred_and_one_deviation_wide(name, bones):
    game, rng = catalogue.load(name)(["a", "b"]), Random(1)
    odds, fortunes = Odds(game, bones), [Fortune(None) for _ in range(500)]
    for fortune in fortunes * 20:
        fortune.add(tuple(sorted(players.roll(game.dice(), rng, bones))), 0, odds)
    deviations = [fortune.deviations for fortune in fortunes]
    assert (fmean(deviations), pstdev(deviations)) == pytest.approx((0, 1), abs=0.12)


def test_the_report_names_the_table_with_loaded_dice_and_no_other(event):
    rng = Random(1)
    ScriptedTable(event, 1).start(seats=2, credit=True).play_on(100, rng)
    ScriptedTable(event, 2).start(seats=2, credit=True).play_on(100, rng, "bones", bones=True)
    table = ScriptedTable(event, 3).start(seats=2, credit=True).play_on(100, rng)
    table.play(*(int("4" + "".join(rng.choices("1234", k=3))) for _ in range(100)), source="keyed")
    html = report_html(event)
    assert re.findall('<tr data-finding="(.*)"', html) == ["fair", "fair", "fair", "uneven"]
    assert "unevenly at table 3." in words(html, "fairness")
    guests_part, appendix = html.split('id="appendix"')
    assert ("Adjusted" in guests_part, "Adjusted" in appendix) == (False, True)


@pytest.mark.parametrize(
    ("figure", "feat"),
    [("+10", "+10 in the final"), ("0", "in the final"), ("\N{MINUS SIGN}2", "in the final")],
)
def test_a_winner_who_gained_nothing_is_given_no_figure(figure, feat):
    assert Leader(1, "Ed", 1, figure, "in the final").feat == feat


def test_every_game_can_be_reported(event):
    for number, name in enumerate(catalogue.names(), 1):
        ScriptedTable(event, number).start(name, seats=2).play_on(2, Random(1))
    told = words(report_html(event), "tables")
    assert all(escape(start(name).title) in told for name in catalogue.names())


def test_a_long_evenings_chart_is_thinned_but_keeps_its_peak():
    moments = [
        charts.Moment(EVENING + at, 100 if at == 7777 else at % 7, 0) for at in range(20_000)
    ]
    chart = charts.pot_chart(moments)
    assert (chart.peak, chart.timed) == (100, True)
    assert "V0.0" in chart.path
    assert chart.path.count("V") <= 3 * charts.COLUMNS + 4


def test_a_chart_counts_throws_where_their_times_are_not_known(event):
    ScriptedTable(event, 1, heard=False).start(seats=2, credit=True).play_on(41, Random(1))
    assert "throw 1 throw 21 throw 41" in words(report_html(event), "tables")


def test_a_venus_is_marked_though_the_rounds_lowest_pays_into_the_pot_at_once(event):
    table = ScriptedTable(event, 1).start("augustus-extended", seats=3).play(4444, 2233, 1234)
    assert table.referee.game.pot == 1
    assert len(Survey(event).tables[0].chart.hauls) == 1
