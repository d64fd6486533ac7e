"""`fritillus demo`"""

import math
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from fritillus import catalogue
from fritillus.board.profiles import PROFILES, XIAO
from fritillus_host.ball import finish, programme
from fritillus_host.ball.demo_organiser import DemoOrganiser
from fritillus_host.commands._pages import HttpPort, Lan, NoBrowser, pages
from fritillus_host.event import actions, house_games, table_settings
from fritillus_host.hall.network import USUAL_PORT
from fritillus_host.logger.live import watching
from fritillus_host.logger.service import Service
from fritillus_host.messages.errors import WrongCall
from fritillus_host.messages.terminal import plain, say
from fritillus_host.messages.wording import counted
from fritillus_host.rehearsal import Rehearsal, Scenario, rehearse
from fritillus_host.rehearsal.scenario import MOST_VIRTUAL_TABLES, USUAL_TABLES
from fritillus_host.rules import choices, room
from fritillus_host.system import home
from fritillus_host.system.running import stopped_by_signals

app = typer.Typer()


@app.command()
def demo(
    event: Annotated[Path | None, typer.Option(help="Log here, not in a new file.")] = None,
    tables: Annotated[
        int | None, typer.Option(min=1, max=MOST_VIRTUAL_TABLES, help="16, or those of the plan.")
    ] = None,
    game: Annotated[str, typer.Option(help="What every table plays.")] = catalogue.MAIN[0],
    option: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="Such as counters=20.")
    ] = None,
    throws: Annotated[
        int | None, typer.Option(min=0, help="Each table throws so often, flat out; then stop.")
    ] = None,
    minutes: Annotated[
        float | None, typer.Option(min=0, max=24 * 60, help="Finish the ball after so long.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same throws.")] = None,
    mixed: Annotated[bool, typer.Option("--mixed", help="Vary games, dice and links.")] = False,
    radio: Annotated[bool, typer.Option("--radio", help="Use the radio, not cables.")] = False,
    faults: Annotated[bool, typer.Option("--faults", help="Cut power, lose packets.")] = False,
    board: Annotated[str, typer.Option(metavar="ID", help="CircuitPython's board id.")] = XIAO,
    heats: Annotated[
        int | None,
        typer.Option(min=1, max=programme.MOST_HEATS, help="Play heats and a final, flat out."),
    ] = None,
    laps: Annotated[
        int | None,
        typer.Option(min=1, max=programme.MOST_LAPS, help="In each heat; 5 unless given."),
    ] = None,
    semi_finals: Annotated[
        bool, typer.Option("--semi-finals", help="Play them before the final.")
    ] = False,
    paper: Annotated[
        int, typer.Option(min=0, metavar="N", help="The last N tables have no device.")
    ] = 0,
    live: Annotated[bool, typer.Option("--live", help="Play the heats in real time.")] = False,
    no_browser: NoBrowser = False,
    lan: Lan = False,
    http_port: HttpPort = USUAL_PORT,
) -> None:
    """Rehearse a ball on virtual tables, which run the real firmware."""
    if sum(one is not None for one in (minutes, throws, heats)) > 1 or math.isnan(minutes or 0):
        raise WrongCall("Give either a number of --minutes, of --throws or of --heats.")
    if (laps or live or paper or semi_finals) and not heats:
        raise WrongCall(
            "--laps, --semi-finals, --paper and --live go with --heats. "
            "Add --heats 3, for instance."
        )
    if semi_finals and (tables or USUAL_TABLES) < programme.USUAL_CHAIRS:
        raise WrongCall(
            f"Semi-finals need {programme.USUAL_CHAIRS} tables, one for each chair of the final. "
            "Raise --tables, or leave out --semi-finals."
        )
    if paper > (tables or (MOST_VIRTUAL_TABLES if event else USUAL_TABLES)):
        raise WrongCall("--paper names more tables than there are. Lower it, or raise --tables.")
    board = board.strip().lower().replace("-", "_")
    if board not in PROFILES:
        raise WrongCall(
            f"There is no board {board[:40]}. Choose from {', '.join(sorted(PROFILES))}."
        )
    if radio and not PROFILES[board].radio:
        raise WrongCall(f"A {board} has no radio that Fritillus can use. Leave out --radio.")
    game = choices.find_game(game)
    typed = choices.parse_options(game, option or [], files=True)
    options = room.fitted(game, typed)
    scenario = Scenario(tables, game, options, mixed, radio, faults, throws, seed, board)
    if not scenario.can_play(game):
        raise WrongCall(f"A {board} has no screen for {game}'s moves. Choose a game without any.")
    if heats:
        programme.check_game(game)  # before a file is made
        scenario = replace(scenario, heats=heats, laps=laps or programme.USUAL_LAPS, live=live)
        scenario = replace(scenario, paper=paper, semi_finals=semi_finals)
    path = event or home.new_rehearsal()
    with rehearse(path, scenario) as rehearsal:
        service = rehearsal.service
        if "rules" in typed and not event:  # for its accents; a ball's own games are left alone
            with service.guard.changing() as ball:
                house_games.save(ball, typed["rules"])
        say(f"Rehearsing at {counted(len(rehearsal.places) + len(rehearsal.on_paper), 'table')}.")
        # Flat out, it would be over before a browser had opened.
        first_page = None if no_browser or scenario.flat_out else "/"
        with (
            stopped_by_signals(service.stopping),
            pages(service, http_port, lan, first_page, rehearsal),
        ):
            if heats:
                _play_the_programme(rehearsal, scenario)
            elif minutes is not None:
                _play_to_the_podium(service, minutes)
            else:
                with watching(service):
                    (service.run if throws is None else rehearsal.play_out)()
        thrown, moved = actions.count_all(service.logger.event)
    played = counted(thrown, "throw") + (f" and {counted(moved, 'move')}" if moved else "")
    print(plain(f"{played} {'is' if (thrown, moved) == (1, 0) else 'are'} logged in {path}"))


def _play_to_the_podium(service: Service, minutes: float) -> None:
    table_settings.finish_in(service.logger.event, minutes * 60)
    with watching(service):
        if not finish.run_to_the_end(service):
            return
    _crown(service, sys.stdout.isatty())


def _play_the_programme(rehearsal: Rehearsal, scenario: Scenario) -> None:
    service, organiser = rehearsal.service, DemoOrganiser(rehearsal, scenario)
    with watching(service):
        if scenario.flat_out:
            rehearsal.play_out(over=lambda: organiser.done)
        while not (organiser.done or service.stopping.wait(service.idle_wait_s)):
            service.step()
    if organiser.done:
        _crown(service, scenario.live and sys.stdout.isatty())


def _crown(service: Service, lingers: bool) -> None:
    for line in finish.top_lines(service.logger.event):
        print(plain(line), flush=True)
    if lingers:
        say("The podium is on the scoreboard. Ctrl-C stops.")
        service.run()
