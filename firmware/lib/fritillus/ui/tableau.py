"""The game as guests may see it. It is a copy, taken only once what it shows has been stored."""

from fritillus import sources
from fritillus.play.glance import Glance, marked
from fritillus.play.seating import roman

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fritillus.games import Dice, Game
    from fritillus.play.referee import Referee
    from fritillus.play.setup import Setup

# An ordinary die stands in for a four-sided one if every 2 and 5 is thrown again.
_ORDINARY_MARKS = (1, 3, 4, 6)


def in_hand(dice: "Dice", setup: "Setup") -> "tuple[str, tuple[int, ...], int]":
    """The real dice that guests throw for `dice`: their kind, the marks for its faces, how many."""
    if len(dice.faces) == 4 and setup.ordinary:
        return "d6", _ORDINARY_MARKS, dice.count
    return dice.kind, dice.faces, dice.count


class Kit:
    """A game's dice and board, which a rematch shares and a face may take a while to draw."""

    def __init__(self, game: "Game") -> None:
        self._game, self.options = game, game.options
        self.layout = game.layout()
        trial = type(game)(game.players, game.options)
        if not trial.dice():
            trial.apply(trial.legal()[0])  # some games open with a call
        self.dice = trial.dice()

    def suits(self, game: "Game") -> bool:
        mine = self._game
        return game is mine or (
            game.title == mine.title
            and all(game.options[one.name] == mine.options[one.name] for one in game.choices)
        )


class Tableau(Glance):
    def __init__(self, referee: "Referee", before: "Tableau | None") -> None:
        super().__init__(referee)
        game = referee.playing()
        self.kit: Kit = before.kit if before and before.kit.suits(game) else Kit(game)
        self.title, self.stakes, self.prompt = game.title, game.stakes, game.prompt()
        self.players, self.standing = list(game.players), list(game.standing)
        self.purses, self.winners = list(game.purses), list(game.winners)
        self.pieces = game.pieces()
        self.sides = [game.side(seat) for seat in range(len(self.players))]
        self.begun, self.last = bool(referee.actions), referee.last
        laps = referee.laps
        self.heat = "Heat " + roman(laps.number) if laps else ""
        if laps and laps.final:
            self.heat = "Semi-final" if laps.semi else "Final"
        self.for_the_pot, self.deal = bool(laps and laps.for_the_pot), game.starting_purse
        self.laps_left = laps.left if laps and game.turn is not None else 0
        # The kind and faces of the last throw as guests saw it; None after a move.
        self.thrown: "tuple[str, list[int]] | None" = None
        self.marked: list[int] = []
        self.forfeit = ""
        last, dice = self.last, self.kit.dice
        if last and dice and not isinstance(last.action, str):
            kind, marks = dice.kind, dice.faces
            if sources.named(last.source).real:
                kind, marks, _ = in_hand(dice, referee.setup)
            seen = dict(zip(dice.faces, marks))
            self.thrown = kind, sorted([seen.get(face, face) for face in last.action])
            self.marked = [seen.get(face, face) for face in marked(game, last)]
            hand = game.hand(sorted(last.action))
            self.forfeit = "Forfeit: " + hand.forfeit if hand and hand.forfeit else ""
