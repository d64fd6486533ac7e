"""Fritillus as an organiser has it: installed with no extras, and run far from the checkout."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from tests.support.tools import need

CHECKOUT = Path(__file__).parents[2]
PATIENCE_S = 180  # only ever used up by a failure
_BIN = "Scripts" if os.name == "nt" else "bin"
_UV = (sys.executable, "-m", "uv", "-q")
_NOT_INHERITED = ("PYTHON", "VIRTUAL_ENV", "GIT_", "XDG_", "UV_TOOL_")


def _environment(**more):
    kept = {
        name: value for name, value in os.environ.items() if not name.startswith(_NOT_INHERITED)
    }
    return kept | {name: str(value) for name, value in more.items()}


def _do(*command, **more):
    subprocess.run(list(map(str, command)), env=_environment(**more), check=True)


def publish(folder):
    """A repository of its own, whose one commit holds what a commit of the checkout would."""
    _do(need("git"), "init", "-q", "--bare", folder)
    git = ("git", f"--git-dir={folder}", f"--work-tree={CHECKOUT}", "-C", CHECKOUT)
    _do(*git, "add", ".")
    author = ("-c", "user.name=Fritillus", "-c", "user.email=", "-c", "commit.gpgsign=false")
    _do(*git, *author, "commit", "-q", "-m", "The checkout")
    return folder


def install_from_git(repository, folder):
    """With pip, into a new virtual environment. Gives the program."""
    _do(sys.executable, "-m", "venv", folder)
    _do(folder / _BIN / "pip", "install", "-q", "--no-compile", f"git+{repository.as_uri()}")
    return [folder / _BIN / "fritillus"]


def build_wheel(repository, folder):
    with tempfile.TemporaryDirectory() as source:
        _do("git", "clone", "-q", repository, source)
        _do(*_UV, "build", "--wheel", "--python", sys.executable, "-o", folder, source)
    [wheel] = folder.glob("*.whl")
    return wheel


def in_new_environment(folder, project, lines):
    """Run these lines of shell in `project`, where `python` is that of a bare environment."""
    _do(sys.executable, "-m", "venv", folder)
    environment = _environment(PATH=f"{folder / _BIN}{os.pathsep}{os.environ['PATH']}")
    for line in lines:
        subprocess.run(line, shell=True, cwd=project, env=environment, check=True)


def install_from_wheel(repository, folder):
    """With uv, as docs/installing.md has it. Gives the program."""
    wheel = build_wheel(repository, folder)
    places = {"UV_TOOL_DIR": folder / "tools", "UV_TOOL_BIN_DIR": folder / _BIN}
    _do(*_UV, "tool", "install", "--python", sys.executable, wheel, **places)
    return [folder / _BIN / "fritillus"]


def install_by_the_installer(repository, folder):
    """From a download, for a user whose home is `folder`. Gives the program that the icon runs."""
    download = folder / "Fritillus (1)"
    _do("git", "clone", "-q", repository, download)
    (folder / "Desktop").mkdir()
    cache = subprocess.check_output([*_UV[:-1], "cache", "dir"], encoding="utf-8").strip()
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"  # so uv is not fetched
    user = {"HOME": folder, "PATH": path, "UV_PYTHON": sys.executable, "UV_CACHE_DIR": cache}
    installer = Laptop(["sh", download / "install-mac-or-linux.command"], folder, user)
    with installer.running("--http-port=0"):
        shutil.rmtree(download)
    icon = (folder / "Desktop" / "fritillus.desktop").read_text("utf-8")
    return shlex.split(re.search("^Exec=(.*)", icon, re.MULTILINE)[1])


@dataclass
class Laptop:
    """A terminal in the folder `home`, which is also where the start page keeps its balls."""

    program: list
    home: Path
    variables: dict = field(default_factory=dict)

    def run(self, *arguments, status=0):
        """Gives standard output and standard error, once the exit status has been checked."""
        with self._started(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            results, messages = process.communicate(timeout=PATIENCE_S)
        assert process.returncode == status, messages
        assert "Traceback" not in messages
        return results, messages

    @contextmanager
    def running(self, *arguments):
        """Gives the process and its private link. If it still runs, Ctrl-C must stop it."""
        transcript = self.home / "terminal.txt"
        with transcript.open("wb") as file, self._started(arguments, stderr=file) as process:
            given_up_at = time.monotonic() + PATIENCE_S
            while not (link := re.search(r"(http\S+\?key=\S+)\s", _read(transcript))):
                assert process.poll() is None, _read(transcript)
                assert time.monotonic() < given_up_at, _read(transcript)
                time.sleep(0.05)
            yield process, link[1]
            if process.returncode is None:
                process.send_signal(signal.SIGINT)
                assert process.wait(PATIENCE_S) == 0, _read(transcript)
        assert "Traceback" not in _read(transcript)

    @contextmanager
    def _started(self, arguments, **streams):
        with subprocess.Popen(
            [*self.program, *map(str, arguments)],
            cwd=self.home,
            env=_environment(FRITILLUS_HOME=self.home, BROWSER="true", **self.variables),
            stdin=subprocess.DEVNULL,
            encoding="utf-8",
            **streams,
        ) as process:
            try:
                yield process
            finally:
                process.kill()


def _read(transcript):
    return transcript.read_text("utf-8", "replace")
