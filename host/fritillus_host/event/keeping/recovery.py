"""Puts the newest sound snapshot in the place of a file that is damaged or gone.

Nothing is deleted. Units send whatever the snapshot lacks, once the logger asks them.
"""

from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from fritillus_host.event.file import FAULTS, Damaged, Event, NotAnEvent, read_alone
from fritillus_host.event.ingest import replaying
from fritillus_host.event.keeping import copying
from fritillus_host.event.keeping.snapshots import SHADOW, newest_first
from fritillus_host.messages.errors import Problem
from fritillus_host.messages.wording import counted

DAMAGED, REPLACED = "damaged", "replaced"
_UNSURE = "the log was rebuilt from an older backup; check the table, and ask again if need be"


def refuse_foreign_file(path: Path) -> None:
    """A file that looks like no event's is somebody else's, unless it has backups of ours."""
    if _has_content(path) and not _copies(copying.backups_of(path)):
        with suppress(Damaged):
            Event.open(path).close()


def mend_if_needed(path: Path) -> str:
    """Before a logger starts. Says what was done, or nothing if the file is sound or new."""
    refuse_foreign_file(path)
    folder = copying.backups_of(path)
    if _has_content(path):
        with suppress(Damaged, NotAnEvent), Event.open(path) as event:
            event.check()
            return _catch_up(event, folder)
    elif not _copies(folder):
        return ""
    if not (copy := next(sound_copies(path, folder), None)):
        raise Problem(
            f"{path} is damaged, and {folder.name} has no sound backup. Go on from a second "
            "backup if you have one. Otherwise begin a new ball, plug the units in and press "
            "Count that whole event. The file is untouched."
        )
    with copy:
        return put_back(copy, path.resolve(), DAMAGED)


def sound_copies(path: Path, folder: Path) -> Iterator[Event]:
    """In memory, newest first."""
    for age, file in enumerate(_copies(folder)):
        with suppress(Problem, *FAULTS):
            with closing(read_alone(file)) as db:
                event = Event.in_memory(path, db)
            event.check()
            if file.name == SHADOW:
                replaying.score_anew(event)
            if age:  # such an order may since have been withdrawn
                event.db.execute("UPDATE orders SET answer = ? WHERE answer IS NULL", (_UNSURE,))
            yield event


def put_back(event: Event, path: Path, fate: str) -> str:
    """Save an event from memory, and set aside whatever is in its place. Says what was done."""
    draft = path.with_name(f"{path.name}.mending")
    copying.write_copy(event.db, draft)
    names = (path.with_name(f"{path.name}.{fate}-{number}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    what = f"was {fate}, and what was there is kept as {aside.name}"
    if not path.exists():
        what = "was moved or deleted"
    for ending in (*copying.SIDE_FILES, ""):
        with suppress(FileNotFoundError):
            if ending and fate == REPLACED:  # the log of the file that `event` was copied from
                Path(f"{path}{ending}").unlink()
            else:
                Path(f"{path}{ending}").replace(f"{aside}{ending}")
    draft.replace(path)
    records = counted(event.scalar("SELECT count(*) FROM records"), "record")
    rest = "Nothing was lost" if fate == REPLACED else "The tables will send any that it lacks"
    return f"{path.name} {what}. It was rebuilt with {records}. {rest}."


def _catch_up(event: Event, folder: Path) -> str:
    """An older copy may have been put in the file's place, and phones cannot send their play."""
    for file in _copies(folder):
        with suppress(*FAULTS), closing(read_alone(file)) as db:
            if added := replaying.add_records_of(db, event):
                return (
                    f"{event.path.name} is older than its newest backup, and now has that "
                    f"backup's {counted(added, 'later record')}. Check the guests and the "
                    "programme, which are as the older copy has them."
                )
            break
    return ""


def _has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def _copies(folder: Path) -> list[Path]:
    return [*folder.glob(SHADOW), *newest_first(folder)]
