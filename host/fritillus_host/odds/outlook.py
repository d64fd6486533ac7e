"""What an organiser should know before choosing a game: how long it lasts, and who sits idle."""

import json
from functools import lru_cache
from typing import Any, NamedTuple

from fritillus import catalogue
from fritillus_host.messages.wording import counted
from fritillus_host.odds import length
from fritillus_host.rules.choices import trial_game

USUAL_PACE_S = 12  # a throw or a move
USUAL_TABLE = 6
_LONG_WAIT_MINUTES = 10
_EFFORT = 30_000  # the logger shares this processor
# As `outlook` gives them with the usual options; to simulate them all would hold up the picker.
_MINUTES = {"augustus": 11, "augustus-extended": 21, "jactus": 9, "tali": 6, "house": 18}
_MINUTES |= {"capita-aut-navia": 10, "glueckshaus": 156, "hazard": 60, "pursuing-sheep": 20}
_MINUTES |= {"tabula": 74, "duodecim-scripta": 108, "latrunculi": 52, "calculi": 13}
_MINUTES |= {"hounds-and-jackals": 31, "snakes-and-ladders": 15}


class Outlook(NamedTuple):
    length: str
    warnings: list[str]


def usual_minutes(name: str) -> int:
    """0 for a game that may never end."""
    if name in _MINUTES and name not in catalogue.OWN:
        return _MINUTES[name]
    found = _simulated(name, "{}", _players(name, USUAL_TABLE))
    return max(1, round(found.mean * USUAL_PACE_S / 60)) if found else 0


def _players(name: str, guests: int) -> int:
    seats = catalogue.load(name).seats
    return max(seats[0], min(guests, seats[-1]))


def outlook(name: str, options: dict[str, Any], guests: int = USUAL_TABLE) -> Outlook:
    players = _players(name, guests)
    found = _simulated(name, json.dumps(options), players)
    if found is None:
        if options.get("credit") and not options.get("rounds"):
            return Outlook("On credit nobody goes out, so the game lasts until you stop it.", [])
        never = f"This game may never end: a trial went past {length.LONGEST:,} throws."
        return Outlook("", [f"{never} You would have to stop it by hand."])
    mean, short, long, out = (
        max(1, round(actions * USUAL_PACE_S / 60))
        for actions in (found.mean, found.short, found.long, found.out)
    )
    told = f"With {players} playing, a game lasts about {counted(mean, 'minute')}"
    told += f"; eight in ten take {short} to {long}." if short < long else "."
    warnings = []
    if out >= _LONG_WAIT_MINUTES:
        warnings.append(
            f"The first guest to go out then waits about {out} minutes. "
            "Give fewer counters, or play heats, in which nobody is out."
        )
    if guests > players and mean >= _LONG_WAIT_MINUTES:
        warnings.append(f"Only {players} play at a time. The others wait about {mean} minutes.")
    return Outlook(told, warnings)


@lru_cache(maxsize=64)
def _simulated(name: str, options: str, players: int) -> length.Length | None:
    game = trial_game(catalogue.load(name), players, json.loads(options))
    return length.simulate(game, effort=_EFFORT)
