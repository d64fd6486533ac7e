"""`fritillus replay`: scores game sheets."""

import io
import json
import sys
from typing import Annotated, cast

import typer

from fritillus.games import Game, Verdict
from fritillus_host.messages.errors import Problem
from fritillus_host.messages.terminal import plain, say
from fritillus_host.rules import sheet_files, sheets
from fritillus_host.rules.sheet_files import BadSheet

app = typer.Typer()

_OPENING_BYTES = 8_000_000  # by which a file's encoding is told


@app.command()
def replay(
    file: Annotated[str, typer.Argument(help="Game sheets, a line each or an array; - for stdin.")],
    as_json: Annotated[bool, typer.Option("--json", help="A line of JSON for each.")] = False,
) -> None:
    """Score game sheets by the rules that the tables use."""
    count, bad = 0, []
    with sys.stdin.buffer if file == "-" else open(file, "rb", _OPENING_BYTES) as stream:
        for number, line in sheet_files.sheets_in(cast(io.BufferedReader, stream)):
            count += 1
            try:
                if isinstance(line, BadSheet):
                    raise line
                game, played = sheets.score(line)
            except BadSheet as fault:
                bad.append(number)
                error = json.dumps({"error": f"line {number}: {fault}"})
                answer = error if as_json else plain(f"Line {number} is refused: {fault}") + "\n"
            else:
                answer = json.dumps(sheets.result(game)) if as_json else _tell(number, game, played)
            print(answer, flush=True)
    if bad:
        raise Problem(f"{len(bad)} of {count} sheets refused. Mend them, from line {bad[0]} on.")
    if not count:
        say("There are no game sheets in that file.")


def _tell(number: int, game: Game, played: list[tuple[sheets.Action, Verdict]]) -> str:
    told = [f"Line {number}: {game.title}"]
    for count, (action, verdict) in enumerate(played, 1):
        shown = action if isinstance(action, str) else " ".join(map(str, action))
        told.append(f"{count:4}  {shown:11}  {verdict}")
    purses = ", ".join(map("{} {}".format, game.players, game.purses))
    if game.stakes:
        told.append(f"Purses: {purses}. Pot: {game.pot}.")
    elif any(game.purses):
        told.append(f"Scores: {purses}.")
    if game.turn is not None:
        moves = ", ".join(game.legal())
        told.append(f"{game.players[game.turn]} to " + (f"choose: {moves}" if moves else "throw."))
    else:
        winners = " and ".join(game.players[seat] for seat in game.winners)
        told.append(f"Won by {winners}." if winners else "A draw.")
    return "".join(plain(line) + "\n" for line in told)
