"""A released ball kept its phones' journals in a folder, which may hold more than its file."""

import shutil
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.in_process import fritillus
from tests.support.pages import ServedBall


@pytest.fixture
def path(tmp_path):
    with tarfile.open(Path(__file__).parents[2] / "samples" / "phones-1.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path / "Phones.db"


def alter(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def exported(path):
    result = fritillus("export", path, "--format", "jsonl")
    assert result.status == 0
    return len(result.out.splitlines()), result.err


def test_what_only_the_folder_holds_is_taken_in_once_and_the_folder_is_needed_no_more(path):
    for table in ("records", "actions", "games", "journals"):
        alter(path, f"DELETE FROM {table}")
    (journal,) = path.parent.glob("*.phones/*/*/journal.bin")
    before = journal.read_bytes()
    assert [exported(path), exported(path)] == [(3, ""), (3, "")]
    assert journal.read_bytes() == before
    shutil.rmtree(f"{path}.phones")
    ball = ServedBall(path)
    try:
        ball.run(4)
        ball.tap((path.parent / "card.txt").read_text())
        assert ([throw["number"] for throw in ball.throws()], ball.faults) == ([1, 2, 3, 4], [])
    finally:
        ball.close()


def test_an_older_folder_takes_nothing_from_later_play(path):
    ball, card = ServedBall(path), (path.parent / "card.txt").read_text()
    try:
        for _ in range(2):
            ball.run(4)
            ball.tap(card)
            ball.start_logger()
        assert (len(ball.throws()), ball.faults, ball.service.notices) == (5, [], [])
    finally:
        ball.close()


def test_a_folder_with_other_play_is_named_and_not_mixed_in(path):
    alter(path, "UPDATE records SET data = x'00' WHERE slot = (SELECT max(slot) FROM records)")
    throws, said = exported(path)
    assert (throws, "has other play than the ball has" in said) == (3, True)


def test_a_journal_that_is_cut_short_is_named_and_the_ball_still_opens(path):
    (journal,) = path.parent.glob("*.phones/*/*/journal.bin")
    journal.write_bytes(journal.read_bytes()[:5000])
    throws, said = exported(path)
    assert (throws, "could not be taken in" in said) == (3, True)
