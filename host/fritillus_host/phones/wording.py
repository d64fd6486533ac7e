"""What a phone has room to say, and a unit's screen has not."""

import copy
import json

from fritillus.play.recorder import Recorder
from fritillus.play.referee import Referee


def move_in_words(move: str) -> tuple[str, str]:
    """A move on a board, as a verb and the rest."""
    origin, *onward = move.split("-")
    if not onward:
        return "place", f"a stone on {origin}"
    if origin == "wait":
        return "enter", f"a piece at {onward[-1]}"
    if origin == "hit":
        return "return", f"a piece to {onward[-1]}"
    if onward[-1] == "off":
        return "bear", f"a piece off from {origin}"
    return "move", f"from {origin} to {onward[-1]}"


def last_move_told(line: str, referee: Referee) -> str:
    move = referee.last and referee.last.action
    if not (isinstance(move, str) and referee.game and referee.game.layout()):
        return line
    verb, rest = move_in_words(move)
    return line.replace(f"plays {move}", f"{verb}s {rest}")


def undoable(recorder: Recorder) -> tuple[str, str]:
    """Who made the action that Undo would take back, and whether it was a throw or a move."""
    game = copy.deepcopy(recorder.referee.playing())
    game.restore(json.loads(recorder.earlier[-1]))
    return game.players[game.turn or 0], "throw" if game.dice() else "move"


def sitting_out(referee: Referee) -> list[str]:
    """The guests at the table for whom the game in play has no seat."""
    if referee.laps or not referee.game or referee.game.turn is None:
        return []
    playing = {player[0] for player in referee.players}
    return [
        guest[1]
        for chair, guest in enumerate(referee.setup.guests)
        if guest and chair not in playing and chair not in referee.setup.away
    ]
