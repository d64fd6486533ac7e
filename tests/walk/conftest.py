"""The organiser's walks. Only `make walk` collects them, as each installs Fritillus its own way."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import installed
from tests.support.tools import need
from tests.walk.screens import Screens


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    return installed.publish(tmp_path_factory.mktemp("repository"))


@pytest.fixture(scope="session")
def from_installer(repository, tmp_path_factory):
    return installed.install_by_the_installer(repository, tmp_path_factory.mktemp("user"))


@pytest.fixture(scope="session")
def from_wheel(repository, tmp_path_factory):
    return installed.install_from_wheel(repository, tmp_path_factory.mktemp("wheel"))


@pytest.fixture(scope="session")
def from_git(repository, tmp_path_factory):
    return installed.install_from_git(repository, tmp_path_factory.mktemp("git"))


@pytest.fixture
def screens(request):
    path = need("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=installed.PATIENCE_S * 1000)
    album = os.environ.get("PICTURES")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        screens = Screens(chromium, album and Path(album) / request.path.stem)
        yield screens
        assert screens.faults == []
