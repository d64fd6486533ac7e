"""A guest's phone. What it taps follows from what its page shows, however slow the laptop is."""

import io
import re
import time

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.installed import PATIENCE_S
from tests.walk.screens import click

_GLANCE_MS = 400  # a page turns away a tap on the heels of a new view, and it is then made again


def address_in(code):
    """As a camera reads it."""
    [found] = zxingcpp.read_barcodes(Image.open(io.BytesIO(code.screenshot())))
    return found.text


def addresses_on(cards):
    """By table, for those that have a code."""
    cards.evaluate("document.body.style.zoom = 2")  # a screen is coarser than print
    coded = cards.locator(".card", has=cards.locator("figure")).all()
    return {
        int(one.get_attribute("data-table")): address_in(one.locator("figure")) for one in coded
    }


class Phone:
    def __init__(self, screens, address):
        self.page = screens.open(PHONE)
        self.page.goto(address)

    def sees(self, words):
        expect(self.page.locator("body")).to_contain_text(
            words, use_inner_text=True, ignore_case=True
        )

    def waits_for(self, stage):
        expect(self.page.locator("#warning")).to_have_text(re.compile(f"^{stage}: "))

    def press(self, *buttons):
        for name in buttons:
            click(self.page, name)

    @property
    def turn(self):
        """Whose it is, or nobody's once the game is over."""
        return "".join(self.page.locator("#seats [aria-current=true] span").all_text_contents())

    def purses(self):
        seats = self.page.locator("#seats li").evaluate_all(
            "seats => seats.map(one => [one.firstChild.textContent, one.lastChild.textContent])"
        )
        return {name: int(purse.replace("\N{MINUS SIGN}", "-")) for name, purse in seats}

    def throw(self):
        self._until_the_turn_passes(self._tap, "#main")

    def undo(self):
        self._until_the_turn_passes(self._tap, "#undo")

    def enter(self, faces):
        """Real dice, one by one, and then Score these dice."""
        self._until_the_turn_passes(self._enter_one, faces)

    def _until_the_turn_passes(self, act, how):
        turn, given_up_at = self.turn, time.monotonic() + PATIENCE_S
        while self.turn == turn:
            assert time.monotonic() < given_up_at, self.page.locator("body").inner_text()
            act(how, turn)
            expect(self.page.locator("body")).not_to_contain_class("sending")

    def _tap(self, button, turn):
        self.page.wait_for_timeout(_GLANCE_MS)
        if self.turn == turn:
            self.page.locator(button).click()

    def _enter_one(self, faces, turn):
        asked = re.search(r"die (\d)", self.page.locator("#main").text_content())
        if self.turn != turn:
            return
        key = asked and f"#keys [aria-label='{faces[int(asked[1]) - 1]}']"
        self.page.locator(key or "#main").click()
