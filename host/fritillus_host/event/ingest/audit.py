"""Replays one journal's records through the rules, and says where the table and the rules differ.

After a gap or a disagreement the audit is astray. It reports that once, scores what it can, and
trusts itself again from the table's next checkpoint or new game.
"""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from fritillus.games import Refused, Verdict
from fritillus.play.referee import Referee, digest_of
from fritillus.store import record as kinds
from fritillus.store.record import Record
from fritillus_host.event.file import Event
from fritillus_host.event.ingest.named_games import UNSCORED, NamedGame
from fritillus_host.event.ingest.rewind import Rewound, history_of, rewound

GAP, DISAGREEMENT, BRANCH = "gap", "disagreement", "branch"

# What a well-framed but senseless record can make the rules raise.
NONSENSE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)
_NOT_SCORED = Verdict("Not scored", "see `fritillus verify`")


class Finding(NamedTuple):
    seq: int
    kind: str
    text: str


class Scored(NamedTuple):
    """A throw or a move, scored: the columns of `actions` that the record and the rules decide."""

    number: int
    seq: int
    boot: int
    uptime_ms: int
    seat: int
    dice: str | None
    faces: str | None
    move: str | None
    source: str
    name: str
    story: str
    effect: str
    gain: int
    pot: int


class Audit:
    def __init__(self, event: Event, journal: int, saved: str | None = None) -> None:
        self._event = event
        self._journal = journal
        self.referee = Referee()
        self.findings: list[Finding] = []
        self.astray = False
        self.named: set[NamedGame] = set()  # those met that not every laptop has
        self.lacking: NamedGame | None = None  # the game in play, if this laptop cannot score it
        self._base_slot = self._slot = 0
        if saved:
            self.referee.seq, self._slot, self._base_slot, self.astray, state = json.loads(saved)
            self.lacking = NamedGame(*state["lacking"]) if state.get("lacking") else None
            try:
                self.referee.restore(state)
            except Refused:
                self._do_without(NamedGame.of(state["game"][0]), state, self.referee.seq)

    def save(self) -> str:
        state = self.referee.state() | ({"lacking": self.lacking} if self.lacking else {})
        return json.dumps([self.referee.seq, self._slot, self._base_slot, self.astray, state])

    def enter(self, slot: int, data: bytes) -> tuple[Record, Scored | None]:
        """Take the record that ends at `slot`. One that cannot be read comes back as kind 0."""
        record = self._read(data)
        self._follow_on(record.seq)
        action = None
        if record.kind in kinds.ACTIONS:
            action = self._score(record)
        elif not self._take(slot, record):
            record = Record(record.seq, 0, record.boot, record.uptime_ms, _order_of(record))
        self.referee.seq, self._slot = record.seq, slot
        return record, action

    def rewind(self, keep: int, earlier: str | None = None) -> Rewound:
        """The current game with only its first `keep` actions; or the game of the uid `earlier`."""
        try:
            if earlier:
                query = (
                    "SELECT data FROM records WHERE journal = ? AND slot <= ? ORDER BY slot DESC"
                )
                rows = self._event.db.execute(query, (self._journal, self._slot))
                return rewound(history_of(earlier, (kinds.decode(data) for (data,) in rows)), keep)
            return rewound(map(kinds.decode, self._since_base()), keep)
        except Refused:
            raise
        except NONSENSE as error:
            raise Refused("this game's records cannot be replayed") from error

    @property
    def fewest_kept(self) -> int:
        """The actions that no void can reach: those from before a takeover, or a gap."""
        referee = Referee()
        try:
            referee.enter(kinds.decode(next(self._since_base(), b"")))
        except NONSENSE:
            return self.referee.actions
        return referee.actions

    def _since_base(self) -> Iterator[bytes]:
        rows = self._event.db.execute(
            "SELECT data FROM records WHERE journal = ? AND slot BETWEEN ? AND ? ORDER BY slot",
            (self._journal, self._base_slot, self._slot),
        )
        return (row[0] for row in rows)

    def _read(self, data: bytes) -> Record:
        try:
            return kinds.decode(data)
        except ValueError as error:
            try:
                record = kinds.decode_head(data)
            except ValueError:
                record = Record(self.referee.seq + 1, 0, 0, 0, {})
            self._disagree(record, f"cannot be read: {error}")
            record.kind = 0
            return record

    def _follow_on(self, seq: int) -> None:
        expected = self.referee.seq + 1
        if seq == expected:
            return
        back = f"the numbering goes back from {expected - 1} to {seq}"
        text = back if seq < expected else missing(expected, seq - 1)
        self.findings.append(Finding(expected, GAP, text))
        self.referee.clear()
        self.astray = True

    def _score(self, record: Record) -> Scored:
        referee, body = self.referee, record.body
        game, seat, played = referee.game, body["seat"], body["action"]
        dice = None
        try:
            game = referee.playing()
            dice, before = game.dice(), game.purses[seat]
            referee.enter(record)
            assert referee.last
            verdict = referee.last.verdict
            gain = game.purses[seat] - before
            if referee.digest() != body["digest"]:
                self._disagree(record, "led the table to another state than the rules do")
        except NONSENSE as error:
            self._disagree(record, f"is against the rules: {error}")
            referee.actions += 1
            verdict, gain = _NOT_SCORED, 0
        thrown = record.kind == kinds.THROW
        return Scored(
            number=referee.actions,
            seq=record.seq,
            boot=record.boot,
            uptime_ms=record.uptime_ms,
            seat=seat,
            dice=dice.kind if thrown and dice else None,
            faces=" ".join(map(str, played)) if thrown else None,
            move=None if thrown else played,
            source=body["source"],
            name=verdict.name,
            story=verdict.story,
            effect=verdict.effect,
            gain=gain,
            pot=game.pot if game else 0,
        )

    def _take(self, slot: int, record: Record) -> bool:
        referee, saved = self.referee, self.save()
        try:
            if (game := _game_named(record)) and game.lack:
                self._do_without(game, record.body.get("state"), record.seq)
                _check_shape(referee)
                return True
            if not self.astray:
                self._check_position(record)
            referee.enter(record)
            _check_shape(referee)
        except NONSENSE as error:
            referee.restore(json.loads(saved)[-1])
            self._disagree(record, f"is against the rules: {error}")
            return False
        if record.holds_game and (self.astray or record.kind != kinds.CHECKPOINT):
            self.astray, self._base_slot, self.lacking = False, slot, None
        if game and game.digest:
            self.named.add(game)
        return True

    def _do_without(self, game: NamedGame, state: dict[str, Any] | None, seq: int) -> None:
        """Follow the table's set-up, and score nothing until it begins a game that is here."""
        if state:
            self.referee.restore({name: state[name] for name in state.keys() - {"game", "last"}})
        self.referee.clear()
        if game != self.lacking:
            text = f"play from record {seq} is kept but not scored: {game} {game.lack}"
            self.findings.append(Finding(seq, UNSCORED, text))
        self.named.add(game)
        self.lacking, self.astray = game, True

    def _check_position(self, record: Record) -> None:
        referee, body = self.referee, record.body
        if record.kind == kinds.CHECKPOINT:
            theirs = body["state"].get("game")
            if (theirs and digest_of(theirs[-1])) != (referee.game and referee.digest()):
                self._disagree(record, "is a checkpoint that differs from the records before it")
        elif record.kind == kinds.VOID:
            earlier = body["start"]["id"] if record.holds_game else None
            if self.rewind(body["keep"], earlier).position != body["position"]:
                self._disagree(record, "is a void that rewinds to another state than the rules do")

    def _disagree(self, record: Record, what: str) -> None:
        if not self.astray:
            self.findings.append(Finding(record.seq, DISAGREEMENT, f"record {record.seq} {what}"))
        self.astray = True


def missing(first: int, last: int) -> str:
    if first == last:
        return f"record {first} is missing"
    return f"records {first} to {last} are missing"


def _game_named(record: Record) -> NamedGame | None:
    if record.kind == kinds.START or "start" in record.body:
        return NamedGame.of(record.body["start"])
    if record.holds_game and "game" in record.body["state"]:
        return NamedGame.of(record.body["state"]["game"][0])
    return None


def _order_of(record: Record) -> dict[str, Any]:
    """An order counts as answered even by a record that makes no sense, or it would be repeated."""
    return {"order": record.body["order"]} if "order" in record.body else {}


def _check_shape(referee: Referee) -> None:
    """Whatever passes here can be stored and shown without a second look."""
    setup, start, game = referee.setup, referee.start, referee.game
    guests = [guest for guest in setup.guests if guest is not None]
    guests += [player[1:] for player in referee.players]
    numbers = [setup.table, setup.heard, referee.actions, referee.moved, referee.ordered]
    numbers += [guest_id for guest_id, _ in guests] + [player[0] for player in referee.players]
    words = [setup.event, setup.game] + [label for _, label in guests]
    if game:
        numbers += [start["table"], start["revision"], game.pot, *game.purses, *game.winners]
        numbers += [*game.standing, game.turn or 0]
        words += [start["id"], start["event"]]
        if laps := referee.laps:
            numbers += [laps.programme, laps.number, laps.limit, laps.played, *laps.turns]
        if len(game.purses) != len(referee.players):
            raise ValueError("the purses do not match the players")
    if any(type(number) is not int or abs(number) >= 2**62 for number in numbers):
        raise ValueError("it holds something else where a number belongs")
    "".join(words).encode()
