"""What makes it the society's own ball: its name and logo, announcements, and where backups go."""

import os
from pathlib import Path

from fritillus_host.ball.running import Ball
from fritillus_host.event import society
from fritillus_host.flashing import boot_out
from fritillus_host.messages.errors import Problem
from fritillus_host.photos import logos
from fritillus_host.rules.house import in_ascii
from fritillus_host.rules.room import LONGEST_ANNOUNCEMENT

LONGEST_NAME = 60


def name_society(ball: Ball, name: str) -> str:
    name = _one_line(name, LONGEST_NAME)
    with ball.changing() as event:
        event.society = name
    return "The name is on the scoreboard and the papers." if name else "The name is removed."


def set_logo(ball: Ball, picture: bytes | None = None) -> str:
    """No picture removes it."""
    logo = "" if picture is None else logos.address_of(picture)
    with ball.changing() as event:
        event.logo = logo
    return "The logo is on the scoreboard and the papers." if logo else "The logo is removed."


def announce(ball: Ball, words: str) -> str:
    """No words take it down."""
    words = _one_line(words, LONGEST_ANNOUNCEMENT)
    with ball.changing() as event:
        society.announce(event, words, in_ascii(words, LONGEST_ANNOUNCEMENT))
    return "Announced, until you take it down." if words else "The announcement is taken down."


def back_up_to(ball: Ball, typed: str) -> str:
    """No folder stops it."""
    if ball.rehearsing:
        raise Problem("A rehearsal is not backed up. Choose the folder in the ball itself.")
    folder = _folder(typed) if typed else None
    ball.service.guard.back_up_to(str(folder or ""))
    return f"A backup is in {folder}, and more will follow." if folder else "No second backups."


def _folder(typed: str) -> Path:
    # Windows' "Copy as path" adds the quotes.
    folder = Path(os.path.expanduser(typed.strip("\"' ")))
    if not (folder.is_absolute() and os.path.isdir(folder)):
        raise Problem(
            f"This laptop has no folder {typed[:200]}. Plug the stick in, and give its whole "
            "name, such as E:\\ or /Volumes/STICK."
        )
    if boot_out.read(folder):
        raise Problem("That drive is a unit. Choose a USB stick or another folder.")
    return folder


def _one_line(text: str, longest: int) -> str:
    if len(text := " ".join(text.split())) > longest:
        raise Problem(f"That is {len(text)} characters. Shorten it to {longest}.")
    return text
