"""How far each table is with the programme, as far as the log has it."""

from typing import NamedTuple

from fritillus.play.programme import begun
from fritillus_host.event import Event, guests
from fritillus_host.event.ingest.ledger import referee_of
from fritillus_host.event.journals import journals
from fritillus_host.event.programme import Programme


class Progress(NamedTuple):
    table: int
    journal: int | None
    laps_left: int  # of a heat that it is playing
    awaited: bool  # its results, up to the heat in question, may still change


def progress(event: Event, programme: Programme, heat: int) -> list[Progress]:
    """Of every table that has a unit or guests; in the final, of its one table."""
    known = journals(event)  # a real unit makes a rehearsal's forgotten
    units = [one for one in known if one.rehearsal == known[0].rehearsal]
    tables = {one.table_number for one in units} | set(guests.tables(event))
    return [
        _of(event, table, [one.id for one in units if one.table_number == table], programme, heat)
        for table in sorted({programme.final_at} if heat == programme.final else tables)
        if table
    ]


def _of(event: Event, table: int, units: list[int], programme: Programme, heat: int) -> Progress:
    """By the latest heard of its units that knows this programme."""
    for journal in units:
        referee = referee_of(event, journal)
        told, laps = referee.setup.programme, referee.laps
        if not told or told["id"] != programme.id:
            continue
        if laps and referee.in_heat:
            return Progress(table, journal, laps.left, laps.number <= heat)
        past = max(begun(referee.setup), told["rung"], told["called"] - 1)
        return Progress(table, journal, 0, past < heat)
    return Progress(table, None, 0, heat > 0)
