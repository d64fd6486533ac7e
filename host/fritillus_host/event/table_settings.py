"""The desk's settings: how tables should be set up, whenever each comes to hear of it.

A setting is for one table or for all, and replaces the last on its topic. A table records the stamp
of each setting that it takes in, so a setting is pending for as long as its stamp is the newer.
"""

import json
from typing import Any, NamedTuple

from fritillus.store import record as kinds
from fritillus_host.event import boots
from fritillus_host.event.file import Event
from fritillus_host.event.ingest import filing, late_play

ALL = 0
GUESTS = "guests"


class Setting(NamedTuple):
    topic: str
    changes: dict[str, Any]
    stamp: int


def put(event: Event, table: int, topic: str, changes: dict[str, Any]) -> None:
    with event.writing():
        if table == ALL:
            event.db.execute("DELETE FROM wishes WHERE topic = ?", (topic,))
        row = {"table_number": table, "topic": topic, "changes": json.dumps(changes)}
        event.insert("wishes", {**row, "stamp": event.restamp()}, "REPLACE")


def for_table(event: Event, table: int, heard: int = 0) -> list[Setting]:
    """The newest on each topic, oldest first; with `heard`, only those still pending."""
    rows = event.db.execute(
        """SELECT topic, changes, max(stamp) AS stamp FROM wishes
           WHERE table_number IN (?, ?) AND stamp > ? GROUP BY topic ORDER BY stamp""",
        (ALL, table, heard),
    )
    return [Setting(row["topic"], json.loads(row["changes"]), row["stamp"]) for row in rows]


def asked_of(event: Event, table: int, heard: int = 0) -> dict[str, Any]:
    """What the desk has asked of this table since `heard`, as keys of `Referee.setup`."""
    asked = for_table(event, table, heard)
    return {name: value for one in asked for name, value in one.changes.items()}


def why_refused(event: Event, journal: int, setting: Setting) -> str:
    """In the unit's own words; empty unless it did refuse."""
    query = """SELECT data FROM records WHERE journal = ? AND substr(data, 5, 1) = ?
               AND instr(data, ?) ORDER BY slot DESC LIMIT 1"""
    data = event.scalar(query, journal, bytes([kinds.REFUSED]), b'"heard":%d' % setting.stamp)
    try:
        return str(kinds.decode(data).body.get("why")) if data else ""
    except ValueError:  # the audit tells of records that cannot be read
        return ""


def tables(event: Event) -> list[int]:
    """Those for which the desk has chosen a game of their own."""
    return event.column("SELECT table_number FROM wishes WHERE table_number AND topic = 'game'")


def announce_guests(event: Event, table: int) -> None:
    """Call after changing a table's rows in `guests`; they are read when the setting is sent."""
    put(event, table, GUESTS, {})


def choose_game(event: Event, table: int, game: str, options: dict[str, Any]) -> None:
    """Takes effect at once where nobody has thrown yet, and otherwise with the next game."""
    put(event, table, "game", {"game": game, "options": options})


def pause(event: Event, table: int, paused: bool) -> None:
    put(event, table, "paused", {"paused": paused})


def lock_menus(event: Event, table: int, locked: bool) -> None:
    put(event, table, "locked", {"locked": locked})


def open_ball(event: Event) -> None:
    """Set aside every game played until now. Tables in a test game start a fresh one."""
    with event.writing():
        _set_opening(event, event.clock.wall())
        play_on(event)


def unopen_ball(event: Event) -> None:
    """Count everything again. A game that the opening broke off counts as it stood."""
    _set_opening(event, None)


def _set_opening(event: Event, when: float | None) -> None:
    with event.writing():
        event.opened_at = when
        boots.forget_opening(event)
        filing.follow_all(event)


def finish_in(event: Event, seconds: float) -> None:
    with event.writing():
        closing_at = event.clock.wall() + seconds
        late_play.set_finish(event, closing_at)
        put(event, ALL, "closing", {"closing": closing_at, "closed": False})


def play_on(event: Event) -> None:
    """Call off the finish, or reopen after it."""
    with event.writing():
        if event.closing_at is not None:
            late_play.set_finish(event, None)
            put(event, ALL, "closing", {"closing": None, "closed": False})


def set_rehearsing(event: Event, rehearsal: bool) -> None:
    """A rehearsal's opening, pause and finish end with it. Its plan and choice of games stay."""
    with event.writing():
        if event.rehearsing:
            passing = "'paused', 'locked', 'closing', 'announcement'"
            event.db.execute(f"DELETE FROM wishes WHERE topic IN ({passing})")
            late_play.set_finish(event, None)
            _set_opening(event, None)
        if rehearsal or event.rehearsing:
            event.rehearsing = rehearsal


def close_if_due(event: Event) -> None:
    """Tables count down by themselves, but one that restarts forgets, so say it again at zero."""
    closing_at = asked_of(event, ALL).get("closing")
    if closing_at is not None and event.clock.wall() >= closing_at:
        put(event, ALL, "closing", {"closing": None, "closed": True})
