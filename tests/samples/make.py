"""Writes the samples of this release: `python -m tests.samples.make`.

Run it once for each release, and when a format's version goes up. It never replaces a sample, since
each stands for what a released version really stored. The evening in them is simulated.
"""

import gzip
import io
import json
import tarfile
import tempfile
from pathlib import Path

from fritillus import __version__, catalogue
from fritillus.board.profiles import CORES3_SE, PICO
from fritillus.store import journal
from fritillus.wire import frames
from fritillus_host import guest_lists, seating
from fritillus_host.event import migrations, orders, slips
from fritillus_host.flashing import drives, install
from tests.support.heats import (
    PAYS,
    last_throw,
    plan_heats,
    play_out,
    rows,
    slip,
    start,
    type_slip,
)
from tests.support.new_board import new_board
from tests.support.pages import ServedBall
from tests.support.probes import game_at, recorder_of

HERE = Path(__file__).parent
GREEK = "Θάλεια"
PLAN = f"Name,Table\nZoë,1\n{GREEK},1\nSeán,2\nTitus,2\nLivia,3\nJosé,3\nAnaïs,7\nMarcus,7\n"
HOUSE = {
    "title": "Fête de Saturne",
    "dice": 4,
    "die": "d4",
    "hands": [
        {"name": "Vénus", "when": {"alike": 1}, "do": "take_pot"},
        {
            "name": "Chiens",
            "when": {"faces": [1, 1]},
            "do": "treat",
            "amount": 1,
            "forfeit": "Ouaf",
        },
        {"name": "Élevé", "when": {"sum": [13, 16]}, "do": "collect", "amount": 1, "again": True},
        {"name": "Rien", "when": {}, "do": "pay", "amount": 1},
    ],
}
UNITS = {1: CORES3_SE, 3: PICO}
UNIT_FILES = ("boot_out.txt", "settings.toml", journal.FILE_NAME)


def keep(name, data):
    if not (HERE / name).exists():
        (HERE / name).write_bytes(gzip.compress(data, mtime=0))


def prepared_unit(ball, table):
    board = UNITS[table]
    drive = new_board(ball.path.with_name(f"unit-{table}"), board, "10.3.0", f"C0FFEE00000{table}")
    identity = install.Identity(table, event=ball.event.id, key=ball.event.key)
    install.flash(drives.inspect(drive), identity)
    ball.plug(place := ball.hall.add_table({}, board=board, drive=drive))
    return place


def play_the_programme(ball, bought, pico, card):
    """Table 2 is on paper and table 7 on a phone. A slip is amended, and a void reopens a heat."""
    ball.do("on-paper", table=2, on=1)
    plan_heats(ball, semi_finals=True, last_word=True)
    start(ball)
    play_out(bought, Zoe=2)
    ball.settle()
    recorder_of(bought).new_game()
    ball.settle()
    orders.void(ball.event, last_throw(ball, 1)["id"], "It fell on the floor")
    ball.settle()
    play_out(bought, Zoe=2)
    play_out(pico, Livia=1)
    while slip(ball, 7).state != slips.IN:
        ball.tap(card)
        ball.run(4)
    ball.settle()
    type_slip(ball, 2, Seán=12, Titus=8)
    type_slip(ball, 2, reason="Misread", Seán=8, Titus=12)
    ball.do("name-finalists", table="1, 3")
    ball.settle()
    for number, tables in ((2, [bought, pico]), (3, [bought])):
        start(ball, number)
        for table in tables:
            play_out(table, **dict(zip(game_at(table).players, PAYS, strict=False)))
        ball.settle()
        ball.do("name-finalists", table=1)
        ball.settle()


def play_for_fun(ball, bought, card):
    ball.post(ball.organiser, "/desk/house/send?table=1", json.dumps(HOUSE))
    ball.settle()
    games = [ball.table(number, game=game) for number, game in enumerate(catalogue.names(), 11)]
    ball.settle()
    ball.play(44, bought, *games)
    ball.tap(card, ball.view(card)["choices"][0][0])
    ball.run(4)
    ball.tap(card)
    ball.run(4)


def main(folder):
    """Each unit ends with three throws that it has not sent."""
    ball, heard = ServedBall(folder / "Sample.db"), []
    seating.import_plan(ball.event, guest_lists.read_plan(PLAN.encode(), "a.csv"))
    units = {table: prepared_unit(ball, table) for table in UNITS}
    port = next(iter(ball.ports.values()))
    port.read = lambda most, read=port.read: heard.append(read(most)) or heard[-1]
    ball.post(ball.guest, (card := ball.evening.table_path(7)) + "start")
    ball.settle()
    play_the_programme(ball, *units.values(), card)
    play_for_fun(ball, units[1], card)
    exports = {kind: rows(ball, kind) for kind in ("throws", "standings", "counters", "heats")}
    for place in units.values():
        place.unit.cable.unplug()
    ball.play(3, *units.values())
    ball.close()
    games = {table: game_at(place).state() for table, place in units.items()}
    keep(f"journal-{journal.VERSION}.bin.gz", units[1].unit.flash.peek())
    keep(f"wire-{frames.VERSION}.txt.gz", b"".join(heard))
    keep(f"event-{migrations.latest()}.db.gz", ball.path.read_bytes())
    for place in units.values():
        place.unit.power_off()
    (folder / "house.json").write_text(json.dumps(HOUSE, ensure_ascii=False), "utf-8")
    (folder / "shown.json").write_text(json.dumps({"card": card, "games": games, **exports}))
    names = [f"unit-{table}/{name}" for table in UNITS for name in UNIT_FILES]
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as archive:
        for name in ("Sample.db", "house.json", "shown.json", *names):
            archive.add(folder / name, name)
    keep(f"release-{__version__}.tar.gz", packed.getvalue())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
