"""`fritillus odds`: a game's exact chances and its likely length."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from fractions import Fraction
from time import monotonic
from typing import Annotated, Any

import typer
from rich import box
from rich.console import Console
from rich.table import Table

from fritillus import catalogue
from fritillus.games import Game
from fritillus_host.messages.errors import WrongCall
from fritillus_host.messages.terminal import plain, say
from fritillus_host.odds import chains, length, throws
from fritillus_host.odds.outlook import USUAL_PACE_S, USUAL_TABLE
from fritillus_host.rules import choices

app = typer.Typer()

PROGRESS_EVERY_S = 2.0


@app.command()
def odds(
    game: Annotated[str, typer.Argument(help="The game, such as augustus.")],
    option: Annotated[
        list[str] | None,
        typer.Option(
            "--option", "-o", metavar="NAME=VALUE", help="Such as counters=20, or rules=FILE."
        ),
    ] = None,
    players: Annotated[
        int | None, typer.Option("--players", "--guests", help="Six, or as many as fit.")
    ] = None,
    minutes: Annotated[
        int | None, typer.Option(min=1, max=300, help="Suggest options for a game this long.")
    ] = None,
    pace: Annotated[
        int, typer.Option(min=3, max=300, help="Seconds a throw or move.")
    ] = USUAL_PACE_S,
    bones: Annotated[bool, typer.Option("--bones", help="Real knucklebones' odds.")] = False,
    games: Annotated[
        int | None, typer.Option(min=1, max=100_000, help="How many games to simulate.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The simulation's seed.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Answer in JSON.")] = False,
) -> None:
    """Exact odds of each throw, and how long a game lasts."""
    name = choices.find_game(game)
    rules = catalogue.load(name)
    seats = min(USUAL_TABLE, rules.seats[-1]) if players is None else players
    trial = choices.trial_game(rules, seats, choices.parse_options(name, option or [], files=True))
    dice = throws.dice_of(trial)
    if bones and not (dice and len(dice.faces) == 4):
        raise WrongCall(f"{trial.title} is not played with knucklebones. Leave out --bones.")

    def lasts(options: dict[str, int]) -> dict[str, Any] | None:
        resized = choices.trial_game(rules, seats, trial.options | options)
        found = length.simulate(resized, seed, bones, games or 0, progress=_progress(games))
        return asdict(found) | {"minutes": round(found.mean * pace / 60, 1)} if found else None

    answer = {"game": name, "players": seats, "options": trial.options, "bones": bones}
    answer |= _exact(trial, bones) | {"seed": seed, "pace_seconds": pace, "length": lasts({})}
    if minutes:
        options = length.fit(trial, minutes * 60 / pace, seed, bones, _progress(None))
        fitted = lasts(options) if options else answer["length"]
        answer["suggestion"] = {"minutes": minutes, "options": options, "length": fitted}
    if as_json:
        print(json.dumps(answer, default=str))
    else:
        _show(trial, answer)


def _progress(games: int | None) -> length.Progress:
    due_at = monotonic() + PROGRESS_EVERY_S

    def tell(done: int) -> None:
        nonlocal due_at
        if monotonic() >= due_at:
            due_at = monotonic() + PROGRESS_EVERY_S
            say(f"Simulated {done:,}{f' of {games:,}' if games else ''} games so far.")

    return tell


def _exact(game: Game, bones: bool) -> dict[str, Any]:
    named = throws.named_throws(game, bones)
    outcomes: dict[str, Fraction] = {}
    for throw in named:
        outcomes[throw.does] = outcomes.get(throw.does, 0) + throw.chance
    race = chains.race(game, bones)
    return {
        "throws": [asdict(throw) for throw in named],
        "outcomes": outcomes,
        "totals": throws.totals(game, bones),
        "bets": chains.bets(game, bones),
        "race": {"racer": race[0], "mean_turns": race[1]} if race else None,
    }


def _show(game: Game, answer: dict[str, Any]) -> None:
    bones = ", real bones" if answer["bones"] else ""
    options = choices.spell_options(game, answer["options"])
    print(plain(f"{game.title} for {answer['players']} players{bones} ({options})"))
    named = [((throw["name"], throw["does"]), throw["chance"]) for throw in answer["throws"]]
    _table(("Throw", "What it does"), named)
    for heading, key, wanted in (
        ("Altogether", "outcomes", 2 * len(answer["outcomes"]) <= len(named)),
        ("Total of the dice", "totals", not named),
        ("Winning with the call", "bets", True),
    ):
        if wanted:
            _table((heading,), [((str(label),), chance) for label, chance in answer[key].items()])
    if race := answer["race"]:
        turns = race["mean_turns"]
        print(f"\n{race['racer']} alone gets home in {float(turns):.4f} turns on average, exactly")
        print(turns)
    print(f"\n{_duration(answer['length'], answer['pace_seconds'])}")
    if suggestion := answer.get("suggestion"):
        print(f"\n{_advice(game, suggestion, answer['pace_seconds'])}")


def _table(headings: tuple[str, ...], rows: Sequence[tuple[tuple[str, ...], Fraction]]) -> None:
    if not rows:
        return
    table = Table(*headings, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in ("Exactly", "Chance"):
        table.add_column(heading, justify="right", no_wrap=True)
    for labels, chance in rows:
        table.add_row(*labels, str(chance), f"{float(chance):.2%}")
    print()
    Console(markup=False, emoji=False, highlight=False).print(table)


def _duration(found: dict[str, Any] | None, pace: int) -> str:
    if not found:
        return f"A game can go on past {length.LONGEST:,} throws, so plan to stop it by hand."
    short, long = (round(found[end] * pace / 60) for end in ("short", "long"))
    pot = f" The pot typically peaks at {found['peak_pot']}." if found["peak_pot"] else ""
    return (
        f"A game lasts about {found['minutes']:.0f} minutes: {found['mean']:.0f} throws or moves"
        f" at {pace} seconds each.\nEight games in ten take {short} to {long} minutes"
        f" ({found['games']:,} simulated).{pot}"
    )


def _advice(game: Game, suggestion: dict[str, Any], pace: int) -> str:
    minutes, found = suggestion["minutes"], suggestion["length"]
    if suggestion["options"]:
        options = choices.spell_options(game, suggestion["options"])
        return f"For {minutes} minutes, play with {options}.\n{_duration(found, pace)}"
    count = round(minutes * 60 / pace / found["mean"]) if found else 0
    plan = f"play about {count} games" if count > 1 else "play one game, and stop it if need be"
    return f"No option sets this game's length. For {minutes} minutes, {plan}."
