"""A scene gives a view and takes a choice. It answers with an outcome, and names no other scene."""

from fritillus.ui.view import CONFIRM, NOTICE, View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Outcome = tuple[str, Any]  # a verb that `Flow` knows, and its value

NEVER = 1 << 60
NOTICE_MS = 8000
CONFIRM_MS = 15_000

STAY = ("stay", None)
AGAIN = ("again", None)  # this scene has another view
BACK = ("back", None)  # to whatever the game calls for
CHANGED = ("changed", None)  # the recorder has changed the game, otherwise than by an action


class Scene:
    """By itself, one view whose choices are all the flow's own verbs."""

    busy = False  # dice are being read: choices, the laptop and the journal's upkeep all wait
    listening = False  # busy, but for an answer from the laptop

    def __init__(self, view: View, patience_ms: int = NEVER, restful: bool = False) -> None:
        self.view = view
        self.patience_ms = patience_ms  # until `wake`
        self.restful = restful  # nothing is half done, so another scene may cut in

    def choose(self, verb: str, value: str) -> "Outcome":
        """Only what the view offers is ever chosen."""
        return verb, value

    def wake(self) -> "Outcome":
        return BACK

    def answered(self, answer: "dict[str, Any]") -> "Outcome":
        """The laptop has read a photo."""
        return STAY


def notice(title: str, text: str, length_ms: int = NOTICE_MS) -> Scene:
    return Scene(View(NOTICE, title, [text], [("back", "Go on")]), length_ms, restful=True)


def confirmation(title: str, text: str, label: str) -> View:
    return View(CONFIRM, title, [text], [("back", "Go back"), ("yes", label)])
