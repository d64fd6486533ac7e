"""As much of a game as a ring shows between throws. It is a copy, of what has been stored."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fritillus.play.referee import Referee


class Glance:
    def __init__(self, referee: "Referee") -> None:
        game = referee.playing()
        self.pot, self.track = game.pot, game.track()
        self.turn, self.waiting = game.turn, game.waiting
        self.chairs = [player[0] for player in referee.players]
        self.chair_count = max(len(referee.setup.guests), max(self.chairs) + 1)
