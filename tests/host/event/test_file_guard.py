"""The event file survives what people and programs do to it while the ball runs."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from fritillus_host import seating
from fritillus_host.ball.desk import corrections, evening, people
from fritillus_host.event import Event, last_plan, orders, photos
from fritillus_host.event.ingest.verify import verify
from fritillus_host.event.keeping import file_guard
from fritillus_host.logger.service import open_service
from fritillus_host.messages.errors import Problem
from fritillus_host.rehearsal import Scenario, rehearse
from tests.support.pages import ServedBall
from tests.support.probes import journal_of, link_of, referee_at
from tests.support.running import take_snapshot

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows moves no open file")

PHONE = 9
SAVED_S = file_guard.SAVE_EVERY_S + 1


@pytest.fixture
def ball(tmp_path):
    (tmp_path / "folder").mkdir()
    ball = ServedBall(tmp_path / "folder" / "ball.db")
    yield ball
    ball.close()


def elsewhere(code, *arguments):
    """In another process, since closing a file here would drop the logger's locks on it."""
    source = f"import shutil, sqlite3, sys; _, a, *b = sys.argv; {code}"
    subprocess.run([sys.executable, "-c", source, *map(str, arguments)], check=True)


def copy(source, target):
    elsewhere("shutil.copyfile(a, b[0])", source, target)
    return target


def overwrite(path, at, data):
    elsewhere(f"f = open(a, 'r+b'); f.seek({at}); f.write({data}); f.close()", path)


def garble(path, old, new):
    overwrite(path, 0, f"open(a, 'rb').read().replace({old!r}, {new!r})")


def another_event(path):
    with Event.open(path.parent.parent / "other.db", create=True) as event:
        seating.add_guest(event, "Stranger", 1)
    return event.path


def beside(path, ending):
    return path.with_name(path.name + ending)


def keeping_its_time(path, old):
    was = path.stat()
    overwrite(path, 0, f"open({str(old)!r}, 'rb').read()")
    os.utime(path, ns=(was.st_atime_ns, was.st_mtime_ns))


# Each is given the file, and a copy of it from earlier in the evening.
MISHAPS = {
    "an older copy renamed over it": lambda path, old: old.replace(path),
    "an older copy written over it": lambda path, old: copy(old, path),
    "the same, on a disk with coarse times": keeping_its_time,
    "another event renamed over it": lambda path, _: another_event(path).replace(path),
    "another event written over it": lambda path, _: copy(another_event(path), path),
    "a spreadsheet saved over it": lambda path, _: elsewhere("open(a, 'w').write('Name')", path),
    "deleted": lambda path, _: path.unlink(),
    "its log deleted": lambda path, _: beside(path, "-wal").unlink(),
    "its log's index deleted": lambda path, _: beside(path, "-shm").unlink(),
    "its folder deleted": lambda path, _: shutil.rmtree(path.parent),
    "renamed": lambda path, _: path.rename(path.with_name("Saturnalia.db")),
    "its folder renamed": lambda path, _: path.parent.rename(path.parent.with_name("tidy")),
    "emptied": lambda path, _: os.truncate(path, 0),
    "cut short": lambda path, _: os.truncate(path, 20_000),
    "its header wiped": lambda path, _: overwrite(path, 0, "bytes(200)"),
    "a name garbled": lambda path, _: garble(path, b"Marcus", b"Marcu5"),
    "its schema garbled": lambda path, _: garble(path, b"CREATE TABLE act", b"CRE\xa3TE TABLE act"),
    "scribbled on": lambda path, _: overwrite(path, 8192, "b'x' * 50_000"),
}


def evening_so_far(ball, tmp_path):
    """Test throws, the opening, real throws, a late guest, and last, three throws on a phone.

    Gives an early copy of the file.
    """
    table = ball.table(counters=99)
    ball.upload_plan(b"Name,Table\nLivia,1\nMarcus,1\nGone,2 Juno\n")
    ball.settle()
    ball.play(2)
    ball.run(SAVED_S)
    old = copy(ball.path, tmp_path / "old.db")
    evening.open_ball(ball.evening)
    ball.settle()
    ball.play(10)
    photos.store(ball.event, ball.journal(table), 7, b"jpeg")
    ball.post(ball.guest, ball.evening.table_path(PHONE) + "start")
    ball.run(SAVED_S)
    people.add_guest(ball.evening, "Late", 3)
    for _ in range(3):
        ball.tap(ball.evening.table_path(PHONE))
    return old


def check_whole(path, throws, on_the_phone=3):
    with Event.open(path) as event:
        report = verify(event)
        assert (report.faults, report.throws) == ([], 2 + throws + on_the_phone)
        assert [one.name for one in seating.guests(event)] == ["Livia", "Marcus", "Gone", "Late"]
        assert [one.name for one in last_plan.planned(event).values()] == [
            "Livia",
            "Marcus",
            "Gone",
        ]
        assert last_plan.table_names(event) == {2: "Juno"}
        counted = "SELECT sum(actions) FROM plays WHERE set_aside = '' GROUP BY table_number = ?"
        assert event.column(counted, PHONE) == [throws, on_the_phone]
        assert photos.find(event, 1, 7) == b"jpeg"


@pytest.mark.parametrize("mishap", MISHAPS)
def test_it_is_rebuilt_at_once_and_play_goes_on(ball, tmp_path, mishap):
    old = evening_so_far(ball, tmp_path)
    (table,) = ball.hall.tables
    table.unit.cable.unplug()  # so that nothing can come back from the table
    if mishap == "a name garbled":
        ball.run(SAVED_S)  # until then SQLite's log has those pages, and the harm is undone
    MISHAPS[mishap](ball.path, old)
    ball.run(SAVED_S + 1)
    assert "It was rebuilt" in ball.notices
    check_whole(ball.path, 10)
    assert evening.open_ball(ball.evening) == "The ball is open already."
    with pytest.raises(Problem, match="already logging"), open_service(ball.path):
        pass

    table.unit.cable.plug()
    ball.play(6)
    ball.tap(ball.evening.table_path(PHONE))
    ball.settle()
    assert ball.service.guard.rebuilds == 1
    ball.stop_logger()
    check_whole(ball.path, 16, 4)


def test_mishap_after_mishap_in_full_flow_loses_and_doubles_nothing(ball, tmp_path):
    old = evening_so_far(ball, tmp_path)
    guests = ball.hall.tables[0].guests
    guests.most_throws = None
    for mishap in ("emptied", "deleted", "an older copy written over it", "scribbled on") * 2:
        ball.tap(ball.evening.table_path(PHONE))
        MISHAPS[mishap](ball.path, old)
        ball.run(2.3)
    guests.most_throws = 0
    ball.settle()
    assert (ball.service.guard.rebuilds, guests.throws > 15) == (8, True)
    check_whole(ball.path, guests.throws - 2, 3 + 8)


def test_what_was_put_in_its_place_is_kept(ball):
    other = another_event(ball.path)
    before = other.read_bytes()
    other.replace(ball.path)
    ball.run(2)
    assert "kept as ball.db.replaced-1" in ball.notices
    assert beside(ball.path, ".replaced-1").read_bytes() == before


def test_one_changed_byte_of_a_record_is_noticed(ball, tmp_path):
    evening_so_far(ball, tmp_path)
    ball.run(SAVED_S)
    data = ball.event.scalar("SELECT data FROM records ORDER BY slot DESC")
    garble(ball.path, data, data[:-1] + b"\x09")
    ball.run(2)
    assert "was damaged" in ball.notices
    check_whole(ball.path, 10)


def test_corrections_that_were_pending_are_carried_out_once(ball, tmp_path):
    evening_so_far(ball, tmp_path)
    table, other = ball.hall.tables[0], ball.table(2)
    for place in (other, table):
        ball.play(2, place)
    ball.run(SAVED_S)
    table.unit.cable.unplug()
    journal, game = ball.journal(table), referee_at(table).start["id"]
    corrections.void(ball.evening, ball.throws()[-1]["id"], "a slip")
    corrections.adjust(ball.evening, journal, game, 0, 1, 1, "kept")
    corrections.adjust(ball.evening, journal, game, 0, 1, 5, "withdrawn")
    corrections.withdraw(ball.evening, orders.pending(ball.event, journal)[-1].id)
    os.truncate(ball.path, 0)
    ball.run(1)
    assert (
        ball.event.scalar(
            """SELECT number FROM actions, orders
           WHERE actions.id = json_extract(body, '$.action') AND actions.journal = ?""",
            journal,
        )
        == referee_at(table).actions
    )
    table.unit.cable.plug()
    ball.settle()
    assert [order.answer for order in orders.recent(ball.event, 1)] == ["withdrawn", "", ""]
    assert (sum(row["voided"] for row in ball.throws()), ball.faults) == (1, [])


@pytest.mark.parametrize("mishap", ["deleted", "emptied", "scribbled on"])
def test_after_a_kill_the_next_start_has_the_desks_changes_too(ball, tmp_path, mishap):
    old = evening_so_far(ball, tmp_path)
    ball.run(SAVED_S)  # a kill together with the file's loss may cost a phone these seconds
    people.add_guest(ball.evening, "Later", 3)
    elsewhere("shutil.copytree(a, b[0])", ball.path.parent, tmp_path / "killed")
    path = tmp_path / "killed" / "ball.db"
    MISHAPS[mishap](path, old)
    with open_service(path, find=list) as service:
        assert "It was rebuilt" in service.notices[0]
        seating.delete(service.logger.event, seating.namesakes(service.logger.event, "Later")[0].id)
    check_whole(path, 10)


@pytest.mark.parametrize("mishap", ["an older copy renamed over it", "emptied"])
def test_a_mishap_just_before_the_stop_is_mended_too(ball, tmp_path, mishap):
    MISHAPS[mishap](ball.path, evening_so_far(ball, tmp_path))
    ball.stop_logger()
    check_whole(ball.path, 10)


def test_an_older_copy_put_there_while_it_is_closed_costs_no_throw(ball, tmp_path):
    evening_so_far(ball, tmp_path)
    ball.run(SAVED_S)
    old = copy(ball.path, tmp_path / "old.db")
    ball.tap(card := ball.evening.table_path(PHONE))
    ball.stop_logger()
    old.replace(ball.path)
    ball.start_logger()
    ball.run(2)
    assert "older than its newest backup" in ball.notices
    ball.tap(card)
    check_whole(ball.path, 10, 5)


def test_while_it_cannot_be_rebuilt_nothing_is_acknowledged(ball, tmp_path, monkeypatch):
    evening_so_far(ball, tmp_path)
    (table,) = ball.hall.tables
    shutil.rmtree(ball.path.parent)
    ball.path.parent.write_text("in the way")
    ball.run(1)
    released = journal_of(table).released
    ball.play(3)
    assert "Nothing is being logged" in ball.notices
    assert journal_of(table).released == released
    monkeypatch.setattr(file_guard, "_PATIENCE_S", 0)
    with pytest.raises(Problem, match="Nothing was changed"):
        evening.unopen_ball(ball.evening)
    ball.path.parent.unlink()
    ball.settle()
    check_whole(ball.path, 13)


def test_a_change_that_a_mishap_overtakes_is_refused_and_not_lost_in_silence(ball):
    with pytest.raises(Problem, match="Nothing was changed"), ball.evening.changing() as event:
        seating.add_guest(event, "Late", ball.path.unlink() or 1)
    ball.run(1)
    assert seating.guests(ball.event) == []


@pytest.mark.parametrize(
    "code",
    [
        "import os; os.utime(a)",
        "db = sqlite3.connect(a); db.execute('SELECT * FROM actions').fetchall(); db.close()",
        "sqlite3.connect(a).execute('PRAGMA wal_checkpoint(TRUNCATE)')",
        "shutil.rmtree(a + '.backups')",
    ],
)
def test_what_does_no_harm_causes_no_rebuild(ball, tmp_path, code):
    evening_so_far(ball, tmp_path)
    elsewhere(code, ball.path)
    ball.play(4)
    assert (ball.service.guard.rebuilds, ball.notices) == (0, "")
    check_whole(ball.path, 14)


def test_the_main_file_alone_is_an_event_from_the_start_and_seconds_behind(ball, tmp_path):
    with Event.open(copy(ball.path, tmp_path / "first.db")) as event:
        assert event.id == ball.event.id
    evening_so_far(ball, tmp_path)
    ball.run(SAVED_S)
    check_whole(copy(ball.path, tmp_path / "alone.db"), 10)


def test_a_checkpoint_that_a_reader_held_back_is_finished_when_it_lets_go(ball, tmp_path):
    evening_so_far(ball, tmp_path)
    with ball.evening.open() as reader, reader.reading():
        reader.get("name")
        ball.play(3)
        ball.run(SAVED_S)
    ball.run(0.3)
    check_whole(copy(ball.path, tmp_path / "alone.db"), 13)
    assert ball.service.guard.rebuilds == 0


def test_no_other_connection_checkpoints(ball):
    before = ball.path.stat()
    with ball.evening.changing() as event:
        photos.store(event, 1, 1, bytes(8_000_000))  # twice what SQLite would let pass
    take_snapshot(ball.event)
    assert (ball.path.stat().st_size, ball.path.stat().st_mtime) == (
        before.st_size,
        before.st_mtime,
    )


def test_another_programs_write_lock_is_named_and_no_table_is_called_silent(ball, monkeypatch):
    tables = [ball.table(1)]
    for number in (1, 1, 2, 2):
        people.add_guest(ball.evening, "Guest", number)
    ball.settle()
    monkeypatch.setattr("fritillus_host.event.file._BUSY_S", 0)
    with closing(sqlite3.connect(ball.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        tables.append(ball.table(2))
        ball.hall.seat_guests(tables[0], 8)
        for second in range(40):
            ball.run(1)
            assert link_of(tables[0]).carrier == "cable"
            advice = [unit.advice for unit in ball.evening.units]
            assert second < 3 or advice == [[], ["It is calling, but cannot be logged yet."]]
        assert "locked. Close whatever else has the file open" in ball.notices
        assert ball.event.scalar("PRAGMA busy_timeout") == 0  # so no step waits for it
        with pytest.raises(Problem, match="Another program has locked"):
            evening.open_ball(ball.evening)
    ball.settle()
    ball.run(12)
    assert (len(ball.throws()), ball.faults, ball.notices) == (8, [], "")


@pytest.mark.parametrize("mishap", ["an older copy renamed over it", "deleted", "emptied"])
def test_a_rehearsal_goes_on(tmp_path, mishap):
    path, old, pending = tmp_path / "demo.db", tmp_path / "old.db", [MISHAPS[mishap]]
    with rehearse(path, Scenario(tables=2, throws=20, seed=1)) as rehearsal:
        copy(path, old)
        rehearsal.play_out(lambda: rehearsal.throws > 10 and pending and pending.pop()(path, old))
        assert rehearsal.service.guard.rebuilds == 1
    with Event.open(path) as event:
        assert (verify(event).throws, verify(event).faults, len(seating.guests(event))) == (
            40,
            [],
            12,
        )
