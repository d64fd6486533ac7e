"""Stands in for the organiser in a rehearsal, and takes the programme through to the podium."""

from itertools import cycle, islice
from random import Random

from fritillus_host.ball import programme as conduct
from fritillus_host.event import programme as programmes
from fritillus_host.odds.outlook import USUAL_PACE_S
from fritillus_host.rehearsal import Rehearsal, Scenario
from fritillus_host.results.progress import progress

_INTERVAL_S = 7  # to look at the standings, unless it is played flat out
_LOOK_EVERY_S = 1


class DemoOrganiser:
    def __init__(self, rehearsal: Rehearsal, scenario: Scenario) -> None:
        self.done = False
        self._hall, self._interval_s = rehearsal.hall, 0 if scenario.flat_out else _INTERVAL_S
        self._event = event = rehearsal.service.logger.event
        self._rng = Random(scenario.seed)
        self._due_at, self._rested = 0.0, False
        laps, choice = scenario.laps, conduct.GAMES if scenario.mixed else [scenario.game]
        games = islice(cycle(choice), scenario.heats + 1)
        self._tables = list(rehearsal.places)
        options = {} if scenario.mixed else scenario.options
        minutes = max(1, laps * USUAL_PACE_S * conduct.usual_table(event) // 60)
        planned = [conduct.heat_of(game, options, minutes, laps) for game in games]
        programmes.put_by(event)
        conduct.plan(event, planned, conduct.USUAL_CHAIRS)
        rehearsal.service.each_step.append(self._step)

    def _step(self) -> None:
        event, now = self._event, self._event.clock.steady()
        if now < self._due_at or self.done or not self._hall.playing:
            return
        self._due_at = now + _LOOK_EVERY_S
        if not (programme := programmes.stored(event)):
            self.done = True  # it was discarded at the desk
            return
        awaited = [one.table for one in progress(event, programme, programme.called) if one.awaited]
        if set(awaited) & set(self._tables):
            self._rested = False
        elif programme.called == programme.final:
            self.done = True
        elif not self._rested and programme.called:
            self._due_at, self._rested = now + self._interval_s, True
        elif programme.called + 1 == programme.final and not programme.final_at:
            conduct.name_finalists(event, self._tables[0], awaited, self._rng)
            self._rested = False
        else:
            conduct.start(event, programme.called + 1)
