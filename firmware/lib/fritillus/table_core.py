"""A table without its face: journal, link and flow, kept in step. Units and phones run it."""

from fritillus.link import Link
from fritillus.play.conditions import Conditions
from fritillus.play.recorder import Recorder
from fritillus.play.referee import Referee
from fritillus.store.journal import Journal, Unusable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from fritillus.parts import Chip
    from fritillus.ui.flow import Flow

DESK_LAPSES_MS = 60_000  # a pause or a lock ends with the link, so no table waits for the laptop
WARN_PERCENT = 75


class TableCore:
    """Call neither `talk` nor `review` while the flow is busy, unless it is listening."""

    def __init__(
        self,
        chip: "Chip",
        by_page: bool = False,
        complaints: "Sequence[tuple[str, str]]" = (),
        journal: Journal | None = None,
        screenless_flow: "Any" = None,
    ) -> None:
        """`complaints` are about the board's settings. A chip with no flash may bring a journal."""
        from fritillus.settings import Settings  # here, so that a unit can unload it

        settings = Settings(chip.setting)
        settings.complaints += complaints
        self.maintain: "Callable[[], None] | None" = None
        self._chip = chip
        self.conditions = conditions = Conditions()
        stored = settings.for_journal()
        if screenless_flow:  # its card must explain the lights, and a checkpoint has no more room
            del stored["ordinary"], stored["sound"]
            stored["screenless"] = True
        self.recorder = self._resume(journal, stored)
        self.referee = self.recorder.referee if self.recorder else Referee()
        if not self.recorder:
            self.referee.setup.change(stored)
        # A unit in maintenance is not at a table, and the desk should not take it for a sick one.
        key = settings.key if chip.flash else ""
        self.link = Link(chip, self.recorder, settings.event, key)
        self.link.troubles = conditions.troubles
        self._heard_ms = chip.now_ms()
        self._take_stock()
        conditions.complaints = settings.complaints
        for name, _ in settings.complaints:
            conditions.trouble("pins" if name.endswith("_PIN") else "settings")
        if screenless_flow:
            self.flow: Flow = screenless_flow(chip, self.recorder, self.link, conditions)
        else:
            from fritillus.ui import flow

            self.flow = flow.Flow(chip, self.recorder, self.link, conditions, by_page)
        self.flow.open(settings.complaints)

    def _resume(self, journal: Journal | None, settings: "dict[str, Any]") -> Recorder | None:
        chip = self._chip
        try:
            journal = Journal(chip.flash, chip.random) if chip.flash else journal
            if not journal:
                return None
            recorder = Recorder(chip, journal, settings)
            while recorder.tidy():
                pass
            return recorder
        except Unusable as why:
            self.conditions.fault = str(why)
        except OSError:
            self.conditions.fault = "The flash has failed"
        return None

    def talk(self) -> None:
        """A little of the link's work."""
        link, seq = self.link, self.referee.seq
        link.step()
        if self.referee.seq != seq:
            self._catch_up()
        elif link.requests:
            request = link.requests.pop(0)
            asked = request.get("is")
            if asked == "blink":
                self.flow.blink()
            elif asked == "self-test":
                self.flow.check()
            elif asked == "faces":
                self.flow.answered(request)
            elif asked == "maintenance" and self.maintain:
                self.maintain()

    def review(self) -> bool:
        """Write a record that has fallen due, and follow the clock. True if one was written."""
        seq = self.referee.seq
        if self.recorder:
            self.flow.attempt(self.recorder.tidy)
            self._catch_up()
        if self.referee.seq == seq and self.referee.setup.dice.camera and self._chip.camera():
            __import__("fritillus.ui.photo")  # seconds of compiling, better now than at a press
        return self.referee.seq != seq

    def _catch_up(self) -> None:
        """Follow what the desk, the clock or the journal has changed."""
        conditions, flow, referee = self.conditions, self.flow, self.referee
        before, warning = (conditions.paused, conditions.full), conditions.warning
        self._take_stock()
        held = (conditions.paused, conditions.full) != before
        if referee.moved != flow.seen[0]:
            flow.changed()
        elif held or referee.ordered != flow.seen[1]:
            flow.reconsider(held)
        elif conditions.warning != warning:
            flow.warn()

    def _take_stock(self) -> None:
        conditions, recorder, setup = self.conditions, self.recorder, self.referee.setup
        now_ms = self._chip.now_ms()
        if self.link.carrier:
            self._heard_ms = now_ms
        conditions.alone = not self.link.carrier
        obeyed = now_ms - self._heard_ms < DESK_LAPSES_MS
        conditions.paused = obeyed and setup.paused and not setup.closed
        conditions.locked = obeyed and setup.locked
        percent = recorder.percent_full if recorder else 0
        closing_ms = recorder.closing_in_ms if recorder else None
        conditions.full = percent == 100
        conditions.name = f"Table {setup.table}" if setup.table else "Spare unit"
        conditions.warning = "" if setup.table else "Spare unit"
        if closing_ms is not None:
            conditions.warning = f"Ends in {closing_ms // 60_000 + 1} min"
        elif percent >= WARN_PERCENT:
            conditions.warning = f"Journal {percent}% full"
        conditions.trouble("journal", recorder is None or percent >= WARN_PERCENT)
