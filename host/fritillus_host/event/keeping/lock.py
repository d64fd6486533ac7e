"""Keeps a second logger off an event file."""

from pathlib import Path

from filelock import FileLock, Timeout

from fritillus_host.messages.errors import Problem
from fritillus_host.system.shares import is_on_a_share


class LoggerLock:
    """The system drops the lock with the process, so a killed logger leaves none behind."""

    def __init__(self, path: Path) -> None:
        if is_on_a_share(path):
            raise Problem(
                f"{path} is on a network share, where a ball cannot be logged safely. "
                "Use a folder on this laptop's own disk."
            )
        self._path = path
        self._lock = FileLock(f"{path.resolve()}.lock")
        self.take()

    def take(self) -> None:
        """Call again if the lock's own file may have been deleted."""
        self.close()
        try:
            self._lock.acquire(timeout=0)
        except Timeout:
            raise Problem(
                f"Another Fritillus is already logging {self._path}. Use that one, or close it "
                "first."
            ) from None
        except OSError as error:
            raise Problem(
                f"Cannot write in the folder {self._path.resolve().parent}: {error.strerror}. "
                "Choose another, or copy the file elsewhere."
            ) from None

    def close(self) -> None:
        self._lock.release()
