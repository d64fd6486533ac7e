"""The loop of a table with no screen: it reads the button, and then does a single chore."""

from fritillus import catalogue
from fritillus.hands import Hands
from fritillus.screenless.flow import Flow
from fritillus.screenless.telling import tell
from fritillus.signals.effects import OFF, PURPLE
from fritillus.signals.lights import LIVELY_MS, Lights
from fritillus.table_core import TableCore
from fritillus.ui import BEFORE_REMATCH_MS, GUARD_MS
from fritillus.unloading import unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from fritillus.parts import Unit
    from fritillus.screenless.telling import Frames

PRESS_MS, HOLD_MS = 700, 3000  # a button that is down for longer than the first is being held
_REVIEW_MS = 1000


class Table:
    def __init__(self, unit: "Unit", maintain: "Callable[[], None] | None" = None) -> None:
        catalogue.keep_few_loaded()
        catalogue.leave_out_moves()
        self.unit = unit
        self.core = core = TableCore(unit, complaints=unit.complaints, screenless_flow=Flow)
        unload("fritillus.settings")
        core.maintain = maintain
        self.flow: Flow = core.flow  # type: ignore[assignment]
        self.link = core.link
        self.recorder, self.referee = core.recorder, core.referee
        self.conditions = core.conditions
        for part in unit.absent:
            core.conditions.checked[part] = "not fitted"
        self.hands = Hands(unit.now_ms(), core.conditions.used)
        self.lights = Lights(unit.ring, unit.led_budget_ma)
        self.telling: "Frames | None" = None
        self.shown_seq = 0  # of the throw that was last told
        self._holding = self._links_turn = False
        self._review_ms = 0
        self._follow(unit.now_ms())

    def step(self) -> bool:
        """True if the pass had more to do than keep house."""
        now_ms = self.unit.now_ms()
        if self._heed(now_ms):
            return True
        links_turn, self._links_turn = self._links_turn, True
        if links_turn or now_ms < min(self.lights.due_ms, self._review_ms):
            self._links_turn = False
            self.core.talk()
        elif self.lights.due_ms <= self._review_ms:
            self._light(now_ms)
        elif not self.core.review():
            self._review_ms = now_ms + _REVIEW_MS
        return False

    def _heed(self, now_ms: int) -> bool:
        """The ring alone says what to pay, so no press counts until it has."""
        hands, flow, pressed = self.hands, self.flow, False
        for _, down, when_ms in self.unit.controls.poll():
            self.lights.stir(now_ms)
            if hands.counts("button", down, when_ms, pressed or bool(self.telling)):
                # Where a hold would start a heat, a throw waits to see that this is not one.
                self._holding = bool(flow.heat_due)
                pressed = not self._holding
            elif self._holding and not down:
                self._holding, pressed = False, when_ms - hands.pressed_ms < PRESS_MS
        if pressed:
            self._follow(now_ms)  # the desk may just have changed the seats
            flow.press()
        elif self._holding and hands.held_ms(now_ms) >= HOLD_MS:
            self._holding = False
            if flow.heat_due:  # the laptop may have come back meanwhile
                flow.start(flow.heat_due)
        else:
            return False
        self._light(self.unit.now_ms())
        if self.telling:
            self.conditions.waited("press to verdict", self.unit.now_ms() - hands.pressed_ms)
            flow.changed()
            self._review_ms = now_ms
        return True

    def _light(self, now_ms: int) -> None:
        lights, flow = self.lights, self.flow
        if flow.untold:
            last, marked = flow.untold
            self.telling = tell(last, marked, lights.seat_leds, self.unit.ring.lights)
            self.shown_seq, flow.untold = last.seq, None
            lights.play("", now_ms)
        if self.telling:
            for frame, length_ms in self.telling:
                lights.show(frame)
                lights.due_ms = now_ms + length_ms
                return
            self.telling = None
            over = flow.glance and flow.glance.turn is None
            self.hands.guard(now_ms + (BEFORE_REMATCH_MS if over else GUARD_MS))
        held_ms = self.hands.held_ms(now_ms) - PRESS_MS
        if self._holding and held_ms > 0:
            leds = self.unit.ring.lights
            lit = min(leds, 1 + leds * held_ms // (HOLD_MS - PRESS_MS))
            lights.show(PURPLE * lit + OFF * (leds - lit))
            lights.due_ms = now_ms + LIVELY_MS
        else:
            self._follow(now_ms)
            lights.step(now_ms)

    def _follow(self, now_ms: int) -> None:
        lights, flow, referee = self.lights, self.flow, self.referee
        lights.percent, lights.in_heat = referee.setup.brightness, referee.in_heat
        finding = lights.effect == "find"  # which a halted table must do too
        lights.follow(flow.glance, "find" if finding else flow.halt, now_ms)
        if flow.cue:
            lights.play(flow.cue[0], now_ms, flow.cue[1])
            flow.cue = None
