"""What settings.toml asks for. A value that makes no sense is named, and its default is used."""

from fritillus import catalogue, sources
from fritillus.games import Game, Option, Refused
from fritillus.play.seating import MOST_CHAIRS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

PREFIX = "FRITILLUS_"
USUAL_SEATS = 6


class Settings:
    def __init__(self, lookup: "Callable[[str], str | None]") -> None:
        self._lookup = lookup
        self.complaints: list[tuple[str, str]] = []  # the setting, and what was done about it
        self.role: str = self._choice("ROLE", "table", ("table", "bridge"))
        self.table: int = self._choice("TABLE", 1, range(1000))
        self.event = self._hex("EVENT", 8)
        self.key = self._hex("KEY", 16)
        self.prepared = self._hex("PREPARED", 4)  # new at each flash that names a table
        self.source: str = self._choice("DICE", sources.GENERATED.name, sources.NAMES)
        self.ordinary: bool = self._choice("ORDINARY_DICE", False, (False, True))
        self.sound: bool = self._choice("SOUND", True, (False, True))
        self.brightness: int = self._choice("BRIGHTNESS", 60, range(10, 101))
        self.game = self._game()
        self.seats: int = self._choice("SEATS", USUAL_SEATS, range(2, MOST_CHAIRS + 1))
        self.options = self._options(catalogue.load(self.game))

    def for_journal(self) -> "dict[str, Any]":
        """The settings that the menu or the desk may later override, by their names in a setup."""
        names = ["table", "event", "game", "options", "seats", "source"]
        names += ["ordinary", "sound", "brightness"] + ["prepared"] * bool(self.prepared)
        return {name: getattr(self, name) for name in names}

    def _text(self, name: str) -> str:
        text = self._lookup(PREFIX + name) or ""
        # CircuitPython keeps single and curly quotes as part of the value.
        for quote in "'\"\u2018\u2019\u201c\u201d":
            text = text.replace(quote, "")
        return text.strip().lower()

    def _choice(self, name: str, default: "Any", choices: "tuple[Any, ...] | range") -> "Any":
        return self._value(name, self._text(name), Option(name, default, choices))

    def _value(self, name: str, text: str, option: Option) -> "Any":
        if not text:
            return option.default
        try:
            return option.read(text)
        except Refused:
            default = option.spell(option.default)
            self._complain(name, f"must be {option.allowed()}, not {text[:16]}. Using {default}.")
            return option.default

    def _hex(self, name: str, count: int) -> str:
        text = self._text(name)
        if text and (len(text) != 2 * count or text.strip("0123456789abcdef")):
            self._complain(name, f"must be {2 * count} hex digits. Flash this unit again.")
            return ""
        return text

    def _game(self) -> str:
        default = catalogue.MAIN[0]
        name = "-".join(self._text("GAME").replace("_", " ").split()) or default
        try:
            catalogue.load(name)
            return name
        except Refused as refusal:
            what = "a game with moves" if catalogue.NO_MOVES in str(refusal) else "no game"
        self._complain("GAME", f"names {what}: {name[:16]}. Using {default}.")
        return default

    def _options(self, rules: "type[Game]") -> "dict[str, Any]":
        known = {option.name: option for option in rules.choices}
        options = {}
        counters = self._text("COUNTERS")
        if counters and "counters" in known:
            options["counters"] = self._value("COUNTERS", counters, known["counters"])
        pairs = self._text("OPTIONS").replace(",", " ").replace(";", " ")
        for pair in "=".join([side.strip() for side in pairs.split("=")]).split():
            name, _, text = pair.partition("=")
            if name in known and text:
                options[name] = self._value("OPTIONS " + name, text, known[name])
            else:
                self._complain("OPTIONS", f"has {pair[:16]}, which {self.game} lacks. Ignored.")
        try:
            rules([""] * rules.seats[0], options)
        except Refused as refusal:
            self._complain("OPTIONS", f"clash: {refusal}. Using the defaults.")
            return {}
        return options

    def _complain(self, name: str, remedy: str) -> None:
        self.complaints.append((PREFIX + name, remedy))
