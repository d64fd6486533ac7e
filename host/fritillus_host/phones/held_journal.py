"""A phone's journal at a ball. The event file stores it; this is its copy in memory."""

from bisect import bisect_right
from operator import itemgetter

from fritillus.store import slots
from fritillus.store.journal import Journal
from fritillus_host.event.journals import Stored


class HeldJournal(Journal):
    """A record is safe once the logger has acknowledged it, and not when it is appended."""

    def __init__(self, journal_id: int, records: list[Stored]) -> None:
        """It goes on from `records`, and adds to that list."""
        self.id, self._records, self.capacity = journal_id, records, 2**31
        self.head = self.released = records[-1][0] if records else 0

    def append(self, data: bytes, awaited: bool = False) -> None:
        self.head += len(slots.cut(data, self.head))
        self._records.append((self.head, data))

    def mirror(self) -> None:
        """There is only one copy here."""

    def slot(self, position: int) -> bytes:
        end, data = self._records[bisect_right(self._records, position, key=itemgetter(0))]
        start = end - len(slots.cut(data, 0))
        return slots.cut(data, start)[position - start] if position >= start else _TORN


_TORN = bytes(slots.SLOT_BYTES)
