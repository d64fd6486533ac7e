"""One game's file, from its source text to its play."""

import sys
import threading
import traceback
from collections.abc import Iterator
from pathlib import Path

from fritillus_host.checking import conduct, source
from fritillus_host.rules import own_games

STUCK_S = 10.0  # for one action, which a unit has to answer in a fraction of a second


def faults_of(path: Path) -> list[str]:
    """Each names the file, and the line or the play that breaks a rule."""
    try:
        parts = [path, *own_games.helpers_of(path)]
        found = [fault for part in parts for fault in _in_source(part)]
    except own_games.Unfit as unfit:
        return [str(unfit)]
    return found + _Examiner(path).findings()


def _in_source(path: Path) -> Iterator[str]:
    try:
        for line, what in source.faults(own_games.source_of(path)):
            yield f"{path}:{line}: {what}."
    except (SyntaxError, ValueError):
        return  # loading it tells of that


class _Examiner(threading.Thread):
    """A thread, so that a loop with no end can be named and left behind."""

    def __init__(self, path: Path) -> None:
        super().__init__(daemon=True)
        self._path = path
        self._steps = 0
        self._found: list[str] = []

    def findings(self) -> list[str]:
        self.start()
        steps = -1
        while self.is_alive() and steps != self._steps:
            steps = self._steps
            self.join(STUCK_S)
        if frame := self.is_alive() and sys._current_frames().get(self.ident or 0):
            place = own_games.last_line(traceback.extract_stack(frame), self._path)
            return [f"{place}: it is still running here after {STUCK_S:.0f} seconds."]
        return self._found

    def run(self) -> None:
        path = self._path
        try:
            for breach in conduct.breaches(own_games.load(path), each_step=self._count):
                place = own_games.place_of(breach.error, path) if breach.error else path
                self._found.append(f"{place}: {breach}")
        except own_games.Unfit as unfit:
            self._found.append(str(unfit))
        except BaseException as error:  # nothing that a game raises may pass for a clean check
            self._found.append(f"{own_games.place_of(error, path)}: it raises {error!r}.")

    def _count(self) -> None:
        self._steps += 1
