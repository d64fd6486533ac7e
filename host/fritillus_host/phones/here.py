"""Play here now: one table on the laptop itself, with no ball and no log."""

import json
import re
import threading

from fritillus.play.seating import MOST_CHAIRS
from fritillus.store import journal
from fritillus_host.messages.errors import Problem
from fritillus_host.phones.chip import JournalFile, PlainChip
from fritillus_host.phones.phone_table import PhoneTable
from fritillus_host.rules.labels import labels
from fritillus_host.system import home
from fritillus_host.system.clock import Clock

_LONGEST_NAME = 80


class Here:
    """The last game is kept, to go on with after a restart, until the next begins."""

    def __init__(self) -> None:
        folder = home.folder() / "Play here"
        self._journal, self._players = folder / journal.FILE_NAME, folder / "players.json"
        self._table: PhoneTable | None = None
        self._lock = threading.RLock()

    @property
    def kept(self) -> bool:
        return self._players.exists()

    @property
    def table(self) -> PhoneTable:
        with self._lock:
            if not self._table:
                if not self.kept:
                    raise Problem("No game has been begun here. Begin one on the start page.")
                self._names = dict(enumerate(json.loads(self._players.read_bytes()), 1))
                self._file = JournalFile(self._journal)
                chip = PlainChip(b"here", {}, Clock(), self._file)
                self._table = PhoneTable(chip, lambda: self._names)
            return self._table

    def begin(self, typed: str, game: str) -> None:
        names = _names_in(typed)
        with self._lock:
            self.close()
            self._journal.unlink(missing_ok=True)
            self._players.parent.mkdir(parents=True, exist_ok=True)
            self._players.write_text(json.dumps(list(names.values())))
            guests = [[seat, label] for seat, label in labels(names).items()]
            self.table.change({"guests": guests, "game": game})

    def add(self, name: str) -> None:
        """A late player, who takes the first free chair."""
        if not 0 < len(name) <= _LONGEST_NAME:
            raise Problem(f"Type a name, of at most {_LONGEST_NAME} characters.")
        with self._lock:
            table, number = self.table, len(self._names) + 1
            self._names = self._names | {number: name}
            draft = self._players.with_suffix(".new")
            draft.write_text(json.dumps(list(self._names.values())))
            draft.replace(self._players)
            table.seat(number, labels(self._names))

    def close(self) -> None:
        if table := self._table:
            self._table = None
            table.close()
            self._file.close()


def _names_in(typed: str) -> dict[int, str]:
    """One to a line; or on a single line, between commas."""
    parts = typed.splitlines() if "\n" in typed.strip() else re.split("[,;]", typed)
    names = [name for part in parts if (name := " ".join(part.split()).strip(",; "))]
    if not 2 <= len(names) <= MOST_CHAIRS:
        raise Problem(
            f"A table seats 2 to {MOST_CHAIRS}, and that is {len(names)}. "
            "Type each player's name, with commas between."
        )
    if max(map(len, names)) > _LONGEST_NAME:
        raise Problem(f"A name may have {_LONGEST_NAME} characters. Shorten the longest.")
    return dict(enumerate(names, 1))
