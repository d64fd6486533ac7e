"""Conducting the programme: planning it, starting each heat, and the bell."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from fritillus import catalogue
from fritillus.play.seating import MOST_CHAIRS
from fritillus.play.setup import Setup
from fritillus_host.event import Event, guests, slips, table_settings
from fritillus_host.event import programme as programmes
from fritillus_host.event.programme import Heat, Programme
from fritillus_host.messages.errors import Problem, WrongCall
from fritillus_host.messages.wording import counted
from fritillus_host.odds.outlook import USUAL_PACE_S, USUAL_TABLE
from fritillus_host.results import cut
from fritillus_host.results.contest import Contest, contest
from fritillus_host.rules import choices, room

GAMES = ("augustus", "augustus-extended", "jactus", "tali", "house")
MOST_HEATS, MOST_MINUTES, MOST_LAPS = 8, 120, 999
USUAL_HEATS, USUAL_MINUTES, USUAL_FINAL_MINUTES, USUAL_CHAIRS = 3, 20, 10, 6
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


def minutes_for(laps: int, players: int) -> int:
    return max(1, laps * USUAL_PACE_S * players // 60)


def usual_table(event: Event) -> int:
    return max(2, guests.usual_size(event) or USUAL_TABLE)


def plan(event: Event, planned: Sequence[Heat], chairs: int) -> Programme:
    """The heats, and last the final. Those that have begun stay as they are."""
    if not 1 <= len(planned) - 1 <= MOST_HEATS:
        raise Problem(f"A programme has 1 to {MOST_HEATS} heats before its final.")
    if not 2 <= chairs <= MOST_CHAIRS:
        raise Problem(f"A final has 2 to {MOST_CHAIRS} chairs.")
    old = programmes.stored(event) or Programme(event.restamp(), [], chairs)
    if old.final_at:
        raise Problem("The finalists have been named, so the programme can no longer be changed.")
    if len(planned) <= (begun := heats_begun(event)):
        raise Problem(f"Keep the {counted(begun, 'heat')} that tables have begun.")
    return keep(event, replace(old, heats=[*old.heats[:begun], *planned[begun:]], chairs=chairs))


def keep(event: Event, programme: Programme) -> Programme:
    """Unless a table has no room for it."""
    for table in (table_settings.ALL, *table_settings.tables(event)):
        setup = Setup(table_settings.asked_of(event, table))
        room.check(setup.game, setup.options, programme.for_tables())
    programmes.store(event, programme)
    return programme


def heats_begun(event: Event) -> int:
    """A table out of contact may be ahead of the desk."""
    so_far = contest(event)
    return so_far.heat if so_far else 0


def under_way(event: Event) -> Contest:
    if so_far := contest(event):
        return so_far
    raise Problem("This ball has no programme. Plan one at the desk, under Programme.")


def start(event: Event, number: int) -> Programme:
    """Naming the heat keeps a second press from starting the next one too."""
    so_far = under_way(event)
    programme = so_far.programme
    if number <= programme.called:
        return programme
    if number > programme.final or (number == programme.final and not programme.final_at):
        raise Problem("Name the finalists first.")
    if programme.final_at and number != programme.final:
        raise Problem("The finalists have been named, so no more heats can be started.")
    if not programme.final_at and number != programme.called + 1:
        raise Problem(f"{programme.name_of(programme.called + 1)} comes first. Start that.")
    if event.closing_at is not None:
        raise Problem("The finish has been called. Call it off, or reopen the ball, first.")
    if cut.open_question(event, so_far):
        raise Problem("The standings have changed. Name the finalists again, or let them stand.")
    # From now on the last heat's slips are those that are stored, so no table's is forgotten.
    for slip in so_far.stages.get(programme.called, ()) if programme.called else ():
        if not slip.rows:
            slips.add(event, slip.key, slips.Version())
    return programmes.advance(event, programme, called=number)


def ring(event: Event, number: int) -> None:
    so_far = under_way(event)
    programme = so_far.programme
    if number == programme.final and not so_far.final_has_begun:
        raise Problem("Nobody has thrown in the final yet, so the bell would crown no one.")
    if programme.rung < number <= programme.called:
        programmes.advance(event, programme, rung=number)


def take_up(event: Event, programme_id: int) -> None:
    """Go on with a programme as the tables know it, since this file has lost it or its end."""
    if not (told := programmes.as_last_told(event, programme_id)):
        raise Problem("No table's records hold that programme. Set its play aside.")
    played = [one for one in slips.of_programme(event, programme_id) if one.now.lines]
    final = next((one for one in played if one.key.stage == slips.FINAL), None)
    heats = []
    for which, laps in told["heats"]:
        game, options = told["games"][which]
        heats.append(heat_of(game, options, minutes_for(laps, usual_table(event)), laps))
    programme = programmes.stored(event)
    if not programme or programme.id != programme_id:
        programme = Programme(programme_id, heats, USUAL_CHAIRS)
    called = min(told["called"], len(heats) - 1)
    programme = replace(
        programme, heats=heats, called=called, rung=told["rung"], final_at=0, cut=[]
    )
    if final:
        finalists = [line.guest for line in final.now.lines]
        last = max([1, *(one.key.stage for one in played)])
        programme = replace(programme, called=len(heats), final_at=final.key.table, cut=finalists)
        programme = replace(programme, last_heat=last, chairs=len(finalists))
    programmes.store(event, programme)
