import io

from rich.console import Console

from fritillus_host.logger import live
from fritillus_host.logger.health import examine
from tests.support.probes import recorder_of


def drawn(ball, height):
    console = Console(file=io.StringIO(), width=110, height=height)
    console.print(live.page(ball.logger, examine(ball.logger), height))
    return console.file.getvalue()


def test_the_terminal_shows_each_tables_last_throw_and_names_stay_text(ball):
    table = ball.table(3)
    recorder_of(table).change({"guests": [[1, "[red]\x1b[2JEve"], [2, "[red]\x1b[2JAdam"]]})
    ball.play(1)
    heading, _, row = drawn(ball, 24).splitlines()
    assert heading.startswith("1 of 1 table ready")
    assert row.split()[:3] == ["3", "cable", "Augustus"]
    assert ball.throws()[0]["name"] in row
    assert "[red] [2J" in row


def test_tables_in_trouble_come_first_when_the_terminal_is_too_small(ball):
    tables = [ball.table(number) for number in range(1, 8)]
    ball.settle()
    tables[-1].unit.power_off()
    ball.run(6)
    lines = drawn(ball, 10).splitlines()
    assert lines[2].split()[:2] == ["7", "silent"]
    assert "more than fits" in lines[-1]
