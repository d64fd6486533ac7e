"""Flashing boards one after another, as they are plugged in."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from fritillus_host.flashing import boot_out, drives, install
from fritillus_host.flashing.install import Identity
from fritillus_host.messages.errors import Problem
from fritillus_host.preparing import Flashed, Plugged, cables, place_of, prepare


class Pile:
    """Numbers tables upwards from the first. A board is known by its chip, and is flashed once."""

    def __init__(self, first: Identity) -> None:
        self._first = first
        self._table = first.table
        self._chips: set[bytes | None] = set()
        self._dealt_with: set[tuple[object, bytes | None]] = set()

    def look(self) -> Iterator[Flashed | Problem]:
        """Deal with what has appeared. A board that fails uses no number and may come again."""
        shown = [(path, boot_out.chip_id(path)) for path in drives.find()]
        # One that is done goes back to play, and so appears anew.
        playing = [(one, one.chip_id) for one in cables.playing() if one.chip_id not in self._chips]
        present: list[tuple[Path | cables.Playing, bytes | None]] = [*shown, *playing]
        self._dealt_with.intersection_update(present)
        for where, chip_id in present:
            if (where, chip_id) not in self._dealt_with:
                self._dealt_with.add((where, chip_id))
                try:
                    yield self._flash(drives.inspect(where) if isinstance(where, Path) else where)
                except Problem as problem:
                    yield problem

    def _flash(self, unit: Plugged) -> Flashed:
        place = place_of(unit)
        if unit.chip_id and unit.chip_id in self._chips:
            raise Problem(f"The board at {place} is already done. Plug in another.")
        if isinstance(unit, drives.BoardDrive) and unit.is_bridge and not self._first.bridge:
            raise Problem(f"The board at {place} is a bridge, and was left as one.")
        flashed = prepare(unit, replace(self._first, table=self._table))
        self._chips.add(unit.chip_id)
        if self._table != install.SPARE:
            self._table += 1
        return flashed
