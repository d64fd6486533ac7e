"""`python -m tests.support.screens` takes the manual's pictures of screens from virtual units."""

from pathlib import Path

import numpy as np
from PIL import Image

from fritillus_host.rules.spellings import spelt
from tests.support import table
from tests.support.colour import seated
from tests.support.probes import recorder_of

FOLDER = Path(__file__).parents[2] / "docs/images"
GUESTS = {"Livia": "Livia", "Zoe": "Zoë", "Lukasz": "Łukasz"}
GAP = 8


def colour_screens():
    party = seated(list(GUESTS))
    recorder_of(party).change({"spelt": spelt(GUESTS.items())})
    for faces in ((1, 1, 4, 4), (1, 1, 2, 4), (2, 3, 4, 3)):
        party.throw(*faces)
    yield party.unit.picture
    party.throw(2, 2, 2, 3)
    party.throw(1, 2, 3, 4)
    yield party.unit.picture
    party.menu()
    menu = party.unit.picture
    party = seated(game="jactus", dice="keyed")
    party.choose("[medium d6 3]", "[medium d6 5]", "[medium d6 3]")
    yield party.unit.picture
    yield menu
    for game, throws in (("tali", 4), ("latrunculi", 9), ("tabula", 9), ("snakes-and-ladders", 9)):
        party = seated(("Livia", "Marcus"), game=game)
        party.play(throws)
        party.wait(0 if game == "tali" else 5800)
        if party.view.moves:
            party.tap(100, 100)
        yield party.unit.picture


def oled(party):
    pages = np.frombuffer(party.unit.screen, np.uint8).reshape(8, 1, 128)
    dots = np.unpackbits(pages, axis=1, bitorder="little").reshape(64, 128)
    return Image.fromarray(255 * np.pad(dots, 2).repeat(3, 0).repeat(3, 1))


def oled_screens():
    party = table.seated(("Livia", "Marcus", "Julia", "Titus", "Cornelia", "Quintus"))
    yield oled(party)
    party.throw(1, 2, 4, 4)
    yield oled(party)
    party.until("Cornelia")
    yield oled(party)
    party.throw(1, 2, 3, 4)
    yield oled(party)
    party.menu()
    yield oled(party)
    party = table.seated(game="jactus", dice="keyed")
    party.key(1, 2)
    yield oled(party)
    party = table.seated(game="jactus")
    party.throw(2, 2, 2, 2, 6)
    yield oled(party)
    party = table.seated(("Livia", "Marcus"), game="tabula")
    party.throw(2, 5, 6)
    yield oled(party)


def save(screens, name):
    width, height = (side + GAP for side in screens[0].size)
    sheet = Image.new("RGB", (4 * width - GAP, 2 * height - GAP), "white")
    for at, screen in enumerate(screens):
        sheet.paste(screen, (at % 4 * width, at // 4 * height))
    sheet.quantize(128, dither=Image.Dither.NONE).save(FOLDER / name, optimize=True)


if __name__ == "__main__":
    save(list(colour_screens()), "colour-screens.png")
    save(list(oled_screens()), "table-screens.png")
