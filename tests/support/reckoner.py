"""Who won what at Augustus on credit, as someone with a notebook would work it out."""

from collections import Counter
from copy import deepcopy

POT = "pot"


class Reckoner:
    """A person is any value. A game is a list of (person, faces) and (giver, taker, counters)."""

    def __init__(self):
        self.games = {}
        self.tests = set()
        self._at_finish = None
        self._same = {}

    def note(self, game, *line):
        self.games.setdefault(game, []).append(line)

    def rewind(self, game, throws):
        lines = self.games[game]
        for at in [at for at, line in enumerate(lines) if len(line) == 2][::-1][:throws]:
            del lines[at]

    def open(self, opened):
        self.tests = {game for game in self.games if opened and self._thrown(self.games[game])}

    def finish(self, finished):
        self._at_finish = deepcopy(self.games) if finished else None

    def merge(self, person, into):
        self._same[person] = into

    def who(self, person):
        return self.who(self._same[person]) if person in self._same else person

    def scores(self):
        """Of those who are not level."""
        scores = Counter()
        for game, lines in (self.games if self._at_finish is None else self._at_finish).items():
            if game not in self.tests and self._thrown(lines):
                for person, gain in gains_of(lines).items():
                    scores[self.who(person)] += gain
        return {person: score for person, score in scores.items() if score and person != POT}

    def _thrown(self, lines):
        return any(len(line) == 2 for line in lines)


def gains_of(lines):
    gains = Counter()
    for line in lines:
        if len(line) == 3:
            giver, taker, counters = line
        elif len(set(line[1])) == 4:
            giver, taker, counters = POT, line[0], gains[POT]
        else:
            giver, taker, counters = line[0], POT, sum(face in (1, 4) for face in line[1])
        if giver != POT or counters <= gains[POT]:
            gains[giver] -= counters
            gains[taker] += counters
    return gains
