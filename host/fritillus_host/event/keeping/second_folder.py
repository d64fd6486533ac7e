"""Backups in a folder of the organiser's choosing, such as a USB stick, which may come and go."""

import sqlite3
import threading
from pathlib import Path

from fritillus_host.event.file import Event
from fritillus_host.event.keeping import backups

_turn = threading.Lock()  # the desk takes the first backup, and the guard the rest


def take(event: Event, folder: Path) -> str:
    """Gives the cause if it fails. The id keeps two balls of one name apart on one stick."""
    try:
        with _turn:
            backups.take(event.db, folder / f"{event.path.stem} {event.id}.db")
    except FileNotFoundError:
        return "it is not there"
    except (OSError, sqlite3.Error) as error:
        return str(getattr(error, "strerror", None) or error).lower()
    return ""


def back_up(event: Event) -> str:
    """To the chosen folder, if there is one. Gives a notice if it fails."""
    if (folder := event.second_folder) and (cause := take(event, Path(folder))):
        return (
            f"No second backup could be made in {folder}: {cause}. Plug the stick in, or choose "
            "another folder under Society. The log and its own backups go on."
        )
    return ""
