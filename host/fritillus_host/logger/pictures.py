"""Photos from cabled tables: kept beside their throw, or read for D4 without holding up the log."""

import io
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from PIL import Image

from fritillus.play.referee import Referee
from fritillus_host.messages.errors import Problem

Answer = Callable[[dict[str, Any]], None]


def image_of(message: dict[str, Any], pixels: bytes) -> Image.Image | None:
    width, height = message.get("width"), message.get("height")
    if not (type(width) is int and type(height) is int and min(width, height) > 0):
        return None
    return Image.frombytes("L", (width, height), pixels) if width * height == len(pixels) else None


def jpeg(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=80)
    return file.getvalue()


class D4Reader:
    def __init__(self) -> None:
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="d4")
        self._reading: set[str] = set()
        self._warm = False

    def prepare_for(self, referee: Referee) -> None:
        """Loading the networks takes longer than a table waits, so do it before the first photo."""
        dice = referee.game.dice() if referee.game and referee.setup.dice.camera else None
        if dice and dice.kind == "d4" and not self._warm:
            self._warm = True
            self._worker.submit(_faces, Image.new("L", (480, 480)), 1)

    def read(self, unit: str, request: dict[str, Any], image: Image.Image, answer: Answer) -> None:
        """One photo a unit at a time: a second would be answered too late anyway."""
        if unit not in self._reading:
            self._reading.add(unit)
            self._worker.submit(self._read, unit, request, image, answer)

    def _read(self, unit: str, request: dict[str, Any], image: Image.Image, answer: Answer) -> None:
        try:
            answer({"is": "faces", "id": request.get("id")} | _faces(image, request.get("count")))
        finally:
            self._reading.discard(unit)


def _faces(image: Image.Image, count: object) -> dict[str, Any]:
    from fritillus_host import d4

    try:
        reading = d4.read(image.convert("RGB"), count if type(count) is int else None)
    except Problem:
        return {"faces": None, "reason": "Laptop can't read D4", "seen": []}
    return {"faces": reading.faces, "reason": reading.reason, "seen": reading.faces or reading.seen}
