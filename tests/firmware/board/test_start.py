"""From power to the first throw."""

import pytest

from fritillus import catalogue
from fritillus.board.profiles import CORES3_SE, PICO
from fritillus_host.virtual.boards import BY_ID
from fritillus_host.virtual.halts import Misuse
from fritillus_host.virtual.legible import screen_text
from fritillus_host.virtual.unit import VirtualUnit
from tests.support.bare_unit import KEY, bare_unit
from tests.support.pace import Pace
from tests.support.passes import first_shown, watched_start
from tests.support.probes import referee_at


@pytest.mark.parametrize("board", [board for board in BY_ID if board != PICO])
def test_a_light_and_a_word_come_before_the_rest_is_compiled(board):
    unit, sights = watched_start(board, KEY)
    path, _, screen = first_shown(sights)
    assert path == "lib/fritillus/board/runner.py"
    if unit.hardware.profile.colour:
        dots = screen[88:152:4, 44:276:4, 0] > 128
        pages = [bytes(sum(int(dot) << row for row, dot in enumerate(column)) for column in half.T)
                 for half in (dots[:8], dots[8:])]  # fmt: skip
        screen = b"".join(page.ljust(128, b"\0") for page in pages).ljust(1024, b"\0")
    assert screen_text(screen) == ["STARTING"]


@pytest.mark.parametrize(
    ("kind", "most_ms"), [("waiting", 3300), ("collecting", 500), ("running", 400)]
)
def test_a_bought_unit_s_start_has_no_needless_wait_collection_or_unpacking(kind, most_ms):
    unit = VirtualUnit(CORES3_SE, KEY, seed=1)
    unit.power_on()  # its journal is laid out at the start that follows preparing
    with Pace(unit) as pace:
        pace.power_on()
    assert 0 < pace.spent_ms[kind] <= most_ms


def test_the_glow_spreads_as_the_firmware_loads():
    _, sights = watched_start("xiao")
    glows = [sum(map(sum, ring)) for _, ring, _ in sights]
    assert glows == sorted(glows)
    assert len(set(glows)) > 5


def test_a_bridge_does_not_go_on_saying_that_it_is_starting():
    unit, _ = watched_start("xiao", {"FRITILLUS_ROLE": "bridge"})
    assert not any(unit.screen)
    assert not any(map(any, unit.leds))


@pytest.mark.parametrize("settings", [{}, KEY])
def test_the_link_is_compiled_only_if_a_laptop_may_be_there(settings):
    unit = VirtualUnit("xiao", settings, seed=1)
    unit.power_on()
    assert "fritillus.wire" not in unit.modules
    unit.run(2000)
    assert ("fritillus.link.exchange" in unit.modules) == bool(settings)


def test_imports_that_nest_too_deep_for_an_esp32_are_refused():
    unit = bare_unit(app=b"import a", on=False)
    for name, following in zip("abcde", "bcdef", strict=True):
        unit.drive.files[f"{name}.py"] = f"import {following}".encode()
    with pytest.raises(Misuse, match="nest too deep"):
        unit.power_on()


@pytest.mark.parametrize("source_too", [False, True])
def test_a_builder_s_compiled_files_hide_no_game(source_too):
    unit = VirtualUnit("xiao", {"FRITILLUS_GAME": "calculi"}, seed=1)
    files = unit.drive.files
    for path in [path for path in files if path.startswith("lib/") and path.endswith(".py")]:
        files[path.removesuffix("py") + "mpy"] = files[path] if source_too else files.pop(path)
    files["lib/fritillus/games/._tali.mpy"] = files["lib/fritillus/games/tali.py.bak"] = b""
    unit.power_on()
    assert unit.modules["fritillus.catalogue"].names() == catalogue.names()
    assert referee_at(unit).start["game"] == "calculi"
