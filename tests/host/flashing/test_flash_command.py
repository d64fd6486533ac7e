"""Finding boards, refusing what is not one, and going through a pile."""

import shutil
from types import SimpleNamespace

import psutil
import pytest

from fritillus_host.commands import flash as command
from fritillus_host.flashing import drives, install, settings_file
from tests.support.in_process import fritillus
from tests.support.new_board import new_board


@pytest.fixture(autouse=True)
def volumes(tmp_path, monkeypatch):
    """Every folder in here is a mounted drive, and this computer has no others."""
    root = tmp_path / "Volumes"
    root.mkdir()
    monkeypatch.setattr(install.os, "fsync", lambda _: None)
    monkeypatch.setattr(
        psutil,
        "disk_partitions",
        lambda all: [SimpleNamespace(mountpoint=str(p), fstype="FAT") for p in root.iterdir()],
    )
    return root


def flash(*arguments):
    return fritillus("flash", *arguments)


def setting(drive, name):
    return settings_file.read((drive / "settings.toml").read_bytes()).get(f"FRITILLUS_{name}")


def test_the_only_board_is_found_and_given_the_event_s_key(volumes, tmp_path):
    from fritillus_host.event import Event

    drive = new_board(volumes / "RENAMED")
    (volumes / "HOLIDAY PHOTOS").mkdir()
    status, out, _ = flash("--table", 7, "--event", tmp_path / "ball.db")
    assert (status, out) == (0, f"The XIAO ESP32S3 Sense at {drive} is now table 7.\n")
    with Event.open(tmp_path / "ball.db") as event:
        assert setting(drive, "EVENT") == event.id.encode()
        assert setting(drive, "KEY") == event.key.encode()


def test_having_to_create_the_event_is_told_since_its_name_may_be_a_slip(volumes, tmp_path):
    new_board(volumes / "CIRCUITPY")
    first, second = (flash("--table", 7, "--event", tmp_path / "bal.db")[2] for _ in range(2))
    assert f"There was no {tmp_path / 'bal.db'}, so it has been created" in first
    assert "new radio key" in first
    assert "created" not in second


@pytest.mark.parametrize(
    ("fstype", "name", "found"),
    [
        ("FAT", "E", True),
        ("msdos", "NO NAME", True),
        ("lifs", "CIRCUITPY 1", True),
        ("vfat", "usb0", True),
        ("smbfs", "share", False),
    ],
)
def test_drives_are_found_as_each_system_names_them(monkeypatch, volumes, fstype, name, found):
    volume = SimpleNamespace(mountpoint=str(new_board(volumes / name)), fstype=fstype)
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: [volume])
    assert drives.find() == [volumes / name] * found


def bootloader(path):
    path.mkdir()
    (path / "INFO_UF2.TXT").touch()


@pytest.mark.parametrize(
    ("prepare", "advice"),
    [
        (lambda path: None, "hold its knob down"),
        (lambda path: path.mkdir(), "is not a board"),
        (bootloader, "circuitpython.org/downloads"),
        (lambda path: new_board(path, version="9.2.8"), "9.2.8, which is too old"),
        (lambda path: new_board(path, version="10.1.4"), "too old"),
        (lambda path: new_board(path, "a", about="CPX with samd21g18"), "for want of memory"),
        (lambda path: new_board(path, "pico_w", about="Pico W with rp2040"), "for want of memory"),
        (lambda path: new_board(path, "b", about="Metro with ESP32S2"), "not made for ESP32S2"),
    ],
)
def test_what_is_not_a_fit_board_is_refused_in_one_line_untouched(tmp_path, prepare, advice):
    prepare(tmp_path / "drive")
    before = set(tmp_path.rglob("*"))
    status, out, err = flash("--table", 1, "--drive", tmp_path / "drive", "--event", tmp_path / "e")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert advice in err
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.parametrize(
    "arguments",
    [
        "",
        "--table 1 --bridge",
        "--table -1",
        "--table 1000",
        "--table x",
        "--spare --pile --drive .",
    ],
)
def test_a_wrong_call_is_one_line_and_status_2(arguments):
    status, _, err = flash(*arguments.split())
    assert (status, err.count("\n")) == (2, 1)


def test_with_no_board_or_several_the_next_step_is_named(volumes):
    assert "hold its knob down" in flash("--spare")[2]
    new_board(volumes / "A")
    new_board(volumes / "B")
    assert "--drive" in flash("--spare")[2]


def test_the_bridge_on_the_laptop_is_not_made_into_a_table_by_accident(volumes):
    bridge = new_board(volumes / "A")
    assert flash("--bridge")[0] == 0
    assert "is a bridge" in flash("--table", 1)[2]
    table = new_board(volumes / "B")
    assert flash("--table", 1)[0] == 0
    assert [setting(bridge, "ROLE"), setting(table, "ROLE")] == [b"bridge", b"table"]


def test_a_pile_is_numbered_in_turn_and_no_board_is_done_twice(volumes, tmp_path, monkeypatch):
    first, old, second = (
        new_board(tmp_path / chip, version=version, chip=chip)
        for chip, version in [("0A", "10.2.1"), ("0B", "9.0.0"), ("0C", "10.3.0-beta.1")]
    )
    queue, plugged = [first, old, first, second], []

    def swap_boards(_):
        if plugged:
            shutil.move(volumes / "CIRCUITPY", plugged.pop())
        if not queue:
            raise KeyboardInterrupt
        plugged.append(queue.pop(0))
        shutil.move(plugged[0], volumes / "CIRCUITPY")

    monkeypatch.setattr(command, "time", SimpleNamespace(sleep=swap_boards))
    status, out, err = flash("--table", 5, "--pile")
    assert [setting(board, "TABLE") for board in (first, old, second)] == [b"5", None, b"6"]
    assert (status, out.count("is now"), err.count("already done")) == (0, 2, 1)


def test_a_later_hubful_takes_no_number_that_the_ball_has_given_out(volumes, tmp_path):
    def hubful(chips, *arguments):
        boards = [new_board(volumes / chip, chip=chip) for chip in chips]
        status, _, err = flash("--event", tmp_path / "ball.db", *arguments)
        tables = [int(setting(board, "TABLE")) for board in boards]
        for board in boards:
            shutil.rmtree(board)
        return status, tables, "Another unit is" in err

    assert hubful(["0A"], "--table", 3) == (0, [3], False)
    assert hubful(["0B", "0C"], "--all") == (0, [1, 2], False)
    assert hubful(["0D", "0E"], "--all") == (0, [4, 5], False)
    assert hubful(["0F"], "--table", 4) == (0, [4], True)


@pytest.mark.parametrize(("system", "unfiltered"), [("win32", False), ("darwin", True)])
def test_windows_is_not_made_to_ask_its_network_shares(monkeypatch, system, unfiltered):
    asked = []
    monkeypatch.setattr(drives, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: asked.append(all) or [])
    drives.find()
    assert asked == [unfiltered]
