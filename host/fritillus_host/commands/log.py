"""`fritillus log`"""

from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from fritillus_host.commands._pages import HttpPort, Lan, NoBrowser, pages
from fritillus_host.hall.network import USUAL_PORT
from fritillus_host.logger.live import watching
from fritillus_host.logger.serial_ports import check_named
from fritillus_host.logger.service import open_service
from fritillus_host.messages.terminal import say
from fritillus_host.system.running import kept_awake, stopped_by_signals

app = typer.Typer()


@app.command()
def log(
    event: Annotated[Path, typer.Argument(help="The evening's file; made if it is not there.")],
    port: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Use only this port, not every board's. Repeatable."),
    ] = None,
    adopt: Annotated[
        bool, typer.Option(help="The file was lost: count the games that the tables hold.")
    ] = False,
    no_browser: NoBrowser = False,
    lan: Lan = False,
    http_port: HttpPort = USUAL_PORT,
) -> None:
    """Log a real evening: find the tables and store every throw. Run again, it resumes."""
    check_named(port or [])
    # The pages load while a long evening's file is checked and copied: each takes about a second.
    ThreadPoolExecutor().submit(import_module, "fritillus_host.hall.serving")
    with open_service(event, port or [], adopt=adopt) as service, kept_awake() as awake:
        say(f"Logging to {event}." + ("" if awake else " Set this laptop not to sleep."))
        with (
            stopped_by_signals(service.stopping),
            pages(service, http_port, lan, None if no_browser else "/desk"),
            watching(service),
        ):
            service.run()
    say(f"Stopped. Everything acknowledged is in {event}; the same command resumes.")
