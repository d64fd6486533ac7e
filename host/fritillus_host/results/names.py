"""Placing guests by their scores, and naming units."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from fritillus_host.event import Event
from fritillus_host.event.journals import journals
from fritillus_host.event.names import Person


def placed(scores: Mapping[Person, int | Fraction]) -> Iterator[tuple[int, Person]]:
    """Best first. Equal scores share a place, and the next places are skipped."""
    ordered = sorted(scores, key=lambda one: (-scores[one], one.name.casefold(), one.id))
    places: dict[int | Fraction, int] = {}
    for at, person in enumerate(ordered, 1):
        yield places.setdefault(scores[person], at), person


def unit_names(event: Event) -> dict[int, str]:
    """Each journal's unit, by its chip id. A unit that was flashed anew has several journals."""
    return {journal.id: journal.name.partition("-")[0] for journal in journals(event)}
