"""The `fritillus` command: finds the subcommand and turns faults into one clear line."""

import importlib
import io
import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from fritillus import __version__
from fritillus_host import commands
from fritillus_host.messages.errors import Problem
from fritillus_host.messages.terminal import say
from fritillus_host.rules import own_games

_OPEN_FILES = 1024  # and no more, since pyserial's select() takes no higher descriptor


def build(wanted: str = "") -> typer.Typer:
    """Load only the wanted command, so that it starts quickly. Without one, only list them."""
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,  # Rich is slow to load, and shows a flag as if it took a value
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    app.callback()(_about)
    if wanted in _commands():
        app.add_typer(importlib.import_module(f"{commands.__name__}.{wanted}").app)
    else:
        for name, path in _commands().items():
            app.command(name, short_help=_summary(path))(lambda: None)
    return app


def _commands() -> dict[str, Path]:
    return {path.stem: path for path in sorted(Path(commands.__path__[0]).glob("[a-z]*.py"))}


def _summary(path: Path) -> str:
    """The docstring of the function that bears the module's name, read without importing it."""
    found = re.search(
        rf'^def {path.stem}\(.*?"""(.*?)(\n|""")', path.read_text("utf-8"), re.M | re.S
    )
    return found[1] if found else ""


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"fritillus {__version__}")
        raise typer.Exit


def _about(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Roman dice tables for a Saturnalia ball. With no command, opens the start page."""


def main() -> None:
    arguments = sys.argv[1:] or ["start"]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would otherwise write pipes in a code page that has no Greek.
            stream.reconfigure(encoding="utf-8", errors="replace")
    _allow_open_files()
    sys.exit(_run(arguments))


def _allow_open_files() -> None:
    """macOS starts a program with 256. A cable takes five of them, and each phone one or more."""
    if sys.platform != "win32":
        import resource

        allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < _OPEN_FILES:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (_OPEN_FILES, ceiling))


def _run(arguments: list[str]) -> int:
    try:
        wanted = next((word for word in arguments if not word.startswith("-")), "")
        for unfit in own_games.from_environment() if wanted not in ("", "check") else ():
            say(f"Left out: {unfit}")
        status = build(wanted)(arguments, prog_name="fritillus", standalone_mode=False)
    except Problem as problem:
        say(problem)
        return problem.exit_status
    except (typer.Abort, KeyboardInterrupt):
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        say(f"{place}{error.strerror or error}. Check the name and the disk, then try again.")
        return 1
    except Exception as error:
        # Typer has no public name for the base of its usage errors.
        if not hasattr(error, "format_message"):
            raise
        command = getattr(getattr(error, "ctx", None), "command_path", "fritillus")
        fault = error.format_message().rstrip(".")
        say(f"{fault}{'' if fault.endswith('?') else '.'} See `{command} --help`.")
        return 2
    return status if isinstance(status, int) else 0
