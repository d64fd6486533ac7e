"""The games from outside Fritillus that an event names, and whether this laptop has them.

Records of a game that is missing or has changed are stored like any others, but not scored. A
logger that starts with the right game scores them.
"""

import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Self

from fritillus import catalogue
from fritillus.games import Refused
from fritillus_host.event.file import Event
from fritillus_host.rules.own_games import VARIABLE

UNSCORED = "unscored"  # a kind of finding
_SETTING = "named_games"
_MOST = 100


class NamedGame(NamedTuple):
    name: str
    revision: int
    digest: str  # empty for one of Fritillus's own

    @classmethod
    def of(cls, start: Mapping[str, Any]) -> Self:
        name, digest = (ascii(start.get(key, ""))[1:-1][:40] for key in ("game", "digest"))
        return cls(name, int(start["revision"]), digest)

    def __str__(self) -> str:
        return f"the game {self.name} ({self.digest or f'revision {self.revision}'})"

    @property
    def lack(self) -> str:
        """Why this laptop cannot score it; empty if it can."""
        if self.name not in catalogue.MAIN and self.name not in catalogue.names():
            return "is missing from this laptop"
        try:
            catalogue.load_as_begun(self.name, self.revision, self.digest)
        except Refused:
            if self.digest:
                return "has changed, and is not the version on this laptop"
            return "is from a newer Fritillus"
        return ""


def note(event: Event, met: Iterable[NamedGame]) -> None:
    known = named(event)
    if fresh := sorted(set(met) - set(known)):
        event.set(_SETTING, json.dumps((known + fresh)[:_MOST]))


def named(event: Event) -> list[NamedGame]:
    return [NamedGame(*game) for game in json.loads(event.get(_SETTING) or "[]")]


def notices(event: Event) -> list[str]:
    told = []
    for game in named(event):
        if lack := game.lack:
            cure = f"Set {VARIABLE} to the folder with the version that was played"
            cure = cure if game.digest else "Update Fritillus"
            told.append(f"T{str(game)[1:]} {lack}. Its records are kept. {cure}.")
        elif _left_unscored(event, game):
            told.append(f"Some play of {game} is not scored yet. Run `fritillus log` to score it.")
    return told


def can_now_be_scored(event: Event) -> bool:
    """Scoring anew must not undo the score of a game that has gone missing meanwhile."""
    states = {(bool(game.lack), _left_unscored(event, game)) for game in named(event)}
    return (False, True) in states and (True, False) not in states


def _left_unscored(event: Event, game: NamedGame) -> bool:
    query = "SELECT 1 FROM flags WHERE kind = ? AND instr(text, ?)"
    return bool(event.scalar(query, UNSCORED, str(game)))
