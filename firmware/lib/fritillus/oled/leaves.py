"""The leaves that take turns on the screen between one action and the next.

What a guest needs from their chair is in the tall letters: whose turn it is, and what to pay or
take. Everything else is detail, for whoever leans in.
"""

from fritillus.games import AWAY, LEFT, OUT, VENUS
from fritillus.oled import faces, screen
from fritillus.oled.screen import WIDTH, Frame, wrap
from fritillus.ui.turn import REMATCH, laps_left

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fritillus.oled.position import Position
    from fritillus.ui.knob import Knob
    from fritillus.ui.tableau import Tableau
    from fritillus.ui.view import View

HOLD_MS = 2000

_PURSES_A_LEAF, _DEEDS_A_LEAF, _LINES_A_LEAF = 8, 2, 5
_LETTERS_A_LINE = 26  # about the most
_FIGURES_WIDTH = 34
_HALF = WIDTH // 2
_STANDINGS = {AWAY: "away", OUT: "out", LEFT: "left"}
_HINTS = {
    "throw": "Press the big button",
    "key": "Throw, then turn the knob",
    "photo": "Throw, then press",
    "moves": "Turn the knob to choose",
    "menu": "Back? Push the knob",
    "": "The ball is over. Valete!",
}


def draw(frame: Frame, knob: "Knob", position: "Position | None") -> None:
    view, tableau = knob.view, knob.view.tableau
    assert tableau
    if view.fresh and not knob.at:
        _verdict(frame, view, tableau)
    else:  # nobody waits for these, and a press should find only a short pass in its way
        frame.later.append(lambda: _leaf(frame, view, tableau, position, knob.at))


def _leaf(
    frame: Frame, view: "View", tableau: "Tableau", position: "Position | None", at: int
) -> None:
    leaves: list[tuple[str, int]] = []
    if tableau.last:
        leaves.append(("verdict", 0))
        others = range(int(_own_deed(view, tableau)), len(view.deeds), _DEEDS_A_LEAF)
        leaves += [("deeds", first) for first in others]
        if len(view.lines) > 1 or "," in view.lines[0] or len(view.lines[0]) > _LETTERS_A_LINE:
            leaves += [("story", line) for line in range(0, len(_story(view)), _LINES_A_LEAF)]
    at += 0 if view.fresh else len(leaves)
    if not (tableau.begun or tableau.turn is None or tableau.waiting):
        leaves.append(("opening", 0))
    if position and not tableau.waiting:
        leaves.append(("board", 0))
    if tableau.stakes or tableau.waiting or not position:
        leaves += [("purses", seat) for seat in range(0, len(tableau.players), _PURSES_A_LEAF)]
    leaf, first = leaves[at % len(leaves)]
    if leaf == "board" and position:
        position.draw(frame, tableau)
        hint = "press" if tableau.turn is not None else "rematch?"
        frame.later.append(lambda: call_beside(frame, view, view.warning or tableau.prompt, hint))
    elif leaf == "verdict":
        frame.later.append(lambda: _verdict(frame, view, tableau))
    else:
        frame.later.append(lambda: _LEAVES[leaf](frame, view, tableau, first))


def call_beside(frame: Frame, view: "View", upper: str, lower: str) -> None:
    """Whose turn it is on the last two pages, with two short lines to its right."""
    room = max(_FIGURES_WIDTH, WIDTH - 3 - screen.tall_width(view.call))
    taken = frame.aside(7, lower, max(room, _HALF))
    taken = max(taken, frame.aside(6, upper, max(room, taken)))
    frame.tall(6, _pointed(view), screen.LEFT, WIDTH - taken - 2)


def _pointed(view: "View") -> str:
    tableau = view.tableau
    return (
        ">" + view.call
        if tableau and tableau.turn is not None and not tableau.waiting
        else view.call
    )


def _own_deed(view: "View", tableau: "Tableau") -> bool:
    return bool(view.deeds and tableau.last and view.deeds[0][0] == tableau.last.seat)


def _verdict(frame: Frame, view: "View", tableau: "Tableau") -> None:
    assert tableau.last
    frame.seq = tableau.last.seq
    large, detail = view.headline, view.lines[0]
    if _own_deed(view, tableau):
        name, deed = tableau.players[tableau.last.seat], view.deeds[0][1]
        large, detail = f"{name} {deed}", view.headline
        if screen.tall_width(large) > WIDTH:
            large, detail = deed, f"{name}: {detail}"
    frame.tall(0, large)
    frame.later.append(lambda: _detail(frame, view, detail))
    frame.later.append(lambda: _next_up(frame, view, tableau))


def _detail(frame: Frame, view: "View", detail: str) -> None:
    if view.forfeit:  # it takes the dice's room, so they are given in figures
        thrown = " ".join([str(face) for face in view.dice[1]]) if view.dice else ""
        frame.lines(2, [f"{thrown} {view.headline}"] + wrap(view.forfeit)[:3])
    elif view.dice:
        faces.row(frame, view.dice[0], view.dice[1], 2, view.marked)
        last = view.tableau and view.tableau.last
        (frame.border if last and last.verdict.effect == VENUS else frame.text)(5, detail)
    else:
        frame.lines(3, wrap(detail)[:3])


def _next_up(frame: Frame, view: "View", tableau: "Tableau") -> None:
    crowded = screen.tall_width(">" + view.call) > WIDTH - _FIGURES_WIDTH - 2
    if view.warning:
        words = view.warning.split(" ")
        call_beside(frame, view, " ".join(words[:-2]), " ".join(words[-2:]))
    elif tableau.laps_left and not tableau.waiting:
        left = laps_left(tableau).replace(" left", "")
        call_beside(frame, view, left, f"Pot {tableau.pot}" if tableau.pot else "")
    elif tableau.turn is None or tableau.waiting or crowded:
        frame.tall(6, _pointed(view))
    elif tableau.prompt or not tableau.stakes:
        call_beside(frame, view, "", tableau.prompt)
    else:
        pot = f"Pot {tableau.pot}" if tableau.pot else ""
        call_beside(frame, view, f"has {tableau.purses[tableau.turn]}", pot)


def _deeds(frame: Frame, view: "View", tableau: "Tableau", first: int) -> None:
    for page, (seat, deed) in zip((0, 3), view.deeds[first:]):
        name = screen.cut_to_fit(tableau.players[seat], WIDTH - screen.tall_width(" " + deed))
        frame.tall(page, f"{name} {deed}")
    frame.later.append(lambda: frame.tall(6, _pointed(view)))


def _story(view: "View") -> list[str]:
    return wrap(view.headline) + [line for clause in view.lines for line in wrap(clause)]


def _whole_story(frame: Frame, view: "View", _: "Tableau", first: int) -> None:
    frame.lines(0, _story(view)[first : first + _LINES_A_LEAF])
    frame.later.append(lambda: frame.tall(6, _pointed(view)))


def _opening(frame: Frame, view: "View", tableau: "Tableau", _: int) -> None:
    frame.heading(0, tableau.title)
    frame.later += [
        lambda: frame.lines(2, [view.warning or view.news or tableau.prompt, "The lot falls to"]),
        lambda: frame.tall(4, _pointed(view)),
        lambda: frame.text(7, _hint(view)),
    ]


def _purses(frame: Frame, view: "View", tableau: "Tableau", first: int) -> None:
    frame.tall(0, _pointed(view))
    frame.later += [
        lambda: _round_purses(frame, view, tableau),
        lambda: _purse_column(frame, tableau, first, 0),
        lambda: _purse_column(frame, tableau, first, 1),
    ]


def _round_purses(frame: Frame, view: "View", tableau: "Tableau") -> None:
    frame.text(7, _hint(view))
    foot = view.warning or view.news or (tableau.prompt if tableau.turn is not None else "")
    pot = f"Pot {tableau.pot}" if tableau.pot else ""
    if foot and pot:
        frame.pair(6, foot, pot)
    else:
        frame.border(6, foot or pot)


def _purse_column(frame: Frame, tableau: "Tableau", first: int, column: int) -> None:
    seats = range(first, min(first + _PURSES_A_LEAF, len(tableau.players)))
    rows = (len(seats) + 1) // 2
    for row, seat in enumerate(seats[column * rows : (column + 1) * rows], 2 if rows > 3 else 3):
        held = _STANDINGS.get(tableau.standing[seat]) or str(tableau.purses[seat])
        frame.pair(row, tableau.players[seat], held, column * (_HALF + 4), _HALF - 4)


def _hint(view: "View") -> str:
    if view.main != "rematch":
        return _HINTS[view.main]
    label = view.choices[0][1]
    return "Press for a rematch" if label == REMATCH else "Press: " + label


_LEAVES = {"deeds": _deeds, "story": _whole_story, "opening": _opening, "purses": _purses}
