"""`fritillus check`: holds a game's module against all that a game must keep to."""

from pathlib import Path
from typing import Annotated

import typer

from fritillus_host.checking import faults_of
from fritillus_host.messages.terminal import plain, say
from fritillus_host.messages.wording import counted

app = typer.Typer()


@app.command()
def check(
    files: Annotated[list[Path], typer.Argument(help="A game's module.", metavar="FILE...")],
) -> None:
    """Check a game of your own against all that a game must keep to. This runs its code."""
    found = 0
    for file in files:
        faults = faults_of(file)
        found += len(faults)
        for fault in faults or [f"{file}: it keeps to every rule."]:
            print("\n".join(map(plain, fault.splitlines())))
    if found:
        say(f"{counted(found, 'fault')} found. Mend the game, and check it again.")
        raise typer.Exit(1)
