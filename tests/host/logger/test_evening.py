"""Throws reach the log exactly once, by cable and by radio, whatever becomes of the link."""

import re

import pytest

from fritillus.wire import frames, lines
from fritillus_host.event import table_settings
from fritillus_host.logger import wires
from fritillus_host.logger.health import examine
from fritillus_host.virtual.legible import screen_text
from fritillus_host.virtual.radio import Packet
from tests.support.probes import game_at, journal_of, link_of, referee_at, screen_at


def logged_once(ball, count):
    throws = ball.throws()
    assert len(throws) == len({(row["journal"], row["seq"]) for row in throws}) == count
    assert ball.faults == []


@pytest.mark.parametrize("board", ["xiao", "pico2"])
def test_a_press_ends_up_on_the_screen_the_ring_and_in_the_log(ball, board):
    table = ball.table(7, board=board)
    ball.settle()
    table.unit.press()
    ball.run(1.5)
    (row,) = ball.throws()
    shown = " ".join(screen_text(table.unit.screen))
    assert sorted(re.findall(r"\[(\d)\]", shown)) == sorted(row["faces"].split())
    assert row["story"].lower() in shown.lower()
    assert (row["table_number"], row["source"], row["pot"]) == (7, "generated", -row["gain"])
    assert any(map(any, table.unit.leds))


def test_a_table_plays_on_without_the_laptop_and_catches_up(ball):
    table = ball.table()
    ball.play(5)
    table.unit.cable.unplug()
    ball.play(60)
    ball.run(20)
    assert len(ball.throws()) == 5
    assert ball.health(table).advice[0].startswith("Silent")
    table.unit.cable.plug()
    ball.settle()
    logged_once(ball, 65)


def test_a_port_held_open_but_never_read_does_not_hold_up_play(ball):
    table = ball.table()
    ball.play(2)
    ball.stop_logger()
    table.pump = lambda: None
    ball.play(60)
    ball.start_logger()
    ball.settle()
    logged_once(ball, 62)


def test_catching_up_shows_its_progress(ball):
    table = ball.table(cable=False)
    ball.play(150)
    ball.plug(table)
    ball.until(lambda: ball.station(table) and ball.station(table).ledger.stored > 30)
    assert "Catching up:" in ball.health(table).advice[0]
    assert not ball.health(table).ready
    ball.settle()
    assert ball.health(table).ready
    assert ball.health(table).advice == []


def test_a_restarted_logger_goes_on_from_the_middle_of_a_game(ball):
    ball.table(1), ball.table(2, cable=False, game="tali"), ball.bridge()
    for _ in range(3):
        ball.play(7)
        ball.start_logger()
    ball.settle()
    logged_once(ball, 42)


def test_a_restarted_logger_blames_no_table_until_it_has_had_time_to_call(ball):
    table = ball.table()
    ball.settle()
    table.unit.power_off()
    ball.start_logger()
    ball.run(10)
    assert examine(ball.logger).units[0].advice == []
    ball.run(6)
    assert examine(ball.logger).units[0].advice[0].startswith("Silent")


def test_tables_are_known_by_chip_and_not_by_port(ball):
    one, two = ball.table(1), ball.table(2)
    ball.play(3, one)
    first, second = ball.ports.values()
    first.name, second.name = second.name, first.name
    ball.logger.attach(first), ball.logger.attach(second)
    ball.play(5, two)
    ball.settle()
    assert [row["table_number"] for row in ball.throws()] == [1] * 3 + [2] * 5


def test_a_table_heard_by_cable_and_radio_at_once_is_one_table(ball):
    table, _ = ball.table(), ball.bridge()
    ball.play(10)
    assert ball.health(table).carrier == "cable"
    table.unit.cable.unplug()
    ball.play(10)
    ball.settle()
    assert ball.health(table).carrier == "radio"
    assert len(ball.logger.stations) == 1
    logged_once(ball, 20)


def test_forty_tables_share_one_bridge_over_a_bad_radio(ball):
    ball.air.loss, ball.air.repeats, ball.air.reordering = 0.15, 0.1, 0.1
    bridge = ball.bridge()
    for number in range(1, 41):
        ball.table(number, cable=False)
    ball.play(3)
    bridge.unit.garble_radio()
    ball.play(2)
    ball.until(lambda: len(ball.throws()) == 200)
    logged_once(ball, 200)


def test_a_table_moves_to_another_bridge_when_its_own_dies(ball):
    first, table = ball.bridge(), ball.table(cable=False)
    ball.play(4)
    ball.bridge()
    first.unit.power_off()
    ball.play(4)
    ball.settle(table)
    logged_once(ball, 8)


def test_a_neighbouring_event_adds_no_throws(ball):
    ball.bridge()
    ball.table(1, cable=False, key="0" * 32)
    ball.table(2, cable=False, event="1" * 16, key="2" * 32)
    ball.play(3)
    assert ball.event.scalar("SELECT count(*) FROM journals") == 0
    assert "another event's key" in ball.notices


def test_a_recorded_command_cannot_be_played_again(ball):
    ball.bridge()
    table = ball.table(cable=False)
    recording = ball.air.record()
    ball.settle()
    table_settings.pause(ball.event, 1, True)
    ball.until(lambda: "paused" in screen_at(table))
    recorded = list(recording)
    table_settings.pause(ball.event, 1, False)
    ball.settle()
    for restart in (False, True):
        if restart:
            ball.air.down = True
            table.unit.power_on()
        ball.run(1)
        seq = referee_at(table).seq
        for packet in recorded:
            ball.air.inject(packet)
            ball.step()
        assert (referee_at(table).seq, "paused" in screen_at(table)) == (seq, False)
    assert link_of(table).carrier == ""


def test_an_unsigned_acknowledgement_frees_nothing_and_an_unsigned_who_ends_nothing(ball):
    bridge, table = ball.bridge(), ball.table(cable=False)
    ball.settle()
    ball.air.down = True
    ball.play(2)
    journal, unit = journal_of(table), frames.unit_id(table.unit.chip_id)
    released = journal.released
    forger = frames.Session(frames.LAPTOP, unit, None, bytes(16))
    for kind in [frames.ACK, frames.WHO] * 20:
        ball.air.inject(
            Packet(bridge.unit.address, table.unit.address, forger.seal(kind, b"\xff" * 8))
        )
        ball.step()
    assert (journal.released, link_of(table).carrier) == (released, "radio")


def test_modem_commands_either_way_do_no_harm(ball):
    table = ball.table()
    (port,) = ball.ports.values()
    for _ in range(5):
        port.write(b"AT+GCAP\r\n~\xff\xfe")
        table.unit.cable.to_laptop += b"\x1b]0;Traceback\r\n~AAAA"
        ball.play(2)
    ball.settle()
    logged_once(ball, 10)


class Babbler:
    name = "babbler"

    def __init__(self, noise):
        self.noise, self.taken, self.written = noise, 0, b""

    def read(self, most):
        self.taken += most
        return (self.noise * most)[:most] if len(self.noise) < 99 else self.noise

    def write(self, data):
        self.written += data


def test_a_babbling_port_gets_its_allowance_and_no_more_and_is_never_answered(ball):
    ball.logger.attach(babbler := Babbler(b"x"))
    ball.table()
    ball.play(3)
    logged_once(ball, 3)
    ball.hall.now_ms += 1000
    babbler.taken = 0
    for _ in range(200):
        ball.logger.step()
    assert babbler.taken <= wires.PORT_BYTES_A_SECOND + wires.TURN_BYTES
    assert babbler.written == b""


def test_a_babbling_radio_cannot_crowd_a_table_off_the_bridge(ball):
    bridge, table = ball.bridge(), ball.table(cable=False)
    ball.settle()
    guests = ball.hall.seat_guests(table, 5)
    while not guests.done:
        for _ in range(30):
            ball.air.inject(Packet(b"babble", bridge.unit.address, bytes(250)))
        ball.step()
    ball.run(2)
    logged_once(ball, 5)


def test_an_unknown_protocol_version_gets_a_clear_message(ball, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(frames, "VERSION", 2)
        packet = frames.Session(frames.TABLE, bytes(8), None, bytes(16)).seal(
            frames.HELLO, bytes(99)
        )
    ball.logger.attach(Babbler(lines.line(packet)))
    ball.step()
    assert "speaks protocol version 2" in ball.notices
    assert "Update Fritillus here" in ball.notices


def test_a_full_disk_stops_acknowledgements_and_loses_nothing(ball):
    table = ball.table()
    ball.play(3)
    ball.event.db.execute(f"PRAGMA max_page_count = {ball.event.scalar('PRAGMA page_count')}")
    ball.play(120)
    assert "Nothing is being logged: database or disk is full" in ball.notices
    stored = ball.event.scalar("SELECT stored FROM journals")
    assert journal_of(table).released <= stored < journal_of(table).head
    ball.event.db.execute("PRAGMA max_page_count = 100000")
    ball.settle()
    ball.run(10)
    assert ball.notices == ""
    logged_once(ball, 123)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("brownout", "brownout"), ("hang", "watchdog"), ("crash", "crash"), ("safe_mode", "safe")],
)
def test_a_unit_recovers_and_the_laptop_learns_why(ball, fault, cause):
    table = ball.table()
    ball.play(4)
    purses = list(game_at(table).purses)
    getattr(table.unit, fault)()
    ball.run(15)
    ball.settle()
    assert game_at(table).purses == purses
    assert ball.health(table).last_reset.startswith(cause)
    assert "restarted by itself" in ball.health(table).advice[0]
    ball.play(4)
    logged_once(ball, 8)


def test_a_missing_screen_is_reported_and_play_goes_on(ball):
    table = ball.table()
    table.unit.attach_screen(False)
    ball.play(5)
    ball.run(3)
    assert "screen does not answer" in ball.health(table).advice[0]
    logged_once(ball, 5)
