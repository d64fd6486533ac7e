"""python -m tests.emulated UF2 [GIF]: an evening on CircuitPython's own image for the Pico."""

import statistics
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from fritillus import catalogue
from fritillus_host.messages.errors import Problem
from tests.benchmarks.figure import Figure
from tests.emulated import animation
from tests.emulated.evening import Evening
from tests.emulated.pico import Pico


def say(words):
    print(words, file=sys.stderr, flush=True)


def play(evening):
    evening.prepare()
    say(f"CircuitPython {evening.image.version}. Free play, and a cut in each copy's write.")
    with evening.logging():
        evening.switch_on()
        first_ms = evening.throw()
        for _ in range(9):
            evening.throw()
        for erase in (1, 2):
            evening.cut_power(erase)
        evening.check_log()
    waits_ms = evening.waits_ms[1:]
    free_bytes = evening.examine().vitals["heap free"]

    say("Twelve guests play:")
    with evening.logging():
        evening.seat_twelve()
        games = [name for name in catalogue.names() if name not in catalogue.WITH_MOVES.split()]
        for game in games:
            say(f"  {game}")
            evening.change_game(game)
            evening.throw()
        say("  a heat, called by the desk")
        evening.call_heats("house", "jactus", "house")
        evening.see_a_heat(on=True)
        while evening.referee.in_heat:
            evening.throw()
            evening.settle()
        evening.see_a_heat(on=False)
    least_bytes = evening.examine().vitals["heap free"]
    say("  the next, by holding the button with the laptop gone")
    evening.pico.run(10_000, slowdown=10)
    evening.hold()
    evening.see_a_heat(on=True)
    with evening.logging():
        evening.throw()
        evening.cut_power(1)
        evening.throw()
        evening.check_log()
    say(f"Each of the {len(evening.shown)} throws that the ring showed is in the log, once.")
    evening.hold_back_heap(45 * 1024)
    evening.pico.may_restart = True
    evening.pico.run(25_000, slowdown=2)
    assert "memory" in evening.examine().results
    say("With too little heap, it stops restarting and tells the doctor.")
    return [
        Figure("Power to the first throw's verdict", first_ms / 1000, "s", at_most=7),
        Figure("Press to verdict, median", statistics.median(waits_ms), "ms", at_most=100),
        Figure("Press to verdict, slowest", max(waits_ms), "ms", at_most=100),
        Figure("Heap free in Augustus, for six", free_bytes / 1024, "kB"),
        Figure(
            "Heap free in a house game's heat, for twelve", least_bytes / 1024, "kB", at_least=15
        ),
    ]


def main(uf2="", gif=""):
    if not uf2:
        raise Problem("Name the Pico's image from circuitpython.org: make emulate UF2=FILE")
    with tempfile.TemporaryDirectory() as name, closing(Pico(Path(uf2), Path(name))) as pico:
        evening = Evening(pico, Path(name))
        figures = play(evening)
    if gif:
        animation.save(evening.first_throw, gif)
    for figure in figures:
        missed = "" if figure.met else ", which misses its target"
        print(f"{figure.name}: {figure.value:.1f} {figure.unit} (emulated){missed}")
    return not all(figure.met for figure in figures)


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except Problem as problem:
        sys.exit(str(problem))
