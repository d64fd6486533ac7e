"""`fritillus read`: the dice in photographs."""

import glob
import importlib
import json
import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from fritillus_host import photos
from fritillus_host.messages.errors import Problem
from fritillus_host.messages.terminal import plain, say

app = typer.Typer()


class Die(StrEnum):
    D6 = "d6"
    LONG = "long"
    D4 = "d4"


@app.command()
def read(
    files: Annotated[
        list[str], typer.Argument(metavar="PHOTO...", help="JPEG, PNG, HEIC or WebP files.")
    ],
    die: Annotated[
        Die,
        typer.Option(
            case_sensitive=False,
            help="Six-sided dice, long dice marked 1, 3, 4 and 6, or numbered tetrahedra.",
        ),
    ] = Die.D6,
    count: Annotated[
        int | None, typer.Option(min=1, help="How many dice were thrown. It makes reading surer.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="A line of JSON a photo.")] = False,
) -> None:
    """Read the dice in photographs, or say why they cannot be read."""
    broken = False
    for file in _expanded(files):
        try:
            faces, reason = _read(Path(file), die, count)
        except photos.BadPhoto as problem:
            say(problem)
            faces, reason, broken = None, str(problem), True
            if not as_json:
                continue
        if as_json:
            print(json.dumps({"file": file, "faces": faces, "reason": reason}), flush=True)
        else:
            answer = " ".join(map(str, faces)) if faces else f"not read. {reason}"
            print(plain(f"{file}: {answer}"), flush=True)
    if broken:
        raise typer.Exit(Problem.exit_status)


def _expanded(names: list[str]) -> list[str]:
    """Windows' shells hand `*.jpg` over as it is."""
    return [
        file
        for name in names
        for file in ([] if os.path.exists(name) else sorted(glob.glob(name))) or [name]
    ]


def _read(path: Path, die: Die, count: int | None) -> tuple[list[int] | None, str]:
    image = photos.open_photo(path)
    if die is Die.D4:
        # Imported here because it is slow to load.
        reading = importlib.import_module("fritillus_host.d4").read(image, count)
    else:
        reading = photos.read_pips(image, die.value, count)
    return reading.faces, reading.reason
