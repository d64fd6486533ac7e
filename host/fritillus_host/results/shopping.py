"""What to buy, to play a programme with real dice and real counters."""

from typing import NamedTuple

from fritillus import catalogue
from fritillus.games import Refused
from fritillus_host.event import Event, guests
from fritillus_host.event.programme import Programme
from fritillus_host.odds.outlook import USUAL_TABLE
from fritillus_host.odds.throws import dice_of
from fritillus_host.results.contest import tables_in_the_hall
from fritillus_host.rules.choices import specimen

_DICE = {"d4": "four-sided dice", "long": "knucklebones or long dice", "d6": "six-sided dice"}


class Shopping(NamedTuple):
    tables: int
    guests: int  # at a table that the plan lacks, the usual number
    purses: list[int]  # for each stage; 0 in a game for a score
    dice: dict[str, int]  # for one table

    @property
    def counters(self) -> int:
        """They are gathered in and dealt again, so the dearest stage decides."""
        return self.guests * max(self.purses)


def shopping_list(event: Event, programme: Programme) -> Shopping:
    sizes = [len(guests.at_table(event, table)) for table in tables_in_the_hall(event)]
    purses, dice = [], dict[str, int]()
    for heat in programme.heats:
        try:
            game = specimen(catalogue.load(heat.game), heat.options)
        except Refused:  # a game of the user's own, which this laptop now lacks
            purses.append(heat.options.get("counters", 0))
            continue
        purses.append(game.starting_purse if game.stakes else 0)
        if thrown := dice_of(game):
            kind = _DICE.get(thrown.kind, "coins")
            dice[kind] = max(dice.get(kind, 0), thrown.count)
    return Shopping(len(sizes), sum(size or USUAL_TABLE for size in sizes), purses, dice)
