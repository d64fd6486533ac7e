from types import SimpleNamespace

from fritillus.link.carriers import RadioCarrier
from fritillus.link.upload import Upload
from fritillus.wire import frames
from tests.support.crowd import Crowd
from tests.support.probes import link_of, parts_of
from tests.support.synthetic import Clerk


def test_a_slow_photo_does_not_crowd_out_the_heartbeat(ball, monkeypatch):
    place = ball.table(board="pico2")
    ball.settle()
    link, cable = link_of(place), parts_of(place).cable
    write = cable.write
    monkeypatch.setattr(cable, "write", lambda data: write(data[:128]))
    link.tell({"is": "photo"}, bytes(320 * 240))
    for _ in range(200):
        ball.step()
        assert link.carrier == "cable"


def test_only_a_cable_can_ask_for_maintenance(ball):
    ball.bridge()
    places = [ball.table(1), ball.table(2, cable=False)]
    ball.settle()
    asked = []
    for place in places:
        link = link_of(place)
        for kind in ("maintenance", "blink"):
            ball.station(place).caller(ball.hall.steady()).tell({"is": kind})
        ball.logger.step()
        for _ in range(3):
            ball.hall.bridges[0].unit.step()
            place.pump()
            link.step()
        asked.append([request["is"] for request in link.requests])
    assert asked == [["maintenance", "blink"], ["blink"]]


def test_resends_come_singly_and_ever_more_slowly_until_one_is_answered():
    upload = Upload(Clerk(1, slots=400).play(50).recorder.journal)
    call = SimpleNamespace(carrier=RadioCarrier, scatter=lambda ms: ms - 1, send=lambda *_: True)
    upload.acknowledge(0, 0, 9000, steers=True)
    sent_ms = [ms for ms in range(25_000) if upload.step(call, 9000 + ms)]
    assert sent_ms == [0, 1, 2, 750, 2250, 5250, 11_250, 17_250, 23_250]
    upload.acknowledge(3, 3, 34_000, steers=True)
    assert [ms for ms in range(5000) if upload.step(call, 34_000 + ms)] == [0, 1, 2, 4500]


def test_a_frame_is_resent_sooner_when_the_laptop_is_heard_to_want_it_still():
    upload = Upload(Clerk(1, slots=400).play(50).recorder.journal)
    call = SimpleNamespace(carrier=RadioCarrier, scatter=lambda ms: ms - 1, send=lambda *_: True)
    upload.acknowledge(0, 0, 0, steers=True)
    assert [ms for ms in range(6000) if upload.step(call, ms)][-1] == 5250
    upload.acknowledge(0, 0, 6000, steers=True)
    assert [ms for ms in range(6000, 12_000) if upload.step(call, ms)] == [8250]


def test_forty_tables_that_catch_up_at_once_send_next_to_nothing_twice(tmp_path):
    crowd = Crowd(tmp_path / "ball.db", tables=40, throws=40)
    crowd.relay.unit.hardware.espnow._room = 32_768  # a small buffer, which is soon full
    recording = crowd.air.record()
    _, busy_s = crowd.catch_up()
    crowd.stop_logger()
    sent = sum(packet.data[1] == frames.SLOTS for packet in recording)
    assert sent < 1.05 * sum(-(-journal.head // 3) for journal in crowd.journals)
    assert crowd.relay.unit.hardware.espnow.read_failure == 0
    assert busy_s < 2 * crowd.needed_s
