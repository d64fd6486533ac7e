"""What a list of events says of each."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from fritillus_host.event import plays
from fritillus_host.event.file import Event
from fritillus_host.messages.errors import Problem


class Summary(NamedTuple):
    path: Path
    name: str
    about: str = ""
    fault: str = ""
    may_use_units: bool = True
    has_phones: bool = False  # they may join, and no finish has been called


def summary(path: Path) -> Summary:
    try:
        with Event.open(path) as event:
            guests = event.scalar("SELECT count(*) FROM guests WHERE table_number")
            games = plays.count(event)
            made = datetime.fromtimestamp(event.created_at)
            about = f"{made.day} {made:%B %Y} · guests: {guests:,} · games: {games:,}"
            has_phones = bool(event.phones_admitted) and event.closing_at is None
            return Summary(path, event.name, about, "", event.may_use("units"), has_phones)
    except Problem as problem:
        return Summary(path, path.stem, fault=str(problem))
