"""Whose each seat of a game is. A score belongs to a person, and never passes with a chair.

A seat gets its guest once, when its game's first throw is stored. It is the guest whom the unit
named; or else, in a game with no names at all, whoever had that chair in the plan when play began;
or else the guest with that chair's stand-in name, such as "Table 7, Seat II".
"""

import json
import secrets
from collections.abc import Iterable, Mapping
from math import inf

from fritillus.play.seating import NUMERALS
from fritillus_host.event import guests, plays
from fritillus_host.event.file import Event
from fritillus_host.event.plays import Play

MOST_ID = 2**30 - 1  # a board's small integers go no higher
_KNOWN = "SELECT 1 FROM (SELECT id FROM guests UNION ALL SELECT id FROM aliases) WHERE id = ?"


def fill(event: Event, game: int) -> None:
    """Give a guest to each seat of this row of `games` that has none yet."""
    query = "SELECT players, guests FROM games LEFT JOIN seats USING (uid) WHERE id = ? AND actions"
    row = event.db.execute(query, (game,)).fetchone()
    players, seated = (json.loads(one or "[]") for one in row or (None, None))
    if len(seated) < len(players):
        play, alone = plays.find(event, game), not any(player[1] for player in players)
        for chair, guest, label in players[len(seated) :]:
            guest = guest or (_holder(event, play, chair) if alone else 0)
            if guest and not event.scalar(_KNOWN, guest):
                _add_unlisted(event, guest, label, play.table_number, None)
            seated.append(guest or _stand_in(event, play.table_number, chair))
        event.insert("seats", {"uid": play.uid, "guests": json.dumps(seated)}, "REPLACE")


def who_played(event: Event) -> set[int]:
    """In a game that counts, or on a slip."""
    query = """SELECT value FROM plays JOIN seats USING (uid), json_each(guests)
               WHERE set_aside = '' AND actions
               UNION SELECT json_extract(value, '$[0]') FROM slips, json_each(lines)
               WHERE by_desk"""
    merged = guests.aliases(event)
    return {merged.get(guest, guest) for guest in event.column(query)}


def stand_ins(event: Event, table: int) -> dict[int, int]:
    """By chair, the guests of this table who have only a stand-in name."""
    query = "SELECT met_chair, id FROM guests WHERE met_table = ? AND met_chair NOTNULL"
    return dict(event.db.execute(query, (table,)).fetchall())


def chairs_in_use(event: Event, table: int) -> set[int]:
    """Those in which, as far as the table's unit knows, someone without a name is playing."""
    counted = (play for play in plays.played_at(event, table) if not play.set_aside)
    played = {one[0] for play in counted for one in json.loads(play.players) if not one[1]}
    return played & _unnamed_chairs(event, table) if played else played


def note_plan(event: Event, table: int, holders: Mapping[int, int], from_file: bool) -> None:
    """The table's chairs now have these guests.

    One who has yet to play, and is given a chair that someone unnamed sits in, is that someone. So
    are all those in the first file to mention a table.
    """
    query = "SELECT chair, guest FROM seatings WHERE table_number = ? ORDER BY stamp"
    before = dict(event.db.execute(query, (table,)).fetchall())
    changed = {
        chair for chair in {*before, *holders} if before.get(chair, 0) != holders.get(chair, 0)
    }
    if not changed:
        return
    if unnamed := stand_ins(event, table):
        named = holders.keys() if from_file and not before else _unnamed_chairs(event, table)
        played = who_played(event)
        for chair in holders.keys() & unnamed.keys() & changed & named:
            if holders[chair] not in played:
                guests.remove(event, unnamed[chair], same_as=holders[chair])
    stamp = event.restamp()
    for chair in changed:
        row = {"table_number": table, "chair": chair, "guest": holders.get(chair, 0)}
        event.insert("seatings", row | {"stamp": stamp})


def forget(event: Event, gone: Iterable[int]) -> None:
    """These ids mean nobody now. Games that are set aside may still name them."""
    for guest in gone:
        event.db.execute("UPDATE seatings SET guest = 0 WHERE guest = ?", (guest,))
        query = """SELECT games.id FROM games JOIN seats USING (uid), json_each(guests)
                   WHERE value = ?"""
        for game in event.column(query, guest):
            query = "DELETE FROM seats WHERE uid = (SELECT uid FROM games WHERE id = ?)"
            event.db.execute(query, (game,))
            fill(event, game)


def _holder(event: Event, play: Play, chair: int) -> int:
    """Who had the chair when play began or, if nobody ever had, who was first given it."""
    query = "SELECT stamp, guest FROM seatings WHERE table_number = ? AND chair = ? ORDER BY stamp"
    holders = list(map(tuple, event.db.execute(query, (play.table_number, chair)))) or [(0, 0)]
    began_ms = 1000 * (play.first_action_at or inf)
    stamp, guest = max((one for one in holders if one[0] <= began_ms), default=holders[0])
    # A unit that had been told of this guest would have named them, had they been there.
    return int(guest) if stamp >= play.told else 0


def _stand_in(event: Event, table: int, chair: int) -> int:
    if guest := stand_ins(event, table).get(chair):
        return guest
    # At random, since a unit may still know the ids of another file's stand-ins.
    guest, where = 1 + secrets.randbelow(MOST_ID), f"Table {table}" if table else "Spare"
    numeral = NUMERALS[chair] if 0 <= chair < len(NUMERALS) else chair + 1
    _add_unlisted(event, guest, f"{where}, Seat {numeral}", table, chair)
    return guest


def _add_unlisted(event: Event, guest: int, name: str, table: int, chair: int | None) -> None:
    row = {"id": guest, "name": name, "label": "", "stamp": 0, "listed": False}
    event.insert("guests", row | {"met_table": table, "met_chair": chair}, "INSERT OR IGNORE")
    event.restamp()


def _unnamed_chairs(event: Event, table: int) -> set[int]:
    query = """SELECT json_extract(audit, '$[4].setup.guests') FROM journals WHERE table_number = ?
               ORDER BY rehearsal, heard_at DESC"""
    seated = json.loads(event.scalar(query, table) or "[]")
    return {chair for chair, guest in enumerate(seated) if guest and not guest[0]}
