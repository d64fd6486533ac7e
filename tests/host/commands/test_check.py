"""`fritillus check`, on the example game and on that game with each kind of fault put in."""

import re
from pathlib import Path

import pytest

from fritillus_host import testing
from fritillus_host.checking import examination
from tests.support.in_process import fritillus

TWINS = (Path(__file__).parents[3] / "examples/twins/games/twins.py").read_text("utf-8")
TURN = "        self.turn = self._after(seat)\n"


def with_line(*lines):
    return TWINS.replace(TURN, "".join(f"        {line}\n" for line in lines) + TURN)


@pytest.fixture
def check(tmp_path):
    def check(source, encoding="utf-8"):
        (tmp_path / "twins.py").write_text(source, encoding, newline="\r\n")
        return fritillus("check", tmp_path / "twins.py")

    return check


def test_the_example_passes_even_as_notepad_saves_it(check):
    status, out, err = check(TWINS, "utf-8-sig")
    assert (status, out.endswith("it keeps to every rule.\n"), err) == (0, True, "")


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("import random", "a game imports nothing outside fritillus.games: random"),
        ("from fritillus import catalogue", "a game imports nothing outside"),
        ("half = self.pot / 2", "a game uses whole numbers only"),
        ("word = 'Glück'", "a game's text is ASCII"),
        ("verdict.name = verdict.name.title()", "CircuitPython cannot run this: no method title"),
        ("both = [*faces, 1]", "CircuitPython cannot run this: a star inside"),
        ("print(faces)", "a game depends only on its throws and moves"),
        ("self.purses[seat + 1]", "it raises IndexError"),
        ("if", "it does not load (SyntaxError"),
    ],
)
def test_a_fault_in_a_line_is_named_by_it(check, line, told):
    number = TWINS[: TWINS.index(TURN)].count("\n") + 1
    status, out, _ = check(with_line(line))
    assert (status, f"twins.py:{number}: {told}" in out) == (1, True), out


@pytest.mark.parametrize(
    ("source", "told"),
    [
        (
            with_line("self.pot += faces == [6, 6]"),
            r"counters must be conserved: .* not \d+\.\n +with \d+ players .*\n +after \[6, 6\]\n",
        ),
        (
            with_line(
                "self.seen = getattr(self, 'seen', 0) + 1", "verdict.story += str(self.seen)"
            ),
            "whole state must be in `fields`: seen is not",
        ),
        (
            with_line("if faces == [1, 2]:", "    raise Refused('no')").replace(
                "import GAIN", "import Refused, GAIN"
            ),
            "a refusal must change nothing",
        ),
        (with_line("self.winners = ()"), r"state holds only .*: winners is \(\)"),
        (with_line("verdict.story *= 9"), "a verdict must fit 63 characters"),
        (TWINS.replace("self._after(seat)", "1 - min(seat, 1)"), "the turn must pass over guests"),
        (TWINS.replace("None if self.turn is None else ", ""), "nothing is due once the game is"),
        (TWINS.replace("        return verdict\n", ""), "must give a Verdict"),
        (TWINS.replace("def rules", "def rulez"), r"it must define `rules\(self\)`"),
        (TWINS.replace("GAME = Twins", ""), "must end with `GAME = "),
        (with_line("raise SystemExit"), "it raises SystemExit"),
    ],
    ids=lambda value: "" if "\n" in value else value[:30],
)
def test_a_fault_in_play_is_named_with_the_throws(check, source, told):
    status, out, err = check(source)
    assert (status, bool(re.search(told, out))) == (1, True), out
    assert "Mend the game" in err


def test_a_loop_that_does_not_end_is_named(check, monkeypatch):
    monkeypatch.setattr(examination, "STUCK_S", 0.5)
    monkeypatch.setattr(testing.Game, "stuck", True, raising=False)  # so that it ends with the test
    status, out, _ = check(with_line("while hasattr(self, 'stuck'): pass"))
    assert (status, bool(re.search(r"twins.py:\d+: it is still running here", out))) == (1, True)


def test_pytest_gets_the_same_faults(tmp_path):
    (path := tmp_path / "twins.py").write_text(with_line("self.pot += 1"))
    with pytest.raises(AssertionError, match="counters must be conserved"):
        testing.check(path)


MORE = Path(__file__).parents[3] / "examples/more"


@pytest.mark.parametrize("name", ["summit", "par_impar"])
def test_the_manual_s_other_examples_pass(name):
    testing.check(MORE / f"{name}.py")


def test_a_method_that_is_missing_is_named(check):
    source = (MORE / "summit.py").read_text("utf-8").replace("def _settle_round", "def _settle_up")
    assert "it must define `_settle_round(self, scores, verdict)`" in check(source).out


@pytest.mark.parametrize(
    ("source", "told"),
    [
        (TWINS.replace("heats = True", "heats, lends = True, False"), "nobody may go out"),
        (TWINS.replace("heats = True", "heats, seats = True, range(2, 5)"), "for 2 to 12 players"),
        (
            TWINS.replace("self._after(seat)", "self._after(self._after(seat))"),
            "go round the table",
        ),
    ],
)
def test_a_game_that_offers_heats_is_played_as_one(check, source, told):
    assert told in check(source).out
    assert "heat" not in check(source.replace("heats", "unused")).out.partition("twins.py")[2]
