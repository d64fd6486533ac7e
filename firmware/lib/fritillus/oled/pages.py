"""Every view but a turn's, each drawn as its knob stands."""

from fritillus.oled import faces
from fritillus.oled.leaves import HOLD_MS, call_beside
from fritillus.oled.screen import PAGES, WIDTH, Frame, wrap
from fritillus.play.seating import roman
from fritillus.ui import view as kinds
from fritillus.ui.knob import BLANK, SCORE, Dice, Knob, Moves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fritillus.oled.position import Position
    from fritillus.ui.view import View

_POINTER = b"\x20\x30\x38\x3c\x3e\x3c\x38\x30\x20"
_YES_OR_NO = ["Yes: press the button", "No: push the knob"]
_UNSAID = ("back", "stay", "heed")
_ROUNDEL_PITCH = 16
_RESULTS_A_LEAF = 7
_THUMB_WIDTH, _THUMB_PAGES = 64, 6
_DITHER = (-24, 8, 24, -8)  # added to the threshold in each square of four pixels


def draw(frame: Frame, knob: Knob, position: "Position | None") -> None:
    if isinstance(knob, Moves):
        _moves(frame, knob, position)
    elif isinstance(knob, Dice):
        _entry(frame, knob)
    else:
        _PAGES[knob.view.kind](frame, knob.view, knob.at)


def _moves(frame: Frame, knob: Moves, position: "Position | None") -> None:
    view, label, tableau = knob.view, knob.label, knob.view.tableau
    assert tableau
    if position:
        moves = knob.groups.get(label) if knob.part is None else None
        places = moves if moves and "-" not in moves[0] else label.split("-")
        position.draw(frame, tableau, places)
        forced = "forced: press" if len(view.moves) == 1 and label in view.moves else ""
        frame.later.append(
            lambda: call_beside(frame, view, forced or tableau.prompt, f"< {label} >")
        )
    else:
        frame.later.append(lambda: frame.tall(0, ">" + view.call))
        frame.later.append(lambda: frame.heading(4, f"< {label} >"))
        frame.text(3, tableau.prompt)
        frame.text(7, view.warning or "Turn the knob, then press")


def _entry(frame: Frame, knob: Dice) -> None:
    assert knob.view.entry
    middles = faces.row(frame, knob.view.entry[0], knob.marks)
    if knob.die < len(middles):
        frame.put(3, middles[knob.die] - len(_POINTER) // 2, [_POINTER])
    frame.text(4, knob.view.headline)
    if knob.label == BLANK:
        frame.lines(6, ["Turn the knob to", f"what die {knob.die + 1} shows"])
    elif knob.label.isdigit():
        frame.text(7, "Press to go on")
    else:
        frame.heading(5, f"< {knob.label} >")
        frame.text(7, "Press if this is right" if knob.label == SCORE else "")


def _notice(frame: Frame, view: "View", _: int) -> None:
    """A large title, or dice, over a few lines, between borders if there is room for them."""
    lines = [line for paragraph in view.lines for line in wrap(paragraph)]
    if view.kind == kinds.NOTICE:
        offered = zip(("Button: ", "Knob: "), view.choices)
        lines += [how + label for how, (choice, label) in offered if choice not in _UNSAID]
    elif view.choices[0][1]:
        lines += _YES_OR_NO
    top = 0 if len(lines) > 4 or view.dice else 1
    if top:
        frame.border(0)
    if len(lines) < 4:
        frame.border(7)
    if view.dice:
        faces.row(frame, view.dice[0], view.dice[1])
    else:
        frame.heading(top, view.headline)
    frame.lines(top + (3 if view.dice or len(lines) in (1, 2, 4, 5) else 2), lines)


def _probe(frame: Frame, view: "View", at: int) -> None:
    if view.headline == "screen":
        frame.lines(0, list(view.lines) + _YES_OR_NO)
        frame.put(3, 0, [b"\xff" * WIDTH] * (PAGES - 3))
    else:
        _notice(frame, view, at)


def _list(frame: Frame, view: "View", at: int) -> None:
    labels = [label for _, label in view.choices]
    frame.pair(0, view.headline, f"{at + 1}/{len(labels)}")
    frame.border(1)
    frame.text(3, labels[at - 1] if at else "")
    frame.heading(4, ">" + labels[at])
    frame.lines(6, labels[at + 1 : at + 3])


def _dial(frame: Frame, view: "View", number: int) -> None:
    frame.heading(0, view.headline)
    frame.border(2)
    frame.heading(4, f"< {number} >")
    frame.text(7, "Turn the knob, then press")


def _confirm(frame: Frame, view: "View", held_ms: int) -> None:
    frame.heading(0, view.headline)
    frame.lines(2, wrap(view.lines[0])[:3])
    frame.bar(5, held_ms, HOLD_MS)
    frame.lines(6, ["Hold the knob down", "or turn it to go back"])


def _folio(frame: Frame, at: int, count: int) -> int:
    frame.pair(7, f"< {at % count + 1}/{count} >", "press: back")
    return at % count


def _rules(frame: Frame, view: "View", at: int) -> None:
    frame.text(0, view.headline)
    frame.border(1)
    frame.lines(2, wrap(view.lines[_folio(frame, at, len(view.lines))])[:5])


def _results(frame: Frame, view: "View", at: int) -> None:
    first = _folio(frame, at, -(-len(view.lines) // _RESULTS_A_LEAF)) * _RESULTS_A_LEAF
    for page, line in enumerate(view.lines[first : first + _RESULTS_A_LEAF]):
        part, result = line.split("\t")
        frame.pair(page, part, result)


def _purse(frame: Frame, view: "View", at: int) -> None:
    """One guest's counters, as a number and as the roundels they would have held."""
    assert view.tableau
    seat = _folio(frame, at, len(view.tableau.players))
    held = view.tableau.purses[seat]
    frame.heading(0, view.tableau.players[seat])
    frame.text(2, f"owes {-held}" if held < 0 else f"{held} = {roman(held)}" if held else "nothing")
    heaps = (("X", abs(held) // 10), ("V", abs(held) % 10 // 5), ("I", abs(held) % 5))
    across = WIDTH // _ROUNDEL_PITCH
    if sum([count for _, count in heaps]) > 2 * across:
        frame.text(6, f"{heaps[0][1]} of the X")
        heaps = (("X", 1),) + heaps[1:]
    letters = "".join([letter * count for letter, count in heaps])
    for page, row in ((3, letters[:across]), (5, letters[across:])):
        left = (WIDTH - _ROUNDEL_PITCH * len(row)) // 2
        for place, letter in enumerate(row):
            frame.put(page, left + place * _ROUNDEL_PITCH, faces.roundel(letter))


def _aim(frame: Frame, view: "View", _: int) -> None:
    if view.picture:
        frame.put(0, 0, _thumbnail(*view.picture))
    for page, line in enumerate(view.lines, 1):
        frame.aside(page, line, WIDTH - _THUMB_WIDTH - 4)
    frame.lines(6, [view.headline, "Press when done"])


def _thumbnail(pixels: bytes, width: int, height: int, brightness: int) -> list[bytes]:
    strips = []
    for page in range(_THUMB_PAGES):
        strip = bytearray(_THUMB_WIDTH)
        for bit in range(8):
            line = (page * 8 + bit) * height // (_THUMB_PAGES * 8) * width
            for x in range(_THUMB_WIDTH):
                threshold = brightness + 32 + _DITHER[bit % 2 * 2 + x % 2]
                if pixels[line + x * width // _THUMB_WIDTH] > threshold:
                    strip[x] |= 1 << bit
        strip[0] = strip[-1] = 0xFF  # a rule down each side shows where the camera's view ends
        strips.append(bytes(strip))
    return strips


_PAGES = {kinds.NOTICE: _notice, kinds.PROBE: _probe, kinds.LIST: _list, kinds.DIAL: _dial}
_PAGES.update({kinds.CONFIRM: _confirm, kinds.RULES: _rules, kinds.RESULTS: _results})
_PAGES.update({kinds.PURSES: _purse, kinds.AIM: _aim})
