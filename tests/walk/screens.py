"""The screens at a ball, each in a browser of its own, and how anybody uses one."""

from itertools import count

from playwright.sync_api import expect

from tests.support.installed import PATIENCE_S

LAPTOP, PROJECTOR = {"width": 1280, "height": 800}, {"width": 1280, "height": 720}
_WAITING = 503  # what a page is told until its ball is resumed


class Screens:
    def __init__(self, chromium, album):
        """With a folder as `album`, a picture is kept of each screen that is looked at."""
        self.faults = []
        self._chromium, self._album, self._numbers = chromium, album, count(1)

    def open(self, size):
        browser = self._chromium.new_context(reduced_motion="reduce", viewport=size)
        browser.set_default_timeout(PATIENCE_S * 1000)
        browser.on("weberror", lambda error: self.faults.append(error.error))
        browser.on("response", self._note)
        return browser.new_page()

    def look(self, page, name):
        """Nobody should have to scroll sideways."""
        page.wait_for_load_state()
        if self._album:
            path = self._album / f"{next(self._numbers):02} {name}.png"
            page.screenshot(path=path, full_page=not page.locator("dialog[open]").count())
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name

    def _note(self, answer):
        if answer.status >= 500 and answer.status != _WAITING:
            self.faults.append(answer.url)


def click(page, name, within=None):
    button = (within or page).get_by_role("button", name=name, exact=True).last
    button.wait_for()
    page.wait_for_load_state("domcontentloaded")  # a button shows before its script has run
    button.click()


def answered(page):
    """The laptop has answered all that was sent, and has refused none of it."""
    expect(page.locator("[aria-busy]")).to_have_count(0)
    assert page.locator(".problem:visible").all_inner_texts() == []


def press(page, *names, within=None):
    for name in names:
        click(page, name, within)
        answered(page)


def leave_by(page, name):
    """A button that leads to another page."""
    with page.expect_navigation():
        click(page, name)


def follow(page, link, within=None):
    with page.expect_navigation():
        (within or page).get_by_role("link", name=link, exact=True).first.click()
