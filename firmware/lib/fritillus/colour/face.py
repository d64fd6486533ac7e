"""The colour screen and its touch. Only the cells that have changed are painted, a bit each pass.

The face turns touches into the panel's controls: the whole screen is the "button", a key that must
be held is the "knob", and a tap on any other is a "key".
"""

from binascii import unhexlify

from fritillus.colour import pieces, play
from fritillus.colour.canvas import LONG_PASS, SHORT_PASS, Canvas
from fritillus.colour.finger import LANDED, TAPPED, Finger
from fritillus.colour.page import CLOSE, MENU_PAUSE_MS, WAYS, Page
from fritillus.ui.scene import NEVER
from fritillus.ui.view import ENTRY, MOVES, TURN, View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fritillus.colour.board import Board
    from fritillus.colour.canvas import Box, Work
    from fritillus.colour.page import Cell
    from fritillus.parts import Lcd, Power, Touch
    from fritillus.play.setup import Setup
    from fritillus.ui.tableau import Kit

_LEADING, _A_CELL = 8000, 3000  # effort


class Face:
    def __init__(self, lcd: "Lcd", touch: "Touch", power: "Power") -> None:
        self.behind = False
        self.shown_seq = 0
        self.wake_ms = NEVER
        self.page = Page(View("", ""))
        self.keys_live = False  # the page's keys are on the screen, so a tap is meant for them
        self.canvas, self.finger = Canvas(lcd), Finger()
        self._touch, self._power = touch, power
        self.light = power.light
        self._under: Page | None = None  # while the way to the menu lies over it
        self._shown: dict[Box, Cell] = {}
        self._work: Work | None = None
        self._landed: list[tuple[str, int, int]] = []
        self._stale = self._low = False
        self._board: Board | None = None
        self._kit: Kit | None = None
        self._setup: Setup | None = None
        self._spelt: object = None
        self._battery: int | None = None
        self._held = self._aimed = ""  # the control that the finger holds down, or its key's action
        self._opened_ms, self._name = 0, ""

    def follow(self, setup: "Setup") -> None:
        self.light(setup.brightness)
        self._name = f"Table {setup.table}" if setup.table else "Spare"
        self._setup = setup

    def _spell(self, setup: "Setup") -> None:
        names, accents = setup.stored.get("spelt"), setup.stored.get("accents")
        games = [setup.options, self._kit.options if self._kit else {}] if accents else []
        if (names, accents, games) == self._spelt:
            return
        self._spelt, self._shown = (names, accents, games), {}
        spelt: dict[str, str] = {}
        for options in games:
            if accents and "rules" in options:
                from fritillus.colour.accents import spellings

                spelt.update(spellings(options["rules"], accents))
        spelt.update([(plain, unhexlify(code).decode()) for plain, code in names or ()])
        self.canvas.spellings = sorted(spelt.items(), key=lambda pair: -len(pair[0]))

    def show(self, view: View, now_ms: int) -> bool:
        new = view is not self.page.view
        if new:
            before = self.page
            self.open(self._page_for(view))
            self._under, self._opened_ms = None, now_ms
            if isinstance(self.page, play.Entry) and isinstance(before, play.Turn):
                # The same keys are already there, and the next die may come at once.
                self.page.keys, self.keys_live = before.keys, before.view.entry == view.entry
        if self._setup:
            self._spell(self._setup)
        self.behind = self._stale = True
        return new

    def open(self, page: Page) -> None:
        self.page, self.wake_ms, self.keys_live, self.shown_seq = page, NEVER, False, 0
        self.behind = self._stale = True
        if not isinstance(page, play.Entry):  # a finger that is down was aimed at the old page
            self._aimed = ""

    def stop(self) -> None:
        self.behind = self._stale = self.keys_live = False
        self._work, self._landed, self.wake_ms = None, [], NEVER
        self.canvas.glint()

    def poll(self, now_ms: int) -> list[tuple[str, int, int]]:
        if self._landed:
            events, self._landed = self._landed, []
            return events
        finger, points = self.finger, self._touch.points(now_ms)
        if points is None or not (points or finger.down):
            return []
        covered, felt = finger.covered, finger.feel(points, now_ms)
        if finger.covered != covered:
            self.behind = self._stale = True
        if felt and self.canvas.glinting:
            self.behind = True
        if felt == LANDED:
            self._landed = self._land(now_ms)  # for the next pass: this one has lit the screen
        elif felt and self._held:
            return [(self._held, 0, now_ms)]
        elif felt == TAPPED and self._aimed and self.keys_live:
            return [("key", 1, now_ms)]
        return []

    def heed(self, control: str, value: int) -> str:
        page, choice = self.page, ""
        if control == "button":
            return page.whole or page.onward
        if control == "key" and self._aimed == WAYS:
            from fritillus.colour.menus import Ways

            self.open(Ways(page.view))
            self._under = page
        elif control == "key" and self._aimed == CLOSE:
            self._uncover()
        elif control == "key":
            choice = page.act(self._aimed)
        if not choice:
            self.behind = self._stale = True
        return choice

    def wake(self, now_ms: int, held_ms: int) -> str:
        self.wake_ms = NEVER
        self.behind = self._stale = True
        if self._under:
            self._uncover()
            return ""
        return self.page.wake(min(held_ms, now_ms - self._opened_ms))

    def paint(self, now_ms: int) -> bool:
        """Do one stage; True if it was the last of a frame."""
        if self._landed:
            return False
        if self._work is None or self._stale:
            self._work, self._stale = self._frame(), False
        # Passes are short whenever a press may come, which should find little in its way.
        guarded = self.page.view.guard_ms and not self.keys_live
        self.canvas.allowed = LONG_PASS if guarded else SHORT_PASS
        for _ in self._work:
            return False
        self._work, self.behind, self.keys_live = None, False, True
        self.wake_ms = now_ms + self.page.patience_ms
        return True

    def troubles(self) -> list[str]:
        battery = self._power.battery
        low = battery is not None and battery <= pieces.LOW_BATTERY and not self._power.plugged
        if (battery, low) != (self._battery, self._low):
            self._battery, self._low = battery, low
            self.behind = self._stale = True
        return ["battery"] * low + ["screen"] * (not self._touch.works)

    def _land(self, now_ms: int) -> list[tuple[str, int, int]]:
        finger, page = self.finger, self.page
        action = page.action_at(finger.x, finger.y)
        self._held = "knob" if action == "yes" else "button" if page.whole and not action else ""
        hasty = finger.rested_ms < (MENU_PAUSE_MS if action == WAYS else page.pause_ms)
        self._aimed = "" if hasty or self._held or not self.keys_live else action
        if self._aimed or (self._held == "button" and self.keys_live):
            self.canvas.glint()
        finger.may_linger = action == "yes"
        return [(self._held, 1, now_ms)] if self._held else []

    def _uncover(self) -> None:
        if self._under:
            self.open(self._under)
            self._under = None

    def _page_for(self, view: View) -> Page:
        """Boards and menus are imported when they are first wanted, so no start waits for them."""
        if view.tableau and view.tableau.kit is not self._kit:
            self._kit, layout = view.tableau.kit, view.tableau.kit.layout
            self._board = None
            if layout:
                from fritillus.colour import board

                self._board = board.Board(layout)
        if view.kind == TURN:
            return play.Turn(view, self._board)
        if view.kind == ENTRY:
            return play.Entry(view, self.page.marks if isinstance(self.page, play.Turn) else [])
        if view.kind == MOVES and self._board:
            from fritillus.colour.board import Moves

            return Moves(view, self._board)
        from fritillus.colour.menus import page_for

        return page_for(view)

    def _frame(self) -> "Work":
        page, canvas = self.page, self.canvas
        self.shown_seq = canvas.effort = 0
        if leading := page.lead():
            canvas.effort = _LEADING
            yield from self._repaint(leading)
            self.shown_seq = page.verdict_seq
            yield
        alarm = "Clear the screen" if self.finger.covered else "Battery low" * self._low
        yield from page.prepare()
        page.lay(self._name, self._battery, alarm)
        yield
        canvas.effort = 0
        yield from self._repaint(page.cells)
        yield from canvas.end_glint()

    def _repaint(self, cells: "list[Cell]") -> "Work":
        canvas = self.canvas
        for cell in cells:
            box, painter, arguments = cell
            if self._shown.get(box) != cell:
                if canvas.lacks(_A_CELL):
                    yield
                if not self._shown.pop(box, None):  # or nothing else can lie there
                    self._forget(box)
                yield from painter(canvas, box, *arguments)
                yield from canvas.drawn(box[1], box[1] + box[3])
                self._shown[box] = cell
        yield from canvas.send()

    def _forget(self, box: "Box") -> None:
        """Whatever this overlaps will have to be painted again."""
        left, top, right, bottom = box[0], box[1], box[0] + box[2], box[1] + box[3]
        for x, y, width, height in list(self._shown):
            if y < bottom and top < y + height and x < right and left < x + width:
                del self._shown[x, y, width, height]
