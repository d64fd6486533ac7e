"""Records that follow from others: a guest who has gone leaves the game, a new table gets a game.

Each is worked out from the state alone, so one that a power cut put off is made after the restart.
"""

from binascii import crc32

from fritillus import catalogue
from fritillus.games import AWAY, LEFT, OUT, PLAYING, Game, Refused
from fritillus.play import programme, seating
from fritillus.store import record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from fritillus.parts import Chip
    from fritillus.play.referee import Referee
    from fritillus.play.setup import Setup
    from fritillus.store.journal import Journal


def due(
    referee: "Referee",
    settings: "dict[str, Any]",
    played: bool,
    time_up: bool,
    unit: "Chip",
    journal: "Journal",
) -> "tuple[int, dict[str, Any]] | None":
    """The kind and body of the next record, if one is due. `played` is since the last restart."""
    setup, game = referee.setup, referee.game
    if setup.settings != settings:
        return _take_settings(setup, settings, played)
    if not (game or setup.game in catalogue.MAIN or setup.game in catalogue.names()):
        # A game of the user's own, and this unit has since been flashed without it.
        return record.SETUP, {"changes": {"game": settings["game"], "options": settings["options"]}}
    if time_up:
        return record.SETUP, {"changes": {"closing": None, "closed": True}}
    laps, heat = referee.laps if referee.in_heat else None, programme.called(setup)
    if setup.closed and not (laps and referee.actions):
        if game is None or game.turn is None:
            return None
        return record.STOP, {"clear": not referee.actions}
    if laps and not programme.is_in(setup, laps):
        return record.STOP, {"clear": not referee.actions}
    if laps and not referee.actions and programme.is_elsewhere(setup, laps.number):
        return record.STOP, {"clear": True}
    if laps and not laps.rung and (setup.closed or programme.is_rung(setup, laps)):
        return record.BELL, {"laps": max(laps.played, int(laps.final))}
    if heat and not laps and referee.under_way:
        return record.STOP, {}
    if (heat and not laps) or game is None or (not referee.actions and _outdated(referee, game)):
        try:
            return record.START, opening(setup, unit, journal, laps.number if laps else heat)
        except Refused:
            # Too few guests: the table says so and waits for one to join.
            return None if game is None or referee.actions else (record.STOP, {"clear": True})
    return None if game.turn is None else _stand(referee, game) or _join(referee, game)


def opening(setup: "Setup", unit: "Chip", journal: "Journal", heat: int = 0) -> "dict[str, Any]":
    """The record that starts the game in `setup`, or that heat of its programme."""
    name, chosen, terms = programme.terms(setup, heat) if heat else (setup.game, setup.options, {})
    rules = catalogue.load(name)
    players = seating.line_up(setup, rules.seats[-1])
    present = [seat for seat, player in enumerate(players) if player[0] not in setup.away]
    if len(present) < 2:
        raise Refused("a game needs two guests")
    draw = unit.random(3)
    # Units whose drives were copied from one another share a journal id, but never a chip.
    maker = journal.id ^ crc32(unit.chip_id)
    options = {"first": present[int.from_bytes(draw, "little") % len(present)]}
    options.update(chosen)
    start = {
        "id": f"{maker:08x}-{journal.head}",
        "event": setup.event,
        "table": setup.table,
        "game": name,
        "revision": rules.revision,
        "options": rules([player[2] for player in players], options).options,
    }
    if rules.digest:
        start["digest"] = rules.digest
    if terms:
        start["heat"] = terms
    return {"start": start, "players": players}


def enlisting(
    setup: "Setup", settings: "dict[str, Any]", played: bool, event: str
) -> "dict[str, Any]":
    """The record that brings a table to an event. Last year's game and guests are put away."""
    if played or not setup.event:
        return {"keep": True, "changes": {"event": event, "heard": 0, "programme": None}}
    return _afresh(settings, event)


def _afresh(settings: "dict[str, Any]", event: str) -> "dict[str, Any]":
    changes = _changes(settings, {}, [])
    changes["event"] = event
    return {"keep": False, "changes": changes}


def _take_settings(
    setup: "Setup", settings: "dict[str, Any]", played: bool
) -> "tuple[int, dict[str, Any]]":
    event = settings["event"]
    moved = settings["table"] != setup.table and _numbered(settings, setup.settings)
    if event not in ("", setup.event, setup.settings.get("event")):
        return record.EVENT, enlisting(setup, settings, played, event)
    if moved and any(guest and guest[0] for guest in setup.guests):
        # The plan's guests, and their game, stay with the table that this unit was.
        return record.EVENT, _afresh(settings, setup.event)
    changes = _changes(settings, setup.settings, setup.guests)
    if moved:
        changes["table"], changes["heard"] = settings["table"], 0
    return record.SETUP, {"changes": changes}


def _numbered(settings: "dict[str, Any]", before: "dict[str, Any]") -> bool:
    """Preparing a unit overrules a number from the desk, even if settings.toml keeps its own."""
    return any(settings.get(name) != before.get(name) for name in ("table", "prepared"))


def _changes(
    settings: "dict[str, Any]", before: "dict[str, Any]", guests: "list[Any]"
) -> "dict[str, Any]":
    changes = {name: value for name, value in settings.items() if value != before.get(name)}
    changes.pop("event", None)
    changes.pop("prepared", None)
    if "seats" in changes:
        changes["guests"] = seating.resized(guests, changes.pop("seats"))
    if "game" in changes or "options" in changes:
        changes["game"], changes["options"] = settings["game"], settings["options"]
    if "table" in changes:
        changes["heard"] = 0  # another table has other guests
    changes["settings"] = settings
    return changes


def _outdated(referee: "Referee", game: Game) -> bool:
    """Whether a game in which nobody has yet played is no longer the one that `setup` asks for."""
    setup, start = referee.setup, referee.start
    if (start["event"], start["table"]) != (setup.event, setup.table):
        return True
    if referee.laps and game.turn is None:
        return True  # the bell came before its first throw
    if not referee.laps and (start["game"] != setup.game or _other_options(game, setup.options)):
        return True
    return referee.players != seating.line_up(setup, game.seats[-1])


def _other_options(game: Game, options: "dict[str, Any]") -> bool:
    return any(game.options[one.name] != options.get(one.name, one.default) for one in game.choices)


def _stand(referee: "Referee", game: Game) -> "tuple[int, dict[str, Any]] | None":
    setup = referee.setup
    for seat, player in enumerate(referee.players):
        chair = seating.chair_of(player, setup.guests)
        if chair is None or setup.guests[chair][0] != player[1]:
            standing = LEFT
        else:
            standing = AWAY if chair in setup.away else PLAYING
        if game.standing[seat] not in (standing, OUT, LEFT):
            return record.STAND, {"seat": seat, "standing": standing}
    return None


def _join(referee: "Referee", game: Game) -> "tuple[int, dict[str, Any]] | None":
    playing = [player for seat, player in enumerate(referee.players) if game.standing[seat] != LEFT]
    if len(referee.players) + 1 not in game.seats:
        return None
    for chair, guest in enumerate(referee.setup.guests):
        if guest and chair not in referee.setup.away and [chair] + guest not in playing:
            return record.JOIN, {"player": [chair] + guest}
    return None
