"""Compiling a drive's modules with CircuitPython's own mpy-cross, so that the board need not."""

import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs

from fritillus_host.flashing.models import Version

VARIABLE = "FRITILLUS_MPY_CROSS"  # the only one to try, or "none"
_FOLDER = {"win32": "windows/", "darwin": "macos/"}.get(sys.platform, "")
PAGE = f"https://adafruit-circuit-python.s3.amazonaws.com/index.html?prefix=bin/mpy-cross/{_FOLDER}"
SOONER = "To make it start sooner, download mpy-cross"

_PATIENCE_S = 20  # a virus scanner may hold a new program for several
_MOST_BYTES = 20 << 20
_MOST_REASONS = 3

# On Linux, a copy cannot be run if another thread started a program while it was being written.
_one_at_a_time = threading.Lock()
_made: dict[tuple[Version, str, bytes], bytes] = {}  # so that a hubful is compiled once


class _Unsuited(Exception):
    """Why a program will not do, to follow its name."""


def compiled(files: Mapping[str, bytes], board: Version) -> tuple[dict[str, bytes], list[str]]:
    """With a .mpy for each .py under lib/, if a program suits the board, and what to say of it."""
    if _named().lower() == "none":
        return dict(files), []
    reasons = []
    with _one_at_a_time, TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for path in sorted(candidates(), key=lambda path: str(board) not in path.name):
            try:
                return _Program(path, board, Path(scratch)).compile_all(files)
            except _Unsuited as why:
                reasons.append(f"{path} {why}.")
    advice = f"{SOONER} {board} from {PAGE} into Downloads, and prepare it again."
    return dict(files), [" ".join([*reasons[:_MOST_REASONS], advice])]


def candidates() -> list[Path]:
    """Known by their names alone. None is run until a board is prepared."""
    if named := _named():
        return [] if named.lower() == "none" else [Path(os.path.expanduser(named))]
    folders = [*_on_the_path(), platformdirs.user_downloads_path()]
    found = (path for folder in folders for path in _programs_in(folder))
    return list(dict.fromkeys(found))


def _named() -> str:
    return os.environ.get(VARIABLE, "").strip().strip('"')


def _on_the_path() -> list[Path]:
    return [folder for folder in map(Path, os.get_exec_path()) if folder.is_absolute()]


def _programs_in(folder: Path) -> list[Path]:
    try:
        found = sorted(folder.glob("mpy-cross*"), reverse=True)
        return [path for path in found if path.is_file() and path.stat().st_size < _MOST_BYTES]
    except OSError:  # macOS may keep Downloads from us
        return []


class _Program:
    def __init__(self, path: Path, board: Version, scratch: Path) -> None:
        self._path, self._scratch = path, scratch
        try:
            self._runnable = self._installed() or self._copied()
        except OSError as error:
            raise _Unsuited(f"cannot be read: {error.strerror}") from error
        said = self._run("--version").stdout
        if said.startswith("MicroPython"):
            raise _Unsuited("is MicroPython's, whose files CircuitPython refuses")
        if not (version := Version.after("CircuitPython ", said)):
            raise _Unsuited("is not a whole mpy-cross for this computer")
        if not version.compiles_for(board):
            raise _Unsuited(f"is for CircuitPython {version}, and this board has {board}")
        self._version = version

    def _installed(self) -> Path | None:
        installed = self._path.parent in _on_the_path() and os.access(self._path, os.X_OK)
        return self._path if installed else None

    def _copied(self) -> Path:
        """A download may not be run where it lies, and the user's file is not ours to alter."""
        copy = self._scratch / "mpy-cross.exe"  # Windows needs the ending, and no other minds it
        copy.unlink(missing_ok=True)
        shutil.copyfile(self._path, copy)
        copy.chmod(0o700)
        return copy

    def compile_all(self, files: Mapping[str, bytes]) -> tuple[dict[str, bytes], list[str]]:
        made, notes = {}, [f"It was compiled with {self._path}, so it starts sooner."]
        for name, data in files.items():
            try:
                if name.startswith("lib/") and name.endswith(".py"):
                    name, data = twin_of(name), self._compile(name, data)
            except SyntaxError as error:  # in a game of the user's own
                notes.append(f"{name} is left as source, and will not load: {error}.")
            made[name] = data
        return made, notes

    def _compile(self, name: str, source: bytes) -> bytes:
        if (key := (self._version, name, source)) in _made:
            return _made[key]
        output = self._scratch / "module.mpy"
        output.unlink(missing_ok=True)
        (self._scratch / "module.py").write_bytes(source)
        # Named as its `__file__` will be, so that a board's heap holds one name and not two.
        ran = self._run("-s", "/" + twin_of(name), "-o", output.name, "module.py")
        if "SyntaxError" in ran.stdout:
            raise SyntaxError(" ".join(ran.stdout.rpartition('", ')[2].split()))
        made = b"" if ran.returncode or not output.exists() else output.read_bytes()
        if not made.startswith(b"C"):
            raise _Unsuited(f"could not compile {name}")
        _made[key] = made
        return made

    def _run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        try:
            return subprocess.run(
                [self._runnable, *arguments],
                cwd=self._scratch,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                errors="replace",
                timeout=_PATIENCE_S,
                check=False,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise _Unsuited("does not run on this computer") from error


def twin_of(name: str) -> str:
    """A module's name in its other form. Of the two, a board imports the .py."""
    stem, _, ending = name.rpartition(".")
    return {"py": f"{stem}.mpy", "mpy": f"{stem}.py"}.get(ending, name)
