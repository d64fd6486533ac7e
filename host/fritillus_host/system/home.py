"""Where evenings are kept when the organiser names no file."""

import os
import re
import shutil
from datetime import datetime
from itertools import count
from pathlib import Path

from platformdirs import user_data_path, user_documents_path

from fritillus_host.system.shares import is_on_a_share

_REHEARSALS = "Rehearsals"
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)", re.IGNORECASE)  # never files on Windows


def folder() -> Path:
    if not share():
        return _wanted()
    own = Path.home() / "Fritillus"
    return user_data_path("Fritillus", appauthor=False) / "Balls" if is_on_a_share(own) else own


def share() -> Path | None:
    """Where balls would be kept, if that were not on the network."""
    return _wanted() if is_on_a_share(_wanted()) else None


def made() -> Path:
    """The folder. One that stands in for a share begins with a copy of what is there."""
    place, shared = folder(), share()
    if shared and shared.is_dir() and not place.exists():
        draft = place.with_suffix(".copying")
        shutil.copytree(shared, draft, dirs_exist_ok=True)
        draft.rename(place)
    place.mkdir(parents=True, exist_ok=True)
    return place


def _wanted() -> Path:
    return Path(os.environ.get("FRITILLUS_HOME") or user_documents_path() / "Fritillus")


def balls() -> list[Path]:
    return _latest_first(folder())


def rehearsals() -> list[Path]:
    return _latest_first(folder() / _REHEARSALS)


def new_ball(name: str) -> Path:
    """A fresh file, named as nearly as every system allows."""
    stem = " ".join(re.sub(r"[^\w' -]", " ", name).split())[:50].strip(" -") or "Ball"
    return _unused(folder(), f"Ball {stem}" if _DEVICES.fullmatch(stem) else stem)


def new_rehearsal() -> Path:
    """A fresh file, so that a rehearsal never mixes with a ball."""
    return _unused(folder() / _REHEARSALS, f"Rehearsal {datetime.now():%Y-%m-%d %H.%M}")


def _unused(place: Path, stem: str) -> Path:
    place.mkdir(parents=True, exist_ok=True)
    names = (stem if number == 1 else f"{stem} ({number})" for number in count(1))
    return next(path for name in names if not (path := place / f"{name}.db").exists())


def _latest_first(place: Path) -> list[Path]:
    files = [path for path in place.glob("[!.]*.db") if path.is_file()]
    return sorted(files, key=lambda path: path.stat().st_mtime, reverse=True)
