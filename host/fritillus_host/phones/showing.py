"""A view as the table's page is sent it: JSON, with each guest by their full name."""

import copy
import re
from collections.abc import Mapping, Sequence
from typing import Any

from fritillus.games import AWAY, LEFT, OUT
from fritillus.play.referee import Referee
from fritillus.table_core import TableCore
from fritillus.ui import view as kinds
from fritillus.ui.tableau import Tableau
from fritillus_host import drawing
from fritillus_host.messages.terminal import plain
from fritillus_host.messages.wording import some
from fritillus_host.phones import wording
from fritillus_host.rules.house import Rules
from fritillus_host.rules.house_words import HouseWords
from fritillus_host.rules.stories import story_of

_STANDINGS = {AWAY: "away", OUT: "out", LEFT: "left"}
# The page has these of its own, or has no use for them.
_NOT_LISTED = ("undo", "purses", "rules", "unit", "aim", "stay")
_NO_DISK = "The laptop cannot store throws. Check its disk; this table then goes on by itself."


class FullNames:
    """A table knows its guests by short labels, which no two of them share."""

    def __init__(self, referee: Referee, by_id: Mapping[int, str]) -> None:
        guests = [player[1:] for player in referee.players] + referee.setup.guests
        guests += [called[1:] for called in referee.setup.call[2]] if referee.setup.call else []
        self._names: dict[str, str] = {}
        for guest_id, label in filter(None, guests):
            name = plain(by_id.get(guest_id, label))
            self._names |= {label[:1].upper() + label[1:]: name, label: name}
        labels = "|".join(map(re.escape, sorted(self._names, key=len, reverse=True)))
        self._label = re.compile(rf"(?<!\w)(?:{labels})(?!\w)")

    def __call__(self, text: str) -> str:
        return self._label.sub(lambda label: self._names.get(label[0], label[0]), text)


def parts(core: TableCore, by_id: Mapping[int, str], saved: Sequence[Rules]) -> dict[str, Any]:
    """The core's referee must not be ahead of its view."""
    view, referee = core.flow.view, core.referee
    full, numbers = FullNames(referee, by_id), view.numbers
    words = HouseWords(referee.game.options if referee.game else {}, saved)
    lines = words("; ".join(view.lines)).split("; ") if view.dice and words.typed else view.lines
    about_a_guest = view.kind == kinds.ENTRY or view.main.startswith("bar ")
    shown = {
        "kind": view.kind,
        "headline": full(view.headline) if about_a_guest else words(view.headline),
        "lines": [full(wording.last_move_told(line, referee)) for line in lines],
        "choices": [
            (choice, full(label) if choice.startswith("guest ") else label)
            for choice, label in view.choices
            if choice not in _NOT_LISTED
        ],
        "call": full(view.call),
        "deeds": view.deeds,
        "marked": view.marked,
        "effect": view.tableau.last.verdict.effect if view.tableau and view.tableau.last else "",
        "numbers": [numbers[0], numbers[-1], numbers.step] if numbers else None,
        "game": view.tableau and _game(view.tableau, full, words),
        "position": referee.moved,
    }
    for name in ("dice", "entry", "moves", "at", "fresh", "warning", "news", "ways", "guard_ms"):
        shown[name] = getattr(view, name)
    if "undo" in view.ways and core.recorder:
        who, what = wording.undoable(core.recorder)
        shown["undo"] = f"{full(who)}'s {what}"
    if len(view.moves) == 1 and view.tableau and view.tableau.kit.layout:
        shown["only_move"] = " ".join(wording.move_in_words(view.moves[0])).capitalize()
    if idle := [full(name) for name in wording.sitting_out(referee)]:
        shown["aside"] = f"{some(idle, 4)} {'sits' if len(idle) == 1 else 'sit'} this game out"
    if view.main == "test" and not referee.seq:  # a unit would speak of its flash and a spare
        shown |= {"lines": [_NO_DISK], "choices": []}
    board, rules, story = "", [], ""
    if game := copy.copy(referee.game):
        game.players = [full(player) for player in game.players]
        board, rules = drawing.board_svg(game), [words(line) for line in game.rules()]
        story = story_of(referee.start["game"])
    return {"view": shown, "board": board, "rules": rules, "story": story}


def _game(tableau: Tableau, full: FullNames, words: HouseWords) -> dict[str, Any]:
    return {
        "title": words(tableau.title),
        "pot": tableau.pot if tableau.stakes else None,
        "turn": None if tableau.waiting else tableau.turn,
        "waiting": tableau.waiting and tableau.turn is not None,
        "prompt": tableau.prompt if tableau.turn is not None else "",
        "begun": tableau.begun,
        "scored": tableau.stakes or not tableau.kit.layout,
        "seats": [
            {
                "name": full(name),
                "purse": tableau.purses[seat],
                "standing": _STANDINGS.get(tableau.standing[seat], ""),
                "won": seat in tableau.winners,
            }
            for seat, name in enumerate(tableau.players)
        ],
    }
