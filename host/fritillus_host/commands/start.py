"""`fritillus start`, which is also what plain `fritillus` does."""

from functools import partial

import typer

from fritillus_host.commands._pages import HttpPort, Lan, NoBrowser
from fritillus_host.hall.network import USUAL_PORT
from fritillus_host.messages.terminal import say
from fritillus_host.system import browser, home
from fritillus_host.system.first_start import FirstStart
from fritillus_host.system.running import stopped_by_signals

app = typer.Typer()


@app.command()
def start(
    no_browser: NoBrowser = False, lan: Lan = False, http_port: HttpPort = USUAL_PORT
) -> None:
    """Open the start page: new ball, rehearse, resume, prepare units, report."""
    with FirstStart(home.made()) as first:
        if url := first.other():
            say(f"Fritillus is running already (keep this link private): {url}")
            if not no_browser:
                browser.open_if_graphical(url)
            return
        from fritillus_host.ball.lobby import Lobby
        from fritillus_host.hall.serving import announced, open_site

        with open_site(http_port, lan) as site:
            site.lobby = lobby = Lobby(partial(announced, site))
            site.keep_phones_waiting()
            with stopped_by_signals(lobby.quitting):
                first.publish(url := f"{site.url}/start?key={site.start_token}")
                say(f"Start page (keep this link private): {url}")
                say("Leave this window open while the ball lasts. Quit, or Ctrl-C, stops it.")
                if not no_browser:
                    browser.show(url)
                lobby.run()
