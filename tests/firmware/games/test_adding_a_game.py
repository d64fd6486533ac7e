"""The manual's examples. `make walk` also runs the project against a built wheel."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
EXAMPLE = ROOT / "examples/twins"


def code_in(page):
    return re.findall(r"```python\n(.+?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.slow
def test_the_manual_shows_the_example_project_which_passes_anywhere(tmp_path):
    files = [EXAMPLE / "games/twins.py", EXAMPLE / "tests/test_twins.py"]
    files += [ROOT / "examples/more/summit.py", ROOT / "examples/more/par_impar.py"]
    assert code_in("adding-a-game.md") == [path.read_text("utf-8") for path in files]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"],
        cwd=shutil.copytree(EXAMPLE, tmp_path / "project"),
        env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert "3 passed" in run.stdout, run.stdout


def test_the_rules_and_the_helpers_need_no_dependency():
    [code] = code_in("programmers.md")
    run = subprocess.run(
        [sys.executable, "-S", "-c", f"import fritillus_host.testing\n{code}"],
        env=os.environ | {"PYTHONPATH": f"{ROOT / 'firmware/lib'}{os.pathsep}{ROOT / 'host'}"},
        capture_output=True,
        text=True,
    )
    assert run.stdout.splitlines() == re.findall(r"# (.+)", code), run.stderr
