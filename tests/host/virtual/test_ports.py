"""A virtual unit's cable, through pyserial."""

import time

import pytest
import serial

from fritillus_host.virtual import ports
from tests.support.bare_unit import bare_unit
from tests.support.probes import parts_of

EVERY_BYTE = bytes(range(256)) * 8


def pump_until(port, done):
    deadline = time.monotonic() + 20
    while not done():
        assert time.monotonic() < deadline
        port.pump()


def read_patiently(laptop):
    laptop.timeout = 20
    return laptop.read(1)


@pytest.mark.parametrize("kind", [ports.open_port, ports.SocketPort])
def test_every_byte_crosses_unchanged_both_ways_through_small_buffers(kind):
    unit = bare_unit("pico2")
    cable, port = parts_of(unit).cable, kind(unit.cable)
    echoed = bytearray()

    def echo():
        cable.write(cable.read(unit.cable.buffer_bytes - len(unit.cable.to_laptop)))
        echoed.extend(laptop.read(4096))
        return len(echoed) >= len(EVERY_BYTE)

    with serial.serial_for_url(port.url, timeout=0) as laptop:
        pump_until(port, lambda: cable.connected)
        laptop.write(EVERY_BYTE[:1000])
        port.pump()
        laptop.write(EVERY_BYTE[1000:])
        pump_until(port, echo)
        port.close()
        with pytest.raises(serial.SerialException):
            read_patiently(laptop)
    assert echoed == EVERY_BYTE
    assert not cable.connected


def test_a_socket_s_connection_stands_for_dtr():
    unit = bare_unit()
    port = ports.SocketPort(unit.cable)
    port.pump()
    assert not unit.cable.dtr
    with serial.serial_for_url(port.url):
        pump_until(port, lambda: unit.cable.dtr)
    pump_until(port, lambda: not unit.cable.dtr)
    port.close()
