"""`python -m tests.support.colour_screens` takes the manual's picture from a virtual unit."""

from pathlib import Path

from PIL import Image

from fritillus_host.rules.spellings import spelt
from tests.support.colour import seated

PATH = Path(__file__).parents[2] / "docs/images/colour-screens.png"
GUESTS = {"Livia": "Livia", "Zoe": "Zoë", "Lukasz": "Łukasz"}
GAP = 8


def screens():
    party = seated(list(GUESTS))
    party.unit.app.recorder.change({"spelt": spelt(GUESTS.items())})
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


if __name__ == "__main__":
    sheet = Image.new("RGB", (4 * (320 + GAP) - GAP, 2 * 240 + GAP), "white")
    for at, screen in enumerate(screens()):
        sheet.paste(screen, (at % 4 * (320 + GAP), at // 4 * (240 + GAP)))
    sheet.quantize(128, dither=Image.Dither.NONE).save(PATH, optimize=True)
