"""The views of a game in play: a turn, its moves, and real dice to enter."""

from fritillus import catalogue
from fritillus.ui.view import ENTRY, MOVES, NOTICE, TURN, View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fritillus.play.setup import Setup
    from fritillus.ui.tableau import Tableau
    from fritillus.ui.view import Entry

REMATCH = "Rematch"
_LABELS = {
    "throw": "Throw",
    "key": "Enter the dice",
    "photo": "Photograph the dice",
    "moves": "Choose a move",
    "menu": "Bring a guest back",
}


def between(tableau: "Tableau", due: str, entry: "Entry | None", fresh: bool) -> View:
    """`due` is the verb that plays on."""
    view = _told(TURN, tableau, fresh)
    view.entry, view.choices = entry, [(due, _LABELS[due])]
    return view


def over(tableau: "Tableau", setup: "Setup", played: str, fresh: bool) -> View:
    view = _told(TURN, tableau, fresh)
    if tableau.heat and not setup.closed:
        view.choices = [("rematch", "Play for fun")]
    elif not setup.closed:
        label = REMATCH if setup.game == played else "Play " + catalogue.load(setup.game).title
        view.choices = [("rematch", label)]
    return view


def moving(tableau: "Tableau", moves: list[str], fresh: bool) -> View:
    view = _told(MOVES, tableau, fresh)
    view.moves = moves
    return view


def entering(tableau: "Tableau", entry: "Entry", seen: list[int]) -> View:
    """If a photo has `seen` every die, they need only be confirmed."""
    kind, marks, count = entry
    seen = [mark for mark in seen if mark in marks][:count]
    ordinary = tableau.kit.dice and kind != tableau.kit.dice.kind
    headline = "Throw any 2 or 5 again" if ordinary else _call(tableau) + " threw"
    view = View(ENTRY, headline, (), [("back", "Back")])
    view.call, view.entry = _call(tableau), entry
    view.dice = kind, seen + [0] * (count - len(seen))
    return view


def declined(entry: "Entry", seen: list[int], reason: str) -> View:
    choices = [("photo", "Another photo"), ("key", _LABELS["key"])]
    view = View(NOTICE, "Not scored", [_sentence(reason[:80])], choices)
    view.entry, view.dice = entry, (entry[0], seen[: entry[2]]) if seen else None
    return view


def _told(kind: str, tableau: "Tableau", fresh: bool) -> View:
    last = tableau.last
    if last is None:
        view = View(kind, tableau.title)
    else:
        view = View(kind, last.verdict.name, _sentence(last.verdict.story).split("; "))
        view.dice, view.deeds, view.fresh = tableau.thrown, _deeds(tableau), fresh
        view.marked, view.forfeit = tableau.marked, tableau.forfeit
    view.call = _call(tableau)
    if tableau.heat:
        view.news = _news(tableau)
    return view


def _news(tableau: "Tableau") -> str:
    if not tableau.laps_left:
        return tableau.heat + " is over"
    if tableau.stakes and not tableau.begun:
        return f"{tableau.heat}: deal {tableau.deal} each"
    if tableau.stakes and tableau.last and tableau.purses[tableau.last.seat] <= 0:
        return "None left? Owe, play on"
    return tableau.heat + ": " + laps_left(tableau)


def laps_left(tableau: "Tableau") -> str:
    if tableau.for_the_pot:
        return "for the pot"
    return "last lap" if tableau.laps_left == 1 else f"{tableau.laps_left} laps left"


def _deeds(tableau: "Tableau") -> list[tuple[int, str]]:
    """What each guest must now pay or take, beginning with whoever played."""
    last = tableau.last
    deeds: list[tuple[int, str]] = []
    assert last
    for seat, gain in enumerate(last.gains):
        if gain:
            verb = "pays" if gain < 0 else "takes" if tableau.stakes else "scores"
            deeds.insert(0 if seat == last.seat else len(deeds), (seat, f"{verb} {abs(gain)}"))
    return deeds + [(seat, "is out") for seat in last.verdict.out]


def _call(tableau: "Tableau") -> str:
    if tableau.turn is not None:
        return "Waiting" if tableau.waiting else tableau.players[tableau.turn]
    names = [tableau.players[seat] for seat in tableau.winners]
    if len(names) == 1:
        return names[0] + " wins"
    if len(names) == 2:
        return " and ".join(names) + " win"
    return f"{len(names)} share the win" if names else "A draw"


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
