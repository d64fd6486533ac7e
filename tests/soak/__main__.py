"""`make soak`: evenings full of faults, and then power cuts step by step, on every processor."""

import argparse
import gc
import random
import sys
import tempfile
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path

from fritillus.board.profiles import CORES3_SE, PICO
from fritillus_host.virtual.flash import DAMAGE
from tests.soak.evening import Evening, cut_at_every_step

FAULTS_AN_EVENING = 500


def hold_evening(seed):
    gc.set_threshold(50_000)  # each restart of a unit makes its modules anew
    with tempfile.TemporaryDirectory() as folder:
        evening = Evening(Path(folder), seed)
        evening.run(FAULTS_AN_EVENING)
    return evening.faults.struck, evening.tally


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
    faults, tally, failed = Counter(), Counter(), []
    with ProcessPoolExecutor() as pool:
        for seed, held in [(seed, pool.submit(hold_evening, seed)) for seed in seeds]:
            if error := held.exception():  # the other evenings are still worth having
                traceback.print_exception(error)
                failed.append(seed)
                continue
            struck, done = held.result()
            faults, tally = faults + struck, tally + done
            print(f"seed {seed}: {faults.total():,} faults so far", flush=True)
        for name, count in [*faults.most_common(), *sorted(tally.items())]:
            print(f"{count:7,} {name}")
        if failed:
            sys.exit(f"These seeds failed, and are not counted: {failed}")
        print("Each throw shown was logged once, and each final podium was right.", flush=True)
        cuts = sum(pool.map(cut, product(("xiao", "pico2", CORES3_SE, PICO), DAMAGE)))
    print(f"No throw was lost in {cuts:,} power cuts, step by step.")


if __name__ == "__main__":
    main()
