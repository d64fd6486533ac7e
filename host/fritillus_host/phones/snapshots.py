"""A phone's photo of a throw, read by the laptop."""

import threading

from fritillus.ui.sighting import ASK, DECLINED, SURE, Sighting
from fritillus_host.messages.errors import Problem

_KEPT_PX = 480  # the copy that goes in the log
_PATIENCE_S = 10
_developing = threading.Lock()  # one photo at a time, since each takes tens of megabytes


def sighting_in(file: bytes, kind: str, count: int) -> Sighting:
    if not _developing.acquire(timeout=_PATIENCE_S):
        raise Problem("The laptop is busy with other tables' photos. Take it again.")
    try:
        return _read(file, kind, count)
    finally:
        _developing.release()


def _read(file: bytes, kind: str, count: int) -> Sighting:
    from fritillus_host import d4, photos  # slow to load, and most balls take no photo

    image = photos.open_photo(file)
    reading = d4.read(image, count) if kind == "d4" else photos.read_pips(image, kind, count)
    marks = list(reading.faces or reading.seen)
    if reading.faces:
        sighting = Sighting(SURE, marks)
    elif kind == "d4" and len(marks) == count:
        sighting = Sighting(ASK, marks, "Is this what you threw?")
    else:
        sighting = Sighting(DECLINED, marks, reading.reason or "No dice seen")
    grey = image.convert("L")
    grey.thumbnail((_KEPT_PX, _KEPT_PX))
    sighting.picture = (grey.tobytes(), grey.width, grey.height)
    return sighting
