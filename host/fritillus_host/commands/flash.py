"""`fritillus flash`: make a board into a table, a spare or a bridge."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TextColumn

from fritillus_host import preparing
from fritillus_host.event import Event
from fritillus_host.flashing import circuitpython, drives, install
from fritillus_host.flashing.install import Identity
from fritillus_host.flashing.pins import Pins
from fritillus_host.messages.errors import Problem, WrongCall
from fritillus_host.messages.terminal import plain, say
from fritillus_host.preparing import Flashed, Plugged, place_of
from fritillus_host.preparing.pile import Pile
from fritillus_host.preparing.workbench import noted, prepared_tables

app = typer.Typer()

_LOOK_EVERY_S = 1


@app.command()
def flash(
    table: Annotated[int | None, typer.Option(metavar="N", help="The table's number.")] = None,
    spare: Annotated[bool, typer.Option("--spare", help="A spare, with no number.")] = False,
    bridge: Annotated[bool, typer.Option("--bridge", help="The laptop's radio bridge.")] = False,
    event: Annotated[
        Path | None,
        typer.Option("--event", metavar="EVENT", help="Give it this event's radio key."),
    ] = None,
    drive: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The CIRCUITPY drive, if not the only one.")
    ] = None,
    pile: Annotated[
        bool, typer.Option("--pile", help="Flash each board you plug in, counting up from N.")
    ] = False,
    every: Annotated[
        bool,
        typer.Option("--all", help="Every unit that is plugged in. Each keeps its number."),
    ] = False,
    ring_pin: Annotated[
        str, typer.Option(metavar="P", help="For a unit of only a ring and a button: GP16, D5...")
    ] = "",
    button_pin: Annotated[str, typer.Option(metavar="P", help="Its button, to ground.")] = "",
    ring_lights: Annotated[
        int | None, typer.Option(metavar="N", help="How many lights the ring has, if not 24.")
    ] = None,
    download: Annotated[
        Path | None,
        typer.Option("--circuitpython", metavar="FILE", help="Install this .bin on new boards."),
    ] = None,
) -> None:
    """Install the journal, firmware, libraries and settings on a board."""
    roles = (table is not None) + spare + bridge
    pins = Pins.typed(ring_pin, button_pin, ring_lights)
    if download:
        if roles or event or drive or pile or every or pins != Pins():
            raise WrongCall("--circuitpython goes by itself. Flash the board afterwards.")
        _install_circuitpython(circuitpython.inspect(download))
    elif every:
        if spare or bridge or drive or pile:
            raise WrongCall(
                "--all goes only with --event, the pins, and --table N to number new boards from."
            )
        _flash_all(Identity(table or 1, pins=pins), event)
    elif roles != 1:
        raise WrongCall("Say what this unit is, with just one of --table N, --spare and --bridge.")
    elif pile and drive:
        raise WrongCall("--pile finds each drive by itself. Leave out --drive.")
    elif pile:
        _flash_pile(Identity(table or install.SPARE, bridge, pins=pins), event)
    else:
        _flash_one(Identity(table or install.SPARE, bridge, pins=pins), event, drive)


def _flash_one(identity: Identity, event: Path | None, drive: Path | None) -> None:
    unit = drives.inspect(drive) if drive else preparing.the_only_unit(for_bridge=identity.bridge)
    with _opened(event) as ball:
        say(f"Writing to {place_of(unit)}. A new board can take two minutes; leave it plugged in.")
        with _bars() as progress:
            flashed = preparing.prepare(unit, _with_key(identity, ball), progress)
        _tell(flashed, ball)


def _flash_all(first: Identity, event: Path | None) -> None:
    units, problems = preparing.plugged_in()
    if not (units or problems):
        raise Problem(f"No unit is plugged in. {drives.BY_HAND}")
    with _opened(event) as ball:
        first, taken = _with_key(first, ball), prepared_tables(ball) if ball else {}
        say("A new board can take two minutes; leave them all plugged in.")
        with _bars() as progress:
            outcomes = [*preparing.prepare_all(units, first, taken, progress), *problems]
        for outcome in outcomes:
            _tell(outcome, ball)
    if failed := sum(isinstance(outcome, Problem) for outcome in outcomes):
        raise Problem(f"{failed} of {len(outcomes)} could not be prepared, for the reasons above.")


def _install_circuitpython(download: circuitpython.Download) -> None:
    ports = circuitpython.waiting()
    if not ports:
        raise Problem(f"No new board is waiting. {circuitpython.DOWNLOAD_MODE}")
    for port in ports:
        say(f"Installing on {port}, which takes half a minute.")
        circuitpython.install(download, port, lambda _: None)
        print(plain(f"The board on {port} now has CircuitPython {download.version}."), flush=True)
    say("When its CIRCUITPY drive appears, flash it. If none does, press its reset button.")


@contextmanager
def _bars() -> Iterator[preparing.Progress]:
    console, tasks = Console(stderr=True), dict[Plugged, TaskID]()
    columns = BarColumn(), TextColumn("{task.description}", markup=False)
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bars:

        def progress(unit: Plugged, words: str, percent: int) -> None:
            if unit not in tasks:
                tasks[unit] = bars.add_task("")
            bars.update(tasks[unit], description=f"{place_of(unit)}: {words}", completed=percent)

        yield progress


@contextmanager
def _opened(path: Path | None) -> Iterator[Event | None]:
    if path is None:
        yield None
        return
    is_new = not path.exists()
    with Event.open(path, create=True) as event:
        if is_new:
            say(
                f"There was no {path}, so it has been created: a new event, with a new radio key. "
                "Log the evening to that same file. If you meant an event that you already have, "
                "flash again with its name, or it will not hear this unit by radio."
            )
        yield event


def _with_key(identity: Identity, ball: Event | None) -> Identity:
    return replace(identity, event=ball.id, key=ball.key) if ball else identity


def _flash_pile(first: Identity, event: Path | None) -> None:
    with _opened(event) as ball:
        pile = Pile(_with_key(first, ball))
        say(f"Plug in the board that is to be {first}. {drives.BY_HAND}")
        say("A new board can take two minutes. Press Ctrl+C after the last.")
        while True:
            for outcome in pile.look():
                _tell(outcome, ball)
            try:
                time.sleep(_LOOK_EVERY_S)
            except KeyboardInterrupt:  # between boards, this is the ordinary way to finish
                return


def _tell(outcome: Flashed | Problem, ball: Event | None) -> None:
    if isinstance(outcome, Problem):
        say(outcome)
    else:
        _report(noted(ball, outcome) if ball else outcome)


def _report(flashed: Flashed) -> None:
    drive = flashed.drive
    print(plain(f"The {drive.model.name} at {drive.path} is now {flashed.identity}."), flush=True)
    for note in [*flashed.notes, flashed.next_step]:
        say(note)
