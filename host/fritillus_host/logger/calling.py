"""What a table's screen says while guests are being called to the semi-finals or the final."""

from typing import Any

from fritillus.games import Refused
from fritillus.play.setup import Setup
from fritillus.store import record
from fritillus_host.event import Event
from fritillus_host.event import programme as programmes
from fritillus_host.event.names import Names
from fritillus_host.rules import room
from fritillus_host.rules.labels import labels

_BORROWED = "Lend us this table; you get it back."
_NOBODY = "The scoreboard has the names."


def call_for(event: Event, setup: Setup) -> list[Any] | None:
    """As `Setup.call`: who is to go, and then as many who are to come as it has room for."""
    planned = programmes.stored(event)
    if not (planned and (cut := planned.cut) and planned.is_calling):
        return None
    if "screenless" in setup.settings or setup.table in event.screenless_tables:
        return None
    seating, here = cut.seating(Names(event)), setup.table
    called = [(table, one) for table, seated in seating.items() for one in seated]
    own = [(table, one) for table, one in called if one.table == here]
    others = [(table, one) for table, one in called if table == here or len(seating) == 1]
    known = dict(filter(None, setup.guests))
    strangers = [one for _, one in own + others if one.id not in known]
    ids = list(dict.fromkeys(one.id for one in strangers))
    short = labels({ids.index(one.id) + 1: one.name for one in strangers}, known.values())
    known |= {ids[at - 1]: label for at, label in short.items()}
    try:
        spare = room.spare(setup.game, setup.options, planned.for_tables())
    except Refused:  # this laptop lacks one of its games
        return None
    for listed in ([one for one in own if one not in others] + others, own, []):
        note = _BORROWED if here in seating else "" if listed else _NOBODY
        guests = [[table, one.id, known[one.id]] for table, one in listed]
        call = [planned.name_of(cut.stage), note, guests]
        if len(record.to_json({"call": call})) <= spare:
            return call
    return None
