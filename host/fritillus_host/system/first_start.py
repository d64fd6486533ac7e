"""Lets a second start find the first, so that a second click on the icon opens the same pages."""

import time
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from fritillus_host.messages.errors import Problem

_PATIENCE_S = 30  # for a first start that is still loading


class FirstStart:
    """The system drops the lock with the process, so one that was killed is never waited for."""

    def __init__(self, folder: Path) -> None:
        self._address, self._lock = folder / ".running", FileLock(folder / ".running.lock")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._lock.is_locked:
            self._address.unlink(missing_ok=True)
            self._lock.release()

    def other(self) -> str:
        """The address of the Fritillus that is running. If none is, this one becomes it."""
        given_up_at = time.monotonic() + _PATIENCE_S
        while time.monotonic() < given_up_at:
            try:
                self._lock.acquire(timeout=0.3)
            except Timeout:
                if self._address.exists() and (url := self._address.read_text()):
                    return url
            else:
                self._address.unlink(missing_ok=True)
                return ""
        raise Problem("Fritillus is running, but has no pages. Close its window, and start again.")

    def publish(self, url: str) -> None:
        self._address.touch(0o600)  # the address holds the start page's token
        self._address.write_text(url)
