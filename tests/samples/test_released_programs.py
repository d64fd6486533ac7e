"""Programs written from the manual run. Change one only with a step in CHANGELOG.md."""

import importlib
import io
from fractions import Fraction
from random import Random

import pytest

from fritillus_host.odds.throws import named_throws
from fritillus_host.virtual import scenes
from fritillus_host.virtual.fingers import guests_at
from fritillus_host.virtual.unit import VirtualUnit
from tests.support.pages import ServedBall, first_parts

DOCUMENTED = {
    "fritillus.catalogue": "names load",
    "fritillus.games": "GAIN LOSS WHOLE_POT Dice Game Hand Layout Option PurseGame Refused Verdict "
    "counters_option",
    "fritillus.games._rounds": "RoundGame",
    "fritillus.games._board": "BoardGame",
    "fritillus_host.d4": "read Reading",
    "fritillus_host.odds.throws": "named_throws",
    "fritillus_host.virtual.legible": "screen_text",
    "fritillus_host.virtual.ports": "open_port",
    "fritillus_host.virtual.radio": "Air",
    "fritillus_host.virtual.scenes": "frame render Scene PhotoFeed",
    "fritillus_host.virtual.unit": "VirtualUnit",
}
UNIT = """step run step_to power_on power_off press push hold turn button knob leds screen tone
cable camera app modules drive crashes cut_power_at flash crash hang brownout safe_mode
attach_screen noise garble_radio jam_radio"""


@pytest.mark.parametrize("module", DOCUMENTED)
def test_documented_names_import(module):
    assert set(DOCUMENTED[module].split()) <= set(dir(importlib.import_module(module)))


def test_the_example_of_a_virtual_unit_runs():
    from fritillus_host.virtual.legible import screen_text

    unit = VirtualUnit("xiao", {"FRITILLUS_GAME": "tali"}, seed=1)
    unit.power_on()
    unit.run(3000)
    unit.press()
    unit.run(2000)
    assert "[1] [3] [4] [4]" in screen_text(unit.screen)
    assert len(unit.leds) == 24
    assert set(UNIT.split()) <= set(dir(unit))


class Script:
    """Knows only the address on table 7's card, and the requests below it."""

    def __init__(self, ball):
        self.ball, self.card = ball, ball.evening.table_path(7)
        self.send("start")
        ball.run(8)

    def send(self, control, content=None, **fields):
        answer = self.ball.post(self.ball.guest, self.card + control, content, **fields)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def choose(self, choice):
        self.send("choose", view=self.parts["view"]["id"], choice=choice)
        self.ball.run(2)

    def choose_game(self, **choice):
        self.ball.do("choose-game", table=7, **choice)
        self.ball.run(8)

    @property
    def parts(self):
        return first_parts(self.ball.guest, self.card + "view")


@pytest.fixture
def script(tmp_path):
    ball = ServedBall(tmp_path / "ball.db")
    yield Script(ball)
    ball.close()


def test_a_tap_throws_and_the_feed_shows_the_dice(script):
    script.choose("throw")
    (throw,) = script.ball.throws()
    assert sorted(script.parts["view"]["dice"][1]) == sorted(map(int, throw["faces"].split()))


def test_real_dice_are_entered(script):
    script.choose_game(game="jactus", source="keyed")
    script.choose("dice 1 2 2 5 6")
    assert [(one["faces"], one["source"]) for one in script.ball.throws()] == [
        ("1 2 2 5 6", "keyed")
    ]


def test_a_game_is_stopped_only_when_that_is_confirmed(script):
    for choice in ("throw", "menu", "stop"):
        script.choose(choice)
    assert script.parts["view"]["headline"].upper() == "STOP GAME?"
    script.choose("yes")
    assert " win" in script.parts["view"]["call"]


def test_a_move_from_the_feed_s_list_is_played(script):
    script.choose_game(game="latrunculi")
    before = script.parts
    script.choose(f"move {before['view']['moves'][0]}")
    assert script.parts["board"] != before["board"]
    assert "data-place" in before["board"]


def test_a_photo_is_scored(script):
    script.choose_game(game="jactus", source="photo")
    view = script.parts["view"]
    assert view["choices"][0][0] == "photo"
    file = io.BytesIO()
    scenes.render([1, 2, 4, 6, 6], "d6", 3).save(file, "JPEG", quality=92)
    script.send(f"photo?view={view['id']}", file.getvalue())
    script.ball.run(5)
    assert [(one["faces"], one["source"]) for one in script.ball.throws()] == [
        ("1 2 4 6 6", "photo")
    ]


TWINS = """
from fritillus.games import GAIN, LOSS, WHOLE_POT, Dice, Hand, PurseGame, Verdict, counters_option

_DICE = Dice(2, "d6")


class Twins(PurseGame):
    title = "Twins"
    choices = (counters_option(3),)

    def dice(self) -> Dice | None:
        return None if self.turn is None else _DICE

    def hand(self, faces: list[int]) -> Hand:
        if faces[0] == faces[1]:
            return Hand("Twins", "take the pot", WHOLE_POT, GAIN)
        return Hand("Strangers", "pay 1", -1, LOSS)

    def rules(self) -> list[str]:
        return ["A double takes the pot; anything else pays one.", "The last player left wins."]

    def _throw(self, seat: int, faces: list[int]) -> Verdict:
        verdict = self._settle_with_pot(seat, self.hand(faces))
        self.turn = self._after(seat)
        self._put_out([seat], verdict)
        return verdict


GAME = Twins
"""


def test_the_example_of_a_game_is_scored():
    module = {}
    exec(TWINS, module)
    game = module["GAME"](["Livia", "Marcus"])
    game.apply([1, 2])
    assert str(game.apply([4, 4])) == "Twins: Marcus takes the pot of 1"
    assert game.purses == [2, 4]
    assert named_throws(game)[0].chance == Fraction(1, 6)


@pytest.mark.parametrize("board", ["xiao", "m5stack_cores3_se"])
def test_the_example_of_a_game_is_played_on_a_unit(board):
    unit = VirtualUnit(board, {"FRITILLUS_GAME": "twins"}, seed=1)
    unit.drive.files["lib/fritillus/games/twins.py"] = TWINS.encode()
    unit.power_on()
    guests = guests_at(unit, Random(1), most_throws=3)
    for _ in range(300):
        guests.act()
        unit.step(100)
    assert (unit.app.referee.game.title, guests.throws) == ("Twins", 3)
