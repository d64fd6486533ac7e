import json
import re
from collections import Counter

import pytest

from fritillus_host.ball import programme as conduct
from fritillus_host.event import Event, programme, table_settings
from fritillus_host.logger.health import examine
from fritillus_host.logger.service import open_service
from tests.support.in_process import fritillus


def demo(path, *arguments):
    return fritillus("demo", "--event", path, "--no-browser", "--http-port", 0, *arguments)


def throws(path):
    rows = map(json.loads, fritillus("export", path, "--format", "jsonl").out.splitlines())
    return sorted((row["table"], row["seq"], row["faces"], row["player"]) for row in rows)


def test_each_table_throws_exactly_so_often_and_a_seed_repeats(tmp_path):
    paths = [tmp_path / f"{name}.db" for name in "abc"]
    for path, seed in zip(paths, (1, 1, 2), strict=True):
        result = demo(path, "--tables", 2, "--throws", 35, "--seed", seed, "--game", "tali")
        assert (result.status, result.out) == (0, f"70 throws are logged in {path}\n")
    first, again, other = map(throws, paths)
    assert [table for table, *_ in first] == [1] * 35 + [2] * 35
    assert first == again != other
    assert "Livia" in " ".join(player for *_, player in first)
    assert fritillus("verify", paths[0]).out.startswith("Sound: 70 throws")


def test_a_programme_is_played_flat_out_and_its_exports_agree(tmp_path):
    path = tmp_path / "ball.db"
    result = demo(
        path, "--tables", 2, "--heats", 2, "--laps", 2, "--seed", 1, "--mixed", "--faults"
    )
    assert (result.status, result.out.splitlines()[0]) == (0, "The podium:")
    assert "2 heats and the final" in fritillus("verify", path).out
    heats, standings = (
        list(map(json.loads, fritillus("export", path, rows, "--format=jsonl").out.splitlines()))
        for rows in ("--heats", "--standings")
    )
    assert [row["heat"] for row in heats[:24]] == [1] * 12 + [2] * 12
    assert all(2 <= row["turns"] <= 2 + 3 for row in heats[:24])  # the pot has the last word
    assert sum(row["turns"] for row in heats) == len(throws(path))
    points = {row["name"]: row["points"] for row in standings if row["ranking"] == "points"}
    assert sum(points.values()) == pytest.approx(24 * 50, abs=0.06)  # each is rounded
    chairs = sorted(points[row["name"]] for row in heats[24:] if row["heat"] == "final")
    assert chairs == sorted(points.values())[-6:]


def test_semi_finals_take_every_last_winner_and_send_one_each_to_the_final(tmp_path):
    path, played = tmp_path / "ball.db", ("--heats", 1, "--laps", 1, "--semi-finals")
    assert "need 6 tables" in demo(path, "--tables", 5, *played).err
    assert demo(path, "--tables", 8, "--paper", 3, "--seed", 1, *played).status == 0
    assert fritillus("verify", path).status == 0
    rows = list(
        map(json.loads, fritillus("export", path, "--heats", "--format=jsonl").out.splitlines())
    )

    def names(heat):
        return {row["name"] for row in rows if row["heat"] == heat}

    def winners(heat):
        lines = [row for row in rows if row["heat"] == heat]
        best = {row["table"]: row["result"] for row in sorted(lines, key=lambda row: row["result"])}
        return {row["name"] for row in lines if row["result"] == best[row["table"]]}

    assert winners(1) <= names("semi-final")
    assert len(names("semi-final")) >= 36
    assert {row["points"] for row in rows if row["heat"] == "semi-final"} == {None}
    assert (winners("semi-final"), len(names("final"))) == (names("final"), 6)


def test_a_demonstration_can_be_run_again_and_leaves_the_organiser_s_programme(tmp_path):
    with Event.open(path := tmp_path / "ball.db", create=True) as event:
        own = conduct.plan(event, [conduct.heat_of("tali", {}, 20, 17)] * 4, 8)
    for tables in (2, 1):
        assert demo(path, "--tables", tables, "--heats", 1, "--laps", 1).status == 0
    with open_service(path, find=list) as service:
        kept = programme.stored(service.logger.event)
    assert (kept.heats, kept.chairs, kept.called) == (own.heats, 8, 0)


def test_a_mixed_hall_with_faults_on_loses_nothing(tmp_path):
    path = tmp_path / "ball.db"
    result = demo(path, "--tables", 4, "--throws", 30, "--seed", 3, "--mixed", "--faults")
    assert result.status == 0
    assert "heard by radio" in result.err
    assert len(throws(path)) == 120
    assert fritillus("verify", path).status == 0
    with Event.open(path) as event:
        by = Counter(event.column("SELECT source FROM actions"))
        assert by == {"generated": 60, "bones": 30, "photo": 30}
        assert event.scalar("SELECT max(boot) FROM boots") > 1


def test_a_rehearsals_finish_and_throws_do_not_carry_into_the_next_or_the_real_evening(ball):
    ball.stop_logger()
    for _ in range(2):
        assert demo(ball.path, "--tables", 2, "--throws", 3, "--seed", 1).status == 0
        with Event.open(ball.path) as event:
            table_settings.finish_in(event, 0)
    ball.start_logger()
    table_settings.set_rehearsing(ball.event, rehearsal=False)
    ball.table(1)
    ball.play(2)
    assert (len(ball.throws()), len(ball.throws("rehearsal"))) == (2, 12)
    assert [unit.table for unit in examine(ball.logger).units] == [1]
    ball.stop_logger()
    assert "holds a real evening" in demo(ball.path, "--throws", 1).err


@pytest.mark.parametrize(
    "arguments",
    [
        ("--game", "agustus"),
        ("--option", "counters=none"),
        ("--tables", 0),
        ("--laps", 3),
        ("--heats", 1, "--throws", 1),
        ("--heats", 1, "--game", "tabula"),
    ],
)
def test_a_slip_gets_one_line_and_makes_no_file(tmp_path, arguments):
    result = demo(tmp_path / "ball.db", *arguments)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert list(tmp_path.iterdir()) == []


def test_one_of_a_thing_is_said_in_the_singular(tmp_path):
    result = demo(path := tmp_path / "ball.db", "--tables", 1, "--throws", 1)
    assert ("at 1 table." in result.err, result.out) == (True, f"1 throw is logged in {path}\n")
    assert re.match(
        r"Sound: 1 throw in \d+ records from 1 unit agrees ", fritillus("verify", path).out
    )


def test_verify_exits_with_1_and_names_the_gap(ball):
    ball.table(4)
    ball.play(5)
    ball.event.db.execute("DELETE FROM records WHERE slot = (SELECT max(slot) - 2 FROM records)")
    result = fritillus("verify", ball.path)
    assert result.status == 1
    assert result.out.startswith("Table 4 ")
    assert "is missing" in result.out


@pytest.mark.parametrize("board", ["m5stack_cores3_se", "raspberry_pi_pico2_w"])
def test_a_rehearsal_runs_on_any_supported_board(tmp_path, board):
    path = tmp_path / "ball.db"
    result = demo(path, "--board", board, "--tables", 4, "--throws", 3, "--seed", 1, "--mixed")
    assert (result.status, len(throws(path))) == (0, 12)
    assert ("heard by radio" in result.err) == board.startswith("m5stack")
    assert fritillus("verify", path).status == 0


def test_an_unknown_board_or_a_radio_that_it_lacks_is_a_wrong_call(tmp_path):
    unknown = demo(tmp_path / "ball.db", "--board", "m5stack_dial")
    assert (unknown.status, "m5stack_cores3_se" in unknown.err) == (2, True)
    assert demo(tmp_path / "ball.db", "--board", "raspberry_pi_pico2", "--radio").status == 2
    assert not (tmp_path / "ball.db").exists()
