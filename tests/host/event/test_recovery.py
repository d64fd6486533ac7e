"""A damaged or vanished file is rebuilt, and the tables make up the rest."""

import sqlite3
from contextlib import closing

import pytest

from fritillus_host import seating
from fritillus_host.event import Event, orders, other_events, table_settings
from fritillus_host.event.keeping import recovery, snapshots
from fritillus_host.event.keeping.copying import backups_of, save
from fritillus_host.event.keeping.file_guard import SAVE_EVERY_S
from fritillus_host.messages.errors import Problem
from tests.support.probes import game_at
from tests.support.running import RunningBall, snapshots_of, take_snapshot


def scribble(path):
    data = bytearray(path.read_bytes())
    with closing(sqlite3.connect(path)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'actions'").fetchone()
    data[(page - 1) * 4096 : page * 4096] = b"\xa5" * 4096
    path.write_bytes(data)


DAMAGE = {
    "scribbled": scribble,
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-9000]),
    "header gone": lambda path: path.write_bytes(bytes(200) + path.read_bytes()[200:]),
    "schema garbled": lambda path: path.write_bytes(
        path.read_bytes().replace(b"CREATE TABLE act", b"CRE\xa3TE TABLE act")
    ),
    "emptied": lambda path: path.write_bytes(b""),
    "deleted": lambda path: path.unlink(),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_the_evening_comes_back_whole(ball, damage):
    ball.bridge()
    ball.table(cable=False)
    seating.add_guest(ball.event, "Livia", 1), seating.add_guest(ball.event, "Marcus", 1)
    ball.settle()
    ball.play(5)
    take_snapshot(ball.event)
    ball.play(20)
    ball.settle()
    ball.stop_logger()
    DAMAGE[damage](ball.path)
    wreck = ball.path.read_bytes() if ball.path.exists() else None

    assert "was rebuilt" in recovery.mend_if_needed(ball.path)
    ball.start_logger()
    ball.settle()
    assert (len(ball.throws()), ball.faults) == (25, [])
    assert [guest.name for guest in seating.guests(ball.event)] == ["Livia", "Marcus"]
    assert wreck is None or ball.path.with_name("ball.db.damaged-1").read_bytes() == wreck


def test_a_damaged_file_with_no_backup_is_refused_and_untouched(ball):
    ball.table()
    ball.play(3)
    ball.stop_logger()
    scribble(ball.path)
    wreck = ball.path.read_bytes()
    with pytest.raises(Problem, match=r"no sound backup.*Count that whole event"):
        recovery.mend_if_needed(ball.path)
    assert ball.path.read_bytes() == wreck


@pytest.fixture
def running(tmp_path):
    ball = RunningBall(tmp_path / "ball.db")
    yield ball
    ball.stop_logger()


def rebuild(ball, damage=scribble):
    ball.stop_logger()
    damage(ball.path)
    ball.start_logger()
    assert "It was rebuilt" in ball.service.notices[0]


def test_photos_orders_and_the_opening_are_kept(running):
    ball = running
    table = ball.table()
    ball.settle()
    table_settings.open_ball(ball.event)
    ball.settle()
    ball.play(3)
    journal = ball.journal(table)
    ball.event.db.execute("INSERT INTO photos VALUES (?, 7, x'ffd8')", (journal,))
    orders.adjust(ball.event, journal, 0, 1, 1, "done")
    ball.settle()
    orders.adjust(ball.event, journal, 1, 0, 2, "still pending")
    opened_ms = ball.event.scalar("SELECT opened_ms FROM boots")

    rebuild(ball)
    assert ball.event.scalar("SELECT opened_ms FROM boots") == opened_ms > 0
    assert ball.event.scalar("SELECT jpeg FROM photos WHERE seq = 7") == b"\xff\xd8"
    done, pending = (row[0] for row in ball.event.db.execute("SELECT answer FROM orders"))
    assert (done, pending) == ("", None)


@pytest.mark.parametrize("damage", ["scribbled", "deleted"])
def test_an_order_withdrawn_since_the_last_sound_backup_is_not_carried_out(ball, damage):
    table = ball.table()
    ball.play(3)
    purses = list(game_at(table).purses)
    orders.adjust(ball.event, ball.journal(table), 0, 1, 1, "a slip")
    take_snapshot(ball.event)
    orders.withdraw(ball.event, ball.event.scalar("SELECT id FROM orders"))
    take_snapshot(ball.event)
    ball.stop_logger()
    scribble(snapshots_of(ball.path)[0])
    DAMAGE[damage](ball.path)
    recovery.mend_if_needed(ball.path)
    ball.start_logger()
    ball.settle()
    assert list(game_at(table).purses) == purses


def test_another_events_games_that_were_claimed_still_count(running, tmp_path):
    ball = running
    ball.table()
    ball.play(6)
    ball.start_logger(tmp_path / "new.db")
    ball.settle()
    (sitting,) = other_events.sittings(ball.event)
    other_events.claim(ball.event, sitting.journal, sitting.boot)
    rebuild(ball)
    assert len(ball.throws()) == 6


def test_a_damaged_backup_is_passed_over_and_only_the_latest_are_kept(ball):
    for number in range(snapshots.KEPT + 2):
        ball.event.set("name", f"Ball {number}")
        take_snapshot(ball.event)
    ball.stop_logger()
    newest, *older = snapshots_of(ball.path)
    assert len(older) == snapshots.KEPT - 1
    scribble(newest)
    ball.path.unlink()
    recovery.mend_if_needed(ball.path)
    with Event.open(ball.path) as event:
        assert event.name == f"Ball {snapshots.KEPT}"


def test_a_sound_or_new_file_is_left_alone(ball, tmp_path):
    assert recovery.mend_if_needed(ball.path) == recovery.mend_if_needed(tmp_path / "new.db") == ""
    assert not (tmp_path / "new.db").exists()


def test_somebody_elses_file_is_refused_and_untouched(tmp_path):
    text, other = tmp_path / "guests.csv", tmp_path / "other.db"
    text.write_text("Name,Table\nLivia,1\n")
    with closing(sqlite3.connect(other)) as db:
        db.execute("CREATE TABLE recipes (name)")
    for path in (text, other):
        before = path.read_bytes()
        for use in (recovery.mend_if_needed, lambda path: Event.open(path, create=True)):
            with pytest.raises(Problem, match="not a Fritillus event file"):
                use(path)
        assert path.read_bytes() == before


def test_an_archived_file_is_read_without_writing_beside_it(ball, monkeypatch):
    event_id = ball.event.id
    ball.stop_logger()
    monkeypatch.setattr("os.access", lambda *_: False)
    with Event.open(ball.path) as event:
        assert event.id == event_id
        assert list(ball.path.parent.iterdir()) == [ball.path]


def test_the_newest_snapshot_keeps_up_and_one_is_left_behind_every_five_minutes(running):
    running.run(1)
    for second, name in enumerate(("I", "II", "III")):
        running.event.name = name
        running.run(SAVE_EVERY_S + 1 if second else snapshots.NUMBER_LASTS_S)
    names = []
    for file in snapshots_of(running.path):
        with Event.open(file) as copy:
            names.append(copy.name)
    assert names == ["III", "I"]


def test_a_backup_that_cannot_be_made_is_a_notice_until_it_can(running):
    backups_of(running.path).write_text("in the way")
    running.run(2)
    assert running.notices.startswith("No backup could be made")
    backups_of(running.path).unlink()
    running.run(SAVE_EVERY_S + 2)
    assert (running.notices, len(snapshots_of(running.path))) == ("", 1)


def test_a_killed_ball_of_format_3_comes_back_from_its_shadow(ball):
    """That copy had every record, but the games and throws only as of the logger's start."""
    ball.table()
    ball.play(2)
    take_snapshot(ball.event)
    ball.play(5)
    seating.add_guest(ball.event, "Late", 2)
    save(ball.event.db, shadow := backups_of(ball.path) / "shadow.db")
    with closing(sqlite3.connect(shadow)) as db:
        db.executescript("DELETE FROM actions; DELETE FROM games")
    ball.stop_logger()
    ball.path.unlink()
    recovery.mend_if_needed(ball.path)
    ball.start_logger()
    assert (len(ball.throws()), ball.faults, seating.guests(ball.event)[0].name) == (7, [], "Late")
    take_snapshot(ball.event)
    assert not shadow.exists()
