"""Sixteen tables played on phones, against `fritillus log` as a separate process on loopback.

Fifteen are scripts that watch their table's feed and throw about once a second, several times as
fast as guests do. The sixteenth is the real page in Chromium at phone size, timed from inside: from
the click on its main button until the first frame after the verdict is in the page. Each throw is
synced to the event file before it is shown.
"""

import re
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random

import numpy as np
from playwright.sync_api import sync_playwright

from tests.benchmarks.figure import Figure
from tests.support.browser import PHONE
from tests.support.pages import CONTROL, client, first_parts
from tests.support.tools import need

TABLES = 16
TAPS = 150
TIMED_TAP = """() => new Promise((done) => {
  const began = performance.now();
  const shown = () => requestAnimationFrame(() => done(performance.now() - began));
  const watcher = new MutationObserver(() => (watcher.disconnect(), shown()));
  watcher.observe(document.getElementById("story"), { childList: true });
  document.getElementById("main").click();
})"""


def keep_throwing(url, card, stopping, waits_ms):
    rng = Random(card)
    with client(url) as phone, phone.stream("GET", card + "view") as feed:
        lines = feed.iter_lines()
        view = first_parts(phone, card + "view")["view"]
        while not stopping.wait(rng.uniform(0.5, 1.5)):
            began = time.perf_counter()
            fields = {"view": view["id"], "choice": "throw"}
            view = phone.post(card + "choose", data=fields, headers=CONTROL).json()["view"]
            next(line for line in lines if f'"{view["id"]}"' in line)
            waits_ms.append((time.perf_counter() - began) * 1000)


def figures():
    stopping, scripted_ms = threading.Event(), []
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        command = [sys.executable, "-m", "fritillus_host", "log", Path(folder) / "ball.db"]
        options = ["--no-browser", "--http-port=0"]
        process = stack.enter_context(
            subprocess.Popen([*command, *options], stderr=subprocess.PIPE, encoding="utf-8")
        )
        stack.callback(process.kill)
        links = (re.search(r"(http://\S+)/desk\?key=\S+", line) for line in process.stderr)
        link = next(filter(None, links))
        desk = stack.enter_context(client(link[1]))
        desk.get(link[0])
        game = {"table": 0, "game": "augustus", "option-credit": "yes"}
        desk.post("/desk/do/choose-game", data=game, headers=CONTROL).raise_for_status()
        cards = [desk.get(f"/desk/table/{n + 1}/play").headers["location"] for n in range(TABLES)]
        for card in cards:
            desk.post(card + "start", headers=CONTROL).raise_for_status()
        chromium = stack.enter_context(sync_playwright()).chromium
        browser = chromium.launch(executable_path=need("chromium"), args=["--disable-gpu"])
        page = browser.new_page(viewport=PHONE)
        page.goto(link[1] + cards[0])
        page.wait_for_timeout(3000)
        others = [
            threading.Thread(target=keep_throwing, args=(link[1], card, stopping, scripted_ms))
            for card in cards[1:]
        ]
        for thread in others:
            thread.start()
        page_ms = [page.wait_for_timeout(700) or page.evaluate(TIMED_TAP) for _ in range(TAPS)]
        stopping.set()
        for thread in others:
            thread.join()
    yield Figure("Tap to verdict on the page, median", np.median(page_ms), "ms")
    yield Figure("The same, 99th percentile", np.percentile(page_ms, 99), "ms", at_most=100)
    scripted = np.percentile(scripted_ms, 99)
    yield Figure("Choice to view at the other tables, 99th percentile", scripted, "ms", at_most=100)
