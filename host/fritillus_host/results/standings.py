"""The evening's standings: counters won or lost, and apart from those, wins in other games."""

import json
from collections.abc import Callable, Iterable
from typing import NamedTuple

from fritillus_host.event import Event, plays
from fritillus_host.event.names import Names, Person
from fritillus_host.results.names import placed


class Standing(NamedTuple):
    place: int
    id: int
    name: str
    table: int | None
    shown: str
    counters: int  # won, or if negative lost
    wins: int
    games: int


class Standings(NamedTuple):
    by_counters: list[Standing]  # games for counters, those still being played too
    by_wins: list[Standing]  # games without counters


class _Score(NamedTuple):
    person: Person
    counters: int
    wins: int
    games: int


_Tally = dict[tuple[bool, int], _Score]  # by whether the games had stakes, and the guest's id


class Scorekeeper:
    """For asking again and again: it adds up only the units that have sent something since."""

    def __init__(self) -> None:
        self._ground: object = None
        self._names: Names | None = None
        self._tallies: dict[object, _Tally] = {}  # by the journal's mark
        self._standings = Standings([], [])

    def standings(self, event: Event) -> Standings:
        with event.reading():
            ground = plays.ground(event)
            if self._names is None or ground != self._ground:
                self._ground, self._names, self._tallies = ground, Names(event), {}
            marks, old = plays.marks(event), self._tallies
            if list(marks.values()) != list(old):
                self._tallies = {
                    mark: old[mark] if mark in old else _tally(event, journal, self._names)
                    for journal, mark in marks.items()
                }
                self._standings = _rank(self._tallies.values())
        return self._standings


def standings(event: Event) -> Standings:
    return Scorekeeper().standings(event)


def _tally(event: Event, journal: int, names: Names) -> _Tally:
    tally: _Tally = {}
    for game in plays.counted_on(event, journal):
        people, stakes = names.of(game), bool(game.stakes)
        winners, purses = json.loads(game.winners), json.loads(game.purses)
        played = set()  # a guest who leaves and comes back has two seats in one game
        for seat, (person, purse) in enumerate(zip(people, purses, strict=False)):
            counters = purse - game.starting_purse if stakes else 0
            score = _Score(person, counters, int(seat in winners), int(person.id not in played))
            _add(tally, (stakes, person.id), score)
            played.add(person.id)
    return tally


def _add(tally: _Tally, key: tuple[bool, int], score: _Score) -> None:
    if old := tally.get(key):
        counters, wins = old.counters + score.counters, old.wins + score.wins
        score = _Score(score.person, counters, wins, old.games + score.games)
    tally[key] = score


def _rank(tallies: Iterable[_Tally]) -> Standings:
    whole: _Tally = {}
    for tally in tallies:
        for key, score in tally.items():
            _add(whole, key, score)

    def ranked(stakes: bool, by: Callable[[_Score], int]) -> list[Standing]:
        scores = {one.person: by(one) for (kind, _), one in whole.items() if kind == stakes}
        return [
            Standing(place, *who[:4], *whole[stakes, who.id][1:]) for place, who in placed(scores)
        ]

    return Standings(ranked(True, lambda one: one.counters), ranked(False, lambda one: one.wins))
