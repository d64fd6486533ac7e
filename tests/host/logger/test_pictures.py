import io
import threading
from types import SimpleNamespace

import numpy
import pytest
from PIL import Image

from fritillus_host import d4
from fritillus_host.logger import pictures
from fritillus_host.messages.errors import Problem
from fritillus_host.virtual import scenes


@pytest.mark.parametrize("cable", [True, False])
def test_a_photographed_throw_is_logged_and_by_cable_so_is_its_photo(ball, cable):
    ball.bridge()
    table = ball.table(cable=cable, game="jactus", dice="photo")
    tray = numpy.frombuffer(scenes.frame([2, 2, 2, 5, 6]), numpy.uint8).reshape(240, 320)
    table.unit.camera = lambda: tray
    ball.settle()
    ball.play(1)
    ball.run(40)
    (row,) = ball.throws()
    assert (row["faces"], row["source"]) == ("2 2 2 5 6", "photo")
    photos = ball.event.db.execute("SELECT seq, jpeg FROM photos").fetchall()
    kept = [(seq, Image.open(io.BytesIO(jpeg)).mode) for seq, jpeg in photos]
    assert kept == ([(row["seq"], "L")] if cable else [])


@pytest.mark.parametrize("size", [(2, 2), (-1, -6), (0, 0), ("3", 2), (None, None)])
def test_pixels_that_do_not_fill_their_frame_are_no_picture(size):
    assert pictures.image_of(dict(zip(("width", "height"), size, strict=True)), bytes(6)) is None


def answer_to_a_photo():
    answers, answered = [], threading.Event()
    pictures.D4Reader().read(
        "unit",
        {"id": "7", "count": 4},
        Image.new("L", (8, 8)),
        lambda answer: (answers.append(answer), answered.set()),
    )
    assert answered.wait(60)
    return answers[0]


@pytest.mark.parametrize("faces", [[1, 2, 3, 4], None])
def test_a_reader_that_is_not_sure_only_suggests(monkeypatch, faces):
    reading = SimpleNamespace(faces=faces, reason="", seen=[1, 2, 3, 4])
    monkeypatch.setattr(d4, "read", lambda image, count: reading)
    answer = answer_to_a_photo()
    assert (answer["id"], answer["faces"], answer["seen"]) == ("7", faces, [1, 2, 3, 4])


def test_a_laptop_that_cannot_read_d4_says_so(monkeypatch):
    def read(image, count):
        raise Problem("It lacks ONNX Runtime.")

    monkeypatch.setattr(d4, "read", read)
    assert answer_to_a_photo()["reason"] == "Laptop can't read D4"
