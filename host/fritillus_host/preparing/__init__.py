"""Preparing whatever is plugged in, one unit or a hubful: to maintenance, flash, back to play."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import count

from fritillus_host.flashing import drives, install
from fritillus_host.flashing.drives import BoardDrive
from fritillus_host.flashing.install import Identity
from fritillus_host.flashing.models import MODELS
from fritillus_host.flashing.pins import Pins
from fritillus_host.messages.errors import Problem
from fritillus_host.preparing import cables
from fritillus_host.preparing.cables import Playing

Plugged = BoardDrive | Playing
Progress = Callable[[Plugged, str, int], None]  # what is being done to it, and the percentage done

BACK_IN_PLAY = "It has restarted, and can be unplugged."


@dataclass(frozen=True)
class Flashed:
    drive: BoardDrive
    identity: Identity
    notes: list[str]
    restarted: bool = False
    screenless: bool = False

    @property
    def next_step(self) -> str:
        return BACK_IN_PLAY if self.restarted else install.NEXT_STEP


def place_of(unit: Plugged) -> str:
    return unit.port if isinstance(unit, Playing) else str(unit.path)


def plugged_in() -> tuple[list[Plugged], list[Problem]]:
    """The units that can be prepared, and why any other boards cannot."""
    units: list[Plugged] = []
    problems = []
    for path in drives.find():
        try:
            units.append(drives.inspect(path))
        except Problem as problem:
            problems.append(problem)
    return [*units, *cables.playing()], problems


def the_only_unit(*, for_bridge: bool) -> Plugged:
    """A board that shows its drive comes before any that is playing."""
    shown = [path for path in drives.find() if for_bridge or not drives.is_bridge(path)]
    units = [] if shown else cables.playing()
    if len(units) > 1:
        raise Problem(
            f"Several units are plugged in: {', '.join(map(place_of, units))}. "
            "Leave just one, or prepare them all with --all."
        )
    return units[0] if units else drives.find_one(for_bridge=for_bridge)


def prepare(unit: Plugged, identity: Identity, progress: Progress = lambda *_: None) -> Flashed:
    return _flash(unit, _reach(unit, identity, progress), identity, progress)


def prepare_all(
    units: Sequence[Plugged], first: Identity, taken: Mapping[str, int], progress: Progress
) -> list[Flashed | Problem]:
    """All at once. Each stays what it is, and new boards take the free numbers from `first`.

    `taken` gives the tables that this ball has prepared already, by their chips in hex.
    """

    def reach(unit: Plugged) -> BoardDrive | Problem:
        try:
            return _reach(unit, first, progress)
        except Problem as problem:
            return problem

    def flash(unit: Plugged, drive: BoardDrive | Problem) -> Flashed | Problem:
        try:
            if isinstance(drive, Problem):
                return drive
            return _flash(unit, drive, identities[drive], progress)
        except Problem as problem:
            return problem

    with ThreadPoolExecutor(max(1, len(units))) as pool:
        reached = list(pool.map(reach, units))
        boards = [drive for drive in reached if isinstance(drive, BoardDrive)]
        identities = _number(boards, first, taken)
        return list(pool.map(flash, units, reached))


def _number(
    boards: list[BoardDrive], first: Identity, taken: Mapping[str, int]
) -> dict[BoardDrive, Identity]:
    here = {board.chip for board in boards}
    used = {table for chip, table in taken.items() if chip not in here}
    identities = {}
    # Of two that claim a number, the one that this ball gave it to keeps it.
    for board in sorted(boards, key=lambda board: board.chip not in taken):
        if board.is_bridge:
            identities[board] = replace(first, table=install.SPARE, bridge=True, pins=Pins())
        elif board.table is not None and (board.table == install.SPARE or board.table not in used):
            identities[board] = replace(first, table=board.table)
            used.add(board.table)
    free = (table for table in count(first.table) if table not in used)
    return {board: identities.get(board) or replace(first, table=next(free)) for board in boards}


def _reach(unit: Plugged, identity: Identity, progress: Progress) -> BoardDrive:
    def check(board_id: str) -> None:
        if board_id in MODELS:
            install.check(MODELS[board_id], identity)

    if isinstance(unit, BoardDrive):
        return unit
    progress(unit, "Restarting it into maintenance", 0)
    return cables.into_maintenance(unit, check)


def _flash(unit: Plugged, drive: BoardDrive, identity: Identity, progress: Progress) -> Flashed:
    doing = f"Making it {identity}"
    notes = install.flash(drive, identity, lambda percent: progress(unit, doing, percent))
    screenless = drives.inspect(drive.path).wiring.screenless and not identity.bridge
    progress(unit, "Restarting it", 100)
    return Flashed(drive, identity, notes, cables.into_play(drive), screenless)
