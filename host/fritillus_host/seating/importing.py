"""Putting a plan in the place of the last, so that guests who stay keep their seat and score."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from operator import itemgetter

from fritillus.play.seating import MOST_TABLES
from fritillus_host.event import Event, last_plan
from fritillus_host.event.guests import Guest, guests, ids, merge_unlisted, store
from fritillus_host.event.last_plan import Planned
from fritillus_host.guest_lists import checks
from fritillus_host.guest_lists.draft import Entry, Plan, Remark
from fritillus_host.guest_lists.reading import refuse_faults
from fritillus_host.guest_lists.sheet import BadPlan
from fritillus_host.guest_lists.words import name_key
from fritillus_host.seating import matching, rereading
from fritillus_host.seating.arrivals import Arrival, arrivals
from fritillus_host.seating.changes import Changes, games_touched
from fritillus_host.seating.desk_changes import Arbiter, Question
from fritillus_host.seating.seats import tell_tables


@dataclass
class Proposal:
    """What a plan would do to this event. If the plan has faults, that is not worked out."""

    plan: Plan  # with its tables numbered for this event, and the desk's changes made in it
    changes: Changes
    questions: list[Question] = field(default_factory=list)
    seated: dict[Entry, Guest] = field(default_factory=dict)
    pairs: list[tuple[Guest, Guest]] = field(default_factory=list)  # who changes: before, after
    planned: dict[int, Planned] = field(default_factory=dict)  # what the file itself says
    games: list[str] = field(default_factory=list)
    arrivals: list[Arrival] = field(default_factory=list)

    @property
    def tables(self) -> dict[int, list[tuple[Entry, int]]]:
        """Each table's entries in the order of their seats, which are 0 until they are known."""
        seats = {entry: guest.seat for entry, guest in self.seated.items()}
        return {
            table: sorted(
                ((one, seats.get(one) or one.seat or 0) for one in entries), key=itemgetter(1)
            )
            for table, entries in self.plan.tables.items()
        }


def import_plan(event: Event, plan: Plan, keep: bool = False) -> Changes:
    """With `keep`, what the desk has changed since the last plan stands."""
    with event.writing():
        return adopt(event, propose(event, plan, keep))


def adopt(event: Event, proposal: Proposal) -> Changes:
    """Call it in the transaction in which the proposal was made."""
    refuse_faults(proposal.plan, "The plan")
    stamp = event.restamp()
    for was, guest in proposal.pairs:
        store(event, guest, stamp if guest.table != was.table else None)
    for arrival in proposal.arrivals:
        if arrival.same:
            merge_unlisted(event, arrival.same, arrival.guest.id)
    last_plan.remember(event, proposal.planned)
    rereading.remember(event, proposal.plan)
    last_plan.name_tables(event, proposal.plan.table_names)
    tell_tables(event, [guest.table for guest in chain(*proposal.pairs)], from_file=True)
    return proposal.changes


def propose(
    event: Event,
    plan: Plan,
    keep: bool,
    turned: Collection[str] = (),
    same: Mapping[int, int] = {},
) -> Proposal:
    """Changes nothing. `turned` has the keys of the questions that were answered the other way.

    `same` says, by a guest's id, under which stand-in name they have played.
    """
    old_names = last_plan.table_names(event)
    plan = _renumbered(plan, old_names)
    proposal = Proposal(plan, Changes(0, 0, plan.notes))
    if plan.faults:
        return proposal
    before = {guest.id: guest for guest in guests(event, unseated=True)}
    try:
        known = matching.recognise(event, plan.entries, before)
    except BadPlan as fault:
        plan.faults.append(Remark(str(fault)))
        return proposal
    filed = {entry: entry for entry in plan.entries}
    if keep:
        filed = _with_the_desks_changes(event, proposal, before, known, turned)
    checks.check_seats(plan)
    if plan.faults:
        return proposal
    avoid = matching.to_avoid(event, plan.entries, known)
    proposal.seated = matching.seated(plan.entries, known, ids(event), avoid)
    proposal.arrivals = arrivals(event, proposal.seated, before, same)
    proposal.changes.arrivals = [one.note for one in proposal.arrivals]
    for entry, guest in proposal.seated.items():
        if said := filed.get(entry):
            seat = said.seat or (guest.seat if said[1:] == entry[1:] else None)
            proposal.planned[guest.id] = Planned(said.name, said.table, seat)
    _compare(proposal, before, old_names)
    proposal.games = games_touched(event, proposal.pairs)
    return proposal


def _renumbered(plan: Plan, old_names: dict[int, str]) -> Plan:
    """A table with only a name keeps the number that it had, wherever the file now lists it."""
    had = {name_key(name): number for number, name in old_names.items()}
    taken = {entry.table for entry in plan.entries if not entry.sent} - set(plan.unnumbered)
    numbers = {}
    for table in plan.unnumbered:
        if (old := had.get(name_key(plan.table_names[table]))) and old not in taken:
            numbers[table] = old
    taken |= set(numbers.values())
    for table in plan.unnumbered:
        if table not in numbers:
            onwards = chain(range(plan.unnumbered[0], MOST_TABLES + 1), range(1, MOST_TABLES))
            numbers[table] = next(number for number in onwards if number not in taken)
            taken.add(numbers[table])
    return replace(
        plan,
        entries=[
            one if one.sent else one._replace(table=numbers.get(one.table, one.table))
            for one in plan.entries
        ],
        table_names={numbers.get(table, table): name for table, name in plan.table_names.items()},
        unnumbered=[],
        faults=plan.faults[:],
    )


def _with_the_desks_changes(
    event: Event,
    proposal: Proposal,
    before: dict[int, Guest],
    known: dict[Entry, Guest],
    turned: Collection[str],
) -> dict[Entry, Entry]:
    """Rewrites the plan's entries and `known`. Gives each entry as the file has it."""
    plan, planned = proposal.plan, last_plan.planned(event)
    arbiter = Arbiter(planned, turned)
    removed = {name_key(one.name): guest for guest, one in planned.items() if guest not in before}
    new = [one for one in plan.entries if one not in known and name_key(one.name) not in removed]
    known.update(_renamed_in_the_preview(plan, new, _missing(before, known)))
    new = [one for one in new if one not in known]
    known.update(arbiter.respelt(new, _missing(before, known)))
    late = _missing(before, known)
    filed = {}
    for entry in plan.entries:
        if guest := known.pop(entry, None):
            guest_id, kept = guest.id, arbiter.amended(entry, guest)
        else:
            guest_id = removed.pop(name_key(entry.name), 0)
            kept = None if guest_id and arbiter.stays_removed(entry, guest_id) else entry
        if kept:
            filed[kept] = entry
            known |= {kept: guest} if guest else {}
        else:
            proposal.planned[guest_id] = Planned(entry.name, entry.table, entry.seat)
    staying = {own: guest for guest in late if (own := arbiter.late_guest(guest))}
    known |= staying
    plan.entries, proposal.questions = [*filed, *staying], arbiter.questions
    return filed


def _renamed_in_the_preview(
    plan: Plan, new: list[Entry], missing: list[Guest]
) -> Iterator[tuple[Entry, Guest]]:
    """As with a rename at the desk, the guest keeps their score."""
    called = {name_key(guest.name): guest for guest in missing}
    for entry in new:
        mend = plan.choices.amendments.get(entry.key)
        if mend and not mend.names[1:] and name_key(plan.cells[entry.key]) in called:
            yield entry, called.pop(name_key(plan.cells[entry.key]))


def _missing(before: dict[int, Guest], known: dict[Entry, Guest]) -> list[Guest]:
    found = {guest.id for guest in known.values()}
    return [guest for guest in before.values() if guest.table and guest.id not in found]


def _compare(proposal: Proposal, before: dict[int, Guest], old_names: dict[int, str]) -> None:
    plan, changes = proposal.plan, proposal.changes
    changes.guests, changes.tables = len(plan.entries), len(plan.tables)
    after = {guest.id: guest for guest in proposal.seated.values()}
    for guest in before.values():
        after.setdefault(guest.id, guest._replace(table=None, seat=None))
    for guest in after.values():
        was = before.get(guest.id, guest._replace(table=None, seat=None))
        if guest != was:
            proposal.pairs.append((was, guest))
            changes.note(was, guest)
    for table in sorted({*old_names, *plan.table_names}):
        if (name := plan.table_names.get(table)) != old_names.get(table):
            changes.table_names.append(f"{table} is {name}" if name else f"{table} has none now")
