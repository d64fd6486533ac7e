"""Each command and each page, at 160 tables and at 16.

Six guests to a table play three heats, semi-finals and a final of 17 laps each, over three times
the usual length: 54,000 throws at 160 tables, and 6,000 at 16. Times are processor times, the best
of three. A command is a process of its own, and `log` is timed until it prints the desk's address.
A page is opened over loopback for the first time since the ball was resumed, with its code already
loaded, and its time includes the asking. The scoreboard is drawn again as its feed does it, after
each of 200 throws and ten slips in the third heat. `demo` is run once, and has no target, since it
also runs every table's firmware. The commands that are left out do not read a ball's play.
"""

import gc
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack, closing, nullcontext
from functools import partial
from pathlib import Path
from random import Random
from unittest.mock import patch

import psutil

from fritillus_host import seating
from fritillus_host.ball.lobby import Lobby
from fritillus_host.event import Event, actions, guests, journals
from fritillus_host.hall.scoreboard import Scoreboard
from fritillus_host.logger.health import HallHealth, UnitHealth
from fritillus_host.rehearsal.scenario import roman_guests
from tests.benchmarks import whole_ball
from tests.benchmarks.figure import Figure, cpu_seconds
from tests.benchmarks.tables import amount
from tests.support.installed import Laptop
from tests.support.new_board import new_board
from tests.support.pages import ServedBall, first_parts

LAST_COLUMN = "At 16 tables"
MOST_MS = {"command": 5000, "paper": 5000, "page": 500, "redraw": 20}
COMMANDS = (
    "export BALL -o throws.xlsx",
    "export BALL -o throws.csv",
    "export BALL -o throws.jsonl",
    "export BALL --counters -o counters.xlsx",
    "export BALL --standings -o standings.xlsx",
    "export BALL --heats -o heats.xlsx",
    "report BALL",
    "certificates BALL",
    "cards BALL",
    "verify BALL",
    "guests list BALL",
    "guests import BALL plan.csv",
    "channel BALL",
    "flash --event BALL --table 1 --drive CIRCUITPY",
)
PAPERS = ("throws.xlsx", "counters.xlsx", "standings.xlsx", "heats.xlsx")
PAPERS += ("report", "certificates", "cards")
PAGES = ("/", "/standings", "/desk", "/desk/table/1", "/desk/guests", "/desk/programme")
PAGES += ("/desk/programme?stage=1", "/desk/house", "/desk/papers", "/desk/phones", "/desk/society")
PAGES += ("/desk/questions", "/start", "/start/balls/ball.db/units")
QUESTIONS = ("announcement", "channel", "code?table=1", "final", "game?table=1")
QUESTIONS += ("names", "programme", "slip?stage=1&table=1", "unit?journal=1")


def redraws(event, clerks):
    """A guest has moved in mid-heat. A slip changes the points, so it is timed apart."""
    for clerk in clerks:
        whole_ball.store(event, clerk.play(30))
    seating.move(event, guests.at_table(event, 1)[0].id, 2)
    for clerk in clerks[:2]:
        whole_ball.obey(event, clerk)
    units = [
        UnitHealth(one.table_number, one.id, carrier="radio") for one in journals.journals(event)
    ]
    with Event.open(event.path) as watching:
        draw, rng = partial(Scoreboard(watching).parts, HallHealth(units), []), Random(1)
        draw()

        def after(clerk, whole_heat=False):
            clerk.throw()
            while whole_heat and clerk.recorder.referee.in_heat:
                clerk.throw()
            whole_ball.store(event, clerk)
            return cpu_seconds(draw, 1)

        throws = sorted(after(rng.choice(clerks)) for _ in range(200))
        slips = [after(clerk, whole_heat=True) for clerk in clerks[2:12]]
    yield "redraw", "The scoreboard after a throw, median", statistics.median(throws)
    yield "redraw", "The same, 99th percentile", throws[-2]
    yield "page", "The scoreboard after a slip, median", statistics.median(slips)


def play(path, tables):
    with Event.open(path, create=True) as event:
        clerks = whole_ball.seat_and_plan(event, tables)
        for number in range(1, whole_ball.STAGES + 1):
            whole_ball.start_stage(event, clerks, number)
            if number == whole_ball.HEATS:
                gc.freeze()  # the tables' objects are no part of the scoreboard's load
                yield from redraws(event, clerks)
            whole_ball.play_out(event, clerks)


def command_seconds(line, path):
    words = [sys.executable, "-m", "fritillus_host", *line.replace("BALL", path.name).split()]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(words, cwd=path.parent, capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert done.returncode == 0, done.stderr
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def log_seconds(path):
    laptop = Laptop([Path(sys.executable).with_name("fritillus")], path.parent)
    with laptop.running("log", path, "--no-browser", "--http-port=0") as (process, _):
        return sum(psutil.Process(process.pid).cpu_times()[:2])


def pages(path):
    with closing(ServedBall(path)) as ball:
        ball.site.lobby = Lobby(nullcontext)
        ball.organiser.get("/start", params={"key": ball.site.start_token})
        last_throw, guest = actions.newest(ball.event), seating.guests(ball.event)[0].id
        card = ball.evening.table_path(1)

        def resume():
            ball.start_logger()
            ball.run(2)
            ball.service.guard.wait_for_snapshots()

        def get(address):
            return lambda: ball.organiser.get(address).raise_for_status()

        def feed():
            first_parts(ball.guest, "/live")

        def preview():
            plan = path.with_name("plan.csv").read_bytes()
            sent = ball.post(ball.organiser, "/desk/plan/upload?name=plan.csv", content=plan)
            get(sent.json()["go"])()

        questions = [
            *QUESTIONS,
            f"void?action={last_throw}",
            f"guest?guest={guest}",
            f"merge?guest={guest}",
        ]
        jobs = {("page", f"`{address}`"): get(address) for address in PAGES}
        jobs["page", "A table's page"] = get(card)
        jobs["page", "Uploading the seating plan, and its preview"] = preview
        jobs |= {("question", one): get(f"/desk/ask/{one}") for one in questions}
        jobs |= {("paper", f"`/desk/papers/{one}`"): get(f"/desk/papers/{one}") for one in PAPERS}
        jobs = {("page", "The scoreboard's first parts, `/live`"): feed} | jobs
        times = defaultdict(list)
        for _ in range(3):
            for key, job in {
                ("command", "Resuming the ball, with its backup"): resume,
                **jobs,
            }.items():
                times[key].append(cpu_seconds(job, 1))
    yield from (
        (kind, name, min(runs)) for (kind, name), runs in times.items() if kind != "question"
    )
    asked = [min(runs) for (kind, _), runs in times.items() if kind == "question"]
    yield "page", f"The slowest of {len(asked)} questions at the desk", max(asked)


def timings(tables):
    with ExitStack() as stack:
        path = Path(stack.enter_context(tempfile.TemporaryDirectory()), "ball.db")
        stack.enter_context(patch.dict(os.environ, FRITILLUS_HOME=str(path.parent)))
        yield from play(path, tables)
        path.with_name("plan.csv").write_text(roman_guests(range(1, tables + 1)), "utf-8")
        yield from pages(path)
        new_board(path.with_name("CIRCUITPY"))
        yield "command", "`fritillus log`", min(log_seconds(path) for _ in range(3))
        for line in COMMANDS:
            name = f"`fritillus {line.replace('BALL', path.name)}`"
            yield "command", name, min(command_seconds(line, path) for _ in range(3))
        demo = f"demo --tables {tables} --throws 10 --no-browser --http-port 0"
        yield "rehearsal", "`fritillus demo --throws 10`", command_seconds(demo, path)


def figures():
    for (_, _, small), (kind, name, large) in zip(list(timings(16)), timings(160), strict=True):
        at_16 = amount(1000 * small, "ms")
        yield Figure(name, 1000 * large, "ms", at_most=MOST_MS.get(kind), baseline=at_16)
