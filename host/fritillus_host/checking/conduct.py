"""What must hold for any game, whatever its guests get up to.

Beside each game runs a twin that is made anew from the saved state before every happening, and
reads the dice in another order: as a restarted unit does, and the laptop.
"""

import json
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any

from fritillus.games import AWAY, LEFT, OUT, PLAYING, Game, PurseGame, Refused, Verdict
from fritillus.games._heat import in_heat
from fritillus.play.programme import POT_LAPS
from fritillus.play.seating import MOST_CHAIRS
from fritillus_host.checking.evenings import (
    GUESTS,
    Happening,
    any_action,
    any_happening,
    any_table,
    told,
)
from fritillus_host.rules.heat_options import for_a_heat

EVENINGS = 150
_HAPPENINGS = 80
_LAPS, _LONGEST_HEAT = 3, 3000  # actions
_BASES = "fritillus.games._"
LONGEST_VERDICT = 63
MOST_STATE_BYTES = 1000


@dataclass
class Breach(Exception):
    rule: str
    seen: str = ""
    error: BaseException | None = None
    table: str = ""
    play: list[Happening] = field(default_factory=list)

    def __str__(self) -> str:
        lines = [self.rule + (f": {self.seen[:300]}." if self.seen else "."), self.table]
        lines.append("after " + ", ".join(map(told, self.play)) if self.play else "")
        return "\n    ".join(filter(None, lines))


def breaches(
    rules: type[Game], evenings: int = EVENINGS, each_step: Callable[[], None] = lambda: None
) -> list[Breach]:
    """One for each rule that is broken, with the shortest play that was found to break it."""
    if not (rules.seats and set(rules.seats) <= set(range(2, MOST_CHAIRS + 1))):
        return [Breach(f"`seats` must be a range from 2 to at most {MOST_CHAIRS}")]
    if rules.heats and not (issubclass(rules, PurseGame) and rules.seats == Game.seats):
        return [Breach(f"a game with `heats` must be a `PurseGame` for 2 to {MOST_CHAIRS} players")]
    found: dict[str, Breach] = {}
    for trial, times in ((_evening, evenings), (_heat, rules.heats * evenings // 5)):
        for seed in range(0 if found else times):
            if breach := trial(rules, Random(seed), each_step):
                known = found.get(breach.rule, breach)
                found[breach.rule] = min(known, breach, key=lambda one: len(one.play))
    return list(found.values())


def _heat(rules: type[Game], rng: Random, each_step: Callable[[], None]) -> Breach | None:
    terms = {"programme": 1, "number": 1, "laps": _LAPS, "final": rng.random() < 0.3}
    terms |= rng.choice([{}, {"pot": POT_LAPS}])
    guests, play = GUESTS[: rng.choice([2, 3, 6, MOST_CHAIRS])], list[Happening]()
    table = f"in a heat of {_LAPS} laps, with {len(guests)} players"
    try:
        options = for_a_heat(rules, {}) | {"first": rng.randrange(len(guests))}
        game: Any = in_heat(rules, terms)(guests, options)
        while game.turn is not None:
            each_step()
            play.append(("apply", any_action(game, rng)))
            _try(game, play[-1])
            if OUT in game.standing:
                raise Breach("in a heat nobody may go out: use `_put_out`, and leave `lends` on")
            if max(game.laps.turns) - min(game.laps.turns) > 1:
                raise Breach(
                    "in a heat the turn must go round the table", f"turns {game.laps.turns}"
                )
            if len(play) > _LONGEST_HEAT:
                return Breach(
                    "a heat must end: the turn must pass, and a tie be broken", table=table
                )
        if min(game.laps.turns) < _LAPS:
            raise Breach("a heat must last all its laps: end a game with `_end`, not `stop`")
    except Exception as error:
        return _as_breach(error, table, play)
    return None


def _as_breach(error: Exception, table: str, play: list[Happening]) -> Breach:
    if isinstance(error, Breach):
        error.table, error.play = table, play
        return error
    frame, _ = list(traceback.walk_tb(error.__traceback__))[-1]
    if isinstance(error, NotImplementedError) and frame.f_globals["__name__"].startswith(_BASES):
        code = frame.f_code
        method = f"{code.co_name}({', '.join(code.co_varnames[: code.co_argcount])})"
        return Breach(f"it must define `{method}`, as the manual's adding-a-game.md shows")
    return Breach(f"it raises {type(error).__name__}", str(error), error, table, play)


def _evening(rules: type[Game], rng: Random, each_step: Callable[[], None]) -> Breach | None:
    game, table, play = None, "", list[Happening]()
    try:
        for _ in range(_HAPPENINGS):
            each_step()
            if game is None:
                table, play = "", []
                game = any_table(rules, rng)
                table = f"with {len(game.players)} players and {game.options}"
                _hold(_faults_of_wording(game))
                _hold(_faults_of_position(game))
            was_over = game.turn is None
            play.append(any_happening(game, rng))
            if not _try(game, play[-1]):
                play.pop()
            game = None if was_over else game
    except Exception as error:
        return _as_breach(error, table, play)
    return None


def _hold(faults: Iterator[Breach]) -> None:
    for breach in faults:
        raise breach


def _try(game: Game, happening: Happening) -> bool:
    """False if it was refused."""
    before, attributes = repr(game.state()), _unsaved(game)
    frozen = {seat: game.purses[seat] for seat, one in enumerate(game.standing) if one == LEFT}
    twin = type(game)(game.players, game.options)
    twin.restore(json.loads(json.dumps(game.state())))
    if repr(twin.state()) != before:
        raise Breach("a saved game must restore as it was", f"{before} became {twin.state()}")
    allowed = not game.waiting and _is_due(game, happening)
    outcome = _happen(game, happening)
    if isinstance(outcome, Refused):
        if repr(game.state()) != before:
            raise Breach("a refusal must change nothing", f"{before} became {game.state()}")
        if allowed:
            raise Breach("what is due must not be refused", str(outcome))
    backwards = [part[::-1] if isinstance(part, list) else part for part in happening]
    other = _happen(twin, tuple(backwards) if allowed else happening)
    if (str(other), repr(twin.state())) != (str(outcome), repr(game.state())):
        unsaved = [name for name, value in _unsaved(game).items() if attributes.get(name) != value]
        raise Breach(
            "a restored game must play on alike, so its whole state must be in `fields`",
            f"{', '.join(unsaved)} is not" if unsaved else f"{game.state()} and {twin.state()}",
        )
    if happening[0] != "adjust" and any(game.purses[seat] != was for seat, was in frozen.items()):
        raise Breach("the purse of a guest who has left must stay as it is")
    if allowed:
        _hold(_faults_of_verdict(outcome))
    _hold(_faults_of_position(game))
    return not isinstance(outcome, Refused)


def _is_due(game: Game, happening: Happening) -> bool:
    match happening, game.dice():
        case ("apply", str(move)), None:
            return move in game.legal()
        case ("apply", list(faces)), dice if dice:
            return len(faces) == dice.count and set(faces) <= set(dice.faces)
    return False


def _happen(game: Game, happening: Happening) -> object:
    try:
        return getattr(game, happening[0])(*happening[1:])
    except Refused as refusal:
        return refusal


def _unsaved(game: Game) -> dict[str, str]:
    skipped = (*game.fields, "players", "options")
    return {name: repr(value) for name, value in vars(game).items() if name not in skipped}


def _faults_of_wording(game: Game) -> Iterator[Breach]:
    if not (game.title and game.rules() and isinstance(game.rules(), list)):
        yield Breach("a game needs a `title`, and `rules()` that give a list of sentences")
    elif not (text := " ".join([game.title, *game.rules()])).isascii():
        yield Breach("a game's text is ASCII", text)


def _faults_of_verdict(verdict: object) -> Iterator[Breach]:
    if not isinstance(verdict, Verdict):
        yield Breach("a throw or a move must give a Verdict", f"it gave {verdict!r}")
    elif not str(verdict).isascii():
        yield Breach("a game's text is ASCII", str(verdict))
    elif len(str(verdict).partition("; ")[0]) > LONGEST_VERDICT:
        yield Breach(f"a verdict must fit {LONGEST_VERDICT} characters", str(verdict))


def _faults_of_position(game: Game) -> Iterator[Breach]:
    for name in game.fields:
        if not _is_plain(value := getattr(game, name)):
            kinds = "whole numbers, booleans, None, ASCII strings and lists of those"
            yield Breach(f"a game's state holds only {kinds}", f"{name} is {value!r}")
    saved = json.dumps(game.state(), separators=(",", ":"))
    if len(saved) > MOST_STATE_BYTES:
        yield Breach(f"a game's state must fit {MOST_STATE_BYTES:,} bytes of JSON")
    yield from _faults_of_purses(game)
    yield from _faults_of_turn(game)
    if dice := game.dice():
        game.hand([dice.faces[0]] * dice.count)
    for question in (game.prompt, game.pieces, game.track):
        question()
    if json.dumps(game.state(), separators=(",", ":")) != saved:
        yield Breach("only an action may change the state: not `dice`, `legal`, `hand` or the like")


def _faults_of_purses(game: Game) -> Iterator[Breach]:
    held, dealt = sum(game.purses) + game.pot, game.starting_purse * len(game.players)
    seen = f"purses {game.purses} and pot {game.pot}"
    if len(game.purses) != len(game.players):
        yield Breach("each player must have one purse", seen)
    if game.stakes and held != dealt:
        yield Breach("counters must be conserved", f"{seen} make {held}, not {dealt}")
    may_owe = game.options.get("credit") or hasattr(game, "laps")
    if game.pot < 0 or (min(game.purses) < 0 and not may_owe):
        yield Breach("the pot must never be below zero, nor a purse without credit", seen)


def _faults_of_turn(game: Game) -> Iterator[Breach]:
    if any(game.standing[seat] not in (PLAYING, AWAY) for seat in game.winners):
        yield Breach("a guest who is out or has left cannot win")
    if game.turn is None:
        if game.dice() or game.legal():
            yield Breach("nothing is due once the game is over: `dice()` must give None")
    elif game.winners:
        yield Breach("there are no winners until the game is over")
    elif game.turn not in range(len(game.players)):
        yield Breach("the turn must be a seat", f"it is {game.turn}")
    elif not game.waiting and game.standing[game.turn] != PLAYING:
        yield Breach("the turn must pass over guests who are away or out", f"it is {game.turn}")
    elif bool(game.dice()) == bool(game.legal()):
        yield Breach("either a throw or a move must be due, and not both")
    elif not (game.has_moves or game.dice()):
        yield Breach("a game that offers moves must set `has_moves`")


def _is_plain(value: Any) -> bool:
    if type(value) is list:
        return all(map(_is_plain, value))
    return value.isascii() if type(value) is str else value is None or type(value) in (int, bool)
