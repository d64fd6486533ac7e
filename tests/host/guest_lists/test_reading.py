import io
import zipfile

import pytest

from fritillus_host.guest_lists import MOST_BYTES, read_plan
from fritillus_host.messages.errors import Problem
from tests.support.plans import read, refusal, workbook

CLEAN = "Name,Table\nLivia Drusilla,7\nZoë Brontë,7\nJosé Núñez,12\n"
GUESTS = [("Livia Drusilla", 7), ("Zoë Brontë", 7), ("José Núñez", 12)]
LIVIA, ZOE, JOSE = (name for name, _ in GUESTS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_any_encoding_separator_and_line_ending_gives_the_same_plan(encoding, separator):
    for ending in ("\n", "\r\n", "\r", "\r\r\n"):
        text = "Saturnalia, 2026; the plan\n\n" + CLEAN.replace(",", separator)
        assert read(text.replace("\n", ending).encode(encoding)) == GUESTS


@pytest.mark.parametrize(
    "text",
    [
        f" TABLE , guest \n\n7,{LIVIA}\n,\n7, {ZOE} \n12,{JOSE}",
        f"Guests,3,Tables,2\n{CLEAN}Total,3\n",
        f"sep=;\nTable No.;Diet;Guest name\n7;;{LIVIA}\n7;no figs, no fish;{ZOE}\n12;;{JOSE}\n",
        "Last Name,First_Name,Table #\nDrusilla,Livia,7\nBrontë,Zoë,7\nNúñez,José,12\n",
        "Name,Surname,Table\nLivia,Drusilla,7\nZoë Brontë,Brontë,7\nJosé,Núñez,12\n",
        f"Name,Table\n{LIVIA},7\n{ZOE},\n{JOSE},12\n",
        f"Table,Name\nTable 7,\n,{LIVIA}\n,{ZOE}\nXII,\n,{JOSE}\n",
        f"Name,Table\nTable 7,2 guests\n{LIVIA}\n{ZOE}\nTable 12\n{JOSE}\n",
        f"Guests\nTable 7\nName,Seat\n{LIVIA},1\n{ZOE},2\nTable 12\nName,Seat\n{JOSE},1\n",
        f"Our ball\nTable VII: Olympus\n{LIVIA}\n{ZOE}\n\nTable 12 (Hades)\n{JOSE}\n",
        f"Table plan\nTable 7\n{LIVIA}\n{ZOE}\n\nTable 12 Olympus\n{JOSE}\n\nTotal: 3\n",
        f"Table 7\n\n{LIVIA}\n\n{ZOE}\n\nTable 12\n\n{JOSE}\n",
        f"Table,Name\n7,{LIVIA}\n\n,{ZOE}\n12,{JOSE}\n",
        f'Table,Guests\n7,"{LIVIA}\n{ZOE}\n"\n12,{JOSE}\n',
        f"Table 7;\n{LIVIA};\n{ZOE};\n;Table 12\n;{JOSE}",
        f'"Name", "Table"\n"Livia\nDrusilla", "7"\nZoe\u0308\u00a0Brontë\0,7\n{JOSE}\u200b,12\n',
        f"Name,Table,Seat\n{LIVIA},7,1\n{ZOE},7,2\n,7,3\n{LIVIA},7,1\n{JOSE},12,\n",
    ],
)
def test_every_usual_layout_gives_the_same_plan(text):
    assert read(text) == GUESTS


def test_tables_may_stand_side_by_side():
    assert sorted(read(f"Table 7,Table 12\n{LIVIA},{JOSE}\n{ZOE},\n")) == sorted(GUESTS)


@pytest.mark.parametrize(
    "seven", ["Table 7", "7.0", "7,0", "07", "VII", "table vii", "Ⅶ", "T7", "No. 7", "'7", "7E+00"]
)
def test_a_table_number_may_be_written_in_any_usual_way(seven):
    assert read(f"Name;Table\nLivia;{seven}\n") == [("Livia", 7)]


def test_names_that_look_like_code_or_headings_are_only_names():
    names = ["<script>", "=SUM(1)", 'Marcus ""Big"" Cato', "Σοφία 🎲", "Guest", "Cicero, M."]
    text = "Name\nTable 1\n" + "".join(f'"{name}"\n' for name in names)
    assert read(text) == [(name.replace('""', '"'), 1) for name in names]


def test_terminal_escapes_are_taken_out_of_names():
    assert read("Name,Table\n\x1b[31mLivia\x1b[0m\x07\u202e,1\n") == [("Livia", 1)]


@pytest.mark.parametrize(
    ("rows", "told"),
    [
        ("Livia,7.5", 'row 2 has "7.5" for the table'),
        ("Livia,3 or 4", 'row 2 has "3 or 4" for the table'),
        ("Livia,VX", 'row 2 has "VX" for the table'),
        ("Livia,0", "from 1 to 999"),
        ("Livia,1000", "from 1 to 999"),
        ("Livia,1,13", 'row 2 has "13" for the seat'),
        ("Livia,\nMarcus,1", 'row 2 gives "Livia" no table'),
        ("Livia,1\nMarcus,1\n\nJulia,", 'row 5 gives "Julia" no table'),
        ("Livia,1,2\nMarcus,1,II", "row 2 and row 3 both take seat 2"),
        ("Livia,1\nLIVIA,1", 'row 2 and row 3 both put "LIVIA" at table 1'),
        ("Livia,1,2,3", "row 2 has more cells than the header"),
        ('Livia,1\n"Marcus,1\nJulia,2', "row 3 opens a quotation mark"),
        ('"Marcus,1,1\nJulia",2,1', "row 2 has a stray quotation mark"),
        ("#REF!,1", "row 2 has #REF!"),
        ("x" * 201 + ",1", "row 2 has a name of over 200"),
        ("\n".join(f"G{n},1" for n in range(13)), "row 14 is one guest too many for table 1"),
        ("\n".join(f"Gaius,{n + 1}" for n in range(201)), "201 times, from row 2"),
        ("", "no guests were found"),
    ],
)
def test_whatever_is_ambiguous_is_refused_by_its_row_and_cause(rows, told):
    assert told in refusal(f"Name,Table,Seat\n{rows}\n")


@pytest.mark.parametrize(
    ("rows", "told"),
    [
        ("Table 1/Ann/Cancelled/Cy", 'row 3 has "Cancelled", which does not look like a guest'),
        ("Table 1,,Table 2/Ann,Lee,Cy,Ray", 'row 2 has "Lee", which is not a name beneath'),
        ("Item,Quantity/Wine,2/Bread,2/Figs,3", "no tables were found"),
        ("Name,Age/Ann,30/Bob,30", "no tables were found"),
        ("Name,Table/Ann,TBC/Bob,TBC", 'row 2 has "TBC" for the table'),
        ("Table 1/Ann/Table 2 and 3/Cy", 'row 3 has "Table 2 and 3"'),
        ("Name,Table/Ann,Table 3 or IV", 'row 2 has "Table 3 or IV" for the table'),
        ("Name,Table/Ann,1/Bob,-/Cy,2", 'row 3 gives "Bob" no table'),
        ("Name,Table/Ann,1/Bob,\u2014", 'row 3 gives "Bob" no table'),
        ("Table 1/Ann//Please tell Jo of changes", 'row 4 has "Please tell Jo of changes"'),
        ("Table 1/Ann//Carriages come at midnight", "row 4 has"),
        ("Table,Name/1,Ann/,Bob//,Last updated 3 December", 'row 5 has "Last updated'),
        ('Table,Name/1,"Ann/Bob/Cy"', "row 2 seems to have several names"),
        ('Table,Guests/1,"Ann/Lee"/1,Bob', "row 2 seems to have several names"),
        ('Table 1/"Ann Lee/Bob Ray"', "row 2 seems to have several names"),
    ],
)
def test_nobody_is_seated_by_a_guess_at_what_a_row_means(rows, told):
    assert told in refusal(rows.replace("/", "\n"))


def test_a_guest_whose_table_is_not_applicable_does_not_join_the_one_above():
    assert 'row 3 gives "Di" no table' in refusal("Name,Table\nCy,2\nDi,n/a\n")


@pytest.mark.parametrize("name", ["Di", "Ann Page", "Anna von der Heide", "mary ann lee"])
def test_a_name_after_a_blank_row_at_the_foot_is_seated_and_pointed_out(name):
    plan = read_plan(f"Table 1\nAnn\n\nTable 2\nCy\n\n{name}\n".encode())
    assert plan.entries[-1][:2] == (name, 2)
    assert f'"{name}" (row 7) follows a blank row' in plan.notes[0]


def test_a_name_with_a_seat_is_one_guest_however_it_is_wrapped():
    assert read('Name,Table,Seat\n"Dr Ann\nde Vere",1,1\n') == [("Dr Ann de Vere", 1)]


def test_a_name_in_two_columns_is_held_to_the_same_length():
    assert "a name of over 200" in refusal(f"First name,Surname,Table\nAnn,{'x' * 200},1\n")


def test_two_columns_of_names_are_refused():
    assert 'two columns for the name, "Name" and "Guest"' in refusal("Name,Guest,Table\nA,B,1")


def test_what_was_assumed_is_told():
    notes = read_plan("Name,Table\nZoë,1\nMarcus,\nZoë,2\n".encode("cp1252")).notes
    for sign, note in zip(("Windows-1252", "from row 3", "as 2 guests"), notes, strict=True):
        assert sign in note


@pytest.mark.parametrize(
    "data", [b"%PDF-1.7", b"\xd0\xcf\x11\xe0", b"PK\x03\x04 cut", b"\x89PNG" + bytes(range(256))]
)
def test_other_kinds_of_file_are_told_how_to_be_saved(data):
    assert "Save it as" in refusal(data)


def test_the_limits_are_five_megabytes_and_ten_thousand_guests():
    def hall(guests, a_table):
        return "Name,Table\n" + "".join(f"G{n},{n // a_table + 1}\n" for n in range(guests))

    assert len(read(hall(10_000, 12))) == 10_000
    assert "more than 10,000 guests" in refusal(hall(10_001, 6))
    assert "over 5 MB" in refusal(CLEAN + " " * MOST_BYTES)


ROWS = [["Name", "Table"], [LIVIA, 7], [ZOE, 7.0], [JOSE, "XII"]]


@pytest.mark.parametrize(
    "book",
    [
        {"Plan": [["Our ball"], [], *[[None, *row] for row in ROWS]], "merge": ["A1:C1"]},
        {"Plan": [*ROWS[:2], [ZOE], ROWS[3]], "merge": ["B2:B3"]},
        {"Menu": [["Name", "Dish"], [LIVIA, "Dormouse"]], "Plan": ROWS, "Copy": ROWS},
        {"Plan": ROWS, "Draft": [ROWS[0], [JOSE, 7]], "hide": ["Draft"]},
        {"Table_7": [["Name"], [LIVIA], [ZOE]], "Table_12": [["Name"], [JOSE]]},
    ],
)
def test_workbooks_give_the_same_plan(book):
    assert read(workbook(**book)) == GUESTS


def test_a_guest_beneath_a_merged_table_is_not_part_of_it():
    book = workbook(Plan=[*ROWS[:2], [ZOE], [JOSE]], merge=["B2:B3"])
    assert f'sheet "Plan", row 4 gives "{JOSE}" no table' in refusal(book)


def test_sheets_that_contradict_each_other_are_refused():
    book = workbook(Plan=ROWS, Draft=[ROWS[0], [JOSE, 7]])
    assert 'sheets "Plan" and "Draft" seat table 7 differently' in refusal(book)


def test_a_formula_that_was_never_calculated_does_not_lose_its_guest():
    assert read(workbook(Plan=[ROWS[0], ["=SUM(1)", 1]])) == [("=SUM(1)", 1)]


@pytest.mark.parametrize(
    ("part", "told"),
    [(b" " * 26_000_000, "unpacks to more"), (b'<!ENTITY a "b">', "damaged")],
    ids=["size", "entities"],
)
def test_a_workbook_that_would_swell_is_refused_unread(part, told):
    file = io.BytesIO(workbook(Plan=ROWS))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/extra.xml", part)
    assert told in refusal(file.getvalue())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("name", ["É", "Θάλεια", "李明", "Łukasz Żółć", "🎲 Bob", "Ann\u200b Lée"])
def test_unicode_is_never_taken_for_a_code_page(name, encoding):
    plan = read_plan(f"Name,Table\n{name},1\n".encode(encoding))
    assert ([one.name for one in plan.entries], plan.notes) == ([name.replace("\u200b", "")], [])


def test_one_accent_at_the_end_of_a_long_windows_file_is_read():
    rows = "".join(f"Guest {n},{n // 6 + 1},{'x' * 200}\n" for n in range(1500))
    plan = read_plan(f"Name,Table,Notes\n{rows}Zoë,300,\n".encode("cp1252"))
    assert plan.entries[-1].name == "Zoë"


@pytest.mark.parametrize("first", ["utf-8", "utf-8-sig"])
def test_a_file_that_mixes_two_encodings_gets_a_message(first):
    with pytest.raises(Problem, match="Retype it, or save the file as UTF-8"):
        read_plan("Name,Table\nZoë,1\n".encode(first) + "Seán,2\n".encode("cp1252"))
