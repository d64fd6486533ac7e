"""Flashing with mpy-cross, of which a shell script takes the part."""

import os
import shutil
import sys
from types import SimpleNamespace

import platformdirs
import pytest

from fritillus.board.profiles import CORES3_SE, PICO, XIAO
from fritillus.store import journal
from fritillus_host.doctor import findings
from fritillus_host.flashing import bundle, drives, install, mpy_cross
from fritillus_host.flashing.models import Version
from fritillus_host.rules import own_games
from fritillus_host.virtual.unit import VirtualUnit
from tests.support.new_board import new_board
from tests.support.probes import referee_at

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it cannot run the script")

DOWNLOADED = "mpy-cross-linux-amd64-10.2.1.static"
SCRIPT = """#!/bin/sh
[ "$1" = --version ] && echo "{maker} on 2026-05-13; mpy-cross emitting mpy v6.3" && exit
read -r first < "$5"
[ "$first" = "match it:" ] && echo 'File "module.py", line 1\nSyntaxError: no' && exit 1
printf 'C\\6 %s' "{maker} $2" > "$4"
"""


@pytest.fixture(autouse=True)
def laptop(tmp_path, monkeypatch):
    folders = SimpleNamespace(**{name: tmp_path / name for name in ("venv", "bin", "downloads")})
    for folder in vars(folders).values():
        folder.mkdir()
    monkeypatch.delenv(mpy_cross.VARIABLE)
    monkeypatch.setenv("PATH", f"{folders.venv}{os.pathsep}{folders.bin}")
    monkeypatch.setattr(platformdirs, "user_downloads_path", lambda: folders.downloads)
    monkeypatch.setattr(mpy_cross, "_made", {})
    monkeypatch.setattr(install.os, "fsync", lambda _: None)
    return folders


@pytest.fixture
def drive(tmp_path):
    return new_board(tmp_path / "CIRCUITPY")


def program(path, maker="CircuitPython 10.2.1", mode=0o644):
    path.write_text(SCRIPT.format(maker=maker))
    path.chmod(mode)
    return path


def flash(drive):
    return " ".join(install.flash(drives.inspect(drive), install.Identity(3)))


def endings(drive):
    return {path.suffix for path in (drive / "lib").rglob("*.*py")}


@pytest.mark.parametrize("board", [XIAO, PICO, CORES3_SE])
def test_a_fresh_download_compiles_for_any_board_and_is_left_as_it_was(laptop, tmp_path, board):
    file = program(laptop.downloads / DOWNLOADED)
    drive = new_board(tmp_path / "CIRCUITPY", board, "10.3.0")
    assert f"compiled with {file}" in flash(drive)
    assert endings(drive) == {".mpy"}
    assert (drive / "lib/neopixel.mpy").read_bytes().endswith(b"10.2.1 /lib/neopixel.mpy")
    assert (drive / "code.py").read_bytes() == bundle.contents()["code.py"]
    assert file.stat().st_mode & 0o777 == 0o644


def test_with_none_it_ships_source_and_says_where_to_get_it(drive):
    assert f"download mpy-cross 10.2.1 from {mpy_cross.PAGE}" in flash(drive)
    assert endings(drive) == {".py"}


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (SCRIPT.format(maker="MicroPython v1.24.1"), "is MicroPython's"),
        (SCRIPT.format(maker="CircuitPython 9.2.8"), "9.2.8, and this board has 10.2.1"),
        ("MZ for Windows", "does not run on this computer"),
        ("", "does not run on this computer"),
        ("#!/bin/sh\nexit 139", "is not a whole mpy-cross"),
        (SCRIPT.format(maker="CircuitPython 10.2.1").replace("printf", "exit"), "not compile"),
    ],
)
def test_one_that_will_not_do_is_named_with_the_reason(laptop, drive, content, why):
    (laptop.downloads / DOWNLOADED).write_text(content)
    said = flash(drive)
    assert DOWNLOADED in said
    assert why in said
    assert mpy_cross.PAGE in said
    assert endings(drive) == {".py"}


def test_the_right_one_is_found_among_several(laptop, drive):
    program(laptop.venv / "mpy-cross", "MicroPython v1.24.1", 0o755)
    installed = program(laptop.bin / "mpy-cross", "CircuitPython 10.0.3", 0o755)
    (laptop.downloads / "mpy-cross-windows-10.2.1.static.exe").write_text("MZ")
    (laptop.downloads / "mpy-cross-10.2.1").mkdir()
    assert f"compiled with {installed}," in flash(drive)
    exact = program(laptop.downloads / "mpy-cross-linux-amd64-10.2.1 (1).static")
    assert f"compiled with {exact}," in flash(drive)


def test_the_variable_names_the_only_one_or_none(laptop, drive, tmp_path, monkeypatch):
    program(laptop.downloads / DOWNLOADED)
    monkeypatch.setenv(mpy_cross.VARIABLE, "none")
    assert "mpy-cross" not in flash(drive)
    monkeypatch.setenv(mpy_cross.VARIABLE, str(tmp_path / "mine"))
    assert "mine cannot be read" in flash(drive)
    assert endings(drive) == {".py"}
    assert f"compiled with {program(tmp_path / 'mine')}" in flash(drive)


@pytest.mark.parametrize(
    ("own", "board", "suits"),
    [
        ("10.0.0", "10.3.1", True),
        ("10.3.0", "10.3.0-alpha.4", True),
        ("10.3.0", "11.0.0", False),
        ("11.0.0-alpha.1", "11.0.0", False),
        ("11.0.0-alpha.1", "11.0.0-alpha.1", True),
    ],
)
def test_which_versions_suit(own, board, suits):
    assert Version.after("", own).compiles_for(Version.after("", board)) == suits


def test_preparing_again_either_way_leaves_one_form_and_the_journal(laptop, drive):
    flash(drive)
    (drive / journal.FILE_NAME).write_bytes(throws := b"throws" * 100_000)
    (drive / "lib/theirs.txt").touch()
    file = program(laptop.downloads / DOWNLOADED)
    flash(drive)
    assert endings(drive) == {".mpy"}
    file.unlink()
    flash(drive)
    assert endings(drive) == {".py"}
    assert (drive / journal.FILE_NAME).read_bytes() == throws
    assert (drive / "lib/theirs.txt").exists()


def test_a_small_drives_journal_leaves_room_to_go_back_to_source(laptop, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000 << 10))
    flash(plain := new_board(tmp_path / "PLAIN", PICO))
    program(laptop.downloads / DOWNLOADED)
    flash(quick := new_board(tmp_path / "QUICK", PICO))
    sizes = {(drive / journal.FILE_NAME).stat().st_size for drive in (plain, quick)}
    assert len(sizes) == 1
    assert sizes.pop() < journal.FILE_BYTES


def test_a_programmers_games_are_compiled_and_one_that_cannot_be_is_named(
    laptop, drive, monkeypatch
):
    monkeypatch.setattr(own_games, "sources", {"mine.py": b"GAME = 1", "odd.py": b"match it:\n"})
    program(laptop.downloads / DOWNLOADED)
    assert "odd.py is left as source, and will not load: line 1 SyntaxError" in flash(drive)
    games = drive / bundle.PACKAGE / "games"
    assert {path.name for path in games.glob("*.py")} == {"odd.py"}
    assert (games / "mine.mpy").exists()


def test_a_compiled_folder_still_plays_as_a_virtual_table(laptop, drive):
    program(laptop.downloads / DOWNLOADED)
    flash(drive)
    unit = VirtualUnit(drive=drive, seed=1)
    unit.power_on()
    unit.run(1000)
    unit.press()
    unit.run(2000)
    assert referee_at(unit).actions == 1


def test_a_board_whose_new_circuitpython_refuses_its_files_is_found_and_mended(
    laptop, drive, monkeypatch
):
    program(laptop.downloads / DOWNLOADED)
    flash(drive)
    note = drive / "boot_out.txt"
    failure = "boot.py output:\nValueError: incompatible .mpy file\n"
    note.write_text(note.read_text().replace("10.2.1", "11.0.0") + failure)
    monkeypatch.setattr(drives, "find", lambda: [drive])
    assert any(line.wrong and "Prepare it again" in line.text for line in findings.of_laptop())
    assert "download mpy-cross 11.0.0" in flash(drive)
    assert endings(drive) == {".py"}
