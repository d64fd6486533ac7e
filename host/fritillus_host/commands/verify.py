"""`fritillus verify`"""

from pathlib import Path
from typing import Annotated

import typer

from fritillus_host.commands._events import reading
from fritillus_host.event.ingest.verify import verify as replay_all
from fritillus_host.messages.terminal import plain, say
from fritillus_host.messages.wording import counted, tables
from fritillus_host.results.contest import contest

app = typer.Typer()


@app.command()
def verify(event: Annotated[Path, typer.Argument(help="The event's file.")]) -> None:
    """Replay a whole evening through the rules, and name each gap or disagreement."""
    with reading(event) as opened:
        report, so_far = replay_all(opened), contest(opened)
    if so_far and so_far.awaited:
        say(f"The points still await {tables(so_far.awaited)}.")
    for note in report.notes:
        say(note)
    for fault in report.faults:
        print(plain(fault))
    throws, records = counted(report.throws, "throw"), counted(report.records, "record")
    extent = f"{throws} in {records} from {counted(report.journals, 'unit')}"
    if report.faults:
        say(f"Faults found: {len(report.faults)}, among {extent}. Check those tables' purses.")
        raise typer.Exit(1)
    agree = "agrees" if report.throws == 1 else "agree"
    print(f"Sound: {extent} {agree} with the rules, with no gaps.")
    if so_far and so_far.scores:
        final = " and the final" if so_far.final else ""
        print(f"So do the turns and results of {counted(so_far.heat, 'heat')}{final}.")
