"""A benchmark's figures as a Markdown table, and that table's place in docs/figures.md."""

import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "figures.md"


def title_of(docstring):
    return docstring.partition("\n")[0].rstrip(".")


def heading(last_column):
    return [f"| Figure | Result | Target | Basis | {last_column} |", "|---|---|---|---|---|"]


def amount(value, unit):
    number = f"{value:,.0f}" if abs(value) >= 999.5 else f"{value:.3g}"
    return f"{number} {unit}".rstrip()


def row(figure):
    limits = (("at most", figure.at_most), ("at least", figure.at_least))
    target = ", ".join(f"{word} {limit:,g}" for word, limit in limits if limit is not None)
    result, missed = amount(figure.value, figure.unit), "" if figure.met else " **missed**"
    return f"| {figure.name} | {result} | {target}{missed} | {figure.basis} | {figure.baseline} |"


def with_table(page, title, table):
    """In place of the table of figures under that title. All else on the page stays."""
    prose = rf"^## {re.escape(title)}\n(?:(?!## ).*\n)*?"
    found = re.search(rf"{prose}(\| Figure \| Result .*\n(?:\|.*\n)*)", page, re.MULTILINE)
    if not found:
        raise SystemExit(f'{PAGE} has no table of figures under "## {title}". Add that section.')
    return page[: found.start(1)] + "\n".join(table) + "\n" + page[found.end(1) :]
