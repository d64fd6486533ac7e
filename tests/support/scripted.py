"""Tables whose throws a test dictates, entered as real records through the logger's ledger."""

import pytest

from fritillus import catalogue
from fritillus.play.referee import Referee
from fritillus.play.seating import unnamed
from fritillus.store import record
from fritillus_host import guest_lists, seating
from fritillus_host.event import Event, boots
from fritillus_host.event.ingest.ledger import Ledger
from fritillus_host.rules import players

PACE_MS = 12_000
EVENING = 1_797_537_600  # 17 December 2026, 20:00 UTC


@pytest.fixture
def event(tmp_path):
    with Event.open(tmp_path / "evening.db", create=True) as event:
        yield event


def seat_guests(event, text):
    return seating.import_plan(event, guest_lists.read_plan(text.encode()))


class ScriptedTable:
    def __init__(self, event, number, heard=True, chip=None):
        self.event, self.number = event, number
        self.name = f"{chip or number:016x}-00000001"
        self.referee = Referee()
        self._unsent = []
        self._send(record.SETUP, {"changes": {"table": number}})
        if heard:
            boots.note_heard(event, self.journal, 1, EVENING)

    def start(self, game="augustus", seats=None, event_id=None, **options):
        """For the plan's guests here, or for `seats`: so many unnamed, or these players."""
        if seats is None:
            here = [guest for guest in seating.guests(self.event) if guest.table == self.number]
            seats = [[guest.seat - 1, guest.id, guest.label] for guest in here]
        elif isinstance(seats, int):
            seats = [[chair, *unnamed(chair)] for chair in range(seats)]
        start = {
            "id": f"{self.name}-{self.referee.seq}",
            "event": event_id or self.event.id,
            "table": self.number,
            "game": game,
            "revision": catalogue.load(game).revision,
            "options": options,
        }
        return self._send(record.START, {"start": start, "players": seats})

    def play(self, *actions, source="generated"):
        """A throw is a number, such as 1244; a move is a string."""
        for action in actions:
            self._act(action if isinstance(action, str) else list(map(int, str(action))), source)
        return self._flush()

    def play_on(self, throws, rng, source="generated", bones=False):
        for _ in range(throws):
            self._act(players.act(self.referee.game, rng, bones), source)
        return self._flush()

    def void(self, keep):
        position = Ledger(self.event, self.name).audit.rewind(keep).position
        return self._send(record.VOID, {"keep": keep, "position": position})

    def stop(self):
        return self._send(record.STOP, {})

    def _act(self, action, source):
        kind = record.MOVE if isinstance(action, str) else record.THROW
        body = {"seat": self.referee.game.turn, "source": source, "action": action}
        self._enter(kind, body)
        body["digest"] = self.referee.digest()

    def _enter(self, kind, body):
        seq = self.referee.seq + 1
        self._unsent.append(record.Record(seq, kind, 1, seq * PACE_MS, body))
        self.referee.enter(self._unsent[-1])

    def _send(self, kind, body):
        self._enter(kind, body)
        return self._flush()

    def _flush(self):
        with self.event.writing():
            ledger = Ledger(self.event, self.name)
            for entry in self._unsent:
                ledger.add(entry.seq, record.encode(entry))
            ledger.save()
        self.journal, self._unsent = ledger.id, []
        return self
