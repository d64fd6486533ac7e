"""The hall in the terminal: a line a table, and below them whatever needs doing."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from rich.console import Console, Group
from rich.live import Live
from rich.table import Table
from rich.text import Text

from fritillus.games import VENUS
from fritillus.play.referee import Referee
from fritillus_host.logger.core import Logger
from fritillus_host.logger.health import HallHealth, UnitHealth
from fritillus_host.logger.service import Service
from fritillus_host.messages.terminal import plain, say
from fritillus_host.messages.wording import counted

_COLUMNS = ("Table", "Link", "Game", "Pot", "Turn", "Records", "Last throw")
_MOST_ADVICE = 6


@contextmanager
def watching(service: Service) -> Iterator[None]:
    """Show the hall while the service is stepped; into a pipe, only what changes."""
    console = Console(stderr=True)
    with Live(console=console, auto_refresh=False, transient=True) as live:
        show = _drawer(service.logger, live) if sys.stderr.isatty() else _narrator()
        shown = service.health

        def refresh() -> None:
            nonlocal shown
            if service.health is not shown:
                shown = service.health
                show(shown)

        service.each_step.append(refresh)
        try:
            yield
        finally:
            service.each_step.remove(refresh)


def _narrator() -> Callable[[HallHealth], None]:
    said: set[str] = set()

    def narrate(health: HallHealth) -> None:
        nonlocal said
        heard = [unit for unit in health.units if unit.carrier]
        lines = [f"{_title(unit)}: heard by {unit.carrier}." for unit in heard]
        # That a table has yet to be heard is no news while it is still shaking hands.
        lines += _advice(replace(health, units=[unit for unit in health.units if unit.journal]))
        for line in lines:
            if line not in said:
                say(line)
        said = set(lines)

    return narrate


def _drawer(logger: Logger, live: Live) -> Callable[[HallHealth], None]:
    drawn: object = None

    def draw(health: HallHealth) -> None:
        nonlocal drawn
        # Drawing costs more than all else that an idle logger does.
        units = [(unit.name, unit.stored, unit.carrier, unit.ready) for unit in health.units]
        if (now := (units, _advice(health), health.bridges, live.console.size)) != drawn:
            drawn = now
            live.update(page(logger, health, live.console.height), refresh=True)

    return draw


def page(logger: Logger, health: HallHealth, height: int) -> Group:
    units, advice = health.units, _advice(health)
    ready = sum(unit.ready for unit in units)
    heading = f"{ready} of {counted(len(units), 'table')} ready" if units else "Looking for tables"
    if health.bridges:
        heading += f"; bridges: {len(health.bridges)}"
    table = Table(box=None, pad_edge=False, header_style="bold", expand=True)
    for name in _COLUMNS:
        numeric = name in ("Table", "Pot", "Records")
        table.add_column(name, justify="right" if numeric else "left", no_wrap=True)
    table.columns[-1].ratio = 1
    room = max(4, height - 2 * min(len(advice), _MOST_ADVICE) - 6)
    if len(units) > room:
        units = sorted(units, key=lambda unit: not unit.advice)
    for unit in units[:room]:
        station = logger.stations.get(unit.name)
        referee = station.ledger.referee if station and station.ledger else Referee()
        venus = referee.last and referee.last.verdict.effect == VENUS
        style = "red" if unit.advice else "yellow" if venus else ""
        table.add_row(*[Text(plain(cell)) for cell in _cells(unit, referee)], style=style)
    lines = [Text(plain(line), style="red") for line in advice[:_MOST_ADVICE]]
    if len(units) > room or len(advice) > _MOST_ADVICE:
        lines.append(Text("There is more than fits here: see the desk.", style="dim"))
    return Group(Text(f"{heading}. Ctrl-C stops.", style="bold"), table, *lines)


def _cells(unit: UnitHealth, referee: Referee) -> tuple[object, ...]:
    game, last = referee.game, referee.last
    title = pot = turn = played = ""
    if game:
        title, pot = game.title, str(game.pot) if game.stakes else ""
        won = ", ".join(game.players[seat] for seat in game.winners)
        turn = game.players[game.turn] if game.turn is not None else f"won: {won or 'nobody'}"[:20]
    if last:
        action = last.action if isinstance(last.action, str) else " ".join(map(str, last.action))
        played = f"{action}  {last.verdict}"
    return unit.table or "spare", unit.carrier or "silent", title, pot, turn, unit.stored, played


def _advice(health: HallHealth) -> list[str]:
    about_units = [f"{_title(unit)}: {text}" for unit in health.units for text in unit.advice]
    return health.notices + about_units


def _title(unit: UnitHealth) -> str:
    return f"Table {unit.table}" if unit.table else "A spare unit"
