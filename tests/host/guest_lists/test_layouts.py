"""The same six guests, as different organisers would set them out."""

import pytest

from fritillus_host.guest_lists.choices import Amendment, Choices
from fritillus_host.guest_lists.reading import understand
from tests.support.plans import SIX, cells, plan_of, read, refusal, sketch, told, workbook

EVERYONE = sorted(SIX.values())


def listed(header, row):
    """`row` may use {name}, {first}, {last}, {table}, {seat} and {count}."""
    rows = [
        row.format(
            name=name,
            first=name.split()[0],
            last=name.split()[1],
            table=table,
            seat=at % 3 + 1,
            count=at + 1,
            god=("Jupiter", "Saturn")[table - 1],
        )
        for at, (name, table) in enumerate(SIX.values())
    ]
    return "/".join([header, *rows] if header else rows)


A_ROW_A_TABLE = [
    "Table,Seat 1,Seat 2,Seat 3/1,$L,$M,$Z/2,$T,$C,$S",
    "Our ball//Table No.,Guest 1,Guest 2,Guest 3,Guest 4,Total"
    "/I,$L,$M,$Z,,3/II,$T,,$C,$S,3/Total,,,,,6",
    "Table,1,2,3,4/Table 1,$L,$M,$Z,EMPTY/Table 2,$T,$C,$S,",
    "Table,Name 1,Name 2,Name 3,Notes/One,$L,$M,$Z,By the band/Two,$T,$C,$S,",
    "Table,Table name,Seat 1,Seat 2,Seat 3/1,Jupiter,$L,$M,$Z/2,Saturn,$T,$C,$S",
    "Table,Guests,,/1,$L,$M,$Z/2,$T,$C,$S",
    "Table,Guest,Guest,Guest/1,$L,$M,$Z/2,$T,$C,$S",
    "Table,Guest 1,Guest 2/1,$L,$M/1,$Z,/2,$T,$C/2,$S",
    "Table 1,$L,$M,$Z/Table 2,$T,$C,$S",
    "Seating plan//Table 1,$L,$M,$Z,3/Table 2,$T,$C,$S,3",
    "Table 1,$L/,$M/,$Z/Table 2,$T/,$C/,$S",
    "1,$L,$M,$Z/2,$T,$C,$S",
    "Jupiter,$L,$M,$Z/Saturn,$T,$C,$S",
    "Table 1: $L, $M, $Z/Table 2: $T, $C and $S",
]
A_COLUMN_A_TABLE = [
    "Seat,Table 1,Table 2/1,$L,$T/2,$M,$C/3,$Z,$S",
    ",Table 1,Table 2/Seat 1,$L,$T/Seat 2,$M,$C/Seat 3,$Z,$S/Seat 4,,/Total,3,3",
    "#,Table 1,Table 2/1,$L,$T/2,$M,$C/3,$Z,$S/Count,3,3",
    "Seat,Table 1,Seat,Table 2/1,$L,1,$T/2,$M,2,$C/3,$Z,3,$S",
    "Table 1,,Table 2,/1,$L,1,$T/2,$M,2,$C/3,$Z,3,$S",
    "Table 1,Meal,Table 2,Meal/$L,Dormouse,$T,Lark/$M,Eel,$C,Boar/$Z,Figs,$S,Hare",
    "Table 1,,Table 2,/$L,Vegan,$T,Beef/$M,Beef Wellington,$C,/$Z,Fish,$S,no nuts",
    "Table 1,,Table 2,/Name,Meal,Name,Meal/$L,Vegan,$T,Beef/$M,Vegan,$C,Beef/$Z,Vegan,$S,Beef",
    "Table 1,,,,Table 2/Seat,Guest,Meal,,Seat,Guest,Meal"
    "/1,$L,Eel,,1,$T,Eel/2,$M,Eel,,2,$C,Eel/3,$Z,,,3,$S",
    "Table 1,,Table 2,/Name,Meal,Name,Meal/$L,Vegan,$T,Beef/$M,,$C,/$Z,,$S,/Total,3,Total,3",
    "Table 1,Table 2/Name,Name/$L,$T/$M,$C/$Z,$S",
    "Table 1,3,Table 2,3/$L,1,$T,1/$M,1,$C,1/$Z,1,$S,1",
    "Table 1 (3),Table 2 (3 guests)/$L,$T/$M,$C/$Z,$S//3,3",
    "Table 1,Table 2/3 guests,3 guests/$L,$T/$M,$C/$Z,$S",
    "Seat,Table 1,Table 2/1.0,$L,$T/2.0,$M,$C/3.0,$Z,$S",
    "Table 1/$L, $M, $Z/Table 2/$T, $C/$S",
    "Table 1/i. $L/ii. $M/iii. $Z/Table 2/a. $T/b. $C/c. $S",
    "Table One,TABLE TWO/$L,$T/$M,$C/$Z,$S",
    "Table Jupiter,Table Saturn/$L,$T/$M,$C/$Z,$S",
    "Table A,Table B/$L,$T/$M,$C/$Z,$S",
    "Our ball//Jupiter,Saturn/$L,$T/$M,$C/$Z,$S",
    "Jupiter:/$L/$M/$Z//Saturn:/$T/$C/$S",
    "1,2/$L,$T/$M,$C/$Z,$S",
    "Seat,1,2/1,$L,$T/2,$M,$C/3,$Z,$S",
    "Table 1/$L/$M/$Z//Top Table/$T/$C/$S",
    "Top Table/$T/$C/$S//Table 1/$L/$M/$Z",
    "Name,Seat/Table 1/$L,1/$M,2/$Z,3/Top table/$T,1/$C,2/$S,3",
    "Table 1/1. $L/2. $M/3. $Z/4.//Table 2/4) $T/(5) $C/6.$S",
    "Table 1/1 $L/2 $M/3 $Z/Table 2/1 $T/2 $C/3 $S",
    "## Table 1/- $L/* $M/• $Z//**Table 2**/•$T/\u2013 $C/a) $S",
]
A_ROW_A_GUEST = [
    "Name,Table,,Name,Table/$L,1,,$T,2/$M,1,,$C,2/$Z,1,,$S,2",
    "Name,Table,,Guest,Table No./$L,1,,$T,2/$M,1,,$C,2/$Z,1,,$S,2",
    "Table,Guest,Table,Guest,Table,Guest/1,$L,1,$Z,2,$C/1,$M,2,$T,2,$S",
    "A to L,,,M to Z/Name,Table,Diet,Name,Table,Diet/$C,2,,$M,1,Vegan/$L,1,,$S,2/,,,$T,2/,,,$Z,1",
    listed("Timestamp,What is your name?,Which table would you like?", "12:00,{name},{table}"),
    listed(
        "Your full name,Who would you like at your table?,Table preference", "{name},Jo,{table}"
    ),
    listed(
        "ID,Name (first and last),Allocated table,Seat allocation", "{count},{name},{table},{seat}"
    ),
    listed("Name (First),Name (Last),Table", "{first},{last},Table {table}"),
    listed("Your first name,Your surname,Your table", "{first},{last},{table}"),
    listed(
        "Event name,Buyer name,Ticket holder,Ticket name,Table", "Ball,Jo,{name},Dinner,{table}"
    ),
    listed(
        "Buyer first name,Attendee first name,Attendee last name,Table", "Jo,{first},{last},{table}"
    ),
    listed("Name,Name on badge,Table,Table host", "{name},{first},{table},Jo"),
    listed("Name,Table,Status,Coming by car?,Seat price", "{name},{table},Non-member,No,10"),
    listed("Name,Table,1,2", "{name},{table},Eel,Figs"),
    listed("Your first name,Surname,Table", "{first},{last},{table}"),
    "Name,Table/$L,Juno./$M,Juno/$Z,JUNO/$T,Mars/$C,Mars/$S,Mars",
    listed("Name,Guests,Table", "{name},1,{table}"),
    listed("Reveller,Table", "{name},{table}"),
    listed("Name,Place,Table", "{name},Bath,{table}"),
    listed("Name,Place,Table,Seat", "{name},York,{table},{seat}"),
    listed("Name,Table name,Seat number", "{name},Table {table},{seat}"),
    listed("Name,Table name", "{name},{god}"),
    listed("Name,Table", "{name},{table} - {god}"),
    listed("Name,Table", "{name},{god} (Table {table})"),
    listed("Name,Table", "{count}. {name},{table}"),
    listed("Name,Table,Photo consent,Checked in,Paid", "{name},{table},Declined,No,No"),
    "Name,Table/$L,One/$M,one/$Z,Table One/$T,Two/$C,2/$S,II",
    listed("", "{name},{table}"),
    listed("", "{table},{name}"),
    listed("", "{name},Table {table}"),
    listed("", "Table {table},{name},Vegan"),
    listed("", "{name},{god}"),
    listed("", "{first},{last},{table}"),
    listed("", "{count},{name},a@example.com,{seat},{table}"),
    listed("Our ball/", "{name},{table},{seat}"),
    listed("", "{name} - Table {table}"),
]


@pytest.mark.parametrize("layout", A_ROW_A_TABLE + A_COLUMN_A_TABLE + A_ROW_A_GUEST)
def test_an_ordinary_layout_needs_no_choices(layout):
    assert sorted(read(sketch(layout))) == EVERYONE
    assert sorted(read(sketch(layout).replace(",", "\t"))) == EVERYONE
    assert sorted(read(workbook(Plan=cells(layout)))) == EVERYONE


@pytest.mark.parametrize("between", [", ", "; ", "\n"])
def test_one_cell_may_hold_a_table(between):
    rows = [[1, sketch("$L|$M|$Z")], [2, sketch("$T|$C|$S")]]
    rows = [[table, guests.replace("|", between)] for table, guests in rows]
    assert sorted(read(workbook(Plan=[["Table", "Guests"], *rows]))) == EVERYONE
    assert sorted(read(workbook(Plan=[[f"Table {at}", who] for at, who in rows]))) == EVERYONE


@pytest.mark.parametrize(
    ("layout", "seats"),
    [
        ("Table,Seat 1,Seat 2,Seat 3/1,$L,,$M", [1, 3]),
        ("Seat,Table 1,Table 2/1,$L,/2,,$T/3,$M,", [1, 3, 2]),
        ("Table 1,Seat,Table 2,Seat/$L,2,$T,1/$M,1,$C,3", [2, 1, 1, 3]),
        ("Table 1/1. $L/2. (empty)/3. $M", [1, 3]),
        ("Table 1/1. $L/2. $M/Table 2/3. $T", [1, 2, None]),
        ("Name,Table,Place/$L,1,4", [4]),
    ],
)
def test_seats_are_taken_from_numbers_that_can_be_nothing_else(layout, seats):
    assert [entry.seat for entry in plan_of(sketch(layout)).entries] == seats


@pytest.mark.parametrize(
    ("layout", "names"),
    [
        (listed("Name,Table", "{name},{god}"), {1: "Jupiter", 2: "Saturn"}),
        (listed("Name,Table,Table name", "{name},{table},{god}"), {1: "Jupiter", 2: "Saturn"}),
        ("Table VII: Olympus/$L/Table 12 (8 guests)/$M", {7: "Olympus"}),
        ("Name,Table/$L,Seven Hills/$M,seven hills/$Z,Twenty-one", {22: "Seven Hills"}),
        ("Name,Table/$L,A/$M,C/$Z,D", {1: "A", 2: "C", 3: "D"}),
    ],
)
def test_tables_keep_their_names(layout, names):
    assert plan_of(sketch(layout)).table_names == names


PLAN = cells(listed("Name,Table", "{name},{table}"))


@pytest.mark.parametrize(
    "sheets",
    [
        {"Plan": PLAN, "Dietary": cells("Name,Table,Diet/$Z,1,Vegan")},
        {"Sheet1": cells("Name,Table,Needs/$Z,1,Vegan/$T,,No figs"), "Sheet2": PLAN},
        {"Meals": cells(listed("Name,Table,Dish", "{name},9,Eel")), "Plan": PLAN},
        {"Plan": PLAN, "Cancelled": cells("Name,Table/Nero,2/Otho,3")},
        {"Plan": PLAN, "Costs": cells("Table linen,40/Cake table,10/Wine,200")},
        {"Answers": cells("Your name,Which table?/$L,5"), "Plan": PLAN},
        {"Main_hall": PLAN[:4], "Gallery": [PLAN[0], *PLAN[4:]]},
        {"Table_1": cells("$L/$M/$Z"), "Table_2": cells("$T/$C/$S")},
    ],
)
def test_other_sheets_do_not_disturb_the_plan(sheets):
    assert sorted(read(workbook(**sheets))) == EVERYONE


def test_a_sheet_of_diets_that_disagrees_is_pointed_out():
    book = workbook(Plan=PLAN, Allergies=cells("Name,Table/$Z,2/$L,1"))
    assert 'Sheet "Allergies" was passed over, but differs about "Zoë Brontë"' in told(book)


@pytest.mark.parametrize(
    ("layout", "choices"),
    [
        (listed("Wer,Wo", "{name},{table}"), Choices(names="wer", tables="Wo")),
        (listed("Wer,Wo", "{name},{god}"), Choices(names="A", tables="b")),
        (listed("Name,Guest,Table", "Jo,{name},{table}"), Choices(names="Guest")),
        (listed("Name,Table,Group", "{name},9,{table}"), Choices(tables="Group")),
        (listed("", "{last},{table},{first}"), Choices(names="C", surnames="A", tables="B")),
        ("Mount Ida,Via Appia/$L,$T/$M,$C/$Z,$S", Choices(layout="columns")),
        ("Mount Ida,$L,$M,$Z/Via Appia,$T,$C,$S", Choices(layout="rows")),
        ("$L/$M/$Z/$T/$C/$S", Choices(share=2)),
        ("Guests/1. $L/2. $M/3. $Z/4. $T/5. $C/6. $S", Choices(share=2)),
        ("$L,/$M,/$Z,/$T,/$C,/$S,", Choices(share=2)),
        ("$L, $M, $Z, $T, $C, $S", Choices(share=2)),
        ("Name,Table/$L,1/$M,1/$Z,/$T,2/$C,/$S,", Choices(share=2)),
    ],
)
def test_the_organiser_may_say_what_a_file_does_not(layout, choices):
    assert sorted(read(sketch(layout), choices)) == EVERYONE


def test_the_organiser_may_choose_between_sheets():
    book = workbook(Draft=cells("Name,Table/$T,1"), Final=PLAN)
    assert sorted(read(book, Choices(sheet="final"))) == EVERYONE
    assert 'Choose from "Draft" and "Final"' in refusal(book, Choices(sheet="Plan"))
    assert 'no column headed "wer"' in refusal(book, Choices(names="Wer"))


def test_sharing_out_is_even_and_keeps_couples_together():
    guests = read("Ann\nBob\nCy\nDi & Ed Fox\nGus\nHal", Choices(share=3))
    tables = dict(guests)
    assert tables["Di Fox"] == tables["Ed Fox"]
    assert sorted(list(tables.values()).count(table) for table in (1, 2, 3)) == [2, 2, 3]


def test_every_fault_is_found_at_once_and_each_can_be_amended():
    data = b"Name,Table\nAnn,1\nBob,1\nCy,3 or 4\n#REF!,1\nDi Ed,\n"
    plan = understand(data, Choices())
    assert [entry.name for entry in plan.entries] == ["Ann", "Bob"]
    mends = [Amendment(("Cy",), 4), Amendment(()), Amendment(("Di", "Ed"), 2)]
    amendments = {fault.key: mend for fault, mend in zip(plan.faults, mends, strict=True)}
    assert read(data, Choices(amendments=amendments))[2:] == [("Cy", 4), ("Di", 2), ("Ed", 2)]
