"""The boards that can be flashed, and which CircuitPython each of them needs."""

import re
from dataclasses import dataclass
from typing import NamedTuple, Self

from fritillus.board.profiles import PROFILES, Profile, profile_of

_VERSION = r"(\d+)\.(\d+)\.(\d+)(?:-((?:alpha|beta|rc)\.\d+))?"


class Version(NamedTuple):
    number: tuple[int, int, int]
    trial: str = ""  # such as "alpha.2", for one that came before its number was released

    @classmethod
    def after(cls, prefix: str, text: str) -> Self | None:
        found = re.search(prefix + _VERSION, text)
        return found and cls((int(found[1]), int(found[2]), int(found[3])), found[4] or "")

    @property
    def rank(self) -> tuple[tuple[int, int, int], bool, str]:
        """Greater for a later one: a release follows its own trials."""
        return self.number, not self.trial, self.trial

    def compiles_for(self, board: "Version") -> bool:
        """The form of a .mpy changes only with the first number, or among the trials before it."""
        unsettled = any(one.trial and one.number[1:] == (0, 0) for one in (self, board))
        return self == board if unsettled else self.number[0] == board.number[0]

    def __str__(self) -> str:
        return ".".join(map(str, self.number)) + (f"-{self.trial}" if self.trial else "")


OLDEST = (10, 2, 0)
_OLDEST_FOR_CORES3 = Version((10, 3, 0))
_WITHOUT_RADIO = (Version((10, 3, 0), "alpha.2"), Version((10, 3, 0), "alpha.3"))
HEAP_KB = 150
_WITH_WIFI = r"(_|2040)w$|inky_frame"
_ENOUGH = "RP2040|RP2350|ESP32S3"
# Each has at most 160 kB of RAM, of which CircuitPython takes a good part.
_TOO_SMALL = "SAMD21|NRF52833|STM32F4(01|11|46)|STM32L433|IMXRT101[15]"


@dataclass(frozen=True)
class Model:
    id: str
    name: str
    profile: Profile

    @property
    def page(self) -> str:
        return f"https://circuitpython.org/board/{self.id}/"

    def objection(self, version: Version) -> str:
        """Why this CircuitPython will not do, to follow its name; "" if it will."""
        profile = self.profile
        if profile.colour and version.rank < _OLDEST_FOR_CORES3.rank:
            return (
                f"which is too old: the {self.name} needs 10.3.0 or later. Earlier ones give one "
                "of the screen's pins a second job, and may not start"
            )
        if version.number < OLDEST:
            return "which is too old"
        if profile.radio and version in _WITHOUT_RADIO:
            return "a trial version whose radio does not work"
        return ""


MODELS = {board_id: Model(board_id, one.name, one) for board_id, one in PROFILES.items()}


def model_of(board_id: str, name: str, chip: str) -> Model | None:
    """None unless Fritillus runs on that chip."""
    if board_id in MODELS or not _is_one_of(_ENOUGH, chip):
        return MODELS.get(board_id)
    return Model(board_id, name or board_id, profile_of(board_id, _is_one_of("ESP32", chip)))


def lack_of_memory(board_id: str, chip: str) -> str:
    """Why this board has too little for a table, or "". Any other finds out when it starts."""
    if _is_one_of(_TOO_SMALL, chip):
        return f"its {chip} leaves less than the {HEAP_KB} kB that a table needs"
    if _is_one_of("RP2040", chip) and re.search(_WITH_WIFI, board_id):
        return f"its Wi-Fi driver leaves about 126 kB, and a table needs {HEAP_KB}"
    return ""


def _is_one_of(families: str, chip: str) -> bool:
    return bool(re.match(families, chip.upper().replace("-", "")))
