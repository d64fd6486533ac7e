"""Writing a result to a file, whole or not at all, and never over an event."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from fritillus_host.event.file import _SQLITE_MAGIC
from fritillus_host.event.keeping.copying import SIDE_FILES
from fritillus_host.messages.errors import Problem, WrongCall

_NEVER_WRITTEN = (".doc", ".docx", ".numbers", ".ods", ".odt", ".pdf", ".xls")
_FORMAT_BY_ENDING = {
    ".csv": "csv",
    ".htm": "html",
    ".html": "html",
    ".json": "jsonl",
    ".jsonl": "jsonl",
    ".xlsx": "xlsx",
}


def format_named_by(path: Path) -> str | None:
    return _FORMAT_BY_ENDING.get(path.suffix.lower())


@contextmanager
def saving(path: Path, format: str, event: Path) -> Iterator[IO[bytes]]:
    if path.is_dir():
        raise Problem(f"{path} is a folder. Name a file in it.")
    if path.suffix.lower() in _NEVER_WRITTEN:  # under such a name, no program would open it
        raise WrongCall(
            f"Fritillus writes no {path.suffix} files. End an export's name in .xlsx or .csv; "
            "end a page's in .html, and your browser can print it to PDF."
        )
    if format_named_by(path) not in (None, format):
        raise WrongCall(
            f"{path} ends in {path.suffix}, but would hold {format}, so nothing was written. "
            f"End the name in .{format}."
        )
    if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
        with path.open("wb") as file:
            yield file
        return
    target = path.resolve()
    if not target.parent.is_dir():
        raise Problem(f"There is no folder {path.parent}. Make it, or choose another.")
    if _belongs_to_an_event(target, event.resolve()):
        raise Problem(f"{path} is an event's own file, and is untouched. Choose another name.")
    draft = target.with_name(f".fritillus-{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as file:
            yield file
        draft.replace(target)
    except OSError as error:
        raise Problem(
            f"Cannot write {path}: {error.strerror or error}. If another program has it open, "
            "close it there; otherwise choose another folder with --output."
        ) from error
    finally:
        draft.unlink(missing_ok=True)


def _belongs_to_an_event(path: Path, event: Path) -> bool:
    # Closing a second handle on a database would drop this process's locks on it, so the open
    # event is recognised without being read.
    if str(path).lower() in (f"{event}{ending}".lower() for ending in SIDE_FILES):
        return True
    if not path.exists():
        return False
    if path.samefile(event):
        return True
    with path.open("rb") as file:
        return file.read(len(_SQLITE_MAGIC)) == _SQLITE_MAGIC


def save_page(html: str, path: Path, event: Path) -> None:
    with saving(path, "html", event) as file:
        file.write(html.encode(errors="replace"))
