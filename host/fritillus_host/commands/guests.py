"""`fritillus guests`: the seating plan."""

import json
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from fritillus.play.seating import MOST_TABLES
from fritillus_host import guest_lists, seating
from fritillus_host.event import Event, last_plan
from fritillus_host.event.file import NotAnEvent
from fritillus_host.guest_lists.draft import Entry
from fritillus_host.guest_lists.files import NUMBERS
from fritillus_host.guest_lists.reading import refuse_faults
from fritillus_host.guest_lists.sheet import MOST_BYTES, MOST_GUESTS, BadPlan
from fritillus_host.guest_lists.words import brief
from fritillus_host.messages.errors import Problem
from fritillus_host.messages.terminal import plain, say
from fritillus_host.messages.wording import counted, some

app = typer.Typer(name="guests")

EventFile = Annotated[Path, typer.Argument(help="The event's file.")]


def _column(holds: str) -> Any:
    return typer.Option(metavar="COLUMN", help=f"The heading or letter of the column of {holds}.")


@app.callback()
def guests() -> None:
    """Import or list the seating plan."""


@app.command("import")
def import_plan(
    event: EventFile,
    file: Annotated[Path, typer.Argument(help="The plan, as xlsx, xls, ods, CSV or text.")],
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the plan and what would change; change nothing.")
    ] = False,
    keep: Annotated[
        bool,
        typer.Option(help="Keep the desk's changes and the preview's mends, or follow the file."),
    ] = True,
    sheet: Annotated[str, typer.Option(help="The title of the sheet with the plan.")] = "",
    names: Annotated[str, _column("names")] = "",
    surnames: Annotated[str, _column("surnames, if they stand apart")] = "",
    tables: Annotated[str, _column("tables, or none")] = "",
    seats: Annotated[str, _column("seats")] = "",
    layout: Annotated[
        Literal["list", "rows", "columns"] | None,
        typer.Option(help="A guest to a row, a table to a row, or a table to a column."),
    ] = None,
    share: Annotated[
        int,
        typer.Option(min=0, max=MOST_TABLES, help="Share those with no table over so many tables."),
    ] = 0,
) -> None:
    """Take the seating plan from a spreadsheet, in place of any earlier one."""
    choices = guest_lists.Choices(sheet, layout or "", names, surnames, tables, seats, share)
    data = _contents(file)
    try:
        opened = Event.open(event) if event.exists() else Event.in_memory(event)
    except NotAnEvent:  # if the two files were swapped, the plan's fault says so
        refuse_faults(seating.read_as(None, data, choices), file.name, "")
        raise
    with opened:
        if keep:
            read = seating.read_again(opened, data, choices)
        else:
            read = seating.read_as(None, data, choices)
        if dry_run:
            _show_only(seating.propose(opened, read, keep))
            return
    refuse_faults(read, file.name, _options(read))
    with Event.open(event, create=True) as opened:
        changes = seating.import_plan(opened, read, keep)
    for line in changes.lines():
        say(line)


def _contents(path: Path) -> bytes:
    """No more than is needed to tell that a file is too large."""
    if path.is_dir() and path.suffix == ".numbers":
        raise BadPlan(f"{path.name} was not imported: {NUMBERS}.")
    if path.is_dir():
        raise Problem(f"{path} is a folder. Name the spreadsheet in it.")
    if not path.exists():
        raise Problem(f"There is no file {path}. Check the name and the folder.")
    with path.open("rb") as file:
        return file.read(MOST_BYTES + 1)


def _options(plan: guest_lists.Plan) -> str:
    """How to answer what the preview would ask."""
    if not plan.is_unclear:
        return ""
    columns = some([f"{at} {brief(cell)}" for at, cell in plan.outline.columns.items()], 15)
    sheet = " Give the sheet with --sheet." if plan.outline.sheets[1:] else ""
    return (
        f"{sheet} Its columns begin {columns}. Give the right ones with --names and --tables, as "
        "in `--names B --tables C`. With no tables, `--share 4` shares the guests out over four. "
        "With a table to a row or a column, give --layout."
    )


def _show_only(proposal: seating.Proposal) -> None:
    understood = proposal.plan
    seated = [one._replace(seat=seat) for table in proposal.tables.values() for one, seat in table]
    _print_tables(seated, understood.table_names)
    if understood.faults:
        for line in understood.notes + [fault.sentence for fault in understood.faults]:
            say(line)
        faults = counted(len(understood.faults), "fault")
        raise Problem(f"The plan has {faults} to mend first.{_options(understood)}")
    asked = [question.words for question in proposal.questions]
    for line in proposal.changes.lines(MOST_GUESTS) + asked + proposal.games:
        say(line)
    say("This was a dry run. Leave out --dry-run to import the plan.")


def _print_tables(guests: Sequence[seating.Guest | Entry], names: dict[int, str]) -> None:
    for table, seated in groupby(guests, lambda guest: guest.table or 0):
        print(plain(f"Table {table}: {names[table]}") if table in names else f"Table {table}")
        for guest in seated:
            print(plain(f"{guest.seat or '':4}  {guest.name}"))


@app.command("list")
def list_plan(
    event: EventFile,
    as_json: Annotated[bool, typer.Option("--json", help="Answer in JSON.")] = False,
) -> None:
    """Show who sits where."""
    with Event.open(event) as opened:
        guests, names = seating.guests(opened), last_plan.table_names(opened)
    if as_json:
        print(json.dumps([{"table": g.table, "seat": g.seat, "name": g.name} for g in guests]))
        return
    if not guests:
        say("Nobody is seated yet. Add a plan with `fritillus guests import`.")
    _print_tables(guests, names)
