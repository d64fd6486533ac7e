"""What the organiser does at every ball, in the words of the manual and the pages."""

import csv
import json
import re
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.new_board import new_board

NAME = "Fête de Saturne"
BALL = f"{NAME}.db"


def press(page, *buttons):
    for name in buttons:
        page.get_by_role("button", name=name, exact=True).last.click()


def follow(page, link):
    with page.expect_navigation():
        page.get_by_role("link", name=link, exact=True).first.click()


def answer(page, button):
    page.locator("dialog").get_by_role("button", name=button, exact=True).click()
    expect(page.locator("dialog")).to_be_hidden()


def follow_more(page, link):
    page.locator("nav summary").click()
    follow(page, link)


def open_table(page, number):
    follow(page, "Guests")
    follow(page, f"Table {number}")


def begin_the_ball(page, plan, *tables_have):
    """As far as the plan's preview."""
    page.get_by_label("Its name").fill(NAME)
    with page.expect_navigation():
        press(page, "Begin")
    for kind in tables_have:
        page.locator(f"[name={kind}]").check()
    with page.expect_navigation():
        press(page, "Go on")
    with page.expect_navigation():
        page.get_by_label("Upload the seating plan").set_input_files(plan)


def use_the_plan(page):
    with page.expect_navigation():
        press(page, "Use this plan")


def prepare(laptop, board, *role):
    """Gives its drive. By command, since the page finds only drives that are really mounted."""
    number = len(list(laptop.home.glob("CIRCUITPY*")))
    drive = new_board(laptop.home / f"CIRCUITPY {number}", board, "10.3.0", f"{number:012}")
    laptop.run("flash", "--drive", drive, "--event", BALL, *role)
    return drive


@contextmanager
def logging(laptop, room, page):
    """By command, since only a real board's port is found without being named.

    Run again, it has the address at which it left the page.
    """
    ports = [f"--port={port}" for port in room.ports]
    http_port = f"--http-port={urlsplit(page.url).port or 0}"
    with laptop.running("log", BALL, *ports, http_port) as (process, desk):
        page.goto(desk)
        yield process


def wait_until_ready(page, tables):
    expect(page.locator("h1")).to_have_text(f"{tables} of {tables} ready")


def open_the_ball(page):
    press(page, "Open the ball", "Yes")
    expect(page.locator("#summary")).to_contain_text("The ball opened")


def finish(page):
    follow(page, "Tables")
    press(page, "Finish in 10 minutes", "Yes", "Finish now", "Yes")
    expect(page.locator("#summary")).to_contain_text(re.compile("Every (table has|slip is)"))


def download(page, link, home):
    with page.expect_download() as downloading:
        page.get_by_role("link", name=link, exact=True).click()
    downloading.value.save_as(path := home / downloading.value.suggested_filename)
    return path


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def exported(laptop, *kind):
    lines = laptop.run("export", BALL, "--format", "jsonl", *kind)[0].splitlines()
    return [json.loads(line) for line in lines]
