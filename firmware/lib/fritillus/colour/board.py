"""Any game's board, from its layout and pieces alone, and the page on which moves are chosen."""

from fritillus.colour.canvas import (
    BLUE,
    GOLD,
    IVORY,
    LAUREL,
    NIGHT,
    ROSE,
    SAND,
    SMOKE,
    TINY,
    WALL,
    WIDTH,
    Canvas,
)
from fritillus.colour.page import KEYS_TOP, TOP, Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from fritillus.colour.canvas import Box, Work
    from fritillus.colour.page import Cell
    from fritillus.games import Layout
    from fritillus.ui.tableau import Tableau
    from fritillus.ui.view import View

    Square = tuple[int, Box, str, str, int]  # its strip, its box, label, note and ground
    Stack = tuple[int, int, bool]  # colour, how many, whether a leader

_HEIGHT = KEYS_TOP - TOP
_ASIDE_WIDTH = 44
_TALL = 30  # a square this high has room for its name above its pieces
_SIDES = (NIGHT, IVORY, ROSE, BLUE)
_PLACES_A_PASS = 10


class Board:
    """It is painted in strips: one for each row, and one for the places beside them."""

    def __init__(self, layout: "Layout") -> None:
        self._layout = layout
        self._strips: list[tuple[Box, list[Square]]] = []
        self._squares: dict[str, list[Square]] = {}  # a private place has one for each side
        self._tableau: Tableau | None = None
        self._held: list[dict[Box, list[Stack]]] = []  # that tableau's pieces, strip by strip

    def prepare(self, tableau: "Tableau") -> "Work":
        if not self._strips:
            yield from self._rule()
        if tableau is not self._tableau:
            self._tableau, self._held = tableau, [{} for _ in self._strips]
            colours = [self.colour(tableau, seat) for seat in range(len(tableau.sides))] + [GOLD]
            for name, seat, count, leader in tableau.pieces:
                if square := self.square(tableau, name, seat):
                    stack = (colours[seat], count, leader)
                    self._held[square[0]].setdefault(square[1], []).append(stack)
            yield

    def _rule(self) -> "Work":
        layout, links = self._layout, dict(self._layout.links)
        room = WIDTH - _ASIDE_WIDTH * bool(layout.aside)
        width, height = min(60, room // layout.columns), min(56, _HEIGHT // layout.rows)
        left, top = (room - width * layout.columns) // 2, (_HEIGHT - height * layout.rows) // 2
        edges = [TOP] + [TOP + top + row * height for row in range(1, layout.rows)] + [KEYS_TOP]
        strips: list[tuple[Box, list[Square]]] = [
            ((0, above, room, below - above), []) for above, below in zip(edges, edges[1:])
        ]
        order = {place[0]: at for at, place in enumerate(layout.places)}
        squares: dict[str, list[Square]] = {}
        for at, (name, column, row) in enumerate(layout.places):
            if at % _PLACES_A_PASS == 0:
                yield
            label = name if layout.route or height >= _TALL else ""
            note, ground = layout.notes.get(name, ""), WALL
            if name in links:
                onward = order.get(links[name], at) >= at
                note, ground = ">" + links[name], LAUREL if onward else SMOKE
                label = label if height >= _TALL else note[-3:]
            box = (left + column * width, TOP + top + row * height, width - 1, height - 1)
            squares.setdefault(name, []).append((row, box, label, note, ground))
            strips[row][1].append(squares[name][-1])
        if layout.aside:
            strips.append(((room, TOP, _ASIDE_WIDTH, _HEIGHT), []))
            height = _HEIGHT // len(layout.aside)
            for at, name in enumerate(layout.aside):
                box = (room + 2, TOP + at * height + 1, _ASIDE_WIDTH - 4, height - 2)
                squares[name] = [(layout.rows, box, layout.notes.get(name, name), "", SMOKE)]
                strips[-1][1].append(squares[name][0])
        self._strips, self._squares = strips, squares
        yield

    def colour(self, tableau: "Tableau", seat: int) -> int:
        return GOLD if seat < 0 else _SIDES[tableau.sides[seat] % len(_SIDES)]

    def square(self, tableau: "Tableau", name: str, seat: int) -> "Square | None":
        found = self._squares.get(name)
        return found[-(seat >= 0 and tableau.sides[seat] == 1)] if found else None

    def cells(
        self, tableau: "Tableau", chosen: "Sequence[str]", offered: "Sequence[str]"
    ) -> "list[Cell]":
        lit: list[dict[Box, int]] = [{} for _ in self._strips]
        for names, ground in ((offered, BLUE), (chosen, GOLD)):
            for name in names:
                if square := self.square(tableau, name, tableau.turn or 0):
                    lit[square[0]][square[1]] = ground
        return [
            (box, _strip, (squares, self._held[at], lit[at]))
            for at, (box, squares) in enumerate(self._strips)
        ]


def _strip(
    canvas: Canvas,
    strip: "Box",
    squares: "list[Square]",
    held: "dict[Box, list[Stack]]",
    lit: "dict[Box, int]",
) -> "Work":
    yield from canvas.fill(strip, NIGHT)
    for _, box, label, note, ground in squares:
        x, y, width, height = box
        ground, stacks = lit.get(box, ground), held.get(box)
        ink = NIGHT if ground == GOLD else SAND if ground == WALL else IVORY
        yield from canvas.fill(box, ground)
        if height + 1 >= _TALL:
            yield from canvas.text((x, y + 1, width, 12), TINY, label, ink, ground)
            y, height, label = y + 13, height - 13, note
        if stacks:
            yield from _stacks(canvas, (x, y, width, height), stacks, ground)
        elif label and canvas.width(TINY, label) <= width:
            yield from canvas.text((x, y, width, height), TINY, label, ink, ground)


def _stacks(canvas: Canvas, box: "Box", stacks: "list[Stack]", ground: int) -> "Work":
    """Side by side, and overlapping if they must."""
    x, y, width, height = box
    shape, size = ("large piece", 18) if min(width, height) >= 18 else ("small piece", 14)
    pitch = min(size + 1, (width - size) // max(1, len(stacks) - 1))
    x, y = x + (width - pitch * (len(stacks) - 1)) // 2, y + height // 2
    for colour, count, leader in stacks:
        ink = IVORY if colour in (NIGHT, BLUE) else NIGHT
        yield from canvas.shape(shape, x, y, colour, ground)
        if leader:
            yield from canvas.shape("bead", x, y, ROSE, colour)
        elif count > 1:
            room = (x - size // 2, y - 6, size, 12)
            yield from canvas.text(room, TINY, str(count), ink, colour)
        x += pitch


class Moves(Page):
    """A square is smaller than a fingertip. So a tap takes the nearest place that a move can use,
    the arrows step through the moves, and nothing is played until its key is tapped."""

    has_menu = True

    def __init__(self, view: "View", board: Board) -> None:
        super().__init__(view)
        assert view.tableau
        self._board, self._tableau = board, view.tableau
        self._from: dict[str, list[int]] = {}  # the moves that start at each place
        self._starts: list[tuple[int, int, int]] = []  # the middle of each, and its first move
        self.at = 0 if len(view.moves) == 1 else -1

    def prepare(self) -> "Work":
        yield from self._board.prepare(self._tableau)
        if not self._from:
            starts: dict[str, list[int]] = {}
            for at, move in enumerate(self.view.moves):
                starts.setdefault(move.split("-")[0], []).append(at)
                if at % 48 == 47:
                    yield
            firsts, middles = [(name, ats[0]) for name, ats in starts.items()], []
            for first in range(0, len(firsts), 2 * _PLACES_A_PASS):
                yield
                middles += self._middles(firsts[first : first + 2 * _PLACES_A_PASS])
            self._from, self._starts = starts, middles

    def caption(self) -> str:
        return self.prompting(self._tableau.prompt)

    def compose(self) -> None:
        moves = self.view.moves
        if self.at < 0:
            offered = list(self._from) if "-" in moves[0] else []
            self.cells += self._board.cells(self._tableau, (), offered)
            self.between_arrows("", "Tap a piece" if offered else "Tap a square", NIGHT)
        else:
            offered = [moves[at].split("-")[-1] for at in self._onward()]
            self.cells += self._board.cells(self._tableau, moves[self.at].split("-"), offered)
            self.between_arrows("move " + moves[self.at], "Play " + moves[self.at], GOLD)

    def turn(self, step: int) -> None:
        self.at = (self.at + step if self.at >= 0 else min(step, 0)) % len(self.view.moves)

    def point(self, place: int) -> None:
        y, x = divmod(place, WIDTH)
        moves, nearest = self.view.moves, 2 * WIDTH * WIDTH
        # Where the chosen piece can go comes first, and so wins a tie with another piece.
        places = [(moves[at].split("-")[-1], at) for at in self._onward()]
        for middle_x, middle_y, at in self._middles(places) + self._starts:
            distance = (middle_x - x) ** 2 + (middle_y - y) ** 2
            if distance < nearest:
                nearest, self.at = distance, at

    def _middles(self, places: list[tuple[str, int]]) -> list[tuple[int, int, int]]:
        boxes = [(self.box(name), at) for name, at in places]
        return [(box[0] + box[2] // 2, box[1] + box[3] // 2, at) for box, at in boxes if box]

    def box(self, place: str) -> "Box | None":
        square = self._board.square(self._tableau, place, self._tableau.turn or 0)
        return square[1] if square else None

    def action_at(self, x: int, y: int) -> str:
        on_board = f".point {y * WIDTH + x}" if TOP <= y < KEYS_TOP else ""
        return super().action_at(x, y) or on_board

    def _onward(self) -> list[int]:
        return self._from[self.view.moves[self.at].split("-")[0]] if self.at >= 0 else []
