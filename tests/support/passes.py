"""What a board would spend on compiling, which a virtual unit does in no time."""

from fritillus_host.virtual.unit import VirtualUnit

_SLOWEST_MS_A_KB = 78  # over four times the estimate in pace.py, to leave the watchdog a margin


def compiled_bytes(unit):
    return sum(size for _, size in unit.hardware.compiled)


class Stopwatch:
    """Steps a unit, and notes what each pass would take, compiling at the slowest."""

    def __init__(self, unit):
        self.unit = unit
        self.passes_ms = []

    def __call__(self, ms=20):
        unit = self.unit
        began_ms, before = unit.now_ms + ms, compiled_bytes(unit)
        unit.step(ms)
        fresh = compiled_bytes(unit) - before
        self.passes_ms.append(unit.now_ms - began_ms + fresh * _SLOWEST_MS_A_KB // 1000)


class Watched(list):
    """Takes the place of `hardware.compiled`, to see what shows as each file is begun."""

    def __init__(self, unit):
        self.unit, self.sights = unit, []

    def append(self, file):
        unit = self.unit
        shown = unit.hardware.picture.copy() if unit.hardware.profile.colour else unit.screen
        self.sights.append((file[0], unit.leds, shown))
        super().append(file)


def watched_start(board, settings=None):
    """A started unit, and before each file: its path, the unit's ring and its screen."""
    unit = VirtualUnit(board, settings, seed=1)
    reset = unit.hardware.reset

    def reset_and_watch(*reasons):
        reset(*reasons)
        unit.hardware.compiled = Watched(unit)

    unit.hardware.reset = reset_and_watch
    unit.power_on()
    return unit, unit.hardware.compiled.sights


def first_shown(sights):
    """The first of those sights in which the ring is lit and the screen is not blank."""
    return next(
        (path, ring, screen)
        for path, ring, screen in sights
        if all(map(any, ring)) and len(set(bytes(screen))) > 1
    )
