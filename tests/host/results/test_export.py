import csv
import io
import json
from datetime import datetime
from random import Random

import openpyxl
import pytest
from openpyxl.utils.escape import unescape

from fritillus import catalogue
from fritillus_host.results import export, workbooks
from fritillus_host.results.spreadsheets import Rows
from tests.support.in_process import fritillus
from tests.support.scripted import EVENING, ScriptedTable, seat_guests

NAMES = ["Zoë Brontë", "=SUM(1)", '@x,"y";=1', "#NAME", "-2+3 \x1b]0;x\x07\uffff"]


@pytest.fixture
def played(event):
    seat_guests(event, "Name,Table\nZoë Brontë,1\nMarcus,1\n")
    ScriptedTable(event, 1).start().play(4142, 1111).void(keep=1).play(1234, source="keyed")
    return event


@pytest.fixture
def awkward(event):
    """The plan would tidy these names, but a unit's own labels come as they are."""
    seats = [[chair, chair + 1, name] for chair, name in enumerate(NAMES)]
    ScriptedTable(event, 1).start(seats=seats).play(*[1222] * len(NAMES))
    return event


def written(event, format, **options):
    export.write(event, file := io.BytesIO(), format, **options)
    return file.getvalue()


def json_rows(event, *options):
    status, out, _ = fritillus("export", event.path, "--format", "jsonl", *options)
    assert status == 0
    return [json.loads(line) for line in out.splitlines()]


def test_each_throw_is_a_row_and_voided_ones_are_marked(played):
    first, voided, venus = json_rows(played)
    assert datetime.fromisoformat(first.pop("time")).timestamp() == EVENING + 36
    assert first == {
        "table": 1,
        "seq": 3,
        "game": "augustus",
        "player": "Zoë Brontë",
        "faces": [4, 1, 4, 2],
        "source": "generated",
        "verdict": "Dog and two sixes: Zoe pays 3",
        "pot": 3,
        "voided": False,
        "gain": -3,
        "dice": "d4",
        "set_aside": "",
        "time_is": "exact",
        "unit": "0000000000000001",
        "game_id": "0000000000000001-00000001-1",
    }
    assert voided["voided"] is True
    assert (venus["player"], venus["source"], venus["pot"]) == ("Marcus", "keyed", 0)


def test_test_throws_say_so_and_other_events_are_left_out(played):
    ScriptedTable(played, 2).start(seats=2, event_id="0" * 16).play(1244)
    ScriptedTable(played, 3, heard=False).start(seats=2).play(1244)
    played.set("opened_at", EVENING + 3600)
    rows = [(row["table"], row["set_aside"], row["time_is"]) for row in json_rows(played)]
    assert rows == [(1, "test", "exact")] * 3 + [(3, "", "unknown")]


def test_moves_come_only_on_request(event):
    ScriptedTable(event, 1).start("capita-aut-navia", seats=2).play("navia", 2)
    assert [row["faces"] for row in json_rows(event)] == [[2]]
    assert [row["move"] for row in json_rows(event, "--moves")] == ["navia", None]


def test_standings_are_a_row_a_guest(played):
    assert written(played, "csv", kind="standings", separator=";").decode() == (
        "\ufeffranking;place;name;table;counters;wins;games;points\r\n"
        "counters;1;Marcus;1;3;0;1;\r\n"
        "counters;2;Zoë Brontë;1;-3;0;1;\r\n"
    )


def test_no_csv_cell_is_a_formula_whichever_separator_is_expected(awkward):
    text = written(awkward, "csv").decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["player"] for row in rows[:3]] == ["Zoë Brontë", "'=SUM(1)", "'@x,\"y\";'=1"]
    assert (rows[0]["faces"], rows[0]["gain"], rows[0]["voided"]) == ("1 2 2 2", "-1", "false")
    assert all(line.isprintable() for line in text.split("\r\n"))
    for separator in ",;":
        cells = {cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row}
        assert {cell for cell in cells if cell.startswith(tuple("=+-@"))} <= {"-1"}


def test_a_workbook_holds_names_as_text_and_numbers_as_numbers(awkward):
    header, *rows = openpyxl.load_workbook(io.BytesIO(written(awkward, "xlsx"))).active.rows
    rows = [dict(zip((cell.value for cell in header), row, strict=True)) for row in rows]
    assert [row["player"].value for row in rows[:4]] == NAMES[:4]
    assert {row[column].data_type for row in rows for column in ("player", "verdict")} == {"s"}
    assert (rows[1]["pot"].value, rows[1]["voided"].value) == (2, False)
    assert rows[0]["time"].value == datetime.fromtimestamp(EVENING + 36)


def test_rows_beyond_excels_last_go_on_another_sheet(played, monkeypatch):
    monkeypatch.setattr(workbooks, "_SHEET_ROWS", 2)
    book = openpyxl.load_workbook(io.BytesIO(written(played, "xlsx")))
    assert [(sheet.title, sheet.max_row) for sheet in book] == [("Throws", 3), ("Throws1", 2)]


def test_a_workbook_keeps_each_kind_of_value_and_its_format():
    texts = [
        "007",
        " <b>&amp; ",
        "{0}",
        "=1+1",
        "#N/A",
        "Θάλεια 🎲",
        "<r>a & b</r>",
        "{=1}",
        "http://a.b",
    ]
    values = [*texts, "", None, -3, 16.67, True, [6, 1], datetime(2026, 12, 17, 21, 5, 9, 999)]
    columns = {f"c{at}": 5 + at for at in range(len(values))}
    workbooks.write_workbook(Rows("All", columns, [tuple(values)]), file := io.BytesIO())
    sheet = openpyxl.load_workbook(file).active
    header, row = sheet.rows
    expected = [*texts, None, None, -3, 16.67, True, "6 1", datetime(2026, 12, 17, 21, 5, 9)]
    assert [cell.value for cell in row] == expected
    assert "".join(cell.data_type for cell in row) == "sssssssssnnnnbsd"
    assert row[-1].number_format == "yyyy-mm-dd h:mm:ss"
    assert (header[0].font.b, row[0].font.b, sheet.freeze_panes) == (True, False, "A2")
    assert int(sheet.column_dimensions["C"].width) == 7  # and its padding


def test_text_like_excels_code_for_a_character_stays_as_it_is():
    workbooks.write_workbook(Rows("All", {"name": 9}, [("_x0041_",)]), file := io.BytesIO())
    assert unescape(openpyxl.load_workbook(file).active["A2"].value) == "_x0041_"


def test_a_terminal_is_shown_a_workbooks_rows_as_they_are_written(played, tmp_path, monkeypatch):
    arguments = "export", played.path, "-o", tmp_path / "out.xlsx"
    assert "rows" not in fritillus(*arguments).err
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "Writing the workbook: 3 rows" in fritillus(*arguments).err


def test_a_workbook_with_no_rows_has_its_header(event):
    (sheet,) = openpyxl.load_workbook(io.BytesIO(written(event, "xlsx")))
    assert (sheet.max_row, sheet["A1"].value) == (1, "time")


def test_the_files_ending_chooses_the_format(played, tmp_path):
    assert fritillus("export", played.path, "--output", tmp_path / "all.XLSX")[0] == 0
    assert openpyxl.load_workbook(tmp_path / "all.XLSX").active.max_row == 4
    assert fritillus("export", played.path, "--format", "pdf")[0] == 2


@pytest.mark.parametrize(
    ("call", "name", "ending"),
    [
        ("export --format csv", "all.xlsx", ".csv"),
        ("export --format xlsx", "all.CSV", ".xlsx"),
        ("export", "all.html", ".csv"),
        ("report", "plan.csv", ".html"),
        ("cards --table 1", "plan.xlsx", ".html"),
    ],
)
def test_an_ending_that_belies_the_format_is_refused(played, tmp_path, call, name, ending):
    (file := tmp_path / name).write_text("earlier")
    status, _, err = fritillus(*call.split(), played.path, "--output", file)
    assert (status, file.read_text()) == (2, "earlier")
    assert f"End the name in {ending}" in err


def test_an_ending_that_names_no_format_takes_any(played, tmp_path):
    file = tmp_path / "all.txt"
    assert fritillus("export", played.path, "--format", "jsonl", "--output", file)[0] == 0
    assert file.read_text("utf-8").startswith("{")


@pytest.mark.parametrize("command", ["export", "report", "cards"])
@pytest.mark.parametrize("ending", ["", "-wal"])
def test_the_event_itself_is_never_written_over(played, command, ending):
    status, _, err = fritillus(command, played.path, "--output", f"{played.path}{ending}")
    assert status == 1
    assert "an event's own file" in err
    assert len(json_rows(played)) == 3


def test_a_failed_export_leaves_the_earlier_file_whole(played, tmp_path, monkeypatch):
    def fill_the_disk(event, file, *_):
        file.write(b"half")
        raise OSError(28, "No space left on device")

    (folder := tmp_path / "out").mkdir()
    (file := folder / "all.csv").write_text("earlier")
    monkeypatch.setattr(export, "write", fill_the_disk)
    status, _, err = fritillus("export", played.path, "--output", file)
    assert status == 1
    assert "No space left" in err
    assert [path.read_text() for path in folder.iterdir()] == ["earlier"]


@pytest.mark.parametrize("game", catalogue.MAIN)
def test_the_movements_of_counters_add_up_to_the_standings(event, game):
    table, rng = ScriptedTable(event, 1), Random(3)
    for _ in range(2):
        table.start(game, seats=min(4, catalogue.load(game).seats[-1]))
        while table.referee.game.turn is not None and table.referee.actions < 25:
            table.play_on(1, rng)
    table.void(keep=table.referee.actions // 2)
    totals = {row["name"]: row["counters"] or 0 for row in json_rows(event, "--standings")}
    for row in json_rows(event, "--counters"):
        assert row["cause"] != "gap"
        totals[row["player"]] -= row["counters"]
    assert set(totals.values()) == {0}


@pytest.mark.parametrize("separator", ",;")
def test_a_dash_inside_a_name_is_left_alone(event, separator):
    names = ["Lee, -Jr", "Lee; -Sr"]
    ScriptedTable(event, 1).start(seats=[[0, 1, names[0]], [1, 2, names[1]]]).play(1222, 1222)
    text = written(event, "csv", separator=separator).decode("utf-8-sig")
    assert [
        row["player"] for row in csv.DictReader(io.StringIO(text), delimiter=separator)
    ] == names
