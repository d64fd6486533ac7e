"""Units whose table has gone on with another. What they play there afterwards is set aside."""

from fritillus.store import record as kinds
from fritillus.store.record import Record
from fritillus_host.event import journals
from fritillus_host.event.file import Event


def note(event: Event, dead: str, seq: int) -> list[int]:
    """Another unit has gone on from this record. Later ones may be in the file already.

    Gives the rows of `games` that this sets aside.
    """
    later = []
    event.insert("replacements", {"dead": dead, "seq": seq}, "INSERT OR IGNORE")
    journal = event.scalar("SELECT id FROM journals WHERE name = ?", dead)
    for record in journals.records(event, journal):
        follow(event, dead, record)
        if record.kind == kinds.START and is_replaced(event, dead, record.seq):
            query = "SELECT id FROM games WHERE uid = ? AND journal = ?"
            later += event.column(query, record.body["start"]["id"], journal)
    for game in later:
        event.update("games", game, {"aside": "branch"})
    return later


def follow(event: Event, name: str, record: Record) -> None:
    """A unit is in use again once it has taken a table over, or been given another number."""
    changes = record.body.get("changes")
    renumbered = isinstance(changes, dict) and "table" in changes
    if renumbered or record.kind == kinds.TAKEOVER:
        query = "UPDATE replacements SET until = :seq WHERE dead = :name AND seq < :seq"
        event.db.execute(query + " AND until ISNULL", {"name": name, "seq": record.seq})


def is_replaced(event: Event, name: str, seq: int) -> bool:
    """As of that record."""
    query = "SELECT 1 FROM replacements WHERE dead = ? AND seq < ? AND coalesce(until > ?, 1)"
    return bool(event.scalar(query, name, seq, seq))


def came_after(event: Event, action: int) -> bool:
    """Whether the unit that recorded this row of `actions` has been replaced since."""
    query = """SELECT 1 FROM actions JOIN journals ON journals.id = actions.journal
               JOIN replacements ON dead = journals.name AND replacements.seq >= actions.seq
               WHERE actions.id = ?"""
    return bool(event.scalar(query, action))
