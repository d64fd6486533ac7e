"""`fritillus icon`"""

import sys

import typer

from fritillus_host.messages.terminal import say
from fritillus_host.system import icon as making

app = typer.Typer()


@app.command()
def icon() -> None:
    """Put an icon that starts Fritillus on the desktop."""
    make = {"win32": making.on_windows, "darwin": making.on_a_mac}.get(sys.platform)
    say(f"The icon called Fritillus is {(make or making.on_linux)()}.")
