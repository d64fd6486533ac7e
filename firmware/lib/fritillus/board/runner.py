"""Builds the table or the bridge, and keeps it running: watchdog, upkeep and crash recovery."""

import gc
import time
import traceback

import microcontroller
import supervisor
from watchdog import WatchDogMode

from fritillus.board import recovery
from fritillus.board.usb import in_play, restart_in_maintenance
from fritillus.board.wiring import WIRING, is_bridge

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fritillus.board.distress import Distress
    from fritillus.board.splash import Splash
    from fritillus.board.unit import Unit
    from fritillus.bridge import Bridge
    from fritillus.screenless.table import Table as Screenless
    from fritillus.table import Table

_WATCHDOG_S = 8  # the longest that an RP2 allows
_CHECK_EVERY_MS = 1000
_COLLECT_EVERY_MS = 200
# Each rests on those before it. Loaded from the top down, their imports would nest too deep.
_LAYERS = "games store.journal play.referee play.recorder table_core "
_SCREEN_LAYERS, _SCREENLESS_LAYERS = "ui.flow panel", "games._heat signals.lights screenless.flow"


class Runner:
    """In maintenance it never restarts the board, which would snatch the drive from a laptop."""

    def __init__(self, splash: "Splash") -> None:
        self._watchdog = microcontroller.watchdog if in_play() else None
        self._check_ms = _CHECK_EVERY_MS
        self._collect_ms = 0
        self._steady = False
        self._reserve: bytes | None = bytes(1024)  # room in which to note that memory ran out
        supervisor.runtime.autoreload = not in_play()
        try:
            # Imported here so that a damaged module is a crash like any other.
            from fritillus.board.unit import Unit

            self._unit = Unit(splash)
            self.app = _build(self._unit, splash)
            self._unit.start_ms = time.monotonic_ns() // 1_000_000
        except Exception as error:
            self._recover(error)
        # Armed last: compiling the firmware can take longer than the watchdog waits.
        if self._watchdog:
            self._watchdog.timeout = _WATCHDOG_S
            self._watchdog.mode = WatchDogMode.RESET

    def step(self) -> None:
        try:
            if self._watchdog:
                self._watchdog.feed()
            long = self.app.step()
            now_ms = self._unit.now_ms()
            # The parts' check would add to a long pass, so it waits a while for a short one.
            if now_ms >= self._check_ms + (_CHECK_EVERY_MS if long else 0):
                self._check(now_ms)
            elif WIRING.screenless and not long and now_ms >= self._collect_ms:
                # If garbage waits for a full heap, live objects scatter and leave only small gaps.
                gc.collect()
                self._collect_ms = now_ms + _COLLECT_EVERY_MS
        except Exception as error:
            self._recover(error)

    def _check(self, now_ms: int) -> None:
        self._check_ms = now_ms + _CHECK_EVERY_MS
        self._unit.check()
        if not self._steady and now_ms >= recovery.STEADY_MS:
            self._steady = True
            recovery.forget_faults()

    def _recover(self, error: Exception) -> None:
        self._reserve = None
        if not in_play():
            raise error
        if self._watchdog:
            self._watchdog.mode = None  # the pause before restarting may outlast it
        try:
            traceback.print_exception(error)
        finally:
            recovery.restart_after(error)


def _build(unit: "Unit", splash: "Splash") -> "Table | Screenless | Bridge | Distress":
    if is_bridge():
        from fritillus.bridge import Bridge

        splash.end()
        return Bridge(unit, unit.front.roll() if unit.front else None)
    if recovery.ran_out_of_memory():
        from fritillus.board.distress import Distress

        return Distress(unit, restart_in_maintenance)
    layers = (_LAYERS + (_SCREENLESS_LAYERS if WIRING.screenless else _SCREEN_LAYERS)).split()
    for done, layer in enumerate(layers):
        __import__("fritillus." + layer)
        splash.glow(done + 1, len(layers) + 1)
    app: Table | Screenless
    if WIRING.screenless:
        from fritillus.screenless import table as screenless

        app = screenless.Table(unit, restart_in_maintenance)
    else:
        from fritillus import table

        app = table.Table(unit, restart_in_maintenance)
    splash.end()
    return app
