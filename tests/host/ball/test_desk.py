"""The desk's actions, with no pages between."""

import subprocess
import sys

import pytest

from fritillus_host import seating
from fritillus_host.ball import finish
from fritillus_host.ball.desk import corrections, evening, people, units
from fritillus_host.event import table_settings
from fritillus_host.messages.errors import Problem
from tests.support.running import RunningBall
from tests.support.scripted import seat_guests


@pytest.fixture
def ball(tmp_path):
    ball = RunningBall(tmp_path / "ball.db")
    yield ball
    ball.stop_logger()


def test_a_whole_evening(ball):
    desk, table = ball.evening, ball.table(counters=99)
    with desk.changing() as event:
        assert "2 guests" in " ".join(seat_guests(event, "Name,Table\nLivia,1\nMarcus,1").lines())
    ball.settle()
    ball.play(2)
    evening.open_ball(desk)
    ball.settle()
    ball.play(4)
    corrections.void(desk, ball.throws()[-1]["id"], "a slip")
    ball.settle()
    game = table.unit.app.referee.start["id"]
    corrections.adjust(desk, ball.journal(table), game, 1, 0, 40, "a forfeit")
    livia = seating.guests(ball.event)[0].id
    assert people.change_guest(desk, livia, "Livia D") == "Livia D has seat 1 at table 1."
    evening.finish(desk, 0)
    ball.settle()
    assert [row["voided"] for row in ball.throws()] == [0, 0, 0, 1]
    assert [one.name for one in desk.standings().by_counters] == ["Livia D", "Marcus"]
    assert (finish.seconds_left(ball.event), ball.faults) == (0, [])


def test_a_refused_action_changes_nothing(ball):
    for name in ("Livia", "Marcus"):
        people.add_guest(ball.evening, name, 1)
    before = seating.guests(ball.event)
    with pytest.raises(Problem, match="Marcus has seat 2"):
        people.change_guest(ball.evening, before[0].id, "Renamed", 1, 2)
    with pytest.raises(Problem, match="Dice are one of these"):
        evening.choose_game(ball.evening, 1, "tali", source="loaded")
    with pytest.raises(Problem, match="no longer in the hall"):
        units.renumber(ball.evening, 99, 2)
    assert (seating.guests(ball.event), table_settings.asked_of(ball.event, 1)) == (before, {})


def test_the_ball_loads_no_web_server():
    code = "import sys, fritillus_host.ball.lobby; sys.exit('uvicorn' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
