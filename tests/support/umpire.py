"""Who has won a programme, as someone who watched every table and the desk would work it out."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from math import inf

from tests.support.pages import words_of
from tests.support.reckoner import POT, gains_of

SEMI, FINAL = -1, 0
SCRATCHED = "scratched"


@dataclass
class Play:
    """One table's game of one stage."""

    stage: int
    lines: list = field(default_factory=list)  # as a `Reckoner`'s
    laps: int = 0
    over: bool = False
    odd: bool = False  # it ended in a way that the organiser must look at
    tally: list | None = None  # of any game but Augustus: (person, turns, won), as its table has it

    @property
    def throwers(self):
        return [line[0] for line in self.lines if len(line) == 2]

    def rewind(self, throws):
        for at in [at for at, line in enumerate(self.lines) if len(line) == 2][::-1][:throws]:
            del self.lines[at]

    def move(self, giver, taker, counters):
        self.lines.append((giver, taker, counters))
        if self.tally is not None:
            self.tally += [(giver, 0, -counters), (taker, 0, counters)]

    def result(self, who):
        """By guest who had enough turns: their turns, their first throw, and what they won."""
        throwers, turns, won = list(map(who, self.throwers)), Counter(), Counter()
        for person, had, gain in self._reckoned() if self.tally is None else self.tally:
            turns[who(person)] += had
            won[who(person)] += gain
        return {
            guest: (had, throwers.index(guest), won[guest])
            for guest, had in turns.items()
            if had and 2 * had >= self.laps
        }

    def _reckoned(self):
        gains, throwers = gains_of(self.lines), self.throwers
        return [(one, throwers.count(one), gain) for one, gain in gains.items() if one != POT]


class Umpire:
    """`own_play(stage, table)` gives a table's `Play`. `so_far` is the product's `Contest`."""

    def __init__(self, tables, own_play, who=lambda person: person):
        self.words = {}  # the organiser's, by stage and table: SCRATCHED, a `Play`, or results
        self.looked_at = set()
        self.last_heat = 0  # before the first cut
        self._tables, self._own_play, self._who = set(tables), own_play, who

    def result(self, stage, table):
        word = self.words.get((stage, table))
        if word == SCRATCHED:
            return {}
        if word:
            return word.result(self._who) if isinstance(word, Play) else self._typed(word)
        play = self._own_play(stage, table)
        assert play, f"table {table} has not played stage {stage}"
        assert play.over, f"table {table} is still playing stage {stage}"
        unseen = play.odd and (stage, table) not in self.looked_at
        assert not unseen, f"nobody has looked at table {table}'s odd end to stage {stage}"
        return play.result(self._who)

    def points(self, so_far):
        programme = so_far.programme
        heats = {*range(1, (self.last_heat if programme.cuts else programme.called) + 1)}
        heats |= so_far.stages.keys() - {SEMI, FINAL}
        tables = {
            stage: self._tables | {one.key.table for one in so_far.stages[stage]} for stage in heats
        }
        return points(
            [{table: self.result(stage, table) for table in tables[stage]} for stage in heats]
        )

    def check_slips(self, so_far):
        """Gives how many there are. All must be in or scratched."""
        keys = [slip.key[1:] for stage in so_far.stages.values() for slip in stage]
        for key in keys:
            due = {guest: won for guest, (_, _, won) in self.result(*key).items()}
            lines = [one for one in so_far.scores if (one.stage, one.table) == key]
            found = {
                one.person.id: one.result for one in lines if one.scores or one.person.id in due
            }
            assert found == due, f"the slip of stage and table {key} is wrong: {found}, not {due}"
        scored = {one.id: one.points for one in so_far.by_points if one.heats}
        assert self.points(so_far) in (scored, None), "the points are wrong"
        return len(keys)

    def check_podium(self, so_far, markup):
        """Of one that is called final. Gives what it goes by, or "" if the umpire cannot tell."""
        programme = so_far.programme
        assert so_far.final_slip or programme.called < programme.final
        final = self.result(FINAL, programme.final_at) if so_far.final_slip else {}
        won = {guest: one[2] for guest, one in final.items()}
        assert {one.id: one.points for one in so_far.final} == won, "the final's order is wrong"
        if not (figures := won or self.points(so_far)):
            return ""
        basis = "By the final" if won else "By points in the heats"
        assert basis in words_of(markup), f"the podium does not go {basis.lower()}"
        ranked, steps = sorted(figures.values(), reverse=True), _steps_of(markup)
        for at, figure in enumerate(dict.fromkeys(ranked[:3])):
            due = {so_far.names.person(one).shown for one in figures if figures[one] == figure}
            names, shown = steps[at]
            right = len(names & due) == min(4, len(due)) and abs(shown - figure) < 0.051
            assert right, f"the podium's step {at + 1} has {steps[at]}, not {due} with {figure}"
        return basis

    def check_cut(self, so_far, away):
        programme, called = so_far.programme, {one.id for one in so_far.called}
        winners = set()
        for table in programme.tables_of(SEMI) if programme.final_at else ():
            result = self.result(SEMI, table)
            here = {guest: one[2] for guest, one in result.items() if guest not in away}
            winners |= {guest for guest, won in here.items() if won == max(here.values())}
        right = called == winners if len(winners) > 1 else called >= winners
        assert right, "the finalists are not the semi-finals' winners"
        if len(winners) > 1 or (scored := self.points(so_far)) is None:
            return
        if programme.semi_finals:
            present = scored.keys() - away
            assert called <= present | winners, "a guest who is away or has no points was called"
            enough = len(called) >= min(len(present), 2 if programme.final_at else 12)
            assert enough, "too few guests were called"
        else:
            ranked = sorted((won for one, won in scored.items() if one not in away), reverse=True)
            last = ranked[: programme.chairs][-1]
            due = {guest for guest, won in scored.items() if won >= last and guest not in away}
            assert called == due or len(due) > 12, "the finalists are not the best by points"

    def _typed(self, results):
        merged = Counter()
        for guest, result in results.items():
            merged[self._who(guest)] += result
        return {guest: (inf, -1, result) for guest, result in merged.items()}


def _steps_of(markup):
    """The names on each step of a podium, and their figure."""
    return [
        (
            set(map(words_of, re.findall("<span>(.*?)</span>", step))),
            float(figure.replace("\u2212", "-")),
        )
        for step, figure in re.findall('<li class="step-(.*?)<b>(.*?)</b>', markup, re.DOTALL)
    ]


def points(stages):
    """`stages` has each heat's results by table. None if a guest's claims cannot be told apart."""
    totals = defaultdict(Fraction)
    for tables in stages:
        claims = defaultdict(list)
        for table, result in tables.items():
            for guest, (turns, first, _) in result.items():
                claims[guest].append((turns, -first, table))
        if any(len({one[:2] for one in found}) < len(found) for found in claims.values()):
            return None
        for table, result in tables.items():
            here = {
                guest: one[2] for guest, one in result.items() if max(claims[guest])[2] == table
            }
            for guest, won in here.items() if len(here) > 1 else ():
                beaten = sum(other < won for other in here.values())
                level = sum(other == won for other in here.values())
                totals[guest] += 100 * (beaten + Fraction(level, 2)) / len(here)
    return dict(totals)
