"""Games that name another event. They are stored but not counted, until the organiser says so.

They may be last year's, or tonight's: from a unit that nobody flashed again, or logged by a laptop
that has since lost its file. Only a person can tell which.
"""

from datetime import datetime
from typing import NamedTuple

from fritillus_host.event.file import Event
from fritillus_host.event.ingest import filing


class Sitting(NamedTuple):
    """What one unit played for another event between two restarts."""

    event: str
    journal: int
    boot: int
    table: int
    games: int
    actions: int
    latest: bool  # the unit has not restarted since, so this is very likely tonight's play

    @property
    def event_made_on(self) -> str:
        """As its id tells."""
        try:
            return f"{datetime.fromtimestamp(int(self.event[:8], 16)):%d %B %Y}"
        except (ValueError, OSError, OverflowError):
            return "an unknown day"


def sittings(event: Event) -> list[Sitting]:
    rows = event.db.execute(
        """SELECT event, journal, boot, max(table_number), count(*), sum(actions),
               boot = (SELECT max(boot) FROM boots WHERE boots.journal = games.journal)
           FROM games WHERE event != '' AND event NOT IN (SELECT event FROM kin)
               AND NOT claimed AND actions AND aside = ''
           GROUP BY event, journal, boot ORDER BY 4, journal, boot"""
    )
    return [Sitting(*row) for row in rows]


def claim(event: Event, journal: int, boot: int) -> None:
    """Count one sitting's games here."""
    query = "UPDATE games SET claimed = 1 WHERE journal = ? AND boot = ?"
    event.db.execute(query, (journal, boot))
    filing.follow_all(event)


def adopt(event: Event, other: str) -> None:
    """This file stands in for that event's lost one: all its games count, and its radio works."""
    if not is_kin(event, other):
        event.insert("kin", {"event": other})
        filing.follow_all(event)


def adopt_last(event: Event, journal: int) -> None:
    """Adopt the event that this unit was at before it came to this one."""
    query = "SELECT event FROM games WHERE journal = ? AND event NOT IN ('', ?) ORDER BY id DESC"
    if other := event.scalar(query, journal, event.id):
        adopt(event, other)


def is_kin(event: Event, other: str) -> bool:
    """Whether that is this event's id, or one that it has adopted."""
    return bool(event.scalar("SELECT 1 FROM kin WHERE event = ?", other))


def key_of(event: Event, other: str) -> bytes | None:
    key = event.scalar("SELECT key FROM kin WHERE event = ?", other)
    return bytes.fromhex(key) if key else None


def lacks_key(event: Event, other: str) -> bool:
    """An adopted event's radio key has to be asked of one of its units."""
    return bool(event.scalar("SELECT key IS NULL FROM kin WHERE event = ?", other))


def learn_key(event: Event, other: str, key: str) -> None:
    event.db.execute("UPDATE kin SET key = ? WHERE event = ? AND key IS NULL", (key, other))
