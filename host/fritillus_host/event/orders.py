"""The desk's orders: things one unit is to do once. Each is pending until that unit records it.

A unit is named by its row in `journals`. An order is tried on the log's copy of the game first,
so that most refusals are heard at once, as a `Problem`.
"""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from fritillus.games import Refused
from fritillus.play.referee import Referee
from fritillus.play.seating import MOST_TABLES, chair_of
from fritillus.store import record as kinds
from fritillus_host.event import journals, plays, programme, table_settings
from fritillus_host.event.file import Event
from fritillus_host.event.ingest import replacements
from fritillus_host.event.ingest.audit import Audit
from fritillus_host.event.ingest.ledger import UNDONE, audit_of, referee_of
from fritillus_host.event.ingest.rewind import Rewound
from fritillus_host.messages.errors import Problem

REASON_LENGTH = 80
_RECENT_S = 600
_ORDERS = """(SELECT orders.*, orders.rowid AS turn, table_number
              FROM orders JOIN journals ON journals.id = orders.journal)"""
_PLAYED_MEANWHILE = 3  # actions that a void may take back beyond those shown: tables do not wait


class Order(NamedTuple):
    id: int
    table_number: int
    kind: int  # of the record that it asks for
    body: str  # JSON
    summary: str
    answer: str | None  # None while pending, empty when done, else why it was refused

    @property
    def undone(self) -> bool:
        return self.answer == UNDONE


class Void(NamedTuple):
    journal: int
    body: dict[str, Any]
    actions: int  # that it takes back, itself too
    undone: list[str]  # the desk's moves of counters that could then no longer be paid


def pending(event: Event, journal: int) -> list[Order]:
    source = f"{_ORDERS} WHERE journal = ? AND answer IS NULL ORDER BY turn"
    return list(event.rows(Order, source, journal))


def recent(event: Event, table: int | None) -> list[Order]:
    """Those that are pending or were lately asked, latest first: at one table, or at all."""
    source = f"""{_ORDERS} WHERE table_number = coalesce(?, table_number)
                 AND (answer IS NULL OR asked_at > ?) ORDER BY turn DESC LIMIT 50"""
    return list(event.rows(Order, source, table, event.clock.wall() - _RECENT_S))


def voidable(event: Event, action: int, otherwise: str = "Use Move counters instead.") -> Void:
    """What a void of this row of `actions` would do. A refusal ends with `otherwise`."""
    row = event.db.execute(
        """SELECT number, voided, uid, games.journal, games.actions FROM actions
           JOIN games ON games.id = actions.game WHERE actions.id = ?""",
        (action,),
    ).fetchone()
    if row is None or row["voided"]:
        raise Problem("That throw is not in the log, or has been voided already.")
    if replacements.came_after(event, action):
        raise Problem(f"The table has changed hands since that throw. {otherwise}")
    audit, keep = audit_of(event, row["journal"]), row["number"] - 1
    try:
        rewound = rewind(audit, row["uid"], keep)
    except Refused as refusal:
        raise Problem(f"Cannot void it: {refusal}. {otherwise}") from refusal
    # The game would start again, only for its last player to be handed the pot.
    chairs = [chair_of(player, audit.referee.setup.guests) for player in rewound.players]
    if len(chairs) - chairs.count(None) < 2 and not _seats_them_again(event, rewound.start):
        raise Problem(f"That game's players have left the table. {otherwise}")
    source = f"{_ORDERS} WHERE journal = ? AND answer = '' ORDER BY turn"
    done = event.rows(Order, source, row["journal"])
    undone = [order.summary for order in done if rewound.adjustments.get(order.id) is False]
    body = {"game": row["uid"], "keep": keep, "action": action}
    return Void(row["journal"], body, row["actions"] - keep, undone)


def _seats_them_again(event: Event, start: dict[str, Any]) -> bool:
    """A borrowed table that has been given back is borrowed again for a void of its stage."""
    planned, heat = programme.stored(event), start.get("heat", {})
    if not (planned and planned.cut and heat.get("programme") == planned.id):
        return False
    return bool(heat["number"] == planned.number(planned.cut.stage))


def rewind(audit: Audit, uid: str, keep: int) -> Rewound:
    """A table's game; or the heat before it, until anyone has played since. Raises Refused."""
    if audit.referee.start.get("id") == uid:
        rewound = audit.rewind(keep)
        # The table keeps its own list of players, and the position must have a purse for each.
        if len(rewound.players) != len(audit.referee.players):
            raise Refused("the game would then have ended before a guest joined it")
        return rewound
    if not audit.referee.actions and "heat" in (earlier := audit.rewind(keep, uid)).start:
        return earlier
    raise Refused("the table has gone on to another game")


def void(event: Event, action: int, reason: str, shown: int | None = None) -> None:
    """`shown` is how many actions the organiser was told that it takes back."""
    journal, body, count, _ = voidable(event, action)
    most = (count if shown is None else shown) + _PLAYED_MEANWHILE
    if count > most:
        raise Problem(
            f"The table has played on: this would now rewind {count}. Cancel, and look again."
        )
    summary = f"Void the last {count} throws and moves" if count > 1 else "Void the last action"
    _order(event, journal, kinds.VOID, body | {"most": most, "reason": _reason(reason)}, summary)


def adjust(event: Event, journal: int, giver: int, taker: int, counters: int, reason: str) -> None:
    """Move counters in a unit's current game, between seats or a seat and the pot (-1)."""
    referee = referee_of(event, journal)
    _check_in_time(event, referee)
    if referee.game and not referee.actions:
        raise Problem(
            "Nobody has thrown in this game yet, so it may still be begun afresh and the move "
            "lost. Wait for its first throw. To mend a heat or the final, amend its slip."
        )
    with _refusals("adjust"):
        referee.playing().adjust(giver, taker, counters)
    body = {"giver": giver, "taker": taker, "counters": counters, "reason": _reason(reason)}
    summary = f"Move {counters} from {_purse(referee, giver)} to {_purse(referee, taker)}"
    _order(event, journal, kinds.ADJUST, body | {"game": referee.start["id"]}, summary)


def stop_game(event: Event, journal: int) -> None:
    referee = referee_of(event, journal)
    if referee.in_heat and not referee.actions:
        raise Problem("Nobody has thrown in it yet. To go on without it, scratch its slip.")
    with _refusals("stop it"):
        referee.playing().stop()
    _order(event, journal, kinds.STOP, {"game": referee.start["id"]}, "Stop the game")


def renumber(event: Event, journal: int, table: int) -> None:
    if not 0 <= table <= MOST_TABLES:
        raise Problem(f"A table's number is from 1 to {MOST_TABLES}, or 0 for a spare.")
    changes = {"table": table, "heard": 0}
    with event.writing():
        _order(event, journal, kinds.SETUP, {"changes": changes}, f"Become table {table}")
        if table:
            # Even if it has none, or the old ones would stay.
            table_settings.announce_guests(event, table)


def take_over(event: Event, spare: int, dead: int) -> None:
    """The spare becomes the dead unit's table, and goes on from the last record in the log."""
    theirs, own = referee_of(event, dead), referee_of(event, spare)
    if spare == dead or not theirs.seq:
        raise Problem("Choose another unit, one that the log has records from, to take over.")
    if own.under_way and own.start["table"] not in (0, theirs.setup.table):
        raise Problem("That unit is in the middle of its own game. Stop that game first.")
    _order(event, spare, kinds.TAKEOVER, {"dead": dead}, f"Take over table {theirs.setup.table}")


def handover(event: Event, dead: int) -> dict[str, Any]:
    """The body of the record with which another unit goes on from this one's last."""
    theirs = referee_of(event, dead)
    theirs.last = None
    theirs.setup.change({"closing": None, "settings": {}})
    return {"from": journals.name_of(event, dead), "seq": theirs.seq, "state": theirs.state()}


def games_being_corrected(event: Event) -> set[str]:
    """The uids of those for which a void, a move of counters or a takeover is pending.

    A spare that has yet to answer may have gone on from a record before that game's end.
    """
    query = """SELECT json_extract(body, '$.game') FROM orders
               WHERE answer ISNULL AND kind IN (?, ?)
               UNION SELECT uid FROM orders, games
               WHERE answer ISNULL AND games.journal = json_extract(body, '$.dead')"""
    return set(event.column(query, kinds.VOID, kinds.ADJUST))


def withdraw(event: Event, order: int) -> None:
    """Stop sending an order. If the table had it already, its record will still say so."""
    refuse(event, order, "withdrawn")


def refuse(event: Event, order: int, why: str) -> None:
    event.db.execute("UPDATE orders SET answer = ? WHERE id = ? AND answer IS NULL", (why, order))


def _order(event: Event, journal: int, kind: int, body: dict[str, Any], summary: str) -> None:
    with event.writing():
        if not event.scalar("SELECT 1 FROM journals WHERE id = ?", journal):
            raise Problem("The log knows no such unit. Reload the desk.")
        # A second click on the same button must not move the counters twice.
        same = "SELECT 1 FROM orders WHERE journal = ? AND kind = ? AND body = ? AND answer IS NULL"
        if not event.scalar(same, journal, kind, json.dumps(body)):
            row = {"journal": journal, "kind": kind, "body": json.dumps(body), "summary": summary}
            row |= {"id": 1 + secrets.randbelow(2**30 - 1), "asked_at": event.clock.wall()}
            event.insert("orders", row)


def _check_in_time(event: Event, referee: Referee) -> None:
    play = plays.by_uid(event, referee.start.get("id"))
    if play and play.set_aside == "late":
        raise Problem("That game began after the finish. Reopen the ball if it is to count.")


def _reason(text: str) -> str:
    if not 0 < len(text.strip()) <= REASON_LENGTH:
        raise Problem(f"Give a reason, of at most {REASON_LENGTH} characters. It goes in the log.")
    return text.strip()


def _purse(referee: Referee, seat: int) -> str:
    return "the pot" if seat < 0 else str(referee.players[seat][2])


@contextmanager
def _refusals(verb: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Problem(f"Cannot {verb}: {refusal}.") from refusal
