"""As much of a game as a ring shows between throws. It is a copy, of what has been stored."""

from fritillus.games import PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fritillus.games import Game
    from fritillus.play.referee import Played, Referee


def marked(game: "Game", last: "Played | None") -> list[int]:
    """The faces of the last throw that cost or won."""
    if not last or isinstance(last.action, str) or last.verdict.effect == PLAIN:
        return []
    faces = sorted(last.action)
    return [face for face in game.marked(faces) if face in faces]


class Glance:
    def __init__(self, referee: "Referee") -> None:
        game = referee.playing()
        self.pot, self.track = game.pot, game.track()
        self.turn, self.waiting = game.turn, game.waiting
        self.chairs = [player[0] for player in referee.players]
        self.chair_count = max(len(referee.setup.guests), max(self.chairs) + 1)
