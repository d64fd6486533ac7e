"""The boards that can be flashed, and which CircuitPython each of them needs."""

import re
from dataclasses import dataclass
from typing import NamedTuple, Self

from fritillus.board.profiles import CORES3, CORES3_SE, PICO2, PICO2_W, PROFILES, XIAO
from fritillus.store import journal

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

    def __str__(self) -> str:
        return ".".join(map(str, self.number)) + (f"-{self.trial}" if self.trial else "")


OLDEST = (10, 2, 0)
_OLDEST_FOR_CORES3 = Version((10, 3, 0))
_WITHOUT_RADIO = (Version((10, 3, 0), "alpha.2"), Version((10, 3, 0), "alpha.3"))


@dataclass(frozen=True)
class Model:
    id: str
    name: str
    usb: tuple[int, int]  # vendor and product, once it runs CircuitPython
    journal_bytes: int = journal.FILE_BYTES

    @property
    def page(self) -> str:
        return f"https://circuitpython.org/board/{self.id}/"

    def objection(self, version: Version) -> str:
        """Why this CircuitPython will not do, to follow its name; "" if it will."""
        profile = PROFILES[self.id]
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


MODELS = {
    model.id: model
    for model in (
        Model(CORES3_SE, "M5Stack CoreS3 SE", (0x303A, 0x8348)),
        Model(CORES3, "M5Stack CoreS3", (0x303A, 0x811A)),
        Model(XIAO, "XIAO ESP32S3 Sense", (0x2886, 0x8056)),
        Model(PICO2, "Raspberry Pi Pico 2", (0x2E8A, 0x000B)),
        # Its Wi-Fi driver leaves a drive of 2,556 KiB, too small for a whole journal and the code.
        Model(PICO2_W, "Raspberry Pi Pico 2 W", (0x239A, 0x8162), journal.file_bytes(12_288)),
    )
}
