"""A unit's front. Its controls make choices, and its face, ring and piezo follow the flow."""

from fritillus.hands import Hands
from fritillus.signals.lights import Lights
from fritillus.signals.sounds import Sounds
from fritillus.ui import QUIET_MS
from fritillus.ui.view import NOTICE, TURN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fritillus.parts import Front
    from fritillus.table_core import TableCore

_WAITS = {"throw": "press to verdict", "photo": "press to photographed verdict"}


class Panel:
    def __init__(self, front: "Front", core: "TableCore") -> None:
        self._front, self._flow = front, core.flow
        self._referee, self._conditions = core.referee, core.conditions
        # The switches were watched while the firmware loaded, so that time counts as their rest.
        self.hands = Hands(max(0, front.now_ms() - QUIET_MS), core.conditions.used)
        self.lights = Lights(front.ring, front.led_budget_ma)
        self.sounds = Sounds(front.piezo)
        self.face = front.face()
        for part in front.absent:
            core.conditions.checked[part] = "not fitted"
        self._serial = self._guard_ms = self._seq_before = 0
        self._cue: object = None
        self._wait = ""  # for a verdict, which is timed for the self-test
        self._follow(front.now_ms())

    @property
    def behind(self) -> bool:
        flow = self._flow
        return self.face.behind or flow.view.serial != self._serial or flow.cue is not self._cue

    def heed(self, now_ms: int) -> bool:
        """Read the controls. True if that was a pass's worth of work."""
        worked, flow, hands = False, self._flow, self.hands
        events = self._front.controls.poll()
        if not self._wait:  # no touch counts until the verdict is up, and asking would delay it
            events = events + self.face.poll(now_ms)
        for control, value, when_ms in events:
            self.lights.stir(now_ms)
            if hands.counts(control, value, when_ms, flow.busy):
                worked = True
                self._work(control, value, now_ms)
        if self.sounds.playing:
            self.sounds.step(now_ms)
        return worked

    def paint(self, now_ms: int) -> bool:
        """One stage of showing what is new. True if it was the last of a frame."""
        if self._follow(now_ms):
            return False
        done = self.face.paint(now_ms)
        if self._wait and self.face.shown_seq > self._seq_before:
            self._clock(self._wait)
            self._wait = ""
        if self._guard_ms:  # which runs from the end of the frame, however long that takes
            self.hands.guard(now_ms + self._guard_ms)
        if done:
            self._guard_ms, self._wait = 0, self._wait if self._flow.busy else ""
        return done

    def wake(self, now_ms: int) -> None:
        """Call it once the face's `wake_ms` has come."""
        self._choose(self.face.wake(now_ms, self.hands.held_ms(now_ms)), now_ms)

    def _work(self, control: str, value: int, now_ms: int) -> None:
        self._follow(now_ms)
        choice = self.face.heed(control, value)
        if control == "button" and self._flow.view.kind in (TURN, NOTICE):
            self.hands.guard(now_ms)
        self._choose(choice, now_ms)
        if control == "turn" and choice == "key":  # the turn that opens an entry also counts in it
            self._work(control, value, now_ms)
        elif not choice:
            self._flow.stir()
            self.sounds.play("click" if control in ("turn", "key") else "", now_ms)

    def _choose(self, choice: str, now_ms: int) -> None:
        flow = self._flow
        if choice:
            self.sounds.hush()  # a flash write would leave a note hanging
            flow.choose(self._serial, choice)
        if choice and flow.busy:  # answer in the very pass that read the press
            self.face.stop()
            self._wait, self._seq_before = _WAITS.get(choice, ""), self._referee.seq
            self._follow(now_ms)
            self.lights.step(now_ms)
            self._clock("press to first light")

    def _follow(self, now_ms: int) -> bool:
        """True if there was a new view or cue to take up."""
        flow, lights, setup = self._flow, self.lights, self._referee.setup
        view, cue = flow.view, flow.cue
        viewed, cued = view.serial != self._serial, cue is not self._cue
        if viewed:
            self._serial, self._guard_ms = view.serial, view.guard_ms
            self.sounds.on, lights.percent = setup.sound, setup.brightness
            self.face.follow(setup)
            lights.follow(view.tableau, view.light, now_ms)
            if self.face.show(view, now_ms) and (view.guard_ms or view.kind in (TURN, NOTICE)):
                self.hands.guard(now_ms + view.guard_ms)
        if cued:
            self._cue = cue
            self.sounds.queue(cue[0])
            if not view.light or flow.busy:
                lights.play(cue[0], now_ms, cue[1])
        return viewed or cued

    def _clock(self, wait: str) -> None:
        self._conditions.waited(wait, self._front.now_ms() - self.hands.pressed_ms)
