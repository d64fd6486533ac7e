"""The menu: all that a table needs for an evening with no laptop. Each verb is a method."""

from fritillus import catalogue, sources
from fritillus.play import programme, seating
from fritillus.ui.scene import AGAIN, BACK, CHANGED, Scene, confirmation
from fritillus.ui.view import DIAL, LIST, PURSES, RULES, View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from fritillus.games import Option
    from fritillus.play.conditions import Conditions
    from fritillus.play.recorder import Recorder
    from fritillus.ui.scene import Outcome

PATIENCE_MS = 30_000
_BACK = [("back", "Back to play")]


class Menu(Scene):
    def __init__(self, recorder: "Recorder", conditions: "Conditions") -> None:
        self._recorder, self._referee = recorder, recorder.referee
        self._setup = recorder.referee.setup
        self._then: "Callable[[Any], Outcome]" = lambda _: BACK  # takes a value, or a "yes"
        game, locked, in_heat = recorder.referee.game, conditions.locked, recorder.referee.in_heat
        free = not (locked or in_heat)  # a heat's game, stakes and dice are the desk's
        heat = programme.upcoming(self._setup) if conditions.alone and not in_heat else 0
        items = [
            ("undo", "Undo", recorder.can_undo),
            (f"heat {heat}", "Start heat " + seating.roman(heat), bool(heat)),
            ("purses", "Purses", bool(game and (game.stakes or any(game.purses)))),
            ("rules", "Rules", bool(game)),
            ("guests", "Guests", not locked),
            ("games", "Game", free),
            ("options", "Options", free),
            ("seats", "Seats", free),
            ("sources", "Dice", not locked and (not in_heat or "dice" in conditions.troubles)),
            ("anew", "New game", free),
            ("stop", "Stop game", free and bool(game and game.turn is not None)),
            ("unit", "This unit", not locked),
        ]
        choices = [(verb, label) for verb, label, offered in items if offered]
        title = "Menu locked by the desk" if locked else conditions.name
        super().__init__(View(LIST, title, (), choices + _BACK), PATIENCE_MS)

    def choose(self, verb: str, value: str) -> "Outcome":
        method: "Callable[[str], Outcome] | None" = getattr(self, "_on_" + verb, None)
        return method(value) if method else (verb, value)

    def _show(self, view: View, at: int = 0) -> "Outcome":
        self.view, view.at = view, at
        return AGAIN

    def _list(self, title: str, choices: list[tuple[str, str]], at: int = 0) -> "Outcome":
        return self._show(View(LIST, title, (), choices + _BACK), at)

    def _dial(
        self, title: str, numbers: range, now: int, take: "Callable[[int], Outcome]"
    ) -> "Outcome":
        self._then = lambda text: BACK if int(text) == now else take(int(text))
        view = View(DIAL, title, (), _BACK)
        view.numbers = numbers
        return self._show(view, now)

    def _confirm(self, title: str, text: str, work: "Callable[[], None]") -> "Outcome":
        def do(_: str) -> "Outcome":
            work()
            return CHANGED

        self._then = do
        return self._show(confirmation(title + "?", text, title))

    def _on_number(self, value: str) -> "Outcome":
        return self._then(value)

    _on_yes = _on_value = _on_number

    def _change(self, changes: "dict[str, Any]") -> "Outcome":
        self._recorder.change(changes)
        return CHANGED

    def _afresh(self, change: "Callable[[], None]") -> "Outcome":
        """Make a change that needs a new game, asking first if one is under way."""
        referee, recorder = self._referee, self._recorder

        def restart() -> None:
            if referee.under_way:
                recorder.stop()
            change()
            if referee.game and referee.game.turn is None and not self._setup.closed:
                recorder.new_game()

        if referee.under_way:
            return self._confirm("New game", "This stops the game in play.", restart)
        restart()
        return CHANGED

    def _play_next(self, changes: "dict[str, Any]") -> "Outcome":
        self._recorder.check(changes)  # before the game in play is stopped for them
        return self._afresh(lambda: self._recorder.change(changes))

    # Reading

    def _on_purses(self, _: str) -> "Outcome":
        return self._show(View(PURSES, "Purses", (), _BACK), self._referee.playing().turn or 0)

    def _on_rules(self, _: str) -> "Outcome":
        game = self._referee.playing()
        return self._show(View(RULES, game.title, game.rules(), _BACK))

    # Guests

    def _on_guests(self, _: str) -> "Outcome":
        choices = [
            (f"guest {chair}", guest[1] + (": away" if chair in self._setup.away else ""))
            for chair, guest in enumerate(self._setup.guests)
            if guest
        ]
        return self._list("Guests", choices + [("join", "A guest joins")])

    def _on_guest(self, chair: str) -> "Outcome":
        setup, away = self._setup, int(chair) in self._setup.away
        choices = [("bar " + chair, "Is back" if away else "At the bar")]
        choices.append(("leave " + chair, "Leaves"))
        crowded = len(setup.guests) > catalogue.load(setup.game).seats[-1]
        if crowded and not (away or self._referee.in_heat):
            choices.append(("lead " + chair, "Plays next"))
        return self._list(setup.guests[int(chair)][1], choices)

    def _on_bar(self, chair: str) -> "Outcome":
        away = int(chair) not in self._setup.away
        if away and self._referee.in_heat:
            text = self._setup.guests[int(chair)][1] + " misses every turn until back."
            return self._confirm(
                "At the bar", text, lambda: self._recorder.set_away(int(chair), True)
            )
        self._recorder.set_away(int(chair), away)
        return CHANGED

    def _on_leave(self, chair: str) -> "Outcome":
        text = self._setup.guests[int(chair)][1] + " cannot come back to this game."
        return self._confirm("Leave", text, lambda: self._recorder.leave(int(chair)))

    def _on_lead(self, chair: str) -> "Outcome":
        return self._play_next({"lead": int(chair)})

    def _on_join(self, _: str) -> "Outcome":
        self._recorder.join()
        return CHANGED

    def _on_seats(self, _: str) -> "Outcome":
        def take(chairs: int) -> "Outcome":
            return self._afresh(lambda: self._recorder.set_chairs(chairs))

        return self._dial("Seats", range(2, seating.MOST_CHAIRS + 1), len(self._setup.guests), take)

    # The game

    def _on_games(self, more: str) -> "Outcome":
        # Named from their files: to ask each for its title would load them all.
        names = catalogue.names()[len(catalogue.MAIN) :] if more else list(catalogue.MAIN)
        choices = [("game " + name, _words(name)) for name in names]
        if more:
            return self._list("More games", choices)
        return self._list("Game", choices + [("games more", "More games")])

    def _on_game(self, name: str) -> "Outcome":
        return self._play_next({"game": name, "options": {}})

    def _on_options(self, _: str) -> "Outcome":
        rules = catalogue.load(self._setup.game)
        choices = [
            (f"option {at}", f"{_words(option.name)}: {_words(self._value_of(option))}")
            for at, option in enumerate(rules.choices)
            if option.choices  # a house game's rules are written at the desk
        ]
        return self._list(rules.title if choices else "No options", choices)

    def _on_option(self, at: str) -> "Outcome":
        option = catalogue.load(self._setup.game).choices[int(at)]
        title, values, now = _words(option.name), option.choices, self._value_of(option)

        def take(value: "Any") -> "Outcome":
            options = dict(self._setup.options)
            options[option.name] = value
            return self._play_next({"options": options})

        if isinstance(values, range):
            return self._dial(title, values, now, take)
        self._then = lambda at: take(values[int(at)])
        choices = [(f"value {at}", _words(value)) for at, value in enumerate(values)]
        return self._list(title, choices, values.index(now))

    def _value_of(self, option: "Option") -> "Any":
        return self._setup.options.get(option.name, option.default)

    def _on_heat(self, number: str) -> "Outcome":
        text = "Wait for the organiser's word. A heat is played only once."
        return self._confirm("Start heat", text, lambda: self._recorder.new_game(int(number)))

    def _on_anew(self, _: str) -> "Outcome":
        return self._afresh(self._recorder.new_game)

    def _on_stop(self, _: str) -> "Outcome":
        text = "Whoever leads now wins, and the pot stays unclaimed."
        return self._confirm("Stop game", text, self._recorder.stop)

    # The dice and the unit

    def _on_sources(self, _: str) -> "Outcome":
        choices = [("source " + source.name, source.label) for source in sources.SOURCES]
        choices += [
            ("ordinary", "Six-sided: " + _words(self._setup.ordinary)),
            ("aim", "Aim camera"),
        ]
        return self._list("Dice", choices, sources.SOURCES.index(self._setup.dice))

    def _on_source(self, name: str) -> "Outcome":
        return self._change({"source": name})

    def _on_ordinary(self, _: str) -> "Outcome":
        return self._change({"ordinary": not self._setup.ordinary})

    def _on_unit(self, _: str) -> "Outcome":
        sound = ("sound", "Mute" if self._setup.sound else "Sound on")
        return self._list("This unit", [sound, ("brightness", "Brightness"), ("test", "Self-test")])

    def _on_sound(self, _: str) -> "Outcome":
        return self._change({"sound": not self._setup.sound})

    def _on_brightness(self, _: str) -> "Outcome":
        def take(percent: int) -> "Outcome":
            return self._change({"brightness": percent})

        return self._dial("Brightness", range(10, 101, 10), self._setup.brightness, take)


def _words(value: "Any") -> str:
    text = "yes" if value is True else "no" if value is False else str(value)
    text = text.replace("_", " ").replace("-", " ")
    return text[:1].upper() + text[1:]
