import pytest
from hypothesis import settings

from tests.support.hall import Ball

# Speed belongs to the benchmarks: a busy machine must not fail a test.
settings.register_profile("fritillus", deadline=None)
settings.load_profile("fritillus")

# These run a whole ball, a browser, the commands or the photo readers.
SLOW_FIXTURES = {"ball", "chromium"}
SLOW_FOLDERS = {"ball", "commands", "d4", "event", "flashing", "hall", "logger", "photos", "pips"}
SLOW_FOLDERS |= {"preparing", "results", "samples", "soak"}


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name in SLOW_FOLDERS or SLOW_FIXTURES & set(item.fixturenames):
            item.add_marker("slow")


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test writes to the Documents folder of whoever runs it."""
    monkeypatch.setenv("FRITILLUS_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture(autouse=True)
def no_compiler(monkeypatch):
    """Nor does any run a program from their PATH or Downloads."""
    monkeypatch.setenv("FRITILLUS_MPY_CROSS", "none")


@pytest.fixture
def ball(tmp_path):
    ball = Ball(tmp_path / "ball.db")
    yield ball
    ball.stop_logger()
