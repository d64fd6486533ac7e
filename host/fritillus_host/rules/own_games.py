"""Games of the user's own: the modules in the folder that FRITILLUS_GAMES names.

No other code is ever run. Records and events only name such a game, with a digest of its source.
"""

import hashlib
import os
import re
import sys
import traceback
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType

from fritillus import catalogue, games
from fritillus.games import Game
from fritillus_host.messages.errors import Problem

VARIABLE = "FRITILLUS_GAMES"
LONGEST_NAME = 24
MOST_BYTES = 100_000  # of a module; a board could not compile one so long
_NOT_GAMES = re.compile(r"[._].*|test_.*|.*_test|conftest")

sources: dict[str, bytes] = {}  # by file name, as a unit is to have them


class Unfit(Problem):
    """A module that cannot be loaded as a game."""


def from_environment() -> list[Unfit]:
    """Take in that folder's games, in place of any others. Gives those that had to be left out."""
    catalogue.OWN.clear()
    sources.clear()
    if not (named := os.environ.get(VARIABLE, "").strip().strip('"')):
        return []
    if not (folder := Path(os.path.expanduser(named))).is_dir():
        raise Problem(f"{VARIABLE} names {named}, which is not a folder. Correct it, or unset it.")
    unfit = []
    for path in sorted(folder.glob("*.py")):
        try:
            if not _NOT_GAMES.fullmatch(path.stem):
                add(path)
        except Unfit as fault:
            unfit.append(fault)
    return unfit


def add(path: Path) -> str:
    """Gives the game's name in the catalogue."""
    name = path.stem.replace("_", "-")
    if _is_built_in(path):
        raise Unfit(f"{path}: Fritillus has a game of that name already. Rename the file.")
    rules = catalogue.OWN[name] = load(path)
    sources.update({helper.name: source_of(helper).encode() for helper in helpers_of(path)})
    sources[path.name] = f'{source_of(path)}\nGAME.digest = "{rules.digest}"\n'.encode()
    return name


def load(path: Path) -> type[Game]:
    if not re.fullmatch(rf"[a-z][a-z0-9_]{{0,{LONGEST_NAME - 1}}}\.py", path.name):
        raise Unfit(
            f"{path}: a game's file is named like my_game.py, in up to {LONGEST_NAME} small "
            "letters, digits and underscores. Rename it."
        )
    digest = hashlib.sha256()
    for part in (*helpers_of(path), path):
        digest.update(source_of(part).encode())
        module = _run(part)
    rules = getattr(module, "GAME", None)
    if not (isinstance(rules, type) and issubclass(rules, Game)):
        raise Unfit(f"{path}: it must end with `GAME = YourClass`, a class that extends Game.")
    if rules.__module__ != module.__name__:
        raise Unfit(f"{path}: GAME must be a class of this file. Extend {rules.__name__} here.")
    rules.digest = digest.hexdigest()[:12]
    return rules


def helpers_of(path: Path) -> list[Path]:
    """Modules like `_shared.py` beside a game, which it imports from `fritillus.games`."""
    words = set(re.findall(r"\w+", source_of(path)))
    found = sorted(path.parent.glob("_[a-z]*.py"))
    return [helper for helper in found if helper.stem in words and not _is_built_in(helper)]


def source_of(path: Path) -> str:
    """With the same line ends everywhere, so that a checkout on Windows has the same digest."""
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise Unfit(f"{path}: it is over {MOST_BYTES:,} bytes, too long for a unit. Shorten it.")
    try:
        return decode_source(data)
    except (SyntaxError, UnicodeError):
        raise Unfit(f"{path}: it is not text in UTF-8. Save it so.") from None


def place_of(error: BaseException, path: Path) -> str:
    """The last line of this file, or of one beside it, on the way to the error."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{error.filename}:{error.lineno}"
    return last_line(traceback.extract_tb(error.__traceback__), path)


def last_line(frames: traceback.StackSummary, path: Path) -> str:
    own = {str(one) for one in (path, *helpers_of(path))}
    lines = [f"{frame.filename}:{frame.lineno}" for frame in frames if frame.filename in own]
    return lines[-1] if lines else str(path)


def _is_built_in(path: Path) -> bool:
    return Path(games.__file__).with_name(path.name).exists()


def _run(path: Path) -> ModuleType:
    module = ModuleType(f"{games.__name__}.{path.stem}")
    try:
        exec(compile(source_of(path), str(path), "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        reason = error.msg if isinstance(error, SyntaxError) else error
        place = place_of(error, path)
        raise Unfit(f"{place}: it does not load ({type(error).__name__}: {reason}).") from error
    if path.stem.startswith("_"):
        sys.modules[module.__name__] = module
        setattr(games, path.stem, module)
    return module
