"""A later release's steps, tried on the files that earlier ones stored."""

import gzip
import sqlite3
import subprocess
import sys
import tarfile
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from fritillus_host import seating
from fritillus_host.event import Event, migrations
from fritillus_host.event.ingest.verify import verify
from fritillus_host.event.keeping import recovery
from fritillus_host.event.keeping.copying import backups_of
from fritillus_host.messages.errors import Problem
from tests.support.in_process import fritillus
from tests.support.running import RunningBall, take_snapshot

SAMPLES = Path(__file__).parents[2] / "samples"
LATER = (
    """-- A comment; with a semicolon.
       ALTER TABLE guests ADD COLUMN diet TEXT; UPDATE guests SET diet = 'a;b';""",
    "CREATE TABLE toasts (id INTEGER PRIMARY KEY, words TEXT); INSERT INTO toasts VALUES (1, 'Io')",
)
KILLED_AT = """
import os, sqlite3, sys
from pathlib import Path
from fritillus_host.event import Event, migrations

path, left, *steps = sys.argv[1:]
migrations.STEPS += map(Path, steps)
connect, left = sqlite3.connect, int(left)

def count_down(statement):
    global left
    if not left:
        os._exit(9)
    left -= 1

def mortal(*arguments, **options):
    db = connect(*arguments, **options)
    db.set_trace_callback(count_down)
    return db

sqlite3.connect = mortal
event = Event.open(path)
os._exit(0)
"""


@pytest.fixture
def later(tmp_path, monkeypatch):
    steps = [tmp_path / f"{900 + at}_later.sql" for at in range(len(LATER))]
    for step, script in zip(steps, LATER, strict=True):
        step.write_text(script)
    monkeypatch.setattr(migrations, "STEPS", migrations.STEPS + steps)
    return steps


def unpack(sample, folder):
    folder.mkdir()
    if sample.name.startswith("phones"):
        with tarfile.open(sample) as archive:
            archive.extractall(folder, filter="data")
    else:
        (folder / "ball.db").write_bytes(gzip.decompress(sample.read_bytes()))
    return next(folder.glob("*.db"))


@pytest.fixture
def released(tmp_path):
    return unpack(SAMPLES / "event-1.db.gz", tmp_path / "released")


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        return migrations.format_of(db), list(db.iterdump())


def test_the_steps_are_numbered_from_one_with_no_gap():
    numbers = [int(step.name[:3]) for step in migrations.STEPS]
    assert numbers == list(range(1, migrations.latest() + 1))


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("[ep]*.gz")), ids=lambda path: path.name)
def test_a_sample_is_backed_up_and_brought_up_to_date_whole(tmp_path, later, sample):
    path = unpack(sample, tmp_path / "ball")
    before = contents(path)
    with Event.open(path) as event, Event.open(tmp_path / "new.db", create=True) as new:
        assert migrations.format_of(event.db) == migrations.latest()
        assert event.column("SELECT DISTINCT diet FROM guests") == ["a;b"]
        assert (verify(event).faults, verify(event).throws > 0) == ([], True)
        schema = "SELECT sql FROM sqlite_master ORDER BY name"
        assert event.column(schema) == new.column(schema)
    assert contents(backups_of(path) / f"format-{before[0]}.db") == before


def test_killed_at_any_statement_it_is_as_before_and_the_next_opening_finishes(tmp_path, later):
    seen = []
    for step in count():
        path = unpack(SAMPLES / "event-1.db.gz", tmp_path / str(step))
        before = contents(path)
        command = [sys.executable, "-c", KILLED_AT, path, str(step), *later]
        status = subprocess.run(command, check=False).returncode
        seen.append(contents(path) == before)
        Event.open(path).close()
        assert contents(backups_of(path) / "format-1.db") == before
        with Event.open(path) as event:
            event.check()
            assert event.column("SELECT words FROM toasts") == ["Io"]
            assert event.scalar("SELECT count(*) FROM actions WHERE faces") == 575
        if status != 9:
            break
    assert (status, seen[-1], sum(seen) > 15) == (0, False, True)
    assert seen == sorted(seen, reverse=True)


def test_a_step_that_fails_undoes_those_before_it(released, later):
    before = contents(released)
    later[1].write_text("DROP TABLE nothing_of_the_kind;")
    with pytest.raises(Problem):
        Event.open(released)
    assert contents(released) == before


def test_with_no_backup_there_is_no_migration(released, later):
    before = contents(released)
    backups_of(released).write_text("in the way")
    with pytest.raises(Problem, match="must be backed up"):
        Event.open(released)
    assert contents(released) == before


def test_an_old_file_in_a_read_only_folder_is_read_and_left_as_it_is(released, later, monkeypatch):
    before = released.read_bytes()
    monkeypatch.setattr("os.access", lambda *_: False)
    with Event.open(released) as event:
        assert event.column("SELECT words FROM toasts") == ["Io"]
    with pytest.raises(Problem, match="readonly"), Event.open(released) as event:
        seating.add_guest(event, "Late", 1)
    assert (released.read_bytes(), list(released.parent.iterdir())) == (before, [released])


def test_a_backup_in_an_older_format_still_rebuilds(released, request):
    with Event.open(released) as event:
        take_snapshot(event)
    released.unlink()
    request.getfixturevalue("later")
    recovery.mend_if_needed(released)
    with Event.open(released) as event:
        assert (verify(event).throws, event.column("SELECT words FROM toasts")) == (575, ["Io"])


def test_a_new_table_and_a_new_column_come_through_a_rebuild_with_no_more_said(tmp_path, later):
    ball = RunningBall(tmp_path / "ball.db")
    ball.run(1)
    with ball.evening.changing() as event:
        seating.add_guest(event, "Livia", 1)
        event.db.execute("UPDATE guests SET diet = 'figs'")
        event.db.execute("REPLACE INTO toasts VALUES (1, 'Bona Saturnalia')")
        seating.rename(event, seating.guests(event)[0].id, "Livia Drusilla")
    ball.path.write_bytes(b"")
    ball.run(1)
    assert ball.service.guard.rebuilds == 1
    assert ball.event.column("SELECT words FROM toasts") == ["Bona Saturnalia"]
    assert ball.event.column("SELECT diet FROM guests") == ["figs"]
    ball.stop_logger()


@pytest.mark.parametrize("command", ["verify", "report", "export", "guests list", "log"])
def test_a_file_from_a_later_release_is_refused_and_untouched(released, command):
    with Event.open(released) as event:
        take_snapshot(event)
        event.db.execute(f"PRAGMA user_version = {migrations.latest() + 1}")
    before = released.read_bytes()
    status, out, said = fritillus(*command.split(), released)
    assert (status, out, "from a newer Fritillus" in said) == (1, "", True)
    assert released.read_bytes() == before
