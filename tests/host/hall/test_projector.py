"""The projector in Chromium, through a whole programme with long names: no text is cut or broken.

The page is the real one, and is handed the real scoreboard's parts in place of its feed.
FRITILLUS_SHOTS names a folder for a picture of each screen.
"""

import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from fritillus_host import guest_lists, seating
from fritillus_host.ball import typing_in
from fritillus_host.hall.scoreboard import Scoreboard
from fritillus_host.results.contest import contest
from tests.support.browser import chromium  # noqa: F401
from tests.support.dictated import VENUS
from tests.support.heats import first_heat, plan_heats, play_out, start, turns
from tests.support.probes import recorder_of

SIZES = [(1024, 768), (1280, 720), (1920, 1080), (3840, 2160)]
GIVEN = "Emily Mohammed Tom Priya Benjamin Charlotte Oluwaseun Maximilian Anne-Marie Θεοδώρα"
GIVEN += " Bartholomew Wilhelmina"
FAMILY = "Fitzgerald Worthington Adebayo-Williams Ramachandran Papadopoulos Montgomery"
FAMILY += " Featherstonehaugh-Cholmondeley"
LONGEST_FAMILY = " ".join(f"Featherstonehaugh-Cholmondele{last}" for last in "yabdhnu")
NO_FEED = """window.EventSource = class extends EventTarget {
  constructor() { super(); window.feed = this; }
  close() {}
}"""
SEND = (
    "([kind, parts]) => feed.dispatchEvent(new MessageEvent(kind, {data: JSON.stringify(parts)}))"
)
FAULTS = """() => {
  for (const one of document.getAnimations()) one.finish();
  const faults = [], words = [], range = document.createRange();
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode, parent = text.parentElement;
    if (!parent.checkVisibility() || parent.closest("svg, #lost")) continue;
    const size = parseFloat(getComputedStyle(parent).fontSize);
    for (const {0: word, index} of text.data.matchAll(/\\S+/g)) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const {left, right, top, bottom} = range.getBoundingClientRect();
      const ink = {word, left: left + 1, right: right - 1};
      Object.assign(ink, {top: top + size / 4, bottom: bottom - size / 4});
      if (bottom - top > 1.8 * size) faults.push(`broken: ${word}`);
      if (size < innerWidth / 160) faults.push(`tiny: ${word}`);
      for (let around = parent; around; around = around.parentElement) {
        const box = around.getBoundingClientRect();
        const clips = getComputedStyle(around).overflow !== "visible";
        const holds = clips || around.matches(".tile, li");
        const out = ink.left < box.left || ink.right > box.right || ink.top < box.top;
        if (holds && (out || ink.bottom > box.bottom)) faults.push(`cut: ${word}`);
      }
      for (const other of words) {
        const beside = ink.left >= other.right || other.left >= ink.right;
        if (!beside && ink.top < other.bottom && other.top < ink.bottom) {
          faults.push(`${word} over ${other.word}`);
        }
      }
      words.push(ink);
    }
  }
  return faults;
}"""


class Projector:
    def __init__(self, ball, browser, path="/"):
        self.ball, self.parts, self.faults = ball, {}, {}
        self.page = page = browser.new_page()
        page.add_init_script(NO_FEED)
        page.route("**/*", self.serve)
        page.on("pageerror", lambda error: self.faults.update(script=str(error)))
        page.goto("http://localhost" + path)

    def serve(self, route):
        answer = self.ball.answered(self.ball.guest.get, urlsplit(route.request.url).path)
        route.fulfill(status=answer.status_code, headers=dict(answer.headers), body=answer.content)

    def catch_up(self):
        self.ball.settle()
        self.ball.run(2)
        with self.ball.evening.open() as event:
            parts = Scoreboard(event).parts(
                self.ball.service.health, ["http://192.168.100.100:8765"]
            )
        changes = {name: part for name, part in parts.items() if self.parts.get(name) != part}
        changes |= dict.fromkeys(self.parts.keys() - parts.keys())
        self.page.evaluate(SEND, ["change" if self.parts else "whole", changes])
        self.parts = parts

    def look(self, screen, sizes=SIZES):
        self.catch_up()
        for width, height in sizes:
            self.page.set_viewport_size({"width": width, "height": height})
            self.page.evaluate(
                "document.fonts.ready.then(() => new Promise(requestAnimationFrame))"
            )
            if faults := self.page.evaluate(FAULTS):
                self.faults[screen, width] = faults[:4]
            if (folder := os.environ.get("FRITILLUS_SHOTS")) and width < 2000:
                self.page.screenshot(path=f"{folder}/{screen}-{width}.png")


def type_the_rest(ball, stage, tied=1):
    so_far = contest(ball.event)
    for slip in so_far.unsettled:
        guests = enumerate(typing_in.guests_on(ball.event, so_far, slip))
        ends = {f"guest-{one.id}": 25 if at < tied else 10 - at for at, one in guests}
        ball.do("type-slip", stage=stage, table=slip.key.table, **ends)


@pytest.mark.parametrize("families", [FAMILY, LONGEST_FAMILY], ids=["mixed", "longest"])
@pytest.mark.parametrize("chairs", [6, 12])
def test_no_name_is_cut_or_broken_on_any_screen(ball, chromium, chairs, families):  # noqa: F811
    """Lots decide who goes through, so only the longest names are sure to reach every screen."""
    names = [f"{given} {family}" for family in families.split() for given in GIVEN.split()]
    rows = [f"{names[at * 13 % len(names)]},{at % 14 + 1}" for at in range(len(names))]
    seating.import_plan(
        ball.event, guest_lists.read_plan("\n".join(["Name,Table", *rows]).encode())
    )
    table = ball.table(1)
    ball.run(2)
    ball.do("on-paper", table=0, on=1)
    if chairs == 12:
        ball.do("name-society", name="The Worshipful University Society of Classical Archaeology")
        ball.do("announce", words="WOULD THE OWNER OF A WHITE CHARIOT PLEASE MOVE IT AT ONCE")
    plan_heats(ball, chairs=chairs, semi_finals=True)
    projector = Projector(ball, chromium)
    page = projector.page
    start(ball)
    projector.catch_up()
    recorder_of(table).throw(VENUS, "keyed")
    projector.catch_up()
    recorder_of(table).throw([1, 2, 4, 4], "keyed")
    projector.look(f"{chairs}-heat")
    play_out(table)
    ball.settle()
    type_the_rest(ball, 1, tied=chairs // 4)
    projector.look(f"{chairs}-winners")
    ball.do("name-finalists", table=" ".join(map(str, range(2, chairs + 2))))
    projector.look(f"{chairs}-semi-finalists")
    start(ball, 2)
    type_the_rest(ball, -1)
    projector.look(f"{chairs}-semi-finals")
    ball.do("name-finalists", table=1)
    projector.look(f"{chairs}-finalists")
    start(ball, 3)
    turns(table, 2 * chairs - 2)
    recorder_of(table).throw([1, 2, 4, 4], "keyed")
    projector.look(f"{chairs}-final")
    assert page.locator("#final li").count() == chairs
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    recorder_of(table).throw(VENUS, "keyed")
    projector.catch_up()
    expect(page.locator("#final")).to_contain_text("The last throw")
    expect(page.locator("#podium")).to_be_hidden()
    assert page.evaluate(FAULTS) == []
    page.clock.run_for(8000)
    page.clock.resume()
    expect(page.locator("#podium")).to_be_visible()
    projector.look(f"{chairs}-podium")
    assert page.evaluate("[...document.fonts].every((font) => font.status === 'loaded')")
    page.close()
    assert projector.faults == {}


def test_an_open_standings_page_keeps_up_and_keeps_its_search(ball, tables, chromium):  # noqa: F811
    first_heat(ball, tables)
    phone = Projector(ball, chromium, "/standings")
    phone.page.fill("#search", "bo")
    ball.do("name-finalists", table=1)
    phone.catch_up()
    rows = phone.page.locator("#places li:visible")
    expect(rows.first).to_contain_text("Table II · in the final: go to table I")
    expect(rows.filter(has_text="Ed")).to_have_count(0)
    phone.page.close()
