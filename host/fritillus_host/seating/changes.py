"""What a plan changes, in words."""

import json
from dataclasses import dataclass, field

from fritillus_host.event import Event, plays
from fritillus_host.event.guests import Guest
from fritillus_host.messages.wording import counted, some

_MOST_NOTES = 200


@dataclass
class Changes:
    guests: int
    tables: int
    notes: list[str]
    added: list[str] = field(default_factory=list)
    moved: list[str] = field(default_factory=list)
    renamed: list[str] = field(default_factory=list)
    unseated: list[str] = field(default_factory=list)
    table_names: list[str] = field(default_factory=list)
    arrivals: list[str] = field(default_factory=list)  # at tables with unnamed players

    @property
    def is_first(self) -> bool:
        """A first plan adds everyone, which goes without saying."""
        return len(self.added) == self.guests and not self.unseated

    @property
    def kinds(self) -> dict[str, list[str]]:
        kinds = {
            "Added": [] if self.is_first else self.added,
            "Moved": self.moved,
            "Renamed": self.renamed,
            "No longer seated": self.unseated,
            "Tables' names": self.table_names,
        }
        return {kind: names for kind, names in kinds.items() if names}

    def note(self, was: Guest, guest: Guest) -> None:
        if was.name != guest.name:
            self.renamed.append(f"{was.name} to {guest.name}")
        if guest.table is None:
            self.unseated += [guest.name] if was.table else []
        elif was.table is None:
            self.added.append(f"{guest.name} (table {guest.table})")
        elif (was.table, was.seat) != (guest.table, guest.seat):
            self.moved.append(f"{guest.name} (to table {guest.table}, seat {guest.seat})")

    def lines(self, most_names: int = 10) -> list[str]:
        lines = [f"{counted(self.guests, 'guest')} at {counted(self.tables, 'table')}."]
        lines += [f"{kind}: {some(names, most_names)}." for kind, names in self.kinds.items()]
        if len(lines) == 1 and not self.added:
            lines.append("Nothing has changed.")
        lines += self.arrivals
        untold = len(self.notes) - _MOST_NOTES
        return lines + self.notes[:_MOST_NOTES] + [f"And {untold:,} more."] * (untold > 0)


def games_touched(event: Event, pairs: list[tuple[Guest, Guest]]) -> list[str]:
    """For guests as they are and as they would be: what becomes of each game that is under way."""
    latest = {play.table_number: play for play in plays.counted(event)}
    said = []
    for table, play in latest.items():
        leaving = [was for was, guest in pairs if was.table == table != guest.table]
        joining = [guest.name for was, guest in pairs if guest.table == table != was.table]
        if play.turn is None or not (leaving or joining):
            continue
        players = {player[1] or -seat for seat, player in enumerate(json.loads(play.players))}
        words = [f"Table {table} is in the middle of a game."]
        if leaving:
            words.append(f"Leaving it: {some([guest.name for guest in leaving], 12)}.")
        if joining:
            words.append(f"Coming to the table: {some(joining, 12)}.")
        if leaving and len(players - {guest.id for guest in leaving}) < 2:
            words.append("The game is stopped, and its pot stays unclaimed.")
        said.append(" ".join(words))
    return said
