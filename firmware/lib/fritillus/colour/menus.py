"""Every page that is not a game in play. No key is less than 6 mm high."""

from fritillus.colour import pieces
from fritillus.colour.canvas import (
    GOLD,
    HEIGHT,
    IVORY,
    LARGE,
    MEDIUM,
    NIGHT,
    ROSE,
    SAND,
    SMALL,
    SMOKE,
    WALL,
    WIDTH,
)
from fritillus.colour.page import CLOSE, KEYS_HEIGHT, KEYS_TOP, MENU_PAUSE_MS, TOP, Page
from fritillus.games import AWAY, LEFT, OUT
from fritillus.ui import view as kinds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from fritillus.ui.view import View

HOLD_MS = 2000
_HEADING = (0, TOP, WIDTH, 48)
_BODY_TOP = TOP + 48
_STANDINGS = {AWAY: "away", OUT: "out", LEFT: "left"}


class Notice(Page):
    def __init__(self, view: "View") -> None:
        super().__init__(view)
        self.has_menu, self.onward = view.kind == kinds.NOTICE, view.main
        self.pause_ms = MENU_PAUSE_MS * any(choice == "menu" for choice, _ in view.choices)
        self._choices = [pair for pair in view.choices if pair[1]]
        if view.kind == kinds.PROBE and not self._choices:
            self.whole = view.main

    def compose(self) -> None:
        view, bottom = self.view, KEYS_TOP if self._choices else HEIGHT
        self.put(_HEADING, pieces.line, view.headline, LARGE, GOLD, WALL)
        lines = list(view.lines) + ["or tap the screen"] * bool(self.whole)
        self.put((0, _BODY_TOP, WIDTH, bottom - _BODY_TOP), pieces.prose, lines)
        self.row(self._choices)


class Leaves(Page):
    """More than fits at once, with arrows either side of the way back."""

    a_leaf = 1

    def __init__(self, view: "View", count: int) -> None:
        super().__init__(view)
        self._leaves = max(1, -(-count // self.a_leaf))
        self.first = view.at // self.a_leaf * self.a_leaf

    def turn(self, step: int) -> None:
        self.first = (self.first + step * self.a_leaf) % (self._leaves * self.a_leaf)

    def caption(self) -> str:
        folio = f"  {self.first // self.a_leaf + 1}/{self._leaves}" if self._leaves > 1 else ""
        return self.heading() + folio

    def heading(self) -> str:
        return self.view.headline

    def foot(self, action: str = "back", label: str = "Back to play") -> None:
        if self._leaves > 1:
            self.between_arrows(action, label, WALL if action else NIGHT)
        else:
            self.key((0, KEYS_TOP, WIDTH, KEYS_HEIGHT), action, label, WALL if action else NIGHT)

    def places(self, columns: int) -> list[tuple[int, int, int, int]]:
        rows, room = self.a_leaf // columns, KEYS_TOP - TOP
        edges = [TOP + room * row // rows for row in range(rows + 1)]
        width = WIDTH // columns
        return [
            (column * width, top, width, bottom - top)
            for top, bottom in zip(edges, edges[1:])
            for column in range(columns)
        ]


class List(Leaves):
    a_leaf = 6

    def __init__(self, view: "View", choices: "Sequence[tuple[str, str]] | None" = None) -> None:
        self.choices = choices or [pair for pair in view.choices if pair[0] != "back"]
        super().__init__(view, len(self.choices))

    def compose(self) -> None:
        self._grid()
        self.foot()

    def _grid(self) -> None:
        for at, box in enumerate(self.places(2), self.first):
            if at < len(self.choices):
                self.key(box, self.choices[at][0], self.choices[at][1])
            else:
                self.put(box, pieces.blank)


class Calls(List):
    """The moves of a game that has no board."""

    has_menu = True

    def __init__(self, view: "View") -> None:
        self.a_leaf = min(List.a_leaf, len(view.moves) + len(view.moves) % 2)
        super().__init__(view, [("move " + one, one[:1].upper() + one[1:]) for one in view.moves])

    def heading(self) -> str:
        prompt = self.view.tableau.prompt if self.view.tableau else ""
        return prompt[:1].upper() + prompt[1:]

    def compose(self) -> None:
        self._grid()
        self.foot("", self.view.call)


class Rules(Leaves):
    def __init__(self, view: "View") -> None:
        super().__init__(view, len(view.lines))

    def compose(self) -> None:
        self.put((0, TOP, WIDTH, KEYS_TOP - TOP), pieces.prose, [self.view.lines[self.first]])
        self.foot()


class Results(Leaves):
    a_leaf = 7

    def __init__(self, view: "View") -> None:
        super().__init__(view, len(view.lines))

    def compose(self) -> None:
        lines = list(self.view.lines[self.first :]) + ["\t"] * self.a_leaf
        for box, line in zip(self.places(1), lines):
            part, result = line.split("\t")
            ink = ROSE if result.startswith("failed") else IVORY
            self.put(box, pieces.pair, part, result, SMALL, ink)
        self.foot()


class Purses(Page):
    def caption(self) -> str:
        return self.view.headline

    def compose(self) -> None:
        tableau = self.view.tableau
        assert tableau
        count = len(tableau.players)
        columns = 1 if count < 6 else 2
        rows, room = -(-count // columns), KEYS_TOP - TOP
        for seat in range(rows * columns):
            column, row = divmod(seat, rows)
            top, bottom = TOP + room * row // rows, TOP + room * (row + 1) // rows
            box = (column * WIDTH // columns, top, WIDTH // columns, bottom - top)
            if seat >= count:
                self.put(box, pieces.blank)
                continue
            held = _STANDINGS.get(tableau.standing[seat]) or str(tableau.purses[seat])
            font, ink = MEDIUM if columns == 1 else SMALL, GOLD if seat == tableau.turn else IVORY
            self.put(box, pieces.pair, tableau.players[seat], held, font, ink)
        self.row(self.view.choices, WALL)


class Dial(Page):
    def __init__(self, view: "View") -> None:
        super().__init__(view)
        self.number = view.at

    def caption(self) -> str:
        return self.view.headline

    def turn(self, steps: int) -> None:
        numbers = self.view.numbers
        steps += (self.number - numbers[0]) // numbers.step
        self.number = numbers[max(0, min(len(numbers) - 1, steps))]

    def compose(self) -> None:
        numbers = self.view.numbers
        self.put((96, TOP, 128, KEYS_TOP - TOP), pieces.line, str(self.number), LARGE, GOLD)
        strides = (1, 10) if len(numbers) > 20 else (1,)
        height = (KEYS_TOP - TOP) // len(strides)
        for row, stride in enumerate(strides):
            top, size = TOP + row * height, stride * numbers.step
            self.key((0, top, 96, height), f".turn {-stride}", f"\u2212{size}")
            self.key((224, top, 96, height), f".turn {stride}", f"+{size}")
        chosen = f"number {self.number}" if self.number in numbers else "back"
        self.key((0, KEYS_TOP, 160, KEYS_HEIGHT), "back", "Back", WALL)
        self.key((160, KEYS_TOP, 160, KEYS_HEIGHT), chosen, "Set", GOLD)


class Confirm(Page):
    patience_ms = 100

    def __init__(self, view: "View") -> None:
        super().__init__(view)
        self._held_ms = 0

    def wake(self, held_ms: int) -> str:
        self._held_ms = held_ms
        return "yes" if held_ms >= HOLD_MS else ""

    def compose(self) -> None:
        self.put((0, KEYS_TOP - 12, WIDTH, 12), pieces.gauge, self._held_ms, HOLD_MS)
        self.put(_HEADING, pieces.line, self.view.headline, LARGE, GOLD, WALL)
        self.put((0, _BODY_TOP, WIDTH, KEYS_TOP - 12 - _BODY_TOP), pieces.prose, self.view.lines)
        self.key((0, KEYS_TOP, 130, KEYS_HEIGHT), "back", "Go back")
        self.key((130, KEYS_TOP, WIDTH - 130, KEYS_HEIGHT), "yes", "Hold for yes", GOLD)


class Ways(Page):
    """The second of the two taps that open the menu, far from the first."""

    patience_ms = 4000
    pause_ms = MENU_PAUSE_MS

    def compose(self) -> None:
        self.key((0, 164, 130, 76), "menu", "Menu", GOLD)
        if "undo" in self.view.ways:
            self.key((130, 164, WIDTH - 130, 76), "undo", "Undo", SMOKE)
        else:
            self.put((130, 164, WIDTH - 130, 76), pieces.line, "Rules, guests, games", SMALL, SAND)
        self.key((0, TOP, WIDTH, 164 - TOP), "", "Back to play", WALL)

    def action_at(self, x: int, y: int) -> str:
        return super().action_at(x, y) or CLOSE


_PAGES: "dict[str, Callable[[View], Page]]" = {kinds.LIST: List, kinds.MOVES: Calls}
_PAGES.update({kinds.RULES: Rules, kinds.RESULTS: Results, kinds.PURSES: Purses})
_PAGES.update({kinds.DIAL: Dial, kinds.CONFIRM: Confirm})


def page_for(view: "View") -> Page:
    return _PAGES.get(view.kind, Notice)(view)
