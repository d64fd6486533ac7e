"""The seating plan: read from a spreadsheet, kept in the event's file, changed at the desk."""

from fritillus_host.event.guests import Guest, guests
from fritillus_host.plan.changes import Changes
from fritillus_host.plan.choices import Amendment, Choices
from fritillus_host.plan.draft import Plan
from fritillus_host.plan.importing import Proposal, adopt, import_plan, propose
from fritillus_host.plan.people import delete, merge, name_stranger, namesakes
from fritillus_host.plan.reading import contents, read_plan, understand
from fritillus_host.plan.seats import add_guest, enrol, find_guest, move, rename, unseat
from fritillus_host.plan.sheet import MOST_BYTES

__all__ = [
    "MOST_BYTES",
    "Amendment",
    "Changes",
    "Choices",
    "Guest",
    "Plan",
    "Proposal",
    "add_guest",
    "adopt",
    "contents",
    "delete",
    "enrol",
    "find_guest",
    "guests",
    "import_plan",
    "merge",
    "move",
    "name_stranger",
    "namesakes",
    "propose",
    "read_plan",
    "rename",
    "understand",
    "unseat",
]
