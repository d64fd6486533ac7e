"""One pass over the throws that count, gathering all that the report says of them."""

import json
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby

from fritillus import catalogue, sources
from fritillus.games import VENUS, Game, Refused
from fritillus_host.event import Event, actions, house_games, plays
from fritillus_host.event.names import Names
from fritillus_host.results.charts import Chart, Moment, pot_chart
from fritillus_host.results.fairness import Sample
from fritillus_host.results.luck import Fortune, Odds
from fritillus_host.results.names import unit_names
from fritillus_host.rules import house
from fritillus_host.rules.choices import specimen


@dataclass
class Table:
    number: int
    games: Counter[str] = field(default_factory=Counter)  # by title
    throws: int = 0
    winners: Counter[str] = field(default_factory=Counter)  # by name
    chart: Chart | None = None


class Survey:
    def __init__(self, event: Event) -> None:
        self.tables: list[Table] = []
        self.fortunes: dict[int, Fortune] = {}  # by the person's key
        self.samples: dict[tuple[str, str, str], Sample] = {}  # by unit, source and kind of dice
        self._event, self._names, self._units = event, Names(event), unit_names(event)
        self._written = house_games.saved(event)
        for number, games in groupby(plays.counted(event), lambda game: game.table_number):
            table, moments = Table(number), list[Moment]()
            for game in games:
                moments += self._add_game(table, game)
            table.throws, table.chart = len(moments), pot_chart(moments)
            self.tables.append(table)

    def _add_game(self, table: Table, game: plays.Play) -> list[Moment]:
        people = self._names.of(game)
        fortunes = [self.fortunes.setdefault(person.id, Fortune(person)) for person in people]
        rules, stakes = (game.game, game.revision, game.options), game.stakes
        table.games[self._title(game)] += 1
        winners = json.loads(game.winners)
        table.winners.update(person.name for seat, person in enumerate(people) if seat in winners)
        moments = []
        for throw in actions.throws_of(self._event, game.id):
            journal, seat, kind, written, source, effect, gain, pot, at, exact = throw
            moments.append(Moment(at if exact else None, pot, gain, effect == VENUS))
            if kind is None or seat >= len(fortunes):  # the rules could not score it
                continue
            faces, key = _faces(written), (self._units[journal], source, kind)
            fortunes[seat].add(
                faces, gain if stakes else 0, _odds(*rules, sources.named(source).bones)
            )
            if key not in self.samples:
                self.samples[key] = Sample(table.number, *key)
            self.samples[key].add(faces)
        return moments

    def _title(self, game: plays.Play) -> str:
        options = game.options
        if game.game == house.GAME:
            options = json.dumps(house.as_written(json.loads(options), self._written))
        known = _game(game.game, game.revision, options)
        return known.title if known else game.game


@lru_cache(maxsize=256)
def _game(name: str, revision: int, options: str) -> Game | None:
    """None for a game of a later Fritillus."""
    try:
        game = specimen(catalogue.load(name), json.loads(options))
    except Refused:
        return None
    game.revision = revision
    return game


@lru_cache(maxsize=256)
def _odds(name: str, revision: int, options: str, bones: bool) -> Odds | None:
    game = _game(name, revision, options)
    return Odds(game, bones) if game else None


@lru_cache(maxsize=16384)
def _faces(written: str) -> tuple[int, ...]:
    return tuple(sorted(map(int, written.split())))
