"""A table's game at a glance: by full names, and with its last throw."""

import json
from dataclasses import dataclass

from fritillus.games import Game
from fritillus.play.glance import marked
from fritillus.play.referee import Referee
from fritillus_host.event import Event, actions, house_games, plays
from fritillus_host.event.ingest.ledger import audit_of
from fritillus_host.event.names import Names
from fritillus_host.rules.house_words import HouseWords


@dataclass(frozen=True)
class Glance:
    referee: Referee
    words: HouseWords
    players: list[str]  # by seat
    last_throw: actions.Action | None
    lacking: str  # the name of its game, if this laptop cannot score that

    @property
    def game(self) -> Game | None:
        return self.referee.game

    @property
    def title(self) -> str:
        return self.words(self.game.title) if self.game else ""

    @property
    def marked(self) -> list[int]:
        return marked(self.game, self.referee.last) if self.game else []

    @property
    def winners(self) -> list[str]:
        return [self.players[seat] for seat in self.game.winners] if self.game else []


def glance_at(event: Event, journal: int | None, names: Names) -> Glance:
    audit = audit_of(event, journal or 0)
    referee, lacking = audit.referee, audit.lacking.name if audit.lacking else ""
    play = plays.by_uid(event, uid := referee.start.get("id"))
    people = names.of(play._replace(players=json.dumps(referee.players))) if play else []
    # On its own table's tile, "Seat II" says as much as "Table 7, Seat II".
    players = [player[2] for player in referee.players]
    for seat, person in enumerate(people):
        if person.id and (referee.players[seat][1] or person.listed):
            players[seat] = person.shown
    words = house_games.words_of(event, referee.game.options if referee.game else {})
    return Glance(referee, words, players, actions.last_throw(event, uid), lacking)
