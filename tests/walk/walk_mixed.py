"""A ball of bought units, Picos, a built unit and paper, with the program from a wheel.

The units throw their own dice, so nothing here may depend on how those fall.
"""

import json
from collections import Counter

import openpyxl
from anyascii import anyascii
from playwright.sync_api import expect

from fritillus.board.profiles import CORES3_SE, PICO, XIAO
from tests.support.ballroom import Ballroom
from tests.support.new_board import new_board
from tests.walk.organiser import BALL, NAME, Organiser
from tests.walk.papers import FINAL, SEMI, check_the_papers, exported
from tests.walk.phone import Phone, address_in, addresses_on
from tests.walk.screens import follow

PLAN = [
    ["Saturnalia: who sits where (FINAL v3)"],
    [],
    ["First name", "Surname", "Table No.", "Diet"],
    ["Zoë ", "Brontë", "Table I", "vegan"],
    ["Marcus", "Agrippa", 1],
    ["Σοφία", None, 1.0],
    [],
    ["Livia", " Drusilla", "T2"],
    ["Seán", "O'Brien", "2", "no nuts"],
    ["Julia", "Domna", "2 or 3"],
    ["TBC", None, 2],
    ["Octavia", "Minor", "III"],
    ["Gaius", "Maecenas", 3],
    ["Claudia", "Quinta", 4],
    ["Titus", "Flavius", 4],
    ["Fulvia", "Bambula", 5],
    ["Decimus", "Brutus", 5],
    ["Aurelia", "Cotta", 6],
    ["Publius", "Naso", 6],
]
GUESTS = {
    1: ["Zoë Brontë", "Marcus Agrippa", "Σοφία"],
    2: ["Livia Drusilla", "Seán O'Brien", "Julia Domna"],
    3: ["Octavia Minor", "Gaius Maecenas"],
    4: ["Claudia Quinta", "Titus Flavius"],
    5: ["Fulvia Bambula", "Decimus Brutus"],
    6: ["Aurelia Cotta", "Publius Naso"],
}
EVERYONE = [name for names in GUESTS.values() for name in names]
BY_LABEL = {anyascii(name).split()[0]: name for name in EVERYONE}
BOUGHT, DEAD_BOUGHT, A_PICO, DEAD_PICO, BUILT, ON_PAPER = GUESTS
BOARDS = {BOUGHT: CORES3_SE, DEAD_BOUGHT: CORES3_SE, A_PICO: PICO, DEAD_PICO: PICO, BUILT: XIAO}
SPARE, BRIDGE = "A spare", "The laptop's radio bridge"
HOUSE_GAME = "Le Dé de Zoë"
FREE_GAMES = {
    BOUGHT: ("tabula", "keyed"),
    DEAD_BOUGHT: ("tali", "bones"),
    BUILT: ("jactus", "photo"),
}
FREE_THROWS = 2  # at each table, before the ball is opened
SLIP = {"Aurelia Cotta": 3, "Publius Naso": -3}


def test_a_mixed_ball(from_wheel, tmp_path, screens):
    with Organiser(from_wheel, tmp_path, screens) as organiser:
        organiser.start()
        seat_the_guests(organiser)
        write_a_house_game(organiser)
        organiser.plan_a_short_evening(HOUSE_GAME, "Jactus", final="Tali")
        drives = prepare_the_units(organiser)
        cards = print_the_cards(organiser)
        choose_the_free_games(organiser)
        organiser.quit()

        with Ballroom(2, organiser.usb) as room:
            for table, board in BOARDS.items():
                room.add_table(table, drives[table], board, cabled=board == PICO)
            room.add_bridge(drives[BRIDGE], CORES3_SE)
            room.start()
            organiser.start()
            organiser.resume()
            try_the_tables(organiser, room)
            organiser.show_the_scoreboard(len(GUESTS))
            organiser.open_the_ball()
            room.sit_down()
            phone, first = first_heat(organiser, room, drives[SPARE], cards)
            shown = {1: first, 2: second_heat(organiser, room, phone)}
            shown[SEMI], shown[FINAL] = semi_finals(organiser, room), final(organiser, room)
            organiser.finish()
            shown[2][ON_PAPER] = mend_the_second_heat(organiser)
            report = check_the_papers(organiser, shown)
            expect(report.locator("#points")).to_contain_text(f"Heat I was of {HOUSE_GAME}")
            expect(report.locator("body")).not_to_contain_text(anyascii(HOUSE_GAME))
            workbook = organiser.download("Throws, Excel")
            organiser.quit()
    check_the_log(organiser, workbook)


def seat_the_guests(organiser):
    book = openpyxl.Workbook()
    for row in PLAN:
        book.active.append(row)
    book.save(plan := organiser.home / "Guest list - Copy (2).xlsx")
    organiser.begin("Paper", "Phones", "Units")
    organiser.upload(plan)
    page = organiser.page
    expect(page.locator("#left-out")).to_contain_text("TBC")
    expect(page.locator("#faults")).to_contain_text('"2 or 3"')
    organiser.look("a fault in the plan")
    organiser.press("Change", within=page.locator("#faults"))
    page.locator("dialog [name=table]").fill("2")
    organiser.press("Save")
    organiser.use_the_plan(len(EVERYONE), len(GUESTS))


def write_a_house_game(organiser):
    page = organiser.page
    page.get_by_text("More", exact=True).click()
    organiser.follow("House games")
    organiser.press("Put and Take")
    page.get_by_label("Title").fill(HOUSE_GAME)
    page.get_by_label("Forfeit, if any").first.fill("Cry Io Saturnalia")
    expect(page.locator("#trial")).to_contain_text("Take all")
    organiser.look("a house game")
    organiser.press("Save")
    expect(page.locator("#shelf .rows")).to_contain_text(HOUSE_GAME)
    organiser.follow("Tables")


def prepare_the_units(organiser):
    """One at a time, as they come from the shop but with CircuitPython. Gives their drives."""
    organiser.follow("Prepare units")
    organiser.look("waiting for a unit")
    drives = {}
    for chip, (role, board) in enumerate((BOARDS | {SPARE: CORES3_SE, BRIDGE: CORES3_SE}).items()):
        drive = new_board(
            organiser.home.parent / f"CIRCUITPY{chip}", board, "10.3.0", f"{chip:012}"
        )
        plugged = drive.rename(organiser.usb / drive.name)
        form = organiser.page.locator("#boards form", has_text=str(plugged))
        form.get_by_label("Make it").select_option(label="That table" if role in BOARDS else role)
        if role in (BOUGHT, A_PICO):
            organiser.look("a new board")
        organiser.press("Prepare it", within=form)
        expect(form).to_contain_text(f"It is table {role}" if role in BOARDS else "Done")
        expect(organiser.page.locator("#toast")).not_to_contain_text("http")
        drives[role] = plugged.rename(drive)
    organiser.look("units prepared")
    organiser.follow("Next step")
    return drives


def print_the_cards(organiser):
    """Gives the addresses on them."""
    organiser.follow("Test a phone")
    organiser.press("Let phones join")
    code = organiser.page.locator(".centred", has_text="Test the connection").locator("svg")
    Phone(organiser.screens, address_in(code)).page.close()
    organiser.follow("Next step")
    organiser.press(str(ON_PAPER))
    organiser.sees(f"{ON_PAPER}: paper")
    organiser.look("which are on paper")
    cards = organiser.open_paper("Open the cards to print")
    for words in (HOUSE_GAME, *EVERYONE):
        expect(cards.locator("body")).to_contain_text(words)
    organiser.is_led_to("Set out the tables")
    return addresses_on(cards)


def choose_the_free_games(organiser):
    for table, (game, dice) in FREE_GAMES.items():
        organiser.follow("Guests")
        organiser.follow(f"Table {table}")
        organiser.press("Choose game")
        organiser.page.locator("[name=game]").select_option(game)
        organiser.page.locator("[name=source]").select_option(dice)
        organiser.look(f"choosing {game}")
        organiser.press("Choose")


def try_the_tables(organiser, room):
    """With every kind of dice, through every kind of restart. Counters are then moved at one."""
    organiser.look("looking for tables")
    organiser.sees("6 of 6 ready")
    organiser.look("the tables are heard")
    room.play(1)
    with room.still:
        room.units[BOUGHT].cut_power_at(1)  # while it stores its next throw
        room.units[DEAD_BOUGHT].crash()
        room.units[BUILT].brownout()
        room.units[A_PICO].cable.unplug()
    room.play(FREE_THROWS)
    with room.still:
        room.units[A_PICO].cable.plug()
    room.wait_until_logged()
    assert all(room.units[table].boots > 1 for table in FREE_GAMES)

    first, second = room.purses(A_PICO)
    follow(organiser.page, "Details", organiser.card_of(A_PICO))
    organiser.press("Move counters")
    organiser.page.get_by_label("Counters").fill("1")
    organiser.page.locator("[name=giver]").select_option("0")
    organiser.page.locator("[name=taker]").select_option("1")
    organiser.page.get_by_label("Reason").fill("Dé mal lu")
    organiser.look("moving counters")
    organiser.press("Move them")
    expect(organiser.page.locator("#orders .state")).to_have_text("Done")
    assert room.purses(A_PICO) == [first - 1, second + 1]
    organiser.look("a Pico's details")
    organiser.follow("Tables")


def first_heat(organiser, room, spare, cards):
    """Two units die. A spare goes on from one, and a guest's phone from the other."""
    room.play_heats(BOUGHT, A_PICO, BUILT)
    room.play_heats(DEAD_BOUGHT, DEAD_PICO, throws=1)
    organiser.press("Start heat I")
    room.kill(DEAD_BOUGHT)
    room.kill(DEAD_PICO)
    room.add_table(DEAD_BOUGHT, spare, CORES3_SE)
    for table in (DEAD_BOUGHT, DEAD_PICO):
        expect(organiser.card_of(table)).to_contain_text("Silent")
    organiser.look("two units are dead")
    organiser.look("two units are dead", organiser.projector)

    organiser.press("Give it a table")
    organiser.page.get_by_label("Go on with the game of").select_option(label="Table 2")
    organiser.look("giving a spare a table")
    organiser.press("Take over")
    room.play_heats(DEAD_BOUGHT)
    phone = Phone(organiser.screens, cards[DEAD_PICO])
    organiser.look("instead of a unit", phone.page)
    phone.press("Use this phone instead", "Yes")
    return phone, end_the_heat(organiser, room, phone, "Heat I")


def second_heat(organiser, room, phone):
    """The laptop dies. The units play the heat out, and the phone has to wait."""
    room.play_heats(*room.units, throws=1)
    organiser.press("Start heat II")
    room.wait_for_heat(2)
    phone.waits_for("Heat II")
    phone.throw()
    organiser.lose_power()
    room.play_heats(*room.units)
    room.wait_for_heat(2, over=True)
    organiser.start()
    organiser.resume()
    organiser.look("resumed")
    return end_the_heat(organiser, room, phone, "Heat II")


def end_the_heat(organiser, room, phone, heat):
    phone.waits_for(heat)
    organiser.look("a phone stands in", phone.page)
    while phone.turn:
        phone.throw()
    organiser.follow("Programme")
    organiser.look("slips")
    organiser.type_in(ON_PAPER, SLIP)
    organiser.follow("Tables")
    organiser.waits_until(f"{heat} is over")
    purse = room.starting_purse(BOUGHT)
    on_the_phone = {name: held - purse for name, held in phone.purses().items()}
    return results_at(room, *room.units) | {DEAD_PICO: on_the_phone, ON_PAPER: SLIP}


def results_at(room, *tables):
    return {
        table: {BY_LABEL[label]: won for label, won in room.results(table).items()}
        for table in tables
    }


def semi_finals(organiser, room):
    organiser.name("semi-finalists", f"{BOUGHT}, {DEAD_BOUGHT}")
    organiser.press("Start the semi-finals")
    organiser.waits_until("The semi-finals are over")
    return results_at(room, BOUGHT, DEAD_BOUGHT)


def final(organiser, room):
    organiser.name("finalists", str(A_PICO))
    organiser.press("Start the final")
    organiser.waits_until("The final is over")
    return results_at(room, A_PICO)


def mend_the_second_heat(organiser):
    """After the finish, so the points change and the podium must not."""
    true_results = {name: -won for name, won in SLIP.items()}
    organiser.follow("Programme")
    organiser.follow("Heat II")
    organiser.amend(ON_PAPER, true_results, "Typed in the wrong boxes")
    organiser.follow("Tables")
    return true_results


def check_the_log(organiser, workbook):
    throws = exported(organiser)
    assert openpyxl.load_workbook(workbook).active.max_row == 1 + len(throws)
    tests = Counter(
        (one["table"], one["game"], one["source"]) for one in throws if one["set_aside"]
    )
    assert tests == {
        (table, *FREE_GAMES.get(table, ("augustus", "generated"))): FREE_THROWS for table in BOARDS
    }
    turns = Counter()
    for row in exported(organiser, "--heats"):
        turns[row["name"]] += row["turns"] or 0
    assert Counter(one["player"] for one in throws if not one["set_aside"]) == +turns
    for table in (DEAD_BOUGHT, DEAD_PICO):
        assert len({one["unit"] for one in throws if one["table"] == table}) == 2

    won = Counter()
    for movement in exported(organiser, "--counters"):
        won[movement["player"]] += movement["counters"]
    ranked = [one for one in exported(organiser, "--standings") if one["ranking"] == "counters"]
    assert Counter({one["name"]: one["counters"] for one in ranked}) == won

    run = organiser.laptop.run
    assert [one["name"] for one in json.loads(run("guests", "list", BALL, "--json")[0])] == EVERYONE
    for paper in ("report", "cards"):
        words = (organiser.home / run(paper, BALL)[0].strip()).read_text("utf-8")
        assert NAME in words
        assert "Σοφία" in words
