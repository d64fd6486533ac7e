"""Conducting the programme: planning it, starting each heat, and the bell."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from fritillus import catalogue
from fritillus.play.seating import MOST_CHAIRS
from fritillus.play.setup import Setup
from fritillus_host.event import Event, guests, slips, table_settings
from fritillus_host.event import programme as programmes
from fritillus_host.event.programme import Cut, Heat, Programme
from fritillus_host.messages.errors import Problem, WrongCall
from fritillus_host.messages.wording import counted
from fritillus_host.odds import purse
from fritillus_host.odds.outlook import USUAL_PACE_S, USUAL_TABLE
from fritillus_host.results import cut
from fritillus_host.results.contest import Contest, contest, tables_in_the_hall
from fritillus_host.rules import choices, room
from fritillus_host.rules.heat_options import for_a_heat

MOST_HEATS, MOST_MINUTES, MOST_LAPS = 8, 120, 999
USUAL_HEATS, USUAL_LAPS, USUAL_CHAIRS = 3, 5, 6
TABLES_FOR_SEMI_FINALS = 12  # in the programme that is offered


def games() -> list[str]:
    """Those that say they can be played in heats."""
    return [name for name in catalogue.names() if catalogue.load(name).heats]


def check_game(game: str) -> None:
    if not (rules := catalogue.load(game)).heats:
        own = ", or give it `heats = True`" if game in catalogue.OWN else ""
        raise WrongCall(
            f"A heat cannot be of {rules.title}. Choose from {', '.join(games())}{own}."
        )


def heat_of(game: str, options: dict[str, Any], minutes: int, laps: int) -> Heat:
    check_game(game)
    rules = catalogue.load(game)
    chosen = for_a_heat(rules, options)
    trial = choices.trial_game(rules, 2, chosen)
    return Heat(game, chosen, trial.title, minutes, laps, purse.pot_has_last_word(trial))


def with_purse(heat: Heat, players: int) -> Heat:
    """With enough counters to be played for real ones, unless more were chosen."""
    players = min(players, USUAL_TABLE)  # a smaller table plays more laps before the pot is won
    enough = purse.enough(heat.game, heat.options, heat.laps, players, heat.last_word)
    if enough <= choices.specimen(catalogue.load(heat.game), heat.options).starting_purse:
        return heat
    return replace(heat, options=heat.options | {"counters": enough})


def laps_in(minutes: int, players: int) -> int:
    return max(1, round(minutes * 60 / (USUAL_PACE_S * players)))


def minutes_for(laps: int, players: int) -> int:
    return max(1, laps * USUAL_PACE_S * players // 60)


def usual_table(event: Event) -> int:
    return max(2, guests.usual_size(event) or USUAL_TABLE)


def offers_semi_finals(event: Event) -> bool:
    return len(tables_in_the_hall(event)) >= TABLES_FOR_SEMI_FINALS


def plan(
    event: Event, planned: Sequence[Heat], chairs: int, semi_finals: bool = False
) -> Programme:
    """The heats, and last the final, which semi-finals copy. Heats that have begun stay."""
    if not 1 <= len(planned) - 1 <= MOST_HEATS:
        raise Problem(f"A programme has 1 to {MOST_HEATS} heats before its final.")
    if not 2 <= chairs <= MOST_CHAIRS:
        raise Problem(f"A final has 2 to {MOST_CHAIRS} chairs.")
    old = programmes.stored(event) or Programme(event.restamp(), [], chairs)
    if old.cut:
        raise Problem(
            f"The {old.cut.who} have been named, so the programme can no longer be changed."
        )
    if semi_finals and 0 < len(tables_in_the_hall(event)) < chairs:
        raise Problem(
            f"Semi-finals need {chairs} tables, one for each chair of the final. "
            "Drop them, or give the final fewer chairs."
        )
    if len(planned) <= (begun := heats_begun(event)):
        raise Problem(f"Keep the {counted(begun, 'heat')} that tables have begun.")
    heats = [*old.heats[:begun], *planned[begun:], *[planned[-1]] * semi_finals]
    return keep(event, replace(old, heats=heats, chairs=chairs, semi_finals=semi_finals))


def keep(event: Event, programme: Programme) -> Programme:
    """Unless a table has no room for it. One from before format 4 keeps to its own rules."""
    if programme.splits_ties:
        heats = [replace(heat, last_word=False) for heat in programme.heats]
        programme = replace(programme, heats=heats)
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
    named = programme.number(programme.cut.stage) if programme.cut else programme.heat_count
    if number > named:
        raise Problem(f"Name the {programmes.guests_of(programme.next_cut or 0)} first.")
    if programme.cut and number != named:
        raise Problem(f"The {programme.cut.who} have been named, so no more heats can be started.")
    if not programme.cut and number != programme.called + 1:
        raise Problem(f"{programme.name_of(programme.called + 1)} comes first. Start that.")
    if event.closing_at is not None:
        raise Problem("The finish has been called. Call it off, or reopen the ball, first.")
    if cut.open_question(event, so_far):
        raise Problem("The standings have changed. Name the guests again, or let them stand.")
    # From now on the last heat's slips are those that are stored, so no table's is forgotten.
    for slip in so_far.stages.get(programme.called, ()) if programme.called else ():
        if not slip.rows:
            slips.add(event, slip.key, slips.Version())
    return programmes.advance(event, programme, called=number)


def ring(event: Event, number: int) -> None:
    so_far = under_way(event)
    programme = so_far.programme
    if number == programme.final and not so_far.has_begun(slips.FINAL):
        raise Problem("Nobody has thrown in the final yet, so the bell would crown no one.")
    if programme.rung < number <= programme.called:
        programmes.advance(event, programme, rung=number)


def take_up(event: Event, programme_id: int) -> None:
    """Go on with a programme as the tables know it, since this file has lost it or its end."""
    if not (told := programmes.as_last_told(event, programme_id)):
        raise Problem("No table's records hold that programme. Set its play aside.")
    played = [one for one in slips.of_programme(event, programme_id) if one.now.lines]
    heats = []
    for which, laps in told["heats"]:
        game, options = told["games"][which]
        heat = heat_of(game, options, minutes_for(laps, usual_table(event)), laps)
        heats.append(replace(heat, last_word=which in told.get("pot", ())))
    programme = programmes.stored(event)
    if not programme or programme.id != programme_id:
        programme = Programme(programme_id, heats, USUAL_CHAIRS)
    programme = replace(programme, heats=heats, semi_finals="semis" in told, cuts=[])
    programme = replace(programme, called=min(told["called"], programme.heat_count))
    seated = {one.key[1:]: [line.guest for line in one.now.lines] for one in played}
    final = [table for stage, table in seated if stage == slips.FINAL][:1]
    semis = told.get("semis", []) if any(not one.key.is_heat for one in played) else []
    for stage, at in ((slips.SEMI, semis), (slips.FINAL, final)):
        if at:
            called = Cut(stage, at, [seated.get((stage, table), []) for table in at])
            programme = replace(
                programme,
                called=programme.number(stage),
                cuts=[*programme.cuts, called],
                last_heat=max([1, *(one.key.stage for one in played)]),
                chairs=len(semis or called.guests[0]),
            )
    programmes.store(event, replace(programme, rung=told["rung"]))
