"""Who has won a programme of Augustus, as someone who watched every table would work it out."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from math import inf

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

    @property
    def throwers(self):
        return [line[0] for line in self.lines if len(line) == 2]

    def rewind(self, throws):
        for at in [at for at, line in enumerate(self.lines) if len(line) == 2][::-1][:throws]:
            del self.lines[at]

    def result(self, who):
        """By guest who had enough turns: their turns, their first throw, and what they won."""
        throwers, won = list(map(who, self.throwers)), Counter()
        for person, gain in gains_of(self.lines).items():
            won[person if person == POT else who(person)] += gain
        return {
            guest: (turns, throwers.index(guest), won[guest])
            for guest, turns in Counter(throwers).items()
            if 2 * turns >= self.laps
        }


def typed(results):
    """A slip from paper, as `Play.result` gives one."""
    return {guest: (inf, -1, result) for guest, result in results.items()}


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
