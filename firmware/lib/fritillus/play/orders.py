"""Orders from the desk. The table stays the only writer: it records an order, or its refusal.

An order names the last record the laptop had seen. If the table has answered any order since, this
one may be a repeat and is ignored; the laptop sends it again, if need be, once it has caught up.
"""

from fritillus.games import Refused
from fritillus.play import chores, seating
from fritillus.play.recorder import Full, Recorder
from fritillus.store import record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ABOUT_A_GAME = (record.STOP, record.VOID, record.ADJUST)


def obey(recorder: Recorder, order: "dict[str, Any]") -> None:
    referee, kind, body = recorder.referee, order["kind"], order["body"]
    # A void brings a position worked out from the laptop's log, so that log must be up to date.
    needed = max(referee.ordered, referee.moved if kind == record.VOID else 0)
    if order["seen"] < needed:
        return
    try:
        try:
            body = _prepared(recorder, kind, body)
            body["order"] = order["id"]
            recorder.write(kind, body)
        except Full:
            raise
        except Refused as refusal:
            answer = {"order": order["id"], "why": str(refusal)}
            if kind == record.SETUP:
                answer["changes"] = {"heard": body["changes"]["heard"]}
            recorder.write(record.REFUSED, answer)
    except Full:
        pass  # the laptop is there, so there will be room when it asks again


def _prepared(recorder: Recorder, kind: int, body: "dict[str, Any]") -> "dict[str, Any]":
    referee = recorder.referee
    if "reason" in body:
        # A board's json reads an emoji as two surrogates, which would make the record unreadable.
        letters = ["?" if 0xD800 <= ord(letter) < 0xE000 else letter for letter in body["reason"]]
        body["reason"] = "".join(letters)
    if kind == record.EVENT:
        return chores.enlisting(
            referee.setup, recorder.settings, recorder.played_since_boot, body["event"]
        )
    if kind == record.SETUP:
        changes = body["changes"]
        recorder.check(changes)
        if "guests" in changes and "away" not in changes:
            changes["away"] = seating.still_away(referee.setup, changes["guests"])
        if changes.get("closing") is not None:
            changes["closing"] = [recorder.boot, recorder.unit.now_ms() + changes["closing"] * 1000]
    elif kind == record.TAKEOVER:
        if referee.under_way:
            raise Refused("this unit is in the middle of its own game")
        body["state"]["setup"]["settings"] = referee.setup.settings
    elif kind not in _ABOUT_A_GAME:
        raise Refused("this unit does not know that order; flash it again")
    elif referee.actions if "start" in body else body["game"] != referee.start.get("id"):
        raise Refused("the table has gone on to another game")
    return body
