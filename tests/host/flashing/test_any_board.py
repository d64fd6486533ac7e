"""Boards that have no entry, from two pins to a logged throw, or to a fault that is named."""

import re
import shutil
from dataclasses import replace
from types import SimpleNamespace

import pytest

from fritillus.board.profiles import PICO, PICO2
from fritillus.store import journal
from fritillus_host.doctor import findings
from fritillus_host.doctor.examination import Examination
from fritillus_host.event import Event
from fritillus_host.flashing import drives, install
from fritillus_host.flashing.pins import Pins
from fritillus_host.flashing.pruning import pruned
from fritillus_host.flashing.renaming import renamed
from fritillus_host.logger import health
from fritillus_host.messages.errors import Problem
from fritillus_host.virtual.boards import BOARDS, BY_ID
from fritillus_host.virtual.hall import MemoryPort
from fritillus_host.virtual.unit import VirtualUnit
from tests.support import ring
from tests.support.hall import Ball
from tests.support.new_board import new_board
from tests.support.probes import parts_of
from tests.support.table import Party

FEATHER = replace(
    BY_ID[PICO], id="adafruit_feather_rp2040", name="Feather with rp2040", gpios={"D5": 7, "D6": 8}
)
ZERO = replace(FEATHER, id="waveshare_rp2350_zero", name="Zero with rp2350", heap_bytes=433_000)
QT_PY = replace(BOARDS["xiao"], id="qtpy_esp32s3", name="QT Py with ESP32S3", gpios=FEATHER.gpios)
NO_PSRAM = replace(QT_PY, name="Stamp with ESP32-S3FN8", heap_bytes=163_000)
MEMENTO = replace(QT_PY, lacks=("keypad", "rotaryio"))
PINS = Pins.typed(" board.d5", "D6", None)


def flashed(folder, board, pins=PINS):
    drive = new_board(folder / "CIRCUITPY", board.id, about=board.name)
    with Event.open(folder / "ball.db", create=True) as event:
        identity = install.Identity(3, event=event.id, key=event.key, pins=pins)
    notes = install.flash(drives.inspect(drive), identity)
    return VirtualUnit(board, seed=1, drive=drive, survive_crashes=True), " ".join(notes)


def what_is_said(unit, folder):
    """By the doctor, and then at the desk."""
    examination, port = Examination({}), MemoryPort(unit.cable, "COM3")
    examination.attach(port)
    for _ in range(1500):
        unit.step(40)
        examination.step(unit.now_ms / 1000)
    doctor = [line.text for line in findings.of_units(examination, {}) if line.wrong]
    ball = Ball(folder / "ball.db")
    ball.logger.attach(port)
    for _ in range(200):
        unit.step(100)
        ball.step()
    hall = health.examine(ball.logger)
    ball.stop_logger()
    desk = hall.notices + [words for one in hall.units for words in one.advice]
    return " ".join(doctor), " ".join(desk)


@pytest.mark.parametrize(
    ("board", "radio"),
    [(FEATHER, False), (ZERO, False), (QT_PY, True), (NO_PSRAM, False), (MEMENTO, True)],
)
def test_two_pins_make_a_table_with_a_radio_where_memory_allows(tmp_path, board, radio):
    unit, notes = flashed(tmp_path, board)
    assert "a ring of 24 lights on D5, and a button between D6 and ground" in notes
    party = Party(unit)
    party.restart()
    party.press()
    assert ring.dice(party.frames) == sorted(party.last.action)
    assert (parts_of(unit).radio is not None, unit.crashes) == (radio, [])
    assert what_is_said(unit, tmp_path) == ("", "")


def test_two_pins_leave_out_a_known_board_s_other_parts(tmp_path):
    unit, _ = flashed(tmp_path, BY_ID[PICO2], Pins.typed("GP4", "GP5", 12))
    party = Party(unit)
    party.restart()
    party.press()
    assert (len(unit.leds), ring.dice(party.frames)) == (12, sorted(party.last.action))


def test_a_board_keeps_its_pins_when_it_is_prepared_again(tmp_path):
    unit, _ = flashed(tmp_path, FEATHER)
    notes = install.flash(drives.inspect(unit.drive.folder), install.Identity(4))
    assert "on D5" in " ".join(notes)


@pytest.mark.parametrize(
    ("board", "pins", "words"),
    [
        (FEATHER, ("", "", None), "--ring-pin and --button-pin"),
        (FEATHER, ("D5", "", None), "Name both"),
        (FEATHER, ("5", "6", None), "5 is not a pin's name"),
        (FEATHER, ("D5", "d5", None), "cannot share D5"),
        (FEATHER, ("D5", "D6", 7), "8 to 60 lights"),
        (BY_ID[PICO], ("GP25", "GP2", None), "no free pin GP25. Choose from GP0, GP1, GP2,"),
    ],
)
def test_pins_that_cannot_be_right_are_refused_with_nothing_written(tmp_path, board, pins, words):
    with pytest.raises(Problem, match=words):
        flashed(tmp_path, board, Pins.typed(*pins))
    assert not list(tmp_path.rglob("journal.*"))


@pytest.mark.parametrize("pins", [Pins("D9", "D6"), Pins("D5", "BOARD_ID"), Pins("D5", "SCK")])
def test_a_pin_that_is_missing_or_taken_is_named_by_the_doctor_and_the_desk(tmp_path, pins):
    unit, _ = flashed(tmp_path, replace(FEATHER, gpios=FEATHER.gpios | {"SCK": 7}), pins)
    unit.power_on()
    doctor, desk = what_is_said(unit, tmp_path)
    assert "_PIN failed: names no free pin: " in doctor
    assert ("A pin in its settings is wrong" in desk, unit.boots) == (True, 1)


@pytest.mark.parametrize("module", ["play/referee", "screenless/table", "games/augustus"])
def test_too_little_memory_is_told_and_ends_the_restarts(tmp_path, module):
    unit, _ = flashed(tmp_path, FEATHER)
    unit.drive.files[f"lib/fritillus/{module}.py"] = b"raise MemoryError"
    unit.power_on()
    doctor, desk = what_is_said(unit, tmp_path)
    assert "too little memory" in doctor
    assert "too little memory" in desk
    assert (unit.boots, {run[0] for run in ring.runs(unit.leds)}) == (3, {"red"})


def test_a_self_test_that_finds_no_room_says_so_and_the_table_plays_on(tmp_path):
    unit, _ = flashed(tmp_path, FEATHER)
    unit.drive.files["lib/fritillus/ui/checks.py"] = b"raise MemoryError"
    unit.power_on()
    doctor, _ = what_is_said(unit, tmp_path)
    assert "no room beside this game" in doctor
    assert (unit.boots, unit.crashes) == (1, [])


@pytest.mark.parametrize("kib", [500, 960, 1001, 7000])
def test_the_journal_is_sized_to_the_drive_and_holds_what_is_told(tmp_path, monkeypatch, kib):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=kib << 10))
    unit, notes = flashed(tmp_path, FEATHER)
    used = sum(path.stat().st_size for path in unit.drive.folder.rglob("*") if path.is_file())
    assert used < (kib - 64) << 10
    assert used > (kib - 250) << 10 or unit.flash.size == journal.FILE_BYTES
    throws = int(notes.split("holds about ")[1].split()[0].replace(",", ""))
    if kib <= 1001:
        unit.power_on()
        table, unit.hardware.clock.watchdog_us = unit.app, 0
        while table.recorder.percent_full < 100:
            throws -= table.referee.game.turn is not None
            table.flow.press()
            while table.recorder.tidy():
                pass
        assert -1500 < throws <= 0


def test_a_setting_that_is_given_twice_is_named_with_the_one_that_counts(tmp_path):
    drive = new_board(tmp_path)
    twice = 'FRITILLUS_ROLE = "table"\nFRITILLUS_GAME = "augustus"\n\nFRITILLUS_GAME = "tali"\n'
    (drive / "settings.toml").write_text(twice)
    (note,) = drives.ignored_settings(drive)
    assert "the second FRITILLUS_GAME" in note
    assert "only the first counts (augustus)" in note
    assert note in install.flash(drives.inspect(drive), install.Identity(1))


def test_pruning_leaves_what_can_be_called_on_the_lines_where_it_was():
    source = (
        b"class A:\n\tdef a(s):\n\t\tb()\n\t@property\n\tdef c(s):\n\t\td()\ndef b():c=1\ndef d():0"
    )
    kept = b"class A:\n\tdef a(s):\n\t\tb()\n\tpass\n\n\ndef b():c=1\npass"
    assert pruned({"m": source}, [b"A().a()"]) == {"m": kept}


def test_pruning_reaches_a_class_that_a_function_makes():
    source = b"def make():\n\tclass A:\n\t\tdef a(s):s.b()\n\t\tdef b(s):0"
    assert pruned({"m": source}, [b"make()"]) == {
        "m": b"def make():\n\tclass A:\n\t\tpass\n\t\tpass"
    }
    assert pruned({"m": source}, [b""]) == {"m": b"pass\n\n\n"}


RENAMED = b"""LIMIT=3
class Base:
	def __init__(self,start=0):self._total,self._own=start,b"LIMIT"
	def add(self,count):
		doubled=2*count
		self._total+=min(doubled,LIMIT)
		return f"{count} {self._hook()}",self._own
	def _hook(self):return 0
"""
SUBCLASS = b"""class Mine(Base):
	def _hook(self):return self._total
got=Mine(start=1).add(5)
"""


@pytest.mark.parametrize("files", [{"a": RENAMED}, {"a": RENAMED, "b": SUBCLASS}])
def test_only_names_that_no_other_file_reaches_are_shortened(files):
    short = renamed(files, [b"got" if "b" in files else SUBCLASS])
    assert not re.search(rb"doubled|_own|LIMIT[=)]", short["a"])
    assert short["a"].count(b"\n") == RENAMED.count(b"\n")
    exec(short["a"] + short.get("b", SUBCLASS), scope := {})
    assert scope["got"] == ("5 4", b"LIMIT")


def test_any_esp32_s3_with_psram_can_be_the_bridge_with_no_pins(tmp_path):
    drive = new_board(tmp_path / "CIRCUITPY", QT_PY.id, about=QT_PY.name)
    install.flash(drives.inspect(drive), install.Identity(bridge=True))
    ball = Ball(tmp_path / "ball.db")
    ball.plug(ball.hall.add_bridge(board=QT_PY, drive=drive))
    ball.table(cable=False)
    ball.play(2)
    ball.settle()
    assert len(ball.throws()) == 2
    ball.stop_logger()
