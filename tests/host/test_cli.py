import subprocess
import sys

import pytest

from fritillus import __version__
from tests.support.in_process import fritillus

pytestmark = pytest.mark.slow


def test_the_version_and_short_help_are_results():
    assert fritillus("--version") == (0, f"fritillus {__version__}\n", "")
    helped = fritillus("guests", "import", "-h")
    assert (helped.status, helped.err) == (0, "")
    assert "guests import" in helped.out


def test_a_wrong_call_points_to_that_commands_own_help():
    result = fritillus("guests", "list", "ball.db", "--jsno")
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert result.err.endswith(". See `fritillus guests list --help`.\n")


@pytest.mark.parametrize(("command", "name"), [("report", "report.PDF"), ("export", "throws.xls")])
def test_nothing_is_saved_under_a_name_that_would_not_open(ball, command, name):
    output = ball.path.with_name(name)
    assert fritillus(command, ball.path, "--output", output).status == 2
    assert not output.exists()


def test_an_event_given_as_the_plan_is_told_the_order(ball):
    result = fritillus("guests", "import", ball.path.with_name("plan.csv"), ball.path)
    assert result.status == 1
    assert "event's file first" in result.err


def test_a_rehearsal_needs_more_open_files_than_it_may_be_started_with(tmp_path):
    resource = pytest.importorskip("resource")
    ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    start = f"""
import resource, fritillus_host.cli
resource.setrlimit(resource.RLIMIT_NOFILE, (20, {ceiling}))
fritillus_host.cli.main()
"""
    arguments = ["demo", "--tables=3", "--throws=1", "--http-port=0"]
    done = subprocess.run([sys.executable, "-c", start, *arguments], capture_output=True, text=True)
    assert done.stdout.startswith("3 throws are logged"), done.stderr


def test_the_list_of_commands_loads_none_of_them():
    code = "from fritillus_host.cli import _run, sys; _run(['--help']); print(*sys.modules)"
    out = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    *listed, loaded = out.partition("Commands:\n")[2].splitlines()
    assert all(len(line.split()) > 1 for line in listed if line[2] != " ")
    assert "Import or list the seating plan" in out
    assert not [one for one in loaded.split() if ".commands." in one or one in ("rich", "numpy")]
