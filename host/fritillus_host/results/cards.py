"""A card for each table: its game's rules and odds, its guests, and a board if it needs one."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

import segno

from fritillus import catalogue
from fritillus.games import Game, Refused
from fritillus.games._heat import in_heat
from fritillus.play import programme, seating
from fritillus.play.setup import Setup
from fritillus_host.drawing import board_svg
from fritillus_host.event import Event, guests, house_games, table_settings
from fritillus_host.event.guests import Guest
from fritillus_host.event.ingest.ledger import referee_of
from fritillus_host.event.journals import journals
from fritillus_host.event.last_plan import table_names
from fritillus_host.event.programme import stored
from fritillus_host.event.society import society
from fritillus_host.messages import wording
from fritillus_host.messages.errors import Problem
from fritillus_host.odds import chains, throws
from fritillus_host.results.names import unit_names
from fritillus_host.results.pages import render
from fritillus_host.results.shopping import shopping_list
from fritillus_host.rules import house, own_games
from fritillus_host.rules.choices import specimen
from fritillus_host.rules.stories import story_of

_NO_TABLES = "This event has no tables yet. Import the seating plan, or name a table."


class Chance(NamedTuple):
    name: str
    does: str
    chance: Fraction
    example: tuple[int, ...] = ()
    effect: str = ""


@dataclass(frozen=True)
class Rules:
    """What tables that play the same game have in common."""

    title: str
    story: str
    sentences: list[str]
    odds: list[Chance]
    totals: dict[int, Fraction]  # for a game that does not name its throws
    dice: str
    bones: bool
    moves: bool
    board: str


@dataclass(frozen=True)
class Card:
    table: int
    rules: Rules
    real_dice: bool
    guests: list[Guest]
    qr_code: str
    first: list[Guest]  # who begins a game that has no room for everyone
    room: int
    on_paper: bool
    screenless: bool  # its unit is a button and a ring


class BlankSlip(NamedTuple):
    name: str
    title: str
    laps: int
    purse: int | None  # None in a game for a score
    final: bool  # or a semi-final
    pot_laps: int  # the most that are played on for the pot


def cards_html(
    event: Event,
    tables: Iterable[int] | None = None,
    links: Mapping[int, str] | None = None,
    warn: Callable[[str], None] = lambda _: None,
) -> str:
    """For these tables, or all that the event knows of. A table with a link gets its QR code.

    A game that this laptop cannot play has no card: the page says so, and `warn` is told too.
    """
    cards = []
    known: dict[str, Rules] = {}
    lacking: dict[str, list[int]] = {}  # tables, by the game's name
    with event.reading():
        units, written = _units(event), house_games.saved(event)
        on_paper, slips = set(guests.on_paper(event)) - units.keys(), _slips(event)
        screenless = event.screenless_tables
        every = {*guests.tables(event), *table_settings.tables(event), *units} - {0}
        for table in sorted(set(tables or every)):
            setup = _setup(event, table, units.get(table))
            seated, bones = guests.at_table(event, table), setup.dice.bones
            qr_code = _qr_code((links or {}).get(table))
            games, refused = _games(setup, written)
            for name in refused:
                lacking.setdefault(name, []).append(table)
            for name, game in games:
                if (key := repr((game.title, game.options, game.rules(), bones))) not in known:
                    known[key] = _rules(game, story_of(name), bones)
                first, room = _first_players(setup, game, seated), game.seats[-1]
                paper = table in on_paper
                ring = not paper and (table in screenless or "screenless" in setup.settings)
                real = paper or (setup.dice.real and not ring)
                card = Card(table, known[key], real, seated, qr_code, first, room, paper, ring)
                cards.append(card)
    warnings = [_no_card(name, numbers) for name, numbers in lacking.items()]
    if not cards:
        raise Problem(" ".join(warnings) or _NO_TABLES)
    for warning in warnings:
        warn(warning)
    return render(
        "cards.html",
        name=event.name,
        society=society(event),
        cards=cards,
        slips=slips,
        table_names=table_names(event),
        warnings=warnings,
    )


def _slips(event: Event) -> list[BlankSlip]:
    """Any table may need them, since paper also rescues one whose unit or phone has failed."""
    if not (planned := stored(event)):
        return []
    slips, purses = [], shopping_list(event, planned).purses
    for number, (heat, purse) in enumerate(zip(planned.heats, purses, strict=True), 1):
        about = purse or None, number > planned.heat_count, programme.POT_LAPS * heat.last_word
        slips.append(BlankSlip(planned.name_of(number), heat.title, heat.laps, *about))
    return slips


def _no_card(name: str, numbers: list[int]) -> str:
    opening = f"There is no card for {name} at {wording.tables(numbers)}"
    if name in catalogue.names():
        return f"{opening}: this laptop's version does not take its options. Choose it anew."
    return (
        f"{opening}: the game is missing from this laptop. "
        f"Set {own_games.VARIABLE} to its folder, or choose another."
    )


def _units(event: Event) -> dict[int, int]:
    """Each table's journal. A unit that was flashed anew has left its old number behind."""
    known = journals(event)
    # A rehearsal's tables stand in only until there is something better to go by.
    real = [one for one in known if not one.rehearsal]
    planned = guests.tables(event)
    known = real or [one for one in known if not planned or one.table_number in planned]
    chips = unit_names(event)
    latest = {chips[one.id]: one for one in reversed(known)}
    return {one.table_number: one.id for one in reversed(known) if one is latest[chips[one.id]]}


def _first_players(setup: Setup, game: Game, seated: list[Guest]) -> list[Guest]:
    if len(seated) <= game.seats[-1]:
        return []
    by_chair = {(guest.seat or 0) - 1: guest for guest in seated}
    chairs = [[1, ""] if chair in by_chair else None for chair in range(max(by_chair) + 1)]
    players = seating.line_up(Setup({"guests": chairs, "lead": setup.lead}), game.seats[-1])
    return [by_chair[player[0]] for player in players]


def _setup(event: Event, table: int, journal: int | None) -> Setup:
    """What the table's unit has, with whatever the desk has asked that it has yet to hear."""
    setup = referee_of(event, journal).setup if journal else Setup()
    setup.change(table_settings.asked_of(event, table, setup.heard))
    return setup


def _games(setup: Setup, written: list[house.Rules]) -> tuple[list[tuple[str, Game]], list[str]]:
    """The programme's, and the table's own for the intervals; then the names of any refused.

    A house game may have been edited since a stage of it began. Then the later rules are given.
    """
    planned = setup.programme or {"heats": []}
    stages = [programme.terms(setup, number + 1) for number in range(len(planned["heats"]))]
    latest = {_title(name, options): options for name, options, _ in stages}
    wanted = [(name, latest[_title(name, options)], terms) for name, options, terms in stages]
    games: dict[str, tuple[str, Game]] = {}
    refused = set()
    for name, options, terms in [*wanted, (setup.game, setup.options, None)]:
        try:
            rules = in_heat(catalogue.load(name), terms) if terms else catalogue.load(name)
            game = specimen(rules, house.as_written(options, written))
        except Refused:
            refused.add(name)
        else:
            games.setdefault(repr((game.title, game.options.get("rules"))), (name, game))
    return list(games.values()), sorted(refused)


def _title(name: str, options: dict[str, Any]) -> str:
    return f"{name} {options['rules']['title'] if 'rules' in options else options}"


def _rules(game: Game, story: str, bones: bool) -> Rules:
    dice, odds = throws.dice_of(game), _odds(game, bones)
    return Rules(
        game.title,
        story,
        game.rules(),
        odds,
        {} if odds else throws.totals(game, bones),
        dice.kind if dice else "",
        bones and dice is not None and len(dice.faces) == 4,
        game.has_moves,
        board_svg(game, pieces=False),
    )


def _odds(game: Game, bones: bool) -> list[Chance]:
    named = throws.named_throws(game, bones)
    lines = [Chance(one.name, one.does, one.chance, one.example, one.effect) for one in named]
    outcomes: dict[str, list[Chance]] = {}
    for line in lines:
        outcomes.setdefault(line.does, []).append(line)
    if 2 * len(outcomes) <= len(lines):  # a shorter list leaves room for type that a dim room needs
        lines = [_merged(alike) for alike in outcomes.values()]
    bets = chains.bets(game, bones)
    return lines + [Chance(f"Calling {call}", "goes on to win", p) for call, p in bets.items()]


def _merged(alike: list[Chance]) -> Chance:
    first, *others = alike
    other = "the like" if len(others) > 1 else "".join(line.name.lower() for line in others)
    name = f"{first.name}, or {other}" if others else first.name
    return first._replace(name=name, chance=sum((line.chance for line in others), first.chance))


def _qr_code(link: str | None) -> str:
    return segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff") if link else ""
