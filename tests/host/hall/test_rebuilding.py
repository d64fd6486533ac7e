"""The pages and the phones' tables go on when the event file is rebuilt under them."""

import os

import pytest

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
