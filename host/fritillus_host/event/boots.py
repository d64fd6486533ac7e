"""Dating a table's records, which carry only a boot count and an uptime: boards have no clock.

A boot that the laptop hears live is dated exactly. One that it never heard ended before the next
began, and that is all that can honestly be said: it gets the latest time it can have had.
"""

from fritillus_host.event.file import Event

JUMP_S = 60


def note_record(event: Event, journal: int, boot: int, uptime_ms: int) -> None:
    # A boot that follows one which knew of the opening lies wholly after it.
    event.db.execute(
        """INSERT INTO boots (journal, boot, uptime_ms, opened_ms)
           VALUES (:journal, :boot, :ms, (SELECT -1 FROM boots WHERE journal = :journal
                                          AND boot < :boot AND opened_ms IS NOT NULL))
           ON CONFLICT DO UPDATE SET uptime_ms = max(uptime_ms, excluded.uptime_ms)""",
        {"journal": journal, "boot": boot, "ms": uptime_ms},
    )


def note_cause(event: Event, journal: int, boot: int, cause: str) -> None:
    note_record(event, journal, boot, 0)
    query = "UPDATE boots SET cause = ? WHERE journal = ? AND boot = ?"
    event.db.execute(query, (cause, journal, boot))


def note_heard(event: Event, journal: int, boot: int, began_at: float) -> None:
    """If the laptop's clock has been put right since, the whole boot moves with it."""
    note_record(event, journal, boot, 0)
    event.db.execute(
        """UPDATE boots SET began_at = :at, exact = 1 WHERE journal = :journal AND boot = :boot
           AND (NOT exact OR abs(began_at - :at) > :jump)""",
        {"at": began_at, "journal": journal, "boot": boot, "jump": JUMP_S},
    )


def note_opening(event: Event, journal: int, boot: int, uptime_ms: float) -> None:
    """Fix the opening by the table's own clock, once, so that the laptop's cannot move it."""
    query = "UPDATE boots SET opened_ms = ? WHERE journal = ? AND boot = ? AND opened_ms IS NULL"
    event.db.execute(query, (uptime_ms, journal, boot))


def forget_opening(event: Event) -> None:
    event.db.execute("UPDATE boots SET opened_ms = NULL")


def last_cause(event: Event, journal: int) -> str:
    query = "SELECT cause FROM boots WHERE journal = ? ORDER BY boot DESC"
    return str(event.scalar(query, journal) or "")


def date_unheard(event: Event, journal: int) -> bool:
    """True if any boot has moved."""
    query = "SELECT * FROM boots WHERE journal = ? ORDER BY boot DESC"
    next_began_at, moved = None, False
    for row in event.db.execute(query, (journal,)).fetchall():
        began_at = row["began_at"]
        if not row["exact"] and next_began_at is not None:
            began_at = next_began_at - row["uptime_ms"] / 1000
            if began_at != row["began_at"]:
                update = "UPDATE boots SET began_at = ? WHERE journal = ? AND boot = ?"
                event.db.execute(update, (began_at, journal, row["boot"]))
                moved = True
        next_began_at = began_at
    return moved
