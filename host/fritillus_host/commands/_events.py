"""How the commands that read an event open it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fritillus_host.event import Event
from fritillus_host.event.ingest import named_games
from fritillus_host.event.migrations import phones_folder
from fritillus_host.messages.terminal import say


@contextmanager
def reading(path: Path) -> Iterator[Event]:
    with Event.open(path) as event:
        for notice in phones_folder.take_in(event) + named_games.notices(event):
            say(notice)
        yield event
