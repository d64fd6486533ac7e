"""A ball on phones, with the program from git. Its dice are real, so each result is foreknown."""

import pytest
from playwright.sync_api import expect

from tests.support.dictated import SAFE, VENUS
from tests.support.heats import PAYS
from tests.walk.organiser import Organiser
from tests.walk.papers import FINAL, SEMI, check_the_papers, exported
from tests.walk.phone import Phone, address_in, addresses_on
from tests.walk.screens import follow

pytestmark = pytest.mark.xdist_group("from_git")

GUESTS = {
    1: ["Zoë Brontë", "Marcus Agrippa", "Σοφία"],
    2: ["Livia Drusilla", "Seán O'Brien"],
    3: ["Octavia Minor", "Gaius Maecenas"],
}
FLAT = 3  # the table whose phone dies


class Table:
    """One stage. In the first of its two laps each guest pays by their seat, and the first guest
    always throws Venus. So the lot for who begins changes nothing, and the pot ends empty."""

    def __init__(self, phone, stage, guests):
        self.phone, self.stage = phone, stage
        self.owed = {name: min(seat, 3) for seat, name in enumerate(guests)}
        self.results = {name: -owed for name, owed in self.owed.items()}
        self.winner = guests[0]
        self.results[self.winner] = sum(self.owed.values())
        phone.waits_for(stage)

    def throw(self):
        name = self.phone.turn
        self.phone.enter(VENUS if name == self.winner else PAYS[self.owed.pop(name, 0)])

    def play_out(self):
        while self.phone.turn:
            self.throw()
        return self.results


def test_a_ball_on_phones(from_git, tmp_path, screens):
    with Organiser(from_git, tmp_path, screens) as organiser:
        organiser.start()
        cards = prepare(organiser)
        organiser.quit()

        organiser.start()
        organiser.resume()
        phones = set_out_the_tables(organiser, cards)
        shown = {1: first_heat(organiser, phones, cards), 2: second_heat(organiser, phones)}
        shown[1][2] = mend_the_first_heat(organiser, shown[1][2])
        shown[SEMI] = semi_finals(organiser, phones, cards)
        shown[FINAL] = final(organiser, phones)
        organiser.finish()
        phones[1].sees("The ball is over")
        organiser.look("the end", phones[1].page)
        follow(phones[1].page, "Scores")
        organiser.look("standings", phones[1].page)
        check_the_papers(organiser, shown)
        organiser.quit()

    throws = exported(organiser)
    turns = 2 * sum(len(results) for tables in shown.values() for results in tables.values())
    assert {one["source"] for one in throws} == {"keyed"}
    assert [one["set_aside"] for one in throws if one["set_aside"]] == ["test"]
    assert sum(one["voided"] for one in throws) == 2
    assert len(throws) == turns + 3


def prepare(organiser):
    """Gives the addresses on the cards."""
    rows = [f"{name};{table}" for table, names in GUESTS.items() for name in names]
    (plan := organiser.home / "plan de fête.csv").write_text("\n".join(["Name;Table", *rows]))
    organiser.begin("Phones", "Real dice")
    organiser.upload(plan)
    organiser.use_the_plan(len(rows), len(GUESTS))
    organiser.plan_a_short_evening("Augustus", "Augustus", final="Augustus")
    organiser.follow("Test a phone")
    organiser.look("phones are shut out")
    organiser.press("Let phones join")
    code = organiser.page.locator(".centred", has_text="Test the connection").locator("svg")
    watcher = Phone(organiser.screens, address_in(code))
    organiser.sees("It works")
    organiser.look("it works")
    organiser.look("the test", watcher.page)
    watcher.page.close()
    organiser.follow("Next step")
    cards = addresses_on(organiser.open_paper("Open the cards to print"))
    organiser.sees("for 7 guests at 3 tables")
    organiser.look("all is prepared")
    return cards


def set_out_the_tables(organiser, cards):
    organiser.press("The night has come")
    organiser.sees("0 of 3 ready")
    organiser.look("no phone yet")
    phones = {table: Phone(organiser.screens, cards[table]) for table in GUESTS}
    organiser.look("a card is scanned", phones[1].page)
    for table, phone in phones.items():
        phone.press("Play on this phone")
        phone.sees(GUESTS[table][-1])
    phones[1].sees("Tap what die 1 shows")
    phones[1].enter(SAFE)
    organiser.show_the_scoreboard(len(GUESTS))
    organiser.open_the_ball()
    return phones


def begin(organiser, phones, stage, guests):
    organiser.press(f"Start {stage[0].lower()}{stage[1:]}")
    return {table: Table(phones[table], stage, names) for table, names in guests.items()}


def first_heat(organiser, phones, cards):
    """A phone goes flat. Wrong dice are taken back at one table, and voided for another."""
    tables = begin(organiser, phones, "Heat I", GUESTS)
    organiser.look("a heat begins", phones[1].page)
    tables[FLAT].throw()
    phones[FLAT].page.context.close()

    phones[1].enter(PAYS[3])
    organiser.look("a throw", phones[1].page)
    phones[1].undo()
    turn = phones[2].turn
    phones[2].enter(PAYS[3])
    follow(organiser.page, "Details", organiser.card_of(2))
    organiser.press("Void")
    organiser.page.get_by_label("Reason").fill("Dé mal lu")
    organiser.look("voiding")
    organiser.press("Void", within=organiser.page.locator("dialog"))
    expect(phones[2].page.locator("#seats [aria-current=true] span")).to_have_text(turn)
    expect(organiser.page.locator(".voided")).to_have_count(1)
    organiser.look("details")
    shown = {table: tables[table].play_out() for table in (1, 2)}
    organiser.look("a heat is over", phones[1].page)

    organiser.follow("Tables")
    expect(organiser.card_of(FLAT)).to_contain_text("No phone")
    organiser.look("no phone")
    organiser.look("a heat", organiser.projector)
    tables[FLAT].phone = phones[FLAT] = Phone(organiser.screens, cards[FLAT])
    phones[FLAT].waits_for("Heat I")
    shown[FLAT] = tables[FLAT].play_out()
    organiser.waits_until("Heat I is over")
    return shown


def second_heat(organiser, phones):
    tables = begin(organiser, phones, "Heat II", GUESTS)
    shown = {number: table.play_out() for number, table in tables.items()}
    organiser.waits_until("Heat II is over")
    return shown


def mend_the_first_heat(organiser, results):
    """Table 2's guests had entered each other's dice."""
    true_results = {name: -won for name, won in results.items()}
    organiser.follow("Programme")
    organiser.follow("Heat I")
    organiser.amend(2, true_results, "They had changed places")
    organiser.look("amended")
    organiser.follow("Tables")
    return true_results


def semi_finals(organiser, phones, cards):
    """The laptop dies. One phone waits for it, and another is scanned before Resume."""
    called = organiser.name("semi-finalists", "1, 2")
    phones[FLAT].sees(GUESTS[FLAT][0].split()[0])
    organiser.look("called away", phones[FLAT].page)
    organiser.look("a borrowed table", phones[1].page)
    organiser.press("Start the semi-finals")
    tables = {table: Table(phones[table], "Semi-final", names) for table, names in called.items()}
    for table in tables.values():
        table.throw()
    organiser.lose_power()
    phones[1].sees("The laptop is not answering")
    organiser.look("the laptop has gone", phones[1].page)
    phones[2].page.context.close()
    organiser.start()
    tables[2].phone = phones[2] = Phone(organiser.screens, cards[2])
    phones[2].sees("Waiting for the ball")
    organiser.look("before Resume", phones[2].page)
    organiser.resume()
    phones[2].waits_for("Semi-final")
    expect(phones[1].page.locator("#lost")).to_be_hidden()
    shown = {number: table.play_out() for number, table in tables.items()}
    organiser.waits_until("The semi-finals are over")
    organiser.look("after the semi-finals", organiser.projector)
    return shown


def final(organiser, phones):
    called = organiser.name("finalists", "3")
    expect(organiser.projector.locator("#final")).to_contain_text("Come to table III")
    organiser.look("the finalists", organiser.projector)
    organiser.press("Start the final")
    table = Table(phones[3], "Final", called[3])
    table.throw()
    organiser.look("the final", organiser.projector)
    results = table.play_out()
    organiser.waits_until("The final is over")
    organiser.look("the final is over", phones[3].page)
    return {3: results}
