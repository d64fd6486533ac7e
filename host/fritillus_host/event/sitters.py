"""Whose each seat of a game is. A score belongs to a person, and never passes with a chair.

A seat that its unit named is that guest's. An unnamed one is settled before the plan next changes,
and then stays so. Until then, as in a game that reaches the laptop late, it goes by who had the
chair when play began. A seat that is nobody's is a *stranger's*, known by table and chair.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from math import inf

from fritillus_host.event import guests, plays, table_settings
from fritillus_host.event.file import Event
from fritillus_host.event.ingest.ledger import referee_of
from fritillus_host.event.journals import journals
from fritillus_host.event.plays import Play


class Sitters:
    """As the file was when this was made."""

    def __init__(self, event: Event) -> None:
        self._aliases = guests.aliases(event)
        rows = event.db.execute("SELECT uid, seat, guest FROM sitters")
        self._settled = {(uid, seat): guest for uid, seat, guest in rows}
        self._holders: dict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
        query = "SELECT table_number, chair, stamp, guest FROM seatings ORDER BY stamp"
        for table, chair, stamp, guest in event.db.execute(query):
            self._holders[table, chair].append((stamp, guest))

    def of(self, play: Play) -> list[int]:
        """Guests' ids by seat, with 0 for a stranger."""
        players = json.loads(play.players)
        alone = not any(guest for _, guest, _ in players)
        ids = []
        for seat, (chair, guest, _) in enumerate(players):
            guest = guest or self._settled.get((play.uid, seat))
            if guest is None:
                guest = self._holder(play, chair) if alone else 0
            ids.append(self._aliases.get(guest, guest))
        return ids

    def _holder(self, play: Play, chair: int) -> int:
        """Who had the chair when play began or, if nobody ever had, who was first given it."""
        holders = self._holders.get((play.table_number, chair), [(0, 0)])
        began_ms = 1000 * (play.first_action_at or inf)
        stamp, guest = max((one for one in holders if one[0] <= began_ms), default=holders[0])
        # A unit that had been told of this guest would have named them, had they been there.
        return guest if stamp >= play.told else 0


def guests_who_played(event: Event) -> set[int]:
    sitters = Sitters(event)
    return {guest for play in plays.counted(event) for guest in sitters.of(play)} - {0}


def strangers(event: Event) -> set[tuple[int, int]]:
    """The table and chair of everyone who has a score but no name."""
    return {
        (play.table_number, chair)
        for play, _, chair, guest in _unnamed_seats(event, plays.counted(event))
        if not guest
    }


def chairs_in_use(event: Event, table: int) -> set[int]:
    """Those in which, as far as the table's unit knows, someone without a name is playing."""
    counted = (play for play in plays.played_at(event, table) if not play.set_aside)
    played = {chair for _, _, chair, _ in _unnamed_seats(event, counted)}
    return played & _unnamed_chairs(event, table) if played else played


def note_plan(event: Event, table: int, holders: Mapping[int, int], from_file: bool) -> None:
    """The table's chairs now have these guests.

    One who has yet to play, and is given a chair that a stranger sits in, is that stranger. So are
    all those in the first file to mention a table.
    """
    query = "SELECT chair, guest FROM seatings WHERE table_number = ? ORDER BY stamp"
    before = dict(event.db.execute(query, (table,)).fetchall())
    changed = [
        chair for chair in {*before, *holders} if before.get(chair, 0) != holders.get(chair, 0)
    ]
    if not changed:
        return
    if _settle(event, table):
        named = holders.keys() if from_file and not before else _unnamed_chairs(event, table)
        played = guests_who_played(event)
        for chair in holders.keys() & changed & named:
            if holders[chair] not in played:
                _name(event, table, chair, holders[chair])
    stamp = table_settings.stamp(event)
    for chair in changed:
        row = {"table_number": table, "chair": chair, "guest": holders.get(chair, 0)}
        event.insert("seatings", row | {"stamp": stamp})


def name_stranger(event: Event, table: int, chair: int, guest: int) -> None:
    """All that the stranger in this chair has played so far is this guest's."""
    _settle(event, table)
    _name(event, table, chair, guest)
    table_settings.stamp(event)


def forget(event: Event, guest: int) -> None:
    for table in ("sitters", "seatings"):
        event.db.execute(f"UPDATE {table} SET guest = 0 WHERE guest = ?", (guest,))


def _settle(event: Event, table: int) -> bool:
    """True if any of the table's seats is a stranger's."""
    seats = list(_unnamed_seats(event, plays.played_at(event, table)))
    for play, seat, chair, guest in seats:
        row = {"uid": play.uid, "seat": seat, "table_number": table, "chair": chair}
        event.insert("sitters", row | {"guest": guest}, "INSERT OR IGNORE")
    return not all(guest for *_, guest in seats)


def _name(event: Event, table: int, chair: int, guest: int) -> None:
    query = "UPDATE sitters SET guest = ? WHERE table_number = ? AND chair = ? AND NOT guest"
    event.db.execute(query, (guest, table, chair))


def _unnamed_seats(event: Event, games: Iterator[Play]) -> Iterator[tuple[Play, int, int, int]]:
    """The game, seat, chair and guest of each seat that its unit had no name for."""
    sitters = None
    for play in games:
        players = json.loads(play.players)
        if unnamed := [seat for seat, player in enumerate(players) if not player[1]]:
            sitters = sitters or Sitters(event)
            ids = sitters.of(play)
            yield from ((play, seat, players[seat][0], ids[seat]) for seat in unnamed)


def _unnamed_chairs(event: Event, table: int) -> set[int]:
    unit = next((one for one in journals(event) if one.table_number == table), None)
    seated = referee_of(event, unit.id).setup.guests if unit else []
    return {chair for chair, guest in enumerate(seated) if guest and not guest[0]}
