"""`make soak`: evenings full of faults, and then power cuts step by step, on every processor."""

import argparse
import random
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path

from fritillus.board.profiles import CORES3_SE, PICO
from fritillus_host.virtual.flash import DAMAGE
from tests.soak.evening import Evening, cut_at_every_step

FAULTS_AN_EVENING = 250


def hold_evening(seed):
    with tempfile.TemporaryDirectory() as folder:
        evening = Evening(Path(folder), seed)
        evening.run(FAULTS_AN_EVENING)
    return evening.faults.struck, len(evening.witness.shown)


def cut(case):
    board, damage = case
    with tempfile.TemporaryDirectory() as folder:
        return cut_at_every_step(Path(folder), board, 45, damage)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="of the first")
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed - (-arguments.faults // FAULTS_AN_EVENING))
    faults, shown = Counter(), 0
    with ProcessPoolExecutor() as pool:
        for seed, (struck, throws) in zip(seeds, pool.map(hold_evening, seeds), strict=True):
            faults, shown = faults + struck, shown + throws
            print(f"seed {seed}: {faults.total():,} faults so far", flush=True)
        for name, count in faults.most_common():
            print(f"{count:7,} {name}")
        print(f"All {shown:,} throws shown in those seeds were logged exactly once.", flush=True)
        cuts = sum(pool.map(cut, product(("xiao", "pico2", CORES3_SE, PICO), DAMAGE)))
    print(f"So was every throw shown before each of {cuts:,} cuts, step by step.")


if __name__ == "__main__":
    main()
