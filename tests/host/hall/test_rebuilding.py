"""The pages and the phones' tables go on when the event file is rebuilt under them."""

import os
import shutil

import pytest

from tests.support.heats import plan_heats, points
from tests.support.pages import first_parts


@pytest.mark.parametrize("mishap", [os.unlink, lambda path: os.truncate(path, 0)])
def test_the_desk_the_scoreboard_and_a_phones_table_go_on(ball, mishap):
    card = ball.evening.table_path(7)

    def throw():
        ball.tap(card)
        ball.run(8)

    ball.do("save-guest", name="Livia", table=7), ball.do("save-guest", name="Marcus", table=7)
    ball.post(ball.guest, card + "start")
    ball.run(8)
    throw()
    assert "Livia" in first_parts(ball.guest, "/live")["standings"]
    mishap(ball.path)
    ball.run(2)
    assert "It was rebuilt" in ball.read("/desk")
    assert "has seat 3" in ball.do("save-guest", name="Julia", table=7)
    ball.run(4)
    throw()
    assert ([row["number"] for row in ball.throws()], ball.faults) == ([1, 2], [])
    with ball.guest.stream("GET", "/live") as watcher:
        assert any(
            "Julia" in line for line, _ in zip(watcher.iter_lines(), range(12), strict=False)
        )


def from_the_stick(ball, stick):
    ball.stop_logger()
    ball.start_logger(shutil.copyfile(max(stick.glob("*/*.db")), stick / "elsewhere.db"))


def after_losing_the_folder(ball, _):
    shutil.rmtree(ball.path.parent)
    ball.run(2)
    assert "Nothing was lost" in ball.notices
    ball.start_logger()


@pytest.mark.parametrize("go_on", [from_the_stick, after_losing_the_folder])
def test_a_phone_s_finished_heat_stays_finished(ball, tmp_path_factory, go_on):
    card, stick = ball.evening.table_path(7), tmp_path_factory.mktemp("stick")
    ball.do("save-guest", name="Livia", table=7), ball.do("save-guest", name="Marcus", table=7)
    ball.do("back-up-to", folder=str(stick))
    ball.post(ball.guest, card + "start")
    plan_heats(ball)
    ball.do("start-heat", heat=1)
    ball.run(4)
    while "is over" not in ball.tap(card)["news"]:
        pass
    before = points(ball), len(ball.throws())
    go_on(ball, stick)
    ball.run(8)
    assert ball.view(card)["news"] == "Heat I is over"
    assert (points(ball), len(ball.throws()), ball.faults) == (*before, [])
    assert not list(ball.path.parent.glob("*.phones"))
