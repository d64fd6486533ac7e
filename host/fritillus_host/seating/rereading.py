"""A list as this event reads it: with what the organiser chose and mended the last time."""

from dataclasses import replace

from fritillus_host.event import Event
from fritillus_host.guest_lists import Amendment, Choices, Plan, understand
from fritillus_host.seating.sharing import Sharing

_HOW = ("sheet", "layout", "names", "surnames", "tables", "seats", "share")


def remember(event: Event, plan: Plan) -> None:
    how = {name: getattr(plan.choices, name) for name in _HOW}
    mends = dict(plan.choices.amendments)
    event.plan_reading = {"opening": plan.outline.opening, "how": how, "mends": mends}


def read_again(event: Event, data: bytes, asked: Choices) -> Plan:
    """The columns that were chosen hold for a file that opens as the last one did."""
    last = event.plan_reading
    mends = {key: Amendment(tuple(one[0]), *one[1:]) for key, one in last.get("mends", {}).items()}
    changed = bool(asked.share and last) and last["how"]["share"] not in (0, asked.share)
    plan = read_as(event, data, replace(asked, amendments=mends), changed)
    alike = last and last["opening"] == plan.outline.opening and any(last["how"].values())
    if alike and not (asked.sheet or asked.layout or asked.name_columns):
        how = last["how"] | ({"share": asked.share} if asked.share else {})
        return read_as(event, data, Choices(**how, amendments=mends), changed)
    return plan


def read_as(event: Event | None, data: bytes, choices: Choices, even_out: bool = False) -> Plan:
    """Sharing out moves no guest of the event, unless it is to `even_out` the tables."""
    plan = understand(data, replace(choices, shared={}))
    if not (choices.share and plan.waiting):
        return plan
    shared = Sharing(plan, event).over(choices.share, even_out)
    return understand(data, replace(plan.choices, shared=shared))
