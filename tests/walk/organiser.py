"""What the organiser does at every ball, in the words of docs/on-the-night.md."""

import random
import re
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.support.installed import PATIENCE_S, Laptop
from tests.walk.screens import LAPTOP, PROJECTOR, answered, follow, leave_by, press

NAME = "Fête de Saturne"
BALL = f"{NAME}.db"
_PORTS = range(20_000, 30_000)  # below those that the system lends, so it is free after a restart


class Organiser(ExitStack):
    def __init__(self, program, folder, screens):
        super().__init__()
        self.home, self.usb = folder / "Zoë's Documents", folder / "usb"
        self.home.mkdir()
        self.usb.mkdir()
        surroundings = {"PYTHONPATH": Path(__file__).parent / "surroundings", "WALK_USB": self.usb}
        self.laptop = Laptop(program, self.home, surroundings)
        self.screens, self.page = screens, screens.open(LAPTOP)
        self._port = random.choice(_PORTS)

    def look(self, name, page=None):
        self.screens.look(page or self.page, name)

    def press(self, *buttons, within=None):
        press(self.page, *buttons, within=within)

    def follow(self, link):
        follow(self.page, link)

    def sees(self, words):
        expect(self.page.locator("main")).to_contain_text(words)

    def is_led_to(self, step):
        expect(self.page.locator("[aria-current=step]")).to_have_text(step)

    def card_of(self, table):
        return self.page.locator(".unit", has_text=re.compile(rf"^\s*Table {table}\b"))

    def start(self):
        running = self.laptop.running("start", f"--http-port={self._port}")
        self._process, start_page = self.enter_context(running)
        self.page.goto(start_page)

    def resume(self):
        leave_by(self.page, "Resume")

    def quit(self):
        self.press("Quit", "Yes")
        self.sees("Fritillus has stopped")
        assert self._process.wait(PATIENCE_S) == 0
        self.close()

    def lose_power(self):
        self._process.kill()
        self._process.wait()
        self.close()

    def begin(self, *answers):
        self.page.get_by_label("Its name").fill(NAME)
        leave_by(self.page, "Begin")
        for answer in answers:
            self.page.get_by_role("checkbox", name=re.compile(f"^{answer}")).check()
        self.look("three questions")
        leave_by(self.page, "Go on")
        self.look("no guests yet")

    def upload(self, plan):
        with self.page.expect_navigation():
            self.page.get_by_label("Upload the seating plan").set_input_files(plan)

    def use_the_plan(self, guests, tables):
        self.look("preview")
        leave_by(self.page, "Use this plan")
        self.sees(f"{guests} guests at {tables} tables")
        self.look("guests")
        self.follow("Next step")
        self.is_led_to("Plan the programme")
        self.look("checklist")

    def plan_a_short_evening(self, *heats, final):
        """These heats, two semi-finals and a final. At small tables a minute is two laps."""
        self.press("Plan my own")
        for heat, game in enumerate([*heats, "None"], 1):
            self.page.locator(f"[name=game-{heat}]").select_option(label=game)
            self.page.locator(f"[name=minutes-{heat}]").fill("1")
        self.page.locator("[name=game-final]").select_option(label=final)
        self.page.locator("[name=minutes-final]").fill("1")
        self.page.get_by_label("Chairs in the final").fill("2")
        self.page.locator("[name=semi-finals]").select_option("yes")
        self.look("plan my own")
        expect(self.page.get_by_role("button", name="Plan", exact=True)).to_be_in_viewport()
        self.press("Plan")

    def open_paper(self, link):
        with self.page.expect_popup() as opening:
            self.page.get_by_role("link", name=link, exact=True).click()
        self.look(link.lower(), opening.value)
        return opening.value

    def show_the_scoreboard(self, tables):
        """Once so many tables are ready."""
        expect(self.page.locator("h1")).to_have_text(f"{tables} of {tables} ready")
        self.projector = self.screens.open(PROJECTOR)
        scoreboard = self.page.get_by_role("link", name="Scoreboard", exact=True)
        self.projector.goto(urljoin(self.page.url, scoreboard.get_attribute("href")))
        self.look("all ready")
        self.look("before the first heat", self.projector)

    def open_the_ball(self):
        self.is_led_to("Open the ball")
        self.press("Open the ball", "Yes")
        self.sees("The ball opened")

    def waits_until(self, state):
        expect(self.page.locator("#programme h2")).to_have_text(state)

    def slip_of(self, table):
        link = self.page.get_by_role("link", name=f"Table {table}", exact=True)
        return self.page.locator(".slips article", has=link)

    def type_in(self, table, results):
        """By the keyboard. `results` are counters won or lost, and the pot is empty."""
        self._type(self.slip_of(table), results, self.page.locator("#slips"))
        expect(self.slip_of(table).locator(".state")).to_have_text("In")

    def amend(self, table, results, reason):
        self.press("Amend", within=self.slip_of(table))
        dialog = self.page.locator("dialog")
        dialog.get_by_label("Reason").fill(reason)
        self._type(dialog, results, dialog)
        self.look("amending a slip")
        self.press("Amend", within=dialog)
        expect(self.slip_of(table).locator(".state")).to_have_text("Amended")

    def _type(self, slip, results, instructions):
        expect(instructions).to_contain_text("They began with")
        purse = int(re.search(r"They began with (\d+)", instructions.inner_text())[1])
        expect(slip.locator("label bdi")).to_have_text(list(results))
        slip.get_by_role("spinbutton").first.select_text()
        for number in (*(purse + won for won in results.values()), 0):
            self.page.keyboard.type(f"{number}\n")
        answered(self.page)

    def name(self, who, tables=None):
        """Gives those who are called, by table."""
        self.press(f"Name the {who}")
        if who == "finalists":
            self.page.get_by_label("Its table").select_option(tables)
        elif tables:
            self.page.get_by_role("textbox", name="tables").fill(tables)
        self.look(f"naming the {who}")
        self.press("Name them")
        self.waits_until(re.compile("are called|will be at table"))
        self.look(f"the {who}")
        return self.called()

    def called(self):
        step = self.page.locator("#programme").inner_text()
        seated = re.findall(r"(?:^Table|will be at table) (\d+):?\s+(.+)", step, re.I | re.M)
        return {int(table): names.split(", ") for table, names in seated}

    def finish(self):
        self.follow("Tables")
        self.is_led_to("Finish")
        self.look("after the final")
        self.press("Finish now", "Yes")
        self.sees("Every slip is settled")
        self.look("the ball is over")

    def download(self, link):
        with self.page.expect_download() as downloading:
            self.page.get_by_role("link", name=link, exact=True).click()
        downloading.value.save_as(path := self.home / downloading.value.suggested_filename)
        return path
