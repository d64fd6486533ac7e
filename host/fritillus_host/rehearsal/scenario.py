"""What a rehearsal is to be: how many tables, who sits at them and what they play."""

from dataclasses import dataclass, field
from itertools import cycle, islice
from typing import Any

from fritillus import catalogue, sources
from fritillus.board.profiles import PROFILES, XIAO, Wiring
from fritillus_host.event import Event, guests, table_settings
from fritillus_host.flashing.settings_file import Values
from fritillus_host.rules import choices

USUAL_TABLES = 16
MOST_VIRTUAL_TABLES = 400

_WOMEN = "Livia Julia Octavia Claudia Antonia Fulvia Cornelia Aurelia Sulpicia Flavia Valeria"
_MEN = "Marcus Gaius Lucius Titus Quintus Sextus Publius Aulus Gnaeus Decimus Tiberius"
_FAMILIES = """Ruf Sever Prisc Sabin Paull Maxim Long Crisp Faust Lepid Cels Magn Flacc Varr Ver
    Secund Quiet Just Candid Modest Seren Tacit Aquilin Marcellin Rustic Urban Silvan Montan
    Firm Honorat Grat Jucund Donat Fortunat Vitalian Florian Lucan Roman Turn Cat Drus Gall
    Mancin Pudentian Saturnin"""


@dataclass(frozen=True)
class Scenario:
    tables: int | None = None  # None: those of the seating plan, or sixteen
    game: str = catalogue.MAIN[0]
    options: dict[str, Any] = field(default_factory=dict)
    mixed: bool = False  # other games and dice sources from table to table, on cable and radio
    radio: bool = False
    faults: bool = False
    throws: int | None = None  # for each table, as fast as they can be played
    seed: int | None = None
    board: str = XIAO  # CircuitPython's id
    heats: int = 0  # of a programme, outside which nobody plays
    laps: int = 0  # in each
    semi_finals: bool = False
    paper: int = 0  # so many of the last tables have no device
    live: bool = False  # the programme is played in real time

    @property
    def flat_out(self) -> bool:
        return self.throws is not None or bool(self.heats and not self.live)

    def can_play(self, game: str) -> bool:
        screenless = Wiring(PROFILES[self.board], lambda _: None).screenless
        return not (screenless and catalogue.load(game).has_moves)

    def table_numbers(self, event: Event) -> list[int]:
        planned = guests.tables(event)
        if self.tables is None and planned:
            return planned[:MOST_VIRTUAL_TABLES]
        return list(range(1, (self.tables or USUAL_TABLES) + 1))

    def set_tables(self, event: Event) -> None:
        """A house game's rules come from the desk, since settings.toml cannot hold them."""
        if "rules" in self.options and not self.mixed:
            table_settings.choose_game(event, table_settings.ALL, self.game, self.options)

    def settings(self, event: Event, table: int) -> Values:
        options = choices.for_settings(self.options)
        game, source = self.game, sources.GENERATED.name
        if self.mixed and self.heats:  # the heats vary the game
            source = sources.NAMES[(table - 1) % 3]
        elif self.mixed:
            games = [name for name in catalogue.names() if self.can_play(name)]
            game, options = games[(table - 1) % len(games)], ""
            # The camera reads pips, so of the ball's games it is shown Jactus.
            seen = game == "jactus" and PROFILES[self.board].camera
            source = sources.PHOTO.name if seen else sources.NAMES[(table - 1) % 3]
        return {
            "FRITILLUS_TABLE": table,
            "FRITILLUS_EVENT": event.id,
            "FRITILLUS_KEY": event.key,
            "FRITILLUS_GAME": game,
            "FRITILLUS_OPTIONS": options,
            "FRITILLUS_DICE": source,
        }


def roman_guests(tables: list[int]) -> str:
    """A seating plan, as CSV, with six made-up Romans at each table."""
    first = [
        pair
        for woman, man in zip(_WOMEN.split(), _MEN.split(), strict=True)
        for pair in ((woman, "a"), (man, "us"))
    ]
    seats = [table for table in tables for _ in range(6)]
    names = islice(zip(cycle(first), cycle(_FAMILIES.split())), len(seats))
    rows = [
        f"{name} {family}{ending},{table}"
        for ((name, ending), family), table in zip(names, seats, strict=True)
    ]
    return "\n".join(["Name,Table", *rows])
