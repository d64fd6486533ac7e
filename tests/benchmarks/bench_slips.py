"""The scoreboard in a hall of 160 tables, in its third heat.

A guest moves to another table in mid-heat. Then each of 200 throws, at a table drawn by lot, is
stored and the scoreboard's parts are drawn again, as its feed does. A table that ends its heat
changes the points, which is timed apart. The tables are scripted, and times are processor times.
"""

import gc
import statistics
import tempfile
from pathlib import Path
from random import Random

from fritillus.store.slots import Gatherer
from fritillus_host import guest_lists, seating
from fritillus_host.ball import programme
from fritillus_host.event import Event, guests, journals
from fritillus_host.event.ingest.ledger import Ledger
from fritillus_host.hall.scoreboard import Scoreboard
from fritillus_host.logger.health import HallHealth, UnitHealth
from fritillus_host.rehearsal.scenario import roman_guests
from tests.benchmarks.figure import Figure, cpu_seconds
from tests.support.synthetic import Clerk

TABLES, LAPS = 160, 17


def store(event, clerk):
    journal = clerk.recorder.journal
    with event.writing():
        ledger = Ledger(event, journals.name_for(clerk.unit.chip_id, journal.id))
        gatherer = Gatherer(ledger.stored)
        for position in range(ledger.stored, journal.head):
            if data := gatherer.add(journal.slot(position)):
                ledger.add(gatherer.wanted, data)
        ledger.save()


def hall_in_its_third_heat(event):
    numbers = list(range(1, TABLES + 1))
    seating.import_plan(event, guest_lists.read_plan(roman_guests(numbers).encode(), "plan.csv"))
    programme.plan(event, [programme.heat_of("augustus", {}, 20, LAPS)] * 4, 6)
    told, clerks = programme.start(event, 1).for_tables(), []
    for number in numbers:
        seated = [[one.id, one.label] for one in guests.at_table(event, number)]
        clerks.append(Clerk(number, event.id, guests=seated, slots=2000, told=told))
        store(event, clerks[-1].play(2 * 6 * LAPS + 30))
    for heat in (2, 3):
        programme.start(event, heat)
    mover = seating.move(event, guests.at_table(event, 1)[0].id, 2)
    clerks[0].recorder.leave(0)
    clerks[1].recorder.change(
        {"guests": [*clerks[1].recorder.referee.setup.guests, [mover.id, "M"]]}
    )
    for clerk in clerks[:2]:
        store(event, clerk.play(7))
    return clerks


def figures():
    with (
        tempfile.TemporaryDirectory() as folder,
        Event.open(Path(folder, "ball.db"), create=True) as event,
        Event.open(event.path) as watching,
    ):
        clerks, rng, wall = hall_in_its_third_heat(event), Random(1), Scoreboard(watching)
        units = [
            UnitHealth(one.table_number, one.id, carrier="radio")
            for one in journals.journals(event)
        ]
        wall.parts(health := HallHealth(units), [])
        gc.freeze()  # the tables' objects are no part of the scoreboard's load

        def redraw_ms(clerk, throws):
            store(event, clerk.play(throws))
            return 1000 * cpu_seconds(lambda: wall.parts(health, []), 1)

        throws = [redraw_ms(rng.choice(clerks), 1) for _ in range(200)]
        yield Figure("A redraw after a throw, median", statistics.median(throws), "ms", at_most=20)
        yield Figure("The same, 99th percentile", sorted(throws)[-2], "ms", at_most=20)
        left = [6 * LAPS - clerk.recorder.referee.actions for clerk in clerks]
        endings = [redraw_ms(clerks[at], left[at]) for at in range(2, 12)]
        yield Figure("A redraw after a slip comes in, median", statistics.median(endings), "ms")
