"""A damaged or vanished file is rebuilt, and the tables make up the rest."""

import sqlite3
from contextlib import closing

import pytest

from fritillus_host import seating
from fritillus_host.event import Event, orders, other_events, table_settings
from fritillus_host.event.keeping import backups, recovery
from fritillus_host.messages.errors import Problem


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
    backups.take(ball.event.db, ball.path)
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


def test_with_no_backup_and_no_table_the_sound_records_are_rescued(ball):
    ball.table()
    ball.play(30)
    event_id = ball.event.id
    ball.stop_logger()
    scribble(ball.path)
    with pytest.raises(Problem, match="is damaged"), Event.open(ball.path) as event:
        event.check()
    recovery.mend_if_needed(ball.path)
    ball.start_logger()
    assert (ball.event.id, len(ball.throws()), ball.faults) == (event_id, 30, [])


def rebuild(ball, damage=scribble):
    ball.stop_logger()
    damage(ball.path)
    recovery.mend_if_needed(ball.path)
    ball.start_logger()


def test_photos_orders_and_the_opening_since_the_last_backup_are_rescued(ball):
    table = ball.table()
    ball.settle()
    table_settings.open_ball(ball.event)
    ball.settle()
    backups.take(ball.event.db, ball.path)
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
    assert (done, "ask again" in pending) == ("", True)


@pytest.mark.parametrize("damage", ["scribbled", "deleted"])
def test_an_order_withdrawn_since_the_last_backup_is_not_carried_out(ball, damage):
    table = ball.table()
    ball.play(3)
    purses = list(table.unit.app.referee.game.purses)
    orders.adjust(ball.event, ball.journal(table), 0, 1, 1, "a slip")
    backups.take(ball.event.db, ball.path)
    orders.withdraw(ball.event, ball.event.scalar("SELECT id FROM orders"))
    rebuild(ball, DAMAGE[damage])
    ball.settle()
    assert list(table.unit.app.referee.game.purses) == purses


def test_another_events_games_that_were_claimed_still_count(ball, tmp_path):
    ball.table()
    ball.play(6)
    ball.start_logger(tmp_path / "new.db")
    ball.settle()
    (sitting,) = other_events.sittings(ball.event)
    other_events.claim(ball.event, sitting.journal, sitting.boot)
    rebuild(ball)
    assert len(ball.throws()) == 6


def test_a_damaged_backup_is_passed_over_and_only_the_latest_are_kept(ball):
    for number in range(backups.KEPT + 2):
        ball.event.set("name", f"Ball {number}")
        backups.take(ball.event.db, ball.path)
    ball.stop_logger()
    newest, *older = backups.newest_first(ball.path)
    assert len(older) == backups.KEPT - 1
    scribble(newest)
    ball.path.unlink()
    recovery.mend_if_needed(ball.path)
    with Event.open(ball.path) as event:
        assert event.name == f"Ball {backups.KEPT}"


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


def rolling_backups(ball):
    def take():
        with Event.open(ball.path) as event:
            backups.take(event.db, ball.path)

    return backups.Backups(take)


def test_backups_roll_on_every_five_minutes_while_the_file_changes(ball):
    rolling, taken = rolling_backups(ball), []
    for now, changes in ((0, 1), (299, 2), (300, 2), (600, 2), (900, 3)):
        rolling.step(now, changes)
        rolling.wait()
        taken.append(len(backups.newest_first(ball.path)))
    assert (taken, rolling.trouble) == ([1, 1, 2, 2, 3], "")


def test_a_backup_that_cannot_be_made_is_a_notice(ball):
    backups.folder_of(ball.path).write_text("in the way")
    rolling = rolling_backups(ball)
    rolling.step(0, 1)
    rolling.wait()
    assert rolling.trouble.startswith("No backup could be made")
