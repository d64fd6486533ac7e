"""The end of every ball: what the tables showed is looked for on the podium and in each paper.

`shown` is {stage: {table: {guest: counters won or lost}}}, with stages named as in the exports.
"""

import csv
import json
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.walk.organiser import BALL, NAME

SEMI, FINAL = "semi-final", "final"


def winner_of(results):
    [winner] = [name for name, won in results.items() if won == max(results.values())]
    return winner


def check_the_papers(organiser, shown):
    """Gives the report's page."""
    [final] = shown[FINAL].values()
    assert set(final) == set(map(winner_of, shown[SEMI].values()))
    winner = winner_of(final)
    expect(organiser.projector.locator("#podium .step-1")).to_contain_text(winner)
    expect(organiser.projector.locator("#podium")).not_to_contain_text("Not final")
    organiser.look("podium", organiser.projector)

    organiser.is_led_to("Print the certificates")
    first = organiser.open_paper("Open the certificates").locator("article").first
    for words in (winner, "First place", NAME):
        expect(first).to_contain_text(words)
    organiser.sees("All is done")

    organiser.follow("Papers")
    organiser.look("papers")
    report = organiser.open_paper("Read the report")
    expect(report.locator("#final tbody tr").first).to_contain_text(winner)
    _check_the_slips(_rows_of(organiser.download("Heats, CSV")), shown)
    _check_the_points(_rows_of(organiser.download("Standings, CSV")), shown)
    organiser.laptop.run("verify", BALL)
    return report


def exported(organiser, *kind):
    lines = organiser.laptop.run("export", BALL, "--format", "jsonl", *kind)[0].splitlines()
    return [json.loads(line) for line in lines]


def _rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def _check_the_slips(rows, shown):
    assert {(row["heat"], int(row["table"]), row["name"]): int(row["result"]) for row in rows} == {
        (str(stage), table, name): won
        for stage, tables in shown.items()
        for table, results in tables.items()
        for name, won in results.items()
    }


def _check_the_points(rows, shown):
    """By the sum in docs/programme.md."""
    points = Counter()
    for heat in shown.keys() - {SEMI, FINAL}:
        for results in shown[heat].values():
            rivals = list(results.values())
            for name, won in results.items():
                beaten = sum(one < won for one in rivals) + rivals.count(won) / 2
                points[name] += 100 * beaten / len(rivals)
    ranked = {row["name"]: float(row["points"]) for row in rows if row["ranking"] == "points"}
    assert ranked == pytest.approx(dict(points), abs=0.01)
