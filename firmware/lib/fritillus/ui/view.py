"""A view: all that a table shows and offers at one moment, as plain data that any face can draw.

A choice is a verb and perhaps a value: "throw", "guest 2", "move 3-7", "dice 1 4 4", "number 12".
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from fritillus.ui.tableau import Tableau

    Entry = tuple[str, tuple[int, ...], int]  # real dice: their kind, their marks, how many

TURN = "turn"  # between actions: the last verdict, and who is next
ENTRY = "entry"  # real dice are to be entered, or confirmed
MOVES = "moves"
NOTICE = "notice"
LIST = "list"
DIAL = "dial"  # one of `numbers` is wanted
CONFIRM = "confirm"  # "yes" cannot be taken back, so a face must make it hard to choose by chance
PURSES = "purses"
RULES = "rules"
PROBE = "probe"  # the self-test asks for the bare controls
RESULTS = "results"  # each line is a part, a tab, and how it fared
AIM = "aim"


class View:
    dice: "tuple[str, list[int]] | None" = None  # their kind and faces; 0 is a face not yet known
    marked: "Sequence[int]" = ()  # those of their faces that cost or won
    forfeit = ""  # which they bring
    entry: "Entry | None" = None  # the real dice that are due
    moves: "Sequence[str]" = ()
    numbers = range(0)
    at = 0  # the choice, number or seat to begin at
    call = ""  # whose turn it is, or who has won
    deeds: "Sequence[tuple[int, str]]" = ()  # what the last action came to: (seat, "pays 3")
    fresh = False  # that action is news, and comes before all else
    light = ""  # a picture for the ring, for as long as this view lasts
    picture: "tuple[bytes, int, int, int] | None" = None  # grey pixels, width, height, mean level

    # The flow fills these in.
    serial = 0
    tableau: "Tableau | None" = None
    warning = ""
    news = ""  # how the heat stands: "Heat II: 3 laps left"
    ways: "Sequence[str]" = ()  # "undo" and "menu", where they are open
    guard_ms = 0  # so long should pass before a press may replace it

    def __init__(
        self,
        kind: str,
        headline: str,
        lines: "Sequence[str]" = (),
        choices: "Sequence[tuple[str, str]]" = (),
    ) -> None:
        self.kind = kind
        self.headline = headline
        self.lines = lines
        self.choices = choices  # (choice, label), the chief one first

    @property
    def main(self) -> str:
        return self.choices[0][0] if self.choices else ""

    def offers(self, choice: str) -> bool:
        verb, _, value = choice.partition(" ")
        if verb == "move":
            return value in self.moves
        if verb == "number":
            return (
                0 < len(value) < 9 and not value.strip("0123456789") and int(value) in self.numbers
            )
        if verb == "dice" and self.entry:
            given, marks = value.split(" "), [str(mark) for mark in self.entry[1]]
            return len(given) == self.entry[2] and all(mark in marks for mark in given)
        return choice in self.ways or any(choice == offered for offered, _ in self.choices)
