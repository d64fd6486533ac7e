"""`fritillus channel`"""

from pathlib import Path
from typing import Annotated

import typer

from fritillus_host.event import Event
from fritillus_host.logger.channel import choose, chosen
from fritillus_host.messages.terminal import say

app = typer.Typer()


@app.command()
def channel(
    event: Annotated[Path, typer.Argument(help="The event's file.")],
    number: Annotated[int | None, typer.Argument(help="Move the ball to 1, 6 or 11.")] = None,
) -> None:
    """Show or change the ball's radio channel, even while it is being logged."""
    with Event.open(event) as opened:
        if number is not None:
            choose(opened, number)
            say("While the ball is logged, the bridge and tables follow within half a minute.")
        print(chosen(opened))
