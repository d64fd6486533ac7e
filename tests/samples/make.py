"""Writes the samples of this release's formats: `python -m tests.samples.make`.

Run it once when a format's version goes up. It never replaces a sample, since each stands for what
a released version really stored. The evening in them is simulated.
"""

import gzip
import tempfile
from pathlib import Path

from fritillus import catalogue
from fritillus.store import journal
from fritillus.wire import frames
from fritillus_host import guest_lists, seating
from fritillus_host.ball import programme
from fritillus_host.event import migrations, orders
from fritillus_host.flashing import bundle, settings_file
from tests.support.hall import Ball
from tests.support.heats import plan_heats, play_out

HERE = Path(__file__).parent
GREEK = "Θάλεια"


def keep(name, data):
    if not (HERE / name).exists():
        (HERE / name).write_bytes(gzip.compress(data, mtime=0))


def main(folder):
    ball = Ball(folder / "Sample.db")
    seating.import_plan(
        ball.event, guest_lists.read_plan(f"Name,Table\nLivia,1\n{GREEK},1\n".encode(), "a.csv")
    )
    table, heard = ball.table(1, counters=99), []
    (port,) = ball.ports.values()
    read = port.read
    port.read = lambda most: heard.append(read(most)) or heard[-1]
    for number, game in enumerate(catalogue.names(), 2):
        ball.table(number, game=game)
    ball.settle()
    ball.play(44)
    orders.void(
        ball.event, [row["id"] for row in ball.throws() if row["table_number"] == 1][-2], "slip"
    )
    orders.adjust(ball.event, ball.journal(table), 0, 1, 2, "slip")
    ball.settle()
    table.unit.app.recorder.join()
    table.unit.app.recorder.set_away(0, True)
    ball.play(3, table)
    ball.settle()
    keep(f"journal-{journal.VERSION}.bin.gz", table.unit.flash.peek())
    keep(f"wire-{frames.VERSION}.txt.gz", b"".join(heard))
    table.unit.app.recorder.set_away(0, False)
    plan_heats(ball)
    programme.start(ball.event, 1)
    ball.settle()
    play_out(table, Livia=2)
    ball.settle()
    ball.stop_logger()
    keep(f"event-{migrations.latest()}.db.gz", ball.path.read_bytes())


def settings():
    """As `flash` writes them, and then with every other setting changed."""
    values = {"TABLE": 12, "EVENT": "0123456789abcdef", "KEY": "ab" * 16, "GAME": "jactus"}
    values |= {"SEATS": 4, "COUNTERS": 9, "OPTIONS": "ante=3, five_ones=dog", "DICE": "keyed"}
    values |= {"ORDINARY_DICE": "yes", "SOUND": "off", "BRIGHTNESS": 30}
    named = {f"FRITILLUS_{name}": value for name, value in values.items()}
    keep("settings-1.toml.gz", settings_file.update(bundle.contents()[bundle.SETTINGS], named))


with tempfile.TemporaryDirectory() as name:
    main(Path(name))
    settings()
