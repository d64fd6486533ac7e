"""`fritillus cards`: a rule card for each table."""

from pathlib import Path
from typing import Annotated

import typer

from fritillus.play.seating import MOST_TABLES
from fritillus_host.commands._events import reading
from fritillus_host.commands._papers import write_page
from fritillus_host.messages.terminal import say
from fritillus_host.results.cards import cards_html

app = typer.Typer()


@app.command()
def cards(
    event: Annotated[Path, typer.Argument(help="The event's file.")],
    table: Annotated[
        list[int] | None,
        typer.Option(metavar="N", min=1, max=MOST_TABLES, help="Only this table; may be repeated."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="By default, beside the event's file.")
    ] = None,
) -> None:
    """Write each table's rules, odds and board as a web page to print."""
    with reading(event) as opened:
        html = cards_html(opened, table, warn=say)
    write_page(html, "cards", event, output)
