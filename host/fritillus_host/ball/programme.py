"""Conducting the programme: planning it, starting each heat, the bell, and the final's chairs."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from fritillus import catalogue
from fritillus.play.seating import MOST_CHAIRS
from fritillus.play.setup import Setup
from fritillus_host.event import Event, guests, table_settings
from fritillus_host.event import programme as programmes
from fritillus_host.event.programme import Candidate, Heat, Programme
from fritillus_host.messages.errors import Problem, WrongCall
from fritillus_host.messages.wording import counted, tables
from fritillus_host.odds.outlook import USUAL_PACE_S, USUAL_TABLE
from fritillus_host.results import heats
from fritillus_host.results.names import Names
from fritillus_host.results.progress import progress
from fritillus_host.rules import choices, room
from fritillus_host.seating.labels import labels

GAMES = ("augustus", "augustus-extended", "jactus", "tali", "house")
MOST_HEATS, MOST_MINUTES, MOST_LAPS = 8, 120, 999
USUAL_HEATS, USUAL_MINUTES, USUAL_FINAL_MINUTES, USUAL_CHAIRS = 3, 20, 10, 6
_MOST_CANDIDATES = 48  # the finalists, and those who stand in for absent ones
_ENDLESS = {"credit": True, "rounds": 0}  # nobody goes out, and laps ignore rounds


def check_game(game: str) -> None:
    if game not in GAMES:
        raise WrongCall(
            f"A heat cannot be of {catalogue.load(game).title}. "
            "Choose Augustus, Augustus extended, Jactus, Tali or a house game."
        )


def heat_of(game: str, options: dict[str, Any], minutes: int, laps: int) -> Heat:
    check_game(game)
    rules = catalogue.load(game)
    chosen = {name: value for name, value in options.items() if name != "first"}
    for option in rules.choices:
        if option.name in _ENDLESS:
            endless = _ENDLESS[option.name]
            chosen[option.name] = endless if endless in option.choices else option.choices[-1]
    return Heat(game, chosen, choices.trial_game(rules, 2, chosen).title, minutes, laps)


def laps_in(minutes: int, players: int) -> int:
    return max(1, round(minutes * 60 / (USUAL_PACE_S * players)))


def usual_table(event: Event) -> int:
    return max(2, guests.usual_size(event) or USUAL_TABLE)


def plan(event: Event, planned: Sequence[Heat], chairs: int) -> Programme:
    """The heats, and last the final. Those that have begun stay as they are."""
    if not 1 <= len(planned) - 1 <= MOST_HEATS:
        raise Problem(f"A programme has 1 to {MOST_HEATS} heats before its final.")
    if not 2 <= chairs <= MOST_CHAIRS:
        raise Problem(f"A final has 2 to {MOST_CHAIRS} chairs.")
    old = programmes.stored(event) or Programme(table_settings.stamp(event), [], chairs)
    if old.final_at:
        raise Problem("The finalists have been named, so the programme can no longer be changed.")
    if len(planned) <= (begun := heats_begun(event, old)):
        raise Problem(f"Keep the {counted(begun, 'heat')} that tables have begun.")
    programme = replace(old, heats=[*old.heats[:begun], *planned[begun:]], chairs=chairs)
    for table in (table_settings.ALL, *table_settings.tables(event)):
        setup = Setup(table_settings.asked_of(event, table))
        room.check(setup.game, setup.options, programme.for_tables())
    programmes.store(event, programme)
    return programme


def heats_begun(event: Event, programme: Programme) -> int:
    """A table out of contact may be ahead of the desk."""
    played = [laps.number for _, laps in programmes.plays_of(event, programme)]
    return max([programme.called, *played])


def final_has_a_throw(event: Event, programme: Programme) -> bool:
    return any(laps.number == programme.final for _, laps in programmes.plays_of(event, programme))


def has_begun(event: Event) -> bool:
    programme = programmes.stored(event)
    return bool(programme and heats_begun(event, programme))


def planned(event: Event) -> Programme:
    if programme := programmes.stored(event):
        return programme
    raise Problem("This ball has no programme. Plan one at the desk, under Programme.")


def start(event: Event, number: int) -> Programme:
    """Naming the heat keeps a second press from starting the next one too."""
    programme = planned(event)
    if number <= programme.called:
        return programme
    if number > programme.final or (number == programme.final and not programme.final_at):
        raise Problem("Name the finalists first.")
    if programme.final_at and number != programme.final:
        raise Problem("The finalists have been named, so no more heats can be started.")
    if event.closing_at is not None:
        raise Problem("The finish has been called. Call it off, or reopen the ball, first.")
    return programmes.advance(event, programme, called=number)


def ring(event: Event, number: int) -> None:
    programme = planned(event)
    if programme.rung < number <= programme.called:
        programmes.advance(event, programme, rung=number)


def name_finalists(
    event: Event, table: int, without: Sequence[int] = (), rng: Random | None = None
) -> Programme:
    """It waits for every table but those that the organiser goes on `without`."""
    programme = planned(event)
    if programme.final_at:
        return programme
    last = max(1, heats_begun(event, programme))
    awaited = [one.table for one in progress(event, programme, last) if one.awaited]
    if unknown := [one for one in awaited if one not in without]:
        raise Problem(f"The standings still await {tables(unknown)}. Wait, or go on without.")
    scores = heats.scores(event, programme, Names(event), chairs=[])
    ranked = [one for one in heats.by_points(scores) if one.heats]
    if len(ranked) < 2:
        raise Problem("A final needs two guests with points. Play a heat first.")
    (rng or Random()).shuffle(ranked)  # the lot; sorting keeps its order among equals
    ranked.sort(key=lambda one: one.place)
    candidates = _candidates(ranked[:_MOST_CANDIDATES])
    changes = {"candidates": candidates, "final_at": table, "rung": programme.final - 1}
    return programmes.advance(event, programme, **changes)


def _candidates(ranked: Sequence[heats.Ranked]) -> list[Candidate]:
    """Their labels are unique among them all, so that none changes when a finalist is absent."""
    named = labels({at: one.name for at, one in enumerate(ranked, 1) if one.key.isdigit()})
    return [
        Candidate(one.key, one.name, named.get(at) or _stranger(one), one.table, str(one.points))
        for at, one in enumerate(ranked, 1)
    ]


def _stranger(guest: heats.Ranked) -> str:
    return guest.name.replace("Table ", "T").replace(", Seat", "")


def reseat_final(event: Event, table: int | None = None, absent: str = "") -> Programme:
    """Move it to another table, or give an absent finalist's chair to the next."""
    programme = planned(event)
    if not programme.final_at:
        raise Problem("Name the finalists first.")
    if final_has_a_throw(event, programme):
        raise Problem("The final has begun. To change it, first void its throws.")
    gone = sorted({*programme.absent, absent} - {""})
    if len(replace(programme, absent=gone).finalists) < 2:
        raise Problem("A final needs two guests, and nobody else has points.")
    return programmes.advance(event, programme, absent=gone, final_at=table or programme.final_at)
