"""Flashing as a Mac would do it, with each step repeated by mtools on a real FAT image."""

import re
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from fritillus.board.profiles import CORES3_SE, PICO, PICO2, PICO2_W, XIAO
from fritillus.store import journal
from fritillus_host.flashing import drives, install
from fritillus_host.virtual.unit import VirtualUnit
from tests.support.new_board import new_board
from tests.support.table import Party
from tests.support.tools import need

ERASE_BYTES = 4096
# A drive's size in KiB, and the sectors a cluster that FatFs gives a FAT12 volume of that size.
DRIVES = {PICO2: (3072, 2), PICO2_W: (2556, 2), XIAO: (3776, 2), CORES3_SE: (11_968, 8)}
DRIVES[PICO] = (1024, 1)


class Fat:
    def __init__(self, image, folder, kib, sectors):
        self.image, self.folder = image, folder
        layout = ["-a", "-F12", "-f1", "-R1", "-r512", f"-s{sectors}"]
        subprocess.run(
            [need("mkfs.fat", "/usr/sbin/mkfs.fat"), "-C", *layout, image, str(kib)], check=True
        )
        self.run("mcopy", "-s", *folder.iterdir(), "::")

    def run(self, tool, *arguments):
        done = subprocess.run([need(tool), "-i", self.image, *arguments], capture_output=True)
        assert done.returncode == 0, done.stderr  # such as "Disk full"
        return done.stdout.decode()

    @property
    def free(self):
        return int(re.search(r"([\d ]+) bytes free", self.run("mdir", "::"))[1].replace(" ", ""))

    def name(self, path):
        return "::/" + path.relative_to(self.folder).as_posix()

    def copy(self, path):
        self.run("mcopy", "-o", path, self.name(path))

    def extents(self):
        """By file, the runs of bytes that it has in the image."""
        boot = self.image.read_bytes()[:512]
        cluster_bytes = 512 * boot[13]
        first = 512 * (1 + int.from_bytes(boot[22:24], "little")) + 32 * 512 - 2 * cluster_bytes
        listing = self.run("mshowfat", *map(self.name, self.folder.rglob("*")))
        return {
            line.split()[0]: [
                range(
                    first + int(start) * cluster_bytes,
                    first + (int(end or start) + 1) * cluster_bytes,
                )
                for start, end in re.findall(r"<(\d+)-?(\d*)>", line)
            ]
            for line in listing.splitlines()
            if line
        }


def mount_on_a_mac(monkeypatch, fat):
    """Whatever is made gets a "._" companion at once, as macOS gives it for its provenance."""
    opened, unlink, mkdir, rename = Path.open, Path.unlink, Path.mkdir, Path.rename

    def companion(path):
        return path.with_name(f"._{path.name}")

    def accompany(path):
        with opened(companion(path), "wb") as file:
            file.write(bytes(4096))
        fat.copy(companion(path))

    def open_file(path, mode="r", *more, **options):
        file = opened(path, mode, *more, **options)
        if "w" in mode and path.is_relative_to(fat.folder):
            accompany(path)
            close = file.close
            file.close = lambda: file.closed or (close(), fat.copy(path))
        return file

    def unlink_file(path, missing_ok=False):
        if path.exists():
            fat.run("mdel", fat.name(path))
        unlink(path, missing_ok)

    def make_folder(path, *more, **options):
        if not path.exists():
            mkdir(path, *more, **options)
            fat.run("mmd", fat.name(path))
            accompany(path)

    def rename_file(path, target):
        for old, new in ((path, target), (companion(path), companion(target))):
            if old.exists():
                rename(old, new)
                fat.run("mren", fat.name(old), fat.name(new))

    stand_ins = {"open": open_file, "unlink": unlink_file, "mkdir": make_folder}
    for name, stand_in in (stand_ins | {"rename": rename_file}).items():
        monkeypatch.setattr(Path, name, stand_in)
    monkeypatch.setattr(install.os, "fsync", lambda _: None)
    monkeypatch.setattr(install.shutil, "disk_usage", lambda _: SimpleNamespace(free=fat.free))


@pytest.mark.parametrize("board", DRIVES)
def test_a_mac_leaves_no_companions_and_the_journal_lies_whole_and_apart(
    tmp_path, monkeypatch, board
):
    drive = new_board(tmp_path / "CIRCUITPY", board, "10.3.0")
    fat = Fat(tmp_path / "fat.img", drive, *DRIVES[board])
    with monkeypatch.context() as mac:
        mount_on_a_mac(mac, fat)
        install.flash(drives.inspect(drive), install.Identity(1))
    assert "._" not in fat.run("mdir", "-/", "-a", "-b", "::")

    extents = fat.extents()
    (whole,) = extents.pop(f"::/{journal.FILE_NAME}")
    end = whole.start + (drive / journal.FILE_NAME).stat().st_size
    written = range(whole.start // ERASE_BYTES + 1, (end - 1) // ERASE_BYTES)  # less its pads
    for name, runs in extents.items():
        for run in runs:
            assert run[-1] // ERASE_BYTES < written[0] or run[0] // ERASE_BYTES > written[-1], name

    (tmp_path / "read").mkdir()
    fat.run("mcopy", "-s", "::*", tmp_path / "read")
    party = Party(VirtualUnit(board, seed=1, drive=tmp_path / "read"))
    party.restart()
    party.play(1)
    assert party.actions == 1


def test_the_companions_that_an_earlier_flash_left_are_removed(tmp_path):
    drive = new_board(tmp_path)
    install.flash(drives.inspect(drive), install.Identity(1))
    for name in ("._journal.bin", "._code.py", "lib/._neopixel.py", "lib/fritillus/._table.py"):
        (drive / name).write_bytes(bytes(4096))
    install.flash(drives.inspect(drive), install.Identity(1))
    assert not list(drive.rglob("._*"))
