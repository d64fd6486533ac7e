"""A bought unit in play, as guests touch it, see it and hear it."""

import pytest

from fritillus import catalogue
from fritillus.board.profiles import CORES3
from fritillus.colour.canvas import LARGE, Canvas
from fritillus.games import Dice
from tests.support import table
from tests.support.colour import MENU, MIDDLE, glyphs, seated, switched_on
from tests.support.probes import link_of, recorder_of, referee_at

MILLIMETRES_A_PIXEL = 50.8 / 400  # two inches across the diagonal


def beads_lit(party):
    screen = party.unit.hardware.picture
    return sum(screen[y, x].max() > 100 for words, _, x, y in party.phrases if words == "[bead]")


def test_a_tap_throws_and_shows_the_dice_the_verdict_the_pot_and_who_is_next():
    party = seated()
    party.throw(1, 1, 2, 3)
    assert party.sees("Livia pays 2")
    assert [line for line in party.lines if "d4" in line] == [
        f"[{'large' if n == 1 else 'small'} d4 {n}]" for n in (1, 1, 2, 3)
    ]
    assert {"Table 1: Augustus", "2", "POT", "Marcus"} <= set(party.lines)
    assert beads_lit(party) == 2
    assert [font for words, font, *_ in party.phrases if words == party.view.headline.upper()] == [
        LARGE
    ]


def test_large_capitals_are_4_mm_high():
    heights = {
        name: len(pixels) // width
        for (width, pixels), (font, name, *_) in glyphs().items()
        if font == LARGE and width
    }
    assert min(heights[letter] for letter in "EHILMNT") * MILLIMETRES_A_PIXEL >= 4


@pytest.mark.parametrize("game", catalogue.names())
def test_every_game_plays_by_touch_with_its_verdicts_in_large_capitals(game):
    party = seated(("Livia", "Marcus"), game=game)
    canvas: Canvas = party.unit.app.panel.face.canvas
    for _ in range(3):
        party.play(2)
        lines = canvas.wrap(LARGE, party.last.verdict.name, 320)
        assert len(lines) <= 2
        assert all(canvas.fits(LARGE, line, 320) for line in lines)


@pytest.mark.parametrize("place", [(0, 0), (319, 239), (5, 230), (280, 150), (150, 10)])
def test_the_whole_screen_is_the_button(place):
    party = seated()
    party.tap(*place)
    assert party.actions == 1


def test_the_screen_lights_in_the_pass_that_feels_the_finger():
    party = seated()
    before = party.unit.picture
    party.unit.touch(MIDDLE)
    party.unit.step(10)
    assert party.unit.picture != before
    assert party.actions == 0


def test_nothing_but_the_verdict_and_the_dice_is_done_while_guests_wait_for_them():
    party = seated()
    party.load(1, 1, 2, 3)
    party.unit.touch(MIDDLE)
    party.step()
    face, chip = party.unit.app.panel.face, party.unit.hardware.chips.touch
    chip.failing_reads = 1
    for _ in range(30):
        party.step()
        if face.shown_seq == referee_at(party).seq and party.actions:
            break
    assert party.sees("Livia pays")
    assert sum("d4" in line for line in party.lines) == 4
    assert "Marcus" not in party.lines
    assert chip.failing_reads == 1


@pytest.mark.parametrize("lag_ms", range(0, 14, 2))
def test_a_finger_and_the_plug_in_button_at_once_throw_once(lag_ms):
    party = seated()
    party.unit.button(True)
    party.unit.step(lag_ms)
    party.tap(*MIDDLE)
    party.unit.button(False)
    party.wait(1500)
    assert party.actions == 1
    assert party.sees("Marcus")


def test_real_dice_take_one_tap_each_however_quick():
    party = seated(game="jactus", dice="keyed")
    for place in [party.place_of(f"[medium d6 {face}]") for face in (3, 3, 6, 1, 5)]:
        party.unit.tap(*place, ms=60)
        party.wait(80)
    party.wait(1000)
    assert (sorted(party.last.action), party.last.source) == ([1, 3, 3, 5, 6], "keyed")


def test_a_wrong_die_is_rubbed_out_and_a_wrong_throw_undone():
    party = seated(dice="keyed")
    party.choose("[medium d4 4]", "[medium d4 4]", "[erase]")
    party.choose("[medium d4 1]", "[medium d4 2]", "[medium d4 3]")
    assert party.sees("Venus")
    party.tap(*MENU)
    party.choose("Undo")
    assert party.actions == 0


def test_a_move_is_a_piece_a_place_and_the_key_and_a_near_miss_will_do():
    party = seated(("Livia", "Marcus"), game="latrunculi")
    page, move = party.unit.app.panel.face.page, party.view.moves[9]
    for place in move.split("-"):
        x, y, _, _ = page.box(place)
        party.tap(x + 6, y + 6)
    assert party.actions == 0
    party.choose(f"Play {move}")
    assert party.last.action == move


@pytest.mark.parametrize("game", ["augustus", "snakes-and-ladders", "calculi"])
def test_what_is_repainted_bit_by_bit_is_what_a_whole_repaint_gives(game):
    party = seated(("Livia", "Marcus"), game=game)
    party.play(3)
    party.menu("Rules", "Back to play")
    party.play(1)
    shown, face = party.unit.picture, party.unit.app.panel.face
    party.unit.hardware.picture[:] = 0
    face._shown.clear()
    while not face.paint(0):
        pass
    assert party.unit.picture == shown


def test_every_kind_of_die_has_its_pictures():
    names = {name for _, name, *_ in glyphs().values()}
    for kind in ("d4", "long", "d6", "coin"):
        assert {f"small {kind} {face}" for face in Dice(1, kind).faces} <= names


def test_twelve_guests_with_the_widest_names_fit_every_page():
    party = seated([f"WWWWWWWWWW{seat:02}" for seat in range(12)], counters=99)
    party.play(14)
    party.wait(7000)
    party.menu("Purses")
    assert sum(line.startswith("WWWW") for line in party.lines) == 12


def test_a_warning_and_the_news_are_both_in_sight():
    party = seated(table=0)
    party.view.news = "Heat II: 3 laps left"
    party.wait(3500)
    assert party.sees("Spare unit")
    assert party.sees("Heat II: 3 laps left")


def test_the_menu_sets_the_backlight_and_mutes_the_speaker():
    party = seated()
    power, lit_mv = party.unit.hardware.chips.power, party.unit.hardware.chips.power.backlight_mv
    party.throw(1, 2, 3, 4)
    party.wait(1500)
    assert {1047, 2093} <= set(party.tones)
    party.menu("This unit", "Brightness", "+10", "+10", "+10", "+10", "Set")
    assert lit_mv < power.backlight_mv == 3300
    party.menu("This unit", "Mute")
    party.tones.clear()
    party.press()
    assert party.tones == []


def test_stopping_a_game_takes_a_hold_and_not_a_tap():
    party = seated()
    party.press()
    party.menu("Stop game", "Hold for yes")
    party.wait(3000)
    assert party.game.turn is not None
    party.hold()
    assert party.game.turn is None


def test_a_battery_is_shown_and_warned_of_only_where_there_is_one():
    assert "[battery]" not in seated().lines
    party = seated(board=CORES3)
    assert "[battery]" in party.lines
    power = party.unit.hardware.chips.power
    power.battery, power.on_usb = 9, False
    party.until("Battery low")
    assert link_of(party).troubles == ["battery"]
    power.on_usb = True
    party.wait(3000)
    assert not party.sees("Battery low")
    assert link_of(party).troubles == []


def test_a_plug_in_button_and_ring_work():
    party = switched_on(ring_lights=16)
    party.load(0, 0, 1, 2)
    party.wait(2500)
    party.jab()
    party.wait(4000)
    assert (party.game.pot, len(party.unit.leds)) == (2, 16)
    assert {0, 1} <= set(party.lit)


def test_the_self_test_asks_for_no_knob():
    party = seated()
    party.menu("This unit", "Self-test")
    party.press()
    party.choose("Yes", "No", "Yes")
    party.until("piezo failed")
    assert party.sees("knob not fitted")


@pytest.mark.parametrize("sit", [seated, table.seated])
def test_either_face_shows_the_longest_forfeit_whole_with_its_verdict(sit):
    party, forfeit = sit(), "sing a verse; then stand on just one leg"
    hand = {"name": "Venus", "do": "take_pot", "forfeit": forfeit}
    rules = {"title": "Forfeits", "dice": 4, "die": "d4", "hands": [hand]}
    recorder_of(party).change({"game": "house", "options": {"rules": rules}})
    party.wait(3500)
    party.press()
    assert party.sees("Forfeit: " + forfeit)
    assert party.sees("Venus")


@pytest.mark.parametrize("name", ["Livia", "Maximiliana Wilhelmina"])
def test_no_name_hides_the_dice_that_are_to_be_moved(name):
    party = seated([name, "Marcus"], game="duodecim-scripta")
    party.press()
    party.wait(3000)
    assert party.game.prompt() in party.lines[0].lower()
