"""How the hall is doing, in words an organiser can act on. Terminal and desk both show this."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from fritillus import __version__, catalogue
from fritillus.play import programme
from fritillus.play.referee import Referee
from fritillus.wire import frames, messages
from fritillus_host.event import (
    Event,
    boots,
    guests,
    house_games,
    journals,
    orders,
    other_events,
    plays,
    table_settings,
)
from fritillus_host.event.file import LOCKED
from fritillus_host.event.ingest import named_games
from fritillus_host.event.ingest.audit import BRANCH
from fritillus_host.event.ingest.ledger import referee_of
from fritillus_host.event.keeping import flusher
from fritillus_host.logger import channel
from fritillus_host.logger.core import Logger
from fritillus_host.logger.sessions import Overheard
from fritillus_host.logger.station import SILENT_S, Station
from fritillus_host.messages.wording import tables

_BEHIND = 20  # unsent records: fewer are just on their way
TROUBLES = {
    "screen": "Its screen does not answer. Play goes on by the lights; check the screen's plug.",
    "camera": "Its camera does not answer. Guests can enter their dice with the knob.",
    "dice": "Its dice generator has stuck. Switch it off and on, or use real dice and the knob.",
    "settings": "A line of its settings.toml makes no sense. Its screen, or the doctor, names it.",
    "pins": "A pin in its settings is wrong. `fritillus doctor` names it; then prepare it again.",
    "memory": (
        "It has too little memory to play, and has stopped trying. Its throws are safe. "
        "If it played before, give it a smaller game and restart it; if not, use another board."
    ),
    "journal": "It cannot store throws. Read its screen, and swap in a spare if need be.",
    "radio": "Its radio does not start. Use a cable, or collect its throws in the morning.",
    "battery": "Its battery is nearly flat. Plug it into a power bank; no throw will be lost.",
}
_DISK_CURES = {
    LOCKED: "Close whatever else has the file open",
    "database or disk is full": "Free some space on the disk",
    flusher.STALLED: "Close other programs that are using it",
}
_RESETS = {"brownout": "Charge or change its power bank.", "watchdog": "", "crash": "", "safe": ""}


@dataclass
class UnitHealth:
    """A table's unit, a spare (table 0), or a planned table that no unit has spoken for."""

    table: int
    journal: int | None = None  # its row in `journals`
    name: str = ""  # for `Logger.ask`
    carrier: str = ""  # "cable" or "radio"; "" while it is silent
    heard_at: float | None = None
    stored: int = 0  # records
    unsent: int = 0
    version: str = ""
    last_reset: str = ""
    disagreements: int = 0
    pending: list[str] = field(default_factory=list)  # settings and orders not yet recorded
    advice: list[str] = field(default_factory=list)  # what is wrong and what to do, worst first
    can_take_over: int | None = None  # a silent journal of this table, whose game is unfinished
    game: str = ""  # the title of the one on the table
    next_game: str = ""  # of the one that is to follow it, if that differs
    held: str = ""  # why nobody can play
    on_paper: bool = False
    closed: bool = False  # by the finish
    phone: bool = False  # only a ball's pages can tell

    @property
    def in_step(self) -> bool:
        return bool(self.carrier) and self.unsent < _BEHIND and not self.pending

    @property
    def ready(self) -> bool:
        return self.on_paper or (self.in_step and not (self.held or self.next_game))


@dataclass
class HallHealth:
    units: list[UnitHealth] = field(default_factory=list)  # by table
    bridges: list[str] = field(default_factory=list)  # their ports
    notices: list[str] = field(default_factory=list)
    networks: dict[int, int] = field(default_factory=dict)  # near a bridge, by channel


def examine(logger: Logger) -> HallHealth:
    event, now = logger.event, logger.event.clock.steady()
    by_table: dict[int, list[UnitHealth]] = defaultdict(list)
    known = journals.journals(event)
    for row in known:
        if row.rehearsal == known[0].rehearsal:  # a real unit makes a rehearsal's forgotten
            unit = _unit(logger, row, now)
            by_table[unit.table].append(unit)
    units = [unit for table in by_table.values() for unit in _current(event, table)]
    calling = {
        one.status.table for one in logger.stations.values() if one.status and one.caller(now)
    }
    on_paper = guests.on_paper(event)
    how_to_begin = _how_to_begin(event)
    for table in guests.tables(event):
        if table in calling - by_table.keys():
            units.append(UnitHealth(table, advice=["It is calling, but cannot be logged yet."]))
        elif table not in by_table and table in on_paper:
            units.append(UnitHealth(table, on_paper=True))
        elif table not in by_table:
            units.append(UnitHealth(table, advice=[f"Not heard from yet. {how_to_begin}"]))
    units.sort(key=lambda unit: (not unit.table, unit.table, unit.name))
    bridges = _recent(logger.sessions.bridges, now)
    networks = next((channel.networks(one.hello) for one in bridges if one.hello), {})
    return HallHealth(units, [one.port for one in bridges], list(_notices(logger, now)), networks)


def _how_to_begin(event: Event) -> str:
    if not event.may_use("units"):
        return "Scan its card with a phone."
    if "phones" in event.tables_have:
        return "Switch its unit on, or scan its card with a phone."
    return "Switch its unit on, near a bridge or on a cable."


def _unit(logger: Logger, row: journals.Journal, now: float) -> UnitHealth:
    event, station = logger.event, logger.stations.get(row.name)
    unit = UnitHealth(row.table_number, row.id, row.name, heard_at=row.heard_at)
    unit.stored, unit.unsent = row.seq, max(0, row.table_seq - row.seq)
    unit.last_reset = boots.last_cause(event, row.id)
    if station:
        caller = station.caller(now)
        unit.carrier = caller.route.carrier if caller else ""
        unit.heard_at = event.clock.wall() - (now - station.heard_at)
        unit.version = station.hello.version
        if station.status and station.ledger:
            unit.table = station.status.table if station.unsent else unit.table
            unit.unsent = station.unsent
    ledger = station and station.ledger
    referee = ledger.referee if ledger else referee_of(event, row.id)
    setup = referee.setup
    unit.game = house_games.title_of(event, referee.game)
    unit.next_game, unit.held, unit.closed = _next_game(referee), _held(referee), setup.closed
    unit.pending = [
        setting.topic for setting in table_settings.for_table(event, unit.table, setup.heard)
    ]
    unit.pending += [order.summary for order in orders.pending(event, row.id)]
    put_away = setup.closed and not (unit.carrier or unit.unsent or unit.pending)
    # Any table is silent until it finds a new logger, or while a stalled disk holds back answers.
    too_soon = not station and now - logger.began_at < SILENT_S
    blameless = too_soon or (not unit.carrier and logger.disk_trouble == flusher.STALLED)
    link = [] if put_away or blameless else _link_advice(unit, station)
    refusals = [*_refused_game(event, unit, referee), *_missing_game(unit, referee)]
    unit.advice = [*link, *refusals, *_log_advice(event, unit)]
    if station and (advice := firmware_advice(unit.version)):
        unit.advice.append(advice)
    if not unit.table and referee.actions:
        unit.advice.append("Throws on a spare do not count. To play on it, give it a table.")
    return unit


def firmware_advice(version: str) -> str:
    """Empty for a unit that runs the laptop's own firmware."""
    if version == __version__:
        return ""
    return (
        f"It runs Fritillus {version} and the laptop {__version__}. Prepare it again; "
        "no throw is lost."
    )


def _next_game(referee: Referee) -> str:
    setup, game = referee.setup, referee.game
    if game is None or referee.laps or setup.closed or setup.game not in catalogue.names():
        return ""
    if setup.game != referee.start["game"]:
        return catalogue.load(setup.game).title
    wanted = {one.name: setup.options.get(one.name, one.default) for one in game.choices}
    return "" if wanted.items() <= game.options.items() else f"{game.title}, with other options"


def _refused_game(event: Event, unit: UnitHealth, referee: Referee) -> Iterator[str]:
    assert unit.journal
    for setting in table_settings.for_table(event, unit.table):
        game = setting.changes.get("game")
        chosen = (referee.setup.game, referee.setup.options)
        differs = game and (game, setting.changes.get("options")) != chosen
        if differs and (why := table_settings.why_refused(event, unit.journal, setting)):
            cure = "Prepare the unit again, then choose the game again."
            if game in catalogue.WITH_MOVES.split() and referee.setup.settings.get("screenless"):
                cure = "Choose a game without moves for this table."
            yield f"It refused the chosen game ({why[:200]}), and keeps to its own. {cure}"


def _missing_game(unit: UnitHealth, referee: Referee) -> Iterator[str]:
    """A table starts a stage as soon as it hears of it, unless it cannot load the game."""
    setup = referee.setup
    due = unit.in_step and not (unit.unsent or setup.closed) and programme.called(setup)
    rules = catalogue.OWN.get(programme.terms(setup, due)[0]) if due else None
    if rules and not referee.under_way and sum(map(bool, setup.guests)) - len(setup.away) > 1:
        yield f"It cannot start {rules.title}. Prepare it again, or play this stage on paper."


def _held(referee: Referee) -> str:
    if referee.setup.closed or not referee.setup.table:
        return ""
    if referee.setup.paused:
        return "Paused"
    return "Waiting for a guest" if referee.game is None or referee.game.waiting else ""


def _link_advice(unit: UnitHealth, station: Station | None) -> Iterator[str]:
    if not (station and unit.carrier):
        yield "Silent. It plays on and keeps its throws; check its power, or plug it in later."
        return
    if station.fault:
        yield f"Its records cannot be stored ({station.fault}). It keeps them; please report this."
    if station.gone_back:
        yield "Its journal.bin is an older copy. Swap in a spare, and keep this unit as it is."
    if unit.unsent >= _BEHIND:
        done = 100 * unit.stored // (unit.stored + unit.unsent)
        yield f"Catching up: {done}%, {unit.unsent:,} records to go. Leave it switched on."
    yield from (TROUBLES[name] for name in _troubles(station))
    for cause, step in _RESETS.items():
        if unit.last_reset.startswith(cause):
            yield f"It restarted by itself ({unit.last_reset}) and lost nothing. {step}".strip()


def _troubles(station: Station) -> list[str]:
    bits = station.status.troubles if station.status else 0
    return [name for bit, name in enumerate(messages.TROUBLES) if bits >> bit & 1]


def _log_advice(event: Event, unit: UnitHealth) -> Iterator[str]:
    assert unit.journal
    faults = []
    for finding in journals.findings(event, unit.journal):
        if journals.excused(event, unit.journal, finding):
            continue
        if finding.kind in (BRANCH, named_games.UNSCORED):
            yield f"Note: {finding.text}."
        else:
            faults.append(finding.text)
    unit.disagreements = len(faults)
    if faults:
        yield f"In its log, {faults[-1]}. Check its purses; `fritillus verify` has the details."


def _current(event: Event, units: list[UnitHealth]) -> list[UnitHealth]:
    """Of all the journals that have borne one number, latest first, those worth showing."""
    live = [unit for unit in units if unit.carrier]
    if not live or not live[0].table:
        return live or units[:1]
    if len(live) > 1:
        for unit in live:
            advice = f"Two units say they are table {unit.table}. Their games are kept apart; "
            unit.advice.insert(0, advice + "make one blink to find it, and renumber it.")
    elif silent := [unit for unit in units if not unit.carrier]:
        _offer_takeover(event, live[0], silent[0])
    return live


def _offer_takeover(event: Event, unit: UnitHealth, dead: UnitHealth) -> None:
    assert dead.journal
    assert unit.journal
    theirs = referee_of(event, dead.journal)
    if plays.is_unfinished(event, dead.journal, theirs.start.get("id")) and (
        theirs.in_heat or not plays.any_on(event, unit.journal)
    ):
        unit.can_take_over = dead.journal
        same_chip = unit.name.split("-")[0] == dead.name.split("-")[0]
        what = "This unit has been wiped" if same_chip else "This is a new unit"
        unit.advice.insert(0, f"{what}, and the table's last game is unfinished. Take it over.")


def _notices(logger: Logger, now: float) -> Iterator[str]:
    if logger.disk_trouble:
        cure = _DISK_CURES.get(logger.disk_trouble, "Check that the disk is sound and has room")
        yield (
            f"Nothing is being logged: {logger.disk_trouble}. {cure}. The tables play on, keep "
            "their throws and will send them again."
        )
    yield from named_games.notices(logger.event)
    sessions = logger.sessions
    for seen in _recent(sessions.other_versions, now):
        cure = "Update Fritillus here" if seen.version > frames.VERSION else "Flash the unit again"
        yield (
            f"The unit on {seen.port} speaks protocol version {seen.version}, and this laptop "
            f"version {frames.VERSION}. {cure}; the unit keeps its throws."
        )
    for seen in _recent(sessions.bridges, now):
        if seen.hello and seen.hello.role != "bridge":
            yield f"The bridge on {seen.port} has no working radio. Use a XIAO as the bridge."
        if seen.hello and (advice := firmware_advice(seen.hello.version)):
            yield f"The bridge on {seen.port}: {advice}"
    if _recent(sessions.foreign_units, now):
        yield (
            "A unit with another event's key is in radio range, and is ignored. If it is yours, "
            "plug it in or flash it for this event."
        )
    for station in logger.stations.values():
        if not station.hello.journal and station.caller(now):
            if "memory" in _troubles(station):
                yield f"Unit {station.name[:16]}, a {station.hello.board}: {TROUBLES['memory']}"
            else:
                yield f"Unit {station.name[:16]} has no journal that it can use. Read its screen."
    if astray := sorted({one.table for one in other_events.sittings(logger.event) if one.latest}):
        yield (
            f"{tables(astray).capitalize()}: games begun for another event are kept apart. "
            "If they are tonight's, count them at the desk, or run `fritillus log` with --adopt."
        )


def _recent(overheard: dict[str, Overheard], now: float) -> list[Overheard]:
    return [one for one in overheard.values() if now - one.heard_at < SILENT_S]
