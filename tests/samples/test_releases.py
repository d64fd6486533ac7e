"""All that each release stored on one evening opens whole.

Each `release-*.tar.gz` was written by that release itself, much as `make.py` writes today's. It has
a ball in all fourteen games, a phone's table, the settings and journals of two units that each hold
three unsent throws, and a house game if the release had them. `shown.json` has its own exports.
"""

import json
import tarfile
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

from fritillus_host.event import house_games
from fritillus_host.flashing import drives, install, settings_file
from tests.support.heats import rows
from tests.support.in_process import fritillus
from tests.support.pages import ServedBall
from tests.support.probes import game_at

RELEASES = sorted(Path(__file__).parent.glob("release-*.tar.gz"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def folder(request, tmp_path):
    with tarfile.open(request.param) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


@pytest.fixture
def shown(folder):
    return json.loads((folder / "shown.json").read_bytes())


@pytest.fixture
def ball(folder):
    with closing(ServedBall(folder / "Sample.db")) as ball:
        yield ball


def comparable(row, columns):
    """In any time zone, and without the two changes to exports that CHANGELOG.md gives."""
    row = {name: row[name] for name in columns}
    if row.get("time"):
        row["time"] = datetime.fromisoformat(row["time"])
    if row.get("points"):
        row["points"] = round(row["points"], 2)
    if row.get("player", "").startswith("Table "):
        row.pop("player_id", None)
    return row


def test_the_ball_exports_what_its_release_did(ball, shown):
    for kind in shown.keys() & {"throws", "standings", "counters", "heats"}:
        before, rankings = shown[kind], {row.get("ranking") for row in shown[kind]}
        now = [row for row in rows(ball, kind) if row.get("ranking") in rankings]
        assert [comparable(row, before[0]) for row in now] == [
            comparable(row, before[0]) for row in before
        ], kind
    assert ball.faults == []
    for page in ("/standings", "/desk/guests", "/desk/papers/report", "/desk/papers/cards"):
        assert "Θάλεια" in ball.read(page)


def test_units_that_are_prepared_again_keep_their_settings_games_and_throws(folder, ball, shown):
    logged = len(ball.throws())
    for table, game in shown["games"].items():
        drive = folder / f"unit-{table}"
        before = settings_file.read((drive / "settings.toml").read_bytes())
        install.flash(found := drives.inspect(drive), install.Identity(int(table)))
        after = settings_file.read((drive / "settings.toml").read_bytes())
        before.pop("FRITILLUS_PREPARED", None)
        assert after.items() >= before.items()
        place = ball.hall.add_table({}, board=found.model.id, drive=drive)
        assert game_at(place).state() == game
        ball.plug(place)
    ball.settle()
    assert len(ball.throws()) == logged + 2 * 3
    ball.play(1)
    assert (len(ball.throws()), ball.faults) == (logged + 2 * 4, [])


def test_the_phone_plays_on_in_its_game_by_the_code_on_its_card(ball, shown):
    before = [row for row in ball.throws() if row["table_number"] == 7]
    ball.run(8)
    ball.tap(shown["card"])
    ball.run(4)
    *earlier, new = [row for row in ball.throws() if row["table_number"] == 7]
    assert (len(earlier), new["game"]) == (len(before), before[-1]["game"])
    assert ball.faults == []


def test_the_house_game_is_in_the_ball_and_its_file_is_read(folder, ball):
    files = list(folder.glob("house.json"))
    assert house_games.saved(ball.event) == [json.loads(file.read_bytes()) for file in files]
    for file in files:
        status, out, _ = fritillus("odds", "house", "--option", f"rules={file}")
        assert (status, "3/32" in out) == (0, True)  # 24 throws of 256 are all different
