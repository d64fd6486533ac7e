import errno
import sys
from types import SimpleNamespace

import pytest
import serial

from fritillus_host.logger.serial_ports import explain, find_boards
from fritillus_host.logger.service import open_service
from fritillus_host.virtual import ports
from fritillus_host.virtual.hall import VirtualHall
from tests.support.probes import journal_of, link_of


@pytest.fixture
def evening(tmp_path):
    hall, urls = VirtualHall(1), []
    with open_service(tmp_path / "ball.db", find=lambda: urls, clock=hall) as service:
        yield hall, urls, service


def run(hall, service, until):
    for _ in range(3000):
        hall.step(100)
        service.step()
        if until():
            return
    pytest.fail("it never happened")


def test_a_unit_is_found_again_on_whatever_port_it_comes_back(evening):
    hall, urls, service = evening
    place = hall.add_table({})
    guests, journal = hall.seat_guests(place, 0), journal_of(place)
    for kind in (ports.open_port, ports.SocketPort, ports.open_port):
        port = kind(place.unit.cable)
        place.pump, urls[:] = port.pump, [port.url]
        guests.most_throws += 3
        run(hall, service, lambda: guests.done and journal.released == journal.head)
        port.close()
        place.pump, urls[:] = lambda: None, []
        run(hall, service, lambda: not service.logger.wires)
    assert service.logger.event.scalar("SELECT count(*) FROM actions") == 9
    assert len(service.health.units) == 1


def test_a_port_that_went_quiet_while_the_laptop_slept_is_opened_afresh(evening):
    hall, urls, service = evening
    place = hall.add_table({})
    port = ports.SocketPort(place.unit.cable)
    place.pump, urls[:] = port.pump, [port.url]
    run(hall, service, lambda: link_of(place).carrier)
    place.unit.cable.dtr, place.pump = False, lambda: None
    before = service.logger.wires[port.url]
    run(hall, service, lambda: service.logger.wires[port.url] is not before)
    place.pump = port.pump
    guests = hall.seat_guests(place, 2)
    run(hall, service, lambda: service.logger.event.scalar("SELECT count(*) FROM actions") == 2)
    assert guests.done
    port.close()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the toolkit lists ports by itself")
def test_a_port_with_no_interface_name_is_known_by_its_serial_number(monkeypatch):
    listed = [
        SimpleNamespace(device=device, serial_number=serial_number, interface=interface)
        for device, serial_number, interface in (
            ("data", "C0FFEE000001", "CircuitPython CDC2 control"),
            ("console", "C0FFEE000001", "CircuitPython CDC control"),
            ("nameless", "E660583883265B2F", None),
            ("another firmware", "E660583883265B2F", "Board CDC"),
            ("modem", "LF93127419041021", None),
            ("built in", None, None),
        )
    ]
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: listed)
    assert find_boards() == ["data", "nameless"]


def test_a_port_that_will_not_open_is_a_notice_and_not_an_end(evening):
    hall, urls, service = evening
    urls.append("/dev/ttyNOWHERE")
    run(hall, service, lambda: service.health.notices)
    assert "/dev/ttyNOWHERE" in service.health.notices[0]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has groups for serial ports")
def test_permission_denied_names_the_devices_group_and_the_cure():
    words = explain("/dev/null", serial.SerialException(errno.EACCES, "could not open port"))
    assert "sudo usermod -aG root $USER" in words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("PermissionError(13, 'Access is denied.', None, 5)", "Another program has COM7 open"),
        ("FileNotFoundError(2, 'The system cannot find the file specified.')", "no port COM7"),
    ],
)
def test_the_errors_of_windows_are_explained_too(text, words):
    assert words in explain("COM7", serial.SerialException(f"could not open port 'COM7': {text}"))
