"""Whose ball it is, and the settings that one year's ball hands on to the next."""

from typing import NamedTuple

from fritillus_host.event import house_games, programme, table_settings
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
        table_settings.put(event, table_settings.ALL, _ANNOUNCEMENT, {_ANNOUNCEMENT: in_ascii})


def announced(event: Event) -> str:
    """As it was typed, for as long as its setting stands."""
    return (
        event.announcement
        if _ANNOUNCEMENT in table_settings.asked_of(event, table_settings.ALL)
        else ""
    )


def copy_settings(old: Event, new: Event) -> None:
    """But no guests, games played or keys."""
    with old.reading(), new.writing():
        for name in SETTINGS:
            if (value := old.get(name)) is not None:
                new.set(name, value)
        if planned := programme.stored(old):
            programme.store_afresh(new, planned)
        for table in (table_settings.ALL, *table_settings.tables(old)):
            shared = table_settings.for_table(old, table_settings.ALL) if table else []
            for setting in table_settings.for_table(old, table):
                if setting.topic in _LASTING_TOPICS and setting not in shared:
                    table_settings.put(new, table, setting.topic, setting.changes)
