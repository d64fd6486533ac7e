"""One journal's pages in the event file: each record, and what the rules made of it.

Use it inside `event.writing()`, ending with `save()`. If the write fails, open it afresh.
"""

from contextlib import suppress

from fritillus.games import Refused
from fritillus.play.referee import Referee
from fritillus.store import record as kinds
from fritillus.store.record import Record
from fritillus_host.event import boots, heats, seats
from fritillus_host.event.file import Event
from fritillus_host.event.ingest import filing, late_play, named_games, replacements
from fritillus_host.event.ingest.audit import Audit, Scored
from fritillus_host.event.ingest.games import GameRows
from fritillus_host.event.journals import flag

# Answers to orders that a later record has overtaken.
UNDONE = "a void took it back, since it could no longer be paid"
REPLACED = "a spare took the game over first; ask again if it is still needed"

_TOUCH_GAME = (kinds.SETUP, kinds.CHECKPOINT)  # they may rename players, or end a gap
_ADD_ACTION = (
    f"INSERT INTO actions (game, journal, {', '.join(Scored._fields)}) "
    f"VALUES (?, ?{', ?' * len(Scored._fields)})"
)


class Ledger:
    def __init__(self, event: Event, name: str, rehearsal: bool = False) -> None:
        self._event = event
        query = "SELECT * FROM journals WHERE name = ?"
        if not event.scalar(query, name):
            event.insert("journals", {"name": name, "rehearsal": rehearsal})
        row = event.db.execute(query, (name,)).fetchone()
        self.id: int = row["id"]
        self.name = name
        self.stored: int = row["stored"]
        self.audit = Audit(event, self.id, row["audit"])
        self.referee = self.audit.referee
        self._games = GameRows(event, self.id, name, self.referee)
        self._last: Record | None = None

    def add(self, slot: int, data: bytes) -> None:
        """Store the record that ends just before position `slot`."""
        query = "INSERT INTO records (journal, slot, data) VALUES (?, ?, ?)"
        self._event.db.execute(query, (self.id, slot, data))
        self.score(slot, data)

    def score(self, slot: int, data: bytes) -> None:
        """Take a stored record through the rules."""
        if not self._continues_play(data):
            self._games.save()
        previous_game = self.referee.start.get("id")
        record, action = self.audit.enter(slot, data)
        if action:
            self._event.db.execute(_ADD_ACTION, (self._games.row_for(record), self.id, *action))
            self._games.note_action(record)
        else:
            self._note(record, previous_game)
        if self._last and self._last.boot != record.boot:
            boots.note_record(self._event, self.id, self._last.boot, self._last.uptime_ms)
        self._last, self.stored = record, slot

    def save(self, with_slips: bool = True) -> None:
        event, referee = self._event, self.referee
        self._games.save()
        while self.audit.findings:
            flag(event, self.id, self.audit.findings.pop(0))
        if self.audit.named:
            named_games.note(event, self.audit.named)
            self.audit.named.clear()
        if self._last:
            boots.note_record(event, self.id, self._last.boot, self._last.uptime_ms)
            self._last = None
        redated = boots.date_unheard(event, self.id)
        late_play.review(event, self.id)
        event.db.execute(
            "UPDATE journals SET table_number = ?, stored = ?, seq = ?, audit = ? WHERE id = ?",
            (referee.setup.table, self.stored, referee.seq, self.audit.save(), self.id),
        )
        touched, self._games.touched = self._games.touched, {}
        for game, corrected in touched.items():
            seats.fill(event, game)
            if with_slips and (key := heats.key_of(event, game)):
                filing.follow(event, key, corrected)
        if with_slips and redated:  # a game may now lie before the opening
            filing.follow_all(event, referee.setup.table)

    def note_heard(self, at: float, table_seq: int) -> None:
        """`table_seq` is the last record that the unit says it has."""
        query = "UPDATE journals SET heard_at = ?, table_seq = ? WHERE id = ?"
        self._event.db.execute(query, (at, table_seq, self.id))

    def _continues_play(self, data: bytes) -> bool:
        seq = int.from_bytes(data[:4], "little")
        return kinds.kind_of(data) in kinds.ACTIONS and seq == self.referee.seq + 1

    def _note(self, record: Record, previous_game: str | None) -> None:
        db, kind, body, referee = self._event.db, record.kind, record.body, self.referee
        if isinstance(order := body.get("order"), int) and 0 < order < 2**31:
            answer = _text(body.get("why") or "refused") if kind == kinds.REFUSED else ""
            query = "UPDATE orders SET answer = ? WHERE id = ? AND answer IS NOT ?"
            db.execute(query, (answer, order, REPLACED))
        elif kind == 0:
            # This may have been the answer to an order, which must not then be carried out again.
            db.execute(
                """UPDATE orders SET answer = 'the answer could not be read; check the table'
                   WHERE rowid = (SELECT min(rowid) FROM orders
                                  WHERE journal = ? AND answer IS NULL)""",
                (self.id,),
            )
        replacements.follow(self._event, self.name, record)
        if kind == kinds.BOOT:
            boots.note_cause(self._event, self.id, record.boot, _text(body.get("cause", "")))
        elif kind == kinds.TAKEOVER:
            self._games.take_over(record)
            db.execute(
                """UPDATE orders SET answer = ? WHERE answer IS NULL AND kind != ?
                   AND journal = (SELECT id FROM journals WHERE name = ?)""",
                (REPLACED, kinds.SETUP, _text(body.get("from"))),
            )
        elif kind == kinds.VOID:
            query = "UPDATE actions SET voided = 1 WHERE game = ? AND number > ?"
            db.execute(query, (self._games.row_for(record), referee.actions))
            self._note_adjustments()
        elif kind == kinds.STOP and "order" in body and not referee.game:
            query = "UPDATE games SET aside = 'test', turn = NULL WHERE uid = ? AND journal = ?"
            db.execute(query, (previous_game, self.id))
            self._games.touched |= dict.fromkeys(
                self._event.column("SELECT id FROM games WHERE uid = ?", previous_game), False
            )
        elif kind in (kinds.EVENT, kinds.CHECKPOINT):
            # Games played before a table had met any laptop belong to the first that it meets.
            query = "UPDATE games SET event = ? WHERE event = '' AND journal = ?"
            if referee.setup.event:
                db.execute(query, (referee.setup.event, self.id))
        if referee.game and (referee.moved == record.seq or kind in _TOUCH_GAME):
            self._games.row_for(record)

    def _note_adjustments(self) -> None:
        """After a void: the desk must not go on calling done what the void has undone."""
        event = self._event
        if event.scalar(
            "SELECT 1 FROM orders WHERE journal = ? AND kind = ?", self.id, kinds.ADJUST
        ):
            with suppress(Refused):
                for order, stands in self.audit.rewind(self.referee.actions).adjustments.items():
                    query = "UPDATE orders SET answer = ? WHERE id = ? AND answer IN ('', ?)"
                    event.db.execute(query, ("" if stands else UNDONE, order, UNDONE))


def referee_of(event: Event, journal: int) -> Referee:
    """A table's state as far as the log has it: a copy, for showing."""
    return audit_of(event, journal).referee


def audit_of(event: Event, journal: int) -> Audit:
    return Audit(event, journal, event.scalar("SELECT audit FROM journals WHERE id = ?", journal))


def _text(value: object) -> str:
    return str(value).encode(errors="replace").decode()
