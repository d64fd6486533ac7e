import fnmatch
import json
import re
import subprocess
import sys
from importlib.resources import files

import numpy as np
import pytest

from fritillus_host.doctor import findings, report
from fritillus_host.doctor.examination import Examination
from tests.support.in_process import fritillus
from tests.support.ports import WiredHall
from tests.support.probes import journal_of, recorder_of

pytestmark = pytest.mark.slow


def examine(ball, keys):
    ball.stop_logger()
    examination = Examination(keys)
    for port in ball.ports.values():
        examination.attach(port)
    for _ in range(300):
        ball.step()
        examination.step(ball.hall.steady())
    return examination


def examined(ball, keys):
    return list(findings.of_units(examine(ball, keys), {}))


def with_camera(place, sensor):
    place.unit.hardware.sensor = sensor
    place.unit.camera = lambda: np.tile(np.arange(256, dtype=np.uint8), (200, 1))
    return place.unit


def test_the_doctor_prints_self_tests_and_timings_and_acknowledges_nothing(tmp_path):
    path = tmp_path / "sent.json"
    with WiredHall() as wired:
        place, url = wired.table(4, board="pico2")
        guests = wired.hall.seat_guests(place, 2)
        wired.until(lambda: guests.done, step_ms=10, pause_s=0)
        doctor = wired.start("doctor", "--port", url, "--seconds", 60, "--report", path)
        status, out, said = wired.finish(doctor)
    assert (status, said) == (0, f"Wrote {path}. It holds no names and no keys.\n")
    assert json.loads(path.read_text())["tables"][0]["board"] == "raspberry_pi_pico2"
    assert f"Table 4, by cable on {url}: raspberry_pi_pico2" in out
    assert re.search(r"journal +ok", out)
    assert re.search(r"press to verdict: \d+ ms", out)
    assert journal_of(place).released == 0


def test_a_failed_part_is_found_over_the_radio(ball):
    ball.bridge()
    ball.table(9, cable=False).unit.attach_screen(False)
    lines = examined(ball, {ball.event.id: bytes.fromhex(ball.event.key)})
    assert "its radio works" in lines[0].text
    assert "  screen   failed: no answer" in [line.text for line in lines if line.wrong]


def test_a_silent_port_and_tables_without_their_key_are_named(ball):
    ball.bridge()
    ball.table(cable=False)
    ball.table(2).unit.power_off()
    words = " ".join(line.text for line in examined(ball, {}))
    assert "give --event" in words
    assert "says nothing" in words


def test_with_nothing_plugged_in_it_says_what_to_try():
    (line,) = findings.of_units(Examination({}), {})
    assert line.wrong
    assert "cable that carries data" in line.text


def test_modem_manager_is_explained_with_a_rule_that_exists(monkeypatch, tmp_path):
    monkeypatch.setattr(findings.sys, "platform", "linux")
    monkeypatch.setattr(findings, "comports", list)
    monkeypatch.setattr(findings, "_runs", lambda program: program == "ModemManager")
    monkeypatch.setattr(findings, "_RULES_FOLDER", tmp_path)
    rule = re.search(r'sudo cp "(.+?)"', list(findings.of_laptop())[-1].text)[1]
    with open(rule) as file:
        assert "ID_MM_DEVICE_IGNORE" in file.read()


def test_the_rule_covers_every_board():
    rules = files("fritillus_host.doctor").joinpath("70-fritillus.rules").read_text()
    (pattern,) = re.findall(r'ATTRS{interface}=="(.+?)"', rules)
    names = ["CircuitPython CDC control", "CircuitPython CDC2 control", "Sierra Wireless modem"]
    assert fnmatch.filter(names, pattern) == names[:2]


@pytest.mark.parametrize(("celsius", "faults"), [(58.4, []), (81.0, ["too hot"])])
def test_the_sensor_is_named_with_the_chip_s_temperature(ball, celsius, faults):
    unit = with_camera(ball.table(), "OV5640")
    unit.hardware.celsius = celsius
    unit.power_on()
    lines = examined(ball, {})
    words = "\n".join(line.text for line in lines)
    assert "camera   ok, OV5640" in words
    assert f"{celsius:.0f} °C" in words
    assert re.findall("too hot", " ".join(line.text for line in lines if line.wrong)) == faults


def test_a_brownout_is_blamed_on_the_supply(ball):
    ball.table().unit.brownout()
    assert any(line.wrong and "powered hub" in line.text for line in examined(ball, {}))


def test_a_crowded_channel_is_told_with_the_way_out(ball):
    ball.air.networks = [(1, -50), (11, -60)]
    ball.bridge()
    assert "`fritillus channel EVENT 6`" in examined(ball, {})[2].text


def test_the_report_has_what_we_need_and_nothing_private(ball, tmp_path):
    ball.bridge()
    unit = with_camera(ball.table(9, cable=False), "OV2640")
    ball.play(2)
    recorder_of(unit).change({"guests": [[1, "Livia"], [2, "Marcus"]]})
    unit.crash("Livia")
    ball.run(5)
    private = [ball.event.id, ball.event.key, unit.chip_id.hex(), "Livia", *ball.ports]
    keys, path = {ball.event.id: bytes.fromhex(ball.event.key)}, tmp_path / "report.json"
    report.write(path, examine(ball, keys), 0)
    text = path.read_text()
    assert [secret for secret in private if secret in text] == []
    (table,), (bridge,) = json.loads(text)["tables"], json.loads(text)["bridges"]
    assert (table["self-test"]["camera"], table["reset"]) == ("ok, OV2640", "crash")
    assert (table["celsius"], table["circuitpython"][:3], bridge["channel"]) == (45, "10.", 1)
    assert table["heap free"] > 0


@pytest.mark.parametrize(("chip", "firmware"), [("ILI9342C", "0x10"), ("ILI9342E", "0x12")])
def test_the_doctor_and_its_report_name_a_bought_unit_s_screen_chip(ball, tmp_path, chip, firmware):
    unit = ball.table(board="m5stack_cores3_se").unit
    unit.hardware.chips.screen.name = chip
    unit.power_on()
    examination = examine(ball, {})
    report.write(tmp_path / "report.json", examination, 0)
    (table,) = json.loads((tmp_path / "report.json").read_text())["tables"]
    assert (table["screen chip"], table["touch firmware"]) == (chip, f"{firmware} 0x11")
    assert any(f"screen chip {chip}" in line.text for line in findings.of_units(examination, {}))


def test_a_report_replaces_an_earlier_one_and_nothing_else(ball, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for _ in range(2):
        assert "Wrote" in fritillus("doctor", "--report", "--seconds=0").err
    assert json.loads((tmp_path / "fritillus-report.json").read_text())["tables"] == []
    before = ball.path.read_bytes()
    for path in (ball.path, tmp_path, tmp_path / "no" / "folder.json"):
        assert fritillus("doctor", "--report", path).status == 2
    assert fritillus("doctor", "new.json").status == 2
    assert ball.path.read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lets only one program open a port")
def test_another_program_on_the_port_is_named():
    monitor = "import os, sys\nport = os.open(sys.argv[1], os.O_RDWR)\nwhile 1: os.read(port, 4096)"
    with WiredHall() as wired:
        _, url = wired.table(4, board="pico2")
        reader = wired.enter_context(subprocess.Popen([sys.executable, "-c", monitor, url]))
        wired.callback(reader.kill)
        status, out, _ = wired.finish(wired.start("doctor", "--port", url, "--seconds", 2))
    # Now and then the doctor is the quicker reader throughout, and gets the whole self-test.
    assert re.search(r"journal +ok", out) or (status, "Another program may" in out) == (1, True)
