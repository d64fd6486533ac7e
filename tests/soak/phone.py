"""A table that is played on a phone. It lives in the logger's process, and so dies with it."""

from contextlib import suppress
from unittest import mock

from fritillus_host.event import journals
from fritillus_host.messages.errors import Problem
from fritillus_host.phones import phone_table
from fritillus_host.phones.chip import PlainChip, pipe
from fritillus_host.phones.held_journal import HeldJournal
from fritillus_host.phones.phone_table import PhoneTable

_CHIP = b"phone!"
_PLAYS_ON = ("throw", "rematch", "back")


class Phone:
    def __init__(self, ball, number, rng):
        self.shown = set()  # as a `Witness`'s
        self._ball, self._rng = ball, rng
        self._settings = {"FRITILLUS_TABLE": str(number), "FRITILLUS_EVENT": ball.event.id}
        self._logger = self._table = self._view = None

    @property
    def recorder(self):
        return self._table._core.recorder

    @property
    def name(self):
        return f"{_CHIP.hex():0<16}-{self.recorder.journal.id:08x}"

    def step(self, playing=True):
        if self._logger is not self._ball.logger:
            self._restart()
        if self._table:
            self._table.tend()
            if playing and self._view and self._rng.random() < 0.1:
                self._tap(self._view)

    def publish(self, parts):
        self._view = view = parts["view"]
        if view["fresh"] and view["dice"] and (last := self.recorder.referee.last):
            self.shown.add((self.name, last.seq, " ".join(sorted(map(str, view["dice"][1])))))

    def close(self):
        self._view = None

    def switch_off(self):
        if table := self._table:
            self._table = None
            table.close()

    def _tap(self, view):
        """Twice now and then, as an impatient guest does."""
        for choice, _ in view["choices"][:1] * self._rng.choice((1, 1, 2)):
            if choice in _PLAYS_ON:
                # The logger has no thread of its own here, so a tap cannot wait for it.
                with suppress(Problem), mock.patch.object(phone_table, "PATIENCE_S", 0):
                    self._table.choose(view["id"], choice)

    def _restart(self):
        self.switch_off()
        self._logger = self._ball.logger
        if self._logger:
            cable, port = pipe("phone", lambda: None, lambda: None)
            journal = HeldJournal(*journals.last_of_chip(self._ball.event, _CHIP) or (1, []))
            chip = PlainChip(_CHIP, self._settings, self._ball.hall, pipe=cable)
            self._table = PhoneTable(chip, dict, journal)
            self._table.outlet(lambda: self)
            self._logger.attach(port)
