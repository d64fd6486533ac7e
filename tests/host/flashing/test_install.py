"""Flashing one drive."""

import errno
import shutil
import zlib
from types import SimpleNamespace

import pytest

from fritillus.board.profiles import PICO2, PROFILES, XIAO
from fritillus.store import journal
from fritillus_host.flashing import bundle, drives, install, settings_file
from fritillus_host.flashing.install import Identity
from fritillus_host.messages.errors import Problem
from fritillus_host.virtual.unit import VirtualUnit
from tests.support.new_board import new_board

THIRD = Identity(3, event="01" * 8, key="ab" * 16)


@pytest.fixture(autouse=True)
def _no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(install.os, "fsync", lambda _: None)


@pytest.fixture
def drive(tmp_path):
    return new_board(tmp_path / "CIRCUITPY")


def flash(path, identity=THIRD):
    return install.flash(drives.inspect(path), identity)


def settings(path):
    return settings_file.read((path / "settings.toml").read_bytes())


def everything(path):
    return {file: file.read_bytes() for file in path.rglob("*") if file.is_file()}


@pytest.mark.parametrize(("board", "board_id"), [("xiao", XIAO), ("pico2", PICO2)])
def test_a_flashed_folder_with_nothing_else_plays_as_a_table(tmp_path, board, board_id):
    flash(new_board(tmp_path, board_id))
    unit = VirtualUnit(board, seed=1, drive=tmp_path)
    unit.power_on()
    unit.run(500)
    before = zlib.crc32((tmp_path / journal.FILE_NAME).read_bytes())
    for _ in range(3):
        unit.press()
        unit.run(2000)
    assert zlib.crc32((tmp_path / journal.FILE_NAME).read_bytes()) != before
    assert any(unit.screen)
    assert (unit.usb, unit.chip_id.hex()) == ({"data"}, "c0ffee000001")
    assert {f"lib/{name}.py" for name in unit.modules if not name.startswith("fritillus")} == {
        f"lib/{path.name}" for path in (tmp_path / "lib").glob("*.py")
    }


def test_a_flashed_folder_that_lacks_a_library_does_not_borrow_the_laptop_s(drive):
    flash(drive)
    (drive / "lib/neopixel.py").unlink()
    with pytest.raises(ImportError, match="neopixel"):
        VirtualUnit(drive=drive).power_on()


def test_everything_fits_a_pico_2_with_room_to_grow():
    clusters = sum(-(-len(data) // 1024) for data in bundle.contents_for(PROFILES[PICO2]).values())
    assert clusters + journal.FILE_BYTES // 1024 < 3 * 1024 - 64


def test_the_journal_is_written_first_and_boot_py_last(drive, monkeypatch):
    written, write = [], install._write
    monkeypatch.setattr(
        install, "_write", lambda *both: written.append(both[0].name) or write(*both)
    )
    assert flash(drive) == []
    assert (written[0], written[-1]) == ("journal.new", "boot.py")
    assert (drive / journal.FILE_NAME).read_bytes() == bytes(journal.FILE_BYTES)
    written.clear()
    flash(drive, Identity(4))
    assert written == ["settings.toml"]


@pytest.mark.parametrize("size", [journal.FILE_BYTES, 1000])
def test_an_existing_journal_is_never_touched(drive, size):
    path = drive / journal.FILE_NAME
    path.write_bytes(b"\7" * size)
    before = path.stat()
    notes = flash(drive)
    assert (path.stat().st_ino, path.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)
    assert ("too small" in "".join(notes)) == (size == 1000)


def test_the_builder_s_settings_and_the_key_outlast_a_second_flashing(drive):
    (drive / "settings.toml").write_text('FRITILLUS_GAME = "tali"\r\nMINE = 1', encoding="utf-16")
    flash(drive)
    assert "keeps the radio key" in flash(drive, Identity(4))[0]
    found = settings(drive)
    assert [found[f"FRITILLUS_{name}"] for name in ("GAME", "TABLE", "KEY")] == [
        b"tali",
        b"4",
        b"ab" * 16,
    ]
    assert {"MINE", "CIRCUITPY_PYSTACK_SIZE"} <= found.keys()


def test_a_builder_s_own_choice_of_bluetooth_and_heap_stands(drive):
    own = {"CIRCUITPY_BLE_WORKFLOW": b"true", "CIRCUITPY_HEAP_START_SIZE": b"65536"}
    (drive / "settings.toml").write_bytes(b"".join(k.encode() + b"=" + own[k] + b"\n" for k in own))
    assert flash(drive) == []
    assert settings(drive).items() >= own.items()


def test_a_board_without_psram_is_given_no_large_heap(tmp_path):
    flash(new_board(tmp_path / "CIRCUITPY", PICO2))
    assert "CIRCUITPY_HEAP_START_SIZE" not in settings(tmp_path / "CIRCUITPY")


def test_a_bridge_is_given_no_key(drive):
    flash(drive)
    flash(drive, Identity(bridge=True, event=THIRD.event, key=THIRD.key))
    assert settings(drive)["FRITILLUS_ROLE"] == b"bridge"
    assert "FRITILLUS_KEY" not in settings(drive)


def test_a_pico_cannot_be_a_bridge(tmp_path):
    with pytest.raises(Problem, match="no radio"):
        flash(new_board(tmp_path, PICO2), Identity(bridge=True))


def test_old_firmware_goes_and_other_people_s_files_stay(drive):
    for name in ("lib/fritillus/games/old.py", "lib/fritillus/gone/old.py", "lib/theirs.py"):
        (drive / name).parent.mkdir(parents=True, exist_ok=True)
        (drive / name).touch()
    (drive / "code.py").write_text("homework()")
    (drive / "code.txt").write_text("more()")
    notes = " ".join(flash(drive))
    assert (
        not list(drive.rglob("old.py")) + list(drive.rglob("gone")) + list(drive.glob("code.txt"))
    )
    assert (drive / "lib/theirs.py").exists()
    assert (drive / "code.py.old").read_text() == "homework()"
    assert "code.txt.old" in notes
    assert "used before" in notes


def test_a_wifi_network_in_the_settings_is_warned_of(drive):
    (drive / "settings.toml").write_text('CIRCUITPY_WIFI_SSID = "home"')
    assert "CIRCUITPY_WIFI_SSID" in flash(drive)[0]


def test_a_full_drive_is_refused_before_anything_is_written(drive, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=300_000))
    before = everything(drive)
    with pytest.raises(Problem, match="KiB more room"):
        flash(drive)
    assert everything(drive) == before


def test_a_copy_that_reads_back_wrong_is_reported(drive, monkeypatch):
    write = install._write
    monkeypatch.setattr(
        install, "_write", lambda path, data, *_: write(path, data.replace(b"def", b""))
    )
    with pytest.raises(Problem, match="does not read back"):
        flash(drive)


def test_a_board_pulled_out_half_way_is_mended_by_flashing_again(drive, monkeypatch):
    def pulled(path, data, *_):
        path.write_bytes(data[:1000])
        raise OSError(errno.EIO, "Input/output error")

    with monkeypatch.context() as patch:
        patch.setattr(install, "_write", pulled)
        with pytest.raises(Problem, match="Plug the board in again"):
            flash(drive)
    assert not (drive / journal.FILE_NAME).exists()
    assert flash(drive) == []
    assert (drive / journal.FILE_NAME).stat().st_size == journal.FILE_BYTES
