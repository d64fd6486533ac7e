"""Whoever is left out, added or doubtful is named."""

import io
import zipfile
from types import SimpleNamespace

import pytest
import xlwt
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from fritillus_host.guest_lists import Choices
from fritillus_host.guest_lists.files import xls
from tests.support.in_process import fritillus
from tests.support.plans import cells, plan_of, read, refusal, told, workbook


def names(data):
    return [name for name, _ in read(data)]


@pytest.mark.parametrize(
    ("heading", "yes", "no"),
    [
        ("Attendee Status", "Attending", "Not Attending"),
        ("RSVP", "Accepts with pleasure", "Regretfully declines"),
        ("Attending?", "Y", "N"),
        ("Coming", "TRUE", "FALSE"),
        ("Will you be attending?", "Yes - cannot wait", "Sorry I can't make it"),
        ("Order status", "Completed", "Refunded"),
        ("Response", "", "Declined"),
        ("Cancelled", "no", "x"),
        ("Notes", "No nuts", "Cancelled 3 Dec"),
        ("Comments", "no", "not coming"),
    ],
)
@pytest.mark.parametrize("table", ["1", ""])
def test_a_guest_who_declined_is_left_out_and_named(heading, yes, no, table):
    text = f"Name,{heading},Table\nAnn,{yes},1\nNero,{no},{table}\nBob,{yes},1\n"
    assert names(text) == ["Ann", "Bob"]
    assert f'"{no}"' in told(text)
    assert '"Nero" (row 3)' in told(text)


@pytest.mark.parametrize(
    "rows",
    [
        "Name,Table/Ann,1/Nero (cancelled),1",
        "Name,Table/Ann,1/Nero - not coming,1",
        "Name,Table/Ann,1/Nero,Declined",
        "Name,Table/Ann,1//Declined,/Nero,1",
        "Name,Table/Ann,1//Waiting list,/Nero,",
        "Table 1/Ann/RESERVES:/Nero",
    ],
)
def test_so_is_one_who_is_marked_in_another_way(rows):
    text = rows.replace("/", "\n")
    assert names(text) == ["Ann"]
    assert told(text).startswith("Left out")
    assert "Nero" in told(text)


@pytest.mark.parametrize(
    ("heading", "cell"),
    [("RSVP", "Maybe"), ("RSVP", "No reply"), ("Notes", "Her son cancelled"), ("Party size", "2")],
)
def test_a_doubtful_guest_is_seated_and_named(heading, cell):
    text = f"Name,Table,{heading}\nAnn,1,{cell}\n"
    assert names(text) == ["Ann"]
    assert '"Ann" (row 2)' in told(text)
    assert cell in told(text)


@pytest.mark.parametrize(
    "cell", ["TBC", "t.b.a.", "(empty)", "Spare seat 2", "VACANT", "Reserved", "???", "Guest TBD"]
)
def test_a_placeholder_takes_no_chair(cell):
    text = f"Name,Table\nAnn Free,1\n{cell},1\n{cell},1\n"
    assert names(text) == ["Ann Free"]
    assert f'"{cell}" (row 3)' in told(text)


@pytest.mark.parametrize(
    ("cell", "party"),
    [
        ("Ada North +1", ["Ada North", "Guest of Ada North"]),
        ("Ada (plus one)", ["Ada", "Guest of Ada"]),
        ("Ada + 2", ["Ada", "Guest of Ada", "Guest 2 of Ada"]),
        ("Dan West and Guest", ["Dan West", "Guest of Dan West"]),
        ("Dan & partner", ["Dan", "Guest of Dan"]),
        ("Ben & Cleo East", ["Ben East", "Cleo East"]),
        ("Ben Ray and Cleo de Vere", ["Ben Ray", "Cleo de Vere"]),
        ("Mr & Mrs Smith", ["Mr Smith", "Mrs Smith"]),
        ("The Smith family", ["The Smith family"]),
        ("Ada North x2", ["Ada North x2"]),
        ("East, Ben & Cleo", ["East, Ben & Cleo"]),
    ],
)
def test_several_in_a_cell_get_their_chairs_or_are_pointed_out(cell, party):
    text = f'Name,Table\n"{cell}",1\n'
    assert names(text) == party
    assert f'"{cell}" (row 2)' in told(text)


@pytest.mark.parametrize("name", ["Sandy Anderson", "Drusilla, Livia", "50 Cent", "A. N. Other"])
def test_an_ordinary_name_raises_no_doubt(name):
    text = f'Name,Table\n"{name}",1\nBob,1\n'
    assert (names(text), told(text)) == ([name, "Bob"], "")


def test_a_companion_with_a_row_of_their_own_has_one_chair():
    assert names("Name,Table\nAda,1\nAda +1,1\n") == ["Ada", "Ada +1"]
    assert names("Name,Partner,Table\nAda,Finn,1\nFinn,Ada,1\n") == ["Ada", "Finn"]


@pytest.mark.parametrize(
    ("heading", "cell", "companion"),
    [
        ("Plus One", "Finn Dale", "Finn Dale"),
        ("Plus 1?", "Yes - Finn Dale", "Finn Dale"),
        ("+1", "Yes", "Guest of Ada"),
        ("Plus-ones", "1", "Guest of Ada"),
        ("Guest 2", "Finn Dale", "Finn Dale"),
        ("Name of your guest", "Finn Dale", "Finn Dale"),
        ("Partner's name", "TBC", "Guest of Ada"),
        ("Bringing a guest?,Plus one name,Plus one meal", "Yes,Finn Dale,Eel", "Finn Dale"),
        ("Partner first name,Partner last name", "Finn,Dale", "Finn Dale"),
    ],
)
def test_a_plus_one_column_seats_its_guests(heading, cell, companion):
    text = f"Name,Table,{heading}\nAda,1,{cell}\nBen,1,No\nCy,1,\n"
    assert names(text) == ["Ada", companion, "Ben", "Cy"]
    assert f"brings {companion}, from the column" in told(text)


@pytest.mark.parametrize(
    ("tables", "far"), [([*range(1, 17), 61], 61), ([1, 1, 2, 2, 22], 22), ([101, 102, 11], 11)]
)
def test_a_table_far_from_the_others_is_pointed_out(tables, far):
    text = "Name,Table\n" + "".join(f"G{at},{table}\n" for at, table in enumerate(tables))
    assert told(text).startswith(f"Table {far} is far from")
    assert len(plan_of(text).notes) == 1


def test_a_companion_who_declined_has_no_chair():
    text = "Name,Table,Plus one,Plus one RSVP\nAda,1,Finn,No\n"
    assert names(text) == ["Ada"]
    assert '"Finn" under "Plus one", who was given no chair' in told(text)


def test_tables_numbered_by_room_are_not():
    assert not told("Name,Table\nA,101\nB,102\nC,201\nD,202\n")


def test_with_no_header_a_first_row_that_is_passed_over_is_named():
    assert '"Ann Lee" (row 1) was taken as a heading' in told("Ann Lee,\nBob Ray,1\nCy Fox,1\n")
    assert read("Ann,1\nBob Ray,1\nCy Fox,2\n") == [("Ann", 1), ("Bob Ray", 1), ("Cy Fox", 2)]


def test_a_misspelt_table_is_pointed_out():
    text = "Name,Table\nA,Jupiter\nB,Jupiter\nC,Jupitor\n"
    assert '"C" (row 4) is alone at "Jupitor"' in told(text)


ROWS = cells("Name,Table/Ann,1/Nero,1/Otho,1/Bob,2/Cy,")


def as_xlsx():
    return workbook(
        Plan=ROWS, Old=ROWS[:2], hide=["Old"], hide_rows=[3], strike=["A4"], merge=["B5:B6"]
    )


def as_xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Plan")
    for row, (name, table) in enumerate(ROWS):
        sheet.write(row, 0, name, xlwt.easyxf(f"font: struck_out {name == 'Otho'}"))
        if row < 4:
            sheet.write(row, 1, table)
    sheet.write_merge(4, 5, 1, 1, 2)
    sheet.row(2).hidden = True
    book.save(file := io.BytesIO())
    return file.getvalue()


def zipped(**parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def as_ods(repeats=1):
    def row(name, table, of_row="", of_name="", of_table=""):
        number = f'office:value-type="float" office:value="{table}"' if table else ""
        return (
            f'<table:table-row {of_row}><table:table-cell office:value-type="string" {of_name}>'
            f"<text:p>{name}</text:p></table:table-cell><table:table-cell {number} {of_table}/>"
            '<table:table-cell table:number-columns-repeated="16000"/></table:table-row>'
        )

    spaces = " ".join(
        f'xmlns:{one}="urn:oasis:names:tc:opendocument:xmlns:{one}:1.0"'
        for one in ("office", "style", "table", "text")
    )
    rows = [
        row("Livia", 1, 'table:visibility="filter"'),
        row("Ann", 1, f'table:number-rows-repeated="{repeats}"'),
        row("Nero", 1, 'table:visibility="collapse"'),
        row("Otho", 1, of_name='table:style-name="gone"'),
        row("Bob", 2, of_table='table:number-rows-spanned="2"'),
        row("Cy", None),
    ]
    content = (
        f"<office:document-content {spaces}><office:automatic-styles>"
        '<style:style style:name="gone">'
        '<style:text-properties style:text-line-through-style="solid"/></style:style>'
        '</office:automatic-styles><office:body><office:spreadsheet><table:table table:name="Plan">'
        f"{''.join(rows)}</table:table></office:spreadsheet></office:body>"
        "</office:document-content>"
    )
    parts = {"content.xml": content, "META-INF/manifest.xml": "<manifest/>"}
    return zipped(mimetype="application/vnd.oasis.opendocument.spreadsheet", **parts)


@pytest.mark.parametrize("saved", [as_xlsx, as_xls, as_ods])
def test_hidden_struck_out_and_merged_cells_count_in_every_kind_of_workbook(saved):
    assert read(saved()) == [("Ann", 1), ("Bob", 2), ("Cy", 2)]
    left_out = {one.name: one.why for one in plan_of(saved()).left_out}
    assert (left_out["Nero"], left_out["Otho"]) == ("in a hidden row", "struck out")


def test_an_ods_cell_is_read_as_it_is_shown():
    parts = zipfile.ZipFile(io.BytesIO(as_ods()))
    parts = {name: parts.read(name).decode() for name in parts.namelist()}
    note = "<office:annotation><text:p>Call her</text:p></office:annotation>"
    name = "<text:p>Ann<text:s/><text:span>de</text:span><text:line-break/>Vere</text:p>"
    parts["content.xml"] = parts["content.xml"].replace("<text:p>Ann</text:p>", note + name)
    assert read(zipped(**parts))[0] == ("Ann de Vere", 1)


def test_an_xls_file_whose_sectors_form_a_ring_is_called_damaged(monkeypatch):
    ring = SimpleNamespace(SSAT=[1, 2, 0])  # xlwt cannot write a file with short sectors
    monkeypatch.setattr(xls, "CompDoc", lambda *_, **__: ring)
    assert "damaged" in refusal(as_xls())


def test_a_small_file_that_declares_a_vast_sheet_is_refused_unread():
    assert "too many cells" in refusal(as_ods(repeats=10**9))


def as_excel_saves(strings, rows):
    """Each text is stored once, and a cell gives its number."""
    made = zipfile.ZipFile(io.BytesIO(workbook(Plan=[])))
    parts = {name: made.read(name).decode() for name in made.namelist()}
    kind = f'<Override PartName="/xl/texts.xml" ContentType="{SHARED_STRINGS}"/></Types>'
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace("</Types>", kind)
    texts = "".join(f"<si>{one}</si>" for one in strings)
    parts["xl/texts.xml"] = f'<sst xmlns="{SHEET_MAIN_NS}">{texts}</sst>'
    lines = ("".join(f'<c t="s"><v>{at}</v></c>' for at in row) for row in rows)
    parts["xl/worksheets/sheet1.xml"] = (
        f'<worksheet xmlns="{SHEET_MAIN_NS}"><dimension ref="A1"/><sheetData>'
        f"<row>{'</row><row>'.join(lines)}</row></sheetData></worksheet>"
    )
    return zipped(**parts)


SHARED = [f"<t>{text}</t>" for text in ("Name", "Table", "1", "")]
SHARED += ["<r><rPr><strike/></rPr><t>Nero</t></r><r><t>Titus</t></r>"]


def test_shared_texts_keep_their_styling_and_empty_ones_are_no_rows():
    assert read(as_excel_saves(SHARED, [[0, 1], [4, 2], *[[3]] * 25_100])) == [("Titus", 1)]


def test_a_sheet_with_too_many_rows_is_refused_before_they_are_parsed():
    damaged = [["no number"]]
    book = as_excel_saves(SHARED, [[0, 1], *[[4, 2]] * 99, *damaged, *[[4, 2]] * 25_000])
    assert "over 25,000 rows" in refusal(book)
    assert "over 25,000 rows" in refusal(as_ods(repeats=25_001), Choices(names="A", tables="B"))


def test_a_name_typed_after_a_struck_out_one_takes_its_place():
    cell = CellRichText(TextBlock(InlineFont(strike=True), "Nero"), " Titus")
    assert names(workbook(Plan=[["Name", "Table"], [cell, 1]])) == ["Titus"]


def test_a_formula_with_no_value_is_worked_round_or_named():
    joined = [["First", "Last", "Name", "Table"], ["Ann", "Lee", '=A2&" "&B2', 1]]
    assert names(workbook(Plan=joined)) == ["Ann Lee"]
    for row in (["=Guests!A2", 1], ["Ann", "=C2+1"]):
        said = refusal(workbook(Plan=[["Name", "Table"], row]))
        assert "row 2 has a formula with no value. Open the file" in said


def test_a_numbers_file_is_called_one(tmp_path):
    assert "Apple Numbers" in refusal(zipped(**{"Index/Document.iwa": "x"}))
    (folder := tmp_path / "plan.numbers").mkdir()
    assert "Apple Numbers" in fritillus("guests", "import", tmp_path / "ball.db", folder)[2]
