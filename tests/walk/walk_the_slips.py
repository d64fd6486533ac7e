"""Ordinary slips, made with the installed program: each gets one line and changes nothing."""

import shlex

import pytest

from tests.support.installed import Laptop

REFUSED, WRONG_CALL = 1, 2
PLAN = "plan de fête.csv"

pytestmark = pytest.mark.xdist_group("from_git")  # the worker that has installed it


@pytest.fixture(scope="module")
def laptop(from_git, tmp_path_factory):
    laptop = Laptop(from_git, tmp_path_factory.mktemp("slips"))
    (laptop.home / "folder").mkdir()
    (laptop.home / PLAN).write_text("Name,Table\nZoë,1\nMarcus,1\n", "utf-8")
    laptop.run("guests", "import", "ball.db", PLAN)
    return laptop


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.suffix in (".db", ".csv")}


@pytest.mark.parametrize(
    ("typed", "status", "told"),
    [
        ("dmeo", WRONG_CALL, "Did you mean 'demo'?"),
        ("demo --game agustus", WRONG_CALL, "Did you mean augustus?"),
        ("demo --tabels 3", WRONG_CALL, "`fritillus demo --help`"),
        ("play jaktus", WRONG_CALL, "Did you mean jactus?"),
        ("odds augustus --option countrs=3", WRONG_CALL, "It has counters"),
        ("log", WRONG_CALL, "`fritillus log --help`"),
        ("log new.db --port COM99", REFUSED, "There is no port COM99"),
        (f"log '{PLAN}'", REFUSED, "not a Fritillus event file"),
        ("log folder", REFUSED, "is a folder"),
        (f"guests import '{PLAN}' ball.db", REFUSED, "event's file first"),
        ("guests import new.db paln.csv", REFUSED, "paln.csv"),
        ("flash --table 1 --drive folder --event new.db", REFUSED, "is not a board"),
        ("verify bal.db", REFUSED, "There is no event file bal.db"),
        ("export ball.db --format xls", WRONG_CALL, "Choose csv, jsonl or xlsx"),
        ("export ball.db --output ball.db", REFUSED, "is an event's own file"),
        ("report ball.db --output report.pdf", WRONG_CALL, "print it to PDF"),
        ("cards ball.db --output nowhere/cards.html", REFUSED, "There is no folder nowhere"),
        ("replay folder --json", REFUSED, "folder"),
        (f"read '{PLAN}' --die d6", REFUSED, PLAN),
    ],
)
def test_a_slip_gets_one_line_and_changes_nothing(laptop, typed, status, told):
    before = contents(laptop.home)
    results, messages = laptop.run(*shlex.split(typed), status=status)
    [line] = messages.splitlines()
    assert told in line
    assert results == ""
    assert contents(laptop.home) == before
