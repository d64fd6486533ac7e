"""The options that `start`, `log` and `demo` share, and the pages that they ask for."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from fritillus_host.logger.service import Service
from fritillus_host.messages.terminal import say

if TYPE_CHECKING:
    from fritillus_host.rehearsal import Rehearsal

NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Do not open the pages.")]
Lan = Annotated[bool, typer.Option("--lan", help="Let phones on this network reach the pages.")]
HttpPort = Annotated[
    int, typer.Option(min=0, max=65_535, metavar="PORT", help="For the pages; 0 is any free one.")
]


@contextmanager
def pages(
    service: Service,
    port: int,
    lan: bool,
    first_page: str | None,
    rehearsal: "Rehearsal | None" = None,
) -> Iterator[None]:
    """Serve a ball's pages. If that cannot be done, the ball is logged all the same."""
    with ExitStack() as stack:
        try:
            from fritillus_host.ball import Ball
            from fritillus_host.hall.serving import announced, open_site

            site = stack.enter_context(open_site(port, lan))
            ball = stack.enter_context(closing(Ball(service, rehearsal)))
            stack.enter_context(announced(site, ball, first_page))
        except Exception as error:
            say(f"The pages could not start ({error}). Logging goes on; restart to try again.")
        yield
