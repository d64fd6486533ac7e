"""Draws a view with characters, and where the unit's knob stands in it."""

from collections.abc import Iterator, Sequence

from rich.align import Align
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.text import Text

from fritillus.games import AWAY, DOG, LEFT, LOSS, OUT
from fritillus.ui import knob as knobs
from fritillus.ui.tableau import Tableau
from fritillus.ui.view import ENTRY, MOVES, TURN

WIDTH = 78

Colour = tuple[int, int, int]

_GOLD = "bold #e6bc5a"
_STANDINGS = {AWAY: "away", OUT: "out", LEFT: "left"}
_PIPS = ("", "4", "26", "246", "0268", "02468", "023568")  # of nine places, row by row
_SIDES = "●○◆■·"  # the last is nobody's


def view_picture(knob: knobs.Knob, leds: Sequence[Colour]) -> Panel:
    view = knob.view
    title = " · ".join(
        filter(None, [view.tableau.title if view.tableau else "", view.news, view.warning])
    )
    rows = Group(*map(Align.center, _rows(knob)))
    ring = Text(" ").join(map(_light, leds))
    return Panel(rows, title=Text(title), subtitle=ring, width=WIDTH, border_style="#a87d2c")


def _rows(knob: knobs.Knob) -> Iterator[RenderableType]:
    view, tableau = knob.view, knob.view.tableau
    in_play = view.kind in (TURN, MOVES, ENTRY)
    yield Text(view.headline, _GOLD)
    if view.dice:
        last = tableau and tableau.last
        tone = "#ff8f78" if last and last.verdict.effect in (DOG, LOSS) else "#ffd75e"
        faces = knob.marks if isinstance(knob, knobs.Dice) else view.dice[1]
        yield _dice(view.dice[0], faces, dict.fromkeys(view.marked, tone))
    if view.lines:
        yield Text(("; " if in_play else "\n").join(view.lines).replace("\t", ": "), "bold")
    if tableau and in_play:
        if tableau.kit.layout:
            yield _board(tableau)
        yield _purses(tableau)
        due = f" to {tableau.prompt or 'throw'}" if tableau.turn is not None else ""
        yield Text.assemble((view.call, _GOLD), "" if tableau.waiting else due)
    yield _offer(knob)


def _dice(kind: str, faces: list[int], tones: dict[int, str]) -> Text:
    rows = []
    for row in range(3):
        cells = []
        for face in faces:
            pips = ["●" if str(3 * row + at) in _PIPS[face] else " " for at in range(3)]
            word = ("", "head", "ship")[face] if kind == "coin" else str(face or "")
            cell = " ".join(pips) if kind in ("d6", "long") else word * (row == 1)
            cells.append((f"{cell:^7}", "bold black on " + tones.get(face, "#fffaeb")))
        rows.append(Text("  ").join(Text(*cell) for cell in cells))
    return Text("\n").join(rows)


def _board(tableau: Tableau) -> Text:
    """A place shows what stands on it, or else its name."""
    layout, held = tableau.kit.layout, dict[str, str]()
    assert layout
    for place, seat, count, leader in tableau.pieces:
        mark = _SIDES[tableau.sides[seat] if seat >= 0 else -1] + "*" * leader
        held[place] = held.get(place, "") + mark + str(count) * (count > 1)
    width = min(6, (WIDTH - 4) // layout.columns)
    grid = [[Text(" " * width)] * layout.columns for _ in range(layout.rows)]
    for place, column, row in layout.places:
        cell = f"{held.get(place, place):^{width}}"
        grid[row][column] = Text(cell, "bold" if place in held else "dim")
    aside = "   ".join(f"{place} {held[place]}" for place in layout.aside if place in held)
    return Text("\n").join([*(Text().join(row) for row in grid), *[Text(aside)] * bool(aside)])


def _purses(tableau: Tableau) -> Columns:
    purses = [Text(f"Pot {tableau.pot}", _GOLD)] * tableau.stakes
    for seat, name in enumerate(tableau.players):
        racing = tableau.kit.layout and not tableau.stakes
        held = _SIDES[tableau.sides[seat]] if racing else str(tableau.purses[seat])
        style = "reverse" if seat == tableau.turn else ""
        purses.append(Text(f"{name} {_STANDINGS.get(tableau.standing[seat], held)}", style))
    return Columns(purses, padding=(0, 3))


def _offer(knob: knobs.Knob) -> RenderableType:
    if isinstance(knob, knobs.Dial):
        return Text(f"◂ {knob.at} ▸", "reverse")
    if isinstance(knob, knobs.Hold):
        return Text("h: yes   ← →: go back")
    if isinstance(knob, knobs.List):
        labels = [label for _, label in knob.items]
        return Columns(
            Text(f" {one} ", "reverse" * (at == knob.at)) for at, one in enumerate(labels)
        )
    keys = zip(("space", "enter"), knob.view.choices, strict=False)
    return Text("   ".join(f"{key}: {label}" for key, (_, label) in keys if label))


def _light(colour: Colour) -> Text:
    """The shape tells the brightness too, for terminals without colour."""
    if not any(colour):
        return Text("·", "dim")
    # An LED's levels are linear light; a monitor's are not.
    red, green, blue = (round(255 * (level / 255) ** 0.4) for level in colour)
    return Text("●" if max(colour) > 30 else "•", f"rgb({red},{green},{blue})")
