import io
import json
import re
from pathlib import Path

import pytest

from fritillus_host.messages.errors import Problem
from fritillus_host.rules.sheet_files import LONGEST_LINE, sheets_in
from tests.support.in_process import fritillus

MANUAL = (Path(__file__).parents[3] / "docs" / "rules.md").read_text(encoding="utf-8")
SHEET, ANSWER = re.findall(r"```json\n(.+?\n)```", MANUAL, re.DOTALL)


def sheet(game="augustus", **changes):
    return json.dumps({"game": game, "players": ["Zoë", "Marcus"]} | changes, ensure_ascii=False)


def test_the_manuals_sheet_gets_the_manuals_answer(tmp_path):
    (tmp_path / "sheets.jsonl").write_text(SHEET)
    assert fritillus("replay", tmp_path / "sheets.jsonl", "--json") == (0, ANSWER, "")
    assert json.loads(ANSWER) == {"purses": [3, 6, 6], "pot": 3, "turn": 2, "winners": []}


@pytest.mark.parametrize(
    ("actions", "turn", "legal"),
    [([], 0, ["capita", "navia"]), (["Navia "], 0, []), (["navia", [2]], None, [])],
)
def test_a_game_with_moves_always_says_which_are_legal(actions, turn, legal):
    line = sheet("Capita aut navia", options={"counters": 1}, actions=actions, note="mine")
    answer = json.loads(fritillus("replay", "-", "--json", stdin=line.encode())[1])
    assert (answer["turn"], answer["legal"]) == (turn, legal)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_reads_alike_however_it_was_saved(encoding, newline):
    text = newline.join(["", sheet(actions=[[1, 2, 4, 4]]), "  ", ""])
    assert fritillus("replay", "-", stdin=text.encode(encoding)) == (
        0,
        "Line 2: Augustus\n"
        "   1  1 2 4 4      Dog and two sixes: Zoë pays 3\n"
        "Purses: Zoë 7, Marcus 10. Pot: 3.\n"
        "Marcus to throw.\n\n",
        "",
    )


BAD_SHEETS = [
    ("{", "not JSON"),
    ("[1]", "a sheet looks like"),
    ("[" * 100_000, "nested too deeply"),
    ("9" * 5000, "enormous number"),
    (" " * LONGEST_LINE + sheet(), "longer than 4,000,000"),
    ('{"game": "tali", "game": "jactus"}', '"game" is given twice'),
    (sheet("agustus"), "Did you mean augustus?"),
    (sheet(7), '"game" must be'),
    (sheet(players="AB"), '"players" must be'),
    (sheet(players=[1, 2]), '"players" must be'),
    (sheet(players=["A"]), "for 2 to 12 players"),
    (sheet(options=[]), '"options" must be'),
    (sheet(Option={"counters": 5}), '"Option" should be spelt "options"'),
    (sheet(options={"counters": "x" * 9999}), "counters must be a whole number"),
    (sheet(actions="1234"), '"actions" must be'),
    (sheet(actions=[[1, 2, 3, 4], [1, 2, 3, 5]]), "action 2, [1, 2, 3, 5]: these dice have no"),
    (sheet(actions=[[True, 2, 3, 4]]), "action 1, [true, 2, 3, 4]: a throw is a list of whole"),
    (sheet(actions=[None]), "action 1, null"),
    (sheet("hazard", actions=[7]), "a move is a string"),
    (sheet("jactus", actions=[[6] * 5] * 2), "action 2, [6, 6, 6, 6, 6]: the game is over"),
]


@pytest.mark.parametrize(("line", "reason"), BAD_SHEETS, ids=[reason for _, reason in BAD_SHEETS])
def test_a_bad_sheet_is_answered_with_its_fault_and_the_next_is_still_scored(line, reason):
    status, out, err = fritillus("replay", "-", "--json", stdin=f"{line}\n{SHEET}".encode())
    refusal, answer = out.splitlines(keepends=True)
    assert reason in json.loads(refusal)["error"]
    assert len(refusal) < 400
    assert (status, answer) == (1, ANSWER)
    assert "1 of 2 sheets refused" in err


def test_a_name_cannot_steer_the_terminal():
    line = sheet("tali", players=["\x1b[2J", "B"], options={"rounds": 1}, actions=[[1] * 4] * 2)
    out = fritillus("replay", "-", stdin=line.encode())[1]
    assert "Scores:  [2J 1, B 1.\nWon by  [2J and B." in out


def test_a_missing_or_empty_file_gets_one_line(tmp_path):
    status, out, err = fritillus("replay", tmp_path / "none.jsonl")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert fritillus("replay", "-") == (0, "", "There are no game sheets in that file.\n")


def replayed(text):
    status, out, _ = fritillus("replay", "-", "--json", stdin=text.encode())
    return status, out


@pytest.mark.parametrize("spelt", [float, str, lambda number: f" {number}.00"])
def test_a_whole_number_may_be_a_float_or_in_quotes(spelt):
    written = json.loads(SHEET)
    written["actions"] = [list(map(spelt, throw)) for throw in written["actions"]]
    written["options"] = {"counters": spelt(6), "first": spelt(0), "credit": "False"}
    assert replayed(json.dumps(written)) == (0, ANSWER)


@pytest.mark.parametrize("face", [2.5, "2.5", "two", "", "\N{ARABIC-INDIC DIGIT TWO}"])
def test_nothing_else_is_taken_for_a_face(face):
    assert "a list of whole numbers" in replayed(sheet(actions=[[1, 1, 1, face]]))[1]


@pytest.mark.parametrize("indent", [None, 0, 2, "\t"])
def test_an_array_or_pretty_sheets_read_like_lines(indent):
    three = [json.loads(SHEET)] * 3
    assert replayed(json.dumps(three, indent=indent)) == (0, ANSWER * 3)
    assert replayed("\n".join(json.dumps(one, indent=indent) for one in three)) == (0, ANSWER * 3)
    assert replayed(json.dumps([], indent=indent)) == (0, "")


def test_an_array_may_be_longer_than_a_sheet_may():
    padded = json.loads(SHEET) | {"note": "x" * 900_000}
    assert replayed(json.dumps([padded] * 15)) == (0, ANSWER * 15)


@pytest.mark.parametrize(
    ("text", "fault", "answers"),
    [
        (f'[\n{SHEET},\n{{"game": 1}},\n{SHEET}]', r"line 4: \"game\" must be", 2),
        (f"[\n{SHEET},{{game}},\n{SHEET}]", "on line 3), so the rest was not read", 1),
        (f"[{SHEET},{SHEET}", "no closing ]", 2),
    ],
    ids=["a bad sheet", "bad JSON", "cut short"],
)
def test_a_fault_in_an_array_is_placed_by_its_line(text, fault, answers):
    status, out = replayed(text)
    assert (status, fault in out, out.count(ANSWER)) == (1, True, answers)


class Endless(io.RawIOBase):
    def __init__(self, opening):
        self.opening, self.given = opening, 0

    def readable(self):
        return True

    def readinto(self, buffer):
        buffer[:] = (self.opening if not self.given else b"").ljust(len(buffer), b"1")
        self.given += len(buffer)
        return len(buffer)


def test_an_endless_line_is_refused_at_the_limit():
    found = sheets_in(io.BufferedReader(stream := Endless(b'{"game": "')))
    assert "longer than" in str(next(found)[1])
    assert stream.given < 1.1 * LONGEST_LINE
    with pytest.raises(Problem, match="Line 1 seems to have no end"):
        next(found)


def test_an_endless_array_is_refused_too():
    [(_, refusal)] = sheets_in(io.BufferedReader(Endless(b'[{"game": "')))
    assert "the rest was not read" in str(refusal)
