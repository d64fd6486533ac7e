"""Stands in for the organiser in a rehearsal, and takes the programme through to the podium."""

from itertools import cycle, islice
from random import Random

from fritillus import catalogue
from fritillus.games._heat import in_heat
from fritillus.play.programme import terms
from fritillus.play.setup import Setup
from fritillus_host.ball import finalists, typing_in
from fritillus_host.ball import programme as conduct
from fritillus_host.event import programme as programmes
from fritillus_host.event import slips
from fritillus_host.rehearsal import Rehearsal, Scenario
from fritillus_host.results.contest import Contest, contest
from fritillus_host.rules import players

_INTERVAL_S = 7  # to look at the standings, unless it is played flat out
_LOOK_EVERY_S = 1


class DemoOrganiser:
    def __init__(self, rehearsal: Rehearsal, scenario: Scenario) -> None:
        self.done = False
        self._hall, self._interval_s = rehearsal.hall, 0 if scenario.flat_out else _INTERVAL_S
        self._event = event = rehearsal.service.logger.event
        self._rng = Random(scenario.seed)
        self._due_at, self._rested = 0.0, False
        laps, choice = scenario.laps, conduct.games() if scenario.mixed else [scenario.game]
        games = islice(cycle(choice), scenario.heats + 1)
        self._on_paper = rehearsal.on_paper
        self._tables = [*rehearsal.places, *self._on_paper]
        options = {} if scenario.mixed else scenario.options
        minutes = conduct.minutes_for(laps, conduct.usual_table(event))
        planned = [conduct.heat_of(game, options, minutes, laps) for game in games]
        if "counters" not in options:
            planned = [conduct.with_purse(heat, conduct.usual_table(event)) for heat in planned]
        programmes.put_by(event)
        event.paper_tables = self._on_paper
        conduct.plan(event, planned, conduct.USUAL_CHAIRS, scenario.semi_finals)
        rehearsal.service.each_step.append(self._step)

    def _step(self) -> None:
        event, now = self._event, self._event.clock.steady()
        if now < self._due_at or self.done or not self._hall.playing:
            return
        self._due_at = now + _LOOK_EVERY_S
        if not (so_far := contest(event)):
            self.done = True  # it was discarded at the desk
            return
        programme = so_far.programme
        if ours := [one for one in so_far.unsettled if one.key.table in self._tables]:
            self._rested = False
            with event.writing():
                for slip in ours:
                    self._see_to(so_far, slip)
        elif programme.called == programme.final:
            self.done = True
        elif not self._rested and programme.called:
            self._due_at, self._rested = now + self._interval_s, True
        elif programme.called >= programme.heat_count and not programme.is_calling:
            at = self._tables[: finalists.tables_needed(programme, programme.next_cut or 0)]
            finalists.name(event, at, so_far.awaited, self._rng)
            self._rested = False
        else:
            if programme.cut:
                finalists.let_stand(event)  # someone may have been at the desk meanwhile
            conduct.start(event, programme.called + 1)

    def _see_to(self, so_far: Contest, slip: slips.Slip) -> None:
        if slip.state == slips.DOUBT:
            slips.decide(self._event, slip, "Accepted as it stood", state=slips.IN)
        elif slip.key.table in self._on_paper:
            guests = list(typing_in.guests_on(self._event, so_far, slip))
            told = Setup({"programme": so_far.programme.for_tables()})
            name, options, heat = terms(told, so_far.programme.number(slip.key.stage))
            options = options | {"first": self._rng.randrange(len(guests))}
            game = in_heat(catalogue.load(name), heat)([one.name for one in guests], options)
            while game.turn is not None:
                game.apply(players.act(game, self._rng))
            counters = {one.id: purse for one, purse in zip(guests, game.purses, strict=True)}
            typing_in.type_in(self._event, so_far, slip, counters, game.pot)
