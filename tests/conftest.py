import pytest
from hypothesis import settings

from tests.support.hall import Ball

# Speed belongs to the benchmarks: a busy machine must not fail a test.
settings.register_profile("fritillus", deadline=None)
settings.load_profile("fritillus")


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
