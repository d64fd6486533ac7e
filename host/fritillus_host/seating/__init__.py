"""Who sits where: a plan is imported into the event file, and changed at the desk."""

from fritillus_host.event.guests import Guest, guests
from fritillus_host.seating.importing import Proposal, adopt, import_plan, propose
from fritillus_host.seating.people import delete, merge, name_unnamed, namesakes, unnamed
from fritillus_host.seating.rereading import read_again, read_as
from fritillus_host.seating.seats import add_guest, enrol, find_guest, move, rename, unseat

__all__ = [
    "Guest",
    "Proposal",
    "add_guest",
    "adopt",
    "delete",
    "enrol",
    "find_guest",
    "guests",
    "import_plan",
    "merge",
    "move",
    "name_unnamed",
    "namesakes",
    "propose",
    "read_again",
    "read_as",
    "rename",
    "unnamed",
    "unseat",
]
