"""A page lays one view out as cells, which between them cover the screen, and takes its taps."""

from fritillus.colour import pieces
from fritillus.colour.canvas import GOLD, LEFT, NIGHT, SAND, SMALL, SMOKE, WIDTH
from fritillus.ui.scene import NEVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from fritillus.colour.canvas import Box, Work
    from fritillus.ui.view import View

    Cell = tuple[Box, Callable[..., Work], tuple[Any, ...]]  # a painter, and what to give it

TOP = 24  # of all below the bar
KEYS_TOP, KEYS_HEIGHT = 188, 52
MENU_KEY = (WIDTH - 64, 0, 64, 40)
WAYS, CLOSE = ".ways", ".close"  # the two actions that the face itself takes
MENU_PAUSE_MS = 300  # before each of the taps that lead to the menu
_CORNER_WIDTH = 84
_LETTERS_A_CAPTION = 20


def within(box: "Box", x: int, y: int) -> bool:
    return 0 <= x - box[0] < box[2] and 0 <= y - box[1] < box[3]


class Page:
    """A key's action is a choice, or a dot, the name of a method of the page, and a number."""

    whole = ""  # what a touch chooses anywhere but on a key
    onward = ""  # otherwise, what a plug-in button chooses
    patience_ms = NEVER  # from each showing until `wake`
    has_menu = False
    verdict_seq = 0  # the stored action that its leading cells tell of
    pause_ms = 0  # so long the screen must have been clear before a tap on a key counts

    def __init__(self, view: "View") -> None:
        self.view, self._name = view, ""
        self.cells: list[Cell] = []
        self.keys: list[tuple[Box, str]] = []

    def prepare(self) -> "Work":
        """Whatever is too slow to be done within `lay`."""
        return iter(())

    def lead(self) -> "list[Cell]":
        """The cells that guests are waiting for, which are painted before the rest is laid."""
        return []

    def lay(self, name: str, battery: int | None, alarm: str) -> None:
        self.cells, self.keys, self._name = [], [], name
        self.compose()
        warning, menu = alarm or self.view.warning, self.has_menu and bool(self.view.ways)
        looks = (warning, SMALL, NIGHT, GOLD) if warning else (self.caption(), SMALL, SAND, NIGHT)
        self.put((0, 0, WIDTH - _CORNER_WIDTH, TOP), pieces.line, *(looks + (LEFT,)))
        self.put((WIDTH - _CORNER_WIDTH, 0, _CORNER_WIDTH, TOP), pieces.corner, battery, menu)
        if menu:
            self.keys.insert(0, (MENU_KEY, WAYS))

    def compose(self) -> None:
        """Put everything else below the bar, the most pressing first."""
        raise NotImplementedError

    def caption(self) -> str:
        tableau = self.view.tableau
        return self.view.news or self._name + (": " + tableau.title if tableau else "")

    def prompting(self, prompt: str) -> str:
        """A caption for whoever is to play. If it is too long for the bar, the name is cut."""
        name = self.view.call
        if not prompt:
            return name
        short = len(name) + len(prompt) <= _LETTERS_A_CAPTION
        return f"{name}: {prompt}" if short else f"{prompt[0].upper()}{prompt[1:]}, {name}"

    def put(self, box: "Box", painter: "Callable[..., Work]", *arguments: "Any") -> None:
        self.cells.append((box, painter, arguments))

    def key(self, box: "Box", action: str, label: str, ground: int = SMOKE) -> None:
        self.put(box, pieces.key, label, ground)
        self.keys.append((box, action))

    def row(self, keys: "Sequence[tuple[str, str]]", ground: int = SMOKE) -> None:
        """Keys of one size along the foot."""
        for place, (action, label) in enumerate(keys):
            left, right = WIDTH * place // len(keys), WIDTH * (place + 1) // len(keys)
            self.key((left, KEYS_TOP, right - left, KEYS_HEIGHT), action, label, ground)

    def between_arrows(self, action: str, label: str, ground: int = SMOKE) -> None:
        self.key((0, KEYS_TOP, 72, KEYS_HEIGHT), ".turn -1", "@left")
        self.key((72, KEYS_TOP, WIDTH - 144, KEYS_HEIGHT), action, label, ground)
        self.key((WIDTH - 72, KEYS_TOP, 72, KEYS_HEIGHT), ".turn 1", "@right")

    def action_at(self, x: int, y: int) -> str:
        for box, action in self.keys:
            if within(box, x, y):
                return action
        return ""

    def act(self, action: str) -> str:
        """Gives a choice, or "" if only the page has changed."""
        if action[:1] != ".":
            return action
        name, number = action[1:].split(" ")
        choice: str | None = getattr(self, name)(int(number))
        return choice or ""

    def wake(self, held_ms: int) -> str:
        return ""
