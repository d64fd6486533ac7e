"""The one way to change a table: try an input on the rules, then store it in the journal.

Every method returns only once its record is safe, so whatever is shown afterwards has been stored.
It raises Refused (or Full, a kind of Refused) and changes nothing if the input cannot be taken.
Read the state from `referee`; `referee.seq` changes with every record, `referee.moved` with those
that touch the game. Orders from the laptop change both without the table asking.

`settings` is what settings.toml says, checked, as JSON values: `table`, `event`, `game`, `options`,
`seats`, `source`, and any more that the menu may override. A value is copied into `referee.setup`
when it has changed since the last start, so a choice made in the menu outlasts a restart.
"""

import json

from fritillus import __version__, catalogue, sources
from fritillus.games import Refused, Verdict
from fritillus.play import chores, seating
from fritillus.play.referee import Referee
from fritillus.store import record, slots
from fritillus.store.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from fritillus.parts import Chip
    from fritillus.store.journal import Journal

_CHECKPOINT_EVERY = 40  # in throws: a restart replays at most about so many
_OTHER_WEIGHT = 3  # any other record is slower to replay than a throw
_LONG_UPLOAD_SLOTS = 512
_UNDO_DEPTH = 8


class Full(Refused):
    """The journal holds nothing but records that the laptop has not had. See `drop_unsent`."""


class Recorder:
    def __init__(self, unit: "Chip", journal: "Journal", settings: "dict[str, Any]") -> None:
        """Resume from the journal."""
        self.unit = unit
        self.settings = settings
        self.journal = journal
        self.referee = Referee()
        self.boot = 1
        self.played_since_boot = False
        self.earlier: list[str] = []  # the positions that Undo goes back to
        self._since_checkpoint = 0
        self._boot_recorded = False
        self._settled = False  # no chore is due; of throws and moves, only a game's last brings any
        self._resume()
        self._released_on_record = self.journal.released

    @property
    def percent_full(self) -> int:
        """How much of the journal awaits the laptop. At 100 it takes no more."""
        journal = self.journal
        return min(100, 100 * (journal.head - journal.released) // self._usable_slots)

    @property
    def _usable_slots(self) -> int:
        return self.journal.capacity - 2 * slots.MOST_SLOTS

    @property
    def can_undo(self) -> bool:
        """A heat that is over is the desk's to mend."""
        return bool(self.earlier) and (self.referee.in_heat or not self.referee.laps)

    @property
    def closing_in_ms(self) -> int | None:
        """How long until the desk's "finish in ten minutes" runs out."""
        closing = self.referee.setup.closing
        if not closing or closing[0] != self.boot:
            return None
        return max(0, int(closing[1]) - self.unit.now_ms())

    def throw(self, faces: list[int], source: str) -> Verdict:
        return self._act(record.THROW, list(faces), source)

    def move(self, move: str) -> Verdict:
        return self._act(record.MOVE, move, sources.KEYED.name)

    def undo(self) -> None:
        """Take back the last move, or the last throw of real dice."""
        if not self.can_undo:
            raise Refused("there is nothing to undo")
        keep, position = self.referee.actions - 1, json.loads(self.earlier[-1])
        self.write(record.VOID, {"keep": keep, "position": position, "reason": "undone at table"})

    def new_game(self, heat: int = 0) -> None:
        """Start the game in `setup`, or a heat, by lot. A live game is stopped first."""
        referee = self.referee
        if referee.in_heat:
            raise Refused("a heat is played to its end")
        # First, since it may be refused.
        opening = chores.opening(referee.setup, self.unit, self.journal, heat)
        if referee.under_way:
            self.stop()
        if referee.setup.closed:
            self.write(record.SETUP, {"changes": {"closed": False, "closing": None}})
        self.write(record.START, opening)
        self._catch_up()

    def stop(self) -> None:
        self.write(record.STOP, {})

    def change(self, changes: "dict[str, Any]") -> None:
        """Change `setup`. Guests join and leave the live game; a new `game` waits for its end."""
        self.check(changes)
        self.write(record.SETUP, {"changes": changes})
        self._catch_up()

    def check(self, changes: "dict[str, Any]") -> None:
        setup = self.referee.setup
        if "game" in changes or "options" in changes:
            rules = catalogue.load(changes.get("game", setup.game))
            rules([""] * rules.seats[0], changes.get("options", setup.options))

    def set_chairs(self, chairs: int) -> None:
        self.change({"guests": seating.resized(self.referee.setup.guests, chairs), "away": []})

    def join(self) -> int:
        """Seat a late guest in the first free chair, which is returned."""
        laps = self.referee.laps
        if laps and laps.final and self.referee.in_heat:
            raise Refused("nobody joins the final")
        guests = self.referee.setup.guests + [None]
        chair = guests.index(None)
        if chair >= seating.MOST_CHAIRS:
            raise Refused("the table is full")
        guests[chair] = seating.unnamed(chair)
        self.change({"guests": guests if guests[-1] else guests[:-1]})
        return int(chair)

    def set_away(self, chair: int, away: bool) -> None:
        others = [other for other in self.referee.setup.away if other != chair]
        self.change({"away": others + [chair] if away else others})

    def leave(self, chair: int) -> None:
        setup = self.referee.setup
        # The desk may have taken the chair away since the menu offered it.
        guests = [None if at == chair else guest for at, guest in enumerate(setup.guests)]
        self.change({"guests": guests, "away": [at for at in setup.away if at != chair]})

    def drop_unsent(self) -> None:
        """Give up the oldest tenth of the journal. Only a person may decide this."""
        journal = self.journal
        journal.release(journal.released + journal.capacity // 10)
        self.write(record.DROPPED, {"released": journal.released})

    def tidy(self) -> bool:
        """Write one record that has fallen due: a first game, a checkpoint, the close of play.

        Call it whenever a flash write would not hold up a guest, and until it gives False before
        the first throw. It costs next to nothing when there is nothing to do.
        """
        self.journal.mirror()
        released = self.journal.released
        # Only a checkpoint remembers what the laptop has, and the unit may now be put away.
        uploaded = self._released_on_record + _LONG_UPLOAD_SLOTS < released == self.journal.head
        checkpoint = uploaded or self._since_checkpoint >= _CHECKPOINT_EVERY
        if self._settled and not checkpoint and self.closing_in_ms != 0:
            return False
        if self.percent_full == 100:
            return False
        if not self._boot_recorded:
            self._record_boot()
        elif checkpoint:
            self._released_on_record = released
            body = {"state": self.referee.state(), "released": released}
            try:
                self._store(self._next(record.CHECKPOINT, body))
                self.referee.seq += 1
            except (ValueError, MemoryError):  # too long for now; a restart only replays more
                self._since_checkpoint = 0
        elif not self._do_chore():
            self._settled = True
            return False
        return True

    def write(self, kind: int, body: "dict[str, Any]") -> None:
        """Any record, for `orders`; the table uses the methods above."""
        entry = self._next(kind, body)
        self._enter(entry)
        if entry.is_action:
            body["digest"] = self.referee.digest()
        if not entry.is_action or self.referee.playing().turn is None:
            self._settled = False
        self._store(entry)

    def _act(self, kind: int, action: "list[int] | str", source: str) -> Verdict:
        seat = self.referee.playing().turn
        self.write(kind, {"seat": seat, "source": source, "action": action})
        self.played_since_boot = True
        assert self.referee.last
        return self.referee.last.verdict

    def _do_chore(self) -> bool:
        played, time_up = self.played_since_boot, self.closing_in_ms == 0
        chore = chores.due(self.referee, self.settings, played, time_up, self.unit, self.journal)
        if chore is None:
            return False
        try:
            self.write(*chore)
        except Refused:
            if chore[0] != record.JOIN:
                raise
            return False  # this game takes no latecomers: they play in the next
        return True

    def _catch_up(self) -> None:
        while self.percent_full < 100 and self._do_chore():
            pass

    def _next(self, kind: int, body: "dict[str, Any]") -> Record:
        if self.journal.head - self.journal.released >= self._usable_slots:
            raise Full("the journal is full")
        if not self._boot_recorded:
            self._record_boot()
        return Record(self.referee.seq + 1, kind, self.boot, self.unit.now_ms(), body)

    def _record_boot(self) -> None:
        self._boot_recorded = True
        unit = self.unit
        about = {"cause": unit.reset_cause[:200], "board": unit.board, "version": __version__}
        self.write(record.BOOT, about)

    def _enter(self, entry: Record) -> None:
        referee = self.referee
        step = _undo_step(entry)
        before = json.dumps(referee.playing().state()) if step > 0 else ""
        referee.enter(entry)
        if step > 0:
            self.earlier = self.earlier[1 - _UNDO_DEPTH :] + [before]
        elif referee.moved == entry.seq:
            self.earlier = self.earlier[:-1] if step else []

    def _store(self, entry: Record) -> None:
        self.journal.append(record.encode(entry), entry.is_action)
        self._count(entry)

    def _count(self, entry: Record) -> None:
        if entry.kind == record.CHECKPOINT:
            self._since_checkpoint = 0
        else:
            self._since_checkpoint += 1 if entry.kind == record.THROW else _OTHER_WEIGHT

    def _resume(self) -> None:
        journal = self.journal
        for entry in _records(journal, _replay_from(journal), journal.head):
            self.boot = entry.boot + 1
            if entry.kind in (record.CHECKPOINT, record.DROPPED):
                journal.release(entry.body["released"])
            try:
                if entry.seq != self.referee.seq + 1:
                    self.referee.clear()
                    self.earlier = []
                self._enter(entry)
            except Refused:
                # A record is lost, or the rules were swapped mid-game: better a new game than none.
                self.referee.clear()
                self.referee.seq, self.earlier = entry.seq, []
            self._count(entry)


def _undo_step(entry: Record) -> int:
    """1 if this record can be undone at the table, -1 if it undoes another, and otherwise 0."""
    if entry.is_action:
        return int(sources.named(entry.body["source"]).real)
    undoes = entry.kind == record.VOID and "order" not in entry.body
    return -1 if undoes else 0


def _records(journal: "Journal", start: int, end: int) -> "Iterator[Record]":
    """One at a time, since a Pico cannot hold them all."""
    gatherer = slots.Gatherer(start)
    for position in range(start, end):
        data = gatherer.add(journal.slot(position))
        if data:
            yield record.decode(data)


def _replay_from(journal: "Journal") -> int:
    """The position of a checkpoint that is older than anything that can still be undone.

    It is sought backwards from the head, so a checkpoint torn by a cut is simply passed over.
    """
    end, wanted = journal.head, _UNDO_DEPTH
    for position in range(journal.head - 1, journal.oldest - 1, -1):
        if not slots.opens_record(journal.slot(position)):
            continue
        for entry in _records(journal, position, end):
            step = _undo_step(entry)
            if wanted and (entry.is_action or entry.amends_game or entry.kind == record.START):
                wanted = wanted - step if step else 0
            if entry.kind == record.CHECKPOINT and not (wanted and "game" in entry.body["state"]):
                return position
        end = position
    return journal.oldest
