"""Whose ball it is, and the settings that one year's ball hands on to the next."""

from typing import NamedTuple

from fritillus_host.event import house_games, programme, wishes
from fritillus_host.event.file import Event

_ANNOUNCEMENT = "announcement"
SETTINGS = ("society", "logo", house_games.SETTING, "channel")
_LASTING_TOPICS = ("game", "source")


class Society(NamedTuple):
    name: str
    logo: str


def society(event: Event) -> Society:
    return Society(event.society, event.logo)


def announce(event: Event, words: str, in_ascii: str) -> None:
    with event.writing():
        event.announcement = words
        wishes.wish(event, wishes.ALL, _ANNOUNCEMENT, {_ANNOUNCEMENT: in_ascii})


def announced(event: Event) -> str:
    """As it was typed, for as long as its wish stands."""
    return event.announcement if _ANNOUNCEMENT in wishes.wished(event, wishes.ALL) else ""


def copy_settings(old: Event, new: Event) -> None:
    """But no guests, games played or keys."""
    with old.reading(), new.writing():
        for name in SETTINGS:
            if (value := old.get(name)) is not None:
                new.set(name, value)
        if planned := programme.stored(old):
            programme.store_afresh(new, planned)
        for table in (wishes.ALL, *wishes.tables(old)):
            shared = wishes.wishes_for(old, wishes.ALL) if table else []
            for wish in wishes.wishes_for(old, table):
                if wish.topic in _LASTING_TOPICS and wish not in shared:
                    wishes.wish(new, table, wish.topic, wish.changes)
