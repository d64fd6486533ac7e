"""A folder of the user's own games: present, missing, changed and back again."""

import json
import shutil
from pathlib import Path

import pytest

from fritillus import catalogue
from fritillus_host import testing
from fritillus_host.ball import programme
from fritillus_host.event import Event, table_settings
from fritillus_host.event.ingest import named_games
from fritillus_host.results.standings import standings
from fritillus_host.rules import own_games
from tests.support.in_process import fritillus
from tests.support.new_board import new_board
from tests.support.pages import ServedBall, first_parts
from tests.support.probes import game_at

pytestmark = pytest.mark.slow

EXAMPLE = Path(__file__).parents[2] / "examples/twins/games"
SHEET = b'{"game": "Twins", "players": ["a", "b"], "actions": [[1, 2]]}'


@pytest.fixture
def folder(tmp_path, monkeypatch):
    folder = shutil.copytree(EXAMPLE, tmp_path / "my games")
    monkeypatch.setenv(own_games.VARIABLE, str(folder))
    own_games.from_environment()
    yield folder
    monkeypatch.delenv(own_games.VARIABLE)
    own_games.from_environment()


def edit(folder, old, new):
    path = folder / "twins.py"
    path.write_text(path.read_text().replace(old, new))
    own_games.from_environment()


def lose(folder):
    (folder / "twins.py").unlink()
    own_games.from_environment()


def change(folder):
    edit(folder, '"pay 1", -1', '"pay 2", -2')


@pytest.fixture
def event(folder, tmp_path):
    path = tmp_path / "ball.db"
    call = ("--game", "twins", "--tables", 1, "--throws", 45, "--http-port", 0, "--seed", 1)
    assert fritillus("demo", "--event", path, *call).status == 0
    return path


def test_it_can_be_a_heat_in_which_nobody_goes_out(folder, tmp_path):
    path, call = tmp_path / "heats.db", ("--tables", 1, "--heats", 1, "--laps", 9, "--http-port", 0)
    played = fritillus("demo", "--event", path, "--game", "twins", "--option", "counters=1", *call)
    assert played.status == 0
    rows = fritillus("export", path, "--heats", "--format=jsonl").out.splitlines()
    assert (len(rows), min(json.loads(row)["turns"] for row in rows) >= 9) == (12, True)
    assert "No Roman played it" in Path(fritillus("cards", path).out.strip()).read_text()


def test_every_command_has_the_game(folder, event, tmp_path):
    assert json.loads(fritillus("replay", "-", "--json", stdin=SHEET).out)["pot"] == 1
    assert "1/6" in fritillus("odds", "twins", "--games", 1).out
    assert "TWINS" in fritillus("play", "twins", "--plain").out
    assert fritillus("verify", event).out.startswith("Sound: 45 throws")
    assert "A double takes the pot" in Path(fritillus("cards", event).out.strip()).read_text()
    drive = new_board(tmp_path / "CIRCUITPY")
    assert fritillus("flash", "--drive", drive, "--table", 1).status == 0
    assert "class Twins" in (drive / "lib/fritillus/games/twins.py").read_text()
    with Event.open(event) as opened:
        assert named_games.named(opened) == [("twins", 1, catalogue.load("twins").digest)]
    assert b"_put_out" not in event.read_bytes()


@pytest.mark.parametrize(("mishap", "told"), [(lose, "is missing"), (change, "has changed")])
def test_every_command_says_when_it_is_gone_and_the_records_stay(folder, event, mishap, told):
    exported = fritillus("export", event).out
    mishap(folder)
    for command in ("cards", "report", "certificates", "verify", "export"):
        result = fritillus(command, event)
        assert "The game twins (" in result.err
        assert told in result.err
    assert result.out == exported
    assert fritillus("export", event, "--moves").status == 0
    assert fritillus("verify", event).status == 1
    assert told in event.with_name("ball-report.html").read_text("utf-8")


def test_a_new_revision_or_other_line_ends_still_replay(folder, event):
    (folder / "twins.py").write_bytes((folder / "twins.py").read_bytes().replace(b"\n", b"\r\n"))
    assert fritillus("verify", event)[::2] == (0, "")
    edit(folder, "    choices =", "    revision = 2\n    choices =")
    assert fritillus("verify", event)[::2] == (0, "")


@pytest.mark.parametrize("mishap", [lose, change])
def test_what_is_logged_without_the_game_is_scored_once_it_is_back(folder, tmp_path, mishap):
    ball = ServedBall(tmp_path / "ball.db")
    try:
        ball.table(1, game="twins", counters=30)
        ball.table(2)
        ball.play(5)
        mishap(folder)
        ball.start_logger()
        ball.play(45)
        ball.settle()
        assert "The game twins (" in ball.read("/desk")
        assert "The laptop lacks this twins" in str(first_parts(ball.guest, "/live"))
        assert ball.read("/desk/table/1")
        shutil.copy(EXAMPLE / "twins.py", folder)
        own_games.from_environment()
        assert "not scored yet" in named_games.notices(ball.event)[0]
        ball.start_logger()
        ball.play(2)
        ball.settle()
        assert (ball.faults, named_games.notices(ball.event), len(ball.throws())) == ([], [], 104)
        assert len(standings(ball.event).by_counters) == 12
    finally:
        ball.close()


def test_a_unit_that_is_flashed_without_its_game_goes_back_to_its_settings(folder, ball):
    table = ball.table(1)
    table_settings.choose_game(ball.event, 1, "twins", {})
    ball.settle()
    ball.play(3)
    table.unit.power_off()
    del table.unit.drive.files["lib/fritillus/games/twins.py"]
    table.unit.power_on()
    ball.play(3)
    assert game_at(table).title == "Augustus"


@pytest.mark.parametrize("throws", [0, 2])
def test_the_desk_names_a_unit_that_lacks_the_heat_s_game(folder, ball, throws):
    lacking, whole = ball.table(1), ball.table(2)
    twins = lacking.unit.drive.files.pop("lib/fritillus/games/twins.py")
    programme.plan(ball.event, [programme.heat_of("twins", {}, 1, 2)] * 2, 2)
    ball.play(throws)
    programme.start(ball.event, 1)
    ball.settle()
    assert "It cannot start Twins. Prepare it again" in ball.health(lacking).advice[0]
    assert ball.health(whole).advice == []
    lacking.unit.power_off()
    lacking.unit.drive.files["lib/fritillus/games/twins.py"] = twins
    lacking.unit.power_on()
    ball.settle()
    assert (lacking.unit.app.referee.in_heat, ball.health(lacking).advice) == (True, [])


def test_a_helper_goes_along_and_counts_in_the_digest(folder, ball):
    (folder / "_cups.py").write_text("COUNT = 2\n")
    edit(folder, "_DICE = Dice(2,", "from fritillus.games._cups import COUNT\n_DICE = Dice(COUNT,")
    digest = catalogue.load("twins").digest
    ball.table(1, game="twins")
    ball.play(2)
    assert (ball.faults, ball.throws()[0]["dice"]) == ([], "d6")
    (folder / "_cups.py").write_text("COUNT = 3\n")
    own_games.from_environment()
    assert testing.start("twins").dice().count == 3
    assert catalogue.load("twins").digest != digest


@pytest.mark.parametrize(
    ("name", "source", "told"),
    [
        ("broken.py", "def f(:", "broken.py:1: it does not load (SyntaxError"),
        ("notes.py", "", "must end with `GAME = "),
        ("tali.py", "", "has a game of that name already"),
        ("My Game.py", "", "is named like my_game.py"),
        ("test_twins.py", "raise OSError", ""),
    ],
)
def test_a_module_that_is_no_game_is_named_and_left_out(folder, name, source, told):
    (folder / name).write_text(source)
    status, _, err = fritillus("replay", "-", stdin=SHEET)
    assert (status, told in err, bool(err)) == (0, True, bool(told))


def test_a_folder_that_is_not_there_is_refused(folder, monkeypatch):
    monkeypatch.setenv(own_games.VARIABLE, str(folder / "typo"))
    status, _, err = fritillus("odds", "tali")
    assert (status, "which is not a folder" in err) == (1, True)
