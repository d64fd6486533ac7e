"""What each version of each format stored still opens, whole. The samples are never made again."""

import gzip
import json
import tarfile
from fractions import Fraction
from pathlib import Path

import pytest

from fritillus import __version__
from fritillus.store import journal, record, slots
from fritillus.wire import frames, lines, messages
from fritillus_host import seating
from fritillus_host.event import Event, migrations, slips
from fritillus_host.event.ingest import filing
from fritillus_host.event.ingest.verify import verify
from fritillus_host.flashing import drives, install, settings_file
from fritillus_host.results import export
from fritillus_host.results.contest import contest
from fritillus_host.results.podium import podium, unsettled
from fritillus_host.results.standings import standings
from fritillus_host.virtual.unit import VirtualUnit
from tests.support.new_board import new_board
from tests.support.pages import ServedBall
from tests.support.synthetic import Flash

HERE = Path(__file__).parent


def sample(name):
    return gzip.decompress((HERE / f"{name}.gz").read_bytes())


@pytest.fixture
def event(tmp_path):
    (tmp_path / "old.db").write_bytes(sample("event-1.db"))
    with Event.open(tmp_path / "old.db") as event:
        yield event


def test_each_format_of_today_has_its_sample():
    wanted = {f"journal-{journal.VERSION}.bin.gz", f"wire-{frames.VERSION}.txt.gz"}
    wanted |= {f"event-{migrations.latest()}.db.gz", f"release-{__version__}.tar.gz"}
    assert wanted <= {path.name for path in HERE.glob("*.gz")}


def test_event_1_replays_in_all_fourteen_games(event):
    report = verify(event)
    assert (report.faults, report.journals, report.throws) == ([], 15, 575)
    assert event.scalar("SELECT count(DISTINCT game) FROM games") == 14
    assert [guest.name for guest in seating.guests(event)] == ["Livia", "Θάλεια"]
    assert {row.name: row.counters for row in standings(event).by_counters}["Livia"] == 52 - 99


def test_event_3_has_its_heat_s_points(tmp_path):
    (tmp_path / "old.db").write_bytes(sample("event-3.db"))
    with Event.open(tmp_path / "old.db") as event:
        assert verify(event).faults == []
        last = contest(event).by_points[-1]
        assert (last.name, last.points) == ("Livia", Fraction(50, 3))


@pytest.mark.parametrize(
    "shown", sorted(HERE.glob("programmes-3/*.json")), ids=lambda one: one.stem
)
def test_a_programme_of_format_3_shows_what_its_release_showed(tmp_path, shown):
    """Each was simulated with 1.1.0, which also wrote down what it made of the ball."""
    (tmp_path / "old.db").write_bytes(sample(f"programmes-3/{shown.stem}.db"))
    with Event.open(tmp_path / "old.db") as event:
        filing.follow_all(event)
        ranked, so_far = standings(event), contest(event)
        heats = [json.loads(line) for line in export.lines(event, "jsonl", "heats")]
        assert {row.pop("source") for row in heats} == {"unit"}
        before = json.loads(shown.read_bytes())
        for row in before["heats"]:  # exports now give points to two places
            row["points"] = row["points"] and round(row["points"], 2)
        assert before == {
            "counters": [[one.place, one.name, one.counters] for one in ranked.by_counters],
            "points": [[one.place, one.name, float(one.points)] for one in so_far.by_points],
            "finalists": [one.name for one in so_far.finalists],
            "leaders": [
                [one.place, one.name, one.figure] for one in podium(ranked, so_far).leaders
            ],
            "heats": heats,
        }
        assert (verify(event).faults, unsettled(event, so_far)) == ([], [])


def test_event_4_has_its_slips_its_semi_finals_and_its_accents(tmp_path):
    (tmp_path / "old.db").write_bytes(sample("event-4.db"))
    with Event.open(tmp_path / "old.db") as event:
        so_far = contest(event)
        heat = {one.person.name: one.source for one in so_far.scores if one.stage == 1}
        assert [heat[name] for name in ("Θάλεια", "Seán", "Anaïs")] == ["unit", "desk", "phone"]
        on_paper = so_far.stages[1][1].versions
        assert [version.source for version in on_paper if version.lines] == ["paper", "desk"]
        assert [slip.state for slip in so_far.stages[slips.SEMI]] == ["in", "in"]
        assert (len(so_far.final), so_far.unsettled, verify(event).faults) == (2, [], [])


def test_the_journal_of_1_2_has_each_term_that_was_new_in_it():
    with tarfile.open(HERE / "release-1.2.0.tar.gz") as archive:
        stored = archive.extractfile("unit-1/journal.bin").read()
    flash = Flash(len(stored))
    flash.write(0, stored)
    kept, gatherer = journal.Journal(flash, bytes), slots.Gatherer(0)
    found = filter(None, (gatherer.add(kept.slot(at)) for at in range(kept.head)))
    records = list(map(record.decode, found))
    told = {name for one in records if one.kind == record.SETUP for name in one.body["changes"]}
    heats = [one.body["start"].get("heat", {}) for one in records if one.kind == record.START]
    assert {"call", "accents", "spelt"} <= told
    assert any({"semi", "pot", "away_ties"} <= heat.keys() for heat in heats)
    assert any(one.kind == record.VOID and "start" in one.body for one in records)


def test_journal_1_resumes_its_game_and_uploads_all_of_it(ball):
    table = ball.table(counters=99, keyed=False)
    table.unit.power_off()
    table.unit.flash.poke(0, sample("journal-1.bin"))
    table.unit.power_on()
    game = table.unit.app.referee.game
    assert (game.players, game.purses, game.turn) == (
        ["Livia", "Thaleia", "Seat III"],
        [52, 95, 148],
        2,
    )
    ball.start_logger(adopt=True)
    ball.settle()
    assert ([row["voided"] for row in ball.throws()], ball.faults) == (
        [0] * 42 + [1, 1, 0, 0, 0],
        [],
    )


def test_wire_1_carries_the_records_of_that_event(event):
    hello, *heard = [
        frames.Frame(packet) for _, packet in lines.LineReader().feed(sample("wire-1.txt"))
    ]
    assert messages.read_hello(hello.payload).event.hex() == event.id
    statuses = [
        messages.read_status(frame.payload) for frame in heard if frame.kind == frames.STATUS
    ]
    assert {status.table for status in statuses} == {1}
    gatherer, records = slots.Gatherer(0), []
    for frame in heard:
        if frame.kind == frames.SLOTS:
            _, start, pieces = messages.read_slots(frame.payload)
            records += filter(None, map(gatherer.add, pieces[gatherer.wanted - start :]))
    query = "SELECT data FROM records JOIN journals ON id = journal WHERE table_number = 1"
    assert records == [data for (data,) in event.db.execute(query + " ORDER BY slot")]


def test_phones_1_plays_on_by_the_code_on_its_card(tmp_path):
    with tarfile.open(HERE / "phones-1.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    ball, card = ServedBall(tmp_path / "Phones.db"), (tmp_path / "card.txt").read_text()
    try:
        ball.run(8)
        ball.tap(card)
        ball.run(4)
        throws = ball.throws()
        assert [throw["number"] for throw in throws] == [1, 2, 3, 4]
        assert len({(throw["journal"], throw["game"]) for throw in throws}) == 1
        assert ball.faults == []
    finally:
        ball.close()


@pytest.mark.parametrize("board", ["xiao", "m5stack_cores3_se"])
def test_settings_1_keep_every_line_and_gain_a_quick_start_when_prepared_again(tmp_path, board):
    drive = new_board(tmp_path / "CIRCUITPY", VirtualUnit(board).hardware.board.id, "10.3.0")
    (drive / "settings.toml").write_bytes(sample("settings-1.toml"))
    install.flash(drives.inspect(drive), install.Identity(12))
    found = settings_file.read((drive / "settings.toml").read_bytes())
    assert found.items() >= settings_file.read(sample("settings-1.toml")).items()
    assert found["CIRCUITPY_BLE_WORKFLOW"] == b"false"
    assert int(found["CIRCUITPY_HEAP_START_SIZE"]) > 1_000_000
    unit = VirtualUnit(board, drive=drive)
    unit.power_on()
    assert unit.app.referee.start["game"] == "jactus"


def test_settings_1_are_all_taken():
    unit = VirtualUnit()
    unit.drive.files["settings.toml"] = sample("settings-1.toml")
    unit.power_on()
    assert unit.app.referee.state()["setup"]["settings"] == {
        "table": 12,
        "event": "0123456789abcdef",
        "game": "jactus",
        "options": {"counters": 9, "ante": 3, "five_ones": "dog"},
        "seats": 4,
        "source": "keyed",
        "ordinary": True,
        "sound": False,
        "brightness": 30,
    }
    assert unit.app.unit.radio
