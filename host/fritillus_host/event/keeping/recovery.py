"""Puts a rebuilt event file in the place of one that is damaged or gone. Nothing is deleted."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from fritillus_host.event.file import Damaged, Event, NotAnEvent
from fritillus_host.event.ingest import named_games
from fritillus_host.event.keeping import backups, shadow
from fritillus_host.event.keeping.salvage import salvage, scored_anew
from fritillus_host.messages.wording import counted

DAMAGED, REPLACED = "damaged", "replaced"


def refuse_foreign_file(path: Path) -> None:
    """A file that looks like no event's is somebody else's, unless it has backups of ours."""
    if _has_content(path) and not _has_copies(path):
        with suppress(Damaged):
            Event.open(path).close()


def mend_if_needed(path: Path) -> str:
    """Before a logger starts. Says what was done, or nothing if the file is sound or new."""
    refuse_foreign_file(path)
    if _has_content(path):
        with suppress(Damaged, NotAnEvent), Event.open(path) as event:
            event.check()
            scored = scored_anew(event) if named_games.can_now_be_scored(event) else None
            event.close()
            return _keep_scored(scored, path) if scored else ""
    elif not _has_copies(path):
        return ""
    with salvage(path) as event:
        return f"{put_back(event, path.resolve(), DAMAGED)} Check the seating plan."


def _keep_scored(scored: Event, path: Path) -> str:
    with scored:
        put_back(scored, path.resolve(), named_games.UNSCORED)
    return "Play that was logged without its game is now scored."


def put_back(event: Event, path: Path, fate: str) -> str:
    """Save an event from memory, and set aside whatever is in its place. Says what was done."""
    draft = path.with_name(f"{path.name}.mending")
    backups.write_copy(event.db, draft)
    names = (path.with_name(f"{path.name}.{fate}-{number}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    what = f"was {fate}, and what was there is kept as {aside.name}"
    if not path.exists():
        what = "was moved or deleted"
    for ending in (*backups.SIDE_FILES, ""):
        with suppress(FileNotFoundError):
            if ending and fate == REPLACED:  # the log of the file that `event` was copied from
                Path(f"{path}{ending}").unlink()
            else:
                Path(f"{path}{ending}").replace(f"{aside}{ending}")
    draft.replace(path)
    records = counted(event.scalar("SELECT count(*) FROM records"), "record")
    rest = "Nothing was lost" if fate == REPLACED else "The tables will send any that it lacks"
    return f"{path.name} {what}. It was rebuilt with {records}. {rest}."


def _has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def _has_copies(path: Path) -> bool:
    return bool(backups.newest_first(path)) or shadow.place_of(path).exists()
