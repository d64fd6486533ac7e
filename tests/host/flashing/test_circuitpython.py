"""Which CircuitPython each board takes, and installing it."""

import subprocess
from contextlib import nullcontext
from types import SimpleNamespace

import platformdirs
import pytest

from fritillus.board.profiles import CORES3, CORES3_SE, PICO2, PICO2_W, XIAO
from fritillus_host.flashing import circuitpython, drives
from fritillus_host.messages.errors import Problem
from tests.support.new_board import download, new_board


@pytest.mark.parametrize(
    ("board", "version", "refusal"),
    [
        (CORES3_SE, "10.3.0", ""),
        (CORES3, "11.0.0-alpha.1", ""),
        (CORES3, "10.2.1", "needs 10.3.0 or later. Earlier ones"),
        (CORES3_SE, "9.2.8", "needs 10.3.0"),
        (CORES3_SE, "10.3.0-rc.0", "needs 10.3.0"),
        (XIAO, "10.3.0-alpha.2", "radio does not work"),
        (XIAO, "10.3.0-alpha.3-41-g0123abc", "radio does not work"),
        (XIAO, "10.3.0-alpha.4", ""),
        (PICO2, "10.3.0-alpha.2", ""),
        (PICO2_W, "10.2.1", ""),
    ],
)
def test_a_version_that_would_not_work_is_refused_with_the_reason(
    tmp_path, board, version, refusal
):
    with pytest.raises(Problem, match=refusal) if refusal else nullcontext():
        assert drives.inspect(new_board(tmp_path, board, version)).model.id == board


def test_the_newest_usable_download_is_offered(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_downloads_path", lambda: tmp_path)
    download(tmp_path, "10.2.1")
    files, problems = circuitpython.downloads()
    assert (files, "needs 10.3.0" in str(problems[0])) == ([], True)
    newest = download(tmp_path, "10.10.0")
    download(tmp_path, "10.10.0-beta.1")
    download(tmp_path, "10.3.1")
    assert [one.path for one in circuitpython.downloads()[0]] == [newest]
    newest = download(tmp_path, "10.11.0 (1)")
    assert [one.path for one in circuitpython.downloads()[0]] == [newest]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path.write_bytes(b""), "not a whole"),
        (lambda path: path.write_bytes(path.read_bytes()[:500_000]), "not a whole"),
        (lambda path: path.write_bytes(b"UF2\n" + bytes(2 << 20)), "not a whole"),
        (lambda path: path.unlink(), "Cannot read"),
    ],
)
def test_a_bad_download_is_refused(tmp_path, spoil, words):
    spoil(path := download(tmp_path))
    with pytest.raises(Problem, match=words):
        circuitpython.inspect(path)
    with pytest.raises(Problem, match="not named as"):
        circuitpython.inspect(tmp_path / "firmware.bin")


def test_the_real_esptool_takes_the_command_and_its_complaint_is_passed_on(tmp_path):
    file = circuitpython.inspect(download(tmp_path))
    with pytest.raises(Problem, match=r"(?s)Could not open.*green light"):
        circuitpython.install(file, str(tmp_path / "no port"), print)


def test_without_esptool_the_way_to_get_it_is_told(tmp_path, monkeypatch):
    monkeypatch.setattr(circuitpython.importlib.util, "find_spec", lambda _: None)
    with pytest.raises(Problem, match="--with esptool"):
        circuitpython.install(None, str(tmp_path / "port"), print)


def test_progress_is_read_from_esptool_and_nothing_more_is_erased(tmp_path, monkeypatch):
    said = ["Writing at 0x00010000 [====>   ]  12.5% 1/8 bytes...\n", "Writing at 0x1 (100 %)\n"]
    commands, percents = [], []

    def start(command, **_):
        commands.append(command)
        return nullcontext(SimpleNamespace(stdout=said, returncode=0))

    monkeypatch.setattr(subprocess, "Popen", start)
    circuitpython.install(circuitpython.inspect(download(tmp_path)), "COM9", percents.append)
    assert percents == [12, 100]
    assert not [word for word in commands[0][:-1] if "erase" in word]
