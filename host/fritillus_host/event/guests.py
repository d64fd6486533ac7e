"""The `guests` table. `seating` decides what may go in it.

Someone who has played but is on no list is a guest too, with a stand-in name. Only `names` and
`seats` see them, until they are renamed or merged.
"""

from statistics import median_high
from typing import NamedTuple

from fritillus_host.event.file import Event

_GUESTS = "(SELECT *, table_number AS [table] FROM guests WHERE listed)"


class Guest(NamedTuple):
    id: int
    name: str
    label: str
    table: int | None  # None, like `seat`, once unseated
    seat: int | None


def guests(event: Event, unseated: bool = False) -> list[Guest]:
    """By table and seat. With `unseated`, those who have no table follow."""
    order = "ORDER BY table_number NULLS LAST, seat, name, id"
    return list(event.rows(Guest, f"{_GUESTS} WHERE table_number OR ? {order}", unseated))


def at_table(event: Event, table: int) -> list[Guest]:
    return list(event.rows(Guest, f"{_GUESTS} WHERE table_number = ? ORDER BY seat", table))


def find(event: Event, guest_id: int) -> Guest | None:
    return next(event.rows(Guest, f"{_GUESTS} WHERE id = ?", guest_id), None)


def exist(event: Event) -> bool:
    return bool(event.scalar("SELECT 1 FROM guests WHERE listed"))


def tables(event: Event) -> list[int]:
    """Those at which the plan seats anyone."""
    return event.column("SELECT DISTINCT table_number FROM guests WHERE table_number ORDER BY 1")


def on_paper(event: Event) -> list[int]:
    """The tables that expect no unit or phone."""
    return tables(event) if event.tables_have == ["paper"] else event.paper_tables


def usual_size(event: Event) -> int:
    """Of a middling table, or 0 with no plan."""
    sizes = event.column("SELECT count(*) FROM guests WHERE table_number GROUP BY table_number")
    return int(median_high(sizes or [0]))


def seated_since(event: Event, table: int, stamp: int) -> set[int]:
    query = "SELECT id FROM guests WHERE table_number = ? AND stamp > ?"
    return set(event.column(query, table, stamp))


def store(event: Event, guest: Guest, stamp: int | None = None) -> None:
    """A `stamp` seats them afresh, which calls back a guest who has left at the table."""
    row = guest._asdict()
    row["table_number"] = row.pop("table")
    row |= {"listed": True, "met_chair": None}
    row |= {"met_table": None} if guest.table else {}
    row |= {"stamp": stamp} if stamp else {}
    if not event.update("guests", guest.id, row):
        event.insert("guests", {"stamp": 0} | row)


def remove(event: Event, guest_id: int, same_as: int | None = None) -> None:
    """With `same_as`, whatever names this id means that guest from now on."""
    event.db.execute("DELETE FROM guests WHERE id = ?", (guest_id,))
    if same_as:
        event.db.execute("UPDATE aliases SET guest = ? WHERE guest = ?", (same_as, guest_id))
        event.insert("aliases", {"id": guest_id, "guest": same_as})
    else:
        event.db.execute("DELETE FROM aliases WHERE guest = ?", (guest_id,))


def merge_unlisted(event: Event, unlisted: int, guest: int) -> tuple[int, int | None] | None:
    """Gives the table and chair at which they were met, or None if they have been named."""
    query = "SELECT met_table, met_chair FROM guests WHERE id = ? AND NOT listed"
    if not (met := event.db.execute(query, (unlisted,)).fetchone()):
        return None
    remove(event, unlisted, same_as=guest)
    query = "UPDATE guests SET met_table = ? WHERE id = ? AND table_number ISNULL"
    event.db.execute(query, (met[0], guest))
    return met[0], met[1]


def aliases(event: Event) -> dict[int, int]:
    """For each id that was merged away, the guest that it means."""
    return dict(event.db.execute("SELECT id, guest FROM aliases").fetchall())


def ids(event: Event) -> set[int]:
    """All that are spoken for. One known only from a unit is still free for its own guest."""
    query = "SELECT id FROM guests WHERE listed OR met_chair NOTNULL UNION SELECT id FROM aliases"
    return set(event.column(query))


def without_a_seat(event: Event) -> set[int]:
    """Those whom the desk or a plan has left without a seat."""
    return set(event.column("SELECT id FROM guests WHERE table_number ISNULL AND met_table ISNULL"))
