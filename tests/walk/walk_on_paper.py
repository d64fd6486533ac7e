"""A ball on paper, for 72 guests, with the program from its installer and the offered programme."""

from itertools import product
from random import Random

from playwright.sync_api import expect

from tests.walk.organiser import Organiser
from tests.walk.papers import FINAL, SEMI, check_the_papers
from tests.walk.screens import leave_by

FIRST = ["Livia", "Marcus", "Julia", "Gaius", "Zoë", "Titus", "Octavia", "Seán", "Fulvia"]
LAST = ["Agrippa", "Domna", "Brontë", "Flavius", "O'Brien", "Quinta", "Varro", "Nerva"]
NAMES = Random(1).sample([" ".join(name) for name in product(FIRST, LAST)], 72)
GUESTS = {table: NAMES[6 * table - 6 : 6 * table] for table in range(1, 13)}
MISREAD, GONE_HOME = 1, 12  # tables
OUTSIDER = GUESTS[MISREAD][-1]  # comes last twice, and then wins the last heat


def test_a_ball_on_paper(from_installer, tmp_path, screens):
    with Organiser(from_installer, tmp_path, screens) as organiser:
        organiser.start()
        rehearse(organiser)
        prepare(organiser)
        organiser.quit()

        organiser.start()
        organiser.look("start, with a ball")
        organiser.resume()
        organiser.press("The night has come")
        organiser.show_the_scoreboard(len(GUESTS))
        shown = {1: first_heat(organiser), 2: second_heat(organiser), 3: third_heat(organiser)}
        called = name_the_semi_finalists(organiser, shown[3][MISREAD])
        shown[SEMI] = play(organiser, "Start the semi-finals", called)
        organiser.waits_until("The semi-finals are over")
        shown[FINAL] = play(organiser, "Start the final", organiser.name("finalists", "2"))
        organiser.finish()
        check_the_papers(organiser, shown)
        organiser.quit()


def rehearse(organiser):
    organiser.look("start")
    organiser.page.get_by_label("Tables").fill("2")
    leave_by(organiser.page, "Rehearse")
    expect(organiser.page.locator(".tile .dice")).to_have_count(2)
    organiser.look("rehearsal")
    organiser.follow("Desk")
    organiser.look("a rehearsal's desk")
    organiser.follow("Start")


def prepare(organiser):
    organiser.begin("Paper")
    organiser.press("Paste in names")
    organiser.page.get_by_label("The whole guest list").fill("\n".join(NAMES))
    leave_by(organiser.page, "Show the plan")
    organiser.use_the_plan(len(NAMES), len(GUESTS))
    organiser.press("Three heats of Augustus, semi-finals and a final")
    cards = organiser.open_paper("Open the cards to print")
    expect(cards.locator(".slips[data-table='1'] h2")).to_contain_text(["Heat I", "Heat III"])
    organiser.sees("for 72 guests at 12 tables")
    organiser.is_led_to("Set out the tables")
    organiser.look("all is prepared")


def outcome(guests, seed=None):
    """Results that differ and add up to nothing. With no seed, they fall from first to last."""
    won = list(range(len(guests) - 1, -len(guests), -2))
    return dict(zip(guests, Random(seed).sample(won, len(won)) if seed else won, strict=True))


def heat(number):
    return {
        table: outcome(guests, table != MISREAD and f"{number} {table}")
        for table, guests in GUESTS.items()
    }


def type_in(organiser, slips):
    for table, results in slips.items():
        organiser.type_in(table, results)


def first_heat(organiser):
    organiser.press("Start heat I")
    organiser.follow("See the slips")
    organiser.sees("Heat I: 0 of 12 slips")
    organiser.look("slips to type")
    organiser.look("a heat on paper", organiser.projector)
    type_in(organiser, slips := heat(1))
    organiser.waits_until("Heat I is over")
    organiser.look("slips typed")
    organiser.look("after a heat", organiser.projector)
    return slips


def second_heat(organiser):
    """The laptop dies with half of the slips typed."""
    organiser.press("Start heat II")
    organiser.sees("Heat II: 0 of 12 slips")
    slips = heat(2)
    type_in(organiser, {table: slips[table] for table in range(1, 7)})
    organiser.lose_power()
    expect(organiser.page.locator("#lost")).to_be_visible()
    organiser.look("the laptop has gone")
    organiser.start()
    organiser.resume()
    organiser.look("resumed")
    organiser.follow("Programme")
    organiser.sees("Heat II: 6 of 12 slips")
    type_in(organiser, {table: slips[table] for table in range(7, 13)})
    organiser.waits_until("Heat II is over")
    return slips


def third_heat(organiser):
    """One table has gone home. Another's slip is typed with its lines upside down."""
    organiser.press("Start heat III")
    organiser.sees("Heat III: 0 of 12 slips")
    slips = heat(3)
    del slips[GONE_HOME]
    type_in(organiser, slips)
    organiser.press("Scratch", within=organiser.slip_of(GONE_HOME))
    organiser.press("Yes")
    organiser.waits_until("Heat III is over")
    return slips | {MISREAD: {name: -won for name, won in slips[MISREAD].items()}}


def name_the_semi_finalists(organiser, true_results):
    """The outsider is not called, and comes to ask why."""
    before = organiser.name("semi-finalists")
    organiser.amend(MISREAD, true_results, "Read upside down")
    organiser.sees(f"Now due in the semi-finals: {OUTSIDER}")
    organiser.look("the standings have changed")
    organiser.press("Name the semi-finalists again")
    organiser.sees("Start the semi-finals")
    expect(organiser.projector.locator("#final")).to_contain_text(OUTSIDER)
    organiser.look("the semi-finalists", organiser.projector)
    called = organiser.called()
    assert [one for table in called for one in called[table] if one not in before[table]] == [
        OUTSIDER
    ]
    return called


def play(organiser, button, called):
    organiser.press(button)
    organiser.sees(f"0 of {len(called)} slip")
    organiser.look(button.lower())
    organiser.look(button.lower(), organiser.projector)
    type_in(organiser, slips := {table: outcome(guests, table) for table, guests in called.items()})
    return slips
