"""Render throws of pipped dice, train the finder and the readers, and write their weights."""

import argparse
from pathlib import Path

from fritillus_host.photos.networks import READERS
from training import fit
from training.fit import Course
from training.nets import finder_loss
from training.pipped import album, lessons, nets

PLAIN_THROWS, THROWS = 5000, 12_000  # the rest are hard ones
WEIGHTS = Path(__file__).parents[2] / "host" / "fritillus_host" / "photos"
FINDER = Course(nets.finder, lessons.for_finder, finder_loss, 20, 6, 5000, (3, 4))
READER = Course(nets.reader, lessons.for_reader, nets.reader_loss, 48, 12, 24_000, (3, 4))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.pipped", description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="0 gives the committed weights")
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="the folder for the weights")
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    albums = [{"finder": FINDER, READERS[0]: READER}, {READERS[1]: READER}]
    for seed, courses in enumerate(albums, arguments.seed):
        print(f"Rendering {THROWS} throws", flush=True)
        throws = [album.throw(seed, number, number >= PLAIN_THROWS) for number in range(THROWS)]
        for name, course in courses.items():
            nets.save(fit.fit(name, course, throws, seed), arguments.out / f"{name}.npz")


if __name__ == "__main__":
    main()
