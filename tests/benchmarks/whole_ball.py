"""A whole programme, played quickly: scripted tables that take the real desk's orders."""

from random import Random

from fritillus.store.slots import Gatherer
from fritillus_host import guest_lists, seating
from fritillus_host.ball import finalists, programme
from fritillus_host.event import boots, journals
from fritillus_host.event.ingest.ledger import Ledger
from fritillus_host.logger import next_order
from fritillus_host.rehearsal.scenario import roman_guests
from fritillus_host.results.contest import contest
from tests.support.synthetic import Clerk

HEATS, STAGES, LAPS = 3, 5, 17


def store(event, clerk):
    journal = clerk.recorder.journal
    with event.writing():
        ledger = Ledger(event, journals.name_for(clerk.unit.chip_id, journal.id))
        gatherer = Gatherer(ledger.stored)
        for position in range(ledger.stored, journal.head):
            if data := gatherer.add(journal.slot(position)):
                ledger.add(gatherer.wanted, data)
        ledger.save()
    return ledger


def obey(event, clerk):
    while order := next_order.due(event, store(event, clerk)):
        clerk.recorder.write(order["kind"], order["body"])
        clerk.tidy()


def seat_and_plan(event, tables):
    numbers = list(range(1, tables + 1))
    seating.import_plan(event, guest_lists.read_plan(roman_guests(numbers).encode(), "plan.csv"))
    heat = programme.heat_of("augustus", {}, 20, LAPS)
    programme.plan(event, [heat] * (HEATS + 1), programme.USUAL_CHAIRS, semi_finals=True)
    clerks = [Clerk(number, event.id, slots=2000) for number in numbers]
    for clerk in clerks:
        ledger = store(event, clerk)
        with event.writing():
            boots.note_heard(event, ledger.id, 1, event.clock.wall() - 3 * 3600)
        obey(event, clerk)
    return clerks


def start_stage(event, clerks, number):
    if number > HEATS:
        planned = contest(event).programme
        tables = range(1, finalists.tables_needed(planned, planned.next_cut) + 1)
        finalists.name(event, list(tables), rng=Random(1))
        for clerk in clerks:
            obey(event, clerk)
    programme.start(event, number)
    for clerk in clerks:
        obey(event, clerk)


def play_out(event, clerks):
    for clerk in clerks:
        while clerk.recorder.referee.in_heat:
            clerk.throw()
        obey(event, clerk)
