"""Which scene follows which. A face reads `view` and calls `choose`; the loop calls `step`.

Each verb that a choice or an outcome can name is a method here. A press is answered at once, by a
cue. Its work waits for the next step, and is stored before there is a new view. Scenes that few
evenings need are imported when they are first wanted.
"""

from fritillus.games import PLAIN, Refused
from fritillus.play.dice import Cup, Stuck
from fritillus.play.recorder import Full
from fritillus.ui import BEFORE_REMATCH_MS, GUARD_MS, halts, turn
from fritillus.ui.scene import Scene, notice
from fritillus.ui.sighting import ASK, DECLINED, SURE, Sighting
from fritillus.ui.tableau import Tableau, in_hand
from fritillus.ui.thrower import Thrower
from fritillus.ui.view import CONFIRM, ENTRY, PROBE, TURN, View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from fritillus.games import Game
    from fritillus.link import Link
    from fritillus.parts import Chip
    from fritillus.play.conditions import Conditions
    from fritillus.play.recorder import Recorder
    from fritillus.ui.scene import Outcome

BEFORE_MOVES_MS = 1800
SETTLING_UP_MS = 7000  # instead, if guests have first to be told what to pay
FIND_MS = 15_000
ANNOUNCEMENT_MS = 30_000


class Flow:
    def __init__(
        self,
        chip: "Chip",
        recorder: "Recorder | None",
        link: "Link",
        conditions: "Conditions",
        by_page: bool,
    ) -> None:
        """A page has room for a verdict and the moves at once, and brings its own photos."""
        self._chip, self._link, self._conditions, self._by_page = chip, link, conditions, by_page
        self._cup, self.now_ms = Cup(chip.random), chip.now_ms
        self._playable = recorder is not None
        if recorder:  # without one there are only notices and the self-test
            self._recorder, self._referee = recorder, recorder.referee
            self._thrower = Thrower(recorder, self._cup, link, conditions)
        self._work: "Callable[[], object] | None" = None
        self._notices: list[Scene] = []
        self._announced = recorder.referee.setup.announcement if recorder else ""
        self._heeded: "list[Any] | None" = None  # the last call that guests have put away
        self._game: "Game | None" = None  # the one that guests were last shown
        self.tableau: Tableau | None = None
        self.seen = (0, 0)  # the referee's `moved` and `ordered` as of the tableau
        self.cue: "tuple[str, int | None]" = ("", None)  # the latest effect, and its seat
        self.view = View(TURN, "")
        self.scene = Scene(self.view)
        self.wake_ms = 0

    def open(self, complaints: list[tuple[str, str]]) -> None:
        """After a start: any settings that make no sense, or else the last stored throw."""
        self._notices = [notice("Settings", f"{name} {remedy}") for name, remedy in complaints]
        if self._playable:
            self._settle()
        if self.tableau and not self.tableau.begun:
            self.cue = ("lots", self.tableau.turn)
        nothing_to_read = self.tableau and not (self.tableau.last or complaints)
        self.home(True, 0 if nothing_to_read else GUARD_MS)

    @property
    def busy(self) -> bool:
        return bool(self._work) or self.scene.busy

    @property
    def listening(self) -> bool:
        return self.scene.listening and not self._work

    def choose(self, serial: int, choice: str) -> bool:
        """False, and nothing happens, if that view has passed or never offered the choice."""
        if self.busy or serial != self.view.serial or not self.view.offers(choice):
            return False
        verb, _, value = choice.partition(" ")
        self.attempt(lambda: self._follow(self.scene.choose(verb, value)))
        return True

    def photographed(self, serial: int, sighting: Sighting) -> bool:
        """As `choose`, for a photo that was taken and read elsewhere."""
        if self.busy or serial != self.view.serial or not self.view.entry:
            return False
        self.attempt(lambda: self._on_seen(sighting))
        return True

    def step(self) -> None:
        """Call it once `wake_ms` has come."""
        work, self._work = self._work or self._wake, None
        self.attempt(work)

    def stir(self) -> None:
        """Someone is at the controls, so a menu stays open."""
        if not (self.busy or self.scene.restful):
            self._wait()

    def attempt(self, work: "Callable[[], object]") -> None:
        """Whatever cannot be done becomes a view."""
        try:
            work()
        except Full:
            self._conditions.full = True
            self.home()
        except Refused as refusal:
            self._on_cue("refused")
            self._on_notice(("Not allowed", str(refusal)))
        except Stuck:
            self._conditions.trouble("dice")
            self._on_notice(("No dice", "The random source has stuck. Throw real dice instead."))

    # What the laptop and the clock bring about

    def changed(self) -> None:
        """The game has changed, otherwise than by a throw or a move."""
        game, before = self._referee.game, self._game
        self._settle()
        if game and game.turn is None:
            self._celebrate(PLAIN, 0)
        elif game and game is not before and not self._referee.actions:
            self.cue = ("lots", game.turn)
        self.home(False, self._guard_ms())

    def reconsider(self, held: bool) -> None:
        """The set-up has changed, or if `held`, what holds up play. Dice half entered can stay."""
        self._settle()
        view, words = self.view, self._referee.setup.announcement
        if words != self._announced:
            self._announced, self._notices = (
                words,
                [notice("Hear ye", words, ANNOUNCEMENT_MS)] * bool(words),
            )
        entering = view.kind == ENTRY and view.entry == self._thrower.entry()
        if held or not (self.busy or entering or view.kind == PROBE):
            self.home(view.fresh and not held, GUARD_MS if self._notices else 0)

    def warn(self) -> None:
        if self.view.kind == TURN and not self.busy:
            self._go(self.scene)

    def blink(self) -> None:
        self._on_cue("find")
        if self.scene.restful and not self.busy:
            self._go(notice(self._conditions.name, "Here I am!", FIND_MS), GUARD_MS)
            self.view.light = "find"

    def answered(self, answer: "dict[str, Any]") -> None:
        self.attempt(lambda: self._follow(self.scene.answered(answer)))

    def check(self) -> "dict[str, str]":
        from fritillus.ui.checks import report

        recorder = self._recorder if self._playable else None
        return report(self._chip, recorder, self._link, self._cup, self._conditions)

    def home(self, fresh: bool = False, guard_ms: int = 0) -> None:
        """Go to whatever the game calls for now. With `fresh`, the last verdict comes first."""
        self._go(self._notices.pop(0) if self._notices else self._called_for(fresh), guard_ms)

    def _called_for(self, fresh: bool) -> Scene:
        conditions, tableau = self._conditions, self.tableau
        if not self._playable:
            return halts.no_journal(conditions)
        setup, self._thrower.sighting = self._referee.setup, None
        if conditions.full:
            return halts.JournalFull(self._recorder, conditions)
        if conditions.paused:
            return halts.paused()
        if setup.call and setup.call != self._heeded and not setup.closed:
            from fritillus.ui.call import Called

            return Called(setup.call, self._by_page)
        if tableau is None:
            return halts.no_game(conditions.name, setup.closed)
        if tableau.turn is None:
            played = self._referee.start["game"]
            return Scene(turn.over(tableau, setup, played, fresh), restful=True)
        due = self._thrower.due()
        if due != "moves":
            entry = self._thrower.entry() if due in ("key", "photo") else None
            return Scene(turn.between(tableau, due, entry, fresh), restful=True)
        if fresh and tableau.last and not self._by_page:
            view = turn.between(tableau, due, None, fresh)
            return Scene(view, SETTLING_UP_MS if view.deeds else BEFORE_MOVES_MS, restful=True)
        return Scene(turn.moving(tableau, self._referee.playing().legal(), fresh))

    # The workings

    def _follow(self, outcome: "Outcome") -> None:
        getattr(self, "_on_" + outcome[0])(outcome[1])

    def _wake(self) -> None:
        outcome = self.scene.wake()
        self._wait()
        self._follow(outcome)

    def _wait(self) -> None:
        self.wake_ms = self.now_ms() + self.scene.patience_ms

    def _go(self, scene: Scene, guard_ms: int = 0) -> None:
        view, conditions = scene.view, self._conditions
        view.serial, view.tableau = self.view.serial + 1, self.tableau
        view.warning = conditions.warning
        view.guard_ms = GUARD_MS if view.kind == CONFIRM else guard_ms
        if self._playable and not (conditions.paused or conditions.full or scene.busy):
            view.ways = ("menu", "undo") if self._recorder.can_undo else ("menu",)
        self.scene, self.view, self._work = scene, view, None
        self._wait()

    def _begin(self, effect: str, work: "Callable[[], object]") -> None:
        self.cue = (effect, self._referee.playing().turn)
        self._work, self.wake_ms = work, 0

    def _settle(self) -> None:
        referee = self._referee
        self._game, self.seen = referee.game, (referee.moved, referee.ordered)
        self.tableau = Tableau(referee, self.tableau) if referee.game else None

    def _play(self, effect: str, store: "Callable[[], object]") -> None:
        self._begin(effect, lambda: self._announce(store))

    def _announce(self, store: "Callable[[], object]") -> None:
        store()
        self._settle()
        last, over = self._referee.last, self._referee.playing().turn is None
        assert last
        out = last.verdict.out
        self._celebrate("out" if out else last.verdict.effect, out[0] if out else last.seat)
        quiet = isinstance(last.action, str) and last.verdict.effect == PLAIN and not over
        self.home(not quiet, self._guard_ms())

    def _celebrate(self, effect: str, seat: int) -> None:
        winners = self._referee.playing().winners
        self.cue = ("win", winners[0]) if winners else (effect, seat)

    def _guard_ms(self) -> int:
        return BEFORE_REMATCH_MS if self.tableau and self.tableau.turn is None else GUARD_MS

    # The verbs

    def _on_stay(self, _: object) -> None:
        pass

    def _on_again(self, _: object) -> None:
        self._go(self.scene)

    def _on_back(self, _: object) -> None:
        self.home()

    _on_moves = _on_back

    def _on_heed(self, _: object) -> None:
        self._heeded = self._referee.setup.call
        self.home(False, GUARD_MS)

    def _on_changed(self, _: object) -> None:
        self.changed()

    def _on_cue(self, effect: str) -> None:
        self.cue = (effect, None)

    def _on_notice(self, words: tuple[str, str]) -> None:
        self._go(notice(words[0], words[1]), GUARD_MS)

    def _on_throw(self, _: object) -> None:
        self._play("rattle", self._thrower.cast)

    def _on_move(self, move: str) -> None:
        self._play("noted", lambda: self._recorder.move(move))

    def _on_dice(self, marks: str) -> None:
        self._play("noted", lambda: self._thrower.enter([int(mark) for mark in marks.split(" ")]))

    def _on_key(self, note: str) -> None:
        assert self.tableau
        sighting = self._thrower.sighting
        view = turn.entering(
            self.tableau, self._thrower.entry(), sighting.marks if sighting else []
        )
        view.headline = note or view.headline
        self._go(Scene(view), GUARD_MS if note else 0)

    def _on_photo(self, _: object) -> None:
        if self._by_page:
            self._on_seen(Sighting(DECLINED, [], "Photograph the dice with the phone"))
        else:
            self._begin("lamp", self._look)

    def _look(self) -> None:
        from fritillus.ui.photo import Photo

        scored, entry = self._thrower.scored, self._thrower.entry()
        self._go(Photo(self._chip, self._link, self._conditions, entry, scored and scored.lie))

    def _on_seen(self, sighting: Sighting) -> None:
        assert self.tableau
        self._thrower.judge(sighting, self.tableau)
        if sighting.verdict == SURE:
            self._play("noted", lambda: self._thrower.enter(sighting.marks))
        elif sighting.verdict == ASK:
            self._on_key(sighting.note)
        else:
            self._on_cue("refused")
            view = turn.declined(self._thrower.entry(), sighting.marks, sighting.note)
            self._go(Scene(view), GUARD_MS)

    def _on_undo(self, _: object) -> None:
        self._recorder.undo()
        self._thrower.scored = None
        self._on_cue("")
        self.changed()

    def _on_rematch(self, _: object) -> None:
        self._begin("rattle", self._start_anew)

    def _start_anew(self) -> None:
        self._recorder.new_game()
        self.changed()

    def _on_menu(self, _: object) -> None:
        from fritillus.ui.menu import Menu

        self._go(Menu(self._recorder, self._conditions))

    def _on_aim(self, _: object) -> None:
        from fritillus.ui.aim import Aim

        dice = self.tableau.kit.dice if self.tableau else None
        kind = in_hand(dice, self._referee.setup)[0] if dice else ""
        self._go(Aim(self._chip, self._conditions, kind))

    def _on_test(self, _: object) -> None:
        from fritillus.ui.selftest import SelfTest

        self._go(SelfTest(self._conditions, self.check))
