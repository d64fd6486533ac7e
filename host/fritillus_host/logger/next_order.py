"""Works out the one thing that a table should be told next, from the file alone.

Nothing here remembers what was sent. A setting or an order stays due until the table's own record
of it is in the log, so a lost message, a restarted logger and a repeat all come to the same.
"""

import json
from typing import Any

from fritillus.games import Refused
from fritillus.play.programme import begun, is_elsewhere, terms
from fritillus.play.referee import Referee
from fritillus.store import record as kinds
from fritillus_host.event import (
    Event,
    actions,
    guests,
    heats,
    orders,
    other_events,
    programme,
    slips,
    table_settings,
)
from fritillus_host.event.ingest import replacements
from fritillus_host.event.ingest.ledger import Ledger
from fritillus_host.event.names import Names
from fritillus_host.logger import accents, calling, chairs
from fritillus_host.rules import spellings

_OPENING_GRACE_S = 30  # a throw so soon after the opening was made before the table knew of it

Instruction = tuple[int, int, dict[str, Any]]  # order id or 0, kind of record, body


def due(event: Event, ledger: Ledger, colour: bool = False) -> dict[str, Any] | None:
    referee = ledger.referee
    instruction = (
        _enlistment(event, referee)
        or _retirement(event, ledger)
        or _spare(event, ledger)
        or _loan(event, ledger)
        or _order(event, ledger)
        or _opening(event, referee)
        or _setting(event, referee)
        or _stage(event, referee)
        or _purse(referee)
    )
    instruction = _with_accents(event, referee, instruction, colour)
    if instruction is None:
        return None
    order, kind, body = instruction
    return {"is": "order", "id": order, "seen": referee.seq, "kind": kind, "body": body}


def _with_accents(
    event: Event, referee: Referee, instruction: Instruction | None, colour: bool
) -> Instruction | None:
    """They go with any other change to the set-up, so that the two always fit together."""
    setup = referee.setup
    order, kind, body = instruction or (0, kinds.SETUP, {"changes": {"heard": setup.heard}})
    if kind != kinds.SETUP:
        return instruction
    wanted = accents.wanted(event, referee, body["changes"]) if colour else {}
    if wanted == setup.stored.get("accents", {}):
        return instruction
    return order, kind, body | {"changes": body["changes"] | {"accents": wanted}}


def _enlistment(event: Event, referee: Referee) -> Instruction | None:
    if other_events.is_kin(event, referee.setup.event):
        return None
    return 0, kinds.EVENT, {"event": event.id}


def _retirement(event: Event, ledger: Ledger) -> Instruction | None:
    """A unit that comes back after its table has gone on with another is a spare."""
    if replacements.is_replaced(event, ledger.name, ledger.referee.seq + 1):
        return 0, kinds.SETUP, {"changes": {"table": 0, "heard": 0}}
    return None


def _spare(event: Event, ledger: Ledger) -> Instruction | None:
    """A game does not follow its unit into or out of being a spare."""
    referee = ledger.referee
    if not referee.actions:
        return None
    game = {"game": referee.start.get("id")}
    taking_over = any(one.kind == kinds.TAKEOVER for one in orders.pending(event, ledger.id))
    if referee.start.get("table") != 0:
        leaving = taking_over or not referee.setup.table
        return (0, kinds.STOP, game) if referee.under_way and leaving else None
    return (0, kinds.STOP, game | {"clear": True}) if taking_over or referee.setup.table else None


def _order(event: Event, ledger: Ledger) -> Instruction | None:
    for order in orders.pending(event, ledger.id):
        try:
            return order.id, order.kind, _body(event, ledger, order)
        except Refused as refusal:
            orders.refuse(event, order.id, str(refusal))
    return None


def _body(event: Event, ledger: Ledger, order: orders.Order) -> dict[str, Any]:
    """Positions are worked out at the last moment, since play goes on while an order waits."""
    body: dict[str, Any] = json.loads(order.body)
    if order.kind == kinds.VOID:
        if actions.is_voided(event, body.pop("action")):
            raise Refused("it had been taken back already")
        rewound, most = orders.rewind(ledger.audit, body["game"], body["keep"]), body.pop("most")
        if body["game"] != ledger.referee.start.get("id"):
            body |= {"start": rewound.start, "players": rewound.players}
        elif ledger.referee.actions - body["keep"] > most:
            raise Refused("the table played on before it heard; void again, or adjust")
        body["position"] = rewound.position
    elif order.kind == kinds.TAKEOVER:
        body = orders.handover(event, body["dead"])
    return body


def _opening(event: Event, referee: Referee) -> Instruction | None:
    """Break off a test game, unless the table heard so late that real play has gone into it."""
    if not referee.actions or (opened_at := event.opened_at) is None:
        return None
    since = actions.since_opening(event, referee.start["id"], referee.actions, opened_at)
    if not since or min(since) >= 0 or max(since) > _OPENING_GRACE_S:
        return None
    return 0, kinds.STOP, {"game": referee.start["id"], "clear": True}


def _setting(event: Event, referee: Referee) -> Instruction | None:
    setup = referee.setup
    pending = table_settings.for_table(event, setup.table, setup.heard)
    for setting in pending:
        changes: dict[str, Any] = setting.changes | {"heard": setting.stamp}
        if setting.topic == table_settings.GUESTS:
            return _seat(event, referee, setting.stamp, _lent_to(event, referee))
        if setting.topic == programme.TOPIC:
            # A later change to the plan must not let a stage begin before its guests are seated.
            later = any(one.topic == table_settings.GUESTS for one in pending)
            cut = _lent_to(event, referee) if later else None
            if cut and _guests(event, referee, setup.heard, cut)["guests"] != setup.guests:
                return _seat(event, referee, setup.heard, cut)
            if (call := calling.call_for(event, setup)) != setup.call:
                changes["call"] = call
        elif changes.get("closing") is not None:
            changes["closing"] = max(0, round(changes["closing"] - event.clock.wall()))
        return 0, kinds.SETUP, {"changes": changes}
    return None


def _lent_to(event: Event, referee: Referee, reopening: bool = False) -> programme.Cut | None:
    """A table seats those who were called to it until it has a result, and leaves their game."""
    planned, table = programme.stored(event), referee.setup.table
    if not (planned and (cut := planned.cut) and table in cut.tables):
        return None
    key = planned.key(cut.stage, table)
    wanted = slips.find(event, key).now.state in (slips.AWAITED, slips.PLAYING)
    return cut if wanted or reopening or heats.key_at(referee) == key else None


def _loan(event: Event, ledger: Ledger) -> Instruction | None:
    """Give a borrowed table its own guests back, or take it again for a void that reopens it."""
    referee = ledger.referee
    setup, told = referee.setup, referee.setup.programme
    if not (told and setup.table and setup.table in (told["final_at"], *told.get("semis", ()))):
        return None
    voiding = any(one.kind == kinds.VOID for one in orders.pending(event, ledger.id))
    cut = _lent_to(event, referee, voiding and not referee.actions)
    if bool(cut) == (setup.seated is None) or (cut and referee.actions and not referee.laps):
        return None
    return _seat(event, referee, setup.heard, cut)


def _seat(event: Event, referee: Referee, stamp: int, cut: programme.Cut | None) -> Instruction:
    changes = _guests(event, referee, stamp, cut)
    changes["heard"] = stamp
    return _seating(event, referee, changes["guests"]) or (0, kinds.SETUP, {"changes": changes})


def _guests(
    event: Event, referee: Referee, stamp: int, cut: programme.Cut | None
) -> dict[str, Any]:
    setup = referee.setup
    changes: dict[str, Any]
    if cut:
        finalists = chairs.of_called(Names(event), cut, setup.table)
        names = [(label, name) for _, label, name in finalists]
        changes = {"guests": [one[:2] for one in finalists], "away": [], "seated": None}
    else:
        names = [(one.label, one.name) for one in guests.at_table(event, setup.table)]
        changes = {
            "guests": chairs.planned(event, referee),
            "seated": [event.id, setup.table, stamp],
        }
    if (spelt := spellings.spelt(names)) != setup.stored.get("spelt", []):
        changes["spelt"] = spelt
    return changes


def _seating(event: Event, referee: Referee, wanted: chairs.Chairs) -> Instruction | None:
    """What has to be done before the table can safely be given these chairs."""
    step = chairs.step_before(event, referee, wanted)
    if chairs.would_end_game(referee, step or wanted):
        return 0, kinds.STOP, {"game": referee.start["id"]}
    changes = {"guests": step, "heard": referee.setup.heard}
    return (0, kinds.SETUP, {"changes": changes}) if step else None


def _stage(event: Event, referee: Referee) -> Instruction | None:
    """A table plays the stage that is called for as long as its slip wants that, and no longer."""
    setup, told = referee.setup, referee.setup.programme
    if referee.in_heat and (key := heats.key_at(referee)):
        slip = slips.find(event, key)
        needless = slip.now.state != slips.AWAITED and not (referee.actions and slip.follows_table)
        return (0, kinds.STOP, {"game": referee.start["id"]}) if needless else None
    if not (told and setup.table and told["rung"] < told["called"] <= begun(setup)):
        return None
    number = told["called"]
    final = terms(setup, number)[2]["final"]
    key = slips.Key(told["id"], number - len(told["heats"]) if final else number, setup.table)
    if is_elsewhere(setup, number) or slips.find(event, key).now.state != slips.AWAITED:
        return None
    # It has begun this stage before, but only as a test.
    return 0, kinds.SETUP, {"changes": {"begun": [told["id"], number - 1], "heard": setup.heard}}


def _purse(referee: Referee) -> Instruction | None:
    move = chairs.purse_owed(referee)
    return (0, kinds.ADJUST, move) if move else None
