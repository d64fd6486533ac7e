"""Guests at a table's phone. The table lives in the logger's process, and so dies with it."""

from contextlib import suppress

from fritillus_host.event import journals
from fritillus_host.messages.errors import Problem
from fritillus_host.rules import players

_PLAYS_ON = ("throw", "key", "rematch", "back")


class Phone:
    def __init__(self, ball, number, rng, shown):
        """Adds to `shown`, which is a `Witness`'s."""
        self.number, self.view = number, None
        self._ball, self._rng, self._shown = ball, rng, shown
        self._chip = journals.phone_chip(ball.event.id, number)
        self._table = None

    @property
    def recorder(self):
        return self._table and self._table._core.recorder

    @property
    def name(self):
        return journals.name_for(self._chip, self.recorder.journal.id)

    def open_page(self):
        tables = self._ball.logger and self._ball.desk.tables
        if not self._table and tables and tables.runs(self.number):
            self._table = tables.table(self.number)
            self._table.outlet(lambda: self)

    def play(self):
        """A tap comes twice now and then, as an impatient guest's does."""
        if (view := self.view) and self._rng.random() < 0.1 and (choice := self._choice(view)):
            for _ in range(self._rng.choice((1, 1, 2))):
                with suppress(Problem):
                    self._table.choose(view["id"], choice)

    def publish(self, parts):
        self.view = view = parts["view"]
        if view["fresh"] and view["dice"] and (last := self.recorder.referee.last):
            self._shown.add((self.name, last.seq, " ".join(sorted(map(str, view["dice"][1])))))

    def close(self):
        self._table = self.view = None

    def _choice(self, view):
        if view["moves"]:
            return f"move {self._rng.choice(view['moves'])}"
        if view["entry"] and (game := self.recorder.referee.game).dice():
            return " ".join(["dice", *map(str, players.act(game, self._rng))])
        return next((choice for choice, _ in view["choices"][:1] if choice in _PLAYS_ON), None)
