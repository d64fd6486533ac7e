"""`fritillus export`: throws, standings, heats or counters, for a spreadsheet or a script."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from fritillus_host.commands._events import reading
from fritillus_host.messages.errors import WrongCall
from fritillus_host.messages.terminal import say
from fritillus_host.results import export as exporting
from fritillus_host.results.saving import format_named_by, saving

app = typer.Typer()


@app.command()
def export(
    event: Annotated[Path, typer.Argument(help="The event's file.")],
    format: Annotated[
        str | None, typer.Option(help="csv, jsonl or xlsx. By default as --output ends, or csv.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The file to write.")
    ] = None,
    standings: Annotated[bool, typer.Option("--standings", help="A row a guest.")] = False,
    moves: Annotated[bool, typer.Option("--moves", help="Moves as well as throws.")] = False,
    semicolons: Annotated[
        bool, typer.Option("--semicolons", help="CSV for Excel where decimals have commas.")
    ] = False,
    counters: Annotated[
        bool, typer.Option("--counters", help="A row for each change in a guest's purse.")
    ] = False,
    heats: Annotated[
        bool, typer.Option("--heats", help="A row for each guest in each heat.")
    ] = False,
) -> None:
    """Write out every throw, the standings, the heats, or every movement of counters."""
    rows = "heats" if heats else "counters" if counters else "standings" if standings else "throws"
    if (counters or heats) and sum((counters, heats, standings, moves)) > 1:
        raise WrongCall(f"--{rows} is an export of its own. Leave out the other kinds of row.")
    kind = "moves" if moves and not standings else rows
    format = _chosen(format, output)
    separator = ";" if semicolons else ","
    with reading(event) as opened, opened.reading():
        if not output and format == "xlsx" and sys.stdout.isatty():
            output = event.with_name(f"{event.stem}-{rows}.xlsx")
        if output and str(output) != "-":
            with saving(output, format, event) as file:
                exporting.write(opened, file, format, kind, separator, _counting)
            say(f"Wrote {output}.")
            if format == "csv":
                say("For a spreadsheet, export .xlsx: in CSV it takes 007 or 6-11 for a number.")
        elif format == "xlsx":
            exporting.write(opened, sys.stdout.buffer, format, kind, counting=_counting)
        else:
            sys.stdout.writelines(exporting.lines(opened, format, kind, separator))


def _counting(rows: Iterable[Any]) -> Iterator[Any]:
    from rich.console import Console  # slow to load
    from rich.progress import Progress

    console, words = Console(stderr=True), "Writing the workbook: {task.completed:,} rows"
    with Progress(words, console=console, transient=True, disable=not console.is_terminal) as shown:
        yield from shown.track(rows)


def _chosen(format: str | None, output: Path | None) -> str:
    if format is None:
        named = format_named_by(output) if output else None
        return named if named and named in exporting.MEDIA_TYPES else "csv"
    if format.lower() not in exporting.MEDIA_TYPES:
        raise WrongCall(f"There is no format {format!r}. Choose csv, jsonl or xlsx.")
    return format.lower()
