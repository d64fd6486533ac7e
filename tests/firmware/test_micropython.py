"""The portable code under real MicroPython in a small heap, against the same under CPython.

This MicroPython has 64-bit pointers, so it needs far more heap than a board does for the same work.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from fritillus import catalogue
from fritillus.board.profiles import PICO, PROFILES
from fritillus.store import journal
from fritillus_host.flashing import bundle
from fritillus_host.rules import room
from fritillus_host.virtual.unit import VirtualUnit
from tests.host.rules.test_room import GUESTS, largest, wordy
from tests.support.probes import referee_at
from tests.support.tools import need

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
# Relative, since each module keeps its path in the heap and the checkout may lie anywhere.
LIBRARY, SCRIPTS = "firmware/lib", Path("tests/support/portable")
HEAP_KB = 384
# What a Pico allows, in this MicroPython's larger objects: docs/platform.md gives the reckoning.
PICO_KEPT_KB, PICO_HEAP_KB = 140, 256


def output(*command, library=LIBRARY, folder=ROOT):
    paths = dict.fromkeys(("MICROPYPATH", "PYTHONPATH"), library)
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | paths,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


def play(interpreter, script, drive, *arguments):
    path = drive / journal.FILE_NAME
    path.write_bytes(bytes(journal.file_bytes(512)))  # small, so that it wraps
    lines = output(*interpreter, SCRIPTS / script, path, *arguments).splitlines()
    return [line.split("\t") for line in lines]


def micropython(heap_kb):
    return [need("micropython"), "-X", f"heapsize={heap_kb}k"]


def check(played, expected, drive):
    *reports, left = played
    assert played == expected
    assert {what for what, actions, *_ in reports if int(actions)} >= set(catalogue.names())
    assert left == ["not uploaded", "0"]

    resumed = VirtualUnit(drive=drive)  # on the journal that MicroPython wrote
    resumed.power_on()
    assert referee_at(resumed).digest() == int(reports[-1][2])


def test_rules_journal_and_link_play_long_games_as_under_cpython(tmp_path):
    expected = play([sys.executable], "every_game.py", tmp_path)
    check(play(micropython(HEAP_KB), "every_game.py", tmp_path), expected, tmp_path)


def test_a_whole_table_plays_every_game_in_turn_as_under_cpython(tmp_path):
    script = tmp_path.parent / f"{tmp_path.name}.txt"
    expected = play([sys.executable], "guests.py", tmp_path, script, *catalogue.names())
    check(play(micropython(HEAP_KB), "evening.py", tmp_path, script), expected, tmp_path)


def test_a_button_and_a_ring_leave_15_kb_of_a_pico_s_heap_free(tmp_path):
    files = bundle.contents_for(PROFILES[PICO])
    for name in ("frames", "messages"):  # the script plays the laptop's part too
        path = f"{bundle.PACKAGE}/wire/{name}.py"
        files[path] = bundle.contents()[path]
    for name, data in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    (tmp_path / "journal").write_bytes(bytes(journal.file_bytes(512)))
    games = [name for name in catalogue.names() if name not in catalogue.WITH_MOVES.split()]
    orders = [{"game": name, "options": largest() if name == "house" else {}} for name in games]
    orders[0]["guests"] = [[number, name[:12]] for number, name in enumerate(GUESTS, 1)]
    plan = {"games": [["jactus", {}], ["house", room.fitted("house", wordy(0))]], "id": 1}
    plan |= {"heats": [[0, 2], [1, 2], [1, 2]], "rung": 0, "final_at": 0}
    orders += [{"programme": plan | {"called": number}} for number in (1, 2)]
    lines = [json.dumps(order | {"heard": 0}) for order in orders]
    (tmp_path / "orders").write_text("\n".join(lines))
    command = *micropython(PICO_HEAP_KB), ROOT / SCRIPTS / "screenless.py", "journal", "orders"
    *played, unsent, most = output(*command, library="lib", folder=tmp_path).splitlines()
    assert [line.split()[0] for line in played] == [*games, "jactus", "house"]
    assert int(played[-1].split()[1]) > 40 * len(games)
    assert unsent == "unsent 0"
    assert int(most.split()[1]) <= PICO_KEPT_KB * 1024


def test_every_file_that_goes_on_a_board_compiles():
    script = "import sys\nfor path in sys.argv[1:]: print(compile(open(path).read(), path, 'exec'))"
    paths = [path for path in bundle.sources().values() if path.suffix == ".py"]
    assert len(output(need("micropython"), "-c", script, *paths).splitlines()) == len(paths)
