"""Tables that die, and the phones and spares that go on for them. What died comes back later."""

from contextlib import suppress

from fritillus_host.ball.desk import units
from fritillus_host.messages.errors import Problem

_DEATH_CHANCE = 0.02  # in each second while every table is alive
_AWAY_S = (15, 70)


class StandIns:
    def __init__(self, ball, rng, faults, notebook, tables):
        self._ball, self._rng, self._faults, self._notebook = ball, rng, faults, notebook
        self._places = {ball.name_of(place): place for place in ball.hall.tables}
        self._holders = {number: notebook.at(number).name for number in tables}
        self._due = {number: set() for number in tables}  # what a stand-in must have
        self._dead = self._helper = None  # the table's number; "phone" or "spare"
        self._until_ms = 0

    def step(self, dying=True):
        """Call it each second."""
        self._follow_the_game()
        ball = self._ball
        if ball.can_store:
            self._confirm_phones()
        if self._dead and ball.hall.now_ms > self._until_ms:
            self._dead = None
        elif self._dead and ball.can_store:
            with suppress(Problem):
                self._stand_in(self._dead)
        elif dying and not self._dead and self._rng.random() < _DEATH_CHANCE:
            self._kill_a_table()

    def _follow_the_game(self):
        """Guests play on whatever has their table."""
        for number, before in self._holders.items():
            book = self._notebook.at(number)
            if book.name != before:
                lost = self._due[number] - book.throws.keys()
                assert not lost, f"table {number}'s stand-in lacks throws that the laptop had"
                self._holders[number] = book.name
                self._dead = None if self._dead == number else self._dead
        for name, place in self._places.items():
            place.guests.most_throws = None if name in self._holders.values() else 0
        self._faults.idle = [place for place in self._places.values() if place.guests.done]

    def _confirm_phones(self):
        """A tap cannot wait for the logger here, so a guest presses again when the game is up."""
        for number, name in self._holders.items():
            wanted = name not in self._places and number != self._dead
            if wanted and number not in self._ball.event.phone_tables:
                with suppress(Problem):
                    self._ball.desk.tables.start_phone(number, instead_of_unit=True)

    def _kill_a_table(self):
        ball, rng = self._ball, self._rng
        on_phones = [one for one, name in self._holders.items() if name not in self._places]
        # Units get their tables back, or the evening would end on phones alone.
        number = rng.choice(on_phones if len(on_phones) > 1 else list(self._holders))
        away_ms = 1000 * rng.randint(*_AWAY_S)
        if place := self._places.get(self._holders[number]):
            self._faults.take_away(place, away_ms)
        elif ball.can_store and self._faults.idle:
            units.stop_phone(ball.desk, number)
            away_ms *= 100  # only a stand-in ends this
        else:
            return
        self._dead, self._until_ms = number, ball.hall.now_ms + away_ms
        self._helper = rng.choice(["phone", "spare"]) if place else "spare"

    def _stand_in(self, number):
        ball = self._ball
        found = ball.look_at_units()
        dead = next((one for one in found if one.name == self._holders[number]), None)
        if not dead or dead.carrier or any("Take over" in str(one.pending) for one in found):
            return
        self._due[number] = self._notebook.acknowledged(number)
        if self._helper == "phone":
            ball.desk.tables.start_phone(number, instead_of_unit=True)
        elif spares := [one for one in found if one.carrier and not one.table]:
            spare = self._rng.choice(spares).journal
            if self._rng.random() < 0.5:
                units.take_over(ball.desk, spare, dead.journal)
            else:
                units.renumber(ball.desk, spare, number)
