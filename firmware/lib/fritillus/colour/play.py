"""The pages of a game in play: a turn, and real dice to enter."""

from fritillus.colour import pieces
from fritillus.colour.canvas import (
    GOLD,
    IVORY,
    LAUREL,
    MEDIUM,
    NIGHT,
    ROSE,
    SAND,
    SMALL,
    WALL,
    WIDTH,
)
from fritillus.colour.page import KEYS_TOP, TOP, Page
from fritillus.games import DOG, LOSS
from fritillus.ui import QUIET_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fritillus.colour.board import Board
    from fritillus.colour.canvas import Box, Work
    from fritillus.colour.page import Cell
    from fritillus.ui.view import View

LEAF_MS = 3000
_VERDICT = (0, TOP, WIDTH, 84)
_DICE_TOP, _POT_WIDTH = 108, 84
_LETTERS_A_LINE = 27  # about the most that fit beside the pot
_CAPITALS_A_LINE = 12  # so many always fit
_HINTS = {
    "throw": "Tap to throw",
    "moves": "Tap to choose a move",
    "menu": "Back from the bar? Tap MENU",
    "": "The ball is over. Valete!",
}


class Turn(Page):
    """The last verdict and who is next. A game's board takes turns with them."""

    has_menu = True
    pause_ms = QUIET_MS  # or drumming on a die's key would enter throw after throw
    patience_ms = LEAF_MS

    def __init__(self, view: "View", board: "Board | None") -> None:
        super().__init__(view)
        assert view.tableau
        self.tableau = view.tableau
        self.marks: list[int] = []  # of the real dice entered so far
        self._board, self._leaf = board, 0
        if not view.entry and view.main != "menu":
            self.whole = view.main

    def prepare(self) -> "Work":
        if self._board and self._shows_board():
            yield from self._board.prepare(self.tableau)

    def wake(self, held_ms: int) -> str:
        self._leaf += 1
        return ""

    def mark(self, mark: int) -> str:
        """One tap for each die, and the last one plays them."""
        assert self.view.entry
        self.marks.append(mark)
        if len(self.marks) < self.view.entry[2]:
            return "key" if self.view.offers("key") else ""
        marks, self.marks = self.marks, []
        return "dice " + " ".join([str(one) for one in marks])

    def _shows_board(self) -> bool:
        """A verdict keeps coming round if there are counters to pay, or the game is over."""
        tableau, leaf = self.tableau, self._leaf + (not self.view.fresh)
        if tableau.turn is None:
            return self._leaf % 4 > 1
        return not tableau.waiting and bool(leaf % 2 if tableau.last and tableau.stakes else leaf)

    def lead(self) -> "list[Cell]":
        view, last, dice = self.view, self.tableau.last, self.tableau.kit.dice
        self.verdict_seq = 0
        if self._board and self._shows_board():
            return []
        if view.fresh and last:
            self.verdict_seq = last.seq
        shown = view.dice or ((dice.kind, [0] * dice.count) if dice else ("", []))
        marks = view.marked, ROSE if last and last.verdict.effect in (DOG, LOSS) else GOLD
        return [self._proclamation(), (self._dice_box(), pieces.dice, shown + marks)]

    def compose(self) -> None:
        entry = self.view.entry
        if self._board and self._shows_board():
            self.cells += self._board.cells(self.tableau, (), ())
        else:
            self._tell()
        if entry:
            self.row([(f".mark {mark}", f"@medium {entry[0]} {mark}") for mark in entry[1]])
        else:
            self._call((0, KEYS_TOP, WIDTH, 30))
            self.put((0, KEYS_TOP + 30, WIDTH, 22), pieces.line, self._hint(), SMALL, SAND)

    def caption(self) -> str:
        on_board = self.view.entry and self._board and self._shows_board()
        return self.prompting("tap each die") if on_board else super().caption()

    def _dice_box(self) -> "Box":
        return 0, _DICE_TOP, WIDTH - _POT_WIDTH * self.tableau.stakes, 48 if self.view.entry else 58

    def _deeds(self) -> list[str]:
        return [f"{self.tableau.players[seat]} {deed}" for seat, deed in self.view.deeds]

    def _tell(self) -> None:
        view, tableau, deeds = self.view, self.tableau, self._deeds()
        _, _, width, height = self._dice_box()
        if tableau.stakes:
            self.put((width, _DICE_TOP, _POT_WIDTH, 80), pieces.pot, tableau.pot)
        under = (0, _DICE_TOP + height, width, KEYS_TOP - _DICE_TOP - height)
        if view.entry:
            self._call(under)
        else:
            brief = [line for line in view.lines if len(line) <= _LETTERS_A_LINE * width // 236]
            lines = deeds + [line for line in brief if line not in deeds]
            if deeds and len(view.headline) <= _CAPITALS_A_LINE and not view.forfeit:
                # The first is in capitals above.
                lines = lines[1:] or [""]
            lines = lines or list(view.lines) or ["The lot falls to" * (not tableau.begun)]
            self.put(under, pieces.line, lines[self._leaf % len(lines)])

    def _proclamation(self) -> "Cell":
        """The verdict takes turns with the winner, or with a deed that it leaves no room for."""
        view, last, later = self.view, self.tableau.last, bool(self._leaf % 2)
        deed = self._deeds()[0] if view.deeds else ""
        looks = (WALL, GOLD) if last and last.verdict.effect == "venus" else (GOLD, WALL)
        if self.tableau.turn is None and (later == view.fresh or not last):
            return _VERDICT, pieces.verdict, (view.call, "", IVORY, LAUREL)
        if view.forfeit:
            return _VERDICT, pieces.forfeit, (view.headline, view.forfeit) + looks
        if later and deed and len(view.headline) > _CAPITALS_A_LINE:
            return _VERDICT, pieces.verdict, (deed, "") + looks
        return _VERDICT, pieces.verdict, (view.headline, deed) + looks

    def _call(self, box: "Box") -> None:
        tableau, turn = self.tableau, self.tableau.turn
        if turn is None or tableau.waiting:
            self.put(box, pieces.line, self.view.call, MEDIUM, GOLD)
            return
        held = tableau.purses[turn]
        beside = tableau.prompt or (f"has {held}" if tableau.stakes or held else "")
        side = self._board.colour(tableau, turn) if self._board and not tableau.stakes else None
        self.put(box, pieces.call, self.view.call, beside, side)

    def _hint(self) -> str:
        view = self.view
        if view.warning and view.news:  # the warning has taken its place in the bar
            return view.news
        return _HINTS.get(view.main) or "Tap: " + view.choices[0][1]


class Entry(Turn):
    def __init__(self, view: "View", marks: list[int]) -> None:
        super().__init__(view, None)
        self.marks, self.has_menu, self.pause_ms = marks, False, 0

    def erase(self, _: int) -> str:
        self.marks = self.marks[:-1]
        return "" if self.marks else "back"

    def lead(self) -> "list[Cell]":
        return []

    def _tell(self) -> None:
        assert self.view.entry
        kind, _, count = self.view.entry
        faces = self.marks + [0] * (count - len(self.marks))
        self.put((0, _DICE_TOP, 236, 80), pieces.dice, kind, faces)
        self.key((236, _DICE_TOP, _POT_WIDTH, 80), ".erase 0", "@erase", NIGHT)
        self.put(_VERDICT, pieces.verdict, self.view.headline, "", GOLD, WALL)
