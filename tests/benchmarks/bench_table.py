"""The table's loop, through the real `code.py` on a virtual XIAO and a CoreS3 SE, with guests.

Each evening is played seven times from one seed, and each pass is given the least processor time it
ever took, leaving out the stand-ins for what a board does in C. The estimate for a board is that
time x 300, plus the time on the screen's and the ring's wires, plus 50 ms a flash erase. The colour
screen costs 0.3 us to fill a pixel, 0.5 us to stamp one, and 0.5 us to copy and send one, with
150 us for each send: only the wire's 0.4 us is arithmetic, and the rest estimated. Two kinds
of pass are not held to the budget, and each has a figure of its own: those that write the journal
(the rules, the encoding and the write share a pass, so that nothing unstored is ever seen), and
those that list a board game's legal moves, whose budget is 0.3 s. Loading a game or a branch of the
menu, and reading a photo, are not measured here: a board compiles source as it loads it, which
CPython's time says nothing about.

First light is the worst case: the switch's 6 ms scan or the touch chip's 8 ms poll, then the
slowest pass that can be under way when a press would count, then the next as far as lighting the
ring or the screen. For the verdict, the board's clock is moved on by the estimate for each pass,
and the table times itself as it does for `doctor`; the figure is the slowest throw until its
verdict and dice are on the screen, with the scan added. The heap is what the firmware's own files
still hold, by `tracemalloc`, after throw 200 and after throw 10,200.
"""

import gc
import math
import statistics
import sys
import time
import tracemalloc
from dataclasses import dataclass, replace
from random import Random

from fritillus import catalogue
from fritillus.board.profiles import CORES3_SE
from fritillus_host.virtual.fingers import guests_at
from fritillus_host.virtual.unit import VirtualUnit
from tests.benchmarks.figure import BOARD_SLOWDOWN, ERASE_MS, Figure
from tests.support.meter import Meter

REPEATS = 7
STEP_MS = 30
SCAN_MS = {"xiao": 6, CORES3_SE: 8}  # three scans 2 ms apart; one poll
THINKING_MS = (0, 0, 0, 5000)  # now and then a guest dawdles, and the purses come round


@dataclass
class Pass:
    board_ms: float  # erases aside
    apart: str  # why it is not held to the budget of a pass, if it is not
    open_to_press: bool
    to_light_ms: float  # if it began a throw, the time until the ring was lit


def switched_on(board, game):
    unit = VirtualUnit(board, {"FRITILLUS_GAME": game}, seed=1)
    unit.power_on()
    return unit


def let_pass(unit, ms):
    """Move the clock on, and scan the switches as a board does in the background."""
    unit.hardware.clock.now_us += ms * 1000
    unit.hardware.keys.scan_until_now()


def evening(board, game, throws):
    unit, rng = switched_on(board, game), Random(1)
    guests = guests_at(unit, rng, throws, lambda: rng.choice(THINKING_MS))
    table, lit_at = unit.app, []

    def noting(light):
        return lambda *how: (lit_at.append(time.thread_time() - meter.stand_in_s), light(*how))

    if colour := unit.hardware.profile.colour:
        table.panel.face.canvas._lcd.flash = noting(table.panel.face.canvas._lcd.flash)
    else:
        table.unit.ring.show = noting(table.unit.ring.show)
    while not guests.done:
        guests.act()
        view, busy = table.flow.view, table.flow.busy
        ready = table.unit.now_ms() + STEP_MS >= table.panel.hands.ready_ms and not busy
        let_pass(unit, STEP_MS)
        lit_at.clear()
        loaded = len(unit.hardware.compiled)
        with Meter(unit) as meter:
            started = time.thread_time()
            unit.step(0)
        apart = "journal" if meter.erases else "loading" * (len(unit.hardware.compiled) > loaded)
        if table.flow.view.moves and table.flow.view is not view:
            apart = "moves"
        threw = table.flow.busy and not busy
        board_ms = meter.board_ms - (meter.erases * ERASE_MS)
        lit = bool(lit_at) if colour else threw  # a screen lights a pass before the throw
        light_s = lit_at[0] - started if lit else 0
        to_light_ms = light_s * 1000 * BOARD_SLOWDOWN + meter.waiting_ms
        yield Pass(board_ms, apart, ready and not (threw or lit), to_light_ms if lit else 0)


def best_passes(runs):
    return [
        replace(
            min(tries, key=lambda one: one.board_ms),
            to_light_ms=min(one.to_light_ms for one in tries),
        )
        for tries in zip(*runs, strict=True)
    ]


def verdict_waits(board, game, throws):
    unit = switched_on(board, game)
    guests, spent_ms, waits = guests_at(unit, Random(1), throws + 1), 1, []
    while not guests.done:
        guests.act()
        let_pass(unit, spent_ms)
        with Meter(unit) as meter:
            unit.step(0)
        spent_ms = math.ceil(meter.firmware_s * 1000 * BOARD_SLOWDOWN)
        if waited_ms := unit.app.conditions.timing.pop("press to verdict", 0):
            waits.append(SCAN_MS[board] + waited_ms + spent_ms)
    return waits


def one_try(board):
    """At everything, so that a slow spell on the machine cannot spoil all the tries at one."""
    others = [game for game in catalogue.names() if game not in catalogue.MAIN]
    return (
        [one for game in catalogue.MAIN for one in evening(board, game, 45)],
        [one for game in others for one in evening(board, game, 10)],
        [ms for game in (*catalogue.MAIN, "tabula") for ms in verdict_waits(board, game, 20)],
    )


def heap_growth_bytes():
    unit = switched_on("xiao", "augustus")
    guests, held, write = guests_at(unit, Random(1)), [], unit.flash.write
    # The virtual flash would keep the firmware's own sector objects, which a chip does not.
    unit.flash.write = lambda offset, sectors: write(offset, bytes(bytearray(sectors)))
    tracemalloc.start()
    for guests.most_throws in (200, 10_200):
        while not guests.done:
            guests.act()
            unit.step(250)
        unit.run(5000, 250)
        sys._clear_type_cache()  # CPython's own, which keeps names given to `getattr`
        gc.collect()
        firmware = tracemalloc.Filter(True, "*firmware*lib*fritillus*")
        held.append(
            sum(t.size for t in tracemalloc.take_snapshot().filter_traces([firmware]).traces)
        )
    tracemalloc.stop()
    return held[1] - held[0]


def slowest(passes, apart=""):
    return max(one.board_ms for one in passes if one.apart == apart)


def timings(board, name):
    gc.disable()
    try:
        tries = [one_try(board) for _ in range(REPEATS)]
    finally:
        gc.enable()
    main_runs, more_runs, verdicts = zip(*tries, strict=True)
    main, more = best_passes(main_runs), best_passes(more_runs)
    light_ms = SCAN_MS[board] + slowest([one for one in main if one.open_to_press])
    light_ms += max(one.to_light_ms for one in main)
    for what, ms, at_most in (
        ("usual pass of the loop", statistics.median(one.board_ms for one in main), 40),
        ("slowest pass, main games", slowest(main), 40),
        ("slowest pass, other games", slowest(more), 40),
        (
            "slowest pass that writes the journal, erases aside",
            slowest(main + more, "journal"),
            None,
        ),
        ("slowest pass that lists moves", slowest(main + more, "moves"), 300),
        ("press to first light, at worst", light_ms, 50),
        ("press to verdict, at worst", max(map(min, zip(*verdicts, strict=True))), 400),
    ):
        yield Figure(f"{name}: {what}", ms, "ms", "estimated", at_most)


def figures():
    yield from timings("xiao", "Built unit")
    yield from timings(CORES3_SE, "CoreS3")
    yield Figure("Heap growth over 10,000 throws", heap_growth_bytes(), "bytes", at_most=4096)
