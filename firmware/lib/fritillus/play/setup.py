"""What outlasts a game: a table's number, guests and choices, and what the desk has asked."""

from fritillus import catalogue, sources

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Setup:
    """Read the attributes, and alter them only through `change`."""

    table = 0  # for a spare
    event = ""  # the ball's id
    game = catalogue.MAIN[0]  # the next one
    options: "dict[str, Any]" = {}
    guests: "list[Any]" = []  # a guest or None for each chair: see `seating`
    away: list[int] = []  # chairs
    lead = 0  # the first chair to play in a game too small for everyone
    source = sources.GENERATED.name
    paused = locked = False
    closing: "list[int] | None" = None  # [boot, uptime_ms] at which play ends
    closed = False
    heard = 0  # the stamp of the last of the desk's settings that this table took in
    seated: "list[Any] | None" = None  # [event, table, stamp] of the last setting about guests
    settings: "dict[str, Any]" = {}  # what settings.toml said when it was last read
    programme: "dict[str, Any] | None" = None  # see `programme`
    begun = [0, 0]  # the programme's id, and the number of the last heat begun here
    announcement = ""  # the desk's
    call: "list[Any] | None" = None  # until a stage starts: [its name, a note, [table, id, label]s]
    ordinary = False  # six-sided dice stand in for four-sided ones
    sound = True
    brightness = 60

    def __init__(self, stored: "dict[str, Any] | None" = None) -> None:
        self.stored: "dict[str, Any]" = {}  # with any names from a later release
        self.change(stored or {})

    def change(self, changes: "dict[str, Any]") -> None:
        self.stored.update(changes)
        for name in changes:
            if hasattr(Setup, name) and name[0] != "_" and name not in ("change", "dice"):
                setattr(self, name, changes[name])

    @property
    def dice(self) -> sources.Source:
        return sources.named(self.source)
