"""Why there is no play. Above all, a table that cannot store a throw does not make one."""

from fritillus.ui.scene import AGAIN, BACK, CONFIRM_MS, Scene, confirmation
from fritillus.ui.view import NOTICE, View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fritillus.play.conditions import Conditions
    from fritillus.play.recorder import Recorder
    from fritillus.ui.scene import Outcome


def _halt(title: str, text: str, *choices: tuple[str, str]) -> Scene:
    return Scene(View(NOTICE, title, [text], choices), restful=True)


def no_journal(conditions: "Conditions") -> Scene:
    title, text = "No play", conditions.fault + ". Use a spare unit."
    if not conditions.fault:
        title = "Maintenance"
        text = "No journal is open. Prepare this unit on the laptop, or restart it."
    return _halt(title, f"{conditions.name}. {text}", ("test", "Self-test"))


def paused() -> Scene:
    scene = _halt("Paused", "The organiser has the floor. Your game is safe.")
    scene.view.light = "paused"
    return scene


def no_game(name: str, closed: bool) -> Scene:
    if closed:
        return _halt("Valete", "The ball is over. Io Saturnalia!")
    return _halt(name, "A game needs two guests.", ("menu", "Seat a guest"))


class JournalFull(Scene):
    def __init__(self, recorder: "Recorder", conditions: "Conditions") -> None:
        advice = ["Plug this unit into the laptop for a minute."]
        choices = [("stay", ""), ("drop", "Drop old throws")]
        super().__init__(View(NOTICE, "Journal full", advice, choices), restful=True)
        self._recorder, self._conditions = recorder, conditions

    def choose(self, verb: str, value: str) -> "Outcome":
        if verb == "drop":
            warning = "The oldest tenth of the journal will never reach the laptop."
            self.view = confirmation("Drop them?", warning, "Drop them")
            self.patience_ms, self.restful = CONFIRM_MS, False
            return AGAIN
        if verb == "yes":
            self._recorder.drop_unsent()
            self._conditions.full = self._recorder.percent_full == 100
            return BACK
        return verb, value
