"""How a throw comes about, from the cup, a guest's hand or a photo, and its way to the recorder."""

from fritillus import sources
from fritillus.play.dice import Cup
from fritillus.ui.sighting import ASK, DECLINED, SURE, Sighting
from fritillus.ui.tableau import in_hand

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fritillus.games import Dice
    from fritillus.link import Link
    from fritillus.play.conditions import Conditions
    from fritillus.play.recorder import Recorder
    from fritillus.ui.tableau import Tableau
    from fritillus.ui.view import Entry


class Thrower:
    def __init__(
        self, recorder: "Recorder", cup: Cup, link: "Link", conditions: "Conditions"
    ) -> None:
        self._recorder, self._referee = recorder, recorder.referee
        self._cup, self._link, self._conditions = cup, link, conditions
        self.sighting: Sighting | None = None  # of the dice that are being entered
        self.scored: Sighting | None = None

    def due(self) -> str:
        """The verb that plays on. Dice are entered by hand also when their source has failed."""
        game, source = self._referee.playing(), self._referee.setup.dice
        dice = game.dice()
        if game.waiting or not dice:
            return "menu" if game.waiting else "moves"
        if source.camera and dice.kind != "coin" and "camera" not in self._conditions.troubles:
            return "photo"
        return "key" if source.real or self._cup.stuck else "throw"

    def entry(self) -> "Entry":
        return in_hand(self._dice(), self._referee.setup)

    def cast(self) -> None:
        """Raises `dice.Stuck`."""
        source = self._referee.setup.dice
        self._recorder.throw(self._cup.throw(self._dice(), source.bones), source.name)

    def enter(self, marks: list[int]) -> None:
        sighting, faces, all_marks = self.sighting, self._dice().faces, self.entry()[1]
        source = sources.PHOTO if sighting and sighting.marks == marks else sources.KEYED
        self._recorder.throw([faces[all_marks.index(mark)] for mark in marks], source.name)
        if sighting:
            self.scored, sighting.marks = sighting, marks
        if sighting and sighting.picture:
            pixels, width, height = sighting.picture
            about = {"is": "photo", "seq": self._referee.seq, "width": width, "height": height}
            self._link.tell(about, pixels)

    def judge(self, sighting: Sighting, tableau: "Tableau") -> None:
        """A reader may be sure of dice that still should not be scored."""
        self.sighting, marks = sighting, self.entry()[1]
        again = [str(mark) for mark in sighting.marks if mark not in marks]
        if sighting.verdict == SURE and again:
            sighting.verdict = DECLINED
            sighting.note = f"Throw the {' and '.join(again)} again, and leave the rest"
        elif sighting.verdict == SURE and not sighting.moved and self._repeats(sighting, tableau):
            sighting.verdict, sighting.note = ASK, "Is this a new throw?"

    def _repeats(self, sighting: Sighting, tableau: "Tableau") -> bool:
        """Whether it may. A restart forgets the last photo, and after a move even its faces."""
        if self.scored:
            return sorted(self.scored.marks) == sorted(sighting.marks)
        last, thrown = tableau.last, tableau.thrown
        if not (last and thrown):
            return last is not None and self._recorder.boot > 1
        return sources.named(last.source).camera and thrown[1] == sorted(sighting.marks)

    def _dice(self) -> "Dice":
        dice = self._referee.playing().dice()
        assert dice
        return dice
