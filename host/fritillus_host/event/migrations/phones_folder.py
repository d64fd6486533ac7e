"""Takes in the folder `EVENT.phones`, where files up to format 3 kept their phones' journals."""

from pathlib import Path

from fritillus.store import journal, slots
from fritillus_host.event import journals
from fritillus_host.event.file import DiskTrouble, Event
from fritillus_host.event.ingest import replaying


class _Bytes:
    """A journal mends itself as it opens, which must not alter the folder."""

    def __init__(self, file: Path) -> None:
        self._bytes = bytearray(file.read_bytes())
        self.size = len(self._bytes)

    def read(self, offset: int, count: int) -> bytes:
        return bytes(self._bytes[offset : offset + count])

    def write(self, offset: int, sectors: bytes | bytearray) -> None:
        self._bytes[offset : offset + len(sectors)] = sectors


def take_in(event: Event) -> list[str]:
    """It adds only what the file lacks, so it may be done at every opening. Gives notices."""
    notices = []
    for file in Path(f"{event.path}.phones", event.id).glob(f"table-*/{journal.FILE_NAME}"):
        try:
            name, records = _read(event, file)
            if replaying.add_records(event, name, records) is None:
                notices.append(
                    f"{file} has other play than the ball has for that table, so it is not "
                    "counted. Check the table's score. Moving that folder away ends this notice."
                )
        except (OSError, ValueError, journal.Unusable, DiskTrouble) as error:
            notices.append(
                f"{file} could not be taken in ({error}). Copy the ball and that folder to "
                "where they can be written, and open it there."
            )
    return notices


def _read(event: Event, file: Path) -> tuple[str, list[journals.Stored]]:
    table, kept = int(file.parent.name.removeprefix("table-")), journal.Journal(_Bytes(file), bytes)
    gatherer = slots.Gatherer(kept.oldest)
    pieces = map(gatherer.add, map(kept.slot, range(kept.oldest, kept.head)))
    records = [(gatherer.wanted, data) for data in pieces if data]
    return journals.name_for(journals.phone_chip(event.id, table), kept.id), records
