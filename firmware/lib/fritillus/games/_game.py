"""What every game answers: whose turn, what is due, what an action did, and who won.

A game receives throws and never makes one. It keeps its whole state in the attributes named by
`fields`, as whole numbers, booleans, None, ASCII strings and lists of those, so that the state
can be saved as JSON and prints alike on every interpreter. Whatever is refused changes nothing.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# How a seat stands in the game.
PLAYING, AWAY, OUT, LEFT = 0, 1, 2, 3

# What an action amounts to, for lights, sounds and the scoreboard.
PLAIN, GAIN, LOSS, DOG, VENUS, HIT = "plain", "gain", "loss", "dog", "venus", "hit"

_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")


class Refused(ValueError):
    """An action, option or change of seats that the rules do not allow; it says why."""


class Option:
    """A choice made before play: one of `choices`, which may be a range of whole numbers."""

    def __init__(self, name: str, default: "Any", choices: "tuple[Any, ...] | range") -> None:
        self.name = name
        self.default = default
        self.choices = choices

    def check(self, value: "Any") -> None:
        if type(value) is not type(self.default) or value not in self.choices:
            raise Refused(f"{self.name} must be {self.allowed()}, not {value!r}")

    def read(self, text: str) -> "Any":
        """The value that a person means by `text`, wherever they typed it."""
        text = text.strip().lower()
        value: Any = text
        digits = text.lstrip("+")
        if isinstance(self.default, bool):
            value = True if text in _YES else False if text in _NO else text
        elif isinstance(self.default, int) and 0 < len(digits) < 19:
            value = text if digits.strip("0123456789") else int(digits)
        self.check(value)
        return value

    def allowed(self) -> str:
        if isinstance(self.choices, range):
            return f"a whole number from {self.choices[0]} to {self.choices[-1]}"
        return " or ".join([self.spell(choice) for choice in self.choices])

    def spell(self, value: "Any") -> str:
        """A few words that tell a person which value this is."""
        return str(value).lower()


class Dice:
    """The dice due. `kind` is "d4", "long" (1, 3, 4, 6), "d6" or "coin"."""

    def __init__(self, count: int, kind: str) -> None:
        self.count = count
        self.kind = kind
        self.faces = _FACES[kind]


_FACES = {"d4": (1, 2, 3, 4), "long": (1, 3, 4, 6), "d6": (1, 2, 3, 4, 5, 6), "coin": (1, 2)}


class Hand:
    """What a throw is called and does ("pay 3"), whatever the pot holds. More worth is luckier."""

    forfeit = ""  # which a screen shows whole, with the verdict

    def __init__(self, name: str, does: str, worth: int, effect: str = PLAIN) -> None:
        self.name = name
        self.does = does
        self.worth = worth
        self.effect = effect


class Verdict:
    """What an action did and why: "Dog and two sixes" and "Livia pays 3"."""

    def __init__(self, name: str, story: str, effect: str = PLAIN) -> None:
        self.name = name
        self.story = story
        self.effect = effect
        self.out: list[int] = []  # seats that went out through this action

    def __str__(self) -> str:
        return f"{self.name}: {self.story}"


class Layout:
    """A board as a grid, from which the screen, the hall and the printed boards all draw.

    `places` are (name, column, row) with row 0 at the top, named as moves name them. `links` are
    (from, to) pairs such as ladders. `aside` names the places off the board, such as "wait".
    With `route`, places are listed in the order of play. `notes` caption places ("7": "wedding").
    A name listed twice is a private place: the first side's, then the second's.
    """

    def __init__(
        self,
        columns: int,
        rows: int,
        places: list[tuple[str, int, int]],
        links: tuple[tuple[str, str], ...] = (),
        aside: tuple[str, ...] = (),
        route: bool = False,
        notes: "dict[str, str] | None" = None,
    ) -> None:
        self.columns = columns
        self.rows = rows
        self.places = places
        self.links = links
        self.aside = aside
        self.route = route
        self.notes = notes or {}


class Game:
    title = ""
    story = ""  # where a game of the user's own comes from, for its card; the laptop has ours
    revision = 1  # goes up with a fix to a rule; older plays keep `self.revision` and the old rule
    digest = ""  # of its source, which the laptop works out for a game of the user's own
    seats = range(2, 13)
    choices: tuple[Option, ...] = ()
    stakes = True  # purses hold counters; where False they hold a score, or stay at 0
    heats = False  # whether a programme may have heats of it; only for a `PurseGame`
    has_moves = False  # whether a player ever has to choose
    fields: tuple[str, ...] = ("turn", "winners", "purses", "pot", "standing")

    def __init__(self, players: list[str], options: "dict[str, Any] | None" = None) -> None:
        if len(players) not in self.seats:
            raise Refused(f"{self.title} is for {self.seats_allowed()} players, not {len(players)}")
        self.players = list(players)
        self.options = self._settle(options or {})
        self.turn: int | None = self.options["first"]  # None once the game is over
        self.winners: list[int] = []
        self.purses: list[int] = [self.starting_purse] * len(players)
        self.pot = 0
        self.standing = [PLAYING] * len(players)
        self._begin()

    @classmethod
    def seats_allowed(cls) -> str:
        fewest, most = cls.seats[0], cls.seats[-1]
        return str(most) if fewest == most else f"{fewest} to {most}"

    def _settle(self, given: "dict[str, Any]") -> "dict[str, Any]":
        known = self.choices + (Option("first", 0, range(len(self.players))),)
        options = {option.name: given.get(option.name, option.default) for option in known}
        for name in given:
            if name not in options:
                offered = ", ".join([option.name for option in known])
                raise Refused(f"{self.title} has no option {name!r}; it has {offered}")
        for option in known:
            option.check(options[option.name])
        return options

    @property
    def starting_purse(self) -> int:
        counters: int = self.options.get("counters", 0)
        return counters

    @property
    def waiting(self) -> bool:
        """Play is held up until a guest comes back."""
        return self.turn is not None and self.standing.count(PLAYING) < 2

    def dice(self) -> Dice | None:
        """The dice due now; None when a move is due or the game is over."""
        raise NotImplementedError

    def legal(self) -> list[str]:
        """What the player may move next: nothing, if they have to throw first."""
        return []

    def prompt(self) -> str:
        """A few words on what is due, where "throw" is not enough: "name a main"."""
        return ""

    def rules(self) -> list[str]:
        """The rules under these options, a short sentence each, for the table's card."""
        raise NotImplementedError

    def hand(self, faces: list[int]) -> Hand | None:
        """What these sorted faces amount to, if the game names its throws. Changes nothing."""
        return None

    def marked(self, faces: list[int]) -> list[int]:
        """Those of these sorted faces that cost or won, when a throw does either."""
        return faces

    def hint(self) -> list[str]:
        """The moves that a simple automatic player picks among."""
        return self.legal()

    def sized(self, size: int) -> dict[str, int]:
        """Options under which a game lasts longer the greater `size` is, if it has any."""
        return {}

    def race_alone(self) -> str:
        """Set a new game up for seat 0 to race home alone, and say what is racing: "One pawn".

        Only for races small enough to solve exactly; the others answer "".
        """
        return ""

    def layout(self) -> Layout | None:
        """The board, if the game has one."""
        return None

    def side(self, seat: int) -> int:
        """The colour of a seat's pieces: 0, black, for whoever starts."""
        first: int = self.options["first"]
        return 0 if seat == first else first if seat == 0 else seat

    def pieces(self) -> list[tuple[str, int, int, bool]]:
        """What stands where: (place, seat or -1 for nobody's, how many, whether a leader)."""
        return []

    def track(self) -> list[tuple[int, int]] | None:
        """(seat or -1, how many) for each of the ring's 24 lights; None to show the pot."""
        return None

    def apply(self, action: "list[int] | str") -> Verdict:
        """Play a throw (its faces) or a move for the seat whose turn it is."""
        seat = self._live_turn()
        if self.waiting:
            raise Refused("the game is waiting for a second player to come back")
        dice = self.dice()
        if isinstance(action, str):
            if dice:
                raise Refused(f"a throw is due, not the move {action!r}")
            return self._move(seat, action)
        if not dice:
            raise Refused("a move is due, not a throw")
        if len(action) != dice.count:
            raise Refused(f"the throw needs {dice.count} dice, not {len(action)}")
        for face in action:
            if type(face) is not int or face not in dice.faces:
                raise Refused(f"these dice have no face {face!r}")
        return self._throw(seat, sorted(action))

    def join(self, player: str) -> Verdict | None:
        """Give a late guest the next seat. There is a verdict if that let a round be settled."""
        self._live_turn()
        if len(self.players) + 1 not in self.seats:
            raise Refused(f"{self.title} has no room for another player")
        self.players.append(player)
        self.purses.append(self.starting_purse)
        self.standing.append(PLAYING)
        self._welcome(len(self.players) - 1)
        return self._carry_on()

    def stand(self, seat: int, standing: int) -> Verdict | None:
        """A guest is AWAY, is PLAYING again, or has LEFT. There is a verdict as for `join`."""
        self._live_turn()
        if standing not in (PLAYING, AWAY, LEFT) or not 0 <= seat < len(self.players):
            raise Refused("there is no such seat or standing")
        if self.standing[seat] in (OUT, LEFT):
            raise Refused(f"{self.players[seat]} is no longer in this game")
        self.standing[seat] = standing
        if len(self._still_in()) < 2:
            self._end_alone()
        return self._carry_on()

    def adjust(self, giver: int, taker: int, counters: int) -> None:
        """Mend an old mistake by moving counters between seats; -1 is the pot."""
        raise Refused(f"{self.title} has no counters to move")

    def stop(self) -> None:
        """End now: the richest wins, ties share, and the pot stays unclaimed."""
        self._live_turn()
        self._end(self._richest())

    def state(self) -> "list[Any]":
        """The live values of `fields`, not copies."""
        return [getattr(self, field) for field in self.fields]

    def restore(self, state: "list[Any]") -> None:
        """Take over a saved `state()`. The game keeps the lists it is given."""
        if len(state) != len(self.fields):
            raise Refused(f"that is not a saved game of {self.title}")
        for field, value in zip(self.fields, state):
            setattr(self, field, value)

    def _begin(self) -> None:
        """Set up the game's own fields."""

    def _throw(self, seat: int, faces: list[int]) -> Verdict:
        raise NotImplementedError

    def _move(self, seat: int, move: str) -> Verdict:
        raise NotImplementedError

    def _welcome(self, seat: int) -> None:
        """Set up the game's own fields for a late guest."""

    def _carry_on(self) -> Verdict | None:
        """Pass over whoever is absent. While the game waits, the turn waits with it."""
        verdict = None
        while self.turn is not None and self.standing[self.turn] != PLAYING and not self.waiting:
            verdict = self._skip(self.turn) or verdict
        return verdict

    def _skip(self, seat: int) -> Verdict | None:
        self.turn = self._after(seat)
        return None

    def _end_alone(self) -> None:
        """Nobody is left to play against."""
        self._end(self._still_in())

    def _still_in(self) -> list[int]:
        return [seat for seat, stands in enumerate(self.standing) if stands in (PLAYING, AWAY)]

    def _richest(self) -> list[int]:
        seats = self._still_in()
        most = max([self.purses[seat] for seat in seats] or [0])
        return [seat for seat in seats if self.purses[seat] == most]

    def _live_turn(self) -> int:
        if self.turn is None:
            raise Refused("the game is over")
        return self.turn

    def _after(self, seat: int) -> int:
        """The next seat that is present and still in; `seat` itself if there is none."""
        count = len(self.standing)
        for step in range(1, count):
            if self.standing[(seat + step) % count] == PLAYING:
                return (seat + step) % count
        return seat

    def _end(self, winners: list[int]) -> None:
        self.winners = winners
        self.turn = None
