"""A table's state: its records, replayed through the rules. Table and laptop run this same fold."""

from binascii import crc32

from fritillus import catalogue
from fritillus.games import LEFT, Game, Refused, Verdict
from fritillus.play import seating
from fritillus.play.setup import Setup
from fritillus.store import record as kinds
from fritillus.store.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from fritillus.games._heat import Laps


class Played:
    """The latest throw (its faces) or move, as the table shows it."""

    def __init__(
        self, seq: int, seat: int, action: "list[int] | str", source: str, verdict: Verdict
    ) -> None:
        self.seq = seq
        self.seat = seat
        self.action = action
        self.source = source
        self.verdict = verdict
        self.gains: list[int] = []  # by seat; a checkpoint does not keep them


class Referee:
    def __init__(self) -> None:
        self.seq = 0  # of the last record
        self.moved = 0  # seq of the last record that changed the game
        self.ordered = 0  # seq of the last record that answered an order from the laptop
        self.setup = Setup()
        self.game: Game | None = None
        self.start: dict[str, Any] = {}  # the game's id, event, table, game, revision, options
        self.players: list[list[Any]] = []  # by seat: [chair, guest id, name]
        self.actions = 0  # throws and moves in this game, voided ones aside
        self.last: Played | None = None

    def enter(self, record: Record) -> None:
        """Take in the next record. Raises Refused, and changes nothing, if the rules forbid it."""
        kind, body = record.kind, record.body
        moved = record.seq
        if kind in kinds.ACTIONS:
            self._play(record)
        elif record.amends_game:
            if "start" in body:  # a void that goes back to the heat before this game
                self._open(body["start"], body["players"])
                self._note_heat(0)
            self._amend(kind, body)
        elif kind == kinds.START:
            self._open(body["start"], body["players"])
            self._note_heat(0)
        elif kind == kinds.TAKEOVER:
            self.restore(body["state"])
        elif kind == kinds.EVENT:
            self._enlist(body)
        else:
            if kind == kinds.CHECKPOINT:
                self.restore(body["state"])
            elif kind in (kinds.SETUP, kinds.REFUSED):
                self._change(body.get("changes", {}))
            moved = self.moved
        self.seq, self.moved = record.seq, moved
        if "order" in body:
            self.ordered = record.seq

    @property
    def under_way(self) -> bool:
        """Somebody has played in a game that is not yet over."""
        return bool(self.actions and self.game and self.game.turn is not None)

    @property
    def laps(self) -> "Laps | None":
        """If the game is a heat."""
        laps: Laps | None = getattr(self.game, "laps", None)
        return laps

    @property
    def in_heat(self) -> bool:
        return bool(self.laps and self.playing().turn is not None)

    def playing(self) -> Game:
        if self.game is None:
            raise Refused("no game has been started")
        return self.game

    def digest(self) -> int:
        return digest_of(self.playing().state())

    def state(self) -> "dict[str, Any]":
        """Everything, for a checkpoint. The values are live: encode them at once."""
        state: dict[str, Any] = {
            "setup": self.setup.stored,
            "moved": self.moved,
            "ordered": self.ordered,
        }
        if self.game:
            state["game"] = [self.start, self.players, self.actions, self.game.state()]
        if self.last:
            last, verdict = self.last, self.last.verdict
            told = [verdict.name, verdict.story, verdict.effect, verdict.out]
            state["last"] = [last.seq, last.seat, last.action, last.source] + told
        return state

    def restore(self, state: "dict[str, Any]") -> None:
        if "game" in state:
            start, players, actions, position = state["game"]
            self._open(start, players, position)
            self.actions = actions
        else:
            self.clear()
        if "last" in state:
            seq, seat, action, source, name, story, effect, out = state["last"]
            self.last = Played(seq, seat, action, source, Verdict(name, story, effect))
            self.last.verdict.out = out
        self.setup = Setup(state["setup"])
        self.moved, self.ordered = state["moved"], state["ordered"]

    def clear(self) -> None:
        """Put the game away, finished or not."""
        self.game, self.start, self.players, self.actions, self.last = None, {}, [], 0, None

    def _play(self, record: Record) -> None:
        game, body = self.playing(), record.body
        if game.turn is not None and body["seat"] != game.turn:
            raise Refused(f"it is seat {game.turn}'s turn, not seat {body['seat']}'s")
        before = game.purses[:]
        verdict = game.apply(body["action"])
        self.actions += 1
        self.last = Played(record.seq, body["seat"], body["action"], body["source"], verdict)
        self.last.gains = [now - then for now, then in zip(game.purses, before)]

    def _open(
        self, start: "dict[str, Any]", players: "list[Any]", position: "list[Any] | None" = None
    ) -> None:
        rules = catalogue.load_as_begun(start["game"], start["revision"], start.get("digest", ""))
        if "heat" in start:
            from fritillus.games._heat import in_heat

            rules = in_heat(rules, start["heat"])
        # The game plays by the rules it began under, from its very set-up.
        game = object.__new__(rules)
        game.revision = start["revision"]
        rules.__init__(game, [player[2] for player in players], start["options"])
        if position is not None:
            game.restore(position)
        self.clear()
        self.game, self.start, self.players = game, start, [list(player) for player in players]

    def _amend(self, kind: int, body: "dict[str, Any]") -> None:
        game = self.playing()
        if kind == kinds.JOIN:
            game.join(body["player"][2])
            self.players.append(list(body["player"]))
        elif kind == kinds.STAND:
            game.stand(body["seat"], body["standing"])
        elif kind == kinds.ADJUST:
            game.adjust(body["giver"], body["taker"], body["counters"])
        elif kind == kinds.VOID:
            # It brings the position with it, so a table never has to replay a whole game.
            game.restore(body["position"])
            self.actions, self.last = body["keep"], None
        elif kind == kinds.BELL:
            heat: Any = game
            heat.ring(body["laps"])
        elif body.get("clear"):
            self._note_heat(-1)  # it may be begun again
            self.clear()
        else:
            game.stop()

    def _note_heat(self, offset: int) -> None:
        if self.laps:
            self.setup.change({"begun": [self.laps.programme, self.laps.number + offset]})

    def _change(self, changes: "dict[str, Any]") -> None:
        self.setup.change(changes)
        if self.game is None or "guests" not in changes:
            return
        if self.laps and not self.in_heat:
            return  # its results are not for whoever gets the chairs next
        guests = changes["guests"]
        named = [player[1] for player in self.players]
        for seat, player in enumerate(self.players):
            chair = seating.chair_of(player, guests)
            if chair is None or self.game.standing[seat] == LEFT:
                continue
            if player[1] or guests[chair][0] not in named:
                self.players[seat] = [chair] + guests[chair]
                self.game.players[seat] = guests[chair][1]

    def _enlist(self, body: "dict[str, Any]") -> None:
        if not body["keep"]:
            self.clear()
            self.setup = Setup()
        elif self.game and not self.start["event"]:
            self.start["event"] = body["changes"]["event"]
        self._change(body["changes"])


def digest_of(position: "list[Any]") -> int:
    """Lists of numbers and ASCII print alike on every interpreter, which JSON does not promise."""
    return crc32(repr(position).encode())
