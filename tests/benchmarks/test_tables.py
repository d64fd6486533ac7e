"""A run's tables take the place of the old ones in docs/figures.md."""

import ast
from pathlib import Path

import pytest

from tests.benchmarks import tables
from tests.benchmarks.figure import Figure

OLD = "| Figure | Result | Target | Basis |\n|---|---|---|---|\n| Old | 1 s | | measured |\n"
NEW = [*tables.heading("Baseline"), tables.row(Figure("New", 2, "s", at_most=1))]


def test_only_that_section_s_figures_change():
    before, after = (
        "## Empty\n\n## One\n\n| What | Rate |\n|---|---|\n\n",
        f"\nSo.\n\n## Two\n{OLD}",
    )
    page = tables.with_table(before + OLD + after, "One", NEW)
    assert page == before + "\n".join(NEW) + "\n" + after
    assert "| New | 2 s | at most 1 **missed** | measured |  |" in page
    with pytest.raises(SystemExit, match="Add that section"):
        tables.with_table(page, "Empty", NEW)


def test_every_benchmark_has_its_section():
    for path in Path(__file__).parent.glob("bench_*.py"):
        title = tables.title_of(ast.get_docstring(ast.parse(path.read_text("utf-8"))))
        assert NEW[-1] in tables.with_table(tables.PAGE.read_text("utf-8"), title, NEW)
