"""A throw's path through the table, and its restart.

The real recorder plays six-seat Augustus on a journal in memory. A throw's cost covers the rules,
the digest, encoding, both copies' sectors, and sealing and encoding a radio frame; checkpoints and
new games between throws are included. Resuming opens a journal that has wrapped and is full of
unsent records, at the worst of 45 distances from its last checkpoint. The board's time is CPython's
times 300, plus an estimated 0.5 ms for each sector read from flash.
"""

import time

from fritillus.play.recorder import Recorder
from fritillus.store.journal import Journal
from fritillus.wire import frames, lines, messages
from fritillus_host.rules import players
from tests.benchmarks.figure import BOARD_SLOWDOWN, Figure, cpu_seconds
from tests.support.synthetic import Clerk

THROWS = 2000
SECTOR_READ_MS = 0.5


def throw_seconds():
    clerk = Clerk(1)
    recorder, session = clerk.recorder, frames.Session(frames.TABLE, bytes(8), bytes(16), bytes(16))
    throws = [players.roll(recorder.referee.game.dice(), clerk.rng) for _ in range(THROWS)]
    started = time.process_time()
    for faces in throws:
        if recorder.referee.game.turn is None:
            recorder.new_game()
        recorder.throw(faces, "generated")
        last = recorder.journal.head - 1
        payload = messages.pack_slots(0, last, [recorder.journal.slot(last)])
        lines.line(session.seal(frames.SLOTS, payload))
        recorder.tidy()
    return (time.process_time() - started) / THROWS


def resume_ms(clerk):
    reads, read = [], clerk.flash.read
    clerk.flash.read = lambda *span: reads.append(span) or read(*span)
    Recorder(clerk.unit, Journal(clerk.flash, bytes), clerk.settings)
    clerk.flash.read = read
    seconds = cpu_seconds(lambda: Recorder(clerk.unit, Journal(clerk.flash, bytes), clerk.settings))
    return seconds * 1000 * BOARD_SLOWDOWN + len(reads) * SECTOR_READ_MS


def figures():
    cost_us = min(throw_seconds() for _ in range(7)) * 1e6
    yield Figure("Rules, journal and framing, a throw", cost_us, "µs", at_most=50)

    clerk = Clerk(1).fill()
    yield Figure("Unsent records that it holds, 6 guests", clerk.recorder.referee.seq, "records",
                 "simulated", at_least=10_000)  # fmt: skip
    guests = [[2**29 + chair, f"Long Name {chair:2}"] for chair in range(12)]
    crowded = Clerk(2, guests=guests, game="tali").fill()
    yield Figure("The same, 12 long names and short games", crowded.recorder.referee.seq, "records",
                 "simulated", at_least=10_000)  # fmt: skip

    clerk.recorder.journal.release(2000)
    clerk.play(1000)
    worst_ms = max(resume_ms(clerk.play(1)) for _ in range(45))
    yield Figure("Resuming from a full journal", worst_ms, "ms", "estimated", at_most=1000)
