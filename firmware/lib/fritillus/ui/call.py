"""The desk's call to the semi-finals or the final: who is called, and where."""

from fritillus.ui.scene import AGAIN, NEVER, Scene
from fritillus.ui.view import NOTICE, View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from fritillus.ui.scene import Outcome

_LEAF_MS = 5000
_ROWS, _LETTERS_A_ROW = 5, 20  # that a unit's screen always has room for
_NAMES_A_LINE = 4


class Called(Scene):
    def __init__(self, call: "list[Any]", by_page: bool) -> None:
        """See `Setup.call`. A page has room for it all, and a unit's screen turns leaves."""
        self._stage, note, guests = call
        groups: list[tuple[int, list[str]]] = []
        for table, _, label in guests:
            full = groups and len(groups[-1][1]) == _NAMES_A_LINE and not by_page
            if full or not groups or groups[-1][0] != table:
                groups.append((table, []))
            groups[-1][1].append(label)
        lines = [", ".join(labels) + f": to table {table}" for table, labels in groups]
        self._leaves: list[list[str]] = [[]]
        rows = 0
        for line in [note] * bool(note) + lines:
            needed = 0 if by_page else -(-len(line) // _LETTERS_A_ROW)
            if rows + needed > _ROWS:
                self._leaves.append([])
                rows = 0
            self._leaves[-1].append(line)
            rows += needed
        super().__init__(self._view(), _LEAF_MS if self._leaves[1:] else NEVER, restful=True)

    def wake(self) -> "Outcome":
        self._leaves.append(self._leaves.pop(0))
        self.view = self._view()
        return AGAIN

    def _view(self) -> View:
        return View(NOTICE, self._stage, self._leaves[0], [("heed", "Go on")])
