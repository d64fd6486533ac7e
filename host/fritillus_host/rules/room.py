"""Whether a table's set-up leaves room for its checkpoints, and for a spare to take over.

Each is one record, which holds the set-up and the game in play. A house game's rules are in both.
The reckoning is for the fullest table there can be, so what passes fits whoever comes later.
"""

from collections.abc import Iterable
from typing import Any

from fritillus import catalogue
from fritillus.games import MOST
from fritillus.games._house_rules import hands_of
from fritillus.games.house import RULES
from fritillus.link.call import MOST_PARTS
from fritillus.play.seating import MOST_CHAIRS, MOST_TABLES
from fritillus.store import record, slots
from fritillus.wire import parcels
from fritillus_host.messages.errors import Problem
from fritillus_host.rules import house
from fritillus_host.rules.choices import trial_game

LONGEST_LABEL = 12
LONGEST_ANNOUNCEMENT = 60
SPELT_BYTES = 240  # of JSON, for the accents of a table's labels; house games may use the rest
_HEAT_BYTES = 250
_POT_BYTES, _SEMI_BYTES = 10, 22  # more, for those terms and for a call that is over

_SEQ = 10**7 - 1
_STAMP = 10**13 - 1
_ID = "f" * 16
_LABEL = "W" * LONGEST_LABEL

Options = dict[str, Any]
Games = Iterable[tuple[str, Options]]


def check(game: str, options: Options, programme: dict[str, Any] | None = None) -> None:
    """Raises Problem unless they fit. Room is always kept for the longest announcement."""
    if (left := spare(game, options, programme)) >= 0:
        return
    what = "This programme and the tables' game" if programme else "These rules"
    cure = "Use fewer hands, or shorten their names and forfeits"
    raise Problem(
        f"{what} would not fit in a table's memory, by {-left:,} bytes. "
        f"{cure}{', or play fewer different games' if programme else ''}."
    )


def spare(
    game: str, options: Options, programme: dict[str, Any] | None = None, others: Games = ()
) -> int:
    """The bytes that are left, even with one of the `others` in play."""
    setup, games = _setup(game, options), [(game, options), *others]
    kept = SPELT_BYTES + _HEAT_BYTES
    if programme:
        setup["programme"] = programme
        games += programme["games"]
        kept += _POT_BYTES * ("pot" in programme)
        if "semis" in programme:
            setup["programme"] = programme | {"semis": [MOST_TABLES] * MOST_CHAIRS}
            kept += _SEMI_BYTES
    return min(_spare(setup, *one) for one in games) - kept


def fitted(game: str, options: Options, programme: dict[str, Any] | None = None) -> Options:
    """These options as units are to get them. Raises Problem unless they fit."""
    if game == house.GAME and "rules" in options:
        options = options | {"rules": house.for_units(options["rules"])}
    check(game, options, programme)
    return options


def _spare(setup: dict[str, Any], game: str, options: Options) -> int:
    state = {"setup": setup, "moved": _SEQ, "ordered": _SEQ, "game": _in_play(game, options)}
    checkpoint = {"state": state | {"last": _last(game, options)}, "released": _SEQ}
    takeover = {"from": f"{_ID}-{_ID}", "seq": _SEQ, "state": state, "order": 2**30}
    order = {"is": "order", "id": 2**30, "seen": _SEQ, "kind": record.TAKEOVER, "body": takeover}
    longest = max(
        len(record.encode(record.Record(0, record.CHECKPOINT, 0, 0, body)))
        for body in (checkpoint, takeover)
    )
    by_radio = MOST_PARTS * parcels.RADIO_PART_BYTES - _size(order) - len(b"\n")
    return min(slots.MOST_SLOTS * slots.DATA_BYTES - longest, by_radio)


def _setup(game: str, options: Options) -> dict[str, Any]:
    own = {"table": MOST_TABLES, "event": _ID, "source": "generated", "prepared": "f" * 8}
    own |= {"ordinary": False, "sound": False, "brightness": 100}
    flashed = {"counters": MOST, "faces": "ancient", "credit": False, "rounds": MOST}
    return own | {
        "settings": own | {"game": "augustus-extended", "options": flashed, "seats": MOST_CHAIRS},
        "game": game,
        "options": options,
        "announcement": "W" * LONGEST_ANNOUNCEMENT,
        "guests": [[MOST, _LABEL]] * MOST_CHAIRS,
        "spelt": [],
        "away": list(range(MOST_CHAIRS)),
        "lead": MOST_CHAIRS,
        "heard": _STAMP,
        "seated": [_ID, MOST_TABLES, _STAMP],
        "closing": [MOST, 2**32],
        **dict.fromkeys(("paused", "locked", "closed"), False),
    }


def _in_play(name: str, options: Options) -> list[Any]:
    rules = catalogue.load(name)
    seats = range(rules.seats[-1])
    game = trial_game(rules, len(seats), options | {"first": seats[-1]})
    game.purses, game.pot, game.winners = [-10 * MOST] * len(seats), 100 * MOST, list(seats)
    start = {"id": f"ffffffff-{_SEQ}", "event": _ID, "table": MOST_TABLES, "game": name}
    start |= {"revision": game.revision, "digest": game.digest, "options": game.options}
    return [start, [[chair, MOST, _LABEL] for chair in seats], _SEQ, game.state()]


def _last(game: str, options: Options) -> list[Any]:
    """The latest throw, with its verdict."""
    hands = hands_of(options.get("rules", RULES.default)) if game == house.GAME else []
    told = max((hand["name"] + hand.get("forfeit", "") for hand in hands), key=_size, default="")
    story = f"{_LABEL} takes the pot of {100 * MOST}; forfeit: ; {_LABEL} is out"
    return [_SEQ, MOST_CHAIRS, [6] * 6, "generated", told, story, "venus", [MOST_CHAIRS]]


def _size(value: object) -> int:
    return len(record.to_json(value))
