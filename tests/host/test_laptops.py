"""What Windows, macOS, shares and VPNs do to a laptop, acted out on this one."""

import configparser
import os
import plistlib
import re
import shlex
import socket
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import psutil
import pytest
from packaging.requirements import Requirement
from PIL import Image

from fritillus_host.event import Event
from fritillus_host.event.file import address_of
from fritillus_host.event.keeping.snapshots import Snapshots, newest_first
from fritillus_host.flashing import drives
from fritillus_host.hall import network
from fritillus_host.logger.service import open_service
from fritillus_host.messages.errors import Problem
from fritillus_host.system import home, icon
from tests.support.installed import CHECKOUT
from tests.support.pages import CONTROL, client

pytestmark = pytest.mark.slow

START = [sys.executable, "-m", "fritillus_host", "start", "--no-browser", "--http-port=0"]


def mount(monkeypatch, volumes):
    mounted = [SimpleNamespace(mountpoint=str(at), fstype=kind) for at, kind in volumes.items()]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: mounted)


def link_in(words):
    return re.search(r"http\S+", words)[0]


def test_a_second_start_finds_the_first_and_quit_stops_it():
    for ending in ("killed", "quit"):
        with subprocess.Popen(START, stderr=subprocess.PIPE, text=True) as first:
            try:
                link = link_in(first.stderr.readline())
                second = subprocess.run(START, capture_output=True, text=True, timeout=60)
                assert (second.returncode, link_in(second.stderr)) == (0, link)
                if ending == "quit":
                    with client(link.split("/start")[0]) as person:
                        assert person.post("/start/quit", headers=CONTROL).status_code == 403
                        person.get(link)
                        person.post("/start/new", data={"name": "Io"}, headers=CONTROL)
                        assert "has stopped" in person.post("/start/quit", headers=CONTROL).text
                    assert first.wait(60) == 0
            finally:
                first.kill()
    assert [path.name for path in home.folder().glob("Io.db-*")] == []


@pytest.fixture
def user(tmp_path, monkeypatch):
    (user := tmp_path / "Zoë's home").mkdir()
    (user / "Desktop").mkdir()
    monkeypatch.setenv("HOME", str(user))
    for name in [name for name in os.environ if name.startswith("XDG_")]:
        monkeypatch.delenv(name)
    return user


def test_the_icon_on_linux_starts_fritillus(user):
    icon.on_linux()
    entry = configparser.ConfigParser()
    entry.read(user / "Desktop" / "fritillus.desktop", "utf-8")
    command = [*shlex.split(entry["Desktop Entry"]["Exec"]), "--version"]
    assert subprocess.check_output(command).startswith(b"fritillus ")
    assert Image.open(entry["Desktop Entry"]["Icon"]).size == (512, 512)


def test_the_icon_on_a_mac_is_an_application_and_can_be_made_again(user):
    assert icon.on_a_mac() == icon.on_a_mac()
    contents = user / "Desktop" / "Fritillus" / "Contents"
    about = plistlib.loads((contents / "Info.plist").read_bytes())
    assert Image.open(contents / "Resources" / about["CFBundleIconFile"]).format == "ICNS"
    inner = shlex.split((contents / "MacOS" / about["CFBundleExecutable"]).read_text("utf-8"))[-1]
    assert os.access(inner, os.X_OK)
    assert sys.executable in Path(inner).read_text("utf-8")


@pytest.mark.parametrize(
    ("python", "machine", "wanted"),
    [
        ("3.12", "AMD64", True),
        ("3.14", "arm64", True),
        ("3.15", "x86_64", False),
        ("3.12", "ARM64", False),
    ],
)
def test_heic_is_asked_for_only_where_it_has_a_wheel(python, machine, wanted):
    needs = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["dependencies"]
    [heif] = [one for one in map(Requirement, needs) if one.name == "pi-heif"]
    assert heif.marker.evaluate({"python_version": python, "platform_machine": machine}) is wanted


def test_without_heic_other_pictures_are_read(tmp_path):
    Image.new("RGB", (9, 9)).save(picture := tmp_path / "dice.bmp")
    Image.new("RGB", (9, 9)).save(tmp_path / "dice.webp")
    program = (
        "import sys; sys.modules['pi_heif'] = None\n"
        "from fritillus_host.photos import logos, open_photo\n"
        f"logos.address_of(open({picture.name!r}, 'rb').read())\n"
        "print(open_photo('dice.webp').size)\n"
        f"open_photo({picture.name!r})"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert done.stdout.strip() == b"(9, 9)"
    assert b"this laptop reads no HEIC" in done.stderr.splitlines()[-1]


def test_sqlite_takes_the_address_of_a_file_on_a_share(tmp_path):
    assert address_of(PureWindowsPath(r"\\srv\home\a b.db")) == "file:////srv/home/a%20b.db"
    assert address_of(PureWindowsPath(r"C:\a#.db")) == "file:///C:/a%23.db"
    Event.open(path := tmp_path / "Fête? 100%.db", create=True).close()
    with closing(sqlite3.connect(address_of(Path(f"/{path}")), uri=True)) as db:
        assert db.execute("SELECT count(*) FROM meta").fetchone()[0]


def test_balls_leave_a_share_for_a_local_folder(user, monkeypatch):
    shared = home.folder()
    Event.open(shared / "Old.db", create=True).close()
    mount(monkeypatch, {"/": "ext4", shared: "cifs"})
    assert (home.made(), home.share()) == (user / "Fritillus", shared)
    assert home.balls() == [user / "Fritillus" / "Old.db"]
    with pytest.raises(Problem, match="network share"), open_service(shared / "Old.db", find=list):
        pass


def test_sticks_of_any_format_are_offered(monkeypatch):
    sticks = {"/Volumes/B": "exfat", "/media/zoe/C": "fuseblk", "E:\\": "NTFS", "F:\\": "exFAT"}
    mount(monkeypatch, {"/": "apfs", "C:\\": "NTFS", **sticks})
    monkeypatch.setattr(os, "access", lambda *_: True)
    assert drives.sticks() == [Path(name) for name in sticks]


def test_no_backup_goes_to_a_drive_that_has_taken_the_sticks_letter(tmp_path):
    (letter := tmp_path / "E").mkdir()
    with open_service(tmp_path / "ball.db", find=list) as service:
        service.guard.back_up_to(str(letter))
        service.guard.wait_for_snapshots()
        letter.rename(tmp_path / "stick")
        letter.mkdir()
    assert list(letter.iterdir()) == []
    letter.rmdir()
    (tmp_path / "stick").rename(letter)
    with open_service(tmp_path / "ball.db", find=list):
        pass
    assert len(list(letter.glob("*/*.db"))) > 1


def test_a_backup_that_a_scanner_holds_open_raises_no_alarm(tmp_path, monkeypatch):
    snapshots, replace = Snapshots(tmp_path / "backups", 3), os.replace

    def as_on_windows(draft, target):
        if Path(target).name == "0001.db":
            raise PermissionError(13, "Access is denied")
        replace(draft, target)

    with Event.open(tmp_path / "ball.db", create=True) as event:
        snapshots.take(event)
        event.name = "Later"
        monkeypatch.setattr(os, "replace", as_on_windows)
        snapshots.take(event)
    assert snapshots.trouble == ""
    with Event.open(newest_first(snapshots.folder)[0]) as copy:
        assert copy.name == "Later"


@pytest.mark.parametrize(
    "adapters",
    [
        {"Wi-Fi": "10.1.2.3", "Ethernet 2": "192.168.56.1", "vEthernet (WSL)": "172.20.0.1"},
        {"WLAN": "172.20.10.2", "NordLynx": "10.5.0.2", "Ethernet 3": "192.168.200.7"},
        {"en0": "10.0.0.9", "bridge100": "192.168.64.1", "utun4": "192.168.250.2"},
        {"Ethernet": "10.0.0.9", "Ethernet 2": "192.168.56.1"},
        {"Local Area Connection* 2": "192.168.137.1", "Wi-Fi": "192.168.178.20"},
    ],
)
def test_the_rooms_network_beats_a_vpn_and_a_virtual_machine(monkeypatch, adapters):
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in reversed(adapters.items())
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    up = dict.fromkeys(adapters, SimpleNamespace(isup=True))
    monkeypatch.setattr(psutil, "net_if_stats", lambda: up)
    assert next(iter(network.lan_addresses().values())) == next(iter(adapters))
