"""The ESP-NOW driver, against each limit and fault of the one beneath it."""

import pytest

from fritillus_host.virtual.radio import EVERYONE, Air, Packet
from tests.support.bare_unit import KEY, bare_unit
from tests.support.probes import parts_of


@pytest.fixture
def air():
    return Air(seed=1)


@pytest.fixture
def bridge(air):
    return bare_unit(settings={"FRITILLUS_ROLE": "bridge"}, air=air, seed="bridge")


@pytest.fixture
def table(air):
    return bare_unit(settings=KEY, air=air)


def send(unit, address, data):
    return parts_of(unit).radio.send(address, data)


def heard(unit):
    return list(iter(parts_of(unit).radio.receive, None))


def test_forty_tables_talk_to_one_bridge_at_once(air, bridge):
    tables = [bare_unit(settings=KEY, air=air, seed=number) for number in range(40)]
    for _ in range(2):
        for table in tables:
            assert send(table, EVERYONE, table.address.ljust(250))
        for address, data in heard(bridge):
            assert send(bridge, address, data[:6])
        for table in tables:
            assert (bridge.address, table.address) in heard(table)


def test_a_table_whose_bridge_has_gone_is_told_busy_and_never_waits(table, bridge):
    bridge.power_off()
    before_ms = table.now_ms
    taken = [send(table, bridge.address, bytes(250)) for _ in range(20)]
    assert (taken.count(True), table.now_ms) == (6, before_ms)
    table.run(200)
    assert send(table, bridge.address, b"again")


def test_a_bridge_passes_on_a_whole_burst(table, bridge):
    assert all(send(bridge, table.address, bytes([count]) * 250) for count in range(24))
    assert [data[0] for _, data in heard(table)] == list(range(24))


@pytest.mark.parametrize(
    ("address", "size"), [(EVERYONE, 251), (EVERYONE, 0), (b"short", 1)], ids=str
)
def test_what_cannot_be_sent_is_refused_and_does_no_harm(table, bridge, address, size):
    assert not send(table, address, bytes(size))
    assert send(table, EVERYONE, b"next")


def test_after_the_read_bug_the_radio_is_remade_and_carries_on(table, bridge):
    send(bridge, table.address, b"a peer that the new radio will not know")
    send(table, bridge.address, b"lost")
    bridge.garble_radio()
    assert heard(bridge) == []
    send(table, bridge.address, b"heard")
    assert heard(bridge) == [(table.address, b"heard")]
    assert send(bridge, table.address, b"answer")


def test_a_packet_that_is_half_written_is_waited_for(table, bridge):
    bridge.hardware.espnow.tear()
    send(table, bridge.address, b"whole")
    assert heard(bridge) == []
    bridge.step(1)
    assert heard(bridge) == [(table.address, b"whole")]


def test_only_radios_on_one_channel_hear_each_other_even_after_a_fault_or_a_survey(table, bridge):
    parts_of(bridge).radio.tune(6)
    send(table, EVERYONE, b"on 1")
    assert heard(bridge) == []
    parts_of(table).radio.tune(6)
    bridge.garble_radio()
    send(table, EVERYONE, b"lost")
    assert heard(bridge) == parts_of(bridge).radio.survey() == []
    send(table, EVERYONE, b"on 6")
    assert heard(bridge) == [(table.address, b"on 6")]


@pytest.mark.parametrize(("role", "longest_wait_ms"), [("table", 0), ("bridge", 2000)])
def test_a_radio_that_stops_sending_is_remade(table, bridge, role, longest_wait_ms):
    sender, listener = (table, bridge) if role == "table" else (bridge, table)
    sender.jam_radio()
    before_ms = sender.now_ms
    for _ in range(20):
        send(sender, listener.address, b"stuck")
    assert sender.now_ms - before_ms == longest_wait_ms
    sender.run(2100)
    assert send(sender, listener.address, b"free")
    assert heard(listener) == [(sender.address, b"free")]


def test_a_flood_fills_the_buffer_and_no_more(air, table):
    for _ in range(1000):
        air.inject(Packet(b"guest!", EVERYONE, bytes(250)))
    assert len(heard(table)) == 8192 // 263
