"""The files that make up the firmware, found in a checkout and in an installed wheel alike."""

import functools
import importlib.util
from collections.abc import Mapping
from pathlib import Path

import fritillus
from fritillus import catalogue
from fritillus.board.profiles import Profile, Wiring
from fritillus_host.flashing.lean import lean
from fritillus_host.flashing.pruning import pruned
from fritillus_host.flashing.renaming import renamed
from fritillus_host.messages.errors import Problem
from fritillus_host.rules import own_games

SETTINGS = "settings.toml"
PACKAGE = "lib/fritillus"
# In copying order: a board that is unplugged half-way has no boot.py yet, and keeps its drive.
TOP_FILES = (SETTINGS, "code.py", "safemode.py", "boot.py")
# adafruit_pixelbuf and adafruit_bus_device, which these import, are built into CircuitPython.
LIBRARIES = ("adafruit_ticks", "neopixel")
_COLOUR_ONLY = (
    f"{PACKAGE}/board/cores3.py",
    f"{PACKAGE}/board/lcd.py",
    f"{PACKAGE}/colour/",
)
_OLED_ONLY = (f"{PACKAGE}/oled/",)
_SCREENS_ONLY = (
    *_COLOUR_ONLY,
    *_OLED_ONLY,
    *(f"{PACKAGE}/{name}" for name in ("pips/", "ui/", "panel.py", "table.py")),
    *(f"{PACKAGE}/board/{name}.py" for name in ("camera", "fronts", "piezo", "screen", "starting")),
    *(f"{PACKAGE}/games/{name.replace('-', '_')}.py" for name in catalogue.WITH_MOVES.split()),
)
_ON_EVERY_BOARD = (f"{PACKAGE}/ui/__init__.py", f"{PACKAGE}/ui/checks.py")
_RADIO_ONLY = (f"{PACKAGE}/bridge.py", f"{PACKAGE}/board/radio.py")


@functools.cache
def sources() -> Mapping[str, Path]:
    """Where each file is on this computer, by its path on the drive."""
    package = Path(fritillus.__file__).parent
    found = {f"lib/{name}.py": _library(name) for name in LIBRARIES}
    for path in sorted(package.rglob("*")):
        if path.is_file() and path.suffix not in (".pyc", ".pyi", ".typed") and path.name[0] != ".":
            found[f"{PACKAGE}/{path.relative_to(package).as_posix()}"] = path
    checkout = package.parents[1]
    top = checkout if (checkout / "safemode.py").is_file() else package.with_name("fritillus_drive")
    return found | {name: top / name for name in TOP_FILES}


def contents() -> Mapping[str, bytes]:
    """As they go on a drive, with any games of the user's own."""
    own = {f"{PACKAGE}/games/{name}": source for name, source in own_games.sources.items()}
    return _firmware() | own


@functools.cache
def _firmware() -> dict[str, bytes]:
    """The files at its top are short, and stay fit to read."""
    files = {name: path.read_bytes() for name, path in sources().items()}
    modules = [name for name in files if name.endswith(".py") and name not in TOP_FILES]
    return files | {name: lean(files[name]) for name in modules}


def contents_for(profile: Profile) -> dict[str, bytes]:
    """Without what only the parts that this board cannot have would need."""
    screenless = Wiring(profile, lambda _: None).screenless
    needless: tuple[str, ...]
    needless = _SCREENS_ONLY if screenless else _OLED_ONLY if profile.colour else _COLOUR_ONLY
    needless += _RADIO_ONLY * (screenless and not profile.radio)
    files = {
        name: data
        for name, data in contents().items()
        if name in _ON_EVERY_BOARD or not name.startswith(needless)
    }
    if not screenless:
        return files
    ours = {name: files[name] for name in files if name.startswith(PACKAGE) and name in sources()}
    callers = [files[name] for name in files if name not in {*ours, SETTINGS}]
    return files | renamed(pruned(ours, callers), callers)


def _library(name: str) -> Path:
    """Found without importing it, which on a laptop would start Blinka."""
    spec = importlib.util.find_spec(name)
    if spec is None or spec.origin is None:
        raise Problem(f"The library {name} is not installed. Install Fritillus again.")
    return Path(spec.origin)
