"""The real commands in processes of their own, and Chromium on their pages."""

import re
import subprocess
import sys
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.tools import need

PATIENCE_MS = 40_000
PHONE = {"width": 390, "height": 844}


@pytest.fixture(scope="module")
def chromium():
    path = need("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


class Laptop(ExitStack):
    def __init__(self, chromium):
        super().__init__()
        self.port, self.faults = 0, []
        self.browser = self.enter_context(chromium.new_context(reduced_motion="reduce"))
        self.browser.set_default_timeout(PATIENCE_MS)
        self.browser.on("weberror", lambda error: self.faults.append(error.error))
        self.browser.on("dialog", self.faults.append)
        self.browser.on(
            "console", lambda line: "Policy" in line.text and self.faults.append(line.text)
        )

    def run(self, *arguments):
        """Gives the organiser's link. Run again, it takes the same port."""
        command = [sys.executable, "-m", "fritillus_host", *map(str, arguments), "--no-browser"]
        command += [f"--http-port={self.port}"]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8")
        self.enter_context(self.process)
        self.callback(self.process.kill)
        for line in self.process.stderr:
            if link := re.search(r"(http://[\d.]+:(\d+))/\w+\?key=\S+", line):
                self.url, self.port = link[1], link[2]
                return link[0]
        raise AssertionError("it printed no link")

    def open(self, address, size=None):
        page = self.browser.new_page()
        page.set_viewport_size(size or {"width": 960, "height": 540})
        page.goto(self.url + address if address.startswith("/") else address)
        return page


@pytest.fixture
def laptop(chromium):
    with Laptop(chromium) as laptop:
        yield laptop
        assert laptop.faults == []


def click(page, name):
    button = page.get_by_role("button", name=name, exact=True).last
    button.wait_for()
    page.wait_for_load_state("domcontentloaded")  # a button shows before its script has run
    button.click()


def tap(phone, name=None):
    """Look at a table's page for as long as it wants, tap a button, and wait for the next view."""
    button = phone.get_by_role("button", name=name, exact=True) if name else phone.locator("#main")
    expect(button).to_be_visible()
    over = phone.locator("#main").text_content() == "Rematch"
    phone.wait_for_timeout(3100 if over else 700)
    before = phone.locator("body").get_attribute("data-view")
    button.click()
    expect(phone.locator("body")).not_to_have_attribute("data-view", before)


def become_table(laptop, number):
    phone = laptop.open(f"/desk/table/{number}/play", PHONE)
    click(phone, "Play on this phone")
    expect(phone.locator("#call")).not_to_be_empty()
    return phone
