"""`fritillus play`: try a unit from the keyboard, with no hardware."""

import sys
from typing import Annotated

import typer
from rich.console import Console

from fritillus import catalogue
from fritillus.play.seating import MOST_CHAIRS
from fritillus.settings import USUAL_SEATS
from fritillus_host.flashing.settings_file import Values
from fritillus_host.messages.errors import WrongCall
from fritillus_host.messages.terminal import say
from fritillus_host.playing import session
from fritillus_host.rules import choices, room
from fritillus_host.virtual.unit import VirtualUnit

app = typer.Typer()

_SOURCES = ("generated", "bones", "keyed")


@app.command()
def play(
    game: Annotated[
        str, typer.Argument(help="The game; the knob's menu can change it.")
    ] = catalogue.MAIN[0],
    seats: Annotated[
        int, typer.Option(min=2, max=MOST_CHAIRS, help="Guests at the table.")
    ] = USUAL_SEATS,
    option: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A game option, like counters=5.")
    ] = None,
    dice: Annotated[str, typer.Option(help=", ".join(_SOURCES) + ".")] = _SOURCES[0],
    seed: Annotated[int | None, typer.Option(help="Throw the same dice every time.")] = None,
    plain: Annotated[
        bool, typer.Option("--plain", help="Words in and words out, no pictures.")
    ] = False,
) -> None:
    """Play at one virtual table, which runs the real firmware. Nothing is logged."""
    name = choices.find_game(game)
    options = room.fitted(name, choices.parse_options(name, option or [], files=True))
    if "first" in options:
        raise WrongCall("A table draws lots for who starts. Leave out the option 'first'.")
    if dice.lower() not in _SOURCES:
        raise WrongCall(f"There are no {dice!r} dice here. Choose from {', '.join(_SOURCES)}.")
    settings: Values = {
        "FRITILLUS_GAME": name,
        "FRITILLUS_SEATS": seats,
        "FRITILLUS_OPTIONS": choices.for_settings(options),
        "FRITILLUS_DICE": dice,
    }
    unit = VirtualUnit("pico2", settings, seed)
    unit.power_on()
    if "rules" in options:
        unit.app.recorder.change({"options": options})
    console = Console()
    if sys.stdin.isatty() and console.is_terminal and not (plain or console.is_dumb_terminal):
        session.by_keyboard(unit, console)
        return
    say(f"One gesture a line: {session.WORDS}.")
    lines = (line.decode(errors="replace") for line in sys.stdin.buffer)
    for said in session.by_words(unit, lines):
        print(said, flush=True)
