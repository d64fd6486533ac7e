"""Takes one programme after another to its podium, and has an umpire check each cut and podium."""

from collections import Counter
from contextlib import suppress
from copy import deepcopy

from fritillus_host import seating
from fritillus_host.ball import programme as conduct
from fritillus_host.ball import typing_in
from fritillus_host.ball.desk import evening, programme, slips
from fritillus_host.event import orders
from fritillus_host.event.ingest import late_play
from fritillus_host.event.slips import DOUBT, IN, PAPER
from fritillus_host.event.slips import mark as slips_mark
from fritillus_host.messages.errors import Problem
from fritillus_host.results import cut
from fritillus_host.results.contest import contest
from tests.soak.desk import ON_PAPER, TABLES
from tests.support.umpire import FINAL, SCRATCHED, SEMI, Play, Umpire

_PATIENCE_S = (15, 90)  # with a stage, before the bell; a quarter more, and its slips are typed
_PODIUM_S = 12  # while it is up, slips are still amended and throws voided


class Organiser:
    def __init__(self, ball, rng, notebook):
        self.done = Counter()
        self._ball, self._rng, self._notebook = ball, rng, notebook
        self._umpire = self._checked = None
        self._seen = None, None
        self._waited_s = self._patience_s = self._podium_s = 0

    def step(self):
        """Call it each second."""
        ball, rng = self._ball, self._rng
        if not (so_far := self._look()) or self._podium_s > _PODIUM_S:
            self._plan()
            return
        self._waited_s += 1
        if rng.random() < 0.03:
            self._mend(so_far)
        elif so_far.unsettled:
            self._see_to(so_far, rng.choice(so_far.unsettled))
        elif so_far.programme.called == so_far.programme.final or ball.event.closing_at:
            self._podium_s += 1
            self._answer_late_play()
        elif so_far.programme.called and rng.random() < 0.03:
            evening.finish(ball.desk, 0)
        else:
            self._go_on(so_far)

    def wind_up(self):
        """The organiser finishes the ball, and does as the desk says. True once that is final."""
        evening.finish(self._ball.desk, 0)
        self._waited_s, self._patience_s = 1, 0
        self._answer_late_play()
        so_far = contest(self._ball.event)
        self.check_podium()
        for slip in so_far.unsettled:
            self._see_to(so_far, slip)
        return self.check_podium() or not so_far.stages

    def check_podium(self):
        """True if the projector calls it final."""
        ball = self._ball
        if not (podium := ball.podium()) or "Not final" in podium:
            return False
        so_far = contest(ball.event)
        slips_checked = self._umpire.check_slips(so_far)
        self._check_who_played(so_far.programme)
        basis = self._umpire.check_podium(so_far, podium)
        self.done["looks at a final podium"] += 1
        if basis and self._checked is not self._umpire:
            self._checked = self._umpire
            self.done[f"podiums called final, {basis.lower()}"] += 1
            self.done["of them after semi-finals"] += SEMI in so_far.stages
            self.done["slips behind them"] += slips_checked
        return True

    def _check_who_played(self, planned):
        for called in planned.cuts:
            for table, guests in zip(called.tables, called.guests, strict=True):
                play = self._notebook.play_of(planned.id, called.stage, table)
                counts = play and (called.stage, table) not in self._umpire.words
                strangers = {*play.throwers} - {*guests} if counts else ()
                assert not strangers, f"guests who were not called played at table {table}"

    def _look(self):
        event = self._ball.event
        if (mark := (slips_mark(event), event.stamp)) != self._seen[0]:
            self._seen = mark, contest(event)
        return self._seen[1]

    def _plan(self):
        ball, rng = self._ball, self._rng
        if ball.event.closing_at:
            evening.play_on(ball.desk)
        programme.discard(ball.desk)
        others = conduct.games()
        games = [
            rng.choice(others) if rng.random() < 0.25 else "augustus"
            for _ in range(rng.choice([2, 2, 2, 3]))
        ]
        heats = [conduct.heat_of(game, {}, 1, rng.choice([1, 1, 2, 3])) for game in games]
        chairs = rng.choice([2, 2, 3, 4])
        with ball.desk.changing() as event:
            planned = conduct.plan(event, heats, chairs, chairs < 4 and rng.random() < 0.8)
        self._umpire = Umpire(TABLES, lambda *key: self._notebook.play_of(planned.id, *key))
        self._podium_s = 0

    def _go_on(self, so_far):
        ball, planned = self._ball, so_far.programme
        self._waited_s, self._patience_s = 0, self._rng.randint(*_PATIENCE_S)
        if cut.open_question(ball.event, so_far):
            self._rng.choice([self._name_again, self._let_stand])()
        elif planned.is_calling:
            programme.start(ball.desk, planned.number(planned.cut.stage))
        elif planned.called < planned.heat_count:
            programme.start(ball.desk, planned.called + 1)
        else:
            at = self._rng.sample(TABLES, planned.chairs if planned.next_cut == SEMI else 1)
            try:
                programme.name_finalists(ball.desk, at)
            except Problem:  # too few have points
                evening.finish(ball.desk, 0)
                return
            self._umpire.last_heat = planned.heat_count
            self._check_cut()

    def _name_again(self):
        programme.name_finalists_again(self._ball.desk)
        self._check_cut()

    def _let_stand(self):
        programme.let_finalists_stand(self._ball.desk)

    def _check_cut(self):
        event = self._ball.event
        so_far = contest(event)
        if not any(self._may_change(slip) for stage in so_far.stages.values() for slip in stage):
            everyone, seated = seating.guests(event, unseated=True), seating.guests(event)
            self._umpire.check_cut(so_far, {one.id for one in everyone if one not in seated})
            self.done["cuts checked"] += 1

    def _may_change(self, slip):
        """The table may then know more than the desk."""
        pending = orders.games_being_corrected(self._ball.event)
        return any(one.play in pending for one in (slip.now, *slip.others))

    def _see_to(self, so_far, slip):
        desk, rng, planned = self._ball.desk, self._rng, so_far.programme
        table, late = slip.key.table, self._waited_s > 1.25 * self._patience_s
        if slip.others or (slip.state == DOUBT and slip.now.source != PAPER):
            self._answer(slip)
        elif table in ON_PAPER or slip.state == DOUBT or (late and rng.random() < 0.7):
            self._type_in(so_far, slip)
        elif late:
            self._scratch(slip)
        elif self._waited_s > self._patience_s and planned.rung < planned.called:
            programme.ring(desk, planned.called)

    def _mend(self, so_far):
        """A wrong entry comes to light, however late."""
        every = [slip for stage in so_far.stages.values() for slip in stage]
        if found := [slip for slip in every if slip.state == IN]:
            slip = self._rng.choice([*found, *(one for one in found if one.key.stage == FINAL)])
            if self._rng.random() < 0.1:
                self._scratch(slip)
            elif slip.now.laps:
                self._amend(so_far, slip)
            else:
                self._type_in(so_far, slip)

    def _type_in(self, so_far, slip):
        guests = typing_in.guests_on(self._ball.event, so_far, slip)
        if len(guests) < 2:
            self._scratch(slip)
            return
        results = {one.id: self._rng.randint(-9, 9) for one in guests}
        self._type(so_far, slip, results, word=results)

    def _amend(self, so_far, slip):
        """The form has the table's numbers. Five counters go from one guest to another."""
        word = self._umpire.words.get(slip.key[1:])
        play = deepcopy(word if isinstance(word, Play) else self._notebook.play_of(*slip.key))
        if self._may_change(slip) or not play:
            return
        if len(scorers := list(play.result(lambda one: one))) > 1:
            giver, taker = self._rng.sample(scorers, 2)
            play.move(giver, taker, 5)
            lines = typing_in.guests_on(self._ball.event, so_far, slip).items()
            moved = {giver: -5, taker: 5}
            results = {one.id: line.result + moved.get(one.id, 0) for one, line in lines if line}
            self._type(so_far, slip, results, word=play)

    def _type(self, so_far, slip, results, word):
        _, stage, table = slip.key
        purse = typing_in.stakes_of(so_far, stage).purse
        counters = {guest: purse + result for guest, result in results.items()}
        slips.type_in(self._ball.desk, stage, table, slip.mark, counters, reason="Misread")
        self._umpire.words[stage, table] = word
        where = "a table on paper" if table in ON_PAPER else "another table"
        self.done[f"slips {'amended' if slip.state == IN else 'typed in'} for {where}"] += 1

    def _scratch(self, slip):
        slips.scratch(self._ball.desk, *slip.key[1:], slip.mark)
        self._umpire.words[slip.key[1:]] = SCRATCHED
        self.done["slips scratched"] += 1

    def _answer_late_play(self):
        for doubt in late_play.doubts(self._ball.event):
            with suppress(Problem):  # one answer may settle the next
                evening.settle_doubt(self._ball.desk, doubt.journal, doubt.boot, in_time=True)

    def _answer(self, slip):
        desk, (of, stage, table) = self._ball.desk, slip.key
        other = slip.others and slip.others[-1]
        play = other and self._notebook.other_play(of, table, other.play)
        # The desk shows a play as far as the laptop has heard it.
        whole = play and play.over and len(play.throwers) == other.actions
        if whole and not self._may_change(slip) and self._rng.random() < 0.5:
            slips.take_other(desk, stage, table, slip.mark, other.id)
            self._umpire.words[stage, table] = deepcopy(play)
        else:
            self._accept(slip)
        self.done["doubts answered"] += 1

    def _accept(self, slip):
        (of, stage, table), now = slip.key, slip.now
        slips.accept(self._ball.desk, stage, table, slip.mark)
        self._umpire.looked_at.add((stage, table))
        # A unit may come back and put the slip in while its spare has yet to take over.
        ended_twice = any(other.play == now.play for other in slip.others)
        first = ended_twice and self._notebook.ended_by_replaced(of, table, now.play, now.actions)
        if first:
            self._umpire.words.setdefault((stage, table), deepcopy(first))
