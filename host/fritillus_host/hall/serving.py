"""The pages as the commands see them: start them, and give them a ball to show."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from fritillus_host.ball import Ball
from fritillus_host.hall import network
from fritillus_host.hall.routes import application
from fritillus_host.hall.server import Server
from fritillus_host.hall.site import Site
from fritillus_host.messages.terminal import say
from fritillus_host.system import browser


@contextmanager
def open_site(
    port: int = network.USUAL_PORT,
    lan: bool = False,
    find_addresses: Callable[[], dict[str, str]] = network.lan_addresses,
) -> Iterator[Site]:
    """Raises OSError if no port at all can be had."""
    site = Site(Server(port, find_addresses), lan)
    if port and site.server.port != port:
        say(f"Port {port} is not free, so the pages are on port {site.server.port}.")
    site.server.start(application(site))
    try:
        yield site
    finally:
        site.server.stop()


@contextmanager
def announced(site: Site, ball: Ball, first_page: str | None = None) -> Iterator[None]:
    """Show the ball, print its addresses, and open `first_page`, if any, as the organiser."""
    with site.showing(ball):
        say(f"Scoreboard: {site.url}/")
        say(f"Desk (keep this link private): {site.url}/desk?key={ball.keys.desk}")
        if site.server.lan:
            missing = "no network yet. Join the room's Wi-Fi or start a hotspot."
            say(f"For phones: {' or '.join(site.lan_urls) or missing}")
        if first_page:
            browser.show(f"{site.url}{first_page}?key={ball.keys.desk}")
        yield
