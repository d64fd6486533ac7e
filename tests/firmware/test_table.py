"""The table as a guest meets it: the real code.py, pressed and watched."""

from random import Random

import pytest

from fritillus import catalogue
from fritillus.store import journal
from fritillus_host.virtual.flash import DAMAGE
from fritillus_host.virtual.legible import screen_text
from fritillus_host.virtual.unit import VirtualUnit
from tests.support.probes import link_of, recorder_of, referee_at
from tests.support.table import NAMES, Party, seated, switched_on


@pytest.mark.parametrize("board", ["xiao", "pico2"])
def test_a_guest_who_has_read_nothing_is_told_what_to_do_and_what_happened(board):
    party = seated(board=board)
    assert party.lines == ["AUGUSTUS", "The lot falls to", ">LIVIA", "Press the big button"]
    party.throw(4, 1, 2, 4)
    assert party.lines == [
        "LIVIA PAYS 3",
        "[1] [2] [4] [4]",
        "Dog and two sixes",
        ">MARCUS has 10",
        "Pot 3",
    ]
    assert party.last.source == "generated"


def tall_lines(party):
    """The lines in letters 16 pixels high, which alone ink both top and bottom of two pages."""
    screen, found = party.unit.screen, []
    for at in range(0, 896, 128):
        upper, lower = screen[at : at + 128], screen[at + 128 : at + 256]
        if any(bits & 1 for bits in upper) and any(bits & 128 for bits in lower):
            found += [
                line
                for line in screen_text((upper + lower).ljust(1024, b"\0"))[:1]
                if line.isupper()
            ]
    return found


def test_whose_turn_and_what_to_pay_are_sixteen_pixels_high_even_for_the_longest_names():
    party = seated(["Maximilianus", "Wilhelmina W"])
    assert tall_lines(party) == [">MAXIMILIANUS"]
    party.throw(1, 1, 2, 4)
    assert tall_lines(party) == ["PAYS 3", ">WILHELMINA W"]
    assert party.sees("Maximilianus: Two dogs")
    party.throw(1, 2, 3, 4)
    assert tall_lines(party) == ["TAKES 3", ">MAXIMILIANUS"]


def test_everyone_who_pays_or_takes_in_a_round_is_told_in_tall_letters():
    party = seated(NAMES[:2], game="augustus-extended")
    party.throw(3, 3, 3, 3)
    party.throw(1, 2, 2, 2)
    assert tall_lines(party)[0] == "MARCUS PAYS 1"
    party.until("Livia takes 1")
    assert tall_lines(party)[0] == "LIVIA TAKES 1"


def test_a_venus_on_an_empty_pot_says_so():
    party = seated()
    party.throw(1, 2, 3, 4)
    assert party.lines[:3] == ["VENUS", "[1] [2] [3] [4]", "Livia finds the pot empty"]


def test_purses_come_round_between_throws_without_the_menu():
    party = seated()
    party.throw(1, 1, 2, 3)
    party.until("Livia 8 Julia 10 Marcus 10 Pot 2", ms=5000)
    assert (party.lines[0], party.lines[-1]) == (">MARCUS", "Press the big button")
    party.turn(1)
    assert party.sees("Two dogs")


def test_all_twelve_purses_come_round():
    party = switched_on(seats=12)
    party.until("Seat VIII 10")
    party.until("Seat XII 10")


def test_lots_can_fall_to_any_seat():
    assert {switched_on(seed=seed, seats=3).game.turn for seed in range(12)} == {0, 1, 2}


def test_a_press_is_answered_with_light_then_the_journal_then_the_verdict():
    party = seated()
    unit, seen = party.unit, []
    erases = unit.flash.erases
    unit.button(True)
    for _ in range(100):
        unit.step(5)
        now = {"light": len(party.lit) == 24, "journal": unit.flash.erases > erases}
        now["verdict"] = party.sees(">Marcus")
        fresh = [name for name, happened in now.items() if happened and name not in seen]
        assert len(fresh) < 2
        seen += fresh
    assert seen == ["light", "journal", "verdict"]


@pytest.mark.parametrize(
    ("down_ms", "up_ms", "times"),
    [(10_000, 100, 1), (20, 20, 6), (60, 60, 60), (100, 380, 20)],
    ids=["long press", "bounces", "mashing", "slow mashing"],
)
def test_rough_handling_gives_one_throw(down_ms, up_ms, times):
    party = seated()
    for _ in range(times):
        party.jab(down_ms, up_ms)
    party.wait(1000)
    assert party.actions == 1
    party.press()
    assert party.actions == 2


def test_a_bounce_at_the_end_of_a_long_press_is_no_second_throw():
    party = seated()
    party.jab(3000, 20)
    party.jab(20, 1000)
    assert party.actions == 1


def test_a_button_that_is_down_at_power_up_throws_nothing():
    party = seated()
    party.unit.button(True)
    party.restart()
    party.wait(2000)
    assert party.actions == 0


def test_the_press_that_ends_a_game_does_not_start_the_rematch_but_a_later_one_does():
    party = seated(["Livia", "Marcus"], counters=2)
    party.throw(1, 1, 2, 2)
    assert party.sees("Marcus wins")
    party.press()
    assert party.game.winners == [1]
    party.until("Livia is out Marcus wins")
    party.until("Press for a rematch")
    party.press()
    assert party.sees("The lot falls to")
    assert (party.game.purses, party.actions) == ([2, 2], 0)


def test_a_restart_shows_the_last_stored_throw_and_plays_on():
    party = seated()
    party.throw(1, 2, 4, 4)
    shown = party.lines
    party.restart()
    assert party.lines == shown
    party.throw(2, 2, 3, 3)
    assert party.sees("Marcus pays nothing")


def test_a_throw_cut_off_in_the_journal_was_never_shown():
    party = seated()
    party.unit.cut_power_at(1)
    party.unit.button(True)
    while party.unit.powered:
        assert not party.sees("Livia pays")
        party.unit.step(5)
    party.unit.button(False)
    party.restart()
    assert party.sees(">Marcus" if party.actions else ">Livia")


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_verdict_waits_for_one_copy_and_outlasts_a_cut_in_the_other(damage):
    party = seated()
    party.unit.cut_power_at(2, damage)
    party.unit.button(True)
    shown = False
    while party.unit.powered:
        shown |= party.sees("Livia pays")
        party.unit.step(5)
    party.unit.button(False)
    party.restart()
    assert (shown, party.actions) == (True, 1)


def test_a_stuck_noise_source_stops_generated_throws_and_the_knob_takes_over():
    party = seated()
    party.unit.noise.stuck = 7
    party.press()
    assert party.sees("The random source has stuck")
    assert (party.actions, link_of(party).troubles) == (0, ["dice"])
    party.press()
    party.key(1, 2, 3, 4)
    party.press()
    assert party.sees("Venus")
    assert party.last.source == "keyed"


def test_imitated_bones_are_recorded_as_such():
    party = seated(game="tali", dice="bones")
    party.load(0, 4, 5, 9)
    party.press()
    assert party.lines[:2] == ["VENUS", "[1] [3] [4] [6]"]
    assert party.last.source == "bones"


def test_a_setting_that_makes_no_sense_is_named_and_its_default_used():
    party = switched_on(counters="lots", game="ludo")
    assert party.sees("FRITILLUS_GAME names no game: ludo")
    party.press()
    assert party.sees("FRITILLUS_COUNTERS must be a whole number")
    party.until("The lot falls to")
    assert (party.game.title, party.game.purses[0]) == ("Augustus", 10)
    assert link_of(party).troubles == ["settings"]


def test_a_table_with_no_screen_plays_on_and_reports_it_until_it_is_back():
    party = seated()
    party.unit.attach_screen(False)
    party.throw(1, 1, 1, 2)
    party.wait(2500)
    assert party.lit == [0, 1, 2, 8]
    assert link_of(party).troubles == ["screen"]
    party.unit.attach_screen(True)
    party.until("Livia 7")
    party.wait(2000)
    assert link_of(party).troubles == []


def test_a_maintenance_boot_offers_the_self_test_and_no_play():
    party = Party(VirtualUnit(seed=1))
    party.unit.power_on(knob_held=True)
    party.wait(1000)
    assert party.sees("Maintenance")
    party.press()
    assert party.sees("Press the big button")
    assert party.unit.flash.erases == 0


def test_a_flash_that_cannot_be_written_is_named():
    party = Party(VirtualUnit(seed=1))
    party.unit.flash.failing = True
    party.restart()
    assert party.sees("The flash has failed")


def test_a_filling_journal_warns_then_stops_and_drops_throws_only_for_a_hold():
    party = seated(options="credit=yes", journal_bytes=journal.file_bytes(400))
    recorder = recorder_of(party)
    while recorder.percent_full < 80:
        party.play(5)
    party.until("% full")
    while recorder.percent_full < 100:
        party.press()
    party.until("Plug this unit into the laptop")
    stored = party.actions
    party.press()
    party.push()
    assert party.sees("will never reach the laptop")
    party.until("Plug this unit into the laptop")
    assert party.actions == stored
    party.hold()
    party.press()
    assert party.actions == stored + 1


@pytest.mark.parametrize("game", catalogue.names())
@pytest.mark.parametrize(("dice", "step_ms"), [("generated", 250), ("keyed", 30)])
def test_every_game_can_be_played_with_the_button_and_knob(game, dice, step_ms):
    party = switched_on("pico2", game=game, dice=dice)
    party.play(12, step_ms)
    assert party.last.source in (dice, "keyed")
    assert referee_at(party).seq > 12


def test_a_name_of_any_length_or_alphabet_is_only_text():
    party = seated(["<b>{0}%s\x1b[2J", "Σωκράτης 🎲", "Gaius Julius Caesar Octavianus " * 2])
    for _ in range(3):
        party.throw(2, 2, 3, 4)
    party.until("<b>{0}")
    assert party.sees("????")
    assert party.sees("Gaius Juli")


@pytest.mark.parametrize("seed", range(4))
def test_no_fiddling_crashes_a_table_or_leaves_it_out_of_step_with_its_journal(seed):
    party, rng = switched_on(seed=seed, game=catalogue.names()[3 * seed]), Random(seed)
    unit = party.unit
    for _ in range(500):
        gesture = rng.choice(["button", "knob", "knob", "knob", "turn", "turn", "turn"])
        if gesture == "turn":
            unit.turn(rng.randint(-6, 6))
        else:
            getattr(unit, gesture)(True)
            unit.run(rng.choice([40, 40, 40, 2400]), 100)
            getattr(unit, gesture)(False)
        unit.run(rng.choice([10, 100, 700]), 50)
    party.wait(1000)
    referee = referee_at(unit)
    party.restart()
    assert referee_at(unit).setup.stored == referee.setup.stored
    assert (party.game and party.game.state()) == (referee.game and referee.game.state())
