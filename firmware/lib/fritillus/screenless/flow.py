"""What a press does at a table with no screen, and what its ring has to show as a result."""

from fritillus import sources
from fritillus.games import VENUS, Refused
from fritillus.play import programme
from fritillus.play.dice import Cup, Stuck
from fritillus.play.glance import Glance, marked
from fritillus.play.recorder import Full
from fritillus.unloading import unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from fritillus.link import Link
    from fritillus.parts import Chip
    from fritillus.play.conditions import Conditions
    from fritillus.play.recorder import Recorder
    from fritillus.play.referee import Played, Referee


class Flow:
    def __init__(
        self, chip: "Chip", recorder: "Recorder | None", link: "Link", conditions: "Conditions"
    ) -> None:
        self._chip, self._recorder, self._link, self._conditions = chip, recorder, link, conditions
        self._cup = Cup(chip.random)
        self.seen = (0, 0)  # the referee's `moved` and `ordered` as of the glance
        self.glance: Glance | None = None
        # The ring takes each of these up, and clears it.
        self.untold: "tuple[Played, list[int]] | None" = None  # a throw, and its marked faces
        self.cue: "tuple[str, int | None] | None" = None  # an effect, and its seat

    @property
    def halt(self) -> str:
        """The effect that says why nobody can play, or ""."""
        conditions, recorder = self._conditions, self._recorder
        if conditions.paused or not (recorder or conditions.fault):  # the latter is maintenance
            return "paused"
        if not recorder or conditions.full or self._cup.stuck:
            return "halted"
        waiting = self.glance.waiting if self.glance else not recorder.referee.setup.closed
        return "paused" if waiting else ""

    @property
    def heat_due(self) -> int:
        """The heat that guests may start by themselves, or 0."""
        recorder = self._recorder
        if not recorder or recorder.referee.in_heat or not self._conditions.alone:
            return 0
        return programme.upcoming(recorder.referee.setup)

    def open(self, _complaints: object) -> None:
        """Power may have failed between storing the last throw and showing it."""
        self.changed()
        if self._recorder:
            self._tell(self._recorder.referee)

    def press(self) -> None:
        recorder = self._recorder
        if not recorder or self.halt or recorder.referee.setup.closed:
            return
        if recorder.referee.playing().turn is None:
            self.start(0)
        else:
            self.attempt(lambda: self._throw(recorder))

    def start(self, heat: int) -> None:
        recorder = self._recorder
        if recorder and not self.halt:
            self.attempt(lambda: recorder.new_game(heat))
            self.changed()

    def attempt(self, work: "Callable[[], object]") -> None:
        try:
            work()
        except Full:
            self._conditions.full = True
        except Refused:
            pass  # too few guests are left for another game
        except Stuck:
            self._conditions.trouble("dice")

    def changed(self) -> None:
        if not self._recorder:
            return
        referee = self._recorder.referee
        self.seen = (referee.moved, referee.ordered)
        self.glance, self.cue = Glance(referee) if referee.game else None, None
        if referee.game and referee.game.winners:
            self.cue = ("win", referee.game.winners[0])
        elif referee.game and not referee.actions:
            self.cue = ("lots", referee.game.turn)
        elif referee.last and referee.last.seq == referee.moved:
            verdict = referee.last.verdict
            if verdict.out or verdict.effect == VENUS:
                self.cue = ("out", verdict.out[0]) if verdict.out else (VENUS, referee.last.seat)

    def reconsider(self, _held: bool) -> None:
        cue = self.cue
        self.changed()
        self.cue = cue  # guests have had the game's own already

    def blink(self) -> None:
        self.cue = ("find", None)

    def check(self) -> None:
        try:
            from fritillus.ui.checks import report

            unload("fritillus.ui.checks")
            report(self._chip, self._recorder, self._link, self._cup, self._conditions)
        except MemoryError:
            # A check changes nothing, so play can go on without it.
            results = {"checks": "failed: no room beside this game; switch it off and on first"}
            vitals = self._chip.vitals()
            self._link.tell({"is": "self-test", "results": results, "timing": {}, "vitals": vitals})

    def warn(self) -> None:
        pass  # a warning is words, which the desk shows too

    def answered(self, _answer: "dict[str, Any]") -> None:
        pass  # it takes no photos

    def _throw(self, recorder: "Recorder") -> None:
        """Real dice cannot be entered here, so a table that is set to them still generates."""
        referee = recorder.referee
        source = sources.BONES if referee.setup.dice.bones else sources.GENERATED
        dice = referee.playing().dice()
        assert dice
        recorder.throw(self._cup.throw(dice, source.bones), source.name)
        self._tell(referee)

    def _tell(self, referee: "Referee") -> None:
        last = referee.last
        if last and not isinstance(last.action, str):
            self.untold = last, marked(referee.playing(), last)
