"""From power to the first throw.

A board compiles each file that it imports, at every start. The bytes are those on a virtual unit's
drive, where source has no comments, docstrings, types or spacing. `boot.py` and the libraries
count, and a file that is compiled twice counts twice. The unit has a radio key, but its link is
left out: that loads between later passes, and a press does not wait for it. The target is half of
249 kB. Seconds on a board are estimated at 36 to 78 ms a kB of such source.

Bytes flatter the saving, since a comment is quickly skipped. So MicroPython also compiles those
files, each at its least time of nine, against the same files and the link, unstripped.
"""

import subprocess
import tempfile
from pathlib import Path

from fritillus_host.flashing import bundle
from tests.benchmarks.figure import Figure
from tests.support.bare_unit import KEY
from tests.support.passes import COMPILE_MS_A_KB, compiled_bytes, first_shown, watched_start

BOARDS = {"xiao": "XIAO", "pico2": "Pico 2", "m5stack_cores3_se": "CoreS3 SE"}
COMPILER = """
import sys, time
for path in sys.argv[1:]:
    source, times = open(path).read(), []
    for _ in range(9):
        began = time.ticks_us()
        compile(source, path, "exec")
        times.append(time.ticks_diff(time.ticks_us(), began))
    print(min(times))
"""


def of_size(name, size, most_kb):
    least, most = (size * ms / 1e6 for ms in COMPILE_MS_A_KB)
    on_board = f"{least:.1f} to {most:.1f} s on a board"
    return Figure(name, size / 1000, "kB", at_most=most_kb, baseline=on_board)


def compiling_ms(sources):
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder) / f"{number}.py" for number in range(len(sources))]
        for path, source in zip(paths, sources, strict=True):
            path.write_bytes(source)
        command = ["micropython", "-X", "heapsize=8M", "-c", COMPILER, *paths]
        return sum(map(int, subprocess.check_output(command).split())) / 1000


def figures():
    for board, name in BOARDS.items():
        unit, sights = watched_start(board, KEY)
        yield of_size(f"{name}: a light and a word", first_shown(sights)[0], 20)
        yield of_size(f"{name}: ready for a throw", compiled_bytes(unit), 249 / 2)
    unit, _ = watched_start("xiao", KEY)
    lean_ms = compiling_ms([unit.drive.files[path] for path, _ in unit.hardware.compiled])
    unit.run(3000)
    whole = [bundle.sources()[path].read_bytes() for path, _ in unit.hardware.compiled]
    baseline = f"{compiling_ms(whole):.0f} ms for {sum(map(len, whole)) / 1000:.0f} kB"
    yield Figure("XIAO: compiling that in MicroPython", lean_ms, "ms", baseline=baseline)
