"""Run the benchmarks and print them as Markdown. Exit 1 if a target is missed."""

import argparse
import importlib
import os
import sys
import time
from pathlib import Path

from tests.benchmarks import tables

ON_REAL_PHOTOS = {"d4", "pips"}


def run(name, write):
    """Gives the number of targets missed."""
    module, began = importlib.import_module(f"tests.benchmarks.bench_{name}"), time.monotonic()
    title, method = tables.title_of(module.__doc__), module.__doc__.partition("\n")[2]
    table, missed = tables.heading(getattr(module, "LAST_COLUMN", "Baseline")), 0
    print(f"## {title}\n\n{method.strip()}\n", *table, sep="\n")
    for figure in module.figures():
        table.append(tables.row(figure))
        print(table[-1], flush=True)
        missed += not figure.met
    print()
    print(f"{name} took {time.monotonic() - began:.0f} s.", file=sys.stderr)
    if write:
        page = tables.with_table(tables.PAGE.read_text("utf-8"), title, table)
        tables.PAGE.write_text(page, "utf-8", newline="\n")
    return missed


def main():
    known = sorted(path.stem[len("bench_") :] for path in Path(__file__).parent.glob("bench_*.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    parser.add_argument("--photos", help="a folder of real dice photos with a labels.csv")
    parser.add_argument("--write", action="store_true", help="put each table in docs/figures.md")
    arguments = parser.parse_args()
    names = arguments.names or known
    if unknown := set(names) - set(known):
        parser.error(f"no benchmark called {', '.join(unknown)}; choose from {', '.join(known)}")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spend processor time
    if arguments.photos:
        os.environ["FRITILLUS_PHOTOS"] = arguments.photos
    elif arguments.write and ON_REAL_PHOTOS & set(names):
        parser.error("the real photos' rows would be lost; give --photos, or leave out d4 and pips")
    missed = sum(run(name, arguments.write) for name in names)
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    main()
